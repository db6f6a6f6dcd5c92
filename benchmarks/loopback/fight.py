"""A GM and a player in one channel, who play from the cards that the bot sends them."""

import random
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import orjson

from benchmarks.loopback.payloads import EPHEMERAL, Json, person
from benchmarks.loopback.server import Loopback, click

STURDY_HULL = 50_000

_PLAYERS_SHIP = 1
_MOVES = {"engage", "gambit", "attack", "volley"}
# Nobody flees or burns out their engines, so that a long fight keeps its ships and its gambits.
_SHUNNED = ("Escape", "Push It")
_OPENING: list[tuple[str, Json]] = [
    ("encounter start", {"scenario": "Ambush"}),
    ("crew join", {"player": True, "ship": "Waywarden", "seat": "pilot"}),
    ("encounter next", {}),
]
_TRIES = 20
_MOST_STEPS_IN_ROUND = 500


class Refused(Exception):
    """The bot did not do what a workload depends on."""


class Choice(NamedTuple):
    label: str
    code: str
    menu: Json | None = None


def choices(card: Json) -> Iterator[Choice]:
    for row in card["components"]:
        for part in row["components"]:
            if "options" in part:
                yield from (Choice(entry["label"], entry["value"], part) for entry in part["options"])
            else:
                yield Choice(part["label"], part["custom_id"])


def is_private(message: Json) -> bool:
    return bool(message["flags"] & EPHEMERAL)


def is_refusal(message: Json) -> bool:
    return is_private(message) and not (message["embeds"] or message["attachments"])


def _move(choice: Choice) -> list[Any]:
    move: list[Any] = orjson.loads(choice.code)[3]
    return move


class Fight:
    def __init__(self, discord: Loopback, channel: int) -> None:
        self.discord = discord
        self.gm, self.player = person(channel), person(channel, 1)
        self.card: Json = {}
        self.steps = self.refusals = 0
        self.random = random.Random(channel)
        self._number = channel
        self._between: list[tuple[str, Json]] = []

    async def say(self, command: str, /, *, player: bool = False, **options: Any) -> Json:
        reply = await self.discord.ask(
            self.discord.command(self.player if player else self.gm, command, **options)
        )
        if is_refusal(reply):
            raise Refused(f"/{command}: {reply['content']}")
        return reply

    async def press(self, tag: str) -> Json:
        """A button of the tracker or the summary, whose id is its tag and the encounter."""
        encounter = orjson.loads(self.choice("Log").code)[1]
        reply = await self.discord.ask(click(self.player, self.card, f'["{tag}",{encounter}]'))
        if is_refusal(reply):
            raise Refused(f"{tag}: {reply['content']}")
        return reply

    async def open(self) -> None:
        """A scenario as it comes: one ship against two and a lurker, over in a few rounds."""
        for command, options in _OPENING:
            self.card = await self.say(command, **options)

    async def open_sturdy(self, ships: int = 4, modifications: Sequence[str] = ()) -> None:
        """One ship against the rest, all with Hull enough for hundreds of rounds."""
        ours, theirs = f"Waywarden {self._number}", f"Cutter {self._number}"
        await self.say("ship create", player=True, name=ours, template="Freighter", hull=STURDY_HULL)
        for name in modifications:
            await self.say("ship mod add", player=True, ship=ours, name=name)
        await self.say("ship create", name=theirs, template="Cutter", hull=STURDY_HULL)
        await self.say("encounter start")
        await self.say("encounter add", player=True, ship=ours)
        await self.say("encounter add", ship=theirs, name="Cutter", count=ships - 1)
        await self.say("crew join", player=True, ship=ours, seat="pilot")
        self.card = await self.say("encounter next")

    @property
    def title(self) -> str:
        return str(self.card["embeds"][-1]["title"])

    @property
    def round(self) -> int:
        return int(self.title.split()[1])

    @property
    def is_decided(self) -> bool:
        return self.title.endswith("Paused")

    def choice(self, label: str) -> Choice:
        return next(choice for choice in choices(self.card) if choice.label == label)

    def next_move(self) -> Json:
        """One of the card's moves at random, or else the first of its other buttons."""
        plays = [
            each for each in choices(self.card) if each.code.startswith('["p"') and "🔒" not in each.label
        ]
        moves = [
            each
            for each in plays
            if each.label == "Pass" or (_move(each)[0] in _MOVES and not each.label.startswith(_SHUNNED))
        ]
        if not moves:
            return click(self.gm, self.card, next(each for each in plays if not each.menu).code)
        choice = self.random.choice(moves)
        who = self.player if _move(choice)[1] == _PLAYERS_SHIP else self.gm
        if self.random.random() < 0.5 and (typed := _as_command(choice)):
            return self.discord.command(who, typed[0], **typed[1])
        return click(who, self.card, choice.code, choice.menu["custom_id"] if choice.menu else None)

    async def step(self) -> None:
        """Returns once the bot has made a move. One that it refuses does not count."""
        for _ in range(_TRIES):
            reply = await self.discord.ask(self.next_move())
            if not is_private(reply):
                self.card = reply
                self.steps += 1
                return
            self.refusals += 1
        raise Refused(f"{self.title}: {reply['content']}")

    async def play_to(self, round_: int) -> None:
        for _ in range(round_ * _MOST_STEPS_IN_ROUND):
            if self.round >= round_:
                return
            await self.step()
        raise Refused(f"Play is stuck at {self.title}.")

    async def play_on(self) -> None:
        """One interaction: a step or, once the fight is decided, its end and the next fight's opening."""
        if not self._between and self.is_decided:
            self._between = [("encounter end", {}), *_OPENING]
        if self._between:
            command, options = self._between.pop(0)
            reply = await self.say(command, **options)
            self.card = self.card if self._between else reply
        else:
            await self.step()

    @property
    def is_between_fights(self) -> bool:
        return bool(self._between)


def _as_command(choice: Choice) -> tuple[str, Json] | None:
    ship = choice.menu["placeholder"].partition(":")[0] if choice.menu else None
    match _move(choice):
        case ["engage", *_] if ship:
            return "engage", {"target": choice.label, "ship": ship}
        case ["gambit", _, name] if ship:
            return "gambit", {"name": name, "ship": ship}
        case ["attack", _, _, _]:
            return "attack", {}
        case ["volley", _, _]:
            return "attack", {"weapon": "all"}
        case ["action", _, name]:
            return "action", {"name": name}
    return None
