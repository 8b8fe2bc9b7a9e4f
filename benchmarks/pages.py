"""Writes measured figures into the docs, between a page's markers."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

DOCS = Path(__file__).parents[1] / "docs"


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(map(str, cells))} |" for cells in lines)


def rewrite(page: str, name: str, text: str) -> None:
    """Replaces what stands between `<!-- name -->` and `<!-- /name -->`."""
    path = DOCS / page
    between = re.compile(rf"(?<=<!-- {name} -->\n).*?(?=<!-- /{name} -->)", re.DOTALL)
    written, found = between.subn(lambda _: f"{text}\n", path.read_text("utf-8"))
    if found != 1:
        raise LookupError(f"{path} needs one pair of markers named {name}")
    path.write_text(written, "utf-8")
