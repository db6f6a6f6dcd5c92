"""What is given between fights waits for the next one."""

import pytest


@pytest.fixture
async def blessed(crew):
    await crew.gm("gm effect", ship="Waywarden", name="Blessed", on="defense", bonus=2, rounds=2)
    return crew


async def begin(crew):
    await crew.gm("encounter start")
    await crew.gm("encounter add", ship="Waywarden")
    await crew.gm("encounter add", ship="Cutter")
    await crew.gm("encounter next", faces=[15, 5])
    return await crew.ila("encounter status")


async def test_an_effect_outlasts_being_disabled_and_patched(blessed):
    assert "disabled" in await blessed.gm("gm damage", ship="Waywarden", amount="28")
    await blessed.rook("action", name="Patch", faces=[19, 6])

    assert "Blessed (+2 Defense, 2 rounds left)" in await begin(blessed)


async def test_an_encounter_that_never_began_uses_nothing_up(blessed):
    await blessed.gm("gm heal", ship="Waywarden", amount="5", what="temporary hull")
    await blessed.gm("encounter start")
    await blessed.gm("encounter add", ship="Waywarden")
    await blessed.gm("gm damage", ship="Waywarden", amount="2")
    await blessed.gm("encounter end")

    status = await begin(blessed)
    assert "Hull 28/28 +3" in status
    assert "Blessed (+2 Defense, 2 rounds left)" in status
    await blessed.gm("encounter end")
    assert "Hull 28/28 · Defense 12" in await blessed.ila("campaign status")
