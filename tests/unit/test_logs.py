import json
import logging
import sys

from hearthlog.runtime.logs import JsonFormatter, request_id


def test_a_line_has_the_request_id_and_an_errors_place_but_not_its_message():
    private = "the bathroom door"
    try:
        raise ValueError(private)
    except ValueError:
        record = logging.makeLogRecord(
            {"msg": "failed", "levelname": "ERROR", "exc_info": sys.exc_info(), "home": 7}
        )
    token = request_id.set("abc")
    text = JsonFormatter("api").format(record)
    request_id.reset(token)
    line = json.loads(text)
    assert (line["service"], line["request_id"], line["home"]) == ("api", "abc", 7)
    assert line["error"].startswith("ValueError in test_") and private not in text
