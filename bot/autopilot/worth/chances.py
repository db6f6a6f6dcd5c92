"""How likely a feature is to work, with a guess where the other ship's figures are not known."""

from typing import NamedTuple

from bot.autopilot.situation import Situation
from bot.rules.features.context import Context
from bot.rules.packs.feature import Feature
from bot.rules.packs.vocabulary import Cost
from bot.rules.rolls.d20 import chance_of_face, unaimed_roll
from bot.rules.ships.ship import Ship
from bot.rules.ships.skills import SKILLS
from bot.rules.step import Move
from bot.rules.terms import STANDS_FOR

EVEN_CHANCE = 0.5


class Prospect(NamedTuple):
    chance: float
    cost: Cost | None


def prospect_of(situation: Situation, at: Context, feature: Feature, move: Move) -> Prospect | None:
    """None for a move that would be refused."""
    preview = situation.view.preview(situation.ship.id, move)
    if preview.refusal is not None:
        return None
    return Prospect(
        _guess(situation, at, feature) if preview.chance is None else preview.chance, preview.cost
    )


def chance_of(situation: Situation, at: Context, feature: Feature, move: Move) -> float | None:
    prospect = prospect_of(situation, at, feature, move)
    return prospect.chance if prospect else None


def _seen_modifier(ship: Ship, roll: str) -> int:
    """Speed and Sensors are plain to see, and any other score is taken as ordinary."""
    ability = next(
        (rule.ability for skill, rule in SKILLS.items() if skill == roll), STANDS_FOR.get(roll, roll[:3])
    )
    return {"dex": ship.sheet.speed, "wis": ship.sheet.sensors}.get(ability, 0)


def _guess(situation: Situation, at: Context, feature: Feature) -> float:
    if (test := feature.roll) is None:
        return 1
    rivals = situation.opposing if test.versus == "passive scan" else [at.target]
    ships = [rival for rival in rivals if isinstance(rival, Ship)]
    if test.target_save and test.dc and ships:
        return 1 - chance_of_face(at.number(test.dc) - _seen_modifier(ships[0], test.target_save), None)
    if test.versus in ("defense", "hull"):
        return EVEN_CHANCE
    if test.versus and test.check and test.check not in ("search", "objective", "attack") and ships:
        theirs = max(_seen_modifier(ship, test.versus.removeprefix("passive ")) for ship in ships)
        return unaimed_roll(at.encounter, at.ship, test.check).chance(11 + theirs)
    return EVEN_CHANCE
