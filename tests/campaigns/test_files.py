"""A campaign goes out as a file, and into another server."""

import gzip
import json
from dataclasses import fields, replace

import pytest

from bot.rules.refusal import Refusal
from bot.rules.ships.condition import Condition
from bot.tables.campaigns import importing, writing
from bot.tables.campaigns.file import CAMPAIGN_FILE, FileCondition
from bot.tables.campaigns.reading import read_campaign
from tests.storage.files import count, sql
from tests.table import Person

OURS = b'name = "Ours"\n[effect.Dust]\nmodifiers = { on = "scan", bonus = -2 }'
HIDDEN = (
    b'name = "Hidden"\n[modification.Widowmaker]\nprivate = true\nmodifiers = { on = "attack", bonus = 2 }'
)
KNACK = b'name = "Ours"\n[action.Knack]\neveryone = false\nuses = 1\nper = "refit"\ndoes = { mend = 1 }'
REPORT = {"outcome": {"result": "victory", "rounds": 1}, "turning_roll": None, "foes": [], "party": []}
FIGHT = {"name": "First", "ended": "2026-01-01T00:00:00Z", "report": REPORT}
SHIP = {"part": "party", "sheet": {"name": "Heron"}}


def file_with(**keys):
    return json.dumps({"campaign_format": 1, "name": "Long Haul"} | keys).encode()


def abroad(table):
    """Two members of another server, and a channel there."""
    guild = table.env.create_guild()
    people = (Person(table, guild.add_member(table.env.create_user(name))) for name in ("Heir", "Guest"))
    return *people, guild.create_text_channel("bridge")


async def ambush(crew):
    """Up to Waywarden's first turn."""
    await crew.gm("encounter start", name="Ambush")
    await crew.gm("encounter add", ship="Waywarden")
    await crew.gm("encounter add", ship="Vesper")
    await crew.gm("gm initiative", ship="Waywarden", value=50)
    await crew.gm("encounter next")
    await crew.gm("encounter next")


async def test_another_server_gets_all_of_it_and_nobodys_identity(crew):
    crew.dice.roll_freely()
    await crew.gm("pack import", file=("ours.toml", OURS))
    await crew.gm("encounter settings", packs="dogfight, Ours", initiative="rolled")
    await crew.gm("macro save", name="salvage", dice="2d6*100")
    await crew.gm("macro share", name="salvage")
    await crew.gm("counter set", name="Doom", value=2, maximum=6, private=True)
    await crew.gm("encounter prepare", name="Rematch")
    await crew.gm("encounter add", ship="Vesper")
    await crew.gm("encounter save")
    await ambush(crew)
    await crew.rook("attack", weapon="all", say="Eat *this*")
    await crew.gm("gm outcome", ship="Vesper", outcome="escaped")
    await crew.gm("encounter end")
    await crew.gm("gm effect", ship="Waywarden", name="Dust")
    await crew.ila("jump", **{"from": "Core", "to": "Core"}, rounds=0, faces=[6])
    assert "Only a GM" in await crew.ila.refused("campaign export")
    content = await (await crew.gm("campaign export")).file()
    heir, _, there = abroad(crew)

    assert "2 ships" in await heir("campaign import", file=("long-haul.json", content), where=there)
    await crew.restart()

    assert not any(str(person.id).encode() in content for person in crew.people.values())
    again, first = json.loads(await (await heir("campaign export", where=there)).file()), json.loads(content)
    assert again | {"ships": None} == first | {"ships": None}
    assert [ship["condition"] for ship in again["ships"]] == [ship["condition"] for ship in first["ships"]]
    recap = await heir("campaign recap", preview=True, where=there)
    own = await crew.gm("campaign recap", preview=True)
    assert recap.text == own.text
    assert (await crew.gm.choose("1. Ambush", own)).text in (await heir.choose("1. Ambush", recap)).text
    assert "Rook: “Eat" in recap
    assert "Warped hull" in recap
    status = await heir("campaign status", where=there)
    assert all(words in status for words in ("Defense 10", "Dust", "Doom", "Vesper"))
    assert "<@" not in status.text.removeprefix(f"GM: <@{heir.id}>")
    assert "salvage" in await heir("roll", dice="salvage", where=there)
    await heir("encounter start", scenario="Rematch", where=there)
    assert "Vesper" in await heir("encounter status", where=there)

    await heir("campaign delete", confirm=True, where=there)
    assert (count(crew.database, "characters"), count(crew.database, "encounters")) == (2, 2)


