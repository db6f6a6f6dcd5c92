"""A person's export and erasure, in a campaign."""

import json
import re
import sqlite3
from contextlib import closing


async def exported(person):
    return json.loads(await (await person("privacy export")).file())["campaigns"]


async def test_an_export_has_what_its_reader_may_know(crew, meddler):
    await crew.gm("counter set", name="Doom", value=1, private=True)
    await crew.gm("counter set", name="Credits", value=5)
    await crew.ila("roll", dice="1d100", visibility="gm", faces=[73])

    [ilas], [rooks], [gms] = [await exported(person) for person in (crew.ila, crew.rook, crew.gm)]

    assert ilas["ships"] == {"Waywarden": "party"}
    assert [counter["name"] for counter in ilas["counters"]] == ["Credits"]
    assert len(ilas["journal"]) == len(rooks["journal"]) + 1
    assert "Vesper" not in str(ilas)
    assert all(secret in str(gms) for secret in ("Vesper", "Doom"))
    assert [each["name"] for each in await exported(meddler)] == ["Other"]


async def test_an_erased_player_is_someone_in_the_journal(crew):
    await crew.rook("ship rest", kind="refit")
    await crew.rook("crew set", rank=3)

    await crew.rook("privacy delete", confirm=True)

    journal = await crew.gm("campaign journal")
    assert "Someone: rank 1 → 3" in journal
    assert "Rook" not in journal


async def test_an_only_gms_secrets_go_with_them_and_the_rest_passes_to_a_manager(crew):
    await crew.gm("counter set", name="Doom", value=1, private=True)
    await crew.gm("counter set", name="Credits", value=5)
    await crew.gm("gm damage", ship="Waywarden, Vesper", amount="5")
    manager = crew.person("Mod", manage_channels=True)

    await crew.gm("privacy delete", confirm=True)
    await manager("gm transfer")

    known = (await manager("campaign status")).text + (await manager("campaign journal")).text
    assert all(words in known for words in ("Waywarden takes 5", "Credits"))
    assert not any(secret in known for secret in ("Vesper", "Doom"))


async def test_a_line_said_in_secret_is_its_speakers_to_export_and_erase(crew):
    crew.dice.roll_freely()
    await crew.ila.press("Accept", await crew.gm("gm add", user=crew.ila.actor))
    await crew.ila("ship create", name="Shade")
    await crew.ila("campaign join", ship="Shade")
    await crew.gm("gm damage", ship="Shade", amount="20")
    await crew.gm("action", name="Patch", ship="Shade", say="Hold together")

    [campaign] = await exported(crew.gm)
    await crew.gm("privacy delete", confirm=True)

    assert campaign["said"] == ["💬 Shade: “Hold together”"]
    journal = await crew.ila("campaign journal")
    assert "Shade tries Patch" in journal
    assert "Hold together" not in journal


async def test_a_gift_that_waits_goes_with_its_receiver(table):
    await table.ila("ship create", name="Heron")
    offer = await table.ila("ship give", ship="Heron", user=table.rook.actor)

    await table.rook("privacy delete", confirm=True)

    assert "closed" in await table.rook.press("Accept", offer)


async def test_a_player_is_told_that_an_imported_campaign_is_beyond_reach_and_how_it_is_cleared(crew):
    await crew.ila("roll", dice="1d20", label="Hunch", visibility="gm", faces=[7])
    content = await (await crew.gm("campaign export")).file()
    heir, there = crew.person("Heir"), crew.guild.create_text_channel("anew")
    await heir("campaign import", file=("saga.json", content), name="Anew", where=there)
    assert str(crew.ila.id).encode() not in content

    for command, options in [("export", {}), ("delete", {}), *[("delete", {"confirm": True})] * 2]:
        assert "imported from a file" in await crew.ila(f"privacy {command}", **options)
    journal = await heir("campaign journal", where=there)
    assert all(words in journal for words in ("Ila", "Hunch"))

    await heir("campaign delete", confirm=True, where=there)
    assert "Ila" in await heir("ship show", ship="Waywarden", where=there)
    with closing(sqlite3.connect(crew.database)) as database:
        holding = [row.split()[2] for row in database.iterdump() if re.search("Ila|Hunch", row)]
    assert holding == ['"ships"']


async def test_a_private_party_ship_is_refused_as_private_where_its_name_is_known(crew):
    await crew.ila("ship edit", private=True)
    outsider, elsewhere = crew.person("Zed"), crew.guild.create_text_channel("elsewhere")

    assert "Waywarden" in await outsider("campaign status")
    assert "Waywarden is private" in await outsider.refused("ship show", ship="way")
    assert "Waywarden is private" in await outsider.refused("crew join", ship="Waywarden", seat="gunner")
    assert "No ship is called" in await outsider.refused("ship show", ship="Waywarden", where=elsewhere)
    assert "No ship is called" in await outsider.refused("ship show", ship="Vesper")
