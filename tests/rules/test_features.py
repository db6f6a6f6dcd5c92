"""The model of a feature: triggers, reactions, costs and their bounds."""

from dataclasses import replace

import pytest

from bot.rules.combat.attacks import Attack, Critical
from bot.rules.combat.volleys import Volley
from bot.rules.gm.effects import SCENE, EndEffect, GrantEffect
from bot.rules.gm.figures import SetFigure
from bot.rules.gm.moves import Harm
from bot.rules.missions.state import Arrival
from bot.rules.round.actions import Action
from bot.rules.round.gambit_phase import Gambit
from bot.rules.round.questions import React
from bot.rules.scene import AddShip
from bot.rules.visibility.view import View
from tests.legal import legal_moves
from tests.rules.battle import ANN, BO, FOE, HERO, THIRD, crew, duel, pair, seated, sheet, shootout

JINK = """
[reaction.Jink]
everyone = false
when = "is hit"
gives = { on = "defense", bonus = "1d6" }
"""


def under_fire(setting=None, pack=JINK):
    """On Foe's turn. Ann flies Hero, which has Jink and Defense 10; Foe hits at +2."""
    pilot = seated(ANN, "Pilot", "pilot", reactions={"jink": setting} if setting else {})
    return shootout({"modifications": ["Jink"], "players": [pilot]}, pack=pack).turn_of(FOE)


@pytest.mark.parametrize(
    ("faces", "hull", "reacted"),
    [
        ((10, 3), 100, True),
        ((10, 2, 5), 95, True),
        ((13, 6), 100, True),
        ((14, 5), 95, False),
        ((7,), 100, False),
    ],
)
def test_a_reaction_is_used_by_itself_only_where_it_could_change_the_result(faces, hull, reacted):
    battle = under_fire().play(Attack(FOE), *faces)
    assert (battle.hero.hull, "reacts with **Jink**" in battle.told, battle.encounter.choices) == (
        hull,
        reacted,
        [],
    )


def test_no_bonus_turns_a_critical_hit():
    assert "Jink" not in under_fire().play(Attack(FOE, on_crit="damage"), 20, 1, 1).told


def test_each_crewmember_has_one_reaction_a_round():
    battle = shootout({"modifications": ["Jink"], "size": "small"}, pack=JINK).turn_of(FOE)
    assert battle.play(Volley(FOE), 10, 6, 10, 5).hero.hull == 95


def test_a_reaction_that_is_off_is_never_used():
    assert under_fire("off").play(Attack(FOE), 10, 5).hero.hull == 95


@pytest.mark.parametrize(("use", "faces", "hull"), [(True, (3,), 100), (True, (2, 5), 95), (False, (5,), 95)])
def test_a_reaction_that_asks_holds_the_shot_and_keeps_its_die(use, faces, hull):
    battle = under_fire("ask").play(Attack(FOE), 10)
    assert ("**hit**" in battle.told, battle.awaited) == (True, [HERO])
    assert "Only its crew" in battle.refusal(React(HERO), by=BO)
    assert "waiting" in battle.refusal(Attack(FOE))

    battle.play(React(HERO, use), *faces, by=ANN)

    assert (battle.hero.hull, battle.foe.this_round.fired, battle.awaited) == (hull, [0], [FOE])
    assert ("fires" in battle.told, battle.step.rolls) == (False, [])
    assert "no reaction waiting" in battle.refusal(React(HERO), by=ANN)


def test_a_question_that_was_stored_without_the_name_of_its_reaction_is_answered():
    battle = under_fire("ask").play(Attack(FOE), 10)
    [choice] = battle.encounter.choices
    battle.encounter.choices = [replace(choice, interrupted=replace(choice.interrupted, asked=()))]
    assert battle.play(React(HERO, use=False), 5, by=ANN).hero.hull == 95
    assert battle.encounter.choices == []


@pytest.mark.parametrize("another_asks", [None, "ask"])
def test_a_ship_of_a_wave_holds_a_reaction_that_would_ask_as_it_comes_in(another_asks):
    pack = '[reaction.Jink]\neveryone = false\nwhen = "encounter starts"\ndoes = { mend = "1d4" }'
    pilot = {"name": "Pilot", "seat": "pilot", "features": ["Jink"], "reactions": {"jink": "ask"}}
    battle = shootout(
        {"players": [seated(ANN, "Pilot", "pilot", reactions={"x": another_asks or "off"})]}, pack=pack
    )
    battle.play(AddShip(sheet("Raider", crew=[pilot]), arrival=Arrival(round=2))).next_round()
    assert "Raider holds its reaction" in battle.told_in_public
    assert (battle.encounter.round, battle.encounter.choices) == (2, [])


