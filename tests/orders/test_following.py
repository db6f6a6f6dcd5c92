"""Orders at their moment, standing orders, and crew with no player."""

import pytest

from bot.tables.orders import playing
from tests.orders.ordering import fill_in, now, ship_called, skirmish

DRILL = b"""name = "Drill"

[action.Flare]
says = "a bright light"
gives = { on = "defense", bonus = 1 }
rounds = 1

[gambit.Preen]
needs = "hull lost = 0"
gives = { on = "defense", bonus = 1 }
rounds = 1
"""


def pinged(said):
    return [user.id for user in said.message.message.mentions]


async def test_an_illegal_gambit_is_handed_back_with_the_reason_and_a_mention(table):
    await table.duel(begin=None)
    await table.ila("orders", won="Ram", lost="Ram")
    said = await table.gm("encounter next", faces=[5, 15])
    assert "Ila's order is handed back: Ram needs Crosshairs on Cutter" in said
    assert pinged(said) == [table.ila.id]
    assert "handed back" not in await table.gm("gambit", name="Pass")


async def test_a_gambit_that_turns_illegal_while_it_waits_for_its_rivals_takes_the_fallback(table):
    await table.gm("pack import", file=("drill.toml", DRILL))
    await table.gm("encounter settings", packs="Drill")
    await table.duel(begin=None)
    await table.ila("orders", lost="Preen", fallback="Pass")
    await table.gm("encounter next", faces=[5, 15])
    await table.gm("gm damage", ship="Waywarden", amount="1")
    said = await table.gm("gambit", name="Pass")
    assert "Preen needs" in said
    assert "Waywarden's turn" in said


@pytest.mark.parametrize(
    ("fallback", "told"),
    [
        ("Hand it back", "Waywarden's turn"),
        ("Probe", "tries Probe"),
        ("Autopilot", "Waywarden fires"),
        ("Pass", "Cutter's turn"),
    ],
)
async def test_an_illegal_action_takes_the_fallback_or_is_handed_back(table, fallback, told):
    await table.duel()
    await table.ila("orders", action="Patch", fallback=fallback, say="Hold together")
    table.dice.roll_freely()
    said = await table.gm("encounter next")
    assert "Hull is whole" in said
    assert told in said
    assert ("handed back" in said) == (fallback == "Hand it back")
    assert "Hold together" not in said


async def test_a_tables_own_feature_can_be_ordered_and_is_handed_back_once_the_pack_is_gone(table):
    await table.gm("pack import", file=("drill.toml", DRILL))
    await table.gm("encounter settings", packs="Drill")
    await table.duel()
    await table.ila("orders", action="Flare", standing="every round")
    table.dice.roll_freely()
    assert "uses Flare" in await table.gm("encounter next")
    await table.gm("encounter settings", packs="none")
    await table.gm("action", name="Pass")
    assert "handed back: There is no such action as “Flare”" in await table.gm("encounter next")


async def test_help_comes_before_shots_whoever_ordered_first(table):
    await table.duel()
    await table.rook.join(ship="Waywarden", seat="engineer")
    await table.ila("orders", action="Fire all")
    await table.rook("action", name="Boost weapons")
    table.dice.roll_freely()
    text = (await table.gm("encounter next")).text
    assert text.index("Boost weapons") < text.index("Waywarden fires")


async def test_orders_leave_a_shipmates_action_and_shot_to_them(table):
    await table.duel()
    await table.rook.join(ship="Waywarden", seat="gunner")
    await table.ila("orders", action="Fire all")
    said = await table.gm("encounter next", faces=[2])
    assert pinged(said) == [table.rook.id]
    table.dice.roll_freely()
    assert "Waywarden fires" in await table.rook("attack")


async def test_a_critical_hit_does_what_was_ordered(table):
    await table.duel(size="tiny")
    await table.ila("orders", action="Fire all", on_crit="comms")
    table.dice.roll_freely()
    assert "goes for Cutter's comms" in await table.gm("encounter next", faces=[20])


