"""Noting facts as a step is played. A step that keeps none, as the forecast's do, pays only for the call."""

from bot.rules.encounter import Encounter, Obstacle
from bot.rules.features.context import Context
from bot.rules.packs.amounts import SIZES
from bot.rules.rolls.d20 import D20Roll
from bot.rules.ships.crew import Crewmember
from bot.rules.ships.ship import IN_THE_FIGHT, Ship
from bot.rules.step import Step
from bot.rules.story.facts import Fact, ShotVerdict, Standing, Standings, Tested
from bot.rules.terms import MAJOR_DAMAGE
from bot.rules.visibility.events import Roll, hull_band

_WORTH_OF_A_SYSTEM = 0.25


def _facts(step: Step, *about: Ship | Obstacle | None) -> list[Fact] | None:
    """None where they are not kept, or would tell of a lurker."""
    if step.facts is None or any(isinstance(each, Ship) and each.lurking for each in about):
        return None
    return step.facts


def note_roll(
    step: Step,
    kind: ShotVerdict | Tested,
    ship: Ship,
    other: Ship | Obstacle | None,
    roll: Roll | None,
    by: Crewmember | None,
) -> None:
    """With no `roll`, it was decided by the other's."""
    if (facts := _facts(step, ship, other)) is not None:
        facts.append(
            Fact(
                kind,
                step.encounter.round,
                ship.id,
                character=by.character if by else None,
                other=other.id if other else None,
                amount=roll.total if roll else 0,
                natural=roll.natural if roll else None,
                name=roll.label if roll else "",
            )
        )


def note_test(step: Step, pending: D20Roll, roll: Roll, needed: int) -> None:
    """A save or a check."""
    if step.facts is not None:
        kinds: tuple[Tested, Tested] = (
            ("failed save", "saved") if "save" in pending.tags else ("failed", "passed")
        )
        note_roll(step, kinds[roll.beats(needed)], pending.ship, pending.at.target, roll, pending.member)


def note_damage(
    step: Step, ship: Ship, amount: int, by: Ship | None, member: Crewmember | None, *, had: int
) -> None:
    """Before the ship goes down. `had` is its Hull before the damage."""
    if (facts := _facts(step, ship, by)) is None:
        return
    encounter = step.encounter
    fact = Fact(
        "damage",
        encounter.round,
        by.id if by else None,
        character=member.character if by and member else None,
        other=ship.id,
        amount=amount,
    )
    is_in = ship.status in IN_THE_FIGHT
    facts.append(
        fact._replace(swing=_swing(encounter, ship, _share(ship, had), _share(ship))) if is_in else fact
    )
    if is_in and not ship.hull:
        facts.append(fact._replace(kind="kill", amount=0))


def note_yield(step: Step, ship: Ship) -> None:
    """Before it is marked as surrendered or captured."""
    if (facts := _facts(step, ship)) is not None and ship.status in IN_THE_FIGHT:
        swing = _swing(step.encounter, ship, _share(ship), 0)
        facts.append(Fact("yield", step.encounter.round, None, other=ship.id, swing=swing))


def note_wreck(step: Step, ship: Ship, system: str) -> None:
    if (facts := _facts(step, ship)) is not None:
        share = _share(ship) if ship.status in IN_THE_FIGHT else 0
        swing = _swing(step.encounter, ship, share, share * (1 - _WORTH_OF_A_SYSTEM))
        facts.append(Fact("wreck", step.encounter.round, None, other=ship.id, name=system, swing=swing))


def note_repair(step: Step, at: Context, ship: Ship) -> None:
    if at.member and (facts := _facts(step, at.ship, ship)) is not None:
        facts.append(Fact("repair", step.encounter.round, at.ship.id, at.member.character, ship.id))


def note_objective(step: Step, ship: Ship, name: str) -> None:
    if (facts := _facts(step, ship)) is not None:
        facts.append(Fact("objective", step.encounter.round, ship.id, name=name))


def note_standings(step: Step) -> None:
    if step.facts is not None:
        step.standings[step.encounter.round] = standings_now(step.encounter)


def standings_now(encounter: Encounter) -> Standings:
    return {
        ship.id: Standing(
            hull=ship.hull,
            max_hull=ship.sheet.max_hull,
            shields=ship.shields if ship.shields and Context(encounter, ship).shields_up else 0,
            max_shields=ship.sheet.max_shields,
            wrecked=tuple(name for name, level in ship.condition.systems.items() if level == MAJOR_DAMAGE),
        )
        for ship in encounter.ships.values()
    }


def _weight(ship: Ship) -> int:
    return (1 + SIZES.index(ship.sheet.size)) * (1 if ship.kind == "minor" else 2)


def _share(ship: Ship, hull: int | None = None) -> float:
    """As everyone sees it, or the choice of a roll would tell of a closed ship's Hull."""
    return hull_band(ship.hull if hull is None else hull, ship.sheet.max_hull)[1]


def _swing(encounter: Encounter, ship: Ship, before: float, after: float) -> int:
    """The part of its side that this fall took. It counts the more, the further ahead that side was."""
    if not (lost := before - after):
        return 0
    whole, left = {True: 0, False: 0}, {True: 0.0, False: 0.0}
    for each in encounter.ships.values():
        own, weight = each.side == ship.side, _weight(each)
        if each.status != "removed":
            whole[own] += weight
        if each.status in IN_THE_FIGHT:
            left[own] += weight * (before if each is ship else _share(each))
    lead = left[True] / whole[True] - left[False] / (whole[False] or 1)
    return round(100 * lost * _weight(ship) / whole[True] * (1 + lead))
