"""A table's own features, which the autopilot can know only by what they do."""

from bot.autopilot.decisions import considering, decide
from bot.imports.pack_file import read_pack
from bot.rules.combat.attacks import Attack
from bot.rules.encounter import Encounter
from bot.rules.gm.figures import SetFigure
from bot.rules.packs.pack import builtin
from bot.rules.round.actions import Action
from bot.rules.round.rounds import Next
from bot.rules.ships.weapons import Weapon
from bot.rules.table_rules import TableRules
from tests.autopilot.scenes import ally, boat, enemy, fighter, make, whole_turn

DICE = "[counter.Dice]\nstart = 9\nmax = 9\n"
OVERCHARGE = (
    '[action.Overcharge]\nwhen = "on a shot"\nspend = { Dice = 1 }\ngives = { on = "damage", bonus = 6 }\n'
)
TWEAK = """[action.Tweak]
cost = "bonus action"
spend = { Dice = 1 }
gives = { on = "damage", bonus = 1 }
rounds = 1
"""


def first_turn(pack, own=None, *rulings):
    packs = (read_pack(f'name = "House"\n{pack}'.encode(), "house.toml") if isinstance(pack, str) else pack,)
    encounter = Encounter(rules=TableRules(gambits="off"), packs=packs)
    return make(encounter, ally(own or fighter()), enemy(boat(size="large", hull=500)), *rulings, Next())


def test_a_lone_pilot_takes_a_bonus_action_and_a_free_one_before_the_shot_that_they_help():
    free = '[action.Breathe]\ncost = "free"\ngives = { on = "attack roll", bonus = 2 }\nrounds = 1\n'
    moves = whole_turn(first_turn(DICE + TWEAK + free))
    assert set(moves[:2]) == {Action(1, "Tweak"), Action(1, "Breathe")}
    assert moves[2] == Attack(1, 2, 0, "normal")


def test_it_adds_to_a_shot_all_that_gains_and_nothing_that_loses():
    wild = """[action.Wild]
when = "on a shot"
gives = [{ on = "attack roll", bonus = -9 }, { on = "damage", bonus = 1 }]
"""
    steady = '[action.Steady]\nwhen = "on a shot"\ngives = { on = "attack roll", bonus = 2 }\n'
    assert decide(first_turn(DICE + OVERCHARGE + wild + steady), 1).using == "Overcharge+Steady"


def test_its_last_die_is_kept_for_the_feature_that_makes_most_of_it():
    assert decide(first_turn(DICE + OVERCHARGE + TWEAK), 1) == Action(1, "Tweak")
    scarce = first_turn(DICE + OVERCHARGE + TWEAK, None, SetFigure(1, "dice", 1))
    assert decide(scarce, 1) == Attack(1, 2, 0, "normal", using="Overcharge")


def test_it_leaves_alone_a_small_gain_that_would_run_a_counter_up_to_its_harm():
    surge = """[counter.Strain]
[rule.Burnout]
when = "counter changes"
needs = "strain >= 3"
does = { damage = "%d" }
[action.Surge]
cost = "free"
does = { counter = "Strain", add = 1 }
gives = { on = "damage", bonus = 2 }
rounds = 1
"""
    assert decide(first_turn(surge % 1), 1) == Action(1, "Surge")
    assert isinstance(decide(first_turn(surge % 12), 1), Attack)


def test_by_the_book_a_pilot_fires_on_an_attack_run_and_a_crew_cools_a_weapon_that_is_too_hot():
    assert decide(first_turn(builtin("sw5e")), 1).using == "Attack Run"
    burst = Weapon(name="Burst", damage="2d10", properties=("auto", "burst 2", "overheat 3"))
    encounter = first_turn(builtin("sw5e"), boat(weapons=(burst,), abilities={"dex": 18}))
    whole_turn(encounter)
    moves = whole_turn(make(encounter, Next()))
    assert moves.index(Action(1, "Cool", weapon=0)) < [type(move) for move in moves].index(Attack)


def test_a_decision_gives_way_for_each_action_that_a_crew_has_learned():
    actions = "".join(
        f'[action."Trick {number}"]\neveryone = false\ntarget = "enemy"\n'
        f'does = {{ damage = "{number + 9}", to = "target" }}\n'
        for number in range(40)
    )
    crew = [{"name": "Ace", "seat": "pilot", "features": [f"Trick {number}" for number in range(40)]}]
    encounter = first_turn(actions, fighter(crew=crew))
    assert len(list(considering(encounter, encounter.ships[1]))) > 40
    assert decide(encounter, 1) == Action(1, "Trick 39", 2)


def test_it_hands_back_no_action_to_a_friend_that_has_spent_none():
    guide = """[action.Guide]
target = "ally"
cost = "bonus action"
does = { do = "regain action", to = "target" }
"""
    moves = whole_turn(first_turn(guide, None, ally(fighter())))
    assert moves == [Attack(1, 2, 0, "normal"), Action(1, "Pass")]
