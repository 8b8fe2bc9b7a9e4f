from hearthlog.core.activities import GROUPS
from hearthlog.core.homes import Home
from hearthlog.core.summary.descriptions import cannot_show, describe

BED = {"id": "a", "kind": "pressure", "room": "attic", "object": "Mattress"}
PIANO = {"id": "b", "kind": "motion", "room": "study", "object": "piano"}


def home_of(*sensors, activities=None):
    return Home(timezone="UTC", sensors=sensors, activities=activities)


def test_every_catalogue_activity_has_one_sentence_of_its_own():
    sentences = describe(home_of(BED, activities=list(GROUPS)))
    assert len(set(sentences.values())) == len(GROUPS)
    assert all(sentence.count(".") == 1 for sentence in sentences.values())


def test_a_description_names_the_homes_sensor_as_a_summary_would():
    assert "the pressure sensor on the Mattress in the attic" in describe(home_of(BED))["sleeping"]


def test_without_a_list_what_no_sensor_can_show_is_left_out():
    assert list(describe(home_of(BED))) == ["sleeping", "napping"]
    assert "showering" in cannot_show(home_of(BED))


def test_words_that_are_all_unknown_rule_nothing_out():
    assert list(describe(home_of({"id": "a", "kind": "motion", "room": "Küche"}))) == list(GROUPS)


def test_a_homes_own_description_replaces_the_catalogues():
    own = {"name": "sleeping", "description": "Dozing in a hammock."}
    sentence = describe(home_of(BED, activities=[own]))["sleeping"]
    assert "dozing in a hammock" in sentence
    assert "bedroom" not in sentence


def test_a_homes_own_activity_finds_its_sensor_by_description_or_by_signs():
    own = [{"name": "one", "description": "Playing the piano."}, {"name": "two", "signs": ["piano"]}]
    sentences = describe(home_of(BED, PIANO, activities=own)).values()
    assert ["near the piano in the study" in sentence for sentence in sentences] == [True, True]
