"""The two ways into the rules: ask about a move, or play it."""

from bot.rules.encounter import Actor, Encounter
from bot.rules.refusal import Refusal
from bot.rules.round.rounds import advance
from bot.rules.step import Move, Plan, Step


def plan(encounter: Encounter, move: Move, actor: Actor) -> Plan:
    if encounter.phase == "ended":
        raise Refusal("This encounter has ended. Start another with /encounter start.")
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
    encounter, round_ = step.encounter, step.encounter.round
    plan(encounter, move, actor)(step)
    # What the players cannot see must not move play on, or they would see that.
    if step.is_secret:
        return
    if actor.user is not None:
        encounter.last_moved = round_
    advance(step)
