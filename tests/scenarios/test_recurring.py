"""A recurring ship comes to its scenarios, whatever it is called by then."""

import pytest


@pytest.fixture
async def hunt(saga):
    """The scenario Hunt is won by capturing Talon, which a Cutter escorts. Talon has since lost 9 Hull."""
    gm = saga.gm
    await gm("encounter prepare", name="Hunt")
    await gm("encounter add", ship="Talon")
    await gm("encounter add", ship="Cutter")
    await gm("mission win", goal="captured", target="Talon")
    await gm("mission escape", pursuer="Talon")
    await gm("gm crosshairs", ship="Heron", target="Talon")
    await gm("encounter save")
    await gm("gm damage", ship="Talon", amount="9")
    return saga


async def test_a_renamed_one_comes_with_its_wounds_and_is_still_the_goal(hunt):
    gm = hunt.gm
    await gm("ship edit", ship="Talon", name="Claw", speed=3)
    await gm("ship create", name="Talon", hull=50)
    await gm("campaign join", ship="Talon")

    card = await gm("encounter start", scenario="Hunt")

    assert "Claw is captured" in card
    assert "Talon" not in card
    assert not card.asides
    assert "Hull 31/40" in await gm("encounter status")
    await gm("gm damage", ship="Claw", amount="1")
    await gm("encounter end")
    assert "Hull 30/40" in await gm("campaign status")


async def test_it_keeps_its_old_name_where_the_new_one_is_another_ships(hunt):
    await hunt.gm("ship edit", ship="Talon", name="Cutter")

    assert "Talon is captured" in await hunt.gm("encounter start", scenario="Hunt")
    await hunt.gm("gm damage", ship="Talon", amount="1")
    await hunt.gm("encounter end")
    assert "Hull 30/40" in await hunt.gm("campaign status")


async def test_one_that_is_renamed_before_an_export_and_again_by_the_import_comes(hunt):
    await hunt.gm("ship edit", ship="Talon", name="Claw")
    content = await (await hunt.gm("campaign export")).file()
    heir, there = hunt.person("Heir"), hunt.guild.create_text_channel("anew")
    await heir("ship create", name="Claw")
    await heir("campaign import", file=("saga.json", content), name="Anew", where=there)

    assert "Claw 2 is captured" in await heir("encounter start", scenario="Hunt", where=there)
    assert "Hull 31/40" in await heir("encounter status", where=there)


async def test_one_that_was_kept_from_a_stock_ship_comes(saga):
    gm = saga.gm
    await gm("encounter start")
    await gm("encounter add", ship="Drone")
    await gm("encounter end")
    await gm("campaign join", ship="Drone")
    await gm("encounter prepare", name="Again")
    await gm("mission wave", ship="Drone", round=2)
    await gm("encounter save")
    await gm("gm set", ship="Drone", figure="hull", value=1)

    await gm("encounter start", scenario="Again")

    assert "Hull 1/" in await gm("encounter status")


async def test_the_gm_alone_is_told_of_one_that_has_left_the_campaign(hunt):
    await hunt.gm("campaign leave", ship="Talon")

    card = await hunt.gm("encounter start", scenario="Hunt")

    assert "recurring" not in card
    assert "Talon comes as it was saved" in card.asides[0]


async def test_the_gm_is_told_when_a_file_has_one_under_an_old_name(hunt):
    content = await (await hunt.gm("scenario export", name="Hunt")).file()
    await hunt.gm("scenario delete", name="Hunt")
    await hunt.gm("ship edit", ship="Talon", name="Claw")
    await hunt.gm("scenario import", file=("hunt.toml", content))

    assert "If you meant Claw" in (await hunt.gm("encounter start", scenario="Hunt")).asides[0]


@pytest.mark.parametrize("ship", ["Talon", "Heron"])
@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("gm set", {"figure": "hull", "value": 5}),
        ("gm system", {"system": "weapons", "state": "major"}),
        ("ship edit", {"speed": 4}),
    ],
)
async def test_saving_a_draft_says_which_ships_will_not_come_as_they_were_set(saga, ship, command, options):
    gm = saga.gm
    await gm("encounter prepare", name="Hunt")
    await gm("encounter add", ship="Talon")
    await gm("encounter add", ship="Cutter")
    await gm("gm damage", ship="Cutter", amount="1")

    saved = await gm.press("Save the draft", await gm(command, ship=ship, **options))

    assert f"{ship} will come as it is by then" in saved
    assert saved.text.count("will come") == 1


async def test_wounds_that_a_ship_brought_to_the_draft_are_not_remarked_on(hunt):
    await hunt.gm("gm damage", ship="Heron", amount="3")
    await hunt.gm("encounter prepare", name="Hunt")
    assert "will come" not in await hunt.gm("encounter save")
    assert not (await hunt.gm("encounter start", scenario="Hunt")).asides


async def test_the_gm_is_told_when_a_file_sets_the_hull_of_a_recurring_ship(saga):
    content = b'[[ships]]\nname = "Talon"\nsheet = { hull = 40 }\nfigures = { hull = 5 }'
    await saga.gm("scenario import", file=("hunt.toml", content))

    card = await saga.gm("encounter start", scenario="hunt")

    assert "recurs" not in card
    assert "Talon recurs, so it comes as it is now" in card.asides[0]
    assert "Hull 40/40" in await saga.gm("encounter status")
