"""Looking for a fight's secrets in all that an outsider is shown."""

import json
import re

from bot.rules.orders.timing import pending
from bot.ui.cards.tracker import scene_of
from tests.strangers.fight import LURKER, SECRETS
from tests.table import Said, text_of


def _plain(text):
    return re.sub(r"(?<=\d),(?=\d{3})", "", text)


def _played_orders(table):
    encounter = table.encounter
    for orders in table.party.orders:
        waiting = pending(encounter, orders)
        yield from (order for order in orders.given if order not in waiting)


class Watch:
    def __init__(self, fight):
        self.fight = fight
        self.closed = set(SECRETS)
        self.untold = {secret.word for secret in SECRETS}
        """Those that not even an insider has read, as a refusal in the set-up would leave them."""
        self._drawn = []
        pictures = fight.table.env.bot.pictures
        draw = pictures.run

        def noting(caller, job):
            self._drawn.append(job)
            return draw(caller, job)

        pictures.run = noting

    async def update(self):
        """Whoever has fairly learnt a secret may pass it on, so it is then watched no longer."""
        table = await self.fight.now()
        fleet = table.encounter.ships.values()
        opened = {ship.name for ship in fleet if set(ship.probed_by) - {"Allies", "Enemies"}}
        if "Pirates" not in table.public().player_sides():
            # With no player left against them, the channel reads all that the Allies may.
            opened |= {"Waywarden", *(ship.name for ship in fleet if "Allies" in ship.probed_by)}
        is_found = any(ship.name == LURKER for ship in fleet)
        played = {order.say for order in _played_orders(table)}
        self.closed -= {
            secret
            for secret in self.closed
            if secret.ship in opened
            or (secret.lurks and is_found)
            or (secret.opens_at_end and table.is_over)
            or (secret.is_ordered and secret.word in played)
        }

    async def check_pictures(self):
        """All that each is drawn from. The insiders ask for none of their own, so every one is for others."""
        while self._drawn:
            self.check_text(repr(self._drawn.pop()))
        table = await self.fight.now()
        self.check_text(repr(scene_of(table, table.public())))

    def note_told(self, message):
        if self.untold:
            text = _plain(text_of(message))
            self.untold = {word for word in self.untold if word not in text}

    def check_text(self, text):
        plain = _plain(text)
        leaked = [each.word for each in self.closed if re.search(rf"(?<![\d.]){each.word}(?!\d)", plain)]
        assert not leaked, text

    async def check_message(self, message):
        said = Said(message)
        self.check_text("\n".join(said.whole()[1:]))
        if not said.private:
            self.check_text(json.dumps(self.fight.table.options_under(said), default=str))
        for file in message.attachments:
            self.check_text(f"{file.filename} {file.description}")
            if not file.filename.endswith(".png"):
                self.check_text((await file.read()).decode())
