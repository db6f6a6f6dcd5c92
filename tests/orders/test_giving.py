"""Giving orders: early moves, /orders, its card and its form."""

import json

import pytest

from tests.orders.ordering import fill_in, form_of, now, ship_called, skirmish
from tests.storage.files import sql


@pytest.mark.parametrize(("contest", "flown"), [((15, 5), "Maintain"), ((5, 15), "Defensive Maneuver")])
async def test_the_contest_decides_which_gambit_is_flown(table, contest, flown):
    await table.duel(begin=None)
    await table.ila("orders", won="maintain", lost="defensive")
    await table.gm("encounter next", faces=contest)
    await table.gm("gambit", name="Pass")
    assert f"Waywarden flies {flown}" in await table.rook("encounter log")


@pytest.mark.parametrize(
    ("command", "options", "shown", "played"),
    [
        ("attack", {"bonus": "1"}, "Fire a weapon (1)", "Waywarden fires"),
        ("attack", {"weapon": "all", "target": "Cutter"}, "Fire all at Cutter", "Waywarden fires"),
        ("action", {"name": "Probe"}, "Probe", "tries Probe"),
        ("use", {"name": "Lock", "target": "Cutter"}, "Lock on Cutter", "tries Lock"),
    ],
)
async def test_an_early_move_is_kept_privately_and_played_on_the_turn(table, command, options, shown, played):
    await table.duel()
    kept = await table.ila(command, say="Now!", **options)
    assert kept.private
    assert f"Action: {shown}" in kept
    table.dice.roll_freely()
    said = await table.gm("encounter next")
    assert played in said
    assert "Ila: “Now!”" in said
    assert "Cutter's turn" in said


async def test_an_early_move_can_be_cancelled_once(table):
    await table.duel()
    kept = await table.ila("attack")
    await table.ila("action", name="Probe")
    left = await table.ila.press("Cancel it", kept)
    assert "Probe" in left
    assert "Fire" not in left
    await table.ila.press("Cancel orders", left)
    assert "Waywarden's turn" in await table.gm("encounter next")


async def test_an_order_that_has_been_played_cannot_be_cancelled(table):
    await table.duel()
    kept = await table.ila("action", name="Probe")
    table.dice.roll_freely()
    await table.gm("encounter next")
    assert "Nothing is left to cancel" in await table.ila.press("Cancel it", kept)


async def test_an_early_action_replaces_the_last_when_nobody_is_left_to_take_it(table):
    await table.duel(size="tiny")
    await table.ila("attack")
    kept = await table.ila("action", name="Probe")
    assert "Probe" in kept
    assert "Fire" not in kept


async def test_a_mark_and_a_gambit_that_come_after_their_moment_are_for_the_next_round(table):
    await table.to_turns()
    kept = await table.ila("engage", target="Cutter", then="Defensive Maneuver")
    assert "Round 2" in kept
    await table.ila("action", name="Pass")
    assert "flies Defensive Maneuver" in await table.gm("action", name="Pass", faces=[15, 5])


async def test_an_early_gambit_needs_no_mark_yet(table):
    await skirmish(table, {"Waywarden": {table.ila: "pilot"}})
    assert (await table.ila("gambit", name="Defensive Maneuver")).private
    assert "flies Defensive Maneuver" in await table.ila("engage", target="Cutter 2")


async def test_what_could_never_be_played_is_refused_and_what_is_locked_is_warned_of(table):
    await table.duel()
    assert "own side" in await table.ila.refused("attack", target="Waywarden")
    assert "takes no target" in await table.ila.refused("orders", action="Patch", target="Cutter")
    assert "No gambit is called" in await table.ila.refused("orders", won="Loop")
    assert "As things stand: Waywarden's Hull is whole" in await table.ila("action", name="Patch")


async def test_orders_are_for_ones_own_seat_and_ship(table):
    await table.duel()
    await table.rook.refused("orders")
    assert "crew or own" in await table.gm.refused("orders", action="Pass")
    assert "Not now" in await table.gm.refused("attack", ship="Cutter")
    await table.rook.join(ship="Waywarden", seat="gunner")
    assert "Ila, the pilot" in await table.rook.refused("orders", won="Ram")
    await table.rook.refused("orders", ship="Cutter", action="Pass")


