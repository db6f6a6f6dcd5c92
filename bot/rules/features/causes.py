"""What has brought about the roll or the damage at hand."""

from dataclasses import dataclass, replace

from bot.rules.features.effects import Effect
from bot.rules.ships.ship import Ship, ThisRound
from bot.rules.terms import DamageType


@dataclass(slots=True)
class Cause:
    """One shot, or one use of a feature on one target.

    It is filled in as that is settled, and all who are party to it share it, so what it sets off sees how
    it ended.
    """

    tags: set[str]
    """What a condition asks with `by`, and the facts that are true of it."""
    parties: tuple[Ship, ...] = ()
    damage_type: DamageType = "energy"
    ammunition: int = 1
    natural: int = 0
    """What the deciding dice showed."""
    overflow: int = 0
    """What the counter that it last added to could not hold."""
    marks: tuple[tuple[int, int], ...] = ()
    crosshairs: tuple[tuple[int, int], ...] = ()
    """These two ended as it brought a ship down. Each is the id of its holder, and of that ship."""
    unseen: int = 0
    """The id of a ship that was hidden until this gave it away."""
    before: ThisRound | None = None
    """For a shot that has been fired: its ship's round as it stood until then."""
    spent: tuple[tuple[int, Effect], ...] = ()
    """The effects for one roll that it has used up, each with the id of the ship that had it."""
    paid: tuple[tuple[str, int], ...] = ()
    """For a shot: the counters that paid for what was added to it, each as it stood until then."""

    def spent_by(self, ship: Ship) -> list[Effect]:
        """As they go on counting, with nothing left for a further roll to spend."""
        return [replace(effect, once=False) for holder, effect in self.spent if holder == ship.id]

    def note(self, **facts: object) -> None:
        for fact, holds in facts.items():
            if holds:
                self.tags.add(fact.replace("_", " "))

    def copy(self) -> "Cause":
        return Cause(
            set(self.tags),
            self.parties,
            self.damage_type,
            self.ammunition,
            self.natural,
            marks=self.marks,
            crosshairs=self.crosshairs,
            unseen=self.unseen,
            before=self.before,
            spent=self.spent,
            paid=self.paid,
        )
