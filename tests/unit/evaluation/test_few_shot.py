from collections import Counter

from hearthlog.core.events import Example
from hearthlog.evaluation.few_shot import draw_examples, few_shot, questions
from tests.unit.evaluation.stubs import Answers, simulated

FLAT = simulated()


def test_a_rare_activity_keeps_one_span_to_be_scored():
    truth = [Example(n, n + 1, name) for n, name in enumerate("aaaaaaaabbbc")]
    assert Counter(example.activity for example in draw_examples(truth, 5, 0)) == {"a": 5, "b": 2}


def test_a_seed_fixes_the_examples():
    assert (
        draw_examples(FLAT.truth, 2, 0) == draw_examples(FLAT.truth, 2, 0) != draw_examples(FLAT.truth, 2, 1)
    )


def test_examples_are_not_scored_and_the_control_has_the_same_spans_without_them():
    answers = Answers([])
    compared = few_shot(FLAT, answers, 2, 0)
    assert answers.examples == [draw_examples(FLAT.truth, 2, 0), []]
    assert answers.spans[0] == answers.spans[1]
    assert compared.scores.accuracy == 0
    assert compared.scores.confusion.total() + len(answers.examples[0]) == len(FLAT.truth)


def test_questions_and_random_choice_get_as_many_examples_and_the_same_unseen_spans():
    answers = Answers(FLAT.truth)
    questions(FLAT, answers, 2, 0)
    *rounds, asked, at_random = answers.examples
    assert len(asked) == len(at_random) == len(draw_examples(FLAT.truth, 2, 0))
    assert asked != at_random
    assert [] == rounds[0] != rounds[1]
    assert set(rounds[1]) < set(rounds[-1]) < set(asked) < set(FLAT.truth)
    assert answers.spans[-1] == answers.spans[-2]
    assert not set(answers.spans[-1]) & {*answers.spans[0], *(example[:2] for example in at_random)}
