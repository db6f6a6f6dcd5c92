"""The wear that a ship carries from one encounter to the next."""

from dataclasses import dataclass, field

from pydantic import NonNegativeInt

from bot.rules.ships.sheet import Sheet


@dataclass(slots=True)
class Condition:
    """Kept as losses, so that a new maximum moves the current figure with it."""

    hull_lost: NonNegativeInt = 0
    shields_lost: NonNegativeInt = 0
    hull_dice_spent: NonNegativeInt = 0
    shield_dice_spent: NonNegativeInt = 0
    rounds_fired: dict[str, NonNegativeInt] = field(default_factory=dict)
    systems: dict[str, NonNegativeInt] = field(default_factory=dict)
    """Only those that are not working."""

    def fitted(self, old: Sheet, new: Sheet) -> "Condition":
        """The same wear under an edited sheet. An edit neither wrecks a ship nor revives one."""
        wrecked = self.hull_lost >= old.max_hull
        magazines = {
            name: weapon.magazine for name, weapon in zip(new.weapon_names, new.weapons, strict=True)
        }
        return Condition(
            hull_lost=new.max_hull if wrecked else min(self.hull_lost, new.max_hull - 1),
            shields_lost=min(self.shields_lost, new.max_shields),
            hull_dice_spent=min(self.hull_dice_spent, new.hit_dice),
            shield_dice_spent=min(self.shield_dice_spent, new.hit_dice),
            rounds_fired={
                name: min(fired, size)
                for name, fired in self.rounds_fired.items()
                if (size := magazines.get(name))
            },
            systems={name: level for name, level in self.systems.items() if name in new.all_systems},
        )
