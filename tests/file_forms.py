"""The same events, written as people and programs save them."""

import csv
import io
import json
from datetime import UTC, datetime, timedelta
from itertools import groupby
from zoneinfo import ZoneInfo

from openpyxl import Workbook

from hearthlog.core.times import local

ZONE = ZoneInfo("Europe/Madrid")
HEADER = ("time", "sensor", "state")


def as_csv(rows, separator=",", encoding="utf-8", above="", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **options).writerows(rows)
    return (above + text.getvalue()).encode(encoding)


def as_xlsx(**sheets):
    book = Workbook(write_only=True)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def _rows(events, spell=datetime.isoformat, header=HEADER, words=("on", "off")):
    return [header, *((spell(local(t, ZONE)), sensor, words[state == "off"]) for t, sensor, state in events)]


def _objects(events, **options):
    return [dict(zip(HEADER, row, strict=True)) for row in _rows(events, **options)[1:]]


def _spelled(pattern, **options):
    return lambda events: as_csv(_rows(events, lambda moment: moment.strftime(pattern)), **options)


def _wall(moment):
    return moment.replace(tzinfo=None)


def _serial(moment):
    return f"{(_wall(moment) - datetime(1899, 12, 30)) / timedelta(days=1):.10f}".replace(".", ",")


def _split(events):
    rows = _rows(events, _wall)[1:]
    return [("Date", "Time", "Device", "Status"), *((at.date(), at.time(), *rest) for at, *rest in rows)]


def _by_sensor(events):
    ordered = sorted(events, key=lambda event: event.sensor)
    return [list(group) for _, group in groupby(ordered, key=lambda event: event.sensor)]


def _intervals(events):
    pairs = (pair for group in _by_sensor(events) for pair in zip(group[::2], group[1::2], strict=True))
    rows = ((on.sensor, _wall(local(on.time_us, ZONE)), _wall(local(off.time_us, ZONE))) for on, off in pairs)
    return as_csv([("Sensor", "Start time", "End time"), *rows])


def _history(events):
    """A list for each entity, each opening with its state an hour before the first event."""
    start_us = min(events).time_us - 3600 * 10**6
    return [
        [
            {"entity_id": sensor, "state": state, "last_changed": local(time_us, UTC).isoformat()}
            for time_us, sensor, state in [(start_us, group[0].sensor, "off"), *group]
        ]
        for group in _by_sensor(events)
    ]


def _history_csv(events):
    rows = (row.values() for entity in _history(events) for row in entity)
    return as_csv([("entity_id", "state", "last_changed"), *rows]).replace(b"+00:00", b".000Z")


def _history_json(events):
    extra = {"attributes": {"device_class": "door", "time": "12:00"}, "last_updated": "2026-01-01T00:00:00Z"}
    return json.dumps([[extra | row for row in entity] for entity in _history(events)]).encode()


def _minimal_history(events):
    entities = _history(events)
    for entity in entities:
        for row in entity[1:]:
            del row["entity_id"]
    return json.dumps(entities).encode()


FORMS = {
    "csv": lambda events: as_csv(_rows(events)),
    "tsv": lambda events: as_csv(_rows(events), "\t"),
    "semicolons and a BOM": lambda events: as_csv(_rows(events), ";", "utf-8-sig", above="sep=;\r\n"),
    "UTF-16": lambda events: as_csv(_rows(events), "\t", "utf-16"),
    "all quoted": lambda events: as_csv(_rows(events), quoting=csv.QUOTE_ALL, lineterminator="\r"),
    "a title": lambda events: as_csv(_rows(events), encoding="cp1252", above='[Baño] "export, time\n\n'),
    "empty rows": lambda events: as_csv(_rows(events), lineterminator="\n,,\n\n"),
    "capitals": lambda events: as_csv(_rows(events)).upper(),
    "backwards": lambda events: as_csv(_rows(events[::-1])),
    "other words": lambda events: as_csv(
        _rows(events, header=(" Time Stamp", "Sensor ID", "Value"), words=("Open", "closed"))
    ),
    "epoch seconds": lambda events: as_csv(_rows(events, datetime.timestamp)),
    "epoch milliseconds": lambda events: as_csv(_rows(events, lambda at: round(at.timestamp() * 1000))),
    "spreadsheet days": lambda events: as_csv(_rows(events, _serial), ";"),
    "local times": _spelled("%Y-%m-%d %H:%M:%S"),
    "day first": _spelled("%d/%m/%Y %H:%M:%S"),
    "month first": _spelled("%m/%d/%y %I:%M:%S %p"),
    "month names": _spelled("%d-%b-%Y %H:%M:%S"),
    "date and time apart": lambda events: as_csv(_split(events)),
    "intervals": _intervals,
    "json": lambda events: json.dumps(_objects(events, words=(True, False)), indent=2).encode(),
    "the API's body": lambda events: json.dumps({"events": _objects(events), "heartbeats": []}).encode(),
    "json lines": lambda events: "\n".join(map(json.dumps, _objects(events))).encode(),
    "xlsx": lambda events: as_xlsx(Notes=[["About"]], Log=[["Export"], [], *_rows(events, _wall)]),
    "xlsx, date and time apart": lambda events: as_xlsx(Log=_split(events)),
    "history csv": _history_csv,
    "history json": _history_json,
    "minimal history json": _minimal_history,
}
