"""The limits on work count a table's packs together."""

import pytest

from bot.imports.pack_file import read_pack
from bot.imports.pack_layers import require_fit
from bot.rules.refusal import Refusal
from tests.packs.house import play_by


def many(count, kind, *bodies):
    """A pack of so many features for each body."""
    return [
        "".join(f'[{kind}."Made {pack} {n}"]\n{body}\n' for n in range(count))
        for pack, body in enumerate(bodies)
    ]


def on(tag, bonus=1):
    return f'modifiers = {{ on = "{tag}", bonus = "{bonus}" }}'


SAY = 'does = { say = "So." }'


@pytest.mark.parametrize(
    ("texts", "excess"),
    [
        (many(301, "effect", "", ""), "602 features together"),
        (many(51, "rule", on("attack"), on("attack roll")), "modifiers on “a d20”.* 102 parts"),
        (
            many(26, "rule", on("damage", "9d9"), on("fire damage", "9d9")),
            "modifiers on “damage”.* 104 parts",
        ),
        (many(76, "action", SAY, SAY), "gambits and actions.* 152 parts"),
        (many(8, "action", *[f'target = "ally"\n{SAY}'] * 2), "gambits and actions.* 160 parts"),
        (many(51, "rule", *[f'when = "round starts"\n{SAY}'] * 2), "“round starts”.* 102 parts"),
    ],
)
def test_packs_that_each_fit_are_refused_where_together_they_weigh_too_much(texts, excess):
    packs = [read_pack(text.encode(), f"Pack {n}.toml") for n, text in enumerate(texts)]
    with pytest.raises(Refusal, match=excess):
        require_fit([pack.stored for pack in packs])


async def test_a_long_menu_has_the_open_entries_first_and_odds_on_every_page(table):
    await table.to_turns()
    locked = 'needs = "hidden"\ndoes = { say = "So." }'
    rolled = 'roll = { check = "scan", dc = 12 }\nsuccess = { say = "So." }'
    card = await table.ila.more(await play_by(table, "".join(many(15, "action", locked, rolled))))

    # Sensors +1 needs an 11.
    assert card.entry("Made 1 0")["label"] == "Made 1 0 · 50%"
    second = await table.ila.choose("More…", card)
    assert card.entry("Made 1 14")["label"] == "Made 1 14 · 50%"
    assert second.entry("Made 0 14")["label"] == "🔒 Made 0 14"
    assert (await table.ila.suggestions("use", "name", "made 1 14"))[0].startswith("Made 1 14 · 50%")
