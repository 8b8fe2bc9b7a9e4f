import pytest

from hearthlog.datasets.convert import convert_all
from hearthlog.formats.events import read_events
from hearthlog.formats.homes import read_home
from hearthlog.formats.spans import read_examples


@pytest.fixture(scope="module")
def converted(reference, tmp_path_factory):
    out = tmp_path_factory.mktemp("converted")
    return {done.folder.name: done for done in convert_all(reference / "datasets", out)}


def contents(folder):
    """To the millisecond, as the reference homes are."""
    home = read_home(folder / "home.yaml")
    reading = read_events(folder / "events.csv", home, now_us=1_800_000_000 * 10**6)
    assert reading.notes() == []
    truth = read_examples(folder / "truth.csv", home.zone)
    assert {episode.activity for episode in truth} <= set(home.activity_names)
    return (
        sorted((time_us // 1000, *rest) for time_us, *rest in reading.record.events),
        sorted((start_us // 1000, end_us // 1000, activity) for start_us, end_us, activity in truth),
    )


@pytest.mark.parametrize("name", ["aras-a", "casas-hh", "kasteren-a", "marble", "uci-a", "uci-b"])
def test_a_published_data_set_gives_its_reference_home(converted, reference, name):
    events, truth = contents(converted[name].folder)
    # MARBLE has one label of 24 ms, which the reference leaves out.
    lasting = [episode for episode in truth if episode[1] - episode[0] != 24]
    assert (events, lasting) == contents(reference / "homes" / name)


def test_labels_that_end_before_they_start_are_reported_by_line(converted):
    places = converted["uci-a"].repairs["skipped a label that ends before it starts"]
    assert [place.line for place in places] == [72, 81, 83]


def test_every_pair_of_marks_in_kyoto1_is_an_episode(converted):
    assert (converted["kyoto1"].events, converted["kyoto1"].episodes) == (6425, 120)
