"""A player who presses everything twice, types names wrongly and looks for the enemy's figures.

A cutter has Hull 27 and Defense 13, and a raider lurks.
"""

import pytest

SECRETS = "/27", "Defense 13", "Raider"


@pytest.fixture
async def declare(table):
    """The first card of the fight, with Rook at the helm."""
    await table.gm("encounter start", scenario="Ambush", faces=[15])
    await table.rook.choose("Pilot of Waywarden")
    return await table.gm.press("Begin")


async def to_his_turn(table):
    await table.rook.choose("Cutter 1", faces=[3, 17])
    for _ in range(3):
        await table.gm.press("Next")
    return table.last


async def test_everything_pressed_twice_counts_once(table, declare):
    rook = table.rook
    tactical = await rook.choose("Cutter 1", declare, faces=[3, 17])
    assert "counted once" in await rook.choose("Cutter 1", declare)
    await rook.press("Pass", tactical)
    assert "counted once" in await rook.press("Pass", tactical)
    for _ in range(3):
        turn = await table.gm.press("Next")
    await rook.choose("Laser cannon", turn, faces=[2])
    again = await rook.choose("Laser cannon", turn)
    assert again.private
    assert "Shots left: 2" in again
    assert "Round 2" in await rook.press("Pass", turn)
    assert "counted once" in await rook.press("Pass", turn)
    assert "Play has moved on" in await rook.choose("Cutter 2", declare)


async def test_the_gms_buttons_do_nothing_for_him(table, declare):
    card = await table.rook.choose("Cutter 1", faces=[3, 17])
    before = await table.gm("encounter status")
    for label in "Auto round", "Auto", "Next", "Undo", "Reroll":
        said = await table.rook.press(label, card)
        assert said.private
        assert "the GM" in said
    assert (await table.gm("encounter status")).text == before.text


async def test_his_own_card_has_only_the_controls_that_he_may_use(table, declare):
    async def own_card():
        return await table.rook.press("Show my card", await table.rook("help"))

    await table.rook.choose("Cutter 1", faces=[3, 17])
    card = await own_card()
    assert [menu["placeholder"] for menu in card.menus] == ["Waywarden: choose a gambit"]
    assert list(card.buttons) == ["Pass", "Orders"]
    await table.gm.press("Next")
    card = await own_card()
    assert "Waiting for Cutter 1 (the GM)" in card
    assert (card.menus, list(card.buttons)) == ([], ["Orders"])


async def test_his_own_set_up_card_has_seats_and_none_of_the_gms_buttons(table):
    await table.gm("encounter start", scenario="Duel")
    card = await table.rook.press("Show my card", await table.rook("help"))
    assert list(card.buttons) == ["Add a ship"]
    assert "Rook is Waywarden's gunner" in await table.rook.choose("Gunner", card)


async def test_a_wrong_name_gets_the_nearest_and_changes_nothing(table, declare):
    refused = table.rook.refused
    assert "The nearest: Cutter 1" in await refused("engage", target="cuter 1")
    assert "could be Cutter 1 or Cutter 2" in await refused("engage", target="cutter")
    assert "The nearest: Gain Traction" in await refused("engage", target="cutter 1", then="gain tracton")
    assert "No ship is called" in await refused("engage", target="raider")
    assert "Waywarden marks Cutter 2" in await table.rook("engage", target="  CUTTER   2", faces=[3, 17])


@pytest.mark.parametrize(
    ("question", "topic"), [("How do I escape?", "Escape"), ("what does push it do", "Push It")]
)
async def test_a_question_gets_the_rule_that_it_names(table, question, topic):
    assert (await table.rook("rules", topic=question)).message.embeds[0].title == topic


async def test_the_enemys_figures_are_nowhere_until_he_probes(table, declare):
    rook, turn = table.rook, await to_his_turn(table)
    for command, options in (
        ("ship show", {"ship": "Cutter 1"}),
        ("ship show", {"ship": "Cutter (stock)"}),
        ("ship export", {"ship": "Cutter 1"}),
        ("ship create", {"name": "Spy", "template": "Cutter"}),
        ("crew join", {"ship": "Cutter 1", "seat": "pilot"}),
    ):
        assert "fielded against you" in await rook.refused(command, **options)
    assert "Only its crew" in await rook.refused("passive", ship="Cutter 1", skill="scan")
    assert "Only the GM" in await rook.refused("encounter forecast")
    assert "Only the GM" in await rook.refused("encounter settings", enemy_stats="open")
    seen = [await rook("encounter status"), await rook("encounter log"), *table.public_messages()]
    assert [secret for secret in SECRETS for said in seen if secret in str(said.whole())] == []
    assert "%" not in turn.entry("Laser cannon")["label"]

    await rook.choose("Probe", turn, faces=[19])
    assert "Hull 27/27" in await rook("ship show", ship="Cutter 1")
    await rook.refused("ship show", ship="Cutter 2")


async def test_he_is_not_told_to_take_a_seat_when_he_has_one(table, declare):
    assert "You act for Waywarden" in await table.rook.refused("engage", ship="Cutter 1", target="Waywarden")
