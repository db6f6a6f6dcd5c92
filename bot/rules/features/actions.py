"""What a crewmember can do on the ship's turn besides firing. Another is one more entry in `ACTIONS`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from bot.rules.combat import hiding
from bot.rules.combat.damage import regain_shields, roll_hit_die, spend_hull_die, standing_of
from bot.rules.combat.hits import ION_DC
from bot.rules.combat.systems import level_of, set_system
from bot.rules.encounter import Encounter, Objective
from bot.rules.features.effects import IONIZED, LOCK, Effect
from bot.rules.features.gambits import collide
from bot.rules.refusal import Refusal
from bot.rules.rolls.d20 import RollName
from bot.rules.ships.ship import Ship
from bot.rules.step import Step
from bot.rules.terms import DAMAGED, MAJOR_DAMAGE, Seat
from bot.rules.visibility.events import Secret


@dataclass(slots=True)
class Task:
    """One use of an action. What the action is not aimed at has a harmless default."""

    encounter: Encounter
    ship: Ship
    target: Ship
    system: str = ""
    objective: Objective | None = None
    total: int = 0
    """The roll, once it is made."""


Outcome = Callable[[Step, Task], None]


@dataclass(frozen=True, slots=True)
class ActionRule:
    gain: str
    roll: RollName | Callable[[Task], RollName]
    works: Outcome
    dc: Callable[[Task], int] | None = None
    versus: RollName | None = None
    """The target's roll, for a contest. With neither this nor a DC, `works` judges the total."""
    fails: Outcome | None = None
    requires: Callable[[Task], None] | None = None
    """Raises the refusal."""
    aimed_at: Literal["ship", "system", "objective"] | None = None
    seat: Seat = "operator"
    """Who does it by preference. Only the pilot's seat is a requirement."""
    once_a_turn: bool = False
    gives_away: bool = False
    while_disabled: bool = False
    sure_on_disabled: bool = False
    dc_tells_of: Literal["ship", "opponents"] | None = None
    """Whose figures the DC would give away."""


_FAILED_CHECK = Effect("failed check", edge="disadvantage")


def _unless(allowed: object, refusal: str) -> None:
    if not allowed:
        raise Refusal(refusal)


def _can_patch(task: Task) -> None:
    _unless(task.ship.condition.hull_lost, f"{task.ship.name}'s Hull is whole, so there is nothing to patch.")
    _unless(task.ship.hull_dice, f"{task.ship.name} has no Hull Dice left. A refit restores them.")


def _has_shields(task: Task) -> None:
    _unless(task.ship.sheet.max_shields, f"{task.ship.name} has no shields. Fit them with /ship edit.")


def _can_regenerate(task: Task) -> None:
    ship = task.ship
    _has_shields(task)
    _unless(ship.condition.shields_lost, f"{ship.name}'s shields are full.")
    _unless(ship.shield_dice, f"{ship.name} has no Shield Dice left. A recharge restores half.")
    _unless(
        not task.encounter.impairment(ship, "shields"),
        "Damaged shields cannot regenerate. Repair them first.",
    )


def _regenerate(step: Step, task: Task, *effects: Effect) -> None:
    task.ship.condition.shield_dice_spent += 1
    die = roll_hit_die(step, task.ship, "Shield Die", effects=effects)
    step.tell("↳ {} spends a Shield Die: {}", task.ship, die)
    regain_shields(step, task.ship, die.total)


def _boost_dc(task: Task) -> int:
    return 10 + 5 * sum(done.startswith("Boost") for done in task.ship.orders.done)


def _boost_engines(step: Step, task: Task) -> None:
    if task.encounter.rules.gambits == "off":
        step.tell("↳ This table has no tactical contests, so the ground that it gains is the GM's to judge.")
    else:
        task.ship.gain(Effect("Boost engines", ("contest",), bonus=2, wins_ties=True, once=True))


def _boost_shields(step: Step, task: Task) -> None:
    die = roll_hit_die(step, task.ship, "Shield Die")
    task.ship.temporary_shields = die.total
    step.tell("↳ Temporary shields: {}. {}", die, standing_of(step, task.ship))


def _placed_quarry(task: Task) -> bool:
    return any(other.hidden and other.hidden.place_known for other in task.encounter.opponents(task.ship))


def _hide_dc(task: Task) -> int:
    scans = (hiding.passive_scan(task.encounter, other) for other in task.encounter.opponents(task.ship))
    return max(scans, default=0) + 1


def _probe(step: Step, task: Task) -> None:
    target = task.target
    target.probed_by.append(task.ship.side)
    step.revealed = True
    figures = Secret(target.id, f" Defense {target.defense}, {standing_of(step, target).words}.")
    step.tell("↳ {} can now read {}'s sheet with /ship show.{}", task.ship.side, target, figures)


def _board(step: Step, task: Task) -> None:
    task.target.boarded_by = task.ship.name
    step.tell(
        "{} has **boarded** {}, for the GM to play out.", task.ship, task.target, weight="turning point"
    )


def _objective(task: Task) -> Objective:
    assert task.objective, "an action aimed at an objective is given one"
    return task.objective


def _make_progress(step: Step, task: Task) -> None:
    objective = _objective(task)
    objective.progress += 1
    if not objective.is_met:
        step.tell("↳ {}: {}/{}", objective.name, objective.progress, objective.steps)
    else:
        step.tell("{} completes the objective **{}**.", task.ship, objective.name, weight="turning point")


