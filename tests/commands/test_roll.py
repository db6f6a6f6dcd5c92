"""/roll, and the reroll of a roll that no encounter keeps."""

import pytest

from tests.table import Said


@pytest.mark.parametrize(
    ("options", "faces", "shown"),
    [
        ({"dice": "2D6 + 3"}, [2, 5], "2d6 (2, 5) + 3 = 10"),
        ({"dice": "4d6kh3"}, [1, 4, 5, 6], "(~~1~~, 4, 5, 6) = 15"),
        ({"dice": "1d20+5", "dc": "Very Hard"}, [20], "= 25 against DC 25, success"),
        ({"dice": "1d20+5", "dc": "DC 12"}, [6], "= 11 against DC 12, failure"),
        ({"dice": "1d20+5", "edge": "disadvantage"}, [17, 3], "= 8 *(disadvantage)*"),
        ({"dice": "1d20 adv", "edge": "disadvantage"}, [9], "= 9 *(advantage and disadvantage cancel)*"),
        ({"dice": "1d20+6 dex save", "label": "Mines"}, [4], "Mines: dex save\n"),
        ({"dice": "2x 1d4", "dc": "3"}, [1, 3], "failure\n🎲 1d4 (3) = 3 against DC 3, success"),
        ({"dice": "d6", "label": "**@everyone** ||x||"}, [1], r"\*\*@everyone\*\* \|\|x\|\|"),
    ],
)
async def test_a_roll_shows_its_dice_label_edge_and_verdict(table, options, faces, shown):
    said = await table.ila("roll", faces=faces, **options)
    assert shown in said
    assert not said.private


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"dice": "1d20 attack +5"}, "“+5”"),
        ({"dice": "1001d6"}, "the limit is 1,000"),
        ({"dice": "d20", "dc": "tricky"}, "“tricky” is no DC"),
        ({"dice": "d20", "label": "x" * 1001}, "at most 1,000"),
        ({"dice": "scan"}, "You have no ship here"),
        ({"dice": "scna"}, "The nearest: scan"),
        ({"dice": "Perception"}, "the ship's is Scan"),
        ({"dice": "s"}, "could be scan, swindle, speed, sensors or strength."),
        ({"dice": "scan 2"}, "“2” in “scan 2”"),
        ({"dice": "scan 1d20+5"}, "in “scan 1d20+5”"),
        ({"dice": "scan*2"}, "added or taken away"),
    ],
)
async def test_what_is_not_understood_is_named_and_nothing_is_rolled(table, options, cause):
    assert cause in await table.ila.refused("roll", **options)


async def test_a_ships_roll_is_read_as_people_type_it(table):
    await table.ila("ship create", name="Waywarden", speed=2, sensors=1)
    for typed, faces, roll, total in [
        ("scan", [10], "Scan", 11),
        (" SCAN  check", [10], "Scan", 11),
        ("scan adv", [4, 10], "Scan", 11),
        ("scan with disadvantage", [4, 10], "Scan", 5),
        ("scan, adv", [4, 10], "Scan", 11),
        ("maneuver", [10], "Maneuvering", 12),
        ("Scan +2", [10], "Scan", 13),
        ("scan−1d4+1 adv", [4, 10, 3], "Scan", 9),
        ("scan # the wreck", [10], "Scan (the wreck)", 11),
        ("dex save", [10], "Speed save", 12),
        ("Dexterity Saving Throw +1", [10], "Speed save", 13),
        ("speed", [10], "Speed", 12),
        ("sensors", [10], "Sensors", 11),
        ("wisdom", [10], "Wisdom", 11),
        ("Wisdom (Scan) check +2", [10], "Scan", 13),
        ("dex hide", [10], "Hide", 12),
    ]:
        said = await table.ila("roll", dice=typed, faces=faces)
        assert f"Waywarden rolls {roll}:" in said
        assert f"= {total}" in said


async def test_a_direct_message_rolls_and_rerolls_dice_but_has_no_ship(table):
    user = table.ila.actor.user
    table.dice.script(3, 18)
    first = Said((await user.slash("roll", dice="1d20+1")).response)
    assert "= 4" in first
    assert "now 19" in Said((await user.click(first.message, label="Reroll")).response)
    assert "kept in servers" in Said((await user.slash("roll", dice="scan")).response)


async def test_a_thousand_dice_are_all_shown_beside_the_longest_label_and_outlast_a_reroll(table):
    said = await table.ila("roll", dice="1d20+999d10000", label="*" * 1000, faces=[2, *[9999] * 999])
    assert r"\*" * 1000 in said.text
    assert f"= {2 + 9999 * 999}" in said
    again = await table.ila.press("Reroll", said, faces=[3])
    assert f"now {3 + 9999 * 999}" in again
    assert (await again.file()).count(b"9999") == 999


async def test_twenty_long_repeats_each_keep_their_total(table):
    said = await table.ila("roll", dice="20x 50d10000", dc="5", faces=[9999] * 1000)
    assert said.text.count("= **499950** against DC 5") == 20


async def test_one_die_is_rerolled_once_by_its_roller_even_after_a_restart(table):
    said = await table.ila("roll", dice="1d20+5 adv", dc="hard", faces=[3, 9])
    await table.restart()
    assert "Only whoever rolled it" in await table.rook.press("Reroll the 3", said)
    again = await table.ila.press("Reroll the 3", said, faces=[15])
    assert "= 14" in again
    assert "The ~~3~~ is rerolled to 15, so the total is now 20 against DC 20, success" in again
    assert not again.buttons


async def test_the_new_face_stands_even_if_it_is_worse(table):
    await table.ila("roll", dice="1d20", faces=[15])
    assert "now 2" in await table.ila.press("Reroll", faces=[2])


async def test_a_roll_with_no_lone_d20_has_no_reroll(table):
    assert not (await table.ila("roll", dice="2d6", faces=[1, 1])).buttons


async def test_during_a_fight_plain_dice_are_the_gms_to_reroll(table):
    await table.duel()
    said = await table.ila("roll", dice="1d20", faces=[1])
    assert "the GM rerolls" in await table.ila.press("Reroll", said)
    assert "now 7" in await table.gm.press("Reroll", said, faces=[7])


async def test_both_edges_on_a_ships_roll_cancel_each_other_and_the_ships_own(table):
    await table.ila("ship create", name="Waywarden", armor="reinforced")
    for options in ({"dice": "scan adv", "edge": "disadvantage"}, {"dice": "hide adv dis"}):
        said = await table.ila("roll", **options, faces=[9])
        assert "d20 (9)" in said
        assert "they cancel" in said
    assert "50%" in await table.ila("odds", dice="hide adv", edge="disadvantage", dc="11")
