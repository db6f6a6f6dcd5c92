"""/pack, and whose a pack is."""

import json

from tests.packs.house import EXAMPLE, RULES, bring, play_by, upload
from tests.storage.files import count

DUST = '[effect.Dust]\nmodifiers = { on = "scan", bonus = -2 }\n'
THICK_DUST = DUST.replace("-2", "-7")
STORM = '[action.Stir]\ndoes = { grant = "Dust" }\n'
BOSS = DUST + '[modification."Doom cloak"]\nprivate = true\nmodifiers = { on = "defense", bonus = 9 }\n'


async def dust(person):
    return (await person("rules", topic="Dust")).text


async def test_a_pack_is_listed_shown_and_exported_as_it_came(table):
    content = ("\ufeff" + EXAMPLE.replace("\n", "\r\n")).encode()
    said = await table.gm("pack import", file=("mine.toml", content))
    assert said.private
    assert "/encounter settings packs: House rules" in said
    await table.restart()
    listing = await table.ila("pack list")
    assert f"House rules · 23 features · <@{table.gm.id}>" in listing
    assert "dogfight · 2 features · built in" in listing
    assert "Ram · Taken out of play." in await table.ila("pack show", name="house")
    assert await (await table.ila("pack export", name="house")).file() == content
    assert await table.gm.suggestions("pack show", "name") == ["House rules", "core", "dogfight", "sw5e"]


async def test_a_built_in_pack_is_shown_and_exported_but_never_removed_or_replaced(table):
    assert "Push It" in await table.ila("pack show", name="core")
    exported = await (await table.ila("pack export", name="dogfight")).file()
    assert "built-in name" in await table.ila.refused("pack import", file=("d.toml", exported))
    assert "built in" in await table.ila.refused("pack remove", name="dogfight")
    for name in ("CORE", "None", "gambits-off"):
        assert "built-in name" in await table.ila.refused("pack import", file=upload(DUST, name))
    assert "no comma" in await table.ila.refused("pack import", file=upload(f'name = "a, b"\n{DUST}'))
    assert count(table.database, "packs") == 0


async def test_a_fight_keeps_its_version_and_the_next_takes_the_new_one(table):
    await play_by(table, DUST)
    await table.duel()
    await bring(table.gm, THICK_DUST)
    await table.restart()
    assert "−2" in await dust(table.ila)
    await table.gm("encounter end")
    assert "−7" in await dust(table.ila)
    await table.gm("encounter undo")
    assert "−2" in await dust(table.ila)
    await table.gm("encounter settings", packs="House")
    assert "−7" in await dust(table.ila)
    assert count(table.database, "pack_versions") == 1


async def test_removing_a_pack_changes_no_fight_and_loses_nothing(table):
    await play_by(table, RULES[5])
    await table.to_turns()
    await table.ila("attack", faces=[2])
    assert await (await table.gm("pack remove", name="House")).file() == RULES[5].encode()
    await table.restart()
    assert "+ 2 Steady aim" in await table.gm.choose("Attack", await table.gm.press("Reroll"), faces=[3])
    await table.gm("encounter end")
    assert "Packs" not in await table.gm("encounter start")


async def test_a_stranger_can_neither_replace_nor_take_nor_remove_a_name(table):
    await bring(table.rook, THICK_DUST, "House")
    await bring(table.rook, THICK_DUST, "Hou")
    await play_by(table, DUST)
    await bring(table.rook, THICK_DUST, "House")
    await table.gm("encounter settings", packs="hou")
    assert "−2" in await dust(table.gm)
    assert await table.gm.suggestions("pack show", "name", "hou") == ["House", "House #1", "Hou #2"]
    assert "Only its owner" in await table.rook.refused("pack remove", name="House #3")
    assert await table.ila.suggestions("pack remove", "name") == []


async def test_someone_elses_pack_stays_as_the_gm_chose_it(table):
    await bring(table.rook, DUST)
    await table.gm("encounter settings", packs="House")
    await bring(table.rook, THICK_DUST)
    await table.rook("pack remove", name="House")
    assert "Packs: House" in await table.gm("encounter start")
    assert "−2" in await dust(table.gm)


