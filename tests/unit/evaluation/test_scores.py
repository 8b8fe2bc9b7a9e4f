from collections import Counter

import pytest

from hearthlog.evaluation.scores import Scores, calibration_error

SCORES = Scores(Counter({("a", "a"): 6, ("a", "unknown"): 2, ("b", "a"): 1, ("b", "b"): 1}))


def test_f1_is_over_true_activities_and_other_answers_are_misses():
    assert SCORES.classes == {
        "a": pytest.approx((6 / 7, 0.75, 0.8, 8)),
        "b": pytest.approx((1, 0.5, 2 / 3, 2)),
    }
    assert SCORES.accuracy == pytest.approx(0.7)
    assert SCORES.weighted_f1 == pytest.approx(0.8 * 0.8 + 0.2 * 2 / 3)
    assert SCORES.macro_f1 == pytest.approx((0.8 + 2 / 3) / 2)


def test_the_baseline_always_says_the_commonest_true_activity():
    assert SCORES.majority.confusion == {("a", "a"): 8, ("b", "a"): 2}


def test_calibration_error_weighs_each_bins_gap_by_its_size():
    assert calibration_error([0.8] * 5, [True] * 4 + [False]) == pytest.approx(0)
    assert calibration_error([1.0, 1.0, 1.0, 0.25], [True, True, False, True]) == pytest.approx(
        (1 + 0.75) / 4
    )