ACTIONS: dict[str, ActionRule] = {
    "Patch": ActionRule(
        gain="spend a Hull Die to regain Hull",
        roll="patch",
        dc=lambda task: max(10, task.ship.condition.hull_lost // 2),
        dc_tells_of="ship",
        seat="engineer",
        while_disabled=True,
        requires=_can_patch,
        works=lambda step, task: spend_hull_die(step, task.ship),
        fails=lambda step, task: spend_hull_die(step, task.ship, [_FAILED_CHECK]),
    ),
    "Repair": ActionRule(
        gain="a damaged system improves a step",
        roll="patch",
        dc=lambda task: 10 if level_of(task.ship, task.system) == DAMAGED else 15,
        aimed_at="system",
        seat="engineer",
        works=lambda step, task: set_system(
            step, task.ship, task.system, level_of(task.ship, task.system) - 1
        ),
    ),
    "Regenerate": ActionRule(
        gain="spend a Shield Die to regain shields",
        roll="boost",
        dc=lambda task: max(10, task.ship.condition.shields_lost // 2),
        dc_tells_of="ship",
        seat="engineer",
        once_a_turn=True,
        requires=_can_regenerate,
        works=_regenerate,
        fails=lambda step, task: _regenerate(step, task, _FAILED_CHECK),
    ),
    "Boost weapons": ActionRule(
        gain="advantage on the next damage roll this turn",
        roll="boost",
        dc=_boost_dc,
        seat="engineer",
        once_a_turn=True,
        works=lambda step, task: task.ship.gain(
            Effect("Boost weapons", ("damage",), "advantage", once=True, last_round=task.encounter.round)
        ),
    ),
    "Boost shields": ActionRule(
        gain="a Shield Die of temporary shields until the next turn",
        roll="boost",
        dc=_boost_dc,
        seat="engineer",
        once_a_turn=True,
        requires=_has_shields,
        works=_boost_shields,
    ),
    "Boost engines": ActionRule(
        gain="+2 on the next contest, and it wins a tie",
        roll="boost",
        dc=_boost_dc,
        seat="engineer",
        once_a_turn=True,
        works=_boost_engines,
    ),
    "Ram": ActionRule(
        gain="both take ram damage, the rammer half if it has shields",
        roll="ram",
        versus="maneuvering",
        aimed_at="ship",
        seat="pilot",
        once_a_turn=True,
        gives_away=True,
        requires=lambda task: _unless(
            task.encounter.rules.gambits == "off",
            "At this table Ram is a gambit. Use /gambit, with Crosshairs.",
        ),
        works=lambda step, task: collide(
            step, task.ship, task.target, halved=task.encounter.shields_up(task.ship)
        ),
    ),
    "Hide": ActionRule(
        gain="cannot be marked or targeted, and attacks first with advantage",
        roll="hide",
        dc=_hide_dc,
        dc_tells_of="opponents",
        seat="pilot",
        requires=lambda task: hiding.require_cover(task.encounter, task.ship),
        works=lambda step, task: hiding.hide(step, task.ship, task.total),
    ),
    "Search": ActionRule(
        gain="look for hidden ships",
        roll=lambda task: "probe" if _placed_quarry(task) else "scan",
        works=lambda step, task: hiding.search(step, task.ship, task.total, by_probe=_placed_quarry(task)),
    ),
    "Sweep": ActionRule(
        gain="Search everywhere with Scan, not only where a ship hid",
        roll="scan",
        requires=lambda task: _unless(
            _placed_quarry(task), "No ship was seen to hide, so Search does the same."
        ),
        works=lambda step, task: hiding.search(step, task.ship, task.total, by_probe=False),
    ),
    "Probe": ActionRule(
        gain="learn the target's sheet and exact state",
        roll="probe",
        dc=lambda task: 15,
        aimed_at="ship",
        requires=lambda task: _unless(
            task.ship.side not in task.target.probed_by,
            f"{task.target.name} is probed already. See /ship show.",
        ),
        works=_probe,
    ),
    "Interfere": ActionRule(
        gain="disadvantage on the target's next check or attack",
        roll="interfere",
        versus="scan",
        aimed_at="ship",
        works=lambda step, task: task.target.gain(
            Effect("Interference", ("check", "attack"), "disadvantage", once=True, until_turn_of=task.ship.id)
        ),
    ),
    "Lock": ActionRule(
        gain="advantage on the next attack on the target, through next round",
        roll="scan",
        versus="maneuvering",
        aimed_at="ship",
        requires=lambda task: _unless(
            task.encounter.impairment(task.ship, "sensors") < MAJOR_DAMAGE,
            "Sensors at Major Damage cannot lock. Repair them first.",
        ),
        works=lambda step, task: task.ship.gain(
            Effect(
                LOCK,
                ("attack",),
                "advantage",
                once=True,
                against=task.target.id,
                last_round=task.encounter.round + 1,
            )
        ),
    ),
    "Board": ActionRule(
        gain="board the target, for the GM to play out",
        roll="ram",
        versus="maneuvering",
        aimed_at="ship",
        sure_on_disabled=True,
        works=_board,
    ),
    "Purge": ActionRule(
        gain="no longer ionized",
        roll="con save",
        dc=lambda task: ION_DC,
        seat="engineer",
        requires=lambda task: _unless(task.ship.has(IONIZED), f"{task.ship.name} is not ionized."),
        works=lambda step, task: task.ship.lose(
            effect for effect in task.ship.effects if effect.name == IONIZED
        ),
    ),
    "Scenario": ActionRule(
        gain="progress on an objective",
        roll=lambda task: _objective(task).skill,
        dc=lambda task: _objective(task).dc,
        aimed_at="objective",
        works=_make_progress,
    ),
}
