"""A table to play at: the real bot on SimCord, with scripted dice."""

import json
import random
import re
from collections import deque
from contextlib import contextmanager

import discord
from simcord import ChannelHandle
from simcord.components import walk_components

from bot.app import create_bot
from bot.ui.delivery import PLAYED
from tests.limits import check_choices, check_message


class Dice:
    """The faces that were scripted, in order. With none left it fails, unless it was told to roll freely."""

    def __init__(self):
        self.faces = deque()
        self.random = None

    def script(self, *faces):
        assert not self.faces, f"these were never rolled: {list(self.faces)}"
        self.faces.extend(faces)

    def roll_freely(self, seed=1):
        self.random = random.Random(seed)

    def __call__(self, sides):
        if not self.faces:
            assert self.random, f"a d{sides} was rolled that the test did not script"
            return self.random.randint(1, sides)
        assert self.faces[0] <= sides, f"{self.faces[0]} was scripted for a d{sides}"
        return self.faces.popleft()


def text_of(message):
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.title, embed.description, embed.footer.text]
        parts += [part for field in embed.fields for part in (field.name, field.value)]
    return "\n".join(filter(None, parts))


class Said:
    """A message of the bot's. Every one that a test sees is held to Discord's limits."""

    def __init__(self, message, result=None):
        self.message, self.result = message, result
        later = result.followups if result else []
        self.asides = [Said(each) for each in later if each.ephemeral and each.id != message.id]
        """The private words to the same user that came after it."""
        self.private = message.flags.ephemeral
        self.text = text_of(message)
        self.rows = rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
        self.as_seen = message.content, [embed.to_dict() for embed in message.embeds], rows
        check_message(message.content, message.embeds, rows)
        components = list(walk_components(rows))
        self.buttons = {each["label"]: each["custom_id"] for each in components if each["type"] == 2}
        self.menus = [each for each in components if each["type"] == 3]
        self.entries = [option for menu in self.menus for option in menu["options"]]

    def __contains__(self, words):
        """Emphasis is no part of what is said."""
        return words in self.text or words in self.text.replace("**", "")

    def __repr__(self):
        return f"<{'private' if self.private else 'public'}: {self.text}>"

    @property
    def is_tracker(self):
        return "Picture" in self.buttons and "More" not in self.buttons

    def entry(self, label):
        """On this very card. For one that may be under More, see `Person.entry`."""
        found = [entry for entry in self.entries if label in entry["label"]]
        assert found, f"no {label!r} among {[entry['label'] for entry in self.entries]}"
        return found[0]

    async def file(self):
        return await self.message.attachments[0].read()

    def whole(self):
        """All that a reader could learn from it, the ids of its controls too."""
        return self.private, self.text, json.dumps([self.buttons, self.menus])


def _ids(rows):
    return [each.get("custom_id") for each in walk_components(rows)]


def _values(said):
    return [entry["value"] for entry in said.entries]


def answer_to(result, before=None):
    """The reply, which may follow a first response that was deleted or only tidied the card `before`."""
    first = result.response
    if before and first and result.followups and first.id == before.message.id:
        after = Said(first)
        if (before.rows and not after.rows) or (
            after.text == before.text and _values(after) == _values(before)
        ):
            first = None
    assert first or result.followups, "the bot did not answer"
    return Said(first or result.followups[0], result)


class Person:
    def __init__(self, table, actor):
        self.table, self.actor, self.id = table, actor, actor.id
        table.people[self.id] = self

    def _heard(self, result, before=None):
        said = answer_to(result, before)
        if said.text == PLAYED:
            said = Said(self.table.card(said.message.channel_id).message, result)
        self.table.heard.append((self, said.message))
        if not said.private:
            self.table.last = said
        return said

    async def __call__(self, command, /, *, dice=None, where=None, faces=(), **options):
        """A slash command. `faces` scripts every die that it must roll."""
        if dice is not None:
            options["dice"] = dice
        self.table.dice.script(*faces)
        said = self._heard(await self.actor.slash(where or self.table.channel, command, **options))
        if said.result.response:
            self.table.typed[said.result.response.id] = options
        assert not self.table.dice.faces, f"{list(self.table.dice.faces)} left over after {said}"
        return said

    async def join(self, **options):
        return await self.granted("crew join", **options)

    async def granted(self, command, /, **options):
        """A command, accepted by the first person whom it asks, if it has to ask."""
        said = await self(command, **options)
        if "Accept" not in said.buttons:
            return said
        return await self.table.people[int(re.search(r"<@(\d+)>", said.text)[1])].press("Accept", said)

    async def refused(self, command, /, **options):
        said = await self(command, **options)
        assert said.private, said
        assert not said.message.embeds, said
        return said

    async def more(self, card=None):
        """Their own full card."""
        return await self.press("More", card)

    async def entry(self, label, card=None):
        """As their full card has it, locked or not."""
        return (await self.more(card)).entry(label)

    async def _offering(self, card, has):
        """The card that has this control, which may be one press away.

        One that only the GM is shown is put on the card itself, as a message of an earlier release has it.
        """
        if has(card) or "More" not in card.buttons:
            return card
        own = await self.more(card)
        if has(own) or not has(gms := await self.table.gm.more(card)):
            return own
        gms.message = card.message
        return gms

    async def press(self, label, card=None, faces=()):
        card = await self._offering(card or self.table.last, lambda said: label in said.buttons)
        assert label in card.buttons, f"no {label!r} among {list(card.buttons)} on {card}"
        return await self._use(card, faces, lambda: self.actor.click(card.message, label=label))

    async def choose(self, label, card=None, faces=(), *, menu=""):
        """`menu` is a part of the menu's prompt, where several have the entry."""

        def found(said):
            menus = (each for each in said.menus if menu in each["placeholder"])
            return [(each, entry) for each in menus for entry in each["options"] if label in entry["label"]]

        card = await self._offering(card or self.table.last, found)
        assert found(card), f"no {label!r} among {[entry['label'] for entry in card.entries]}"
        select, entry = found(card)[0]
        return await self._use(
            card,
            faces,
            lambda: self.actor.select(card.message, [entry["value"]], custom_id=select["custom_id"]),
        )

    async def _use(self, card, faces, send):
        self.table.dice.script(*faces)
        with self.table.as_it_was(card) as before:
            return self._heard(await send(), before)

    async def suggestions(self, command, option, typed="", /, **filled):
        choices = await self.actor.autocomplete(self.table.channel, command, option, typed, **filled)
        check_choices(choices)
        return [choice["name"] for choice in choices]


