HOME_ASSISTANT_VERSION := 2026.12.4
HOME_ASSISTANT ?= .venv/home-assistant

.PHONY: test-home-assistant record-home-assistant bench-imports

# Home Assistant needs a newer Python than hearthlog does, and pins its own libraries.
$(HOME_ASSISTANT)/bin/hass:
	nice -n 19 micromamba create --quiet --yes --prefix $(abspath $(HOME_ASSISTANT)) --channel conda-forge python=3.14 pip
	nice -n 19 $(HOME_ASSISTANT)/bin/python -m pip install --quiet homeassistant==$(HOME_ASSISTANT_VERSION)

test-home-assistant: install $(HOME_ASSISTANT)/bin/hass  ## Run init and the bridge against a real Home Assistant, on loopback
	HOME_ASSISTANT_PYTHON=$(HOME_ASSISTANT)/bin/python $(BIN)/pytest tests/hubs/against_home_assistant.py

record-home-assistant: install $(HOME_ASSISTANT)/bin/hass  ## Record again the replies of Home Assistant that CI plays back
	RECORD=1 HOME_ASSISTANT_PYTHON=$(HOME_ASSISTANT)/bin/python $(BIN)/pytest tests/hubs/against_home_assistant.py -k made_up

bench-imports: install  ## Time the import of a million rows, and rewrite the table in docs/feeds.md
	$(BIN)/python -m benchmarks.imports