@pytest.mark.parametrize("typed", ["Kestrel", "kestrel"])
async def test_a_character_arrives_with_no_player_and_whoever_takes_it_over_goes_on_with_it(crew, typed):
    crew.dice.roll_freely()
    await crew.gm("pack import", file=("ours.toml", KNACK))
    await crew.gm("encounter settings", packs="Ours")
    await crew.rook("crew set", name="Kestrel", proficiency=5, rerolls=2)
    await crew.rook("crew learn", name="Knack")
    await crew.gm("gm damage", ship="Waywarden", amount="9")
    await crew.rook("use", name="Knack")
    await ambush(crew)
    await crew.rook("attack", weapon="all")
    await crew.ila("roll", dice="1d6", label="Hunch", visibility="gm")
    await crew.gm("encounter end", note="A close shave")
    await crew.gm("encounter start", name="Sequel")
    exported = await crew.gm("campaign export")
    heir, guest, there = abroad(crew)

    imported = await heir("campaign import", file=("c.json", await exported.file()), where=there)

    assert "Sequel is left out: it is still running" in exported
    assert "Waywarden: Ila and Kestrel" in imported
    assert count(crew.database, "seats") == 2
    assert "no uses left" in await heir.refused("use", name="Knack", ship="Waywarden", where=there)
    await guest.join(ship="Waywarden", seat="engineer", name=typed, where=there)
    [character] = json.loads(await (await guest("privacy export", where=there)).file())["characters"]
    assert (character["proficiency"], character["rerolls"], character["features"]) == (5, 2, ["Knack"])
    recap = await guest("campaign recap", where=there)
    assert "Hunch" not in await guest.choose("1. Ambush", recap)
    assert "Hunch" in await heir.choose("1. Ambush", await heir("campaign recap", where=there))
    await guest("crew set", name="Merlin", where=there)
    assert "Merlin ·" in await guest("campaign recap", where=there)

    assert "A close shave" in await guest.choose("1. Ambush", recap)
    await heir("privacy delete", confirm=True, where=there)
    assert "A close shave" not in await guest.choose("1. Ambush", recap)
    assert "Hunch" not in str(sql(crew.database, "SELECT lines FROM steps"))


async def test_a_long_record_comes_whole_from_a_packed_file_and_one_too_long_is_refused(table, monkeypatch):
    journal = [{"at": FIGHT["ended"], "by": "the GM", "lines": [f"**Day** {day}"]} for day in range(5_001)]
    fights = [FIGHT | {"log": ["Shot."] * 2_000}, *[FIGHT | {"log": ["Shot."]}] * 500]
    content = gzip.compress(file_with(campaign_format=2, journal=journal, fights=fights))

    await table.gm("campaign import", file=("c.json.gz", content))

    exported = json.loads(await (await table.gm("campaign export")).file())
    assert (exported["journal"], len(exported["fights"])) == (journal, 501)
    assert exported["fights"][0]["log"] == fights[0]["log"]
    monkeypatch.setattr(writing, "CAMPAIGN_FILE", replace(CAMPAIGN_FILE, most_bytes=1_000))
    assert "None was written. With logs: False" in await table.gm.refused("campaign export")


async def test_an_import_that_is_cut_short_is_never_seen_and_goes_at_the_next_start(table, monkeypatch):
    async def crash(database, campaign):
        pass

    monkeypatch.setattr(importing, "MAX_SHIPS", 0)
    with monkeypatch.context() as patch:
        patch.setattr(importing.campaigns, "discard", crash)
        await table.gm.refused("campaign import", file=("c.json", file_with(ships=[SHIP], fights=[FIGHT])))

    assert "no campaign" in await table.gm.refused("campaign status")
    assert count(table.database, "encounters") == 1
    await table.restart()
    assert (count(table.database, "campaigns"), count(table.database, "encounters")) == (0, 0)


