"""A ship's own features and a crew's feats, which no GM has chosen, reach no further than their fight."""

import pytest

from bot.imports.ship_file import read_sheet
from bot.rules.combat.attacks import Attack
from bot.rules.features.effects import Effect
from bot.rules.gm.moves import SetOutcome
from bot.rules.packs.ruleset import Ruleset
from bot.rules.refusal import Refusal
from bot.rules.visibility.view import View
from bot.ui import offers
from bot.ui.cards.sheet import sheet_lines
from tests.rules.battle import ANN, ENEMIES, FOE, HERO, THIRD, crew, gun, pair, seated, shootout


def lent(does):
    """Hero's menu, once Foe has granted it an effect that can be chosen."""
    own = {
        "action": {"Lend": {"target": "enemy", "does": {"grant": "Gift", "to": "target"}}},
        "effect": {"Gift": {"when": "chosen", "does": does}},
    }
    battle = shootout(None, {"features": own}).turn_of(FOE).act("Lend", ship=FOE).next_round()
    view = View.of_gm(battle.encounter)
    return next(
        each.words[1] for each in offers.actions(view, view.context(HERO), FOE) if each.name == "Gift"
    )


def test_the_words_for_a_granted_feature_are_not_those_of_its_namesake_at_another_table():
    assert "1d4" in lent({"mend": "1d4"})
    assert "3d6" in lent({"mend": "3d6"})


def test_the_names_of_feats_cannot_stand_for_an_effect():
    ruleset = Ruleset("default", ())
    ruleset.of_character(("effect", "forfeit"))
    assert ruleset.of_effect(Effect("Forfeit", "forfeit")).held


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


def spying(effect, **action):
    action = action or {"does": {"grant": "Tap", "to": "target"}}
    own = {"action": {"Plant": {"target": "enemy", **action}}, "effect": {"Tap": effect}}
    return read_sheet({"name": "Spy", "features": own})


READS_HULL = {"modifiers": {"on": "attack", "bonus": "hull"}}


@pytest.mark.parametrize(
    ("effect", "action"),
    [
        (READS_HULL, {}),
        ({"when": "turn starts", "does": {"then": {"say": "Over 50.", "needs": "hull > 50"}}}, {}),
        ({"when": "turn starts", "does": {"mend": "defense", "to": "enemies"}}, {}),
        ({"when": "turn starts", "spend": {"hull dice": 3}, "does": {"say": "Three."}}, {}),
        ({"when": "turn starts", "needs": "homing", "does": {"say": "Homing."}}, {}),
        (READS_HULL, {"roll": {"target_save": "con", "dc": 30}, "failure": {"grant": "Tap"}}),
        (READS_HULL, {"does": {"to": "enemies", "one_of": [{"grant": "Tap"}]}}),
        ({}, {"to": "target", "gives": {"on": "attack", "bonus": "shields"}}),
    ],
)
def test_what_a_ship_puts_on_an_opponent_cannot_read_its_sheet(effect, action):
    with pytest.raises(Refusal, match="can be a secret"):
        spying(effect, **action)


@pytest.mark.parametrize(
    ("effect", "action"),
    [
        ({"modifiers": {"on": "attack", "bonus": "-size", "needs": "below half"}}, {}),
        (
            {"modifiers": {"on": "attack", "bonus": "-n"}},
            {"does": {"grant": "Tap", "to": "target", "n": "tier"}},
        ),
        (READS_HULL, {"does": [{"grant": "Tap"}, {"damage": "1d6", "to": "target"}]}),
        (READS_HULL, {"target": "ally", "does": {"grant": "Tap"}}),
    ],
)
def test_an_effect_may_read_what_all_can_see_or_a_sheet_of_its_own_side(effect, action):
    assert spying(effect, **action).features


def test_a_feature_whose_roll_raises_a_question_is_still_named():
    pack = '[reaction.Brace]\nwhen = "save fails"\ngives = { on = "save", bonus = 20 }'
    pilot = seated(ANN, "Pilot", "pilot", reactions={"brace": "ask"})
    battle = shootout({"players": [pilot]}, {"weapons": [gun("ionizing")]}, pack=pack).turn_of(FOE)
    assert "Foe's **ionizing**" in battle.play(Attack(FOE), 15, 1, 2).told
    assert battle.encounter.choices[0].kind == "reaction"


def test_a_feat_that_several_aboard_have_counts_once_for_the_ships_figures():
    pack = """
    [feat]
    Wary.modifiers = { on = "defense", bonus = 1 }
    Helm = { seat = "pilot", modifiers = { on = "defense", bonus = 4 } }
    Keen.modifiers = { on = "attack", bonus = 3 }
    """
    gunner = {"features": ["Wary", "Helm"]}
    battle = shootout({"crew": crew(gunner, gunner, features=["Keen"])}, pack=pack)
    assert battle.at().defense == 11
    assert battle.play(Attack(HERO, crew="Gunner 1"), 2).totals == [4]
