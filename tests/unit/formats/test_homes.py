import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hearthlog.core.errors import InvalidInput
from hearthlog.formats.homes import MAX_BYTES, read_home, write_home

TEXT = """\
timezone: Europe/Madrid
residents: 2
sensors:
  - &kettle {id: 007, kind: power, room: no, object: 1.10, on_above: 1e3, invert: yes}
  - {<<: *kettle, id: on, room: baño, object: ~}
  - {id: 12:30, kind: motion, room: 2026-01-01}
activities:
  - sleeping
  - {name: piano, description: "Playing: softly.", hours: [07, 9.5], minutes: [5, 60], signs: [off]}
"""


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("homes") / "home.yaml"

    def read(text, encoding="utf-8"):
        path.write_text(text, encoding)
        return read_home(path)

    return read


def test_names_stay_as_typed_and_other_fields_are_converted(read):
    home = read(TEXT)
    names = [(sensor.id, sensor.room, sensor.object) for sensor in home.sensors]
    assert names == [("007", "no", "1.10"), ("on", "baño", None), ("12:30", "2026-01-01", None)]
    assert (home.residents, home.sensors[1].on_above, home.sensors[1].invert) == (2, 1000, True)
    assert (home.activities[1].hours, home.activities[1].signs) == (((7, 9.5),), ("off",))


def test_a_written_home_reads_back_the_same(read):
    home = read(TEXT)
    assert read(write_home(home)) == home
    assert read(json.dumps(home.model_dump(mode="json"), indent="\t")) == home


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_encoding_changes_nothing(read, encoding):
    assert read(TEXT, encoding) == read(TEXT)


def test_spaces_pasted_from_a_web_page_are_spaces(read):
    assert read(TEXT.replace(": ", ":\xa0").replace("  -", "\xa0\xa0-")) == read(TEXT)


WRONG = {
    "sensors.2.kind: Input should be": TEXT.replace("motion", "moton"),
    "line 10: 'residents' is given twice": TEXT + "residents: 1",
    "'a' is given twice": '{"a": 1, "a": 2}',
    "line 2: not valid YAML": "a: 1\n\tb: 2",
    r"a\\x1b: Extra inputs": TEXT + '"a\\e": 1',
    "not a home": "time,sensor,state",
    "tags": "a: !!python/name:os.getcwd",
    "nested more than": "[" * 5000,
    "aliases repeat": "a0: &a0 [x]\n"
    + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(30)),
    "counting what aliases": "a: &a [*a]",
    "over the limit": "#" * (MAX_BYTES + 1),
}


@pytest.mark.parametrize("cause", WRONG)
def test_a_wrong_home_is_refused_with_the_file_and_the_cause(read, cause):
    with pytest.raises(InvalidInput, match=f"home.yaml: .*{cause}"):
        read(WRONG[cause])


@settings(max_examples=150)
@given(
    st.integers(0, len(TEXT)), st.integers(0, 9), st.text("{}[]:,-&*!?|>'\"\\\n <=~0a\x00\x1b", max_size=4)
)
def test_a_damaged_home_is_read_soundly_or_refused(read, at, cut, patch):
    with suppress(InvalidInput):
        home = read(TEXT[:at] + patch + TEXT[at + cut :])
        assert read(write_home(home)) == home
