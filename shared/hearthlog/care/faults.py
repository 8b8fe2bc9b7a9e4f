"""Technical rules: the hub has gone silent, or a sensor is faulty."""

from collections.abc import Iterator
from dataclasses import replace

from hearthlog.care.alerts import Concern
from hearthlog.care.clocks import say_length, say_time
from hearthlog.care.situations import Opened, Situation
from hearthlog.core.health import LIMITS, LOOKBACK_US, Health, assess
from hearthlog.core.times import DAY, HOUR, MINUTE

_BEATING_US = 2 * HOUR  # a hub whose heartbeats stopped longer ago than this before its events has none
_LATELY_US = 6 * HOUR
_LASTING = ("stuck", "silent")  # a few quiet hours cannot show that these are over
_EVERY_SENSOR = ""


def silence_due_us(now: Situation, heard_us: int, now_us: int) -> int | None:
    """When the hub counts as silent. None for history that was loaded into a home that is not live."""
    rule = now.rules.silent_hub
    earliest_us = heard_us + min(rule.minutes, rule.minutes_without_heartbeats) * MINUTE
    if earliest_us > now_us:
        return earliest_us
    beats = _beats(now, heard_us)
    if not now.memory.seen_live and not (beats and now_us - heard_us < DAY):
        return None
    minutes = rule.minutes if beats else rule.minutes_without_heartbeats
    return max(heard_us, now.resumed_by(now_us)) + minutes * MINUTE


def _beats(now: Situation, heard_us: int) -> bool:
    return heard_us - (now.past.heartbeat_us() or 0) <= _BEATING_US


def silent_hub(now: Situation, heard_us: int, now_us: int) -> Concern:
    since = f"since {say_time(heard_us, now_us, now.home.zone)}, for {say_length(now_us - heard_us)}"
    rule = now.rules.silent_hub
    message = f"The hub has not been heard {since}. Nothing is known of the resident meanwhile."
    limit = rule.minutes
    if not _beats(now, heard_us):
        message = f"Nothing has come from the home {since}. Its hub sends no heartbeats, so it may be off"
        message += ", or the resident may be away or not moving."
        limit = rule.minutes_without_heartbeats
    figures = {"minutes": (now_us - heard_us) // MINUTE, "limit_minutes": limit}
    since_us = max(heard_us, now.resumed_by(now_us))
    return replace(now, as_of_us=heard_us).concern("silent_hub", since_us, message, figures=figures)


def faulty_sensors(now: Situation, *, thorough: bool) -> Iterator[Concern]:
    """Assesses sensors hourly, or sooner if one looks wrong. Only weeks can show that one is silent."""
    memory, sensors = now.memory, now.home.sensors
    thorough = thorough and _any_long_unchanged(now)
    if not (thorough or now.as_of_us - memory.assessed_us >= HOUR or _is_suspect(now)):
        return
    window = now.past.window(now.as_of_us - (LOOKBACK_US if thorough else _LATELY_US))
    report = assess(now.home, window, now.past.last_events_us() if thorough else None)
    faulty = {place: health for place, health in enumerate(report) if _is_fault(now, health)}
    kept = {
        sensor.id: fault
        for sensor, level in zip(sensors, now.levels, strict=True)
        if (fault := memory.faults.get(sensor.id)) and not thorough
        if fault[0] in _LASTING and fault[1] == level.changed_us
    }
    found = {one.sensor: (one.status, now.levels[place].changed_us) for place, one in faulty.items()}
    memory.assessed_us, memory.faults = now.as_of_us, {**kept, **found}
    if len(sensors) > 1 and _is_blackout(now) and faulty:
        since_us = max(now.resumed_us, *(level.unavailable_us or 0 for level in now.levels))
        message = f"The hub has reached no sensor since {now.say(since_us)}; check its radio."
        yield now.concern("faulty_sensor", since_us, message, faulty, figures={"status": "unavailable"})
        return
    for place, health in faulty.items():
        message = f"The sensor {health.sensor!r}, the {now.name(place)}, is {health.status}. {health.reason}"
        since_us, figures = max(health.since_us or 0, now.resumed_us), {"status": health.status}
        yield now.concern("faulty_sensor", since_us, message, [place], health.sensor, figures=figures)


def _any_long_unchanged(now: Situation) -> bool:
    hours = (LIMITS[sensor.kind].silent_hours for sensor in now.home.sensors)
    return any(
        least is not None and now.as_of_us - (level.changed_us or 0) > least * HOUR
        for least, level in zip(hours, now.levels, strict=True)
    )


def _is_fault(now: Situation, health: Health) -> bool:
    if health.status == "unavailable":
        return now.as_of_us - (health.since_us or 0) >= now.rules.faulty_sensor.limit_us
    return health.status != "ok"


def _is_blackout(now: Situation) -> bool:
    return all(level.unavailable_us for level in now.levels)


def _is_suspect(now: Situation) -> bool:
    for sensor, level in zip(now.home.sensors, now.levels, strict=True):
        status, changed_us = now.memory.faults.get(sensor.id, ("ok", None))
        on_us = LIMITS[sensor.kind].on_us
        if status == "ok":
            too_long = level.on and on_us is not None and now.as_of_us - (level.changed_us or 0) >= on_us
            if (
                too_long
                or now.as_of_us - (level.unavailable_us or now.as_of_us) >= now.rules.faulty_sensor.limit_us
            ):
                return True
        elif (status in _LASTING and level.changed_us != changed_us) or (
            status == "unavailable" and not level.unavailable_us
        ):
            return True
    return False


def still_faulty(now: Situation, alert: Opened) -> bool:
    return _is_blackout(now) if alert.subject == _EVERY_SENSOR else alert.subject in now.memory.faults
