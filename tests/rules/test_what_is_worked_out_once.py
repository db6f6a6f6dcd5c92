"""What a design or a layout keeps follows every change of what it was worked out from."""

from bot.rules.combat.weapon_figures import modes_of
from bot.rules.features import counters
from bot.rules.features.context import Context
from bot.rules.gm.moves import Harm, SetSystem
from bot.rules.memory import Memory
from tests.rules.battle import FOE, HERO, crew, gun, shootout

PACK = """
name = "Test"

[modification.Capacitor]
modifiers = [{ on = "defense", bonus = 3, needs = "surge" }, { on = "defense", bonus = "capacitor" }]

[feat.Tinkerer]
says = "one more charge"

[effect.Surge]
rounds = 1

[action.Overload]
does = { grant = "Surge" }

[counter.Charge]
max = "1 + 10 * capacitor + 100 * surge + 1000 * tinkerer + weapons damage"

[property.leeching]
mode = { ammunition = "1 + hull lost" }
"""


def test_a_condition_on_an_effect_follows_its_coming_and_going():
    battle = shootout({"modifications": ["Capacitor"]}, pack=PACK)
    assert battle.at().defense == 11
    assert battle.act("Overload").at().defense == 14
    assert battle.next_round().at().defense == 11


def test_an_amount_follows_the_ships_fittings_effects_and_damage():
    battle = shootout({"modifications": ["Capacitor"]}, pack=PACK)
    assert [counters.maximum(battle.at(id_), "charge") for id_ in (HERO, FOE)] == [11, 1]
    assert counters.maximum(battle.act("Overload").at(), "charge") == 111
    assert counters.maximum(battle.play(SetSystem(HERO, "weapons", 2)).at(), "charge") == 113


def test_an_amount_that_names_a_feat_is_read_for_each_crewmember():
    at = shootout({"crew": crew({}, features=["Tinkerer"])}, pack=PACK).at()
    assert [counters.maximum(at.by(member), "charge") for member in at.ship.crew] == [1001, 1]


def test_a_modes_ammunition_follows_the_fight():
    battle = shootout({"weapons": [gun("leeching")]}, pack=PACK)
    assert modes_of(battle.at().with_weapon(0))[1].ammunition == 1
    assert modes_of(battle.play(Harm(HERO, "4")).at().with_weapon(0))[1].ammunition == 5


def test_twins_share_a_layout_and_each_keeps_its_own_secret():
    fitted = {"modifications": ["Capacitor"]}
    encounter = shootout(fitted, fitted, pack=PACK).encounter
    for ship in encounter.ships.values():
        [applied] = Context(encounter, ship).modifiers(("defense",))
        assert (applied.secret_of, applied.holder.ship) == (ship.id, ship)


def test_a_full_memory_drops_its_oldest():
    memory = Memory(2)
    assert [memory.keep(key, key.upper()) for key in "abc"] == ["A", "B", "C"]
    assert memory == {"b": "B", "c": "C"}
