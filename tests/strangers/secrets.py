"""Looking for a fight's secrets in all that an outsider is shown."""

import json
import re

from tests.strangers.fight import LURKER, SECRETS
from tests.table import Said


class Watch:
    def __init__(self, fight):
        self.fight = fight
        self.closed = set(SECRETS)

    async def update(self):
        """Whoever has fairly learnt a secret may pass it on, so it is then watched no longer."""
        table = await self.fight.now()
        fleet = table.encounter.ships.values()
        opened = {ship.name for ship in fleet if set(ship.probed_by) - {"Allies", "Enemies"}}
        if "Pirates" not in table.public().player_sides():
            # With no player left against them, the channel reads the Allies' figures.
            opened.add("Waywarden")
        is_found = any(ship.name == LURKER for ship in fleet)
        self.closed -= {
            secret
            for secret in self.closed
            if secret.ship in opened or (secret.lurks and is_found) or (secret.opens_at_end and table.is_over)
        }

    def check_text(self, text):
        plain = re.sub(r"(?<=\d),(?=\d{3})", "", text)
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
