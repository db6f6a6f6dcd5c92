import pytest

from bot.imports.faults import explained
from bot.imports.ship_file import read_sheet, read_weapon
from bot.rules.refusal import Refusal
from bot.rules.ships.sheet import Sheet


def ship(**fields):
    return read_sheet({"name": "Test", **fields})


def refused(**fields):
    with pytest.raises(Refusal) as refusal:
        ship(**fields)
    return str(refusal.value)


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ({"SIZE": " Large "}, {"size": "large"}),
        (
            {"Shield": "Quick Charge", "Armour": "DEFLECTION"},
            {"shield": "quick-charge", "armor": "deflection"},
        ),
        ({"Ram Damage": "2D6"}, {"ram_damage": "2d6"}),
        ({"free-gambits": "push_it; RAM"}, {"free_gambits": ["Push It", "Ram"]}),
        ({"tier": "+2", "hull": 30.0}, {"tier": 2, "hull": 30}),
        ({"abilities": {"Strength": "16"}, "Wisdom": 15}, {"abilities": {"str": 16, "wis": 15}}),
        ({"speed": "+3", "sensors": "−1"}, {"abilities": {"dex": 16, "wis": 8}}),
        ({"speed": 2, "dex": 15}, {"abilities": {"dex": 15}}),
        ({"saves": "Strength, Speed"}, {"saves": ["str", "dex"]}),
        ({"skills": {"SCAN": "Expertise"}}, {"skills": {"scan": "expert"}}),
        ({"bonuses": {"Dexterity_Save": "+1"}}, {"bonuses": {"dex save": 1}}),
        ({"hull": None, "shields": " "}, {}),
        ({"weapons": [None], "crew": [None], "modifications": [None, " "], "free_gambits": [None]}, {}),
        ({"saves": [None, "Sensors"]}, {"saves": ["wis"]}),
        ({"bonuses": {"Speed rolls": 2, "Speed save": 1}}, {"bonuses": {"speed": 2, "dex save": 1}}),
        ({"weapons": ["Laser\u200b cannon"]}, {"weapons": ship(weapons=["Laser cannon"]).weapons}),
        ({"AC": 14, "hp": 20, "shield_points": 9}, {"defense": 14, "hull": 20, "shields": 9}),
        ({"armor_class": 14, "Hit Points": 20, "SP": 9}, {"defense": 14, "hull": 20, "shields": 9}),
        ({"Armour Class": 14, "maxHP": 20, "shields_max": 9}, {"defense": 14, "hull": 20, "shields": 9}),
        ({"level": 2, "mods": ["Armory"]}, {"tier": 2, "modifications": ["Armory"]}),
        ({"bonuses": {"ac": 1}, "stats": {"con": 12}}, {"bonuses": {"defense": 1}, "abilities": {"con": 12}}),
        ({"name": 1701}, {"name": "1701"}),
        (
            {"Crew": [{"Name": "Ila", "Seat": "Pilot", "Modifiers": {"Mechanics Kit": "3"}}]},
            {"crew": [{"name": "Ila", "seat": "pilot", "modifiers": {"mechanic's kit": 3}}]},
        ),
        (
            {"weapons": [{"Name": "X", "Damage": "1d6", "Positional": "Yes", "Properties": "Keen 1; heavy"}]},
            {
                "weapons": [
                    {"name": "X", "damage": "1d6", "positional": True, "properties": ["keen 1", "heavy"]}
                ]
            },
        ),
    ],
)
def test_data_as_people_type_it_reads_as_the_clean_form(typed, clean):
    assert ship(**typed) == Sheet.model_validate({"name": "Test"} | clean)


def test_one_weapon_or_crewmember_needs_no_list():
    sheet = ship(weapons={"name": "Laser cannon"}, crew={"name": "Ila", "seat": "pilot"})
    assert ([each.damage for each in sheet.weapons], [each.name for each in sheet.crew]) == (
        ["1d10"],
        ["Ila"],
    )


def test_a_name_alone_takes_the_catalogue_figures_for_the_size():
    (torpedo,) = ship(size="Huge", weapons=["proton TORPEDO"]).weapons
    assert (torpedo.name, torpedo.damage, torpedo.save) == ("Proton torpedo", "4d10", "dex")


