"""Rules that could be played, but not as they were meant. A new file is refused, and a kept pack stands."""

import pytest

from bot.imports import pack_layers
from bot.imports.pack_file import read_pack
from bot.rules.refusal import Refusal
from bot.ui.interaction import Request
from tests.packs.house import bring, upload

AIMED = '[action.A]\ntarget = "enemy"\n'
SAVED_AGAINST = AIMED + 'roll = { target_save = "con", dc = 12 }\n'
SLOWING = '\n[effect.Slow]\nmodifiers = { on = "speed", bonus = -2 }'
BRACE = '[reaction.A]\nwhen = "is hit"\ngives = { against = "damage", bonus = -3 }'

SLIPS = [
    *(
        (f"[action.A]\nonce = true\ngives = {{ {each} }}", "action, A, once", "Write rounds or until")
        for each in ('on = "shots", bonus = 1', 'on = "ram damage", bonus = 2', 'on = "firing", ban = true')
    ),
    (
        '[rule.A]\nuses = 1\nmodifiers = { on = "shots", bonus = 1 }',
        "rule, A, uses",
        "no roll would take one",
    ),
    *(
        (f"[rule.A]\nmodifiers = {{ {each} }}", "rule, A, modifiers #1", "not known until the d20 is rolled")
        for each in (
            'on = "critical range", bonus = 1, needs = "advantage"',
            'on = "attack roll", bonus = "natural / 5"',
        )
    ),
    *(
        (
            f'[effect.A]\nonce = true\n{each}\ndoes = {{ say = "Now." }}',
            "effect, A, when",
            "Put that in a rule",
        )
        for each in (
            'when = "hits"\nmodifiers = { on = "attack roll", bonus = 2 }',
            'when = "hits"\nmodifiers = { on = "damage", bonus = 2 }',
            'when = "is missed"\nmodifiers = { on = "defense", bonus = 2 }',
            'when = "takes damage"\nmodifiers = { against = "damage", bonus = -2 }',
        )
    ),
    (
        '[counter.Charge]\n[action.A]\nspend = { Charge = "charge" }\ndoes = { mend = "(charge)d6" }',
        "action, A, spend",
        "leaves no Charge",
    ),
    *(
        (f'[action.A]\ndoes = {{ do = "{each}" }}', "action, A, does #1", 'Add target = "enemy"')
        for each in ("probe", "board", "seize crosshairs", "break position", "draw mark")
    ),
    (AIMED + 'does = { do = "progress" }', "action, A, does #1", 'Add target = "objective"'),
    ('[action.A]\ntarget = "ally"\ndoes = { do = "regain action" }', "action, A, does #1", "which ship"),
    (
        '[action.A]\ndoes = { to = "allies", then = { do = "hide" } }',
        "action, A, does #1, then #1",
        "which ship",
    ),
    (SAVED_AGAINST + 'failure = { do = "lose crosshairs" }', "action, A, failure #1", "which ship"),
    (AIMED + 'gives = { on = "attack", edge = "disadvantage" }', "action, A, gives", "who gets it"),
    (AIMED + 'does = { grant = "Slow" }' + SLOWING, "action, A, does #1", "who gets it"),
    (AIMED + 'does = { worsen = "weapons" }', "action, A, does #1", "who gets it"),
    ('[action.A]\nneeds = "crosshairs"\ndoes = { mend = 1 }', "action, A, needs #1", 'Add target = "enemy"'),
    (
        '[rule.A]\nwhen = "turn starts"\ndoes = { mend = 1, needs = "target.size > size" }',
        "rule, A, does #1, needs #1",
        'Add target = "enemies"',
    ),
    (BRACE, "reaction, A, gives #1", 'write when = "takes damage"'),
    (
        '[reaction.A]\nwhen = "is attacked"\ngives = { on = "attack", edge = "disadvantage" }',
        "reaction, A, gives #1",
        'against = "attack"',
    ),
    (
        '[reaction.A]\nwhen = "takes damage"\ngives = { on = "damage", bonus = -3 }',
        "reaction, A, gives #1",
        'Write against = "damage"',
    ),
    ('[action.A]\nper = "round"\ndoes = { mend = 1 }', "action, A, per", "uses = 1"),
    *(
        (
            f'[{kind}.A]\nmodifiers = {{ on = "max hull", {change} }}',
            f"{kind}, A, modifiers #1",
            "temporary hull",
        )
        for kind, change in (
            ("rule", "bonus = 10"),
            ("effect", 'bonus = "5 * tier"'),
            ("modification", "times = 2"),
            ("modification", 'bonus = "max hull / 2"'),
            ("modification", 'bonus = 10, needs = "shields up"'),
        )
    ),
    *(
        (
            f'[reaction.A]\nwhen = "{when}"\ngives = {{ {gives} }}',
            "reaction, A, gives #1",
            "would never count",
        )
        for when, gives in (
            ("save fails", 'on = "attack", bonus = 2'),
            ("check fails", 'on = "save", bonus = 2'),
            ("misses", 'on = "check", bonus = 2'),
            ("is hit", 'against = "critical hit", ban = true'),
        )
    ),
    ('[gambit.A]\ndoes = { grant = "Slow" }' + SLOWING, "gambit, A, does #1", "who gets it"),
    ('[gambit.A]\ngives = { on = "attack", edge = "disadvantage" }', "gambit, A, gives", "who gets it"),
    ('[feat.A]\nmodifiers = { on = "Maintain", bonus = 2 }', "feat, A, modifiers #1", '[gambit."Maintain"]'),
    ('[action.A]\ndoes = { do = "reveal", to = "enemies" }', "action, A, does #1", 'do = "sweep"'),
    (AIMED + 'does = { do = "reveal", to = "target" }', "action, A, does #1", 'do = "sweep"'),
    ('[rule.A]\nwhen = "turn starts"\ndoes = { do = "progress" }', "rule, A, does #1", "Only an action"),
    (
        '[property.a]\nmodifiers = { on = "defense", bonus = 2 }',
        "property, a, modifiers #1",
        "a modification",
    ),
    ('[property.a]\nwhen = "is hit"\ndoes = { mend = 1 }', "property, a, when", "a modification"),
    (
        '[rule.A]\nmodifiers = { against = "damage", bonus = -3, needs = "primary" }',
        "rule, A, modifiers #1, needs #1",
        "write by primary",
    ),
    (
        '[rule.A]\nwhen = "is hit"\nneeds = "tertiary"\ndoes = { mend = 1 }',
        "rule, A, needs #1",
        "by tertiary",
    ),
    *(
        (
            f'[rule.A]\nmodifiers = {{ on = "attack", bonus = 2, needs = "{needs}" }}',
            "rule, A, modifiers #1, needs #1",
            advice,
        )
        for needs, advice in (
            ("target.large", "as in target.size = large"),
            ("size = tiny or small", "as in size = small"),
            ("not damaged", "as in propulsion damage = damaged"),
            ("round = 1 or 2", "round = 1 or round = 2"),
            ("str >= 16", "Write str score"),
        )
    ),
    (
        '[action.A]\ndoes = { roll = { check = "scan", dc = 9, unless = "huge" }, success = { mend = 1 } }',
        "action, A, does #1, roll, unless #1",
        "size = huge",
    ),
    (SAVED_AGAINST + 'success = { damage = "2d6" }', "action, A, success", "write failure"),
    (
        AIMED + 'does = { roll = { target_save = "con", dc = 9 }, success = { grant = "Slow" } }' + SLOWING,
        "action, A, does #1, success",
        "write failure",
    ),
    ('[rule.A]\nmodifiers = { on = "scan", bonus = 2 }\nto = "allies"', "rule, A, to", "group in each"),
    ('[feat.A]\nmodifiers = { on = "scan", bonus = 2 }\ntarget = "ally"', "feat, A, target", "group in each"),
    (
        '[system.shield]\ndamaged.modifiers = { on = "shots", bonus = -1 }',
        "system, shield",
        "nearly “shields”",
    ),
    ('[property."zap 2"]\nmodifiers = { on = "damage", bonus = 2 }', "property, zap 2", "out of the name"),
    (
        '[counter.C]\n[action.A]\ndoes = { counter = "C", add = 1, becomes = 2 }',
        "action, A, does #1",
        "add does nothing",
    ),
    ('[gambit.Patch]\ncost = "free"', "gambit, Patch", '[action."Patch"]'),
    ('[rule.Maintain]\nneeds = "below half"', "rule, Maintain", '[gambit."Maintain"]'),
]
MEANT = [
    '[rule.A]\nmodifiers = { on = "attack", bonus = 2, needs = ["size = tiny or size = small", "str >= 3"] }',
    '[rule.A]\nmodifiers = { on = "attack", bonus = 2, needs = "str score >= 16 or weapons damage = major" }',
    SAVED_AGAINST + 'success = { damage = "1d6" }\nfailure = { damage = "2d6" }',
    SAVED_AGAINST + 'success = { damage = "1d6", to = "self" }',
    '[system.shielding]\ndamaged.modifiers = { on = "shots", bonus = -1 }',
    AIMED + 'gives = { on = "attack", edge = "disadvantage" }\nto = "self"',
    AIMED + 'gives = { on = "attack", edge = "advantage" }',
    AIMED + 'roll = { check = "ram", dc = 12 }\nfailure = { worsen = "propulsion" }',
    AIMED + 'does = [{ damage = "2d6", to = "target" }, { grant = "Slow" }]' + SLOWING,
    SAVED_AGAINST + 'gives = { on = "attack", edge = "disadvantage" }\nfailure = { do = "seize crosshairs" }',
    BRACE + "\nrounds = 1",
    '[action.A]\ndoes = { do = "lose crosshairs" }',
    '[action.Patch]\ncost = "free"',
    '[property.lock]\nmode = { save = "speed", on_save = "half" }',
    '[modification.Probe]\nincludes = "Scanner Mk I"',
    '[rule.A]\nmodifiers = { against = "damage", bonus = -3, needs = "by primary" }',
    '[rule.A]\nmodifiers = { on = "damage", bonus = 3, needs = "primary" }',
    '[action."Boost engines"]\nrounds = 2',
    "[modification.Ram]\nprice = 100",
    '[gambit.A]\ngives = { on = "contest", bonus = 5 }\ndoes = { worsen = "propulsion" }',
    '[gambit.A]\ndoes = [{ do = "seize crosshairs" }, { grant = "Slow" }]' + SLOWING,
    '[feat.A]\nmodifiers = { on = "Push It", bonus = 2 }',
    '[reaction.A]\nwhen = "save fails"\ngives = { on = ["speed save", "Push It"], bonus = 2 }',
]


