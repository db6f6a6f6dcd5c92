"""What a character's ranks leave them to choose."""

from bot.rules.outfitting.deployments import open_choices
from bot.rules.packs.ruleset import Ruleset
from bot.rules.packs.wording import gain_words
from bot.rules.ships.crew import Character
from bot.rules.text import sentence
from bot.ui.controls.learning import Learn
from bot.ui.reply import MAX_ROWS, MENU_SIZE, Component, Entry, menu


def choice_menus(character: Character, ruleset: Ruleset) -> list[list[Component]]:
    """A long list takes several. Whatever finds no room is left to /crew learn."""
    rows = []
    for left, feats in open_choices(character, ruleset).items():
        shown = sorted(feats, key=lambda each: each.name)
        for start in range(0, len(shown), MENU_SIZE):
            part = shown[start : start + MENU_SIZE]
            span = f" ({part[0].name[0]} to {part[-1].name[0]})" if len(shown) > MENU_SIZE else ""
            entries = [
                Entry(each.name, Learn(each.name), sentence(gain_words(each, ruleset))) for each in part
            ]
            rows.append(menu(f"learn {left} {start}", f"Choose {left}{span}", entries))
    return rows[:MAX_ROWS]
