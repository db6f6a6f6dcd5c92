"""The words by which a modifier says what it changes, besides the names of features."""

from typing import get_args

from bot.rules.names import key_of
from bot.rules.ships.skills import SKILLS
from bot.rules.terms import ABILITIES, STANDS_FOR, DamageType

D20_ROLLS = (
    "d20",
    "attack",
    "attack roll",
    "check",
    "save",
    "contest",
    "forced save",
    "initiative",
    "boarding roll",
    "repelling roll",
    *STANDS_FOR,
    *SKILLS,
    *(f"{ability} {kind}" for ability in ABILITIES for kind in ("check", "save")),
)
ATTACKS = {"d20", "attack", "attack roll"}
"""By which a modifier finds an attack roll."""
DAMAGE = ("damage", "hit damage", "critical damage", *(f"{kind} damage" for kind in get_args(DamageType)))
WITH_DICE = ("defense", "ram damage", "mending", "mishap")
"""Figures that, like rolls, can take dice."""
OF_ONE_SHOT = ("defense", "critical range", "critical hit", "save dc")
"""No rolls, and yet a shot spends what counts once for them."""
EXTRAS = ("extra action", "extra bonus action", "extra reaction")
NUMBERS = (
    "shots",
    "critical range",
    "save dc",
    "magazine",
    "regeneration",
    "damage reduction",
    "max hull",
    "max shields",
    "targets",
    "die",
    *EXTRAS,
)
PERMISSIONS = (
    "firing",
    "normal fire",
    "called shot",
    "critical choice",
    "extra dice",
    "shields",
    "hiding",
    "moving",
    "new mark",
    "regeneration",
    "mending",
    "critical hit",
    "destroying",
    "stray hit",
)
"""What a ban can forbid, besides features and damage."""
KINDS = ("gambit", "action", "bonus action", "reaction")

TAGS = frozenset((*D20_ROLLS, *DAMAGE, *WITH_DICE, *NUMBERS, *PERMISSIONS, *KINDS))

_SAME_AS = {
    **{f"{tag}s": tag for tag in TAGS},
    **{
        f"{name} {roll}": name
        for name in (*STANDS_FOR, *SKILLS)
        for roll in ("roll", "rolls", "check", "checks")
    },
    **{
        f"{name.lower()} {kind}{plural}": f"{ability} {kind}"
        for ability, name in ABILITIES.items()
        for kind in ("check", "save")
        for plural in ("", "s")
    },
    **{
        f"{name} save{plural}": f"{ability} save"
        for name, ability in STANDS_FOR.items()
        for plural in ("", "s")
    },
    **dict.fromkeys(("damage roll", "damage rolls"), "damage"),
    **dict.fromkeys(("saving throw", "saving throws"), "save"),
    **dict.fromkeys(("tactical contest", "tactical contests"), "contest"),
    **dict.fromkeys(("defence", "ac"), "defense"),
    "all d20 rolls": "d20",
    "to hit": "attack roll",
    "shot": "shots",
}


def tag_of(word: str) -> str:
    key = key_of(word)
    return key if key in TAGS else _SAME_AS.get(key, key)