def test_a_key_beside_a_catalogue_name_replaces_only_that_figure():
    bomb = read_weapon({"name": "Proton bomb", "damage": "1d4", "positional": "false"}, "small")
    assert (bomb.damage, bomb.has("positional"), bomb.save, bomb.traits) == ("1d4", False, "dex", {"dc": 15})
    assert read_weapon({"name": "Proton bomb", "save": "None"}, "small").save is None


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"str": "+3"}, "str: “+3” is a modifier. Give the score"),
        ({"abilities": {"Wisdom": "+2"}}, "abilities, wis: “+2” is a modifier"),
        ({"weapons": [{"name": "Laser cannon", "count": 2}]}, "List the weapon once for each"),
        ({"weapons": [{"name": "Laser cannon", "ammo": 2}]}, "ammo: this is one of its properties"),
        ({"action": {}}, "action: this key belongs under features."),
        ({"modification": "x"}, "modification: there is no such key. The nearest is “modifications”."),
        ({"bonuses": {"sensors": 1}}, "bonuses, sensors: this key belongs to the ship itself"),
        ({"crew": [{"name": "Ila", "seat": "pilot", "dex": 3}]}, "dex: this key belongs under modifiers."),
        ({"armr": "x"}, "armr: there is no such key. The nearest is “armor”."),
        ({"hp": 20, "hull": 30}, "hull: this is given twice, as “hp” and “hull”"),
        ({"abilities": {"hp": 20}}, "abilities, hp: this key belongs to the ship itself"),
        ({"armor": 14}, "armor: this is the kind of armor. Give a number under “defense”."),
        ({"shield": "30"}, "shield: this is the kind of shield. Give a number under “shields”."),
        ({"shields": "Fortress"}, "shields: this is a number of points. Give “fortress” under “shield”."),
        ({"name": " "}, "name: this is missing"),
        ({"tier": True}, "tier: “true” should be a whole number"),
        ({"hull": "1.000"}, "hull: “1.000” should be a whole number"),
        ({"hull": 2.5}, "hull: “2.5” should be a whole number"),
        ({"size": "big"}, "size: “big” should be tiny, small, medium, large, huge or gargantuan"),
        ({"tier": 1, "Tier": 2}, "tier: this is given twice, as “tier” and “Tier”"),
        ({"abilities": {"dex": 1, "Dexterity": 1}}, "abilities, dex: this is given twice"),
        ({"dex": 12, "abilities": {"dex": 14}}, "dex: this is given under abilities too"),
        ({"speed": 3, "abilities": {"dex": 10}}, "speed: +3 is not the modifier of dex “10”"),
        ({"speed": 350}, "speed: “350” should be a modifier, from -5 to +10"),
        ({"abilities": {"hull": 20}}, "abilities, hull: this key belongs to the ship itself"),
        ({"modifications": "Scanner, Mk I, Navcomputer"}, "should be a list"),
        ({"free_gambits": ["Loop"]}, "free_gambits #1: “Loop” should be Maintain, "),
        ({"weapons": ["Lazer cannon"]}, "not in the catalogue. Give its damage, or choose Laser cannon"),
        ({"weapons": [{"name": "X", "damage": "lots"}]}, "weapons #1, damage: "),
        ({"crew": [{"name": "Ila", "seat": "gunner"}]}, "crew: a crew has exactly one pilot"),
    ],
)
def test_a_fault_is_named_with_its_field(fields, message):
    assert message in refused(**fields)


def test_one_refusal_names_every_faulty_field():
    heading, *lines = refused(size="big", tier=9, colour="red", weapons=["Laser cannon", "Zap"]).splitlines()
    assert heading == "4 fields need mending."
    assert {line.partition(":")[0] for line in lines} == {"size", "tier", "colour", "weapons #2, damage"}


def test_a_refusal_fits_a_message_and_still_names_what_it_cannot_explain():
    assert "weapons #20, damage" in refused(weapons=["Zap"] * 20)
    assert len(refused(**{f"{'key' * 50}{number}": 1 for number in range(5_000)})) < 1_800


def test_a_failed_edit_is_explained_in_the_same_words():
    with pytest.raises(Refusal) as error, explained():
        ship().revised(tier=6)
    assert str(error.value) == refused(tier=6) == "tier: “6” is too high. The most is 5."


def crew(count):
    return [{"name": f"Hand {n}", "seat": "gunner" if n else "pilot"} for n in range(count)]


@pytest.mark.parametrize(
    ("key", "build", "limit"),
    [
        ("name", lambda count: "x" * count, 64),
        ("weapons", lambda count: ["Laser cannon"] * count, 60),
        ("crew", crew, 60),
        ("modifications", lambda count: ["Armory"] * count, 200),
    ],
)
def test_a_limit_holds_at_its_edge_and_is_named_past_it(key, build, limit):
    assert len(getattr(ship(**{key: build(limit)}), key)) == limit
    for count in (limit + 1, 50_000):
        assert f"The most is {limit}" in refused(**{key: build(count)})


@pytest.mark.parametrize(("key", "least", "most"), [("tier", 0, 5), ("str", 1, 30), ("speed", -5, 10)])
def test_a_range_holds_at_both_ends(key, least, most):
    assert ship(**{key: least}) != ship(**{key: most})
    assert key in refused(**{key: least - 1})
    assert key in refused(**{key: most + 1})


def test_one_refusal_names_faults_of_every_sort_in_its_own_features_with_the_rest():
    own = {
        "modification": {
            "Fins": {"colour": "red"},
            "Vanes": {"modifiers": {"on": "scna", "bonus": 1}},
            "Coils": {"uses": [1]},
        }
    }
    heading, *lines = refused(tier=9, Features=own).splitlines()
    assert heading == "4 fields need mending."
    for place in ("tier", "Fins, colour", "Vanes, modifiers", "Coils, uses"):
        assert any(place in line for line in lines), place


def test_an_own_feature_that_cannot_be_read_is_not_also_called_unknown():
    own = {"effect": {"Dust": 3}, "action": {"Kick": {"does": {"grant": "Dust"}}}}
    assert refused(features=own).startswith("features, effect, Dust: ")
