"""What the demo offers once a fight is over."""

from dataclasses import dataclass
from typing import ClassVar

from bot.imports.scenarios import scenarios
from bot.ui.controls.ids import Control
from bot.ui.interaction import Request
from bot.ui.reply import Entry, Reply, button, menu
from cogs.controls.routing import handles

BY_THE_BOOK, THE_CHAIR = "Fight by the book", "Take the GM's chair"
BEGIN = "Begin"
_WORDS = (
    "### What next?\nFly another scenario, try a ship with SW5e's roles, modifications and deployments, "
    "or run a fight as its GM."
)


@dataclass(frozen=True, slots=True)
class NextFight(Control):
    tag: ClassVar[str] = "demo"
    choice: str
    """A scenario's name, or a button's label."""


def offer_card() -> Reply:
    entries = [Entry(name, NextFight(name), scenario.briefing) for name, scenario in scenarios().items()]
    buttons = [button(choice, NextFight(choice), "primary") for choice in (BY_THE_BOOK, THE_CHAIR)]
    return Reply(_WORDS, rows=[menu("next fight", "Fly another scenario", entries), buttons])


def story_card(story: str) -> Reply:
    return Reply(story, rows=[[button(BEGIN, NextFight(BEGIN), "success")]])


@handles
async def _choose(request: Request, control: NextFight) -> Reply:
    """It only passes the choice on, as SimCord lets nobody use a command while the bot answers a press."""
    request.interaction.client.dispatch("next_fight", control.choice)
    if control.choice == BEGIN and (story := request.interaction.message):
        return Reply(story.content, in_place=True)
    return Reply(f"-# Next: {control.choice}", in_place=True)
