"""How often each move and each kind of state came up, to show that random play gets somewhere."""

from collections import Counter, defaultdict

from bot.rules.step import MOVES
from tests.properties.fleets import NAMES

_OUTSIDE_ENCOUNTERS = {"loose shots", "rest", "jump"}
_WANTED = {
    "done": {
        *("undo", "reroll by a player", "reroll by the GM to the same face", "packs", "react"),
        *("orders", "overdue", "auto round", "for each", "add goal", "rebalance"),
    },
    "status": {"disabled", "destroyed", "escaped"},
    "state": {
        *("Crosshairs held", "players opposed", "autopilot on", "round 5 or later"),
        *("orders played", "a player overdue", "a mission", "a wave"),
    },
    "phantom": {"add ship", "revise", "harm", "check", "undo"},
}


class Census:
    def __init__(self):
        self.counts = defaultdict(Counter)

    def add(self, heading, *names):
        self.counts[heading].update(name for name in names if name)

    def lacking(self):
        """What must come up and has not, as play that went nowhere would keep every promise too."""
        counts = self.counts
        untried = set(MOVES) - _OUTSIDE_ENCOUNTERS - {*counts["done"], *counts["refused"]}
        lacking = {heading: names - set(counts[heading]) for heading, names in _WANTED.items()}
        lacking["done"] |= untried
        return sorted((heading, name) for heading, names in lacking.items() for name in names)

    def add_state(self, table):
        encounter, ships = table.encounter, table.encounter.ships.values()
        played = {ship.side for ship in ships if ship.aboard.has_player}
        effects = {effect.name for ship in ships for effect in ship.effects}
        self.add("phase", encounter.phase)
        self.add("pause", encounter.paused)
        self.add("status", *{ship.status for ship in ships})
        self.add("effect", *{"the GM's" if name in NAMES else name for name in effects})
        self.add("question", *{choice.kind for choice in encounter.choices})
        self.add(
            "state",
            any(ship.crosshairs for ship in ships) and "Crosshairs held",
            any(ship.hidden for ship in ships) and "a hidden ship",
            any(ship.probed_by for ship in ships) and "a probed ship",
            any(ship.can_limp for ship in ships) and "players adrift",
            any(ship.rerolls_spent for ship in ships) and "a crew's reroll spent",
            any(ship.condition.rounds_fired for ship in ships) and "ammunition spent",
            any(ship.this_round.followed for ship in ships) and "orders played",
            any(ship.this_round.overdue for ship in ships) and "a player overdue",
            encounter.mission and "a mission",
            encounter.waves and "a wave",
            encounter.boardings and "a boarding",
            len(played) > 1 and "players opposed",
            table.party.settings.autopilot == "on" and "autopilot on",
            encounter.round >= 5 and "round 5 or later",
        )

    def __str__(self):
        return "\n".join(
            f"{heading}: {', '.join(f'{name} {count:,}' for name, count in counts.most_common())}"
            for heading, counts in sorted(self.counts.items())
        )
