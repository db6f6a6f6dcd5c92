"""What a ship file may say, and that would not do as it seems to."""

import pytest

from bot.imports.upload import import_ship

ILA = '[[crew]]\nname = "Ila"\nseat = "pilot"\n'
GUNS = 'weapons = ["Slug cannon"]\n'
BURST = "[features.action.Burst]\neveryone = false\ndoes = { mend = 1 }\n"
ZAP = '[features.property.zap]\nmodifiers = { on = "damage", bonus = 1 }\n'
SIGHT = '[features.modification.Sight]\nfits = "primary"\nmodifiers = { on = "attack", bonus = 1 }\n'


def report(text):
    return import_ship(f'name = "A"\n{text}'.encode(), "ship.toml").skipped


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("str = 3", "Strength 3 is read as a score, whose modifier is -4. For +3, write 16."),
        ("defense = 14\nbonuses.defense = 2", "Defense of 14 is taken to include its defense bonus"),
        ("proficiency = 4\n" + ILA, "proficiency is for a default crew"),
        (ILA + "modifiers.dex = 16", "Ila: dex is read as the modifier +16. For that score, write 3."),
        (ILA + 'reactions.jnik = "off"', "Ila: no reaction here is called jnik"),
        ('weapons = [{ name = "Ray", damage = "1d8", on_save = "none" }]', "Ray: it has no save"),
        ('modifications = ["Gauss Rounds"]', "and the ship has none"),
        (GUNS + 'modifications = ["Gauss Rounds (Blaster)"]', "so it goes on another"),
        (BURST, "Its own Burst does nothing until it is listed under modifications."),
        (GUNS + SIGHT, "Its own Sight does nothing until it is listed under modifications."),
        (ZAP, "Its own zap does nothing until it is listed under a weapon's properties."),
    ],
)
def test_it_is_kept_and_named(text, words):
    (line,) = report(text)
    assert words in line


@pytest.mark.parametrize(
    "text",
    [
        "speed = -3",
        "str = 20\ndex = 4",
        "str = 6\nbonuses.defense = 2\nproficiency = 4",
        ILA + 'reactions.Jink = "off"\n[features.reaction.Jink]\nwhen = "is hit"\ndoes = { mend = 1 }',
        GUNS + 'modifications = ["Gauss Rounds (Slug cannon)"]',
        'modifications = ["Burst"]\n' + BURST,
        ILA + 'features = ["Burst"]\n' + BURST,
        BURST + '[features.modification.Rack]\nincludes = "Burst"',
        BURST + '[features.action.Arm]\ndoes = { grant = "Burst" }',
        GUNS + 'modifications = ["Sight"]\n' + SIGHT,
        'weapons = [{ name = "Ray", damage = "1d8", properties = "zap" }]\n' + ZAP,
    ],
)
def test_what_does_as_it_says_is_not(text):
    assert report(text) == ()
