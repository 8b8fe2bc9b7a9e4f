"""A simulated labelled home, and a recogniser that answers from a given list."""

from hearthlog.core.events import Record
from hearthlog.core.recognisers import Piece, Step
from hearthlog.core.times import DAY
from hearthlog.evaluation.labelled import Labelled
from hearthlog.simulation.days import simulate
from hearthlog.simulation.homes import simulated_home

T0 = 20_000 * DAY


def simulated(days=6):
    home = simulated_home(0)
    events, truth = simulate(home, 0, T0, T0 + days * DAY)
    heard = [one for one in truth if events[0].time_us <= one.start_us and one.end_us <= events[-1].time_us]
    return Labelled.of("flat", home, Record(events), heard)


class Answers:
    """Its own factory. It keeps what it was built with and asked about."""

    model = "stub@1"

    def __init__(self, answers, method="evidence"):
        self.answers, self.method = answers, method
        self.homes, self.examples, self.spans = [], [], []

    def __call__(self, home, lessons):
        self.homes.append(home)
        self.examples.append([lesson.example for lesson in lessons])
        return self

    def decode(self, window, memory):
        pieces, at_us = [], window.start_us
        for start_us, end_us, activity in self.answers:
            pieces += [Piece(at_us, start_us, "unknown"), Piece(start_us, end_us, activity, {activity: 0.8})]
            at_us = end_us
        pieces.append(Piece(at_us, window.end_us, "unknown"))
        yield Step([piece for piece in pieces if piece.start_us < piece.end_us])

    def classify(self, window, spans):
        self.spans.append(list(spans))
        said = {answer[:2]: answer.activity for answer in self.answers}
        names = [said.get(span, "unknown") for span in spans]
        return [Piece(*span, name, {name: 0.8}) for span, name in zip(spans, names, strict=True)]
