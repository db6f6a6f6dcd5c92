"""Which of a channel's messages still have a card's controls. Nothing of what they say is kept."""

from collections.abc import Iterable
from typing import NamedTuple

from pydantic_core import from_json, to_json

from bot.store.database import Database, Statement


class StoredCard(NamedTuple):
    id: int
    is_setup: bool


async def in_channel(database: Database, channel: int) -> list[StoredCard]:
    """The oldest first."""
    rows = await database.rows("SELECT cards FROM live_cards WHERE channel = ?", channel)
    return [StoredCard(*card) for (cards,) in rows for card in from_json(cards)]


def put(channel: int, cards: Iterable[StoredCard]) -> Statement:
    """It does nothing where the channel's encounters have been deleted meanwhile."""
    return (
        """INSERT OR REPLACE INTO live_cards
        SELECT channel, id, ? FROM encounters WHERE channel = ? ORDER BY id DESC LIMIT 1""",
        (to_json(list(cards)).decode(), channel),
    )