async def test_nobody_else_can_tell_what_waits_or_that_anything_does(table):
    await table.duel()
    await table.rook.join(ship="Waywarden", seat="gunner")

    async def seen():
        private = [
            await person(command)
            for person in (table.gm, table.rook)
            for command in ("encounter status", "encounter log")
        ]
        private.append(await table.rook("orders"))
        steps = sql(table.database, "SELECT * FROM steps")
        return [each.whole() for each in (*table.public_messages(), *private)], steps

    before = await seen()
    await table.ila("orders", action="Interfere", on_crit="comms", say="Hush", standing="every round")
    assert await seen() == before


async def test_a_reply_that_plays_one_order_shows_neither_the_others_nor_the_options(table):
    await skirmish(table, {"Waywarden": {table.ila: "pilot"}}, autopilot="off", obstacle=True)
    shown = table.options_shown()
    said = await table.ila("orders", mark="Cutter 1", action="Interfere", target="Cutter 1")
    assert "Waywarden marks Cutter 1" in said
    assert "Interfere" not in str(said.whole())
    assert table.options_shown() == shown
    assert "Interfere on Cutter 1" in said.asides[-1]


async def test_the_form_asks_each_seat_for_its_own_decisions_and_offers_what_would_be_legal(table):
    await skirmish(table, {"Waywarden": {table.ila: "pilot", table.rook: "gunner"}})
    assert list(await form_of(table.rook, await table.rook("orders"))) == ["action", "target", "say"]
    form = await form_of(table.ila, await table.ila("orders"))
    assert list(form) == ["mark", "won", "lost", "action", "target"]
    assert any("Ram" in label for label in form["won"])
    assert not any("Ram" in label for label in form["lost"])
    assert any("Ram" in label for label in await table.ila.suggestions("orders", "won"))


async def test_the_form_keeps_an_order_that_is_left_alone_and_drops_one_that_is_emptied(table):
    await table.duel(begin=None)
    card = await table.ila("orders", won="Ram", action="Probe")
    assert (await form_of(table.ila, card))["won"][0] == "Ram"
    card = await fill_in(table.ila, card, won="\u2063", lost="Pass")
    assert "Ram" in card
    assert "Probe" not in card
    assert "wait for your action" in card


async def test_the_menus_set_what_a_critical_hit_does_and_the_fallback(table):
    await table.duel()
    card = await table.ila.choose("Damage comms", await table.ila("orders"))
    card = await table.ila.choose("Autopilot", card)
    assert [menu["placeholder"] for menu in card.menus[:2]] == [
        "Critical hit: Damage comms",
        "If an order is illegal: Autopilot",
    ]
    assert "no orders to keep" in await table.ila.choose("Every round", card)


async def test_the_set_up_card_and_the_tracker_open_the_orders_of_whoever_presses(table):
    await table.duel(begin=None)
    by_post = await table.gm("encounter settings", remind=24)
    assert "Your orders · Waywarden" in await table.ila.press("Orders", by_post)
    await table.gm("encounter next", faces=[15, 5])
    assert "Your orders · Waywarden" in await table.ila.press("Orders", table.trackers()[0])
    assert "Take a seat" in await table.rook.press("Orders", table.trackers()[0])


async def test_orders_outlast_a_restart(table):
    await table.duel()
    await table.ila("action", name="Probe")
    await table.restart()
    table.dice.roll_freely()
    assert "tries Probe" in await table.gm("encounter next")


async def test_orders_go_with_a_player_who_leaves_their_seat(table):
    await table.duel()
    await table.rook.join(ship="Waywarden", seat="gunner")
    await table.rook("attack")
    await table.rook("crew leave")
    assert (await now(table)).party.orders == ()


async def test_an_order_does_not_pass_to_the_ship_that_takes_an_undone_ones_id(table):
    await table.duel(begin=None)
    await table.gm("encounter add", ship="Cutter", name="Decoy")
    await table.ila("orders", action="Probe", target="Decoy", won="Ram")
    await table.gm("encounter undo")
    await table.gm("encounter add", ship="Cutter", name="Hospital")
    card = await table.ila("orders")
    assert "Ram" in card
    assert "Probe" not in card


@pytest.mark.parametrize("ended", [False, True])
async def test_orders_are_exported_to_their_player_alone_and_erased_with_them(table, ended):
    await table.duel()
    await table.ila("action", name="Interfere", say="Hushlight")
    if ended:
        await table.gm("encounter end")
    [encounter] = json.loads(await (await table.ila("privacy export")).file())["encounters"]
    assert encounter["orders"][0]["given"][0]["say"] == "Hushlight"
    assert b"Hushlight" not in await (await table.gm("privacy export")).file()
    await table.ila("privacy delete", confirm=True)
    assert "Hushlight" not in str(sql(table.database, "SELECT party FROM encounters"))


