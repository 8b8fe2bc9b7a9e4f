import pytest

from hearthlog.formats.events import read_events
from hearthlog.formats.homes import read_home
from tests.file_forms import FORMS

NOW_US = 1_800_000_000 * 10**6


@pytest.fixture(scope="module")
def uci_b(reference):
    home = read_home(reference / "homes/uci-b/home.yaml")
    return home, read_events(reference / "homes/uci-b/events.csv", home, now_us=NOW_US).record.events


@pytest.mark.parametrize("form", FORMS)
def test_a_real_home_reads_the_same_in_every_form(uci_b, form):
    home, events = uci_b
    reading = read_events(FORMS[form](events), home, now_us=NOW_US)
    assert len(events) == 4660
    assert sorted(reading.record.events) == sorted(events)
    assert reading.notes() == []
