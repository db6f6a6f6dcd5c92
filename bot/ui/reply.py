"""A message as plain data, and the parts that it is made of.

Controls are dictionaries and not discord.py's items: they keep no state, none of them can time out, and
`cogs.controls` answers them all from their ids.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from io import BytesIO
from typing import Any, Literal, NamedTuple, get_args

import aiohttp
import discord

from bot.rules.text import clip
from bot.ui.controls.ids import Control
from bot.ui.pictures import Picture, Scene

Component = dict[str, Any]
Style = Literal["primary", "secondary", "success", "danger"]
_STYLES = {style: discord.ButtonStyle[style].value for style in get_args(Style)}

UNREACHED = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
"""The ways in which a call to Discord fails."""

MENU_SIZE = 25
MAX_ROWS = ROW_SIZE = 5
MAX_CONTENT = 2_000
MAX_ID = 100
MAX_ENTRY = 100
"""Of the label, the detail or the value of a menu's entry, or of a suggestion."""
GOLD, GREY, BLUE, GREEN = 0xF2B632, 0x4E5058, 0x4C9BE8, 0x3BA55C


class _File(discord.File):
    def close(self) -> None:
        # discord.py leaves the buffer referring to itself, so its bytes would wait for the collector.
        super().close()
        self.fp.close()


class Attachment(NamedTuple):
    name: str
    content: bytes
    alt: str | None = None

    def file(self) -> discord.File:
        return _File(BytesIO(self.content), self.name, description=self.alt)


class Entry(NamedTuple):
    """One line of a menu."""

    label: str
    control: Control
    detail: str = ""


@dataclass(slots=True)
class Reply:
    content: str | None = None
    embeds: list[discord.Embed] = field(default_factory=list)
    rows: list[list[Component]] = field(default_factory=list)
    files: list[Attachment] = field(default_factory=list)
    private: bool = False
    pings: Sequence[int] = ()
    in_place: bool = False
    """It replaces the message whose control was used."""
    closes: bool = False
    """That message keeps its words and loses its controls, and this follows it."""
    secret_options: bool = False
    """The command's options hold a secret, and Discord shows them to anyone under a public reply.
    Needed only where `cogs.support.secret_options` cannot tell from the options themselves."""
    aside: "Reply | None" = None
    """A private word to the same user, after this."""
    card: Literal["setup", "decision"] | None = None
    """Its last embed is such a card. Posted in the channel, it spends the one before."""
    continues: bool = False
    """It calls nobody new, so it can take the place of the channel's card."""
    scene: Callable[[], Scene] | None = None
    """To be drawn and added once it is posted."""

    def privately(self) -> "Reply":
        self.private = True
        return self

    def show(self, picture: Picture | None, name: str) -> "Reply":
        """In its last embed, as a file of that name."""
        if picture:
            self.embeds[-1].set_image(url=f"attachment://{name}")
            self.files.append(Attachment(name, picture.png, picture.alt))
        return self

    @property
    def text(self) -> str:
        """Its content, and the titles and descriptions of its embeds."""
        parts = [self.content, *(part for card in self.embeds for part in (card.title, card.description))]
        return "\n".join(filter(None, parts))

    def arguments(self) -> dict[str, Any]:
        """For any of discord.py's ways to send a message."""
        arguments: dict[str, Any] = {"content": self.content}
        if self.embeds:
            arguments["embeds"] = self.embeds
        if any(self.rows):
            arguments["view"] = _Rows(self.rows)
        if self.files:
            arguments["files"] = [each.file() for each in self.files]
        if self.pings:
            arguments["allowed_mentions"] = discord.AllowedMentions(
                everyone=False, roles=False, replied_user=False, users=list(map(discord.Object, self.pings))
            )
        return arguments

    def edits(self) -> dict[str, Any]:
        """For editing a message into this one."""
        arguments = self.arguments()
        return {"embeds": [], "view": None, "attachments": arguments.pop("files", [])} | arguments

    def card_edits(self) -> dict[str, Any]:
        """For a card that changes in place, and keeps its picture. The mentions in an edit notify nobody."""
        return {"view": None} | self.arguments()


class _Rows(discord.ui.View):
    def __init__(self, rows: list[list[Component]]) -> None:
        super().__init__(timeout=None)
        self._rows = rows

    def to_components(self) -> list[Component]:
        return [{"type": 1, "components": row} for row in self._rows if row]

    def is_finished(self) -> bool:
        # So discord.py does not keep it to wait for clicks.
        return True


def same_controls(message: discord.Message) -> discord.ui.View:
    rows = [row for row in message.components if isinstance(row, discord.ActionRow)]
    return _Rows([[dict(control.to_dict()) for control in row.children] for row in rows])


def private(text: str, *rows: list[Component]) -> Reply:
    return Reply(text, rows=list(rows), private=True)


def embed(lines: Sequence[str], title: str | None = None, colour: int = GREY) -> discord.Embed:
    # Some clients close up an empty line, but none closes up one with a zero-width space on it.
    text = "\n".join(lines).strip().replace("\n\n", "\n\u200b\n")
    return discord.Embed(title=title and clip(title, 256), description=text, colour=colour)


def mention(user: int) -> str:
    """For a message's content. In an embed, a phone that has not met the user shows only the number."""
    return f"<@{user}>"


def button(label: str, control: Control, style: Style = "secondary") -> Component:
    return {
        "type": 2,
        "style": _STYLES[style],
        "label": clip(label, 80),
        "custom_id": control.code,
    }


def menu(
    name: str,
    prompt: str,
    entries: Sequence[Entry | Callable[[], Entry]],
    page: int = 0,
    turn: Callable[[int], Control] | None = None,
) -> list[Component]:
    """A row with one select. Past 25 entries it ends in one that `turn`s the page, and wraps round.

    An entry that takes work can be given as a function, which is called only if it is on the page.
    """
    if len(entries) > MENU_SIZE and turn:
        size = MENU_SIZE - 1
        pages = -(-len(entries) // size)
        start = page % pages * size
        more = Entry("More…", turn(page + 1), f"Page {page % pages + 1} of {pages}")
        entries = [*entries[start : start + size], more]
    options = [
        {"label": clip(label, MAX_ENTRY), "value": control.code}
        | ({"description": clip(detail, MAX_ENTRY)} if detail else {})
        for label, control, detail in [each if isinstance(each, Entry) else each() for each in entries]
    ]
    return (
        [{"type": 3, "custom_id": name, "placeholder": clip(prompt, 150), "options": options}]
        if options
        else []
    )