def test_a_volley_asks_at_each_shot_and_keeps_what_the_earlier_ones_did():
    battle = under_fire("ask").play(Volley(FOE), 18, 4, 10)
    assert battle.hero.hull == 96
    assert battle.play(React(HERO, use=False), 5, by=ANN).hero.hull == 91
    assert battle.encounter.volley is None


def test_the_gms_next_answers_a_reaction_by_using_it():
    assert under_fire("ask").play(Attack(FOE), 10).next(6).hero.hull == 100


def test_a_shot_that_the_gm_has_made_a_miss_meanwhile_is_told_anew():
    battle = under_fire("ask").play(Attack(FOE), 10).play(GrantEffect(HERO, "Cover", ("defense",), bonus=5))
    assert "**miss**" in battle.play(React(HERO), by=ANN).told


def test_a_reaction_can_ask_in_the_middle_of_a_critical_hits_answer():
    brace = '[reaction.Jink]\nwhen = "takes damage"\ngives = { against = "damage", resist = true }'
    battle = under_fire("ask", brace).play(Attack(FOE), 20).play(Critical(FOE), 8, 8)
    assert battle.play(React(HERO), by=ANN).hero.hull == 92
    assert battle.encounter.choices == []


def test_a_reaction_can_ask_while_the_round_moves_on():
    pack = '[reaction.Jink]\nwhen = "turn starts"\nneeds = "hull lost > 0"\ndoes = { mend = "1d4" }'
    battle = under_fire("ask", pack).play(Harm(HERO, "10")).next()
    assert (battle.encounter.round, battle.awaited) == (2, [HERO])
    assert (battle.play(React(HERO), 3, by=ANN).hero.hull, battle.encounter.turn) == (93, HERO)


@pytest.mark.parametrize(("faces", "hull"), [((5, 12, 6), 97), ((5, 9, 6), 94)])
def test_an_edge_after_a_failed_save_is_one_more_d20(faces, hull):
    pack = '[reaction.Lucky]\nwhen = "save fails"\ngives = { on = "save", edge = "advantage" }'
    battle = shootout({"weapons": [{"name": "Mine", "damage": "1d6", "save": "dex"}]}, pack=pack)
    assert battle.play(Attack(HERO), *faces).foe.hull == hull


AIMED = """
[feat."Aimed shot"]
when = "on a shot"
cost = "bonus action"
uses = 1
gives = [{ on = "attack roll", bonus = "1d4" }, { on = "damage", bonus = 3 }]
success = { worsen = "comms", to = "target" }
"""


def test_a_feature_added_to_a_shot_is_its_learners_and_counts_for_that_shot_alone():
    battle = shootout({"crew": crew({}, {"features": ["Aimed shot"]})}, pack=AIMED)
    # A d20 + 2 + 1d4 meets Defense 10 with the mean of 14 to 17 faces.
    chance = View.of_gm(battle.encounter).preview(HERO, Action(HERO, "Aimed shot")).chance
    assert chance == pytest.approx(15.5 / 20)

    battle.play(Attack(HERO, using="Aimed shot"), 5, 3, 4)

    assert (battle.foe.hull, battle.foe.condition.systems) == (93, {"comms": 1})
    assert (battle.hero.this_round.acted, battle.hero.this_round.bonus_acted) == (["Gunner 2"], ["Gunner 2"])
    assert battle.play(Attack(HERO), 10, 4).foe.hull == 89
    assert "no uses left" in battle.next_round().refusal(Attack(HERO, using="Aimed shot"))


def test_what_was_added_to_a_shot_outlasts_the_question_of_its_critical_hit():
    battle = shootout({"crew": crew({"features": ["Aimed shot"]})}, pack=AIMED)
    assert battle.play(Attack(HERO, using="Aimed shot"), 20, 1).play(Critical(HERO), 4, 4).foe.hull == 89


