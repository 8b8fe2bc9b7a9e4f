"""Rules that read the sensors themselves, since they must not wait for the timeline to make up its mind.

Each has a function that finds it, and one that says whether an alert of it still holds.
"""

from collections.abc import Iterator

from hearthlog.care.alerts import Concern, Rule
from hearthlog.care.clocks import at, hours_of, latest, say_length
from hearthlog.care.rules import Timed
from hearthlog.care.situations import BREAK_US, Opened, Situation
from hearthlog.core.times import HOUR, MINUTE, SECOND

_TIMER_US = 3 * MINUTE  # a motion sensor goes off this long after its room was left, at most
_PASSING_US = 30 * SECOND  # a hall sensor may still catch someone who is closing the door
_THERMOSTAT_US = 10 * MINUTE  # a hot stove draws no power for a while
_LOOK_BACK_US = 12 * HOUR


def long_bathroom_stay(now: Situation) -> Iterator[Concern]:
    rule, bathroom = now.rules.long_bathroom_stay, now.kit.bathroom & now.life
    elsewhere_us = now.sign_us(now.life - bathroom)
    if (
        now.as_of_us - elsewhere_us < rule.limit_us - _TIMER_US
        or now.sign_us(bathroom) <= max(0, elsewhere_us - _TIMER_US)
        or now.any_on(now.kit.seats)
    ):
        return
    seen_us: list[int] = []
    for deed in now.deeds(max(elsewhere_us - _TIMER_US, now.as_of_us - rule.limit_us - _LOOK_BACK_US)):
        if deed.sensor not in bathroom:
            seen_us.clear()
        elif now.kit.sees_stillness or not seen_us or deed.time_us - seen_us[-1] <= BREAK_US:
            seen_us.append(deed.time_us)
        else:
            seen_us = [deed.time_us]
    if not seen_us or now.as_of_us - seen_us[0] < rule.limit_us:
        return
    is_still = now.as_of_us - seen_us[-1] > BREAK_US and not now.any_on(bathroom & now.kit.occupancy)
    if is_still and not (now.kit.sees_stillness and now.works(now.kit.watching - bathroom)):
        return
    if (length_us := now.as_of_us - now.heard_since(seen_us[0])) >= rule.limit_us:
        since_us = now.as_of_us - length_us
        message = "Possibly still in the bathroom" if is_still else "In the bathroom"
        message += f" since {now.say(since_us)}, for {say_length(length_us)}"
        message += f", with no sign anywhere else. The last sign there was at {now.say(seen_us[-1])}."
        places = [*bathroom, *now.latest(now.life - bathroom)[:1]]
        yield now.concern("long_bathroom_stay", since_us, message, places, figures=rule.figures(length_us))


def still_in_bathroom(now: Situation, alert: Opened) -> bool:
    return now.sign_us(now.life - now.kit.bathroom) <= alert.since_us + _TIMER_US


def out_at_night(now: Situation) -> Iterator[Concern]:
    rule, exits, inside = now.rules.out_at_night, now.kit.exits & now.life, now.life - now.kit.entrance
    door_us, inside_us = now.sign_us(exits), now.sign_us(inside)
    if (
        not rule.limit_us <= now.as_of_us - door_us <= rule.limit_us + _LOOK_BACK_US
        or inside_us > door_us + _TIMER_US
        or not _is_at_night(now, door_us)
        or now.any_on(now.kit.seats)
    ):
        return
    deeds = now.deeds(max(min(inside_us, door_us) - _TIMER_US, door_us - _LOOK_BACK_US))
    home_us = max((deed.time_us for deed in deeds if deed.sensor in inside), default=0)
    uses = [deed for deed in deeds if deed.sensor in exits and deed.time_us >= home_us - _PASSING_US]
    # With no sign indoors before it, or after an earlier exit, the door was someone coming home.
    if (
        not home_us
        or not uses
        or any(use.on and use.time_us - uses[0].time_us > rule.limit_us for use in uses)
    ):
        return
    if (length_us := now.as_of_us - now.heard_since(door_us)) >= rule.limit_us and door_us >= now.resumed_us:
        message = f"Out at night: the {now.name(uses[-1].sensor)} was used at {now.say(door_us)}"
        message += f", and there has been no sign indoors for {say_length(length_us)}."
        places = [*exits, *now.latest(inside)[:1]]
        yield now.concern("out_at_night", door_us, message, places, figures=rule.figures(length_us))


def _is_at_night(now: Situation, time_us: int) -> bool:
    start, end = hours_of(now.rules.out_at_night.start), hours_of(now.rules.out_at_night.end)
    return time_us < at(latest(start, time_us, now.home.zone), start + (end - start) % 24, now.home.zone)


def still_out(now: Situation, alert: Opened) -> bool:
    return now.sign_us(now.life - now.kit.entrance) <= alert.since_us + _TIMER_US


def door_left_open(now: Situation) -> Iterator[Concern]:
    rule = now.rules.door_left_open
    for door in sorted(now.kit.exits & now.life):
        if now.levels[door].on:
            yield from _left(now, "door_left_open", rule, door, now.sign_us([door]), "open")


def still_open(now: Situation, alert: Opened) -> bool:
    door = now.place_of(alert.subject)
    return door is not None and now.levels[door].on and now.sign_us([door]) <= alert.as_of_us


def stove_left_on(now: Situation) -> Iterator[Concern]:
    rule, tended_us = now.rules.stove_left_on, now.sign_us(now.kit.kitchen & now.life)
    for stove in sorted(now.kit.stoves):
        if not now.levels[stove].on or now.as_of_us - tended_us < rule.limit_us:
            continue
        lit_us = now.sign_us([stove])
        for time_us, sensor, on in reversed(now.past.window(now.as_of_us - 2 * rule.limit_us).changes):
            if sensor == stove and not on and lit_us - time_us > _THERMOSTAT_US:
                break
            lit_us = time_us if sensor == stove else lit_us
        state = "on, with no sign of anyone in the kitchen," if now.kit.kitchen else "on"
        yield from _left(now, "stove_left_on", rule, stove, max(lit_us, tended_us), state)


def still_lit(now: Situation, alert: Opened) -> bool:
    """Until it is off: someone passing through the kitchen has not made it safe."""
    stove = now.place_of(alert.subject)
    return stove is not None and (
        now.levels[stove].on or now.as_of_us - now.sign_us([stove]) < _THERMOSTAT_US
    )


def _left(now: Situation, name: Rule, rule: Timed, place: int, from_us: int, state: str) -> Iterator[Concern]:
    if now.as_of_us - from_us < rule.limit_us or now.levels[place].unavailable_us:
        return
    since_us = now.unbroken_since(from_us)
    if (length_us := now.as_of_us - since_us) >= rule.limit_us:
        message = (
            f"The {now.name(place)} has been {state} since {now.say(since_us)}, for {say_length(length_us)}."
        )
        yield now.concern(
            name, since_us, message, [place], now.home.sensors[place].id, figures=rule.figures(length_us)
        )
