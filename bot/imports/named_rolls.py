"""A ship's roll typed where dice would go: `scan`, `Dex save +1d4`, `hide adv # behind the moon`."""

import re
from typing import NamedTuple

from bot.rules import dice
from bot.rules.features.training import RollName
from bot.rules.names import fold
from bot.rules.refusal import Refusal
from bot.rules.rolls.checks import ROLL_NAMES, SKILLS_IN_FULL, roll_called
from bot.rules.ships.skills import SKILLS
from bot.rules.terms import Edge
from bot.rules.text import listed, one_line

_NAMES = "|".join(re.escape(name) for name in (*SKILLS_IN_FULL, *ROLL_NAMES) if not name.endswith("save"))
_OPENING = re.compile(rf"(?:{_NAMES})(?: (?:save|saving throw|check|roll))?(?!\w)", re.IGNORECASE)
_WORDS = re.compile(r"(?!df\b|dfk[hl]|dfd[hl])[a-z'’ ]+", re.IGNORECASE)
_DIE = "1d20"


class NamedRoll(NamedTuple):
    roll: RollName
    bonus: str | None
    part: dice.AskedRoll
    """All that was asked for, with a bare d20 in the place of the ship's roll."""


_ROLLED_BY_THE_BOT = {
    **dict.fromkeys(
        ("attack", "to hit", "hit", "damage", "fire", "shoot"),
        "Press Fire all on your turn, or use /attack: either rolls the attack and its damage.",
    ),
    "initiative": "The bot settles initiative as the fight begins. The pinned tracker has the order.",
}


def ship_roll(typed: str) -> RollName:
    """As `roll_called`, with a remedy for someone who names their character's skill."""
    if skills := [skill.title() for skill, rule in SKILLS.items() if rule.stand_in == fold(typed)]:
        raise Refusal(
            f"That is a crewmember's skill, and the ship's is {listed(skills, 'or')}. "
            "To roll your own in its place, give /check that skill and stand_in."
        )
    return roll_called(typed)


def is_ships_roll(name: str) -> bool:
    return bool(_OPENING.fullmatch(name.strip()))


def _by_words_alone(text: str) -> RollName:
    if remedy := _ROLLED_BY_THE_BOT.get(fold(text).removesuffix(" roll")):
        raise Refusal(remedy)
    try:
        return ship_roll(text)
    except Refusal as refusal:
        raise Refusal(f"{refusal} Dice look like 1d20+5.") from None


def named_roll(typed: str, *, dc: int | None, edge: Edge | None) -> NamedRoll | None:
    """None for plain dice. What follows the name is read as what would follow a d20."""
    text = one_line(typed)
    if opening := _OPENING.match(text):
        name, roll = opening[0], roll_called(opening[0])
    elif _WORDS.fullmatch(text):
        name, roll = text, _by_words_alone(text)
    else:
        return None
    try:
        # With the space, no suffix can touch the d20.
        command = dice.parse_command(f"{_DIE} {text[len(name) :].strip(', ')}")
    except Refusal as refusal:
        raise Refusal(str(refusal).replace(f"“{_DIE} ", f"“{name} ")) from None
    part, *others = command.with_options(dc=dc, edge=edge).parts
    if others:
        raise Refusal(f"A ship's roll is made by itself. Roll {name} first, and then the rest.")
    bonus = str(part.expression.root).removeprefix(_DIE)
    if bonus[:1] not in ("", "+", "-"):
        raise Refusal(f"A ship's roll takes a bonus that is added or taken away, as in {name} +2.")
    return NamedRoll(roll, bonus.removeprefix("+") or None, part)