@pytest.mark.parametrize(("contest", "flown"), [((20, 1), "Maintain"), ((1, 20), "Defensive Maneuver")])
async def test_a_later_order_takes_the_place_of_a_gambit_that_came_with_the_mark(table, contest, flown):
    ila, gm = table.ila, table.gm
    await skirmish(table, {"Waywarden": {ila: "pilot"}}, autopilot="off", obstacle=True)
    await ila("engage", target="Cutter 1", then="Defensive Maneuver")
    assert "flown if it is legal: Defensive Maneuver" in await ila("orders")
    assert "takes back the gambit" in await ila("orders", won="Maintain")
    await gm("engage", ship="Cutter 2", target="Waywarden", then="Pass")
    ship = await ship_called(table, "Waywarden")
    faces = contest if (await now(table)).encounter.order[0] == ship.id else contest[::-1]
    said = await gm("engage", ship="Cutter 1", target="Waywarden", then="Pass", faces=faces)
    assert f"Waywarden flies {flown}" in said


async def test_a_lone_pilot_is_warned_that_a_gambit_takes_their_action_and_their_line_goes_with_it(table):
    ila, gm = table.ila, table.gm
    table.dice.roll_freely()
    await gm("encounter start", scenario="Wing")
    await ila.choose("Pilot of Red 1")
    await gm.press("Begin")
    card = await ila("orders", won="Pass", lost="Defensive Maneuver", action="Fire all", say="Break!")
    assert "Defensive Maneuver\n↳ ⚠️ It takes your action" in card
    assert card.text.count("⚠️") == card.text.count("Break!") == 1
    await ila("engage", target="Raid leader")
    await gm("engage", ship="Raid leader", target="Transport")
    assert "Break!" in await gm("encounter next")


async def test_an_order_for_the_mark_that_stands_tells_the_table_nothing(table):
    await skirmish(table, {"Waywarden": {table.ila: "pilot"}}, autopilot="off", obstacle=True)
    await table.ila("engage", target="Cutter 1")
    assert (await table.ila("orders", mark="Cutter 1", action="Fire all")).private


async def test_a_disabled_ship_is_asked_only_for_its_action_and_a_standing_order_is_warned_of(table):
    ila, gm = table.ila, table.gm
    await skirmish(table, {"Red 1": {ila: "pilot"}, "Red 2": {table.rook: "pilot"}})
    await ila("orders", mark="Cutter 1", standing="at the deadline")
    await gm("gm outcome", ship="Cutter 1", outcome="destroyed")
    assert "Mark: Cutter 1\n↳ ⚠️ As things stand" in await ila("orders")
    await gm("gm outcome", ship="Red 1", outcome="disabled")
    card = await ila("orders")
    assert "Play will wait for your action." in card
    assert list(await form_of(ila, card)) == ["action", "say"]


@pytest.mark.parametrize("by_form", [True, False])
async def test_a_hail_that_is_offered_can_be_ordered(table, by_form):
    await table.duel(begin=None)
    await table.gm("gm set", ship="Cutter", figure="hull", value=13)
    await table.gm("encounter next", faces=[5, 15])
    card = await table.ila("orders")
    assert any("Hail: Menace" in label for label in (await form_of(table.ila, card))["action"])

    if by_form:
        await fill_in(table.ila, card, action="Hail: Menace")
    else:
        await table.ila("orders", action="Hail: Menace", target="Cutter")

    # Charisma +0 against DC 15, as the Cutter has no allies.
    assert "Cutter has surrendered" in await table.gm("encounter next", faces=[15])


async def test_an_action_that_is_of_no_use_yet_is_ordered_with_a_warning(table):
    await table.duel()

    card = await table.ila("orders", action="Repel", fallback="Hail: Swindle")

    assert "As things stand: Waywarden has no boarders to repel." in card


async def test_a_decision_of_the_next_round_is_said_to_be_so(table):
    await skirmish(table, {"Waywarden": {table.ila: "pilot"}}, autopilot="off")
    while "turn" not in table.last:
        await table.gm("encounter next")
    assert "your action, and your mark and gambit in Round 2." in await table.ila("orders")
