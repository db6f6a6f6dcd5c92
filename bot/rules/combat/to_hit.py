"""An attack roll against Defense: its odds, the roll, and the reactions that may change it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from bot.rules.combat.weapon_figures import critical_from, critical_modifiers
from bot.rules.features import reactions
from bot.rules.features.amendments import amended, at_worst, best_case
from bot.rules.features.applied import Applied, figure_from, spend, total_of
from bot.rules.features.context import Context
from bot.rules.rolls.d20 import D20Roll, negated
from bot.rules.rolls.pools import roll_bonuses, spread
from bot.rules.ships.ship import Ship
from bot.rules.step import Step
from bot.rules.story.facts import ShotVerdict
from bot.rules.visibility.events import Amended, Roll, Secret


@dataclass(slots=True)
class JudgedAttack:
    roll: Roll
    defense: int
    critical_from: int

    @property
    def is_critical(self) -> bool:
        return self.roll.natural >= self.critical_from and not self.roll.fails

    @property
    def lands(self) -> bool:
        return self.lands_with(self.roll.natural)

    def lands_with(self, face: int) -> bool:
        """Had the d20 shown this."""
        roll = self.roll
        is_sure = face >= 20 or face >= self.critical_from
        return not roll.fails and (is_sure or (face > 1 and roll.total - roll.natural + face >= self.defense))

    @property
    def verdict(self) -> ShotVerdict:
        return "critical hit" if self.is_critical else "hit" if self.lands else "miss"


def _on_defense(given: list[Applied]) -> list[Applied]:
    return [each for each in given if "defense" in each.modifier.on]


def _on_attack(given: list[Applied]) -> list[Applied]:
    return [each for each in given if "defense" not in each.modifier.on]


def _defense(defender: Context) -> tuple[int, list[Applied]]:
    """Before any bonus, and the bonuses."""
    return figure_from(defender.ship.sheet.base_defense, defender.modifiers(("defense",)))


def chance_to_hit(attack: D20Roll) -> float:
    if attack.fails:
        return 0.0
    base, guards = _defense(attack.at.reversed())
    needed = base + total_of(guards) - attack.modifier
    critical = critical_from(critical_modifiers(attack.at))
    dice = attack.bonus_dice + negated(tuple(pair for each in guards for pair in each.dice))
    twenty = attack.twenty
    return sum(
        share * twenty.chance(max(2, min(needed - bonus, critical, 20))) for bonus, share in spread(dice)
    )


def roll_against_defense(step: Step, attack: D20Roll) -> JudgedAttack:
    defender = attack.at.reversed()
    defense, guards = _defense(defender)
    if step.may_set_off(defender.ship, "is attacked"):
        guards += _parried(step, attack, defender)
        step.set_off(defender, "is attacked")
    on_critical, roll = critical_modifiers(attack.at), attack.roll(step)
    if on_critical:
        # A feature that also counts for the roll has had its use counted.
        rolled = [each.feature for each in attack.modifiers]
        spend([each for each in on_critical if each.wears_out and each.feature not in rolled])
    if guards:
        roll_bonuses(step, f"{roll.purpose} defense", guards)
        spend(guards)
        defense += total_of(guards)
    return JudgedAttack(roll, defense, critical_from(on_critical))


def _parried(step: Step, attack: D20Roll, defender: Context) -> list[Applied]:
    """Let the defender step in before the roll. Gives what that adds to its Defense."""

    def could_change(given: list[Applied]) -> bool:
        """An edge that the attack has already would add nothing."""
        return not all(each.edge and each.edge == attack.edge and each.is_only_an_edge for each in given)

    guards = []
    for given in reactions.interruptions(
        step, defender, "is attacked", on=("defense",), against=attack.tags, could_change=could_change
    ):
        guards += _on_defense(given)
        attack.modifiers += _on_attack(given)
    return guards


def after_reactions(step: Step, attack: D20Roll, judged: JudgedAttack) -> JudgedAttack:
    ship, target = attack.at.ship, attack.at.target
    assert isinstance(target, Ship), "only a ship is fired at"
    if step.may_interrupt(ship):
        with _as_it_stands(attack, judged):
            _rescue_or_spoil(step, attack, judged)
    if step.may_interrupt(target) and judged.lands:
        with _as_it_stands(attack, judged):
            return _dodged(step, attack, judged)
    return judged


@contextmanager
def _as_it_stands(attack: D20Roll, judged: JudgedAttack) -> Iterator[None]:
    """Reactions can ask how the d20 fell. They may change that, so it is noted for good only after them."""
    cause = attack.at.cause
    assert cause
    facts = {fact for fact in (attack.edge, "critical" if judged.is_critical else None) if fact}
    cause.natural = judged.roll.natural
    cause.tags |= facts
    yield
    cause.tags -= facts


def _rescue_or_spoil(step: Step, attack: D20Roll, judged: JudgedAttack) -> None:
    def lands(roll: Roll) -> bool:
        return JudgedAttack(roll, judged.defense, judged.critical_from).lands

    if not judged.lands:
        judged.roll = reactions.rescued(step, attack, judged.roll, "misses", lands)
    if judged.lands:
        judged.roll = reactions.spoiled(step, attack, judged.roll, lands)


def _dodged(step: Step, attack: D20Roll, judged: JudgedAttack) -> JudgedAttack:
    """A hit, after all that its target could do about it."""

    def could_miss(given: list[Applied]) -> bool:
        roll = at_worst(judged.roll, _on_attack(given))
        defense = judged.defense + best_case(_on_defense(given))
        return not replace(judged, roll=roll, defense=defense).lands

    defender = attack.at.reversed()
    defender.amount = judged.defense
    for given in reactions.interruptions(
        step, defender, "is hit", on=("defense",), against=attack.tags, could_change=could_miss
    ):
        defense = judged.defense + total_of(_on_defense(given))
        judged = JudgedAttack(amended(step, judged.roll, _on_attack(given)), defense, judged.critical_from)
        against = Secret(defender.ship.id, f" against Defense {defense}")
        step.tell(
            "↳ Now {}{}: **{}**.",
            judged.roll.total,
            against,
            f"still a {judged.verdict}" if judged.lands else "miss",
            gist=Amended(judged.roll),
        )
        if not judged.lands:
            break
    return judged
