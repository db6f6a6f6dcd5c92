"""Discord's REST endpoint: the routes that a bot needs to log in, reply and keep a message current."""

import asyncio
from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import orjson
from aiohttp import web

from benchmarks.loopback import payloads
from benchmarks.loopback.gateway import Gateway
from benchmarks.loopback.payloads import Json

TOKEN = "loopback.bot-token.never-to-be-logged"

_RETRY_SECONDS = 0.05
_DEFERRED = 5
_MESSAGES = (4, _DEFERRED, 7)
_ERROR_CODES = {403: 50013, 404: 10008}
# The method, the resource, and the number of parts in the path.
_KINDS = {
    ("GET", "users", 2): "login",
    ("GET", "oauth2", 3): "application",
    ("GET", "gateway", 2): "shards",
    ("GET", "attachments", 2): "download",
    ("PUT", "applications", 3): "register",
    ("POST", "interactions", 4): "reply",
    ("PATCH", "webhooks", 5): "late reply",
    ("POST", "webhooks", 3): "follow-up",
    ("POST", "channels", 3): "post",
    ("PATCH", "channels", 4): "edit",
    ("DELETE", "channels", 4): "delete",
    ("PUT", "channels", 5): "pin",
    ("DELETE", "channels", 5): "unpin",
}


class Call(NamedTuple):
    kind: str
    status: int
    sent: Any
    path: list[str]


@dataclass(slots=True)
class Awaited:
    event: Json
    result: asyncio.Future[Json]
    """The message that the user sees, or else the suggestions or the form."""
    deferred: Json | None = None


class Rest:
    def __init__(self, gateway: Gateway) -> None:
        self.commands: dict[str, Json] = {}
        self.files: dict[str, bytes] = {}
        self.awaited: dict[str, Awaited] = {}
        """By the interaction's token."""
        self.calls: deque[Call] = deque(maxlen=1_000)
        self.counts: Counter[str] = Counter()
        self.faults: dict[str, Iterator[int]] = {}
        """For a kind of call, the statuses with which the next ones are refused."""
        self._gateway = gateway

    async def serve(self, request: web.BaseRequest) -> web.StreamResponse:
        if request.path.rstrip("/") == "/gateway":
            return await self._gateway.serve(request)
        path = request.path.split("/")[3:]
        kind = _KINDS[request.method, path[0], len(path)]
        try:
            sent = await _body(request)
        except ConnectionError:
            return web.Response(status=400)
        if kind == "login" and request.headers["Authorization"] != f"Bot {TOKEN}":
            response = _json({"message": "401: Unauthorized", "code": 0}, 401)
        elif kind in self.faults and (status := next(self.faults[kind], None)):
            response = self._refusal(status)
        else:
            response = self._answer(kind, path, sent)
            if kind == "reply" and response.status == 200 and "with_response" not in request.query:
                response = web.Response(status=204)
        self.calls.append(Call(kind, response.status, sent, path))
        self.counts[kind] += 1
        return response

    def _refusal(self, status: int) -> web.Response:
        error = {"message": "Refused", "code": _ERROR_CODES.get(status, 0), "retry_after": _RETRY_SECONDS}
        response = _json(error, status)
        # Without it, discord.py takes a 429 for a ban.
        response.headers["Via"] = "1.1 google"
        return response

    def _answer(self, kind: str, path: list[str], sent: Any) -> web.Response:
        match kind:
            case "reply":
                return self._reply(path[2], sent)
            case "late reply":
                awaited = self.awaited.get(path[2])
                if awaited is None or awaited.deferred is None:
                    return self._refusal(404)
                message = payloads.message(
                    awaited.event["channel_id"],
                    sent | {"flags": awaited.deferred["flags"]},
                    id_=awaited.deferred["id"],
                )
                awaited.result.set_result(message)
                return _json(message)
            case "post" | "follow-up":
                return _json(payloads.message(path[1], sent))
            case "edit":
                return _json(payloads.message(path[1], sent, id_=path[3]))
            case "download":
                return web.Response(body=self.files[path[1]])
            case "login":
                return _json(payloads.BOT)
            case "application":
                return _json(payloads.APPLICATION_INFO)
            case "shards":
                limit = {"total": 1_000, "remaining": 999, "reset_after": 0, "max_concurrency": 1}
                return _json({"url": self._gateway.url, "shards": 1, "session_start_limit": limit})
            case "register":
                self.commands = {
                    command["name"]: command | {"id": str(payloads.snowflake()), "application_id": path[1]}
                    for command in sent
                }
                return _json(list(self.commands.values()))
        return web.Response(status=204)

    def _reply(self, token: str, sent: Json) -> web.Response:
        awaited = self.awaited.get(token)
        if awaited is None or awaited.result.done() or awaited.deferred:
            return _json({"message": "Interaction has already been acknowledged.", "code": 40060}, 400)
        event, kind, result = awaited.event, sent["type"], sent["data"]
        echo: Json = {"interaction": {"id": event["id"], "type": event["type"]}}
        if kind in _MESSAGES:
            result = payloads.message(event["channel_id"], result, answering=event)
            echo["resource"] = {"type": kind, "message": result}
            echo["interaction"] |= {
                "response_message_id": result["id"],
                "response_message_loading": kind == _DEFERRED,
                "response_message_ephemeral": bool(result["flags"] & payloads.EPHEMERAL),
            }
        if kind == _DEFERRED:
            awaited.deferred = result
        else:
            awaited.result.set_result(result)
        return _json(echo)


async def _body(request: web.BaseRequest) -> Any:
    body = await request.read()
    if request.content_type.startswith("multipart/"):
        # The message is the first part, on one line, and the files come after it.
        body = body.partition(b"\r\n\r\n")[2].partition(b"\r\n")[0]
    return orjson.loads(body or b"null")


def _json(body: object, status: int = 200) -> web.Response:
    return web.Response(body=orjson.dumps(body), status=status, content_type="application/json")
