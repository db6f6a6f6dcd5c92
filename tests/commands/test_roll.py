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
        ({"dice": "1d20+5 dc15"}, [9], "= 14 against DC 15, failure"),
        ({"dice": "2d20+5", "edge": "advantage"}, [18, 5], "= 23"),
        ({"dice": "3d6 t4"}, [1, 4, 6], "(1, 4✓, 6✓) = 2 successes"),
        ({"dice": "dF"}, [3], "1dF (+) = 1"),
        (
            {"dice": "1d20+7 # to hit; 2d6+3 # damage", "label": "Ram", "dc": "15", "edge": "advantage"},
            [2, 9, 4, 5],
            "Ram\nto hit\n🎲 2d20kh1 (~~2~~, 9) + 7 = 16 *(advantage)* against DC 15, success\n"
            "damage\n🎲 2d6 (4, 5) + 3 = 12",
        ),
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
        ({"dice": "save"}, "wisdom save or another."),
        ({"dice": "s"}, "could be scan, swindle, speed, sensors or strength."),
        ({"dice": "scan 2"}, "“2” in “scan 2”"),
        ({"dice": "scan 1d20+5"}, "in “scan 1d20+5”"),
        ({"dice": "scan*2"}, "added or taken away"),
        ({"dice": "scan +2 half"}, "added or taken away"),
        ({"dice": "scan reroll 1s"}, "added or taken away"),
        ({"dice": "scan; 2d6"}, "made by itself"),
        ({"dice": "scan dc 15", "dc": "12"}, "Give only one"),
        ({"dice": "scan secret door"}, "“secret” in “scan secret door”"),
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
    assert list(again.buttons) == ["Roll again"]


async def test_the_new_face_stands_even_if_it_is_worse(table):
    await table.ila("roll", dice="1d20", faces=[15])
    assert "now 2" in await table.ila.press("Reroll", faces=[2])


async def test_a_roll_with_no_lone_d20_has_no_reroll(table):
    assert "Reroll" not in (await table.ila("roll", dice="2d6", faces=[1, 1])).buttons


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


async def test_a_ships_roll_takes_its_dc_from_the_text(table):
    await table.ila("ship create", name="Waywarden", sensors=1)
    assert "= 10 against DC 15, failure" in await table.ila("roll", dice="scan dc 15", faces=[9])
    assert "against DC 10, success" in await table.ila("roll", dice="scan adv vs 10", faces=[9, 2])


@pytest.mark.parametrize("in_a_fight", [False, True])
async def test_a_roll_that_says_it_is_secret_is_never_public(table, in_a_fight):
    await (table.duel() if in_a_fight else table.ila("ship create", name="Waywarden"))
    before = [said.whole() for said in table.public_messages()]
    for typed, faces in [("1d20+5 secret", [9]), ("d6; d20 private", [1, 2]), ("scan secretly", [9])]:
        said = await table.ila("roll", dice=typed, visibility="public", faces=faces)
        assert said.private
        assert "Roll again" not in said.buttons
    for typed in ("secret scan", "maneuver secret", "secret 1d20", "secret"):
        assert "🎲" not in await table.ila.refused("roll", dice=typed)
    assert [said.whole() for said in table.public_messages()] == before


async def test_a_bonus_that_fails_on_some_faces_is_refused_before_the_d20_is_rolled(table):
    await table.duel()
    assert "can come to 0" in await table.ila.refused("check", skill="scan", bonus="1/(1d2-2)")


async def test_anyone_rolls_again_under_their_own_name_even_after_a_restart(table):
    first = await table.ila("roll", dice="+5", label="Dodge", dc="15", edge="advantage", faces=[3, 9])
    await table.restart()
    again = await table.rook.press("Roll again", first, faces=[12, 1])
    assert not again.private
    assert again.text.startswith(f"<@{table.rook.id}> rolls:\n**Dodge**\n")
    assert "= 17 *(advantage)* against DC 15, success" in again
    assert "Only whoever rolled it" in await table.ila.press("Reroll the 12", again)
    assert "= 25" in await table.rook.press("Roll again", first, faces=[20, 1])


@pytest.mark.parametrize(
    ("typed", "label"),
    [
        ("1d20" + "+1" * 140 + " # *a*", ""),
        ("1d20+140", "\\_🎲; 2d6 " * 100),
        ("1d20+140 # " + '"' * 60, "x"),
    ],
)
async def test_a_roll_too_long_for_a_button_is_rolled_again_whole(table, typed, label):
    first = await table.ila("roll", dice=typed, label=label, faces=[3])
    rerolled = await table.ila.press("Reroll", first, faces=[4])
    await table.restart()
    second = await table.rook.press("Roll again", rerolled, faces=[3])
    assert second.text.partition("\n")[2] == first.text
    assert "= 147" in await table.gm.press("Roll again", second, faces=[7])


@pytest.mark.parametrize("visibility", ["private", "gm", "blind"])
async def test_a_hidden_roll_cannot_be_rolled_again(table, visibility):
    await table.duel()
    await table.ila("roll", dice="2d6", visibility=visibility, faces=[1, 2])
    seen = [Said(message) for message in table.channel.history(viewer=table.ila.actor)]
    assert not any("Roll again" in said.buttons for said in seen)


async def test_someone_with_two_ships_is_sent_to_a_command_that_can_name_one(table):
    for name in ("Waywarden", "Skiff"):
        await table.ila("ship create", name=name)
    for command in ("roll", "odds"):
        assert "use /check and name one" in await table.ila.refused(command, dice="scan")
