import io
import json
import zipfile
from contextlib import suppress
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from hearthlog.core.errors import InvalidInput
from hearthlog.core.events import Event, Heartbeat
from hearthlog.core.homes import Home
from hearthlog.core.times import HOUR, MINUTE, iso, parse_iso
from hearthlog.formats import sources, tables, workbooks
from hearthlog.formats.events import MAX_SKIPPED, read_events
from tests.file_forms import FORMS, HEADER, as_csv, as_xlsx

KINDS = {
    "fridge": "contact",
    "bed": "pressure",
    "baño": "motion",
    "007": "power",
    "Tap": "water",
    "tap": "water",
}
HOME = Home(
    timezone="Europe/Madrid", sensors=[{"id": id, "kind": kind, "room": "any"} for id, kind in KINDS.items()]
)


def us(text):
    return parse_iso(text, HOME.zone)


NOW_US = us("2026-12-01 00:00")
T = "2026-03-14 07:30:00"
EVENTS = [
    Event(us(T) + step * 7 * HOUR, sensor, state)
    for step, (sensor, state) in enumerate((s, w) for s in ("fridge", "bed", "baño") for w in ("on", "off"))
]


def read(data, home=HOME, **options):
    data = data if isinstance(data, str | bytes) else json.dumps(data)
    return read_events(data.encode() if isinstance(data, str) else data, home, now_us=NOW_US, **options)


def times(*texts, **options):
    reading = read(as_csv([HEADER, *((text, "bed", "on") for text in texts)]), **options)
    return [iso(event.time_us, HOME.zone) for event in reading.record.events]


def states(*texts):
    reading = read(as_csv([HEADER, *((T, "007", text) for text in texts)]))
    return [event.state for event in reading.record.events]


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_events(form):
    reading = read(FORMS[form](EVENTS))
    assert (sorted(reading.record.events), reading.notes()) == (EVENTS, [])


@pytest.mark.parametrize(
    "text",
    [
        "2026-03-14T18:30:00Z",
        "2026-03-14 18:30:00 UTC",
        "2026-03-15T00:00:00+0530",
        "2026-03-14 19:30:00 +01:00",
        "2026-03-14T19:30:00+01:00[Europe/Madrid]",
        "2026-03-14 18:30 Europe/London",
        " 2026/3/14 19:30 ",
        "14.03.2026, 19:30:00,000",
        "14.3.2026 19.30.00",
        "3/14/26 7:30\u202fpm",
        "19:30 14-03-2026",
        "March 14th, 2026 at 7:30 PM",
        "14-Mar-26 19:30",
        "Sat, 14 Mar 2026 18:30:00 GMT",
        "Sat Mar 14 19:30:00 CET 2026",
        "Sat Mar 14 2026 19:30:00 GMT+0100 (Central European Standard Time)",
        "20260314T183000Z",
        "20260314193000",
        "1773513000",
        "1773513000,0",
        "1773513000000",
        "1773513000000000",
        "1773513000000000000",
        "46095.8125",
    ],
)
def test_common_spellings_of_a_time_agree(text):
    assert times(text) == ["2026-03-14T19:30:00+01:00"]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "19:30",
        "14 March 19:30",
        "2026-02-30 10:00",
        "2026-03-14 25:00",
        "1.77351E+12",
        f"{T} EST",
        "46095",
    ],
)
def test_a_time_is_never_guessed(text):
    assert times(text, T) == ["2026-03-14T07:30:00+01:00"]


def test_one_date_settles_day_and_month_for_the_file():
    assert times("01/02/2026 10:00", "13/02/2026 10:00")[0].startswith("2026-02-01")
    assert times("01/02/2026 10:00", "01/13/2026 10:00")[0].startswith("2026-01-02")
    assert times("02/02/2026 10:00")[0].startswith("2026-02-02")


@pytest.mark.parametrize("texts", [["01/02/2026 10:00"], ["13/02/2026 10:00", "02/13/2026 10:00"]])
def test_unsettled_day_and_month_are_refused_with_the_option(texts):
    with pytest.raises(InvalidInput, match=r"line 2.*--day-first or --month-first.*day_first="):
        times(*texts)


