from zoneinfo import ZoneInfo

import pytest

from hearthlog.core.errors import InvalidInput
from hearthlog.core.times import HOUR, MINUTE, parse_iso
from hearthlog.formats.spans import read_examples, read_spans

LONDON = ZoneInfo("Europe/London")


@pytest.fixture
def file(tmp_path):
    def write(text):
        (tmp_path / "spans.csv").write_text(text)
        return tmp_path / "spans.csv"

    return write


def lengths(path):
    return [end_us - start_us for start_us, end_us in read_spans(path, LONDON)]


def test_spans_keep_their_order_and_their_repeats(file):
    rows = ["x;14/03/2026 10:00;14/03/2026 09:00", *["y;01/03/2026 08:00;01/03/2026 08:00"] * 2]
    spans = read_spans(file("\n".join(["Note;End;Start", *rows])), LONDON)
    starts = ["2026-03-14 09:00", "2026-03-01 08:00", "2026-03-01 08:00"]
    assert [span.start_us for span in spans] == [parse_iso(start, LONDON) for start in starts]


def test_a_night_that_ends_on_the_next_date_spans_the_clock_change(file):
    path = file("date,from,to\n2026-03-28,23:00,07:00\n2026-10-24,23:00,07:00")
    assert lengths(path) == [7 * HOUR, 9 * HOUR]


def test_an_end_that_seems_early_in_a_repeated_hour_is_in_its_second_pass(file):
    assert lengths(file("start,end\n2026-10-25 01:50,2026-10-25 01:10")) == [20 * MINUTE]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("2026-03-14 09:00,soon,away", "end 'soon'"),
        ("2026-03-14 09:00,2026-03-14 08:00,away", "it ends before it starts"),
        ("1970-01-01 09:00,2026-03-14 08:00,away", "it is not between"),
        ("2026-03-14 09:00,2026-03-14 10:00", "the activity is missing"),
    ],
)
def test_a_bad_row_is_an_error_with_its_line(file, row, cause):
    with pytest.raises(InvalidInput, match=f"spans.csv: line 3: {cause}"):
        read_examples(file(f"start,end,activity\n\n{row}"), LONDON)


def test_an_activity_takes_the_spelling_of_a_known_one(file):
    path = file(
        "start,end,label\n" + "".join(f"1773513000,1773513060,{name}\n" for name in ("Eating Lunch", "Piano"))
    )
    assert [one.activity for one in read_examples(path, LONDON)] == ["eating_lunch", "Piano"]
    assert read_examples(path, LONDON, activities=["piano"])[1].activity == "piano"
