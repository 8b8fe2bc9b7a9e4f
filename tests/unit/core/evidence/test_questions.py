from datetime import UTC

from hearthlog.core.episodes import to_json
from hearthlog.core.events import Example
from hearthlog.core.questions import choose_questions
from tests.unit.core.evidence.tiny import episodes_of, example, held, home_of, ordinary_day

HOME = home_of("bedroom bathroom kitchen lounge")
EVENTS = [event for day in (0, 1, 2, 5, 6) for event in ordinary_day(day)]


def published(home=HOME, events=EVENTS, examples=()):
    episodes = episodes_of(home, events, examples=examples)
    return episodes, [to_json(episode, "", "home", UTC) for episode in episodes]


def test_no_data_provisional_and_labelled_episodes_are_never_offered():
    examples = [example("12:30", "12:40", "snacking")]
    episodes, offered = published(examples=examples)
    examples.append(Example(episodes[1].start_us, episodes[1].start_us + 1, "grooming"))
    barred = [
        one
        for one in offered
        if one["provisional"] or one["activity"] == "no_data" or one["method"] == "example"
    ]
    assert {one["activity"] for one in barred} >= {"no_data", "snacking"}
    chosen = choose_questions(offered, examples, 1000)
    assert sorted(one["id"] for one in chosen) == sorted(
        one["id"] for one in offered if one not in [*barred, offered[1]]
    )


def test_doubt_comes_first_and_lookalikes_are_not_asked_twice():
    home = home_of("fridge flush bed")
    days = [
        held("fridge", "10:00", "10:01", day)
        + held("flush", "15:00", "15:01", day)
        + held("bed", "23:00", "31:00", day)
        for day in range(6)
    ]
    _, offered = published(home, [event for day in days for event in day])
    for one in offered:
        one["confidence"] = {"meal": 0.5, "bathroom": 0.6}.get(one["group"], 0.99)
    assert [one["group"] for one in choose_questions(offered, [], 2)] == ["meal", "bathroom"]


def test_nothing_to_ask_gives_no_questions():
    assert choose_questions([], [], 3) == choose_questions(published()[1], [], 0) == []