def test_the_option_settles_day_and_month_unless_the_file_contradicts_it():
    assert times("01/02/2026 10:00", day_first=False)[0].startswith("2026-01-02")
    assert times("01/02/2026 10:00", day_first=True)[0].startswith("2026-02-01")
    with pytest.raises(InvalidInput, match=r"line 3.*cannot have its month first"):
        times("01/02/2026 10:00", "13/02/2026 10:00", day_first=False)


def test_a_zone_in_the_header_or_in_a_column_is_honoured():
    for text in (f"Time (UTC),sensor,state\n{T},bed,on", f"time,sensor,state,tz\n{T},bed,on,Europe/London"):
        assert read(text).record.events[0].time_us == us(f"{T}Z")


def test_without_a_home_times_are_utc_and_no_sensor_is_unlisted():
    reading = read(f"time,sensor,state\n{T},Bed,on", None)
    assert (reading.record.events, reading.notes()) == ([Event(parse_iso(T, UTC), "Bed", "on")], [])


AUTUMN = [f"2026-10-25 {clock}" for clock in ("01:50", "02:10", "02:50", "02:05", "02:55", "03:10")]


def test_a_step_back_marks_the_second_pass_of_a_repeated_hour():
    offsets = ["+02:00"] * 3 + ["+01:00"] * 3
    assert [time[-6:] for time in times(*AUTUMN)] == offsets
    assert [time[-6:] for time in times(*AUTUMN[::-1])] == offsets[::-1]
    grouped = read(as_csv([HEADER, *((time, sensor, "on") for sensor in ("bed", "tap") for time in AUTUMN)]))
    assert [iso(event.time_us, HOME.zone)[-6:] for event in grouped.record.events] == offsets * 2
    assert "clock change repeats: 8" in grouped.notes()[0]


def test_in_a_shuffled_file_a_repeated_hour_is_its_first_pass():
    shuffled = times(*(AUTUMN[place] for place in (2, 5, 3, 0, 4, 1)))
    assert {time[-6:] for time in shuffled if "T02" in time} == {"+02:00"}


def test_a_time_that_the_clocks_skipped_keeps_the_offset_before():
    assert times("2026-03-29 02:30") == ["2026-03-29T03:30:00+02:00"]


def test_rows_from_a_wrong_clock_are_skipped_by_line_and_the_rest_kept():
    reading = read(
        f"Log\n\ntime,sensor,state\n1970-01-01 00:05,bed,on\n\n{T},bed,on\n2036-02-07 06:28,bed,off"
    )
    assert (reading.rows, len(reading.record.events)) == (3, 1)
    before, after = reading.notes()
    assert before.startswith("skipped line 4: time is before")
    assert after.startswith("skipped line 7: time is over")


def test_skipped_rows_are_all_counted_and_a_bounded_few_kept():
    reading = read(f"time,sensor,state\n{T},bed,on\n" + f"{T},bed,ajar\n" * 500)
    assert (reading.skipped_count, len(reading.skipped)) == (500, MAX_SKIPPED)
    assert reading.notes()[-1] == "skipped 500 of 501 rows in all"


def test_a_sensor_matches_in_another_spelling_only_if_one_fits():
    reading = read(
        as_csv([HEADER, *((T, name, "on") for name in (" FRIDGE", "ban\u0303o", "7", "Tap", "TAP"))])
    )
    assert [event.sensor for event in reading.record.events] == ["fridge", "baño", "007", "Tap", "TAP"]
    assert reading.unlisted == {"TAP": 1}
    assert "'TAP' (1)" in reading.notes()[0]


def test_control_characters_reach_neither_events_nor_notes():
    reading = read(f"time,sensor,state\n{T},bed,on\n{T},b\x1b[2Jed,on\n")
    assert len(reading.record.events) == 1
    assert reading.notes()[0].isprintable()


def test_the_files_own_decimal_mark_settles_its_numbers():
    assert states("21,5", "1,234", "1.234", "1.234,5 W", "\u22120,125") == [
        "21.5",
        "1.234",
        "1234.0",
        "1234.5",
        "-0.125",
    ]
    assert states("21.5 °C", "1,234", "1.234", "1 234") == ["21.5", "1234.0", "1.234", "1234.0"]
    assert states("1,234", "1.234", "nan", "2 kW") == ["1.234"]