async def test_a_critical_hit_by_orders_is_not_waited_for_even_with_no_word_on_it(table):
    await table.duel(size="tiny")
    await table.ila("attack")
    table.dice.roll_freely()
    assert "Cutter's turn" in await table.gm("encounter next", faces=[20])


async def test_a_gunner_with_no_player_does_not_ask_about_a_critical_hit(table):
    await table.to_turns()
    table.dice.roll_freely()
    said = await table.ila("attack", weapon="all", faces=[2, 20])
    assert "critical hit goes for" in said
    assert not (await now(table)).encounter.choices


async def test_a_pilot_with_no_player_flies_once_the_players_aboard_have_given_their_orders(table):
    await skirmish(table, {"Waywarden": {table.ila: "gunner"}})
    said = await table.ila("attack")
    assert "Waywarden marks" in await table.gm("encounter log")
    assert "Round 2" in said


async def test_the_rest_of_the_crew_act_after_the_last_players_pass(table):
    await table.duel()
    await table.ila("orders", action="Pass")
    table.dice.roll_freely()
    said = await table.gm("encounter next")
    assert "Waywarden fires" in said
    assert "Cutter's turn" in said
    assert "(Ila)" not in said


async def test_crew_with_no_player_finish_a_turn_in_which_one_player_acts_by_hand(table):
    await table.duel()
    await table.ila("crew add", name="Sparks", seat="engineer")
    await table.rook.join(ship="Waywarden", seat="gunner")
    await table.ila("orders", action="Pass")
    await table.gm("encounter next")
    table.dice.roll_freely()
    assert "Cutter's turn" in await table.rook("action", name="Probe")


async def test_a_step_with_no_orders_at_the_table_looks_for_none(table, monkeypatch):
    monkeypatch.setattr(playing, "Follower", None)
    monkeypatch.setattr(playing, "differs", None)
    await table.to_turns()
    assert "Waywarden fires" in await table.ila("attack", faces=[2])


async def test_an_undo_leaves_the_orders_waiting_and_next_plays_them_again(table):
    await table.to_turns()
    table.dice.roll_freely()
    await table.ila("orders", action="Probe")
    assert "Waywarden's turn" in await table.gm("encounter undo")
    assert "Action: Probe" in await table.ila("orders")
    await table.ila.refused("encounter next")
    said = await table.gm("encounter next")
    assert "tries Probe" in said
    assert "Cutter's turn" in said


async def test_a_reroll_plays_the_same_orders_with_the_new_die(table):
    await table.duel(begin=None)
    await table.ila("orders", won="Maintain", lost="Defensive Maneuver")
    assert "flies Maintain" in await table.gm("encounter next", faces=[15, 5])
    dice = await table.gm.press("Reroll")
    said = await table.gm.choose("The 15", dice, faces=[1])
    assert "flies Maintain" not in said
    assert "flies Defensive Maneuver" in await table.gm("gambit", name="Pass")


async def test_standing_orders_are_played_round_after_round_and_others_take_their_place_for_one(table):
    ila, rook = table.ila, table.rook
    await skirmish(table, {"Red 1": {ila: "pilot"}, "Red 2": {rook: "pilot"}}, system_effects="off")
    whole = {"mark": "Cutter 1", "won": "Pass", "lost": "Pass"}
    await ila("orders", action="Lock", standing="every round", **whole)
    await rook("orders", action="Pass", **whole)
    await ila("action", name="Interfere")
    await rook.press("Repeat", await rook("orders"))
    said = await rook.press("Repeat", await rook("orders"))
    assert pinged(said) == []
    assert (await now(table)).encounter.round == 4
    lines = [
        line for page in table.public_messages() for line in page.text.splitlines() if "Red 1 tries" in line
    ]
    assert ["Lock" in line for line in lines if "Lock" in line or "Interfere" in line][:3] == [
        True,
        False,
        True,
    ]


