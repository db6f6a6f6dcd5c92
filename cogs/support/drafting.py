"""Sending a GM's set-up commands to their draft, and saying each time where a command went."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache

from bot.rules.names import matches
from bot.rules.refusal import Refusal
from bot.rules.text import escape
from bot.tables.scenarios import drafts
from bot.tables.scenarios.drafts import Draft
from bot.tables.tables import Unreadable
from bot.ui.cards.drafts import marked, not_for_the_draft
from bot.ui.controls.ids import Control
from bot.ui.interaction import Answer, Request
from bot.ui.reply import Reply, private
from cogs.support import labels

Work = Callable[[], Awaitable[Answer]]

_SETTING_UP = ("gm ", "mission ")
_OF_THE_ENCOUNTER = {"add", "obstacle", "objective", "remove", "status", "undo", "log", "forecast"}
_ONLY_IN_PLAY = {
    *(f"gm {name}" for name in ("call", "add", "transfer")),
    *(f"encounter {name}" for name in ("next", "end", "summary", "settings")),
}
"""These might be taken for set-up commands, so their user is told that they are not."""
_ON_A_SHIP = (
    *(f"ship {name}" for name in ("show", "export", "edit", "upgrade", "weapon", "mod")),
    *(f"ship {name}" for name in ("equip", "bonus", "gambit", "system")),
    *(f"crew {name}" for name in ("add", "remove", "set", "deploy", "learn", "forget", "reactions")),
)
"""These go to the draft when they name a ship that is in it."""


def _sets_up(command: str) -> bool:
    is_of_encounter = command.startswith("encounter ") and command.split()[1] in _OF_THE_ENCOUNTER
    return is_of_encounter or (command.startswith(_SETTING_UP) and command not in _ONLY_IN_PLAY)


def _names_its_ship(request: Request, draft: Draft) -> bool:
    typed = request.interaction.namespace.ship
    return bool(typed and matches(labels.head(typed), draft.table.view(request.user).names()))


@cache
def concerns(command: str) -> bool:
    """No other command waits for the database to say that there is no draft."""
    return _sets_up(command) or command in _ONLY_IN_PLAY or command.startswith(_ON_A_SHIP)


async def _open_draft(request: Request, command: str) -> Draft | None:
    draft = await drafts.of(request.tables, request.caller) if concerns(command) else None
    return draft if draft and draft.is_open else None


@contextmanager
def _at(request: Request, draft: Draft) -> Iterator[None]:
    channel, request.channel = request.channel, draft.table.channel
    try:
        yield
    finally:
        request.channel = channel


async def headed(request: Request, draft: Draft, reply: Reply) -> Reply:
    return marked(reply, draft.table, await request.tables.running(request.channel), is_open=draft.is_open)


async def _within(request: Request, draft: Draft, work: Work) -> Answer:
    try:
        with _at(request, draft):
            answer = await work()
    except Refusal as refusal:
        answer = private(escape(str(refusal)))
    return await headed(request, draft, answer) if isinstance(answer, Reply) else answer


def tell_aside(reply: Reply, notice: Reply) -> None:
    """Above any private word that it has already."""
    if other := reply.aside:
        notice.content = "\n".join(filter(None, (notice.content, other.content)))
        notice.embeds, notice.rows = other.embeds, [*other.rows, *notice.rows]
    reply.aside = notice


async def command(request: Request, work: Work) -> Answer:
    name = request.command
    if (draft := await _open_draft(request, name)) is None:
        return await work()
    if _sets_up(name) or (name.startswith(_ON_A_SHIP) and _names_its_ship(request, draft)):
        return await _within(request, draft, work)
    try:
        answer = await work()
    except Refusal as refusal:
        answer = private(escape(str(refusal)))
    if isinstance(answer, Reply):
        tell_aside(answer, not_for_the_draft(draft.table, is_open=True))
    return answer


async def _is_channels_own(request: Request, encounter: int) -> bool:
    """Nearly always, and known without a read."""
    with suppress(Unreadable):
        newest = await request.tables.newest(request.channel)
        return newest is not None and newest.id == encounter
    return False


async def control(request: Request, pressed: Control, work: Work) -> Answer:
    """A control says which encounter it is for. A draft's is in a private message, or a command's form."""
    encounter = getattr(pressed, "encounter", None)
    is_private = request.from_private_message or request.interaction.message is None
    if encounter and is_private and not await _is_channels_own(request, encounter):
        draft = await drafts.of(request.tables, request.caller)
        if draft and draft.table.id == encounter:
            return await _within(request, draft, work)
    return await work()


async def suggest_from_draft(request: Request, option: str) -> None:
    """Points the request at the draft, if that is where the command would go."""
    name = request.command
    if (draft := await _open_draft(request, name)) and (
        _sets_up(name)
        or (name.startswith(_ON_A_SHIP) and (option == "ship" or _names_its_ship(request, draft)))
    ):
        request.channel = draft.table.channel
