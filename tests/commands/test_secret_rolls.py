"""Private, gm and blind rolls."""

import pytest

ROLLS = [
    ("roll", {"dice": "1d20+2"}),
    ("roll", {"dice": "speed"}),
    ("check", {"skill": "speed"}),
    ("save", {"ability": "dex"}),
    ("check", {"skill": "speed", "ship": "Spare"}),
]


async def with_ships(table, *, fighting):
    if fighting:
        await table.duel()
    else:
        await table.ila("ship create", name="Waywarden", speed=2)
        await table.ila("crew join", ship="Waywarden", seat="pilot")
    await table.ila("ship create", name="Spare", speed=2)


@pytest.mark.parametrize("fighting", [False, True])
async def test_a_private_roll_is_its_rollers_alone(table, fighting):
    await with_ships(table, fighting=fighting)
    before = [said.text for said in table.public_messages()]
    for command, options in ROLLS:
        said = await table.ila(command, visibility="private", faces=[17], **options)
        assert said.private
        assert "= 19" in said
    assert [said.text for said in table.public_messages()] == before


@pytest.mark.parametrize("visibility", ["gm", "blind"])
async def test_with_no_gm_a_sealed_roll_is_refused_before_any_die_is_rolled(table, visibility):
    await with_ships(table, fighting=False)
    for command, options in ROLLS:
        assert "no GM here" in await table.ila.refused(command, visibility=visibility, **options)


@pytest.mark.parametrize(("visibility", "roller_reads"), [("gm", True), ("blind", False)])
async def test_a_stub_opens_only_for_those_it_is_meant_for(table, visibility, roller_reads):
    await with_ships(table, fighting=True)
    for command, options in ROLLS:
        stub = await table.ila(command, visibility=visibility, faces=[17], **options)
        assert not stub.private
        assert "d20" not in stub
        for reader, reads in [(table.gm, True), (table.ila, roller_reads), (table.rook, False)]:
            opened = await reader.press("Open", stub)
            assert opened.private
            assert ("= 19" in opened) == reads
    assert "(17)" not in await table.rook("encounter log")
    assert roller_reads or "(17)" not in await table.ila("encounter log")


async def test_a_stub_still_opens_after_the_encounter_and_a_restart(table):
    await table.duel()
    stub = await table.ila("roll", dice="1000d10000", visibility="blind", faces=[9999] * 1000)
    await table.gm("encounter end")
    await table.restart()
    opened = await table.gm.press("Open", stub)
    assert "= 9999000" in opened
    assert (await opened.file()).count(b"9999,") == 999


async def test_a_private_roll_stays_private_when_rerolled(table):
    said = await table.ila("roll", dice="1d20", visibility="private", faces=[1])
    again = await table.ila.press("Reroll", said, faces=[12])
    assert again.private
    assert "now 12" in again


async def test_a_lurkers_roll_is_never_public(table):
    await table.duel()
    await table.gm("encounter add", ship="Raider", lurking=True, faces=[19])
    for command, options, faces in [
        ("check", {}, [9]),
        ("contest", {"opponent": "Waywarden"}, [9, 8]),
        ("contest", {"opponent": "Drone"}, [9, 8]),
    ]:
        assert (await table.gm(command, skill="scan", ship="lurker", faces=faces, **options)).private


@pytest.mark.parametrize(("command", "options"), [ROLLS[0], ROLLS[-1]])
async def test_a_sealed_roll_that_is_no_step_is_rerolled_once_and_opens_as_it_stands(table, command, options):
    await with_ships(table, fighting=True)
    stub = await table.ila(command, visibility="gm", dc="15", faces=[3], **options)
    assert "Only the GM" in await table.ila.press("Reroll", await table.ila.press("Open", stub))
    first, second = await table.gm.press("Open", stub), await table.gm.press("Open", stub)

    assert (await table.gm.press("Reroll", first, faces=[17])).private

    assert "rerolled already" in await table.gm.press("Reroll", second)
    await table.restart()
    opened = await table.ila.press("Open", stub)
    assert "the total is now 19 against DC 15, success" in opened
    assert not opened.buttons
