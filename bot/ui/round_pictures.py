"""The tactical picture that opens a round. It is added after the reply, and play never waits for it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from bot.rules.refusal import Refusal
from bot.tables.table import Caller
from bot.tables.worker import Worker
from bot.ui.channel_calls import ChannelCalls
from bot.ui.pictures import Scene, tactical_picture
from bot.ui.reply import UNREACHED, Attachment

log = logging.getLogger(__name__)

# Each takes a processor for a moment, and one that somebody asked for must find the other worker free.
_MOST_AT_ONCE = 1

Edit = Callable[..., Awaitable[object]]
"""Edits the round's first card."""


class RoundPictures:
    def __init__(self, worker: Worker, calls: ChannelCalls) -> None:
        self._worker, self._calls = worker, calls
        self._drawing: set[asyncio.Task[None]] = set()

    def add(self, edit: Edit, caller: Caller, scene: Callable[[], Scene]) -> None:
        """Under load it is dropped, and the Picture button still has it."""
        if len(self._drawing) < _MOST_AT_ONCE and not self._calls.is_behind:
            # It is nobody's request, so it must not stand in the way of the mover's own.
            task = asyncio.create_task(self._add(edit, replace(caller, user=0), scene()))
            self._drawing.add(task)
            task.add_done_callback(self._drawing.discard)

    async def _add(self, edit: Edit, caller: Caller, scene: Scene) -> None:
        try:
            picture = await self._worker.run(caller, partial(tactical_picture, scene))
            # The edit names nothing else, so it cannot undo a later change to the card.
            file = Attachment("tactical.png", picture.png, picture.alt).file()
            await edit(attachments=[file])
        except (*UNREACHED, Refusal) as error:
            log.info("A round in channel %d has no picture (%s)", caller.channel, type(error).__name__)

    def close(self) -> None:
        for task in self._drawing:
            task.cancel()
