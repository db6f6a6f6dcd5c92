"""Text of any length as a file that Discord will take."""

import asyncio
import gzip
from collections.abc import Iterable
from io import BytesIO

from bot.rules.refusal import Refusal
from bot.tables.pacing import Pace
from bot.ui.reply import Attachment


async def text_file(name: str, pieces: Iterable[str], limit: int) -> Attachment:
    """Packed, where it would be over the `limit` in bytes."""
    text, pace = BytesIO(), Pace()
    for piece in pieces:
        text.write(piece.encode())
        await pace.give_way()
    if text.tell() <= limit:
        return Attachment(name, text.getvalue())
    packed = await asyncio.to_thread(gzip.compress, text.getvalue(), compresslevel=6)
    if len(packed) > limit:
        raise Refusal("Even packed, that is larger than a file may be here. Ask the bot's host for it.")
    return Attachment(f"{name}.gz", packed)
