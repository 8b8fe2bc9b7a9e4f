import io
from collections import Counter

import pytest
from rich.console import Console

from hearthlog.evaluation import picture, report
from hearthlog.evaluation.runs import Result
from hearthlog.evaluation.scores import Scores

ODD = r"[bold]$\x{$"
RIGHT, WRONG = Scores(Counter({(ODD, ODD): 3})), Scores(Counter({(ODD, "unknown"): 1}))
RESULTS = [
    Result("[/home]", "few-shot", "evidence", [RIGHT, WRONG]),
    Result("b", "few-shot", "evidence", [RIGHT]),
]


def test_means_are_over_seeds_and_then_over_homes():
    written = report.to_json(RESULTS)
    assert [result["weighted_f1"] for result in written["results"]] == pytest.approx([0.5, 1])
    assert written["means"][0]["weighted_f1"] == pytest.approx(0.75)
    assert written["results"][0]["confusion"] == {ODD: {ODD: 3, "unknown": 1}}


def test_names_stay_text_in_tables():
    out = io.StringIO()
    Console(file=out, width=100).print(*report.overviews(RESULTS), *report.classes(RESULTS))
    assert ODD in out.getvalue()
    assert "[/home]" in out.getvalue()


def test_names_stay_text_in_the_picture(tmp_path):
    picture.draw_confusions(RESULTS, tmp_path / "matrix.svg")
    assert ODD in (tmp_path / "matrix.svg").read_text()
