"""The ways into the rules: ask about a move, or play it."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import fields, replace
from typing import TypeVar

from bot.rules import snapshot
from bot.rules.combat.volleys import play_out
from bot.rules.encounter import Actor, Encounter, Interrupted
from bot.rules.features.reactions import Unanswered
from bot.rules.moves import fields_of, move_from
from bot.rules.refusal import Refusal
from bot.rules.round.rounds import advance
from bot.rules.step import Move, Plan, Step

T = TypeVar("T")


def require_unended(encounter: Encounter) -> None:
    if encounter.phase == "ended":
        raise Refusal("This encounter has ended. Start another with /encounter start.")


def plan(encounter: Encounter, move: Move, actor: Actor) -> Plan:
    require_unended(encounter)
    return move.plan(encounter, actor)


def why_not(encounter: Encounter, move: Move, actor: Actor) -> str | None:
    """The refusal that `play` would give, so that nobody who needs to know writes a rule twice."""
    try:
        plan(encounter, move, actor)
    except Refusal as refusal:
        return str(refusal)
    return None


def play(step: Step, move: Move, actor: Actor) -> None:
    """Make the move on the step's encounter, in place, with all that follows by itself."""
    deque(playing(step, move, actor), maxlen=0)


def playing(step: Step, move: Move, actor: Actor) -> Iterator[None]:
    """As `play`, giving way after each short part, so that a long step need not hold up other tables."""
    encounter, round_ = step.encounter, step.encounter.round
    may_ask = _may_ask(step)
    yield from _part(step, plan(encounter, move, actor), may_ask, (move, actor)) or ()
    step.is_judged = False
    if (broken_off := step.resuming) and broken_off.by:
        _resume(step, move_from(broken_off.tag, broken_off.move, {}), encounter.actor(broken_off.by))
    # What the players cannot see must not move play on, or they would see that.
    if step.is_secret:
        return
    if actor.user is not None and not actor.absent:
        encounter.last_moved = round_
        # A person's move can bring a crew into the fight.
        may_ask = may_ask or _may_ask(step)
    while _part(step, advance, may_ask):
        yield


def play_unasked(step: Step, move: Move, actor: Actor) -> None:
    """As `play`, for a person's move aboard a ship, in a fight where nobody is asked about a reaction."""
    encounter, round_ = step.encounter, step.encounter.round
    _part(step, move.plan(encounter, actor), False)
    encounter.last_moved = round_
    while _part(step, advance, False):
        pass


def _may_ask(step: Step) -> bool:
    for ship in step.encounter.ships.values():
        if ship.sheet.has_asking_crew or (
            ship.aboard.players and any(each.asks for each in ship.aboard.players)
        ):
            return True
    return False


def _resume(step: Step, move: Move, actor: Actor) -> None:
    try:
        planned = plan(step.encounter, move, actor)
    except Refusal:
        step.resuming = None
        step.tell("The move that was broken off is no longer possible, and is taken back.")
    else:
        _part(step, planned, True, (move, actor))


def _part(
    step: Step, work: Callable[[Step], T], may_ask: bool, made: tuple[Move, Actor] | None = None
) -> T | None:
    """One part of a step, with the features that it sets off.

    A reaction that must be asked about breaks it off. The encounter goes back to where the part began, and
    keeps its dice, so that nothing waits in memory and the answer plays the same part again.
    """
    resumed, step.resuming, step.outcomes, step.askable = step.resuming, None, 0, ()
    if not (may_ask or resumed):
        done = work(step)
        if step.triggered or step.extra_shots:
            play_out(step)
        return done
    before = snapshot.copy(step.encounter)
    if before.phase != "between":
        step.askable = before.ships
    events, rolls, drawn = len(step.events), len(step.rolls), len(step.dice.drawn)
    noted = len(step.facts or ())
    if resumed:
        step.dice.again, step.answers = deque(resumed.faces), resumed.answered

    result = None
    try:
        result = work(step)
        play_out(step)
    except Unanswered as question:
        so_far = Interrupted(
            faces=tuple(step.dice.drawn[drawn:]),
            answers=resumed.answers if resumed else (),
            asked=(*(resumed.asked if resumed else ()), question.reaction),
            told=len(step.events) - events,
            rolled=len(step.rolls) - rolls,
        )
        _break_off(step, before, question, so_far, made)
        if step.facts:
            del step.facts[noted:]

    # If the GM has changed things so that the question never came up again, the table hears it all anew.
    if resumed and not step.answers:
        del step.events[events : events + resumed.told], step.rolls[rolls : rolls + resumed.rolled]
    if resumed:
        step.dice.again, step.answers = deque(), []
    return result


def _break_off(
    step: Step, before: Encounter, question: Unanswered, so_far: Interrupted, made: tuple[Move, Actor] | None
) -> None:
    encounter = step.encounter
    for field in fields(Encounter):
        setattr(encounter, field.name, getattr(before, field.name))
    step.triggered.clear()
    step.extra_shots.clear()
    step.depth, step.is_judged = 0, False
    ship = encounter.ships[question.at.ship.id]
    if made:
        move, actor = made
        by = encounter.mover(encounter.ships.get(getattr(move, "ship", 0), ship), actor)
        so_far = replace(so_far, tag=move.tag, move=fields_of(move), by=by)
    target = question.at.target
    about = target.id if target and target.id in (*encounter.ships, *encounter.obstacles) else ship.id
    encounter.ask(
        "reaction", ship, about, question.member.place, feature=question.feature.name, interrupted=so_far
    )
    step.tell("{} may react.", ship, weight="detail")
