"""Someone who tries every command and every control that they can see."""

from typing import NamedTuple

from discord import AppCommandOptionType as Type
from discord import app_commands
from simcord import ChannelHandle

from tests.limits import check_choices
from tests.strangers import campaign
from tests.strangers.controls import Offered
from tests.strangers.fight import LURKER, OPEN_NAMES, SECRETS

_SHIP_OPTIONS = ("ship", "target", "opponent", "template")
_OF_A_CAMPAIGN = ("campaign", "counter", "macro", "roll", "encounter prepare")
_LIKELY = {
    "dice": ("1d20+2", "scan", "speed", "2d6 secret", "salvo"),
    "amount": ("5", "9999"),
    "bonus": ("1d4",),
    "damage": ("1d6",),
    "dc": ("10",),
    "packs": ("Homebrew", "dogfight"),
}
_FILES = (
    'name = "{}"\nhull = 1',
    'name = "{}"\n[feat."Steady hand"]\nsays = "nothing"',
    'name = "{}"',
    'name = "{}"\nships = {{ stock = "Raider" }}',
)


class Typed(NamedTuple):
    command: app_commands.Command
    settled: dict
    channel: ChannelHandle | None
    """None is the outsider's own, if they have one."""


def every_try(fight):
    """Each command in the fight, with a closed ship if it takes one, and then between fights or at home."""
    random = fight.random
    for command in fight.table.env.bot.tree.walk_commands():
        if isinstance(command, app_commands.Command):
            naming = list(filter(command.get_parameter, ("ship", "template")))
            places = [(fight.table.channel, ("Cutter", "Waywarden")), (None, ())]
            if naming or command.qualified_name.startswith(_OF_A_CAMPAIGN):
                places[1] = random.choice((*[(fight.hangar, campaign.PARTY)] * 3, places[1]))
            for channel, ships in places:
                yield Typed(command, {option: random.choice(ships) for option in naming if ships}, channel)


class Outsider:
    def __init__(self, fight, person, watch):
        self.fight, self.person, self.watch, self.random = fight, person, watch, fight.random
        self.doing = ""

    async def attempt(self, what):
        """A command or a control."""
        result = await (self._press(what) if isinstance(what, Offered) else self._type(what))
        if result.modal:
            self.watch.check_text(str(result.modal))
            boxes = [each["component"] for each in result.modal["components"]]
            entered = {box["custom_id"]: self._entry(box, is_last=box is boxes[-1]) for box in boxes}
            result = await self.person.actor.submit_modal(result, entered)
        messages = [*filter(None, [result.response]), *result.followups]
        assert messages, "the bot did not answer"
        self.fight.table.heard += [(self.person, message) for message in messages]

    def _entry(self, box, *, is_last):
        if "options" in box:
            return [self.random.choice(box["options"])["value"]]
        return "7" if is_last else box.get("value") or "1"

    async def _type(self, typed):
        fight, random, (command, settled, channel) = self.fight, self.random, typed
        channel = channel or fight.homes.get(self.person) or random.choice(fight.channels)
        options = dict(settled)
        # The other options' suggestions depend on the ship.
        for option in sorted(command.parameters, key=lambda option: option.name != "ship"):
            chance = 0.6 if option.name in _SHIP_OPTIONS else min(0.4, 1.5 / len(command.parameters))
            if option.name not in settled and (option.required or random.random() < chance):
                options[option.display_name] = await self._value(channel, command, option, options)
        self.doing = f"/{command.qualified_name} {options} in #{channel.name}"
        return await self.person.actor.slash(channel, command.qualified_name, **options)

    async def _value(self, channel, command, option, filled):
        random = self.random
        if option.choices:
            return random.choice(option.choices).value
        match option.type:
            case Type.boolean:
                return random.random() < 0.5
            case Type.integer | Type.number:
                return max(option.min_value or 0, min(option.max_value or 12, random.choice((1, 2, 12))))
            case Type.user:
                return random.choice((*self.fight.outsiders, self.fight.gm)).actor
            case Type.attachment:
                return "file.toml", random.choice(_FILES).format(self._name()).encode()
        suggested = await self._suggestions(channel, command, option, filled) if option.autocomplete else []
        likely = suggested or _LIKELY.get(option.name)
        if option.name in _SHIP_OPTIONS and random.random() < 0.4:
            return random.choice(("Cutter", "Waywarden", "Picket", LURKER.lower(), *campaign.GUESSES))
        return random.choice(likely) if likely and random.random() < 0.7 else self._name()

    async def _suggestions(self, channel, command, option, filled):
        typed = self.random.choice(("", "", self._name()))
        texts = {name: value for name, value in filled.items() if isinstance(value, str)}
        self.doing = f"autocomplete of /{command.qualified_name} {option.name}:{typed} {texts}"
        choices = await self.person.actor.autocomplete(
            channel, command.qualified_name, option.display_name, typed, **texts
        )
        check_choices(choices)
        self.watch.check_text(str(choices))
        return [choice["value"] for choice in choices]

    def _name(self):
        """One that everybody knows, or a guess at a secret one: right, cut short or nearly right."""
        random = self.random
        if random.random() < 0.65:
            return random.choice(OPEN_NAMES[:3] * 2 + OPEN_NAMES)
        word = random.choice([secret.word for secret in SECRETS if secret.word.isalpha()]).lower()
        return random.choice((word, word[:4], f"{word[:-1]}q"))

    async def _press(self, offered):
        actor, (card, menu, code) = self.person.actor, offered
        self.doing = f"{code} on {card}"
        with self.fight.table.as_it_was(card):
            if menu:
                return await actor.select(card.message, [code], custom_id=menu)
            return await actor.click(card.message, custom_id=code)
