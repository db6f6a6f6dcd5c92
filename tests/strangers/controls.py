"""Every control that has been shown, to whom, and how often its kind has been tried."""

from collections import Counter, defaultdict
from typing import NamedTuple

from tests.table import Said


class Offered(NamedTuple):
    card: Said
    """As it was seen, though it may have been spent since."""
    menu: str | None
    code: str


class Kind(NamedTuple):
    tag: str
    reader: object
    """The one outsider who can see it, or None for all."""
    is_insiders: bool


def every_tag(control):
    """But for the demo's, which no server is ever shown."""
    kinds = (each for each in control.__subclasses__() if not each.__module__.startswith("bot.demo"))
    return {vars(control).get("tag")}.union(*map(every_tag, kinds)) - {None}


class Controls:
    def __init__(self, fight):
        self.fight = fight
        self.tried = Counter()
        self._offered = defaultdict(list)

    def note(self, asker, message):
        is_insiders = asker in self.fight.insiders
        if not message.components or (is_insiders and message.flags.ephemeral):
            return
        card = Said(message)
        controls = [(None, code) for code in card.buttons.values()]
        controls += [(menu["custom_id"], entry["value"]) for menu in card.menus for entry in menu["options"]]
        for menu, code in controls:
            kind = Kind(code.split('"')[1], asker if card.private else None, is_insiders)
            self._offered[kind].append(Offered(card, menu, code))

    def untried(self):
        """One try of a kind is enough on their own cards, but not on the insiders'."""
        tags = {kind.tag for kind in self.tried}
        return [
            kind
            for kind in self._offered
            if (self.tried[kind] < 2 if kind.is_insiders else kind.tag not in tags)
        ]

    def draw(self):
        """Someone, and a control that they can see: first the newest of its kind, and later any."""
        random = self.fight.random
        kind = random.choice(self.untried() or list(self._offered))
        self.tried[kind] += 1
        offered = self._offered[kind]
        newest = [each for each in offered if each.card is offered[-1].card]
        person = kind.reader or random.choice(self.fight.outsiders)
        return person, random.choice(newest if self.tried[kind] % 2 else offered)
