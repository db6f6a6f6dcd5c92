"""A ship's roll typed where dice would go: `scan`, `Dex save +1d4`, `hide adv # behind the moon`."""

import re
from typing import NamedTuple

from bot.rules import dice
from bot.rules.names import fold
from bot.rules.refusal import Refusal
from bot.rules.rolls.checks import ROLL_NAMES, SKILLS_IN_FULL, roll_called
from bot.rules.rolls.d20 import RollName
from bot.rules.ships.skills import SKILLS
from bot.rules.terms import Edge
from bot.rules.text import listed, one_line

_NAMES = "|".join(re.escape(name) for name in (*SKILLS_IN_FULL, *ROLL_NAMES) if not name.endswith("save"))
_OPENING = re.compile(rf"(?:{_NAMES})(?: (?:save|saving throw|check|roll))?(?!\w)", re.IGNORECASE)
_WORDS = re.compile(r"[a-z'’ ]+", re.IGNORECASE)
_DIE = "d20"


class NamedRoll(NamedTuple):
    roll: RollName
    bonus: str | None
    edge: Edge | None
    label: str
    both_edges: bool = False


def ship_roll(typed: str) -> RollName:
    """As `roll_called`, with a remedy for someone who names their character's skill."""
    if skills := [skill.title() for skill, rule in SKILLS.items() if rule.stand_in == fold(typed)]:
        raise Refusal(
            f"That is a crewmember's skill, and the ship's is {listed(skills, 'or')}. "
            "To roll your own in its place, give /check that skill and stand_in."
        )
    return roll_called(typed)


def _by_words_alone(text: str, edge: Edge | None) -> NamedRoll:
    try:
        return NamedRoll(ship_roll(text), None, edge, "")
    except Refusal as refusal:
        raise Refusal(f"{refusal} Dice look like 1d20+5.") from None


def named_roll(typed: str, edge: Edge | None) -> NamedRoll | None:
    """None for plain dice. What follows the name is read as what would follow a d20."""
    text = one_line(typed)
    if not (opening := _OPENING.match(text)):
        return _by_words_alone(text, edge) if _WORDS.fullmatch(text) else None
    name, rest = opening[0], text[opening.end() :]
    try:
        # With the space, no suffix can touch the d20.
        expression = dice.parse(f"{_DIE} {rest.strip(', ')}").with_edge(edge)
    except Refusal as refusal:
        raise Refusal(str(refusal).replace(f"“{_DIE} ", f"“{name} ")) from None
    bonus = str(expression.root).partition(_DIE)[2]
    if bonus[:1] not in ("", "+", "-"):
        raise Refusal(f"A ship's roll takes a bonus that is added or taken away, as in {name} +2.")
    added, both_edges = bonus.removeprefix("+") or None, len(expression.edges) > 1
    return NamedRoll(roll_called(name), added, expression.edge, expression.label, both_edges)