async def test_a_fellow_gms_private_pack_stays_out_of_the_file(crew):
    await crew.gm("pack import", file=("hidden.toml", HIDDEN))
    await crew.gm("encounter settings", packs="Hidden")
    await crew.rook.press("Accept", await crew.gm("gm add", user=crew.rook.actor))

    exported = await crew.rook("campaign export")

    assert "Hidden and any after it are left out" in exported
    assert b"Widowmaker" not in await exported.file()


@pytest.mark.parametrize("format_", [1, 2])
async def test_an_import_replaces_nothing_and_its_words_stay_text(crew, format_):
    second = crew.guild.create_text_channel("second")
    await crew.gm("macro save", name="salvage", dice="1d4")
    content = file_with(
        campaign_format=format_,
        ships=[SHIP | {"sheet": {"name": "Vesper"}}],
        macros=[{"name": "salvage", "dice": "2d6"}],
        journal=[
            {
                "at": FIGHT["ended"],
                "by": "<character:1>",
                "lines": [{"public": "<character:2> [go](https://a.b)"}, "- # Loud"],
            }
        ],
    )

    reply = await crew.gm("campaign import", file=("c.json", content), name="Again", where=second)

    assert "this one is Vesper 2" in reply
    assert "salvage (2d6) is left out" in reply
    journal = await crew.gm("campaign journal", where=second)
    assert "\\<character:2> \\[go\\]" in journal
    assert "Ila" not in journal
    assert "\n- # Loud" not in journal


async def test_nothing_is_saved_of_a_file_that_is_refused(crew):
    pack = {"name": "Ours", "features": {"effect": {"Dust": {"says": "dust"}}}}
    before = [sql(crew.database, f"SELECT * FROM {name}") for name in ("ships", "packs", "campaigns")]

    for content, why in ((file_with(packs=[pack], ships=[SHIP]), "belongs to"), (b"{", "not valid JSON")):
        assert why in await crew.rook.refused("campaign import", file=("c.json", content))

    assert before == [sql(crew.database, f"SELECT * FROM {name}") for name in ("ships", "packs", "campaigns")]


def wearing(**condition):
    return {"ships": [SHIP | {"condition": condition}]}


@pytest.mark.parametrize(
    ("keys", "fault"),
    [
        ({"campaign_format": 3}, "newer Crosshairs"),
        ({"gms": [1]}, "gms: there is no such key"),
        ({"table_rules": {"packs": [{"name": "x", "id": 1, "revision": "ab"}]}}, "packs are listed apart"),
        ({"packs": [{"name": "Ours"}]}, "packs #1: “Ours” has no features"),
        ({"packs": [{"name": "core", "features": {"effect": {"A": {"says": "a"}}}}]}, "built-in name"),
        ({"ships": [SHIP, SHIP | {"sheet": {"name": "B", "tier": 9}}]}, "ships #2, tier: “9” is too high"),
        ({"ships": [SHIP] * 21}, "21 party ships"),
        (wearing(systems={"sensors": 3}), "systems, sensors"),
        (wearing(systems={"sensors": "2"}), "“2” should be 1 or 2, with no quotes"),
        ({"name": None}, "name: this is blank"),
        (wearing(effects=[{"name": "X", "definition": {"modifiers": [{"on": "scna", "bonus": 1}]}}]), "scna"),
        ({"counters": [{"name": "A", "value": 7, "maximum": 6}]}, "from 0 to 6"),
        ({"counters": [{"name": "A", "value": 1}, {"name": "a", "value": 2}]}, "given twice"),
        ({"macros": [{"name": "loop", "dice": "1+" * 200 + "1"}]}, "the limit is 300"),
        ({"fights": [FIGHT | {"scores": {"7": {"hits": 1}}}]}, "no character has the number “7”"),
        ({"fights": [FIGHT | {"scores": {"7": {"hits": 10**30}}}]}, "should be a number up to"),
        ({"scenarios": [{"name": "A", "ships": [{"stock": "Cuttr"}]}]}, "scenarios #1, ships #1, stock"),
        ({"fights": [FIGHT | {"ended": "0001-01-01T00:00:00Z"}]}, "the year 1 should be"),
        ({"fights": [FIGHT | {"log": ["Shot.", {"gm": 7}]}]}, "fights #1, log #2, gm"),
        ({"fights": [FIGHT | {"report": json.loads("[" * 99 + "]" * 99)}]}, "deep"),
        ({"journal": [{"at": "soon", "by": "x"}]}, "journal #1, at"),
    ],
)
def test_a_fault_is_named_with_its_place(keys, fault):
    with pytest.raises(Refusal, match=fault):
        read_campaign(file_with(**keys), "campaign.json")