async def test_a_manager_of_the_server_clears_one_that_is_full(table, monkeypatch):
    monkeypatch.setattr("bot.tables.packs.keeping.MAX_OF_A_MEMBER", 25)
    for number in range(25):
        await bring(table.rook, DUST, f"Junk{number:02}")
    assert "keeps 25 packs" in await table.gm.refused("pack import", file=upload(DUST))
    await bring(table.rook, THICK_DUST, "Junk00")
    await table.person("mod", manage_channels=True).refused("pack remove", name="Junk03")
    assert "is removed" in await table.person("admin", manage_guild=True)("pack remove", name="Junk03")
    await bring(table.gm, DUST)
    six = ", ".join(f"Junk1{number}" for number in range(6))
    assert "1 to 5 packs" in await table.gm.refused("encounter settings", packs=six)


async def test_a_pack_builds_on_an_earlier_one(table):
    assert "no effect called “Dust”" in await table.gm.refused("pack import", file=upload(STORM, "Storm"))
    await bring(table.gm, DUST)
    assert "packs: House, Storm" in await bring(table.gm, STORM, "Storm")
    assert "Stir · Action" in await table.ila("pack show", name="Storm")
    assert "Storm does not fit" in await table.gm.refused("encounter settings", packs="Storm, House")
    assert "twice" in await table.gm.refused("encounter settings", packs="House, house")
    assert await table.gm.suggestions("encounter settings", "packs", "House, st") == ["House, Storm"]
    assert "Packs: House, Storm, dogfight" in await table.gm("encounter settings", packs="house,storm,dog")
    assert "keep it as it was" in await bring(table.gm, RULES[5])
    assert "keep it as it was" in await table.gm("pack remove", name="House")
    assert "−2 on Scan" in await table.gm("rules", topic="Stir")


async def test_packs_show_on_the_cards_only_when_there_are_any(table):
    assert "Packs" not in await table.duel(begin=None)
    assert "Packs: dogfight" in await table.gm("encounter settings", packs="dogfight")
    assert "Packs: dogfight" in await table.ila("encounter status")
    assert "Only the GM" in await table.ila.refused("encounter settings", packs="none")
    await table.gm("encounter settings", packs="none")
    assert "Packs" not in await table.ila("encounter status")


async def test_a_private_feature_is_for_the_owner_the_gm_and_its_crew(table):
    await play_by(table, BOSS)
    await table.duel()
    shown = await table.ila("pack show", name="House")
    assert "1 private feature" in shown
    seen = [
        shown.text,
        (await table.ila.refused("pack export", name="House")).text,
        (await table.ila("rules", topic="Doom cloa")).text.replace("“Doom cloa”", ""),
        (await table.ila.refused("pack import", file=upload('[feat.X]\nincludes = "Doo cloak"', "Spy"))).text,
        *await table.ila.suggestions("rules", "topic", "Doo"),
        *await table.ila.suggestions("ship mod add", "name"),
    ]
    assert "Doom" not in "".join(seen)
    elsewhere = table.guild.create_text_channel("aside")
    assert "only its owner" in await table.ila.refused("encounter settings", packs="House", where=elsewhere)
    assert "+9" in await table.gm("rules", topic="Doom cloak")
    await table.gm("ship mod add", ship="Waywarden", name="Doom cloak")
    assert "+9" in await table.ila("rules", topic="Doom cloak")
    await table.gm("gm add", user=table.rook.actor)
    assert "Packs: House, dogfight" in await table.rook("encounter settings", packs="House, dogfight")


async def test_erasure_takes_a_pack_and_leaves_the_fight_that_plays_by_it(table):
    await bring(table.rook, DUST)
    await bring(table.rook, THICK_DUST, "Unplayed")
    await table.gm("encounter start")
    await table.gm("encounter settings", packs="House")
    exported = json.loads(await (await table.rook("privacy export")).file())
    assert [each["file"] for each in exported["packs"]] == [DUST, THICK_DUST]
    assert "2 packs" in await table.rook("privacy delete")
    await table.rook("privacy delete", confirm=True)
    await table.restart()
    assert (count(table.database, "packs"), count(table.database, "pack_versions")) == (0, 1)
    assert "−2" in await dust(table.gm)
