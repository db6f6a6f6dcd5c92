"""The macros that someone can use."""

from bot.imports.macros import Macros
from bot.rules.text import escape
from bot.ui.controls.dice import MacroPage
from bot.ui.pages import paginate, turned_to
from bot.ui.reply import BLUE, Reply, embed, private


def _lines(macros: Macros) -> list[str]:
    return [f"**{escape(macro.name)}** · {escape(macro.dice)}" for macro in macros.values()]


def macros_card(own: Macros, shared: Macros, page: int) -> Reply:
    if not (own or shared):
        return private("You have no macros. `/macro save` keeps a roll, such as `1d20+7`, under a name.")
    lines = _lines(own) + (["### Shared with this campaign", *_lines(shared)] if shared else [])
    shown, paging = turned_to(paginate(lines), page, MacroPage)
    return Reply(embeds=[embed(shown, "Macros", BLUE)], rows=[paging], private=True)