async def test_standing_orders_alone_play_no_round_with_nobody_there(table):
    ila = table.ila
    await skirmish(table, {"Waywarden": {ila: "pilot"}}, system_effects="off")
    await ila("orders", mark="Cutter 1", won="Pass", lost="Pass", action="Fire all", standing="every round")
    card = await ila("orders", fallback="Autopilot")
    await ila("check", skill="scan")
    assert (await now(table)).encounter.round == 2
    assert (await ship_called(table, "Waywarden")).this_round.must_declare
    await ila.press("Repeat", card)
    assert "earlier round" in await ila.press("Repeat", card)
    assert (await now(table)).encounter.round == 3


async def test_the_autopilot_as_a_fallback_leaves_the_turn_to_the_players_who_have_yet_to_act(table):
    ila, rook = table.ila, table.rook
    await skirmish(table, {"Waywarden": {ila: "pilot", rook: "gunner"}})
    gambit = "Defensive Maneuver"
    await ila("orders", won=gambit, lost=gambit, action="Repel", fallback="Autopilot")
    assert "gives way to the fallback" in await ila("engage", target="Cutter 1")
    assert (await ship_called(table, "Waywarden")).this_round.acted == ["Pilot"]
    assert "Round 2" in await rook("attack", weapon="all")


async def test_orders_that_are_kept_for_the_next_round_are_not_played_in_this_one(table):
    await table.duel()
    await table.rook.join(ship="Waywarden", seat="gunner")
    await table.gm("encounter next")
    await table.ila("attack", faces=[2])
    card = await table.ila("orders", action="Probe", standing="every round")
    assert "__Round 2__\nAction: Probe" in card
    assert (await ship_called(table, "Waywarden")).this_round.acted == ["Pilot"]


@pytest.mark.parametrize("boxes", [{"mark": "Cutter 1"}, {"action": "Pass"}])
async def test_sending_the_form_again_after_the_mark_is_made_leaves_the_reroll_open(table, boxes):
    ila, rook = table.ila, table.rook
    await skirmish(table, {"Red 1": {ila: "pilot"}, "Red 2": {rook: "pilot"}})
    await ila("orders", mark="Cutter 1", won="Pass", lost="Pass", action="Pass")
    await rook("engage", target="Cutter 1", then="Pass")
    await ila("orders", mark="Cutter 1")
    card = await rook("attack", weapon="all")
    card = card if "Round 2" in card else await rook("action", name="Pass")
    assert "Red 1 marks Cutter 1" in card
    assert (await fill_in(ila, await ila("orders"), **boxes)).private
    assert (await table.gm.press("Reroll", card)).entries


async def test_a_pilot_with_no_player_follows_the_same_players_orders_whoever_changes_theirs(table):
    ila, rook = table.ila, table.rook
    await skirmish(table, {"Waywarden": {ila: "gunner", rook: "engineer"}})
    await ila("orders", won="Ready Fire", lost="Ready Fire")
    await rook("orders", won="Defensive Maneuver", lost="Defensive Maneuver")
    await ila("orders", on_crit="damage")
    assert "Waywarden flies Ready Fire" in await ila("engage", target="Cutter 1")


@pytest.mark.parametrize("is_wrecked", [True, False])
async def test_standing_orders_do_not_count_on_a_player_for_whom_play_never_waits(table, is_wrecked):
    ila, rook = table.ila, table.rook
    if is_wrecked:
        await skirmish(table, {"Red 1": {ila: "pilot"}, "Red 2": {rook: "pilot"}})
        await table.gm("gm set", ship="Red 2", figure="hull dice", value=0)
        await table.gm("gm outcome", ship="Red 2", outcome="disabled")
    else:
        await skirmish(table, {"Red 1": {rook: "gunner", ila: "pilot"}})
        await rook("crew leave")
    await ila("orders", mark="Cutter 1", won="Pass", lost="Pass", action="Pass", standing="every round")
    assert (await now(table)).encounter.round == 2
