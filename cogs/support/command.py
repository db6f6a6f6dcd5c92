"""The decorator that makes a slash command of a method which takes a request and returns a reply."""

import inspect
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial, wraps
from typing import Any, NamedTuple

from discord import app_commands

from bot.rules.names import fold, nearest
from bot.rules.refusal import Refusal
from bot.rules.text import clip
from bot.store.database import StorageError
from bot.ui.interaction import Answer, Interaction, Request
from bot.ui.reply import MAX_ENTRY, MENU_SIZE, Reply
from cogs.support import autocomplete, consent, drafting, labels, macros
from cogs.support.autocomplete import Suggest
from cogs.support.secret_options import hold_a_secret

# Out of 100: a slip of a letter or two, and not any name at all.
_LIKENESS = 75

Method = Callable[..., Awaitable[Answer]]
Command = app_commands.Command[Any, ..., None]


class Option(NamedTuple):
    description: str
    suggest: Suggest | None = None
    read: Callable[[Request, str], Awaitable[str]] | None = None
    """Gives what the command gets in place of the typed text, which may be a suggestion's label."""


def amount_option(description: str) -> Option:
    """Dice or a number, and so a macro."""
    return Option(description, macros.suggest, read=macros.amount)


_USUAL: dict[str, Option] = {
    "ship": Option("Which ship, if not your own", autocomplete.ships("fielded", "saved")),
    "dc": Option("A number, or a difficulty such as hard", autocomplete.difficulties),
    "edge": Option("Advantage or disadvantage, from the table's own circumstances"),
    "bonus": amount_option("Extra dice or a number, such as 1d4 or -2"),
    "crew": Option("Which crewmember does it", autocomplete.crew),
    "stand_in": Option("Roll the crewmember's own skill instead, at disadvantage"),
    "visibility": Option("public; private (you); gm (you and the GM); blind (the GM alone)"),
}


def command(
    name: str | None = None, group: app_commands.Group | None = None, /, **options: str | Option
) -> Callable[[Method], Command]:
    """The docstring describes the command. A trailing underscore is dropped from any name."""

    def decorate(method: Method) -> Command:
        @wraps(method)
        async def callback(cog: Any, interaction: Interaction, **values: Any) -> None:
            request = Request(interaction)
            await request.answer(partial(run, cog, request, values))

        async def run(cog: Any, request: Request, values: dict[str, Any]) -> Answer:
            for key, read in readers.items():
                values[key] = values[key] and await read(request, values[key])
            work = partial(call, cog, request, values)
            return await (drafting.command(request, work) if drafting.concerns(request.command) else work())

        async def call(cog: Any, request: Request, values: dict[str, Any]) -> Answer:
            meant = await _read_labels(request, labelled)
            answer = await consent.or_ask(request, method(cog, request, **values | meant))
            if isinstance(answer, Reply) and not (answer.private or answer.secret_options):
                # A label's details were for its user's eyes.
                answer.secret_options = bool(meant) or await hold_a_secret(request, request.command, answer)
            return answer

        parameters = list(inspect.signature(method).parameters)[2:]
        described = {key: options.get(key) or _USUAL[key] for key in parameters}
        chosen = {
            key: Option(option) if isinstance(option, str) else option for key, option in described.items()
        }
        # The ship comes last in a command, and yet the other options' suggestions depend on it.
        ship_first = sorted(chosen.items(), key=lambda each: each[0] != "ship")
        sources = {key: option.suggest for key, option in ship_first if option.suggest}
        readers = {key: option.read for key, option in chosen.items() if option.read}
        labelled = {key: source for key, source in sources.items() if key not in readers}
        made: Command = (group or app_commands).command(name=name or method.__name__.rstrip("_"))(callback)
        app_commands.describe(**{key: option.description for key, option in chosen.items()})(made)
        app_commands.rename(**{key: key.rstrip("_") for key in parameters if key.endswith("_")})(made)
        app_commands.autocomplete(**{key: _completing(key, sources) for key in sources})(made)
        return made

    return decorate


async def _suggestions(request: Request, source: Suggest, text: str) -> list[tuple[str, str]]:
    """Each value with its label."""
    try:
        found = await source(request, text)
    except (Refusal, StorageError):
        return []
    return [(entry, entry) if isinstance(entry, str) else entry for entry in found]


async def _read_labels(request: Request, sources: dict[str, Suggest]) -> dict[str, str]:
    """The values of the options that hold a label. Suggestions that depend on those then see the value."""
    typed, meant = request.interaction.namespace, {}
    for key, source in sources.items():
        text = getattr(typed, key.rstrip("_"))
        if isinstance(text, str) and labels.may_be_label(text):
            value = labels.value_meant(text, await _suggestions(request, source, labels.head(text)))
            if value != text:
                meant[key] = value
                setattr(typed, key.rstrip("_"), value)
    return meant


def _completing(option: str, sources: dict[str, Suggest]) -> Any:
    others = {key: source for key, source in sources.items() if key != option}

    async def complete(interaction: Interaction, text: str) -> list[app_commands.Choice[str]]:
        request = Request(interaction)
        if sources[option] is not macros.suggest:
            with suppress(Refusal, StorageError):
                await drafting.suggest_from_draft(request, option)
        await _read_labels(request, others)
        pairs = await _suggestions(request, sources[option], text)
        wanted = fold(text)
        fitting = [pair for pair in pairs if wanted in fold(pair[0])]
        if not fitting:
            known = dict(pairs)
            fitting = [(value, known[value]) for value in nearest(text, known, least=_LIKENESS)]
        return [
            app_commands.Choice(name=clip(label, MAX_ENTRY), value=value)
            for value, label in fitting[:MENU_SIZE]
        ]

    return complete
