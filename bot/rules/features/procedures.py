"""The few outcomes that are too peculiar for data: each is one named step."""

from collections.abc import Callable

from bot.rules.combat import hiding
from bot.rules.combat.damage import standing_of
from bot.rules.features.context import Context
from bot.rules.features.costs import ban_words
from bot.rules.features.grants import lose, release
from bot.rules.missions import boarding
from bot.rules.missions.escapes import awaited_objective
from bot.rules.packs.vocabulary import Procedure
from bot.rules.refusal import Refusal
from bot.rules.round.contests import gain_crosshairs
from bot.rules.ships.ship import Ship
from bot.rules.ships.skills import Skill
from bot.rules.ships.status import set_status
from bot.rules.step import Step
from bot.rules.story.noting import note_objective
from bot.rules.visibility.events import Secret


def _seize_crosshairs(step: Step, at: Context) -> None:
    target = at.target
    if target and (
        not isinstance(target, Ship)
        or (target.side != at.ship.side and target.status == at.ship.status == "fighting")
    ):
        gain_crosshairs(step, at.ship, target, cause=at.cause)


def _lose_crosshairs(step: Step, at: Context) -> None:
    for held in [held for held in at.ship.crosshairs if at.target is None or held == at.target.id]:
        at.ship.crosshairs.remove(held)
        step.tell("↳ {} loses its Crosshairs on {}.", at.ship, step.encounter.participant(held))


def _break_position(step: Step, at: Context) -> None:
    if isinstance(target := at.target, Ship):
        lose(step, target, [effect for effect in target.effects if effect.position_on == at.ship.id])


def is_kept_from_leaving(step: Step, at: Context) -> bool:
    """Of a ship that has a clear run. If so, the table is told why."""
    if objective := awaited_objective(step.encounter, at.ship):
        step.tell("↳ {} has a clear run, but its escape waits for **{}**.", at.ship, objective.name)
        return True
    if at.is_held:
        step.tell("↳ {} has a clear run, but it is held.", at.ship)
        return True
    return False


def _offer_escape(step: Step, at: Context) -> None:
    encounter, ship = step.encounter, at.ship
    asked = any((choice.ship, choice.kind) == (ship.id, "escape") for choice in encounter.choices)
    if ship.status == "fighting" and not asked and not is_kept_from_leaving(step, at):
        encounter.ask("escape", ship, at.target.id if at.target else ship.id, ship.pilot.place)


def _surrender(step: Step, at: Context) -> None:
    if at.ship.status in ("fighting", "disabled"):
        set_status(step, at.ship, "surrendered")


def _total(at: Context, skill: Skill) -> int:
    return hiding.passive(at.encounter, at.ship, skill) if at.own_total is None else at.own_total


def _hide(step: Step, at: Context) -> None:
    if at.ship.status == "fighting":
        hiding.hide(step, at.ship, _total(at, "hide"))


def _require_cover(at: Context) -> None:
    if ban := at.ban("hiding"):
        raise Refusal(ban_words(ban, "Hiding"))
    for other in at.encounter.opponents(at.ship):
        if at.ship.id in other.crosshairs:
            raise Refusal(f"{other.name} has Crosshairs on {at.ship.name}. Shake it off before hiding.")
        if ban := Context(at.encounter, other, at.ship).ban("hiding", against=True):
            raise Refusal(
                f"{other.name} keeps {at.ship.name} in sight." if ban.secret_of else ban_words(ban, "Hiding")
            )


def _search(step: Step, at: Context, *, everywhere: bool) -> None:
    hiding.search(
        step, at.ship, _total(at, "scan"), by_probe=not everywhere and bool(at.number("hiding places"))
    )


def _probe(step: Step, at: Context) -> None:
    if isinstance(target := at.target, Ship) and at.ship.side not in target.probed_by:
        target.probed_by.append(at.ship.side)
        step.revealed = True
        defense = Context(step.encounter, target).defense
        figures = Secret(target.id, f" Defense {defense}, {standing_of(step, target).words}.")
        step.tell("↳ {} can now read {}'s sheet with /ship show.{}", at.ship.side, target, figures)


def _require_unprobed(at: Context) -> None:
    if isinstance(at.target, Ship) and at.ship.side in at.target.probed_by:
        raise Refusal(f"{at.target.name} is probed already. See /ship show.")


def _draw_mark(step: Step, at: Context) -> None:
    ship, target = at.ship, at.target
    if not isinstance(target, Ship) or target.mark in (None, ship.id):
        return
    if ship.status == "fighting" and target.side != ship.side:
        hiding.give_away(step, ship)
        target.mark, target.crosshairs = ship.id, [held for held in target.crosshairs if held == ship.id]
        step.tell("↳ {} breaks off, and marks {}.", target, ship)


def _progress(step: Step, at: Context) -> None:
    if (objective := at.objective) is None or objective.is_met:
        return
    step.is_judged = False
    objective.progress += 1
    if objective.is_met:
        note_objective(step, at.ship, objective.name)
        step.tell("{} completes the objective **{}**.", at.ship, objective.name, weight="turning point")
    else:
        step.tell("↳ {}: {}/{}", objective.name, objective.progress, objective.steps)


def _regain_action(step: Step, at: Context) -> None:
    this_round = at.ship.this_round
    spent = boarding.acted_at_stations(at.encounter, at.ship)
    if spent and this_round.can_regain_action:
        this_round.regained_action = True
        this_round.acted.remove(spent[0])
        step.tell("↳ {} has one more action.", at.ship)
    else:
        step.tell("↳ {} has no action that it could regain.", at.ship, weight="detail")


def _gain_initiative(step: Step, at: Context) -> None:
    """It moves up at once only while no ship has had its turn."""
    encounter, ship = step.encounter, at.ship
    ship.set_initiative = encounter.initiative(ship) + at.n
    step.tell("↳ {}'s initiative is now {}.", ship, ship.set_initiative)
    if encounter.turn is None and not any(each.this_round.had_turn for each in encounter.in_order):
        encounter.order = [each.id for each in sorted(encounter.in_order, key=encounter.initiative_rank)]


def _destroy(step: Step, at: Context) -> None:
    if at.ship.status in ("fighting", "disabled"):
        at.ship.condition.hull_lost = at.ship.sheet.max_hull
        set_status(step, at.ship, "destroyed")


PROCEDURES: dict[Procedure, Callable[[Step, Context], None]] = {
    "seize crosshairs": _seize_crosshairs,
    "lose crosshairs": _lose_crosshairs,
    "break position": _break_position,
    "offer escape": _offer_escape,
    "surrender": _surrender,
    "hide": _hide,
    "reveal": lambda step, at: hiding.give_away(step, at.ship),
    "search": lambda step, at: _search(step, at, everywhere=False),
    "sweep": lambda step, at: _search(step, at, everywhere=True),
    "probe": _probe,
    "board": boarding.send_boarder,
    "recall": boarding.recall,
    "draw mark": _draw_mark,
    "progress": _progress,
    "regain action": _regain_action,
    "gain initiative": _gain_initiative,
    "release": release,
    "destroy": _destroy,
}

REQUIREMENTS: dict[Procedure | None, Callable[[Context], None]] = {
    "hide": _require_cover,
    "probe": _require_unprobed,
    "board": boarding.require_boarders,
}
"""Each refuses a chosen feature that would end in its procedure for nothing."""
