"""A new tier's choices, a menu at a time, and then what they come to."""

from bot.imports.faults import explained
from bot.imports.modifications import change_lines
from bot.rules.outfitting.fitted import Packs
from bot.rules.outfitting.prices import price_of_tier
from bot.rules.outfitting.upgrades import Question, next_tier, upgrade
from bot.rules.text import escape
from bot.tables.ships.found import FoundShip
from bot.ui.cards.sheet import address
from bot.ui.controls.upgrade import Upgrade
from bot.ui.pages import PAGE, fit
from bot.ui.reply import BLUE, MENU_SIZE, Component, Entry, Reply, button, embed, menu


def upgrade_card(found_ship: FoundShip, packs: Packs, answers: str = "") -> Reply:
    sheet, tier, codes = found_ship.sheet, next_tier(found_ship.sheet), answers.split()
    with explained():
        chosen, coming = upgrade(sheet, packs, codes)

    def control(codes: list[str], *, confirmed: bool = False) -> Upgrade:
        return Upgrade(*address(found_ship), tier, " ".join(codes), confirmed)

    lines = [f"By the book it costs {price_of_tier(tier, sheet):,} cr. Nothing changes until you confirm."]
    lines += [f"✓ {escape(answer.label)}" for answer in chosen]
    rows: list[list[Component]] = []
    buttons = [button("◀ Back", control(codes[:-1]))] if codes else []
    if isinstance(coming, Question):
        entries = [Entry(each.label, control([*codes, each.code]), each.detail) for each in coming.answers]
        starts = range(0, len(entries), MENU_SIZE)[:4]
        rows += [
            menu(f"answer {start}", coming.prompt, entries[start : start + MENU_SIZE]) for start in starts
        ]
    else:
        lines += ["", *map(escape, change_lines(sheet, coming, packs))]
        buttons.append(button(f"Upgrade to tier {tier}", control(codes, confirmed=True), "success"))
    card = embed(
        fit(lines, PAGE, "/ship show"), f"{escape(found_ship.name)}: tier {sheet.tier} → {tier}", BLUE
    )
    return Reply(embeds=[card], rows=[*rows, buttons], private=True)