def test_a_turn_waits_for_a_bonus_action_that_could_still_be_taken():
    pack = '[action.Vent]\ncost = "bonus action"\ndoes = { say = "Steam." }'
    battle = shootout({"size": "small"}, pack=pack).play(Attack(HERO), 2)
    assert battle.awaited == [HERO]
    assert battle.act("Vent").awaited == [FOE]


def test_what_costs_nothing_is_used_once_a_round():
    battle = shootout(pack='[action.Taunt]\ncost = "free"\ndoes = { say = "Ha." }').act("Taunt")
    assert (battle.hero.this_round.acted, "once a round" in battle.refusal(Action(HERO, "Taunt"))) == (
        [],
        True,
    )


def test_a_counter_is_spent_and_refuses_when_it_is_short():
    pack = '[counter.Power]\nstart = "tier + 3"\n[action.Surge]\nspend = { Power = 2 }\ndoes = { mend = 5 }'
    battle = shootout(pack=pack).act("Surge")
    assert "has 1 of the 2 Power" in battle.refusal(Action(HERO, "Surge"))
    assert battle.play(SetFigure(HERO, "power", 2)).allows(Action(HERO, "Surge"))


def test_features_that_set_each_other_off_stop_and_say_so():
    pack = '[rule.Thorns]\nwhen = "takes damage"\ndoes = { damage = 1, to = "target" }'
    battle = shootout(pack=pack).play(Attack(HERO), 10, 1)
    assert (battle.hero.hull, battle.foe.hull, battle.told.count("stop here")) == (97, 97, 1)


def test_a_ship_can_come_back_from_0_hull():
    pack = '[rule.Stubborn]\nwhen = "hull reaches 0"\nuses = 1\ndoes = { mend = 1 }'
    battle = shootout(None, {"hull": 4}, pack=pack).play(Attack(HERO), 10, 5)
    assert (battle.foe.status, battle.foe.hull) == ("fighting", 1)
    assert battle.play(Attack(HERO), 10, 5).foe.status == "destroyed"


def test_a_closed_ships_own_feature_is_never_named_or_offered_in_public():
    own = {"gambit": {"Ghost Step": {"gives": {"against": "attack", "bonus": -3}, "rounds": 1}}}
    battle = duel({"owner": ANN}, {"features": own}).play(Gambit(HERO, "Pass"))
    public = View.public(battle.encounter)
    assert "Ghost Step" not in [each.name for each in public.gambits(FOE)]
    assert "no such gambit" in duel(None, {"features": own}).refusal(Gambit(HERO, "Ghost Step"))

    told = (
        battle.play(Gambit(FOE, "Ghost Step")).told_in_public + battle.play(Attack(HERO), 10).told_in_public
    )

    assert ("Ghost" in told, "− 3" in told, "Ghost Step" in battle.told) == (False, True, True)
    assert View.public(battle.encounter).sighting(FOE).effects == []


def test_an_effect_of_a_ships_own_works_on_another_ship():
    own = {"action": {"Jam": {"target": "enemy", "to": "target", "gives": {"on": "attack", "bonus": -4}}}}
    assert shootout({"features": own}).act("Jam").turn_of(FOE).play(Attack(FOE), 10).totals == [8]


def test_an_effect_on_the_scene_reaches_ships_that_arrive_later():
    battle = pair(gambits="off").play(GrantEffect(SCENE, "Glare", ("attack",), bonus=-2)).add("Third").next()
    assert battle.turn_of(THIRD).play(Attack(THIRD), 5).totals == [5]
    assert battle.play(EndEffect(SCENE, "glare")).play(Attack(THIRD), 5).totals == [7]


def test_a_stat_blocks_figures_stand_as_printed():
    printed = {"name": "Cannon", "damage": "2d6+3", "to_hit": 6, "properties": ["heavy"]}
    battle = shootout({"weapons": [printed], "str": 18, "bonuses": {"attack": 2}}, {"damage_reduction": 4})
    assert (battle.play(Attack(HERO), 4, 5, 5).totals, battle.foe.hull) == ([10], 91)


def test_legal_moves_are_those_that_would_be_allowed():
    battle = duel(contest=(1, 20))
    names = {move.name for move in legal_moves(battle.encounter, battle.hero)}
    assert names == {
        "Ready Fire",
        "Defensive Maneuver",
        "Displasive Maneuver",
        "Evasive Maneuver",
        "Push It",
        "Escape",
        "Pass",
    }
