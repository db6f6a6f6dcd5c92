"""Damage that a feature deals with no roll."""

import pytest

from tests.packs.house import play_by

THORNS = 'when = "is missed"\ndoes = { damage = "2", to = "target" }\n'


@pytest.mark.parametrize(
    ("feature", "lead"),
    [
        ("[rule.Thorns]\n", "Cutter's Thorns"),
        ("[reaction.Thorns]\n", "Cutter reacts with Thorns"),
        ("[rule.Thorns]\nprivate = true\n", "Cutter's unknown feature"),
    ],
)
async def test_the_card_says_what_dealt_it(table, feature, lead):
    await play_by(table, feature + THORNS)
    await table.to_turns()
    said = await table.ila("attack", faces=[2])
    assert f"⚡ {lead}. Waywarden takes 2 energy damage: Hull 26/28" in said
