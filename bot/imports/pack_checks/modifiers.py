"""Modifiers that would change nothing."""

from bot.imports.faults import Place, quoted
from bot.imports.pack_checks.names import Found, Names, unknown
from bot.rules.packs.parts import Modifier
from bot.rules.packs.tags import D20_ROLLS, DAMAGE, KINDS, NUMBERS, PERMISSIONS, TAGS, WITH_DICE
from bot.rules.ships.skills import SKILLS
from bot.rules.text import listed

_REPLACEABLE = ("defense", "ram damage", "shots", "save dc", "magazine", "regeneration", "damage reduction")
_POOLS = (*DAMAGE, "mending", "die")
_FITS = {
    "bonus": (*D20_ROLLS, *DAMAGE, *WITH_DICE, *NUMBERS),
    "becomes": (*_REPLACEABLE, *SKILLS),
    "edge": (*D20_ROLLS, *_POOLS, "mishap"),
    "fails": D20_ROLLS,
    "wins_ties": ("contest",),
    "ban": (*PERMISSIONS, *KINDS, *DAMAGE),
    "resist": DAMAGE,
    "cost": KINDS,
    "equips": tuple(tag for tag in D20_ROLLS if "attack" not in tag),
    "ability": D20_ROLLS,
    "times": (*DAMAGE, *_REPLACEABLE[2:], "max hull", "max shields"),
    "least": (*D20_ROLLS, *_POOLS),
    "maximum": _POOLS,
    "rerolls": (*D20_ROLLS, *_POOLS),
    "cancels": D20_ROLLS,
    "ignores": D20_ROLLS,
    "leaves": DAMAGE,
    "waives": KINDS,
    "what": DAMAGE,
}
_ON_A_FEATURE = ("bonus", "edge", "fails", "ban", "cost", "least", "waives")
_OF_THE_DEALER = ("edge", "least", "maximum", "rerolls")
_AGAINST = (*D20_ROLLS, *DAMAGE, "critical range", "critical hit", "hiding")


class ModifierChecks:
    def __init__(self, names: Names) -> None:
        self._names = names

    def modifier(self, at: Place, modifier: Modifier, *, in_a_roll: bool = False) -> Found:
        changes = [change for change in _FITS if getattr(modifier, change)]
        tags = (*modifier.on, *modifier.against)
        if not changes:
            yield at, f"this changes nothing. Add {listed(_FITS, 'or')}"
        if bool(tags) == in_a_roll:
            yield (
                at,
                "in a roll, leave out on and against"
                if in_a_roll
                else "say what it changes, with on or against",
            )
        if modifier.to and at[-2] == "gives":
            yield (*at, "to"), "write this on the feature, beside gives"
        elif modifier.to and in_a_roll:
            yield (*at, "to"), "these count for that roll alone. Remove it"
        for field in ("on", "against", "but"):
            for tag in getattr(modifier, field):
                if tag not in TAGS and tag not in self._names.chosen:
                    yield (
                        (*at, field),
                        unknown(tag, (*sorted(TAGS), *self._names.chosen), "roll, figure or feature"),
                    )
                elif field != "but":
                    yield from self._fit((*at, field), tag, changes, against=field == "against")
        if modifier.one_die and not (modifier.rerolls and set(tags) <= set(_POOLS)):
            yield (*at, "one_die"), "this goes with rerolls, on damage or mending"
        if modifier.ignores:
            yield from self._names.effect((*at, "ignores"), modifier.ignores)
        yield from self._names.needs((*at, "needs"), modifier.needs)
        if (modifier.leaves and not modifier.what) or (
            modifier.what and modifier.against and changes == ["what"]
        ):
            yield at, "write what with a change, such as resist, and leaves with what"
        yield from self._names.amount((*at, "least"), modifier.least, dice=False)
        text = modifier.bonus or modifier.becomes
        yield from self._names.amount(
            (*at, "bonus" if modifier.bonus else "becomes"),
            text,
            dice=modifier.per_maximum or set(tags).isdisjoint(NUMBERS),
        )

    def _fit(self, at: Place, tag: str, changes: list[str], *, against: bool) -> Found:
        if against and tag not in _AGAINST and tag not in self._names.chosen:
            yield at, f"{quoted(tag)} is not made against a ship. Write on"
        for change in changes:
            if tag not in _FITS[change] and not (tag in self._names.chosen and change in _ON_A_FEATURE):
                fitting = [other for other, tags in _FITS.items() if tag in tags] or _ON_A_FEATURE
                yield at, f"{change} does nothing to {quoted(tag)}, which takes {listed(fitting, 'or')}"
            elif tag in DAMAGE[1:] and change == "ban" and not against:
                yield (
                    at,
                    'ban counts for damage that is taken. Write against, or to deal none, on = "damage"',
                )
            elif tag in DAMAGE and change in (_OF_THE_DEALER if against else ("resist", "leaves")):
                yield (
                    at,
                    f"{change} counts for damage that is "
                    f"{'dealt. Write on' if against else 'taken. Write against'}",
                )
