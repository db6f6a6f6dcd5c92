"""A ship's notes and portrait."""

import pytest

LINK = "https://example.org/art/way%20warden.png?size=256"


def portrait(said):
    return said.message.embeds[-1].thumbnail.url


async def test_they_are_on_the_sheet_travel_in_its_file_and_can_be_cleared(table):
    await table.ila("ship create", name="Heron")
    sheet = await table.ila("ship edit", notes="Owes *Vekk* 900", portrait=LINK)
    assert r"Owes \*Vekk\* 900" in sheet
    assert portrait(sheet) == LINK
    file = await (await table.ila("ship export")).file()
    await table.rook("ship import", file=("egret.toml", file.replace(b"Heron", b"Egret")))
    assert portrait(await table.rook("ship show", ship="Egret")) == LINK
    cleared = await table.ila("ship edit", ship="Heron", notes="none", portrait="None")
    assert "Notes" not in cleared
    assert portrait(cleared) is None


@pytest.mark.parametrize(
    "link",
    ["http://example.org/a.png", "attachment://a.png", "https://a b.org", "https://x", LINK + "a" * 500],
)
async def test_a_link_that_discord_might_refuse_is_not_saved(table, link):
    await table.ila("ship create", name="Heron")
    assert "https" in await table.ila.refused("ship edit", portrait=link)


async def test_a_turn_shows_the_portrait_of_an_open_sheet_only(table):
    await table.to_turns()
    await table.ila("ship edit", portrait=LINK)
    await table.gm("ship edit", ship="Cutter", portrait=LINK, notes="Bribed")
    assert portrait(await table.ila("attack", faces=[2])) == LINK
    enemys = await table.ila.press("Pass")
    assert portrait(enemys) is None
    assert "Bribed" not in await table.ila("ship show", ship="Cutter")
