"""A card tells each outcome in one line, with its working below in small text."""

import re

import pytest

from bot.rules.combat.attacks import Attack
from bot.rules.combat.volleys import Volley
from bot.rules.round.actions import Action
from bot.rules.round.gambit_phase import Gambit
from bot.rules.visibility.copies import together
from bot.rules.visibility.events import Event
from bot.rules.visibility.telling import tell
from bot.rules.visibility.view import View
from tests.rules.battle import FOE, HERO, duel, gun, shootout


def told(battle, view=View.of_gm):
    passages = tell(battle.step.events, view(battle.encounter))
    return [line for outcome, working in passages for line in (outcome, *working)]


def test_a_hit_is_one_line_and_its_working_another():
    assert told(shootout().play(Attack(HERO), 15, 6)) == [
        "💥 Hero fires Gun at Foe: **hit**, **6** damage. Hull 94/100",
        "-# d20 (15) + 0 Sensors + 2 proficiency (Gunner) = **17** against Defense 10"
        " · Damage: 1d8 (6) = **6** energy",
    ]


def test_a_step_of_thousands_of_events_is_told_in_part_and_no_salvo_comes_out_short():
    battle = shootout().play(Attack(HERO), 15, 6)
    view, shot = View.of_gm(battle.encounter), battle.step.events
    news = [Event("The sky is {}.", (str(number),), "move", True) for number in range(499)]

    outcomes = [outcome for outcome, _ in tell([*news, *shot * 100], view)]
    assert "**100 hits** in 100 shots, **600** damage" in outcomes[-1]

    outcomes = [outcome for outcome, _ in tell(news * 9, view)]
    assert outcomes[500:] == ["*… and more: see /encounter log.*"]


def test_a_closed_sheet_stays_closed_in_the_outcome_and_the_working():
    battle = shootout(foe={"armor": "reinforced"}).play(Attack(HERO), 15, 6)
    assert "armor stops" in told(battle)[1]
    assert "**6** damage, cut to 1. Hull 99/100" in told(battle)[0]
    assert not re.search("armor|cut to|Defense|/100", " ".join(told(battle, View.public)))


def test_a_volley_is_one_outcome_with_a_line_of_working_for_each_shot():
    outcome, hit, miss = told(shootout().play(Volley(HERO), 15, 6, 2))
    assert outcome == "💥 Hero fires at Foe: **1 hit** in 2 shots, **6** damage. Hull 94/100"
    assert hit.startswith("-# Gun: d20 (15)")
    assert miss == "-# Other gun: d20 (2) + 0 Sensors + 2 proficiency (Gunner 2) = **4**, miss"


def test_a_contest_gives_its_winner_before_its_rolls():
    assert told(duel())[-3:] == [
        "🎯 **Hero has Crosshairs on Foe**",
        "-# Hero rolls Speed: d20 (20) + 0 Speed = **20**",
        "-# Foe rolls Speed: d20 (1) + 0 Speed = **1**",
    ]


@pytest.mark.parametrize(
    "played",
    [
        lambda: shootout().play(Volley(HERO, on_crit="damage"), 20, 3, 4, 15, 5),
        lambda: shootout().play(Attack(HERO, on_crit="comms"), 20, 3),
        lambda: shootout({"weapons": [gun("ionizing")]}).play(Attack(HERO), 15, 3, 2),
        lambda: shootout({"weapons": [gun("burst 2", "ammo 6")]}).play(Attack(HERO, None, 0, "burst"), 3, 4),
        lambda: shootout().play(Action(HERO, "Lock", FOE), 15, 5),
        lambda: duel().play(Gambit(HERO, "Ram"), 2, 3, 4),
        lambda: duel().play(Gambit(HERO, "Evasive Maneuver"), 2),
    ],
)
def test_every_figure_that_the_log_explains_is_on_the_card_and_no_die_is_in_an_outcome(played):
    battle = played()
    lines = told(battle)
    for working in re.findall(r"\d*d\d+ \(.*?\*\*\d+\*\*|(?:Defense|DC) \d+", battle.told):
        assert working in "\n".join(lines)
    assert not any(re.search(r"d\d+ \(", line) for line in lines if not line.startswith("-# "))


@pytest.mark.parametrize(
    ("names", "words"),
    [
        (["Cutter 2"], "Cutter 2"),
        (["Cutter 2", "Cutter 1"], "Cutter 1 and 2"),
        (["Cutter 1", "Cutter 2", "Cutter 3", "Cutter 5"], "Cutter 1–3 and 5"),
        (["Cutter", "Cutter 2"], "Cutter and Cutter 2"),
        (["Cutter 1", "Raider 2"], "Cutter 1 and Raider 2"),
    ],
)
def test_copies_are_named_together(names, words):
    assert together(names) == words
