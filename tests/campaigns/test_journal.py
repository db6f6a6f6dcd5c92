"""The journal hears of every change to a party ship, and the GM can take it back."""


async def test_an_edit_is_told_and_the_gm_undoes_it_under_later_wounds(crew):
    await crew.ila("ship edit", str=30)
    await crew.gm("gm damage", ship="Waywarden", amount="5")
    await crew.restart()

    assert "Strength 10 → 30" in await crew.rook("campaign journal")
    assert (await crew.rook("campaign journal")).menus == []
    assert "takes back" in await crew.gm.choose("Strength", await crew.gm("campaign journal"))

    assert "30" not in (await (await crew.ila("ship export")).file()).decode()
    assert "Hull 23/28" in await crew.ila("campaign status")
    assert "undone" in await crew.rook("campaign journal")


async def test_it_has_what_is_done_in_any_channel_and_by_any_way(crew, meddler):
    where = meddler.channel
    await crew.ila("ship weapon add", name="Zapper", damage="1d6", where=where)
    await crew.rook("crew set", proficiency=6, where=where)
    await meddler("encounter start", name="Away", where=where)
    await crew.ila("encounter add", ship="Waywarden", where=where)
    await meddler("gm damage", ship="Waywarden", amount="9", where=where)
    await meddler("encounter end", where=where)
    assert (await crew.rook("ship rest", kind="refit", where=where)).private
    await crew.rook("crew leave", where=where)
    await crew.ila("ship delete", ship="Waywarden")

    journal = await crew.gm("campaign journal")
    assert "Away" not in journal
    for words in (
        "gains Zapper",
        "Rook: proficiency 2 → 6",
        "Hull 28 → 19",
        "refit",
        "goes ashore",
        "deleted",
    ):
        assert words in journal


async def test_an_undo_acts_once_and_never_over_a_later_change(crew):
    first = await crew.gm("gm damage", ship="Waywarden", amount="5")
    refit = await crew.ila("ship rest", kind="refit")

    assert "Only a GM" in await crew.ila.press("Undo", refit)
    assert "later entry first" in await crew.gm.press("Undo", first)
    await crew.gm("campaign undo")
    assert "undone already" in await crew.gm.press("Undo", refit)
    assert "Hull 23/28" in await crew.ila("campaign status")
    await crew.gm.press("Undo", first)
    assert "Hull 28/28" in await crew.ila("campaign status")


async def test_the_gm_edits_a_party_ship_for_good_and_has_no_hand_in_it_once_it_leaves(crew):
    assert "Saved." in await crew.gm("ship edit", ship="Waywarden", tier=1)
    hit = await crew.gm("gm damage", ship="Waywarden", amount="5")
    assert "tier 1" in await crew.ila("campaign status")
    await crew.ila("campaign leave", ship="Waywarden")

    assert "has left" in await crew.gm.press("Undo", hit)
    assert "Only its owner" in await crew.gm.refused("ship edit", ship="Waywarden", tier=2)


async def test_a_private_sheets_changes_are_for_the_gm(crew):
    await crew.ila("ship edit", private=True)
    await crew.ila("ship mod add", name="Smuggling hold")

    assert "Smuggling" not in await crew.person("Guest")("campaign journal")
    assert "Smuggling hold" in await crew.gm("campaign journal")


async def test_it_turns_back_a_page_at_a_time(crew):
    for value in range(11):
        await crew.gm("counter set", name="Days", value=value)

    newest = await crew.ila("campaign journal")
    assert "joins the party" not in newest
    assert "joins the party" in await crew.ila.press("Older ▶", newest)
