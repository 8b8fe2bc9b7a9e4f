.PHONY: llm-check llm-cost

llm-check: install  ## Run every use of an LLM against llama-server, and rewrite its scores in docs/llm.md
	$(BIN)/python -m benchmarks.llm_check

llm-cost: install  ## Count the tokens of explaining two homes, and rewrite the cost in docs/llm.md
	$(BIN)/python -m benchmarks.llm_cost
