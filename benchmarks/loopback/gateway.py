"""Discord's gateway: it greets one shard, sends it events, and replays what it missed when it resumes."""

import asyncio
from collections import deque
from contextlib import suppress

import orjson
from aiohttp import WSMsgType, web

from benchmarks.loopback import payloads
from benchmarks.loopback.payloads import Json

_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _HELLO, _HEARTBEAT_ACK = 0, 1, 2, 6, 10, 11
_REPLAYABLE = 1_000


class Gateway:
    def __init__(self, servers: int) -> None:
        self.url = ""
        self.identities: list[Json] = []
        self.resumes = 0
        self.ready = asyncio.Event()
        self.close_code: int | None = None
        """Set, a bot that identifies is turned away with it."""
        self._servers = servers
        self._socket: web.WebSocketResponse | None = None
        self._sequence = 0
        self._sent: deque[tuple[int, bytes]] = deque(maxlen=_REPLAYABLE)

    async def dispatch(self, name: str, event: Json) -> None:
        self._sequence += 1
        frame = orjson.dumps({"op": _DISPATCH, "t": name, "s": self._sequence, "d": event})
        self._sent.append((self._sequence, frame))
        if self._socket is not None:
            with suppress(ConnectionError):
                await self._socket.send_frame(frame, WSMsgType.TEXT)

    async def drop(self) -> None:
        socket, self._socket = self._socket, None
        if socket is not None:
            await socket.close(code=4000)

    async def serve(self, request: web.BaseRequest) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        with suppress(ConnectionError):
            await socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": 41_250}})
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._hear(socket, **frame.json())
        return socket

    async def _hear(self, socket: web.WebSocketResponse, op: int, d: Json) -> None:
        if op == _HEARTBEAT:
            await socket.send_json({"op": _HEARTBEAT_ACK})
        elif op == _IDENTIFY:
            self.identities.append(d)
            await (socket.close(code=self.close_code) if self.close_code else self._welcome(socket, d))
        elif op == _RESUME:
            self.resumes += 1
            for frame in [frame for sequence, frame in self._sent if sequence > d["seq"]]:
                await socket.send_frame(frame, WSMsgType.TEXT)
            self._socket = socket
            await self.dispatch("RESUMED", {})

    async def _welcome(self, socket: web.WebSocketResponse, identity: Json) -> None:
        self._socket = socket
        guilds = [payloads.guild(server) for server in range(self._servers)]
        ready = {
            "v": 10,
            "user": payloads.BOT,
            "guilds": [{"id": guild["id"], "unavailable": True} for guild in guilds],
            "session_id": str(payloads.snowflake()),
            "resume_gateway_url": self.url,
            "shard": identity["shard"],
            "application": {"id": str(payloads.APPLICATION), "flags": 0},
        }
        await self.dispatch("READY", ready)
        for guild in guilds:
            await self.dispatch("GUILD_CREATE", guild)
        self.ready.set()
