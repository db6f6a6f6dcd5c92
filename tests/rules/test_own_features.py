"""A ship's own features and a crew's feats, which no GM has chosen, reach no further than their fight."""

import pytest

from bot.imports.ship_file import read_sheet
from bot.rules.gm_moves import SetOutcome
from bot.rules.refusal import Refusal
from bot.ui.cards.sheet import sheet_lines
from tests.rules.battle import ANN, ENEMIES, FOE, THIRD, pair, seated, shootout


def test_a_ship_that_sets_play_going_again_is_asked_about_its_reaction():
    pack = '[reaction.Brace]\nwhen = "encounter starts"\nneeds = "players"\ndoes = { say = "Braced." }'
    battle = shootout(pack=pack).turn_of(FOE).play(SetOutcome(FOE, "destroyed"))
    pilot = seated(ANN, "Pilot", "pilot", reactions={"brace": "ask"})
    battle.add("Third", ENEMIES, players=[pilot])
    assert [(choice.kind, choice.ship) for choice in battle.encounter.choices] == [("reaction", THIRD)]


def test_the_sheet_says_what_own_features_do_whatever_they_say_of_themselves():
    doom = {"when": "turn starts", "does": {"damage": "9d6", "to": "enemies"}}
    own = {
        "rule": {"the sheet": doom | {"says": "only paint"}},
        "effect": {"Shine": {"says": "it gleams", "modifiers": {"on": "defense", "bonus": 17}}},
        "system": {"galley": {"damaged": {"modifiers": {"on": "shots", "bonus": 5}}}},
    }
    text = "\n".join(sheet_lines(pair({"features": own}).at()))
    assert ("9d6" in text, "+17" in text, "+5" in text) == (True, True, True)


def test_own_features_have_a_limit_of_length():
    wordy = {f"Rule {n}": {"when": "hits", "does": [{"say": "x" * 300}] * 2} for n in range(40)}
    with pytest.raises(Refusal, match="the most is 20,000"):
        read_sheet({"name": "Ship", "features": {"rule": wordy}})
