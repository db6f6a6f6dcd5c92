"""What holds in every state, and of every move at the level of the rules."""

import random

from bot.rules import snapshot
from bot.rules.combat.weapon_figures import magazine, rounds_left
from bot.rules.engine import play, why_not
from bot.rules.features.context import Context
from bot.rules.legal_moves import candidates
from bot.rules.names import fold
from bot.rules.refusal import Refusal
from bot.rules.rolls.recorded_dice import RecordedDice
from bot.rules.round.awaiting import awaited
from bot.rules.round.rounds import Next
from bot.rules.ships.ship import PRESENT
from bot.rules.step import Step
from bot.rules.terms import DAMAGED, MAJOR_DAMAGE
from tests.properties.fleets import GM, SYSTEMS
from tests.properties.packs import SYSTEMS as PACK_SYSTEMS


def _step_on_a_copy(encounter, seed):
    dice = random.Random(seed)
    return Step(snapshot.copy(encounter), RecordedDice(lambda sides: dice.randint(1, sides)))


def check_move(encounter, move, actor, seed):
    """Planning and refusing change nothing, and what a move leaves is saved whole."""
    step = _step_on_a_copy(encounter, seed)
    obstacle = why_not(step.encounter, move, actor)
    assert step.encounter == encounter, "planning changed the encounter"
    try:
        play(step, move, actor)
    except Refusal as refusal:
        assert str(refusal) == obstacle, "a plan refused"  # noqa: PT017
        assert step.encounter == encounter, "a refusal changed the encounter"
    else:
        assert snapshot.copy(step.encounter) == step.encounter


def check_figures(encounter):
    for ship in (*encounter.ships.values(), *encounter.lurkers.values()):
        sheet = ship.sheet
        assert 0 <= ship.hull <= sheet.max_hull
        assert ship.hull > 0 or ship.status not in ("fighting", "arriving")
        assert 0 <= ship.shields <= sheet.max_shields
        assert ship.temporary_shields >= 0
        assert 0 <= ship.hull_dice <= sheet.hit_dice
        assert 0 <= ship.shield_dice <= sheet.hit_dice
        assert set(ship.condition.rounds_fired) <= set(sheet.fitted)
        for id_ in sheet.fitted:
            armed = Context(encounter, ship, weapon_id=id_)
            assert (left := rounds_left(armed)) is None or 0 <= left <= magazine(armed)
        assert set(ship.condition.systems) <= {*SYSTEMS, *PACK_SYSTEMS, *sheet.systems}
        assert set(ship.condition.systems.values()) <= {DAMAGED, MAJOR_DAMAGE}
        assert [member.seat for member in ship.crew].count("pilot") == 1
    named = (*encounter.ships.values(), *encounter.obstacles.values(), *encounter.objectives.values())
    assert len({fold(thing.name) for thing in named}) == len(named)


def check_aims(encounter):
    ships = encounter.ships
    present = {id_ for id_, ship in ships.items() if ship.status in PRESENT} | set(encounter.obstacles)
    for ship in (*ships.values(), *encounter.lurkers.values()):
        aims = {*ship.crosshairs, ship.mark} - {None}
        assert aims <= {other.id for other in encounter.opponents(ship)} | set(encounter.obstacles)
        assert not aims or (ship.status == "fighting" and not ship.lurking)
        assert not any(ship.id in ships[id_].crosshairs for id_ in ship.crosshairs if id_ in ships)
        # A disabled ship can still be attacked, and so locked.
        assert {id_ for each in ship.effects for id_ in (each.against, each.until_turn_of) if id_} <= present
        assert not ship.effects or ship.status in PRESENT
    assert {id_ for choice in encounter.choices for id_ in (choice.ship, choice.target)} <= present


def check_not_stuck(table):
    """Whoever is awaited has a legal move, and the GM's Next always moves play on."""
    encounter = table.encounter
    if not encounter.is_live:
        return
    for ship in awaited(encounter):
        moves = [candidate.move for candidate in candidates(encounter, ship)][::-1]
        for user in table.deciders(ship.id):
            assert any(not why_not(encounter, move, table.actor(user)) for move in moves), (ship.id, user)
    step = _step_on_a_copy(encounter, table.head)
    play(step, Next(), table.actor(GM))
    assert step.encounter.moment != encounter.moment


def check_state(table):
    check_figures(table.encounter)
    check_aims(table.encounter)
    check_not_stuck(table)
