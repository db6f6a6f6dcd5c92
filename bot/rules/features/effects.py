"""A feature that a ship or the whole scene holds for a time."""

from dataclasses import dataclass

from bot.rules.packs.feature import Feature

MAX_EFFECTS = 20


@dataclass(frozen=True, slots=True)
class Effect:
    name: str
    feature: str = ""
    """Its key among the table's rules."""
    definition: Feature | None = None
    """For one that the table's rules do not have: the GM's own, or another ship's."""
    n: int = 1
    once: bool = False
    """Spent by the first roll that it touches."""
    against: int | None = None
    """Counts against this participant alone, and ends when it leaves."""
    position_on: int | None = None
    """Was won by position on this ship, which can take it away."""
    weapon: int | None = None
    """Counts for this weapon alone."""
    last_round: int | None = None
    until_turn_of: int | None = None
    private: bool = False
    """Not even its name is shown to those who cannot read the sheet."""
    through_turn_of: int | None = None
    """Once that ship's next turn has begun, it ends with it."""
    ends_with_turn: bool = False
    source: int | None = None
    """The ship that sustains it."""
    lasting: bool = False
    """It stays from fight to fight, until a refit."""

    @property
    def is_tied(self) -> bool:
        """To a ship or a turn of one encounter, outside which it means nothing."""
        ties = self.against, self.position_on, self.until_turn_of, self.through_turn_of, self.source
        return self.ends_with_turn or any(ties)

    def is_like(self, other: "Effect") -> bool:
        """Two that are alike do not stack. The GM's own are alike only if they touch the same rolls."""
        return self.name == other.name and self._identity() == other._identity()

    def _identity(self) -> tuple[object, ...]:
        touched = [modifier.on for modifier in self.definition.modifiers] if self.definition else None
        return self.name, self.against, self.weapon, touched


def as_effect(feature: Feature, n: int) -> Effect:
    """What it gives, for one shot."""
    return Effect(feature.name, feature.id, n=n, private=feature.is_private)
