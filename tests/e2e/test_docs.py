import re
import shlex
from pathlib import Path

from hearthlog.runtime.settings import Settings
from tests.system import hearthlog

ROOT = Path(__file__).parents[2]
README = (ROOT / "README.md").read_text()


def test_the_readmes_first_command_prints_what_it_shows(tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    command = re.search(r"^\.venv/bin/hearthlog (.*)$", README, re.MULTILINE)[1]
    shown = re.search(r"```text\n(.*?)```", README, re.DOTALL)[1].splitlines()
    assert len(shown) > 3 and set(shown) <= set(hearthlog(*shlex.split(command)).stdout.splitlines())


def test_every_link_between_pages_leads_somewhere():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    links = [
        (page, link) for page in pages for link in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    ]
    assert len(links) > 50 and [link for page, link in links if not (page.parent / link).exists()] == []


def test_every_setting_is_on_the_settings_page():
    page = (ROOT / "docs/settings.md").read_text()
    assert [name for name in Settings.model_fields if f"`HEARTHLOG_{name.upper()}`" not in page] == []
