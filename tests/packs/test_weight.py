"""The limits on work count a table's packs together."""

import pytest

from bot.imports.pack_file import read_pack
from bot.imports.pack_layers import require_fit
from bot.rules.refusal import Refusal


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
        (many(76, "rule", on("attack"), on("attack roll")), "modifiers on “a d20”.* 152 parts"),
        (
            many(38, "rule", on("damage", "9d9"), on("fire damage", "9d9")),
            "modifiers on “damage”.* 152 parts",
        ),
        (many(151, "action", SAY, SAY), "gambits and actions.* 302 parts"),
        (many(16, "action", *[f'target = "ally"\n{SAY}'] * 2), "gambits and actions.* 320 parts"),
        (many(76, "rule", *[f'when = "round starts"\n{SAY}'] * 2), "“round starts”.* 152 parts"),
    ],
)
def test_packs_that_each_fit_are_refused_where_together_they_weigh_too_much(texts, excess):
    packs = [read_pack(text.encode(), f"Pack {n}.toml") for n, text in enumerate(texts)]
    with pytest.raises(Refusal, match=excess):
        require_fit([pack.stored for pack in packs])
