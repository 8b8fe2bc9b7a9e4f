"""How well each thing that a sensor can say fits each activity."""

from collections.abc import Sequence

import numpy as np

from hearthlog.core.activities import AWAY, UNKNOWN, group_of
from hearthlog.core.catalogue import ALWAYS, OFTEN, RARELY, SOMETIMES
from hearthlog.core.evidence.constants import Constants
from hearthlog.core.evidence.profiles import Profile
from hearthlog.core.evidence.roles import Manner, Role
from hearthlog.core.evidence.spans import fixed
from hearthlog.core.homes import Home

PASSING = 0.3  # anyone may cross a hall, whatever they are doing
NOBODY_HOME = 0.002  # the chance that a sensor indoors speaks in an empty home
UNEXPLAINED = 0.04  # what `unknown` offers for a sensor that some activity could explain


class Fits:
    """Log odds, with a row for each sensor and a column for each activity, then one for `unknown`."""

    def __init__(
        self, home: Home, roles: Sequence[Role], profiles: Sequence[Profile], constants: Constants
    ) -> None:
        self.names = [*(profile.name for profile in profiles), UNKNOWN]
        nothing = np.zeros(len(roles))
        signs = np.array([*(profile.signs for profile in profiles), nothing]).T
        rooms = np.array([*(profile.rooms for profile in profiles), nothing]).T
        still = np.array([*(profile.entry.still for profile in profiles), 0.5])
        self.is_away = is_away = np.array([name == AWAY for name in self.names])
        is_room = np.array([role.is_room for role in roles])[:, None]
        is_hall = np.array([role.is_room and role.room == "hall" for role in roles])[:, None]
        manner = {m: np.array([role.manner is m for role in roles])[:, None] for m in Manner}

        elsewhere = constants.elsewhere * min(home.residents, 2)
        chance = np.where(
            is_room, np.maximum(signs, rooms * OFTEN), np.maximum(signs, rooms * constants.same_room)
        )
        chance = np.maximum(chance, np.where(is_hall, PASSING, elsewhere))
        best = np.maximum(signs.max(axis=0), RARELY) ** 0.5
        near = np.maximum(np.sqrt(chance * np.maximum(rooms, chance)), elsewhere)
        use = np.log(np.where(chance > elsewhere, np.minimum(chance / best, 1), chance))
        stay = np.log(np.where(near > elsewhere, np.minimum(near / best, 1), near))
        use += constants.pace * (manner[Manner.MOTION] & is_room) * np.log(np.minimum(2 * (1 - still), 1))
        stay += constants.pace * manner[Manner.MOTION] * np.log(still)
        quiet = 1.0 * np.log(still) - 0.7

        is_left_on = (manner[Manner.APPLIANCE] | manner[Manner.LIGHT])[:, 0]
        is_way_out = np.array([role.room == "entrance" for role in roles]) | (signs[:, is_away] > 0).any(
            axis=1
        )
        if is_away.any():
            column = int(is_away.argmax())
            use[:, column] = np.where(is_way_out, -1.0, np.log(np.where(is_left_on, SOMETIMES, NOBODY_HOME)))
            stay[:, column] = np.where(is_way_out | is_hall[:, 0], 0.0, np.log(elsewhere))
            quiet[column] = 0
        is_explained = signs[:, ~is_away].max(axis=1) >= RARELY
        use[:, -1] = np.log(np.where(is_explained, UNEXPLAINED, PASSING))
        stay[:, -1] = quiet[-1] = -constants.unknown_silence
        stay[:, -1] -= 0.7 * manner[Manner.MOTION][:, 0] * is_explained
        self.use, self.stay, self.quiet = fixed(use), fixed(stay), fixed(quiet)

        # Sensors with one role answer together for whether that sign was used.
        groups = list(dict.fromkeys(r.name for r in roles if r.manner not in (Manner.LIGHT, Manner.MUTE)))
        self.members = np.array(
            [
                [r.name == name and r.manner not in (Manner.LIGHT, Manner.MUTE) for name in groups]
                for r in roles
            ],
            float,
        ).reshape(len(roles), len(groups))
        expected = (self.members[:, :, None] * chance[:, None, :]).max(axis=0)
        expected = np.maximum(expected, 0.05)
        expected[:, -1] = 0.05
        self.used = fixed(constants.signs * np.log(expected))
        self.unused = fixed(constants.signs * np.log1p(-expected))
        """With a row for each role."""
        seats = (self.members.T @ (manner[Manner.SEAT] * (signs >= ALWAYS))) > 0
        self.empty = fixed(-constants.empty_seat * seats / np.maximum(seats.sum(axis=0), 1))
        self.is_sign = (signs > 0).astype(float)
        self.needs_sign = np.array(
            [name not in (UNKNOWN, AWAY) and group_of(name) != "sleep" for name in self.names]
        )
        self.is_hidden = signs.max(axis=0) == 0
        self.is_hidden[-1] = False
