"""Packs that are faulty, too large or hostile."""

import json

import pytest

from bot.cli import main
from bot.imports.pack_file import read_pack
from bot.rules.refusal import Refusal
from tests.packs.house import EXAMPLE, play_by, upload
from tests.storage.files import count

FAULTS = [
    ('[gambt.Roll]\nsays = "x"', "gambt", "gambit"),
    ('[rule.A]\nmodifers = { on = "scan", bonus = 1 }', "rule, A, modifers", "modifiers"),
    ('[rule.A]\nmodifiers = { on = "atack roll", bonus = 1 }', "rule, A, modifiers #1, on", "attack roll"),
    ('[rule.A]\nmodifiers = { on = "scan", edge = "advantge" }', "rule, A, modifiers #1, edge", "advantage"),
    ('[action.A]\ndoes = { grant = "Forfit" }', "action, A, does #1, grant", "Forfeit"),
    ('[action.A]\nneeds = "crosshars"', "action, A, needs", "crosshairs"),
    ('[action.A]\ndoes = { worsen = "propulson" }', "action, A, does #1, worsen", "propulsion"),
    ('[action.A]\nspend = { "hull dise" = 1 }', "action, A, spend", "hull dice"),
    ('[action.A]\nroll = { check = "scan" }', "action, A, roll, dc", "missing"),
    ('[reaction.A]\nwhen = "is hitt"', "reaction, A, when", "is hit"),
    ('[gambit."Ready Fier"]\nremove = true', "gambit, Ready Fier", "ready fire"),
    ('[gambit."Defensive Manuver"]\nneeds = "crosshairs"', "gambit, Defensive Manuver", "Defensive Maneuver"),
    ('[action.A]\nwhen = "hits"\nsays = "x"', "action, A, when", "an action is chosen"),
    ('[gambit.A]\nneeds = "target.hull < 9"', "gambit, A, needs", "can be a secret"),
    ('[action.A]\ndoes = { mend = "__import__(1)" }', "action, A, does #1, mend", "import"),
]
LIMITS = {
    "200 kB": "#" * 200_001,
    "600": "".join(f"[effect.E{n}]\n[feat.F{n}]\n" for n in range(301)),
    "The most is 10": "".join(f"[system.s{n}]\n" for n in range(11)),
    "The most is 40.": "".join(f"[counter.c{n}]\n" for n in range(41)),
    "40 characters": f"[effect.{'e' * 41}]",
    "300 characters": f'[effect.E]\nsays = "{"e" * 301}"',
    "The most is 20": "[action.A]\ndoes = [" + '{ say = "x" },' * 21 + "]",
    "4 deep": "[action.A]\ndoes = " + "{ then = " * 4 + '{ say = "x" }' + "}" * 4,
    "16 deep": "[action.A]\ndoes = " + "{ then = " * 50 + "1" + "}" * 50,
    "far deeper": "a = " + "[" * 50_000,
    "200": '[action.A]\ndoes = { mend = "201d6" }',
    "most is 100": "".join(f'[rule.R{n}]\nmodifiers = {{ on = "scan", bonus = 1 }}\n' for n in range(101)),
}


def refusal(text):
    with pytest.raises(Refusal) as caught:
        read_pack(text.encode(), "house.toml")
    return str(caught.value)


@pytest.mark.parametrize(("text", "place", "meant"), FAULTS)
def test_a_fault_is_named_with_its_place_and_the_nearest_word(text, place, meant):
    said = refusal(text)
    assert said.startswith(f"{place}: ")
    assert meant in said


@pytest.mark.parametrize("limit", LIMITS)
def test_a_pack_past_a_limit_is_told_the_limit(limit):
    assert limit in refusal(LIMITS[limit])


