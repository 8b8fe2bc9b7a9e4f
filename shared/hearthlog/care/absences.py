"""Rules about what has not happened: getting up, eating, any sign of life."""

from collections.abc import Iterator
from datetime import date

from hearthlog.care.alerts import Concern, Rule
from hearthlog.care.changes import usual_inactivity
from hearthlog.care.clocks import at, hours_of, latest, say_clock, say_length
from hearthlog.care.situations import Opened, Situation
from hearthlog.care.timelines import BATHROOM, FOOD, OUT, SLEEP, length_us, only
from hearthlog.core.activities import AWAY, NO_DATA, UNKNOWN
from hearthlog.core.times import HOUR, MINUTE, local

_MORNING_HOURS = 6  # before the limit; being up earlier than that is a broken night
_UP_US = 20 * MINUTE
_OUT_OF_BED_US = 10 * MINUTE
_FIRST_MEAL_HOUR = 4
_EATING_OUT_US = 45 * MINUTE
_STILLER_MINUTES = 60
_NIGHT_HOURS = (22, 10)  # for a kit that cannot show sleep
_DAYTIME_HOURS = range(10, 17)


def _unjudged(now: Situation, rule: Rule, hours: float) -> date | None:
    """The last date whose limit has passed, unless it has been settled."""
    day = latest(hours, now.as_of_us, now.home.zone)
    return None if now.memory.judged.get(rule, date.min) >= day else day


def not_up(now: Situation) -> Iterator[Concern]:
    rule, usual = now.rules.not_up, now.memory.usual_up
    hours = hours_of(rule.while_learning if rule.by is None else rule.by)
    if rule.by is None and usual:
        hours = (usual["high"] + rule.minutes) / 60
    if (day := _unjudged(now, "not_up", hours)) is None:
        return
    morning_us = at(day, hours - _MORNING_HOURS, now.home.zone)
    timeline = now.past.timeline(morning_us - 8 * HOUR)
    beds = now.kit.beds & now.life
    if now.any_on(beds):  # whatever the timeline makes of so long a time in bed
        lain_us = now.sign_us(beds)
        timeline = [
            one._replace(activity="sleeping") if one.activity == UNKNOWN and one.end_us > lain_us else one
            for one in timeline
        ]
    sleep = only(timeline, SLEEP)
    # Without a bed sensor, lying very still is `unknown` too.
    unsure = {*SLEEP, *BATHROOM, NO_DATA, *(() if beds else [UNKNOWN])}
    awake = [entry for entry in timeline if entry.activity not in unsure and entry.end_us > morning_us]
    was_up = only(awake, FOOD | OUT) or length_us(awake, morning_us, now.as_of_us) >= _UP_US
    if sleep and not was_up and _has_stirred(now, sleep[-1].end_us - MINUTE, 0):
        return  # it may be a visit to the toilet, so look again
    now.memory.judged["not_up"] = day
    if not sleep or was_up or now.heard_since(morning_us) > morning_us:
        return
    message = f"Not seen to get up by {now.say(now.as_of_us)}."
    figures = {"limit": say_clock(hours * 60)}
    if usual:
        figures["usual"] = f"{say_clock(usual['low'])} to {say_clock(usual['high'])}"
        message += f" The usual time is {figures['usual']}."
    places = [*now.kit.bedroom, *now.latest(now.life - now.kit.bedroom)[:1]]
    yield now.concern("not_up", at(day, hours, now.home.zone), message, places, figures=figures)


def _has_stirred(now: Situation, after_us: int, out_of_bed_us: int) -> bool:
    beds = now.kit.beds & now.life
    left_bed = bool(beds) and not now.any_on(beds) and now.as_of_us - now.sign_us(beds) >= out_of_bed_us
    return now.sign_us(now.life - now.kit.bedroom) > after_us or (left_bed and now.sign_us(beds) > after_us)


