import pytest

from bot.rules.gm.moves import SetSystem
from bot.rules.rolls.checks import Check
from bot.rules.terms import DAMAGED
from tests.rules.battle import ANN, HERO, crew, pair, seated


def added(skill, **hero):
    return pair(hero).play(Check(HERO, skill), 10).totals[0] - 10


@pytest.mark.parametrize(
    ("skill", "proficient", "expert"),
    [
        ("boost", ["Cryogenic Capacitor Mk I"], ["Cryogenic Capacitor Mk II"]),
        ("ram", ["Hardened Prow"], ["Boarding Harpoon"]),
        ("hide", ["Sensor Dampener"], ["Active Camouflage"]),
        ("hide", ["Stealth Device"], ["Sensor Dampener", "Stealth Device"]),
        ("patch", ["Damage Control System"], ["Automated Protocols"]),
        ("regulation", ["Power Converter Mk I"], ["Power Converter Mk II"]),
        ("astrogation", ["Navcomputer"], ["Navcomputer, Mark II"]),
        ("data", ["Comms Package Mk I"], ["Comms Package Mk II"]),
        ("probe", ["Scanner, Premium"], ["Scanner, Prototype"]),
        ("scan", ["Scanner Mk I"], ["Scanner Mk II"]),
        ("scan", ["Scanner, Mark I", "scanner mk 1"], ["scanner mk 2"]),
        ("impress", ["Impressive Interior"], ["Impressive Interior", "Impressive Exterior"]),
        ("impress", ["Impressive Exterior"], ["Impressive Interior", "Impressive Exterior"]),
        ("interfere", ["Comms Suppressor Mk I"], ["Comms Suppressor Mk II"]),
        ("menace", ["Threatening Design"], ["Threatening Hardware"]),
        ("swindle", ["Disguised Features"], ["Disguised Features", "Secondary Transponder Code"]),
        ("swindle", ["Secondary Transponder Code"], ["Disguised Features", "Secondary Transponder Code"]),
    ],
)
def test_modifications_equip_a_skill_proficiently_or_expertly(skill, proficient, expert):
    assert [added(skill, modifications=fitted) for fitted in ([], proficient, expert)] == [0, 2, 4]


@pytest.mark.parametrize(("stated", "expected"), [("half", 2), ("expert", 4)])
def test_the_better_of_a_modification_and_a_stated_skill_counts(stated, expected):
    assert added("scan", modifications=["Scanner Mk I"], skills={"scan": stated}) == expected


@pytest.mark.parametrize(("piloting", "expected"), [("none", 0), ("proficient", 3), ("expert", 6)])
def test_maneuvering_is_equipped_by_the_pilots_own_piloting(piloting, expected):
    assert (
        added("maneuvering", crew=crew({"piloting": "expert"}, piloting=piloting, proficiency=3)) == expected
    )


@pytest.mark.parametrize(
    ("skill", "own"),
    [
        ("maneuvering", "piloting"),
        ("patch", "mechanic's kit"),
        ("regulation", "mechanic's kit"),
        ("astrogation", "technology"),
        ("probe", "investigation"),
        ("scan", "perception"),
        ("impress", "persuasion"),
        ("interfere", "slicer's kit"),
        ("menace", "intimidation"),
        ("swindle", "deception"),
    ],
)
def test_a_stand_in_is_the_crewmembers_own_modifier_at_disadvantage_and_nothing_of_the_ships(skill, own):
    scores = dict.fromkeys(("dex", "con", "int", "wis", "cha"), 20)
    hero = {"crew": crew(modifiers={own: 7}), "skills": {skill: "expert"}, "bonuses": {skill: 1}, **scores}
    assert pair(hero).play(Check(HERO, skill, stand_in=True), 15, 4).totals == [11]


@pytest.mark.parametrize("roll", ["boost", "ram", "hide", "data", "wis", "dex save"])
def test_other_rolls_have_no_stand_in(roll):
    assert "without stand_in" in pair().refusal(Check(HERO, roll, stand_in=True))


def test_a_stand_in_escapes_the_ships_damaged_systems():
    battle = pair().play(SetSystem(HERO, "sensors", DAMAGED))
    assert battle.play(Check(HERO, "scan", stand_in=True, edge="advantage"), 9).totals == [9]


def test_a_stand_in_with_no_modifier_on_record_adds_nothing_and_says_so():
    battle = pair().play(Check(HERO, "scan", stand_in=True), 9, 12)
    assert battle.totals == [9]
    assert "none on record" in battle.told


def test_with_nobody_named_the_best_stand_in_aboard_rolls():
    hero = {"crew": crew({"modifiers": {"mechanic's kit": 6}}, proficiency=5)}
    assert pair(hero).play(Check(HERO, "patch", stand_in=True), 9, 12).totals == [15]


def test_a_player_stands_in_with_their_own_modifier_and_no_other():
    ann = seated(ANN, "Pilot", "pilot", modifiers={"mechanic's kit": 1})
    hero = {"crew": crew({"modifiers": {"mechanic's kit": 6}}), "players": [ann]}
    assert pair(hero).play(Check(HERO, "patch", stand_in=True), 9, 12, by=ANN).totals == [10]


@pytest.mark.parametrize(("own", "advised"), [(9, True), (2, False)])
def test_a_check_says_when_the_stand_in_has_better_odds(own, advised):
    battle = pair({"crew": crew(modifiers={"perception": own})}).play(Check(HERO, "scan", dc=15), 10)
    assert ("56% against 30%" in battle.told, "stand" in battle.told) == (advised, advised)
