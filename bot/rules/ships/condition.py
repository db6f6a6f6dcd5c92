"""The wear that a ship carries from one encounter to the next."""

from dataclasses import dataclass, field

from pydantic import NonNegativeInt

from bot.rules.features.effects import Effect
from bot.rules.ships.sheet import Sheet

TEMPORARY_HULL, TEMPORARY_SHIELDS = "temporary::hull", "temporary::shields"
"""Among a saved ship's `until_encounter`, the points that it takes into its next fight."""


@dataclass(slots=True)
class Condition:
    """Kept as losses, so that a new maximum moves the current figure with it."""

    hull_lost: NonNegativeInt = 0
    shields_lost: NonNegativeInt = 0
    hull_dice_spent: NonNegativeInt = 0
    shield_dice_spent: NonNegativeInt = 0
    rounds_fired: dict[int, NonNegativeInt] = field(default_factory=dict)
    """By the weapon's id."""
    systems: dict[str, NonNegativeInt] = field(default_factory=dict)
    """Only those that are not working."""
    until_recharge: dict[str, int] = field(default_factory=dict)
    until_refit: dict[str, int] = field(default_factory=dict)
    """These two hold the counters and uses that last so long."""
    until_encounter: dict[str, int] = field(default_factory=dict)
    effects: list[Effect] = field(default_factory=list)
    """These two are a saved ship's. In play they are the ship's own `counters` and `effects`."""

    def wrecks(self, sheet: Sheet) -> bool:
        return self.hull_lost >= sheet.max_hull

    def fitted(self, old: Sheet, new: Sheet) -> "Condition":
        """The same wear under an edited sheet. An edit neither wrecks a ship nor revives one."""
        return Condition(
            hull_lost=new.max_hull if self.wrecks(old) else min(self.hull_lost, new.max_hull - 1),
            shields_lost=min(self.shields_lost, new.max_shields),
            hull_dice_spent=min(self.hull_dice_spent, new.hit_dice),
            shield_dice_spent=min(self.shield_dice_spent, new.hit_dice),
            rounds_fired={id_: fired for id_, fired in self.rounds_fired.items() if id_ in new.fitted},
            systems={
                name: level
                for name, level in self.systems.items()
                if name in new.systems or name not in old.systems
            },
            until_recharge=dict(self.until_recharge),
            until_refit=dict(self.until_refit),
            until_encounter=dict(self.until_encounter),
            effects=list(self.effects),
        )