def still_not_up(now: Situation, alert: Opened) -> bool:
    return not _has_stirred(now, alert.as_of_us, _OUT_OF_BED_US)


def no_meal(now: Situation) -> Iterator[Concern]:
    """Any food counts, and so does being out for long enough to have eaten."""
    hours = _FIRST_MEAL_HOUR + ((hours_of(now.rules.no_meal.by) - _FIRST_MEAL_HOUR) % 24 or 24)
    if (day := _unjudged(now, "no_meal", hours)) is None:
        return
    since_us = at(day, _FIRST_MEAL_HOUR, now.home.zone)
    timeline = now.past.timeline(since_us)
    out_us = length_us(only(timeline, {AWAY}), since_us, now.as_of_us)
    may_have_eaten = only(timeline, FOOD) or out_us >= _EATING_OUT_US
    if not may_have_eaten and (only(timeline[-1:], OUT) or now.as_of_us - _kitchen_us(now) < _UP_US):
        return  # a meal may be under way
    now.memory.judged["no_meal"] = day
    faulty = frozenset(place for place in now.kit.kitchen if not now.works({place}))
    if may_have_eaten or (faulty and faulty == now.kit.kitchen) or now.heard_since(since_us) > since_us:
        return
    message = f"No meal or snack has been seen between {now.say(since_us)} and {now.say(now.as_of_us)}."
    if used_us := _kitchen_us(now):
        message += f" The last sign in the kitchen was at {now.say(used_us)}."
    if faulty:
        message += f" The {now.name(min(faulty))} may not be working."
    figures: dict[str, float | str] = {"limit": say_clock(hours * 60), "out_minutes": out_us // MINUTE}
    yield now.concern("no_meal", since_us, message, now.kit.kitchen, figures=figures)


def _kitchen_us(now: Situation) -> int:
    return now.sign_us(now.kit.kitchen & now.life | now.kit.stoves)


def still_no_meal(now: Situation, alert: Opened) -> bool:
    return not only(now.past.timeline(alert.since_us), FOOD)


def long_inactivity(now: Situation) -> Iterator[Concern]:
    rule, sign_us = now.rules.long_inactivity, now.sign_us(now.life)
    if not sign_us or now.as_of_us - sign_us < rule.limit_us:
        return
    since_us = max(sign_us, _excused_until(now, sign_us))
    if now.as_of_us - since_us < rule.limit_us:
        return
    if rule.adapts and (usual := usual_inactivity(now)):
        minutes = min(max(rule.minutes, round(usual["high"]) + _STILLER_MINUTES), 2 * rule.minutes)
        rule = rule.model_copy(update={"minutes": minutes})
    since_us = now.heard_since(since_us)
    if (quiet_us := now.as_of_us - since_us) >= rule.limit_us:
        message = f"At home with no sign of activity for {say_length(quiet_us)}."
        message += f" The last was from the {now.name(now.latest(now.life)[0])}, at {now.say(sign_us)}."
        yield now.concern("long_inactivity", since_us, message, now.life, figures=rule.figures(quiet_us))


def _excused_until(now: Situation, sign_us: int) -> int:
    """Being out explains silence, and so does sleep, unless it began in the middle of the day."""
    zone, ends_us = now.home.zone, [0]
    if now.sign_us(now.kit.exits) >= sign_us - 3 * MINUTE and not now.any_on(now.kit.seats):
        return now.as_of_us
    for start_us, end_us, activity in now.past.timeline(sign_us):
        if activity == AWAY or (activity in SLEEP and local(start_us, zone).hour not in _DAYTIME_HOURS):
            ends_us.append(end_us)
    if "sleeping" not in now.kit.shown:
        ends_us.append(at(latest(_NIGHT_HOURS[0], now.as_of_us, zone), 24 + _NIGHT_HOURS[1], zone))
    return max(ends_us)


def still_inactive(now: Situation, alert: Opened) -> bool:
    return now.sign_us(now.life) <= alert.since_us
