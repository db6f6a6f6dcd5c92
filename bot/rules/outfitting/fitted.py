"""What a sheet has installed, and what comes with that."""

from typing import NamedTuple

from bot.rules.encounter import Encounter
from bot.rules.features.context import Context
from bot.rules.names import key_of
from bot.rules.packs.definitions import Outfit
from bot.rules.packs.feature import Feature
from bot.rules.packs.fittings import installed, note_on, with_included
from bot.rules.packs.holdings import Held
from bot.rules.packs.pack import Features
from bot.rules.ships.sheet import Sheet
from bot.rules.ships.ship import Ship
from bot.rules.terms import ABILITIES, Ability

Packs = tuple[Features, ...]

_NOTHING = Outfit()


class Fitting(NamedTuple):
    feature: Feature
    name: str = ""
    """As the sheet lists it. Empty for one that only comes with another."""

    @property
    def outfit(self) -> Outfit:
        return self.feature.outfit or _NOTHING

    @property
    def improved(self) -> dict[Ability, int]:
        """The scores that its user chose, which its note keeps so that removing it can take them back."""
        noted = key_of(note_on(self.name)).split()
        scores = [ability for word in noted for ability in ABILITIES if ability == word]
        return dict(zip(scores, self.outfit.improves, strict=False))

    @property
    def lacks_a_choice(self) -> bool:
        return bool(self.outfit.improves) and not self.improved


def at_rest(sheet: Sheet, packs: Packs) -> Context:
    """The ship by itself, outside any fight."""
    return Context(Encounter(packs=packs), Ship(1, sheet.name, sheet))


def fittings_of(at: Context) -> list[Fitting]:
    """Each copy that the sheet lists and the rules know, and then all that those include at its tier."""
    sheet, ruleset = at.ship.sheet, at.ruleset

    def work_out() -> tuple[Fitting, ...]:
        listed = [Fitting(found, name) for name in sheet.modifications if (found := installed(ruleset, name))]
        ids = {each.feature.id for each in listed}
        held = with_included(ruleset, (Held(each.feature) for each in listed), sheet.tier)
        return *listed, *(Fitting(each) for each, _ in held if not each.clause_of and each.id not in ids)

    return list(ruleset.remembered(("fittings", sheet.modifications, sheet.tier), work_out))


def new_in(fittings: list[Fitting], earlier: list[Fitting]) -> list[Fitting]:
    """Copy for copy. One that was only included and is now listed counts as new."""
    left, new = [(each.feature.id, each.name) for each in earlier], []
    for each in fittings:
        if (each.feature.id, each.name) in left:
            left.remove((each.feature.id, each.name))
        else:
            new.append(each)
    return new


def takes_the_place_of(feature: Feature, other: Feature) -> bool:
    """A ship has one reactor, one coupling, and one role from each tier that gives one."""
    is_single = feature.category in ("reactor", "coupling", "role")
    return is_single and (feature.category, feature.level) == (other.category, other.level)
