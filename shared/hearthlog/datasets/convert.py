"""A published data set as a folder of home.yaml, events.csv and truth.csv, with a list of the repairs."""

import csv
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from io import StringIO
from operator import itemgetter
from pathlib import Path
from tempfile import TemporaryDirectory

from hearthlog.core.errors import InvalidInput
from hearthlog.core.times import iso
from hearthlog.datasets.archives import is_archive
from hearthlog.datasets.casas import read_casas
from hearthlog.datasets.catalogue import DATASETS, HOMES, LABELS, find
from hearthlog.datasets.logs import Log, Place, plain_label
from hearthlog.formats.homes import read_fields, read_home, write_home

_NOTED = 3
_CREDIT = "# The sensors' descriptions and the activities' names are model-labelled.\n"


@dataclass(frozen=True, slots=True)
class Conversion:
    folder: Path
    events: int
    episodes: int
    repairs: dict[str, list[Place]]
    unlisted: dict[str, int]

    def notes(self) -> list[str]:
        """A line for each kind of repair, with its count and its first few places."""
        notes = []
        for rule, places in self.repairs.items():
            shown = ", ".join(f"{file}:{line}" for file, line in places[:_NOTED])
            notes.append(f"{len(places):,} x {rule} ({shown}{', ...' if len(places) > _NOTED else ''})")
        if self.unlisted:
            shown = ", ".join(sorted(self.unlisted)[:20]) + (", ..." if len(self.unlisted) > 20 else "")
            notes.append(
                f"kept {sum(self.unlisted.values()):,} events of sensors that the home does not list: {shown}"
            )
        return notes


def convert(
    name: str, source: Path, out: Path, *, home_file: Path | None = None, labels_file: Path | None = None
) -> Conversion:
    """`source` is the data set's folder, archive or file. The two files replace the shipped ones."""
    if name not in DATASETS:
        raise InvalidInput(f"no data set is called {name!r}: choose from {', '.join(DATASETS)}")
    dataset = DATASETS[name]
    source.stat()
    with TemporaryDirectory() as scratch:
        is_the_log = dataset.read is read_casas and source.is_file() and not is_archive(source)
        first = source if is_the_log else find(dataset, source, Path(scratch))
        if first is None:
            raise InvalidInput(f"{source} does not hold {name}: found no file such as {dataset.example}")
        return _convert(name, first, out, home_file, labels_file)


def convert_all(source: Path, out: Path) -> Iterator[Conversion]:
    """Each data set that `source` holds under its usual name, into a folder of `out`."""
    source.stat()
    found = False
    for name, dataset in DATASETS.items():
        with TemporaryDirectory() as scratch:
            if first := find(dataset, source, Path(scratch), among_others=True):
                found = True
                yield _convert(name, first, out / name, None, None)
    if not found:
        raise InvalidInput(f"{source} holds none of {', '.join(DATASETS)}")


def read_labels(path: Path) -> dict[str, str | None]:
    """A map from a data set's labels to the home's activities. A label that maps to null is not scored."""
    labels = read_fields(path)
    if not isinstance(labels, dict):
        raise InvalidInput(f"{path}: a label map has lines such as `Sleep: sleeping`")
    for label, activity in labels.items():
        if activity is not None and not isinstance(activity, str):
            raise InvalidInput(f"{path}: {label!r} maps to neither an activity's name nor null")
    return {plain_label(str(label)): activity for label, activity in labels.items()}


def _convert(
    name: str, first: Path, out: Path, home_file: Path | None, labels_file: Path | None
) -> Conversion:
    dataset = DATASETS[name]
    home = read_home(home_file or HOMES / f"{name}.yaml")
    log = Log(home, read_labels(labels_file or LABELS / f"{dataset.labels}.yaml"))
    dataset.read(first, log)
    listed = {sensor.id for sensor in home.sensors}
    unlisted = Counter(event.sensor for event in log.events if event.sensor not in listed)
    repairs = {
        rule: sorted(places) for rule, places in sorted(log.repairs.items(), key=lambda one: -len(one[1]))
    }
    conversion = Conversion(out, len(log.events), len(log.truth), repairs, dict(unlisted))
    if unlisted.total() == len(log.events):
        doubt = "it has no event of the home's sensors"
    elif not log.truth:
        doubt = "it has no labelled episode"
    elif log.unmapped > len(log.truth) and not labels_file:
        doubt = "most of its labels are another data set's"
    else:
        _write(out, _texts(log, "" if home_file else _CREDIT))
        return conversion
    raise InvalidInput("; ".join([f"{first.name} is not {name}: {doubt}", *conversion.notes()[:1]]))


def _texts(log: Log, credit: str) -> dict[str, str]:
    zone = log.home.zone
    events = ((iso(time_us, zone), *rest) for time_us, *rest in sorted(log.events, key=itemgetter(0)))
    truth = ((iso(one.start_us, zone), iso(one.end_us, zone), one.activity) for one in sorted(log.truth))
    repairs = sorted((*place, rule) for rule, places in log.repairs.items() for place in places)
    return {
        "home.yaml": credit + write_home(log.home),
        "events.csv": _as_csv("time,sensor,state", events),
        "truth.csv": _as_csv("start,end,activity", truth),
        "repairs.csv": _as_csv("file,line,repair", repairs),
    }


def _as_csv(header: str, rows: Iterable[Sequence[object]]) -> str:
    text = StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return f"{header}\n{text.getvalue()}"


def _write(out: Path, texts: dict[str, str]) -> None:
    """Replaces nothing that differs, as it may have been edited, and leaves no file half written."""
    for name, text in texts.items():
        if (out / name).exists() and (out / name).read_bytes() != text.encode():
            raise InvalidInput(f"{out / name} exists and differs; remove it, or choose another folder")
    out.mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        partial = out / f".{name}.partial"
        partial.write_bytes(text.encode())
        partial.replace(out / name)