@pytest.mark.parametrize(
    ("content", "why"),
    [(gzip.compress(file_with())[:-9], "cut short"), (gzip.compress(b" " * 2**25 + b"{}", 1), "up to 32 MB")],
    ids=["cut", "huge"],
)
def test_a_packed_file_is_held_to_the_same_limits(content, why):
    with pytest.raises(Refusal, match=why):
        read_campaign(content, "campaign.json.gz")


def test_players_take_the_places_that_they_had_whatever_their_names():
    crew = [
        {"name": "Gunner", "seat": "gunner"},
        {"name": "Kex", "seat": "pilot"},
        {"name": "Oda", "seat": "gunner"},
    ]
    players = [
        {"name": "Kex", "seat": "gunner", "place": "Oda"},
        {"name": "Bo", "seat": "pilot", "place": "Kex"},
        {"name": "Nia", "seat": "operator"},
    ]
    content = file_with(ships=[SHIP | {"sheet": {"name": "Heron", "crew": crew}, "players": players}])

    [ship] = read_campaign(content, "campaign.json").ships

    assert [each.name for each in ship.sheet.crew] == ["Gunner", "Bo", "Kex", "Nia"]
    assert ship.displaced == ["Oda"]


def test_another_kind_of_file_is_told_apart():
    with pytest.raises(Refusal, match="not a campaign's file"):
        read_campaign(b'name = "Heron"', "heron.toml")


def test_the_file_has_a_place_for_all_of_a_ships_condition():
    assert set(FileCondition.model_fields) == {field.name for field in fields(Condition)}


async def test_an_import_counts_only_what_it_kept_and_names_ships_as_they_are_called_here(crew):
    await crew.gm("macro save", name="salvage", dice="2d6")
    await crew.gm("macro share", name="salvage")
    for name in ("Rematch", "Finale"):
        await crew.gm("encounter prepare", name=name)
        await crew.gm("encounter save")
    content = await (await crew.gm("campaign export")).file()
    await crew.gm("scenario delete", name="Finale")
    await crew.gm("macro save", name="salvage", dice="3d6")
    await crew.gm("ship create", name="Waywarden")

    reply = await crew.gm(
        "campaign import", file=("c.json", content), name="Again", where=crew.guild.create_text_channel("two")
    )

    assert "Imported, with 2 ships, 1 scenario and" in reply
    assert "Waywarden 2: Ila and Rook" in reply


async def test_a_saved_macro_that_is_no_longer_read_keeps_no_campaign_from_moving(crew):
    await crew.gm("macro save", name="aim", dice="1d20+5")
    await crew.gm("macro save", name="snipe", dice="aim+2")
    for name in ("aim", "snipe"):
        await crew.gm("macro share", name=name)
    sql(crew.database, "UPDATE macros SET dice = '1d20+5 [adv]' WHERE name = 'aim'")
    content = await (await crew.gm("campaign export")).file()

    heir, _, bridge = abroad(crew)
    reply = await heir("campaign import", file=("c.json", content), where=bridge)

    assert "2 macros" in reply
    assert "The macro aim will not roll until you save it anew" in reply
    assert "no brackets" in await heir.refused("roll", dice="snipe", where=bridge)
    await heir("macro save", name="aim", dice="1d20+5", where=bridge)
    crew.dice.roll_freely()
    assert "snipe" in await heir("roll", dice="snipe", where=bridge)