def test_an_unquoted_decimal_comma_is_not_cut_short():
    reading = read(f"time,sensor,state\n{T},007,21,5\n{T},007,on,extra")
    assert [event.state for event in reading.record.events] == ["on"]
    assert reading.skipped[0].line == 2


def test_joined_files_and_comments_are_read_without_notes():
    part = f"\ufefftime,sensor,state\n# made by the hub\n{T},bed,on\n"
    reading = read(part * 2)
    assert (len(reading.record.events), reading.notes()) == (2, [])


def test_heartbeats_come_as_rows_or_as_a_list():
    since = "2026-03-14 06:00"
    rows = (
        f"time,sensor,state,since\n{T},bed,on\n{T},,heartbeat,{since}\n{T},,Heartbeat\n{since},,heartbeat,{T}"
    )
    document = {
        "id": "flat-1",
        "date": T,
        "heartbeats": [{"time": T, "since": since}, {"time": T, "since": None}, {"time": since, "since": T}],
        "events": [{"time": T, "sensor": "bed", "state": "on"}],
        "examples": [{"start": since, "end": T, "activity": "sleeping"}],
    }
    for reading in (read(rows), read(document)):
        assert reading.record.heartbeats == [Heartbeat(us(T), us(since)), Heartbeat(us(T))]
        assert (len(reading.record.events), reading.skipped_count) == (1, 1)


