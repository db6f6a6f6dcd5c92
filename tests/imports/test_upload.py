import json
import pickle

import pytest

from bot.imports.catalogue import weapon_names
from bot.imports.upload import MAX_FILE_BYTES, import_ship
from bot.rules.refusal import Refusal
from bot.rules.ships.sheet import Sheet
from bot.rules.terms import FRAMES

TOML = 'name = "Étoile"\ntier = 2\n'
JSON = '{\n"name": "Étoile",\n"tier": 2\n}\n'
ETOILE = Sheet(name="Étoile", tier=2)


def refused(content, filename="ship.txt"):
    with pytest.raises(Refusal) as refusal:
        import_ship(content.encode() if isinstance(content, str) else content, filename)
    return str(refusal.value)


@pytest.mark.parametrize("text", [TOML, JSON])
def test_a_file_saved_by_notepad_reads_as_a_clean_one(text):
    imported = import_ship(text.replace("\n", "\r\n").encode("utf-8-sig"), "ship.txt")
    assert (imported.sheet, imported.skipped) == (ETOILE, ())


@pytest.mark.parametrize("text", [TOML, JSON])
def test_a_file_pasted_from_a_web_page_reads_as_a_clean_one(text):
    assert import_ship(text.replace(" ", "\N{NO-BREAK SPACE}").encode(), "ship.txt").sheet == ETOILE


@pytest.mark.parametrize("text", ['name = "A"\nhull = 12.000', '{"name": "A", "hull": 12.000}'])
def test_a_number_that_may_be_thousands_is_refused(text):
    assert refused(text) == "hull: “12.000” should be a whole number."
    assert import_ship(text.replace(".000", ".0").encode(), "ship.txt").sheet.max_hull == 12


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("str = +3", "str: “+3” is a modifier. Give the score, which for +3 is 16 or 17."),
        ("Wisdom=+10# keen", "wis: “+10” is a modifier. Give the score, which for +10 is 30."),
        ('"STR" = +3', "str: “+3” is a modifier."),
        ("con = -1", "con: “-1” is a modifier. Give the score, which for -1 is 8 or 9."),
        ("[abilities]\r\ndex = +2.0\r\n", "abilities, dex: “+2.0” is a modifier."),
        ("abilities = { str = 14, cha = +0}", "abilities, cha: “+0” is a modifier."),
    ],
)
def test_a_modifier_in_place_of_a_score_is_refused(line, message):
    assert refused(f'name = "A"\n{line}').startswith(message)


def test_a_plus_changes_nothing_elsewhere():
    text = """
    name = "str = +3 "  # it's = +1
    notes = '''
    dex = +2
    '''
    speed = +3
    str = +16
    hull = +1_000
    bonuses = { attack = +1, save = +2}
    features.rule.Twice.modifiers = { on = "damage", times = +1.5 }
    features.action.Vent = { uses = +1, does = { mend = +2 } }
    """
    sheet = import_ship(text.encode(), "ship.toml").sheet
    assert (sheet.name, sheet.notes, sheet.speed, sheet.max_hull) == ("str = +3", "dex = +2", 3, 1000)
    assert (sheet.abilities["str"], sheet.bonuses) == (16, {"attack": 1, "save": 2})
    assert sheet.features.rule["Twice"].modifiers[0].times == 1.5
    assert sheet.features.action["Vent"].uses == "1"


def test_every_weapon_of_the_catalogue_is_imported_with_nothing_to_report():
    for size in FRAMES:
        for name in weapon_names(size):
            file = json.dumps({"name": "A", "size": size, "weapons": [name]})
            assert import_ship(file.encode(), "ship.json").skipped == ()


@pytest.mark.parametrize("encoding", ["utf-16", "utf-32", "cp1252"])
def test_another_encoding_is_refused_with_the_remedy(encoding):
    assert "save it again with the encoding UTF-8" in refused(TOML.encode(encoding))


@pytest.mark.parametrize(
    ("content", "filename", "message"),
    [
        (" \n", "ship.toml", "This file is empty"),
        ('name = "A"\nsize = medium', "ship.toml", "not valid TOML: Invalid value (at line 2"),
        ("name = “A”", "ship.toml", "Use straight quotes"),
        ('name = "A"\nsize = medium', "ship.toml", "Put quotes round words and dice"),
        ("weapons = [{ damage = 1d4 }]", "ship.toml", "Put quotes round words and dice"),
        ("[features.action.Full Burn]", "ship.toml", "Put quotes round a name that has spaces"),
        ("private = True", "ship.toml", "in small letters"),
        ("abilities = { str = 12,\ndex = 14 }", "ship.toml", "Close the braces on the line"),
        ("tier = 1\ntier = 2", "ship.toml", "That is given twice"),
        ("Hull: 30", "ship.toml", "Write key = value"),
        ('{"name": "A"\n"tier": 1}', "ship.txt", "not valid JSON: Expecting ',' delimiter: line 2"),
        ('```toml\nname = "A"\n```', "ship.toml", "That line reads “```toml”"),
        ('{\n"name": “A”\n}', "ship.json", 'That line reads “"name": “A””'),
        ("[" + "{}," * 200_000 + "{}]", "ship.json", "far more than one ship"),
        ('[{"name": "A"}]', "ships.JSON", "not one ship"),
        ('{"name": "A", "name": "B"}', "ship.json", "“name” is given twice"),
        ('{"name": "A", "hull": NaN}', "ship.json", "hull: “nan” should be a whole number"),
        ("[" * 100_000, "ship.json", "far deeper"),
        ("a = " + "[" * 5_000, "ship.toml", "far deeper"),
        ("hull = " + "9" * 5_000, "ship.toml", "thousands of digits"),
        ('name = "A"\nhull = 0x' + "f" * 5_000, "ship.toml", "hull: this number is too high"),
        ("a." * 3_000 + "a = 1", "ship.toml", "far more than one ship"),
        ('[[weapons]]\nname = "X"\n' * 10_000, "ship.toml", "60 weapons"),
    ],
    ids=lambda value: value[:20],
)
def test_a_broken_file_is_refused_with_the_cause(content, filename, message):
    assert message in refused(content, filename)


@pytest.mark.parametrize(
    "fields",
    [
        {"name": "Ila", "type": "character", "system": {}, "items": []},
        {"name": "Ila", "type": "npc", "data": {}},
        {"name": "Ila", "baseAbilityScores": {"Strength": 10}, "classes": []},
    ],
)
def test_a_characters_file_is_called_that(fields):
    assert "a character's file" in refused(json.dumps(fields))


def test_a_foundry_item_is_not_taken_for_a_ship():
    assert "of type “weapon”, not a ship" in refused('{"name": "Gun", "type": "weapon", "system": {}}')


@pytest.mark.parametrize(("text", "padding"), [(TOML + "#", b"."), (JSON, b" ")])
def test_a_file_may_be_five_megabytes_and_no_more(text, padding):
    content = text.encode().ljust(MAX_FILE_BYTES, padding)
    assert import_ship(content, "ship.txt").sheet == ETOILE
    assert "5 MB" in refused(content + padding)


def test_an_import_can_come_back_from_another_process():
    imported = import_ship(b'name = "A"\nweapons = ["Laser cannon"]', "ship.toml")
    assert pickle.loads(pickle.dumps(imported)) == imported
