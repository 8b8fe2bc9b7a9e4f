"""The rules' settings. The defaults are common sense about homes in general."""

from datetime import time
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from hearthlog.care.alerts import Rule
from hearthlog.core.times import MINUTE


def _not_a_number(clock: Any) -> Any:
    # YAML reads 15:00 as the number 900, which pydantic would take for seconds.
    if isinstance(clock, int | float):
        raise ValueError('must be a clock time in quotes, such as "15:00"')
    return clock


def _local(clock: time) -> time:
    if clock.tzinfo:
        raise ValueError("is the home's local time, and takes no offset")
    return clock


Clock = Annotated[time, BeforeValidator(_not_a_number), AfterValidator(_local)]
Minutes = Annotated[int, Field(ge=1, le=3 * 24 * 60)]


class Switch(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    enabled: bool = True


class Timed(Switch):
    minutes: Minutes

    @property
    def limit_us(self) -> int:
        return self.minutes * MINUTE

    def figures(self, length_us: int) -> dict[str, float]:
        return {"minutes": length_us // MINUTE, "limit_minutes": self.minutes}


class NotUp(Switch):
    minutes: int = Field(90, ge=0, le=12 * 60, description="After the later end of the usual rising times.")
    while_learning: Clock = Field(time(12), description="The limit until seven mornings are known.")
    by: Clock | None = Field(None, description="A fixed limit, in place of both.")


class NoMeal(Switch):
    by: Clock = time(15)


class LongBathroomStay(Timed):
    minutes: Minutes = 45


class OutAtNight(Timed):
    minutes: Minutes = 10
    start: Clock = time(23)
    end: Clock = time(5)


class DoorLeftOpen(Timed):
    minutes: Minutes = 30


class StoveLeftOn(Timed):
    minutes: Minutes = Field(60, description="With no sign of anyone in the kitchen.")


class LongInactivity(Timed):
    minutes: Minutes = 300
    adapts: bool = Field(True, description="Allow up to twice as long where such stillness is usual.")


class SilentHub(Timed):
    minutes: Minutes = 30
    minutes_without_heartbeats: Minutes = 16 * 60


class FaultySensor(Timed):
    minutes: Minutes = Field(60, description="How long a sensor may be unavailable.")


class Rules(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    not_up: NotUp = NotUp()
    no_meal: NoMeal = NoMeal()
    long_bathroom_stay: LongBathroomStay = LongBathroomStay()
    out_at_night: OutAtNight = OutAtNight()
    door_left_open: DoorLeftOpen = DoorLeftOpen()
    stove_left_on: StoveLeftOn = StoveLeftOn()
    long_inactivity: LongInactivity = LongInactivity()
    routine_change: Switch = Switch()
    silent_hub: SilentHub = SilentHub()
    faulty_sensor: FaultySensor = FaultySensor()

    def is_on(self, rule: Rule) -> bool:
        switch: Switch = getattr(self, rule)
        return switch.enabled

    def overridden(self, overrides: "Rules") -> "Rules":
        """With each field that was given in `overrides` in place of its own."""
        given = overrides.model_dump(exclude_unset=True)
        return self.model_copy(
            update={rule: getattr(self, rule).model_copy(update=fields) for rule, fields in given.items()}
        )
