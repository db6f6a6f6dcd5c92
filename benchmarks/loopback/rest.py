"""Discord's REST endpoint: the routes that a bot needs to log in, reply and keep a message current."""

from collections import Counter, deque
from collections.abc import Iterator
from typing import Any, NamedTuple

import orjson
from aiohttp import web

from benchmarks.loopback import errors, payloads
from benchmarks.loopback.errors import Error, Rejected
from benchmarks.loopback.gateway import Gateway
from benchmarks.loopback.interactions import Interactions
from benchmarks.loopback.payloads import Json

TOKEN = "loopback.bot-token.never-to-be-logged"

# The method, the resource, and the number of parts in the path.
_KINDS = {
    ("GET", "users", 2): "login",
    ("GET", "oauth2", 3): "application",
    ("GET", "gateway", 2): "shards",
    ("GET", "attachments", 2): "download",
    ("GET", "applications", 3): "commands",
    ("PUT", "applications", 3): "register",
    ("POST", "interactions", 4): "reply",
    ("PATCH", "webhooks", 5): "late reply",
    ("DELETE", "webhooks", 5): "delete reply",
    ("POST", "webhooks", 3): "follow-up",
    ("POST", "channels", 3): "post",
    ("GET", "channels", 4): "fetch",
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


class Rest:
    def __init__(self, gateway: Gateway) -> None:
        self.commands: dict[str, Json] = {}
        self.files: dict[str, bytes] = {}
        self.interactions = Interactions()
        self.calls: deque[Call] = deque(maxlen=1_000)
        self.spent: deque[Call] = deque(maxlen=1_000)
        """The edits that take a card's controls off, which come at their own pace and are kept apart."""
        self.counts: Counter[str] = Counter()
        self.faults: dict[str, Iterator[int | Error]] = {}
        """For a kind of call, the statuses or errors with which the next ones are refused."""
        self.logins_left = 999
        self.age_of_posts = 0.0
        """In seconds, how old a message is as soon as it is posted."""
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
        if kind == "edit" and sent.get("components") == []:
            kind = "spend"
        try:
            if kind == "login" and request.headers["Authorization"] != f"Bot {TOKEN}":
                raise Rejected(errors.UNAUTHORIZED)
            if kind in self.faults and (fault := next(self.faults[kind], None)):
                raise Rejected(fault if isinstance(fault, Error) else errors.usual(fault, kind))
            response = self._answer(kind, path, sent)
        except Rejected as rejected:
            response = _refusal(rejected.error)
        (self.spent if kind == "spend" else self.calls).append(Call(kind, response.status, sent, path))
        self.counts[kind] += 1
        return response

    def _answer(self, kind: str, path: list[str], sent: Any) -> web.Response:
        match kind:
            case "reply":
                return _json(self.interactions.respond(path[2], sent))
            case "late reply" if path[4].isdecimal():
                return _json(self.interactions.edit(path[2], path[4], sent))
            case "late reply":
                return _json(self.interactions.edit_original(path[2], sent))
            case "delete reply":
                self.interactions.delete_original(path[2])
            case "follow-up":
                return _json(self.interactions.follow_up(path[2], sent))
            case "post":
                id_ = str(payloads.snowflake(self.age_of_posts))
                return _json(self.interactions.posted(payloads.message(path[1], sent, id_=id_)))
            case "edit":
                return _json(self.interactions.edited(payloads.message(path[1], sent, id_=path[3])))
            case "spend":
                return _json(payloads.message(path[1], sent, id_=path[3]))
            case "fetch":
                # No message is kept.
                raise Rejected(errors.UNKNOWN_MESSAGE)
            case "download":
                return web.Response(body=self.files[path[1]])
            case "login":
                return _json(payloads.BOT)
            case "application":
                return _json(payloads.APPLICATION_INFO)
            case "shards":
                limit = {
                    "total": 1_000,
                    "remaining": self.logins_left,
                    "reset_after": 3_600_000,
                    "max_concurrency": 1,
                }
                return _json({"url": self._gateway.url, "shards": 1, "session_start_limit": limit})
            case "commands":
                return _json(list(self.commands.values()))
            case "register":
                self.commands = {
                    command["name"]: command | {"id": str(payloads.snowflake()), "application_id": path[1]}
                    for command in sent
                }
                return _json(list(self.commands.values()))
        return web.Response(status=204)


def _refusal(error: Error) -> web.Response:
    body = {"message": error.message, "code": error.code}
    response = _json(body | ({"retry_after": error.retry_after} if error.status == 429 else {}), error.status)
    # Without it, discord.py takes a 429 for a ban.
    response.headers["Via"] = "1.1 google"
    return response


async def _body(request: web.BaseRequest) -> Any:
    # `request.read` stops at 1 MB, and an export may be larger.
    body = await request.content.read()
    if request.content_type.startswith("multipart/"):
        # The message is the first part, on one line, and the files come after it.
        body = body.partition(b"\r\n\r\n")[2].partition(b"\r\n")[0]
    return orjson.loads(body or b"null")


def _json(body: object, status: int = 200) -> web.Response:
    return web.Response(body=orjson.dumps(body), status=status, content_type="application/json")