@pytest.mark.parametrize(("text", "place", "advice"), SLIPS)
def test_a_slip_is_refused_with_its_place_and_what_to_write(text, place, advice):
    with pytest.raises(Refusal) as caught:
        read_pack(text.encode(), "house.toml")
    assert str(caught.value).startswith(f"{place}: ")
    assert advice in str(caught.value)
    assert read_pack(text.encode(), "house.toml", is_new=False).name == "house"


@pytest.mark.parametrize("text", MEANT)
def test_what_only_looks_like_a_slip_is_accepted(text):
    assert read_pack(text.encode(), "house.toml").name == "house"


def test_a_modification_cannot_be_made_every_ships():
    with pytest.raises(Refusal, match="For every ship, write a rule"):
        read_pack(b'[modification.A]\neveryone = true\nmodifiers = { on = "scan", bonus = 2 }', "house.toml")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[rule.A]\nbonus = 2", "rule, A, bonus: this key belongs under modifiers or gives."),
        ("[action.A]\ndc = 12", "action, A, dc: this key belongs under roll."),
        ('[action.A]\ndamage = "1d6"', "action, A, damage: this key belongs under does, success or failure."),
        ('[system.a]\nwhen = "hits"', "system, a, when: this key belongs under damaged or major."),
        ("[action.A]\nhull = 40", "action, A, hull: there is no such key. Move it, or remove it."),
        ('[[action]]\nname = "A"', 'action: put each under its name, as in [action."Its name"].'),
    ],
)
def test_a_key_in_the_wrong_place_is_told_where_it_belongs(text, message):
    with pytest.raises(Refusal) as caught:
        read_pack(text.encode(), "house.toml")
    assert str(caught.value) == message


async def test_a_slip_with_another_packs_effect_is_not_taken_for_an_unknown_name(table):
    await bring(table.gm, SLOWING, "Base")
    said = await table.gm.refused("pack import", file=upload(AIMED + 'does = { grant = "Slow" }'))
    assert "who gets it" in said


async def test_a_pack_that_was_kept_with_a_slip_is_still_chosen_and_moves_with_its_campaign(
    table, monkeypatch
):
    gm = table.gm
    assert "would never count" in await gm.refused("pack import", file=upload(BRACE))
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr(pack_layers, "slips_over", lambda *packs: {})
        earlier_release.setattr(Request, "short_job", in_this_process)
        await bring(gm, BRACE)

    await gm("campaign start", name="Rim")
    assert "Packs: House" in await gm("encounter settings", packs="House")
    file = await (await gm("campaign export")).file()
    elsewhere = table.guild.create_text_channel("annex")
    await gm("campaign import", file=("rim.json", file), name="Core", where=elsewhere)
    assert "House" in await gm("encounter settings", where=elsewhere)


async def in_this_process(request, job):
    return job()
