"""The `evidence` recogniser. docs/recognition.md tells how it works."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from hearthlog.core.events import Span
from hearthlog.core.evidence.classifier import classify
from hearthlog.core.evidence.constants import CHOSEN, Constants
from hearthlog.core.evidence.decoder import Decoder
from hearthlog.core.evidence.learning import Learner
from hearthlog.core.evidence.model import Model
from hearthlog.core.evidence.profiles import Profile, Profiler, activities_of, phrases_of
from hearthlog.core.evidence.roles import Role, assign_roles
from hearthlog.core.evidence.teaching import taught
from hearthlog.core.evidence.vocabulary import Meanings
from hearthlog.core.homes import Home
from hearthlog.core.lessons import Lesson
from hearthlog.core.recognisers import Embedders, Memory, Piece, Step, Texts
from hearthlog.core.windows import Window

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
VERSION = 7  # goes up with any change to what is decoded or remembered, the catalogue included


class EvidenceRecogniser:
    method = "evidence"

    def __init__(
        self, home: Home, lessons: Sequence[Lesson], embedders: Embedders, constants: Constants = CHOSEN
    ) -> None:
        self._home, self._lessons, self._constants = home, lessons, constants
        self._embedder = embedders(ENCODER)

    @property
    def model(self) -> str:
        return f"{self._embedder.model}+evidence.{VERSION}"

    def texts(self, window: Window | None) -> Texts:
        return Texts(ENCODER, self._phrases)

    def cannot_show(self) -> list[str]:
        shown = {lesson.example.activity for lesson in self._lessons}
        return [p.name for p in self._profiles if not p.is_shown and p.name not in shown]

    def decode(self, window: Window, memory: Memory | None) -> Iterator[Step]:
        return self._decoder.steps(window, memory)

    def classify(self, window: Window, spans: Sequence[Span]) -> list[Piece]:
        return classify(self._decoder, window, [Span(*span[:2]) for span in spans])

    @cached_property
    def _phrases(self) -> list[str]:
        return phrases_of(self._home)

    @cached_property
    def _meanings(self) -> Meanings:
        return Meanings(self._phrases, self._embedder)

    @cached_property
    def _roles(self) -> list[Role]:
        return assign_roles(self._home.sensors, self._meanings)

    @cached_property
    def _profiles(self) -> list[Profile]:
        return Profiler(self._home.sensors, self._roles, self._meanings).profiles(activities_of(self._home))

    @cached_property
    def _decoder(self) -> Decoder:
        dropped = () if self._home.activities else self.cannot_show()
        profiles = [profile for profile in self._profiles if profile.name not in dropped]
        profiles = taught(profiles, self._roles, self._lessons) if self._lessons else profiles
        model = Model(self._home, self._roles, profiles, self._constants)
        return Decoder(model, Learner(model, self._lessons) if self._lessons else None)