async def test_a_faulty_pack_saves_nothing_and_leaves_the_old_one(table):
    await play_by(table, EXAMPLE, "House rules")
    faulty = EXAMPLE.replace('"Forfeit"', '"Forfit"').replace('"burning"', '"burnin"')
    said = await table.gm.refused("pack import", file=upload(faulty))
    assert "2 fields need mending" in said
    assert count(table.database, "pack_versions") == 1
    assert await (await table.gm("pack export", name="House")).file() == EXAMPLE.encode()


async def test_one_refusal_names_faults_of_every_sort(table):
    faulty = """
    name = "core"
    [action.A]
    cots = "free"
    needs = "crosshars and hiden"
    gives = { on = "atack roll", edge = "advantge" }
    [action.B]
    roll = { check = "scan" }
    [effect.Dust]
    [effect.dust]
    """
    said = await table.gm.refused("pack import", file=upload(faulty))
    assert "8 fields need mending" in said
    for words in (
        "cots",
        "crosshars",
        "hiden",
        "atack",
        "advantge",
        "dc: this is missing",
        "twice",
        "built-in",
    ):
        assert words in said


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("[effect.Burning]", "[efect.Burning]"),
        ('when = "is hit"', 'when = "is hitt"'),
        ('when = "fires"', 'wen = "fires"'),
        ('target = "markers"', 'target = "markres"'),
        ("max = 3", "max = true"),
        ('bonus = "1d8"', 'bonus = "1d"'),
    ],
)
def test_what_only_follows_from_a_fault_is_not_named(right, wrong):
    assert len(refusal(EXAMPLE.replace(right, wrong)).splitlines()) == 1


async def test_a_faulty_pack_may_still_name_what_another_defines(table):
    await play_by(table, EXAMPLE, "House rules")
    said = await table.gm.refused("pack import", file=upload('[action.A]\ncots = 1\ndoes.grant = "Nebula"'))
    assert "cots" in said
    assert "Nebula" not in said


async def test_a_packs_words_stay_text(table):
    words = f"@everyone <@{table.rook.id}> **b** [a](https://x.test) {{ship.sheet}} {{0}} ||s||"
    name = "*_<@1>_* {0}"
    await play_by(
        table,
        f'about = "{words}"\n[action."{name}"]\nsays = "{words}"\ndoes = {{ say = "{words}" }}\n'
        f'gives = {{ on = "attack roll", bonus = 1, name = "{words}" }}\n'
        f'[action.No]\nneeds = {{ that = "hidden", why = "{words}" }}\n',
    )
    await table.to_turns()
    for said in (
        await table.ila("pack show", name="House"),
        await table.ila("rules", topic=name),
        await table.ila("use", name="No"),
        await table.ila("use", name=name),
        await table.ila("attack", faces=[2]),
        await table.ila("encounter log"),
    ):
        assert (
            rf"\<@{table.rook.id}> \*\*b\*\* \[a\](https\://x.test) {{ship.sheet}} {{0}} \|\|s" in said.text
        )
        assert "*_<@1>" not in said.text
        assert said.private or "@everyone" not in (said.message.content or "")


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, **files):
        for name, text in files.items():
            (tmp_path / name).write_text(text, "utf-8")
        main(["pack", *arguments])
        return capsys.readouterr().out

    return run


def test_the_command_line_prints_a_file_or_a_built_in_pack(check):
    assert "Barrel Roll\n  Gambit. Costs the pilot's action." in check("house", house=EXAMPLE)
    features = json.loads(check("core", "--json"))["features"]
    assert [each["kind"] for each in features].count("gambit") == 9
    assert features[0]["name"] == "Maintain"


def test_the_command_line_exits_with_the_faults(check):
    top = '[action.Stir]\ndoes = { grant = "Nebula" }'
    with pytest.raises(SystemExit, match="does #1, grant: there is no effect called “Nebula”"):
        check("top", top=top, house=EXAMPLE)
    assert "Disadvantage on Scan" in check("top", "--over", "house")
    with pytest.raises(SystemExit, match="built-in packs are core, dogfight and sw5e"):
        check("dogfigt")
