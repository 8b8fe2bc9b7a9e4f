"""A timeline as a chart: a row for each day, and the hours across."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime, time, timedelta
from itertools import cycle
from pathlib import Path

from matplotlib import rc_context
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from hearthlog.core.episodes import EpisodeJson
from hearthlog.core.errors import InvalidInput
from hearthlog.formats.colours import COLOURS, OWN_COLOURS

FORMATS = ("png", "svg", "pdf", "jpg", "jpeg")

Corners = list[tuple[float, float]]


def check_name(path: Path) -> None:
    if path.suffix[1:].lower() not in FORMATS:
        raise InvalidInput(f"{path}: a chart's name ends in .png, .svg, .pdf or .jpg")


def draw(episodes: Sequence[EpisodeJson], path: Path, title: str) -> None:
    check_name(path)
    first = datetime.combine(min(_wall(episode["start"]) for episode in episodes), time())
    days = (max(_wall(episode["end"]) for episode in episodes) - first).days + 1
    bars: dict[str, list[Corners]] = defaultdict(list)
    for episode in episodes:
        bars[episode["activity"]] += _bars(_wall(episode["start"]) - first, _wall(episode["end"]) - first)
    own = dict(zip(sorted(bars.keys() - COLOURS.keys()), cycle(OWN_COLOURS)))
    with rc_context({"text.parse_math": False, "font.size": 9}):
        figure = Figure(figsize=(11, min(2.2 + 0.2 * days, 40)), layout="constrained")
        axes = figure.subplots()
        shown = {
            activity: PolyCollection(
                bars[activity], facecolors=colour, edgecolors="#cccccc", linewidths=0,
                hatch="////" if activity == "no_data" else None,
            )
            for activity, colour in (COLOURS | own).items()
            if activity in bars
        }  # fmt: skip
        for collection in shown.values():
            axes.add_collection(collection)
        axes.set(xlim=(0, 24), ylim=(days - 0.5, -0.5), title=title)
        axes.set_xticks(range(0, 25, 3), [f"{hour:02}:00" for hour in range(0, 25, 3)])
        axes.yaxis.set_major_locator(MaxNLocator(min(days + 1, 60), integer=True, min_n_ticks=1))
        axes.yaxis.set_major_formatter(lambda day, _: f"{first + timedelta(days=day):%a %Y-%m-%d}")
        axes.spines[:].set_visible(False)
        labels = [activity.replace("_", " ")[:30] for activity in shown]
        figure.legend(shown.values(), labels, loc="outside lower center", ncols=6, frameon=False)
        figure.savefig(path, dpi=130)


def _wall(text: str) -> datetime:
    """The time on the home's clock, which is what the hours across show."""
    return datetime.fromisoformat(text).replace(tzinfo=None)


def _bars(start: timedelta, end: timedelta) -> Iterator[Corners]:
    start_hours, end_hours = start / timedelta(hours=1), end / timedelta(hours=1)
    for day in range(start.days, end.days + 1):
        left, right = max(0, start_hours - 24 * day), min(24, end_hours - 24 * day)
        yield [(left, day - 0.42), (right, day - 0.42), (right, day + 0.42), (left, day + 0.42)]
