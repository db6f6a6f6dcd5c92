"""The book's jump, with figures worked out from its tables."""

import pytest

from bot.rules.encounter import AUTOMATIC, Encounter
from bot.rules.engine import play
from bot.rules.features.context import Context
from bot.rules.outfitting.bills import Price
from bot.rules.refusal import Refusal
from bot.rules.rolls.d20 import unaimed_roll
from bot.rules.rolls.recorded_dice import RecordedDice
from bot.rules.ships.jumps import Jump
from bot.rules.ships.sheet import Sheet
from bot.rules.ships.ship import Ship
from bot.rules.step import Step
from bot.rules.visibility.narration import narrate
from bot.rules.visibility.view import View
from tests.table import Dice

SHEET = Sheet(name="Heron", shield="directional")


def jumped(*faces, rounds=0, **options):
    """Heron has Hull 28, 28 shields that regenerate 8, d8 Hull Dice, Defense 10 and no modifier."""
    dice, ship = Dice(), Ship(1, "Heron", SHEET)
    dice.script(*faces)
    step = Step(Encounter(phase="between", ships={1: ship}), RecordedDice(dice))
    play(step, Jump(1, "Core", "Colonies", rounds, **options), AUTOMATIC)
    assert not dice.faces
    return Context(step.encounter, ship), "\n".join(narrate(step.events, View.of_gm(step.encounter)))


@pytest.mark.parametrize(
    ("origin", "destination", "options", "fuel", "hours"),
    [
        ("Deep Core", "Core", {}, 2, 18),
        ("Core", "Deep Core", {}, 2, 24),
        ("Core", "Outer Rim", {"hyperdrive": 2}, 9, 192),
        ("Core", "Outer Rim", {"course": "fast"}, 4, 72),
        ("Core", "Inner Rim", {"course": "fast"}, 2, 18),
        ("Core", "Inner Rim", {"course": "safe"}, 4, 72),
    ],
)
def test_time_and_fuel(origin, destination, options, fuel, hours):
    assert Jump(1, origin, destination, **options).price(SHEET) == Price("jump", fuel=fuel, hours=hours)


def test_the_best_hyperdrive_on_the_sheet_sets_the_pace():
    sheet = SHEET.revised(modifications=("Hyperdrive, class 15", "Hyperdrive, class 0.5"))
    assert Jump(1, "Core", "Colonies").price(sheet).hours == 12


def test_the_option_cannot_better_a_hyperdrive_that_the_sheet_lists():
    ship = Ship(1, "Heron", SHEET.revised(modifications=("Hyperdrive, class 2",)))
    with pytest.raises(Refusal, match="lists its hyperdrive"):
        Jump(1, "Core", "Colonies", hyperdrive=0.5).plan(
            Encounter(phase="between", ships={1: ship}), AUTOMATIC
        )


def test_with_time_to_plot_nothing_is_rolled():
    assert "reaches the Colonies" in jumped(rounds=None)[1]


@pytest.mark.parametrize(
    ("face", "course", "solved"),
    [(9, "direct", 0), (10, "direct", 1), (20, "fast", 1), (11, "safe", 2), (16, "safe", 3)],
)
def test_a_check_solves_equations(face, course, solved):
    assert f"for {solved} of 10" in jumped(face, 20, rounds=1, course=course)[1]


def test_a_finished_course_ends_the_checks_and_has_no_mishap():
    assert "Mishap" not in jumped(*[20] * 5, rounds=10)[1]


def test_equations_add_to_the_mishap_roll():
    told = jumped(20, 18, rounds=1)[1]
    assert "(18) + 2 solved = **20**" in told
    assert "unharmed" in told


@pytest.mark.parametrize(
    ("face", "hindered"),
    [(17, ["scan", "probe"]), (15, ["scan", "probe"]), (14, ["astrogation", "probe"]), (9, ["maneuvering"])],
)
def test_mishaps_that_hinder_checks(face, hindered):
    at, _ = jumped(face)
    rolls = ("astrogation", "scan", "probe", "maneuvering", "hide")
    assert [roll for roll in rolls if unaimed_roll(at.encounter, at.ship, roll).edge] == hindered
    assert len(at.ship.wear().effects) == 1


def test_debris_strikes_the_hull_and_halves_regeneration():
    at, _ = jumped(3)
    assert (at.ship.hull, at.ship.shields, at.total("regeneration", 8)) == (26, 28, 4)


@pytest.mark.parametrize(("save", "shields"), [(14, 13), (15, 21)])
def test_cargo_forces_a_save_and_can_be_salvaged(save, shields):
    at, told = jumped(18, save, 5, 5, 5, *[2] * 10, *[3] * 10)
    assert at.ship.shields == shields
    assert "20 tons (10d10), at 300 credits" in told


def test_a_1_wrecks_the_hyperdrive_and_rolls_again():
    at, _ = jumped(1, 6)
    assert at.defense == 8
    with pytest.raises(Refusal, match="hyperdrive has failed"):
        Jump(1, "Core", "Core").plan(at.encounter, AUTOMATIC)


def test_a_20_with_no_equations_comes_out_anywhere():
    assert "where the GM says" in jumped(20)[1]


async def test_a_ship_in_no_campaign_jumps_and_keeps_its_mishap(table):
    await table.ila("ship create", name="Heron")
    assert "Warped hull" in await table.ila("jump", **{"from": "Core", "to": "Core"}, rounds=0, faces=[6])
    assert "Defense 8" in await table.ila("ship show")


async def test_the_books_navigator_takes_the_better_mishap_and_its_hyperdrive_sets_the_pace(crew):
    await crew.gm("encounter settings", packs="sw5e")
    await crew.gm("counter set", name="Credits", value=0)
    await crew.ila("ship edit", tier=2)
    await crew.ila("ship mod add", name="Role Spec: Navigator")
    await crew.ila("ship mod add", name="Hyperdrive Slot")
    [offer] = (await crew.ila("ship mod add", name="Hyperdrive, Class 2")).asides
    await crew.ila("ship create", name="Spare")
    await crew.ila("crew join", ship="Spare", seat="pilot")

    jump = await crew.ila("jump", **{"from": "Core", "to": "Core"}, rounds=0, faces=[1, 7])

    assert list(offer.buttons) == ["Pay 20,000 Credits"]
    assert "Warped hull" in jump
    assert "12 hours" in jump


async def test_a_jump_that_harms_nothing_can_be_undone_with_what_was_paid_for_it(crew):
    await crew.gm("counter set", name="Fuel", value=20)
    jump = await crew.ila("jump", **{"from": "Core", "to": "Outer Rim"})
    await crew.ila.press("Pay 5 Fuel", jump)
    await crew.gm("gm damage", ship="Waywarden", amount="3")

    assert "sets a course" in await crew.gm.press("Undo", jump)

    status = await crew.ila("campaign status")
    assert "Fuel 20" in status
    assert "Hull 25/28" in status


async def test_the_newest_change_is_a_jump_that_is_not_paid_for_yet(crew):
    await crew.gm("counter set", name="Fuel", value=20)
    jump = await crew.ila("jump", **{"from": "Core", "to": "Outer Rim"})

    assert "sets a course" in await crew.gm("campaign undo")
    assert "no longer owed" in await crew.ila.press("Pay 5 Fuel", jump)
