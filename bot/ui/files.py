"""Files that Discord will take, of any length and any name."""

import asyncio
import gzip
import re
from collections.abc import Iterable

from bot.rules.refusal import Refusal
from bot.tables.pacing import Pace
from bot.ui.reply import Attachment


async def text_file(name: str, pieces: Iterable[str], limit: int) -> Attachment:
    """Packed, where it would be over the `limit` in bytes."""
    encoded = await Pace().collect(piece.encode() for piece in pieces)
    # A buffer that grew on the event loop would be copied there. A long join lets other threads run.
    text = await asyncio.to_thread(b"".join, encoded)
    if len(text) <= limit:
        return Attachment(name, text)
    packed = await asyncio.to_thread(gzip.compress, text, compresslevel=6)
    if len(packed) > limit:
        raise Refusal(
            f"Even packed, that is larger than a file may be here, {limit >> 20} MB. Ask the bot's host."
        )
    return Attachment(f"{name}.gz", packed)


def stem_of(name: str, otherwise: str) -> str:
    """For the name of a file."""
    return "-".join(re.findall(r"[a-z0-9]+", name.lower())) or otherwise