def minutes_and_states(text):
    return [((time_us - us(T)) // MINUTE, state) for time_us, _, state in sorted(read(text).record.events)]


def test_a_sensor_stays_on_to_the_end_of_overlapping_intervals():
    text = (
        "date,sensor,start,end\n2026-03-14,bed,07:30,07:50\n2026-03-14,bed,07:35,07:40\n2026-03-14,bed,08:00,"
    )
    assert minutes_and_states(text) == [(0, "on"), (5, "on"), (20, "off"), (30, "on")]


def test_one_reading_follows_another_without_going_off():
    text = "date,sensor,start,end,value\n2026-03-14,007,07:30,07:35,60\n2026-03-14,007,07:35,07:40,70"
    assert minutes_and_states(text) == [(0, "60.0"), (5, "70.0"), (10, "off")]


def history(*entities):
    return [
        [{"entity_id": name, "state": state, "last_changed": time} for time, state in rows]
        for name, *rows in entities
    ]


def test_history_opens_with_states_and_only_a_lasting_one_is_kept():
    later = "2026-03-14 09:00"
    reading = read(history(("fridge", (T, "on"), (later, "off")), ("bed", (T, "on")), ("baño", (T, "off"))))
    assert reading.record.events == [Event(us(later), "fridge", "off"), Event(us(T), "bed", "on")]


def test_a_first_row_of_history_at_a_time_of_its_own_is_a_change():
    reading = read(history(("fridge", (T, "on")), ("bed", ("2026-03-14 09:00", "unknown"))))
    assert [event.state for event in reading.record.events] == ["on", "unavailable"]


def test_json_may_come_with_a_remark_above_it_or_old_line_ends():
    lines = FORMS["json lines"](EVENTS)
    for data in (
        b"```json\n" + FORMS["json"](EVENTS) + b"\n```",
        b"// log\n" + lines,
        lines.replace(b"\n", b"\r"),
    ):
        assert (read(data).record.events, read(data).notes()) == (EVENTS, [])


def test_a_line_of_json_that_was_cut_short_costs_that_line_alone():
    line = json.dumps({"time": T, "sensor": 7, "state": 1.5})
    reading = read(f"{line[:20]}\n\n{line}\n{line[:30]}")
    assert reading.record.events == [Event(us(T), "007", "1.5")]
    assert [line for line, _ in reading.skipped] == [1, 4]


def test_every_sheet_with_the_columns_is_read_and_rows_are_numbered_as_shown():
    at = datetime.fromisoformat(T)
    reading = read(
        as_xlsx(March=[HEADER, (at, 7, 2.5)], April=[[], [], (None, *HEADER), (None, at, "bed", "?")])
    )
    assert reading.record.events == [Event(us(T), "007", "2.5")]
    assert reading.notes()[0].startswith("skipped row 4: state '?'")
    assert reading.notes()[0].endswith("(sheet 'April')")


def zipped(name, content):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return data.getvalue()


WRONG = {
    "the file is empty": b"",
    "is empty": "\ufeff \n",
    "holds control characters": f'time,sensor,state\n{T},"b\ned",on',
    "has no rows": b"time,sensor,state\n",
    "no state column": f"time;sensor\n{T};bed",
    "no header was found": "timezone: UTC\nsensors: []",
    "two columns are named 'state'": "time,sensor,state,state",
    "line 2: state 'ajar'": f"time,sensor,state\n{T},bed,ajar",
    "dates alone": "date,sensor,state\n2026-03-14,bed,on",
    "line 2: a quoted cell": f'time,sensor,state,note\n{T},bed,on,"oh\n{T},bed,off,',
    "line 1 is over": "x" * 200_000,
    "not text": bytes(range(256)) * 4,
    "not text in UTF-8": b"time\x81",
    "values or": "[" + '"",' * 2_000_001,
    "a PDF": b"%PDF-1.7",
    "not an xlsx workbook": zipped("events.csv", "time"),
    "cut short": b"PK\x03\x04",
    "is damaged": zipped("xl/workbook.xml", "<"),
    "line 2: not valid JSON": '[\n{"time": ',
    "no list of objects": '{"timezone": "UTC"}',
    "nested too deeply": "[" * 100_000,
}


@pytest.mark.parametrize("cause", WRONG)
def test_a_wrong_file_is_refused_with_the_cause(cause):
    with pytest.raises(InvalidInput, match=cause):
        read(WRONG[cause])


@pytest.mark.parametrize(
    ("module", "limit", "data", "cause"),
    [
        (sources, "MAX_BYTES", FORMS["csv"](EVENTS), "over the limit"),
        (tables, "MAX_ROWS", FORMS["csv"](EVENTS * 20), "rows; split it"),
        (tables, "MAX_ROWS", FORMS["json"](EVENTS), "rows; split it"),
        (workbooks, "MAX_UNPACKED_MB", zipped("xl/workbook.xml", bytes(2**21)), "unpacks to over"),
    ],
    ids=["bytes", "lines", "items", "zip bomb"],
)
def test_a_file_past_a_limit_is_refused(monkeypatch, module, limit, data, cause):
    monkeypatch.setattr(module, limit, 1)
    with pytest.raises(InvalidInput, match=cause):
        read(data)


def test_a_sheet_of_two_far_cells_is_refused_without_harm():
    book, data = Workbook(), io.BytesIO()
    book.active["A1"] = book.active["XFD1048576"] = "time"
    book.save(data)
    with pytest.raises(InvalidInput, match="span more cells"):
        read(data.getvalue())


PIECES = [
    "2026",
    "0001",
    "9999",
    "03",
    "14",
    "31",
    "00",
    "23:59",
    *"-/.:+ TZ,",
    "Mar",
    "pm",
    "CET",
    "UTC",
    "²",
    "٣",
]
CELLS = st.text(max_size=8) | st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.just(T)
NAMES = st.sampled_from(
    ["time", "date", "sensor", "entity_id", "state", "start", "end", "since", "tz", "events"]
)
JSON = st.recursive(
    st.none() | st.booleans() | st.floats() | CELLS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(NAMES, inner, max_size=5),
)
SEEDS = [write(EVENTS) for form, write in FORMS.items() if "xlsx" not in form]
HEADERS = st.sampled_from([(*HEADER, "tz", "since"), ("date", "start", "end", "sensor", "state")])
FILES = st.one_of(
    st.binary(),
    JSON.map(json.dumps),
    st.builds(
        lambda names, rows: as_csv([names, *rows]), HEADERS, st.lists(st.tuples(*[CELLS] * 5), max_size=4)
    ),
    st.builds(
        lambda seed, at, cut, patch: seed[: at % len(seed)] + patch + seed[at % len(seed) + cut :],
        st.sampled_from(SEEDS),
        st.integers(0, 2000),
        st.integers(0, 20),
        st.binary(max_size=3) | CELLS.map(str.encode),
    ),
)


@settings(max_examples=400)
@given(FILES)
def test_any_file_gives_sound_events_or_a_refusal(data):
    with suppress(InvalidInput):
        reading = read(data)
        assert all(us("2000-01-01") < time_us < NOW_US + HOUR for time_us, _, _ in reading.record.events)
        assert all(note.isprintable() for note in reading.notes())
