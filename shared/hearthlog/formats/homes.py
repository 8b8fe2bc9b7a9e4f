"""A home's description, as YAML or JSON."""

import json
import re
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from hearthlog.core.errors import InvalidInput, describe_faults
from hearthlog.core.homes import Home
from hearthlog.formats.sources import MEGABYTE, decode, naming, read_bytes

MAX_BYTES = MEGABYTE
MAX_DEPTH = 16
MAX_VALUES = 20_000

_PASTED_SPACES = re.compile(r"(?m)(?:^|(?<=[:,-]))[ \xa0]+")  # a web page's no-break spaces


def read_home(path: Path) -> Home:
    fields = read_fields(path)
    with naming(path):
        if not isinstance(fields, dict):
            raise InvalidInput("this is not a home: expected YAML or JSON with `timezone` and `sensors`")
        try:
            return Home.model_validate(fields)
        except ValidationError as error:
            raise InvalidInput(describe_faults(error.errors())) from None


def read_fields(path: Path) -> Any:
    """A small YAML or JSON file, with YAML's plain values left as text."""
    with naming(path):
        return _parse(decode(read_bytes(path, MAX_BYTES)))


def write_home(home: Home) -> str:
    """YAML that `read_home` reads as the same home, with a line for each sensor."""
    fields = {"timezone": home.timezone, "residents": home.residents}
    fields |= home.model_dump(mode="json", exclude_defaults=True)
    activities = fields.pop("activities", None)
    text = yaml.safe_dump(fields, sort_keys=False, allow_unicode=True, default_flow_style=None, width=1000)
    if activities:
        text += yaml.safe_dump({"activities": activities}, sort_keys=False, allow_unicode=True, width=1000)
    return text


class _TypedText(yaml.SafeLoader):
    """Leaves `no`, `007` and `1.10` as typed, for the home's fields to convert, and bounds the document."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._keys: list[object] = []
        self._values = 0
        self._sizes: dict[yaml.Node | None, int] = {}

    def resolve(self, kind: Any, value: Any, implicit: Any) -> Any:
        tag = super().resolve(kind, value, implicit)
        if "hours" in self._keys and re.fullmatch(r"\d+(\.\d+)?", value or ""):
            return "tag:yaml.org,2002:float"  # one range is told from several by its holding numbers
        is_structure = tag.endswith((":map", ":seq", ":merge", ":null"))
        return tag if is_structure else self.DEFAULT_SCALAR_TAG

    def compose_node(self, parent: yaml.Node | None, index: Any) -> Any:
        before = self._values
        is_alias = self.check_event(yaml.AliasEvent)
        if tag := getattr(self.peek_event(), "tag", None):  # type: ignore[no-untyped-call]
            raise InvalidInput(f"line {self.line + 1}: YAML tags such as {tag[:40]!r} are not read")
        self._keys.append(getattr(index, "value", None))
        if len(self._keys) > MAX_DEPTH:
            raise InvalidInput(f"line {self.line + 1}: nested more than {MAX_DEPTH} deep")
        node = super().compose_node(parent, index)
        self._keys.pop()
        # An alias weighs what it stands for. One inside its own anchor has no size yet, and no end.
        self._values += self._sizes.get(node, MAX_VALUES) if is_alias else 1
        if self._values > MAX_VALUES:
            raise InvalidInput(f"more than {MAX_VALUES:,} values, counting what aliases repeat")
        if not is_alias:
            self._sizes[node] = self._values - before
        if isinstance(node, yaml.MappingNode):
            _refuse_repeated_keys(node)
        return node


def _refuse_repeated_keys(node: yaml.MappingNode) -> None:
    """YAML would keep the last of two `sensors:` lists and say nothing."""
    seen: Counter[str] = Counter()
    for key, _ in node.value:
        if not isinstance(key, yaml.ScalarNode):
            raise InvalidInput(f"line {key.start_mark.line + 1}: a field's name must be plain text")
        seen[key.value] += 1
        if seen[key.value] > 1:
            raise InvalidInput(f"line {key.start_mark.line + 1}: {key.value[:40]!r} is given twice")


def _json_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    for key, count in Counter(key for key, _ in pairs).items():
        if count > 1:
            raise InvalidInput(f"{key[:40]!r} is given twice")
    return dict(pairs)


def _parse(text: str) -> Any:
    try:
        with suppress(json.JSONDecodeError, RecursionError):
            return json.loads(text, object_pairs_hook=_json_object)  # YAML would refuse tabs as indents
        return yaml.load(_PASTED_SPACES.sub(lambda gap: " " * len(gap[0]), text), _TypedText)
    except InvalidInput:
        raise
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InvalidInput(f"line {line}: not valid YAML or JSON: {error.problem}") from None
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        raise InvalidInput(f"not valid YAML or JSON: {str(error).splitlines()[0]}") from None
