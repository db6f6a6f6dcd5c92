"""Ships and crews outfitted at random from the whole book, flown by random legal moves and by the autopilot.

CROSSHAIRS_FIGHTS sets how many fights are played, and CROSSHAIRS_SEED the first one's seed.
"""

import os
import random

import pytest

from bot.autopilot.decisions import decide
from bot.autopilot.forecast import seeded_dice
from bot.imports.catalogue import catalogue_weapon, weapon_names
from bot.rules import snapshot
from bot.rules.combat.volleys import Volley
from bot.rules.engine import play, why_not
from bot.rules.packs.amounts import SIZES
from bot.rules.packs.ruleset import core_rules
from bot.rules.rolls.recorded_dice import RecordedDice
from bot.rules.round.awaiting import awaited
from bot.rules.round.rounds import Next
from bot.rules.ships.ship import ALLIES, ENEMIES
from bot.rules.step import Step
from bot.rules.terms import ABILITIES
from bot.rules.visibility.narration import narrate
from bot.rules.visibility.view import View
from tests.legal import legal_moves
from tests.rules.battle import ANN, GM, Battle

FIRST_SEED = int(os.environ.get("CROSSHAIRS_SEED", "0"))
FIGHTS = int(os.environ.get("CROSSHAIRS_FIGHTS", "8"))
MOVES = 60


def in_play(kind, *categories):
    known = core_rules().features[kind].values()
    return [each.name for each in known if each.handled != "noted" and each.category in categories]


MODIFICATIONS = in_play("modification", "engineering", "operation", "suite", "universal", "weapon", "role")
POWER = in_play("modification", "reactor"), in_play("modification", "coupling")
DEPLOYMENTS = in_play("feat", "deployment")
LEARNED = in_play("feat", "technique", "style", "mastery", "venture")


def character(rng, name, seat):
    features = [f"{rng.choice(DEPLOYMENTS)} {rng.randint(1, 5)}", *rng.sample(LEARNED, 12)]
    asks = {rng.choice(features): "ask"} if rng.random() < 0.3 else {}
    modifiers = {ability: rng.randint(0, 4) for ability in ABILITIES}
    return {"name": name, "seat": seat, "features": features, "modifiers": modifiers, "reactions": asks}


def outfit(rng):
    size = rng.choice(SIZES)
    return {
        "size": size,
        "tier": rng.randint(0, 5),
        "hull": None,
        "shield": rng.choice(["none", "directional", "fortress"]),
        "modifications": [*rng.sample(MODIFICATIONS, 25), *map(rng.choice, POWER)],
        "weapons": [catalogue_weapon(name, size) for name in rng.choices(weapon_names(size), k=3)],
        "crew": [
            character(rng, seat.title(), seat)
            for seat in ("pilot", "gunner", "operator")[: rng.randint(1, 3)]
        ],
        **{ability: rng.randint(8, 20) for ability in ABILITIES},
    }


def outfitted(rng):
    battle = Battle(rng.choice(["sw5e", "sw5e", None]), gambits=rng.choice(["default", "off"]))
    for number, side in enumerate([ALLIES, ENEMIES] * 2):
        battle.add(f"Ship {number}", side, owner=ANN if side == ALLIES else None, **outfit(rng))
    return battle.encounter


def next_move(rng, encounter):
    if not (waiting := awaited(encounter)):
        return Next()
    ship = waiting[0]
    if rng.random() < 0.2 and why_not(encounter, Volley(ship.id), GM) is None:
        return Volley(ship.id)
    return decide(encounter, ship.id) if rng.random() < 0.3 else rng.choice(legal_moves(encounter, ship))


@pytest.mark.parametrize("seed", range(FIRST_SEED, FIRST_SEED + FIGHTS))
def test_any_outfit_plays_on_and_is_stored_whole(seed):
    rng = random.Random(seed)
    encounter = outfitted(rng)

    for _ in range(MOVES):
        step = Step(encounter, RecordedDice(lambda sides: rng.randint(1, sides)))
        play(step, next_move(rng, encounter), GM)

        told = "\n".join(narrate(step.events, View.of_gm(encounter)))
        assert "keep setting each other off" not in told
        assert "{" not in told
        narrate(step.events, View.public(encounter))
        assert snapshot.copy(encounter) == encounter
        for ship in encounter.ships.values():
            assert 0 <= ship.hull <= ship.sheet.max_hull
            assert 0 <= ship.shields <= ship.sheet.max_shields
            assert (ship.hull == 0) == (ship.status in ("disabled", "destroyed")) or ship.status in (
                "captured",
                "surrendered",
            )


@pytest.mark.parametrize("seed", range(FIRST_SEED, FIRST_SEED + FIGHTS // 2))
def test_a_forecasts_step_with_no_log_ends_as_the_tables_does(seed):
    rng = random.Random(seed)
    encounter = outfitted(rng)

    for number in range(MOVES):
        move, unread = next_move(rng, encounter), snapshot.copy(encounter)
        play(Step(encounter, RecordedDice(seeded_dice(number))), move, GM)
        play(Step(unread, RecordedDice(seeded_dice(number)), is_read=False), move, GM)
        # A question also keeps how much of the move has been told.
        if not any(choice.interrupted for choice in encounter.choices):
            assert unread == encounter