class Table:
    def __init__(self, env, database, dice):
        self.env, self.database, self.dice = env, database, dice
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("bridge")
        self.people = {}
        self.gm, self.ila, self.rook = map(self.person, ("gm", "Ila", "Rook"))
        self.last = None
        """The newest public reply."""
        self.heard = []
        """Every reply, with the person whom it answered."""
        self.typed = {}
        """By the id of a command's first response, its options."""

    def person(self, name, **permissions):
        roles = (
            [self.guild.create_role(name, permissions=discord.Permissions(**permissions))]
            if permissions
            else []
        )
        return Person(self, self.guild.add_member(self.env.create_user(name), roles=roles))

    async def restart(self):
        await self.env.bot.close()
        await self.env.restart_bot(create_bot(self.database, roll=self.dice))

    async def delete(self, channel):
        self.env.backend.delete_channel(channel.id)
        await self.env.settle()

    async def thread_and_post(self):
        forum = self.guild.create_forum_channel("campaigns")
        await self.env.settle()
        await self.env.bot.get_channel(self.channel.id).create_thread(
            name="aside", type=discord.ChannelType.public_thread
        )
        await self.env.bot.get_channel(forum.id).create_thread(name="convoy", content="Two weeks out.")
        await self.env.settle()
        return self.channel.threads[0], forum.threads[0]

    @contextmanager
    def as_it_was(self, card):
        """When it was seen: a client that has not heard of an edit still sends its controls."""
        channel = getattr(card.message, "channel_id", None) or card.message.channel.id
        stored = self.env.backend.get_message(channel, card.message.id)
        before, present = Said(card.message), (stored.content, stored.embeds, stored.components)
        if before.rows != card.rows or _ids(stored.components) != _ids(card.rows):
            before = card
            stored.content, stored.embeds, stored.components = card.as_seen
        yield before
        if before is card and (stored.content, stored.embeds) == card.as_seen[:2]:
            stored.content, stored.embeds, stored.components = present

    def card(self, channel_id=None):
        """The channel's newest card, as it stands now."""
        channel = ChannelHandle(
            self.env, self.guild, self.env.backend.get_channel(channel_id or self.channel.id)
        )
        return next(said for said in reversed(self.public_messages(channel)) if "More" in said.buttons)

    def trackers(self, channel=None):
        return [said for said in self.public_messages(channel) if said.is_tracker]

    def public_messages(self, channel=None):
        return [
            Said(message) for message in (channel or self.channel).history() if not message.flags.ephemeral
        ]

    def options_under(self, said):
        """What Discord shows anyone who opens "X used /command" above this message."""
        return self.typed.get(said.message.id, {})

    def options_shown(self, channel=None):
        """The options under each of the channel's public messages that has any."""
        return list(filter(None, map(self.options_under, self.public_messages(channel))))

    async def duel(self, *, begin=(15, 5), cutter=None, **waywarden):
        """Ila's Waywarden (Speed +2, Sensors +1, Defense 12, Hull 28) against the GM's Cutter (Speed +1,
        Sensors +2, Defense 11, Hull 28). Both are Medium with two 1d8 cannons, and Waywarden goes first."""
        await self.ila("ship create", **{"name": "Waywarden", "speed": 2, "sensors": 1} | waywarden)
        await self.gm("ship create", **{"name": "Cutter", "speed": 1, "sensors": 2} | (cutter or {}))
        await self.ila("crew join", ship="Waywarden", seat="pilot")
        await self.gm("encounter start", name="Trial")
        await self.ila("encounter add", ship="Waywarden")
        card = await self.gm("encounter add", ship="Cutter")
        return await self.gm("encounter next", faces=begin) if begin else card

    async def to_turns(self, **duel):
        """The duel, with both gambits passed: Waywarden's turn, and it has Crosshairs."""
        await self.duel(**duel)
        return await self.gm("encounter next")
