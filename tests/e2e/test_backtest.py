import json

from tests.samples import days, on, write_files
from tests.system import hearthlog


def test_backtest_tells_what_given_rules_would_have_raised(tmp_path):
    files = write_files(tmp_path, days(1, 2) + on("door", "08:10", "08:30", 2))
    (tmp_path / "rules.yaml").write_text("door_left_open: {minutes: 10}\nno_meal: {by: 15:30}\n")
    answer = hearthlog("backtest", *files, "--rules", tmp_path / "rules.yaml", "--format", "json")
    (alert,) = json.loads(answer.stdout)["alerts"]
    assert (alert["rule"], alert["raised"][11:16], alert["resolved"][11:16]) == (
        "door_left_open",
        "08:20",
        "08:30",
    )
    assert "no sensors for: stove_left_on" in answer.stderr


def test_backtest_names_a_rule_that_does_not_exist(tmp_path):
    (tmp_path / "rules.yaml").write_text("door_open: {minutes: 10}\n")
    answer = hearthlog(
        "backtest", *write_files(tmp_path, days(1)), "--rules", tmp_path / "rules.yaml", status=2
    )
    assert "door_open" in answer.stderr and "Traceback" not in answer.stderr
