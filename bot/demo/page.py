"""Serves SimCord's page as it is, with a script and a style sheet of the demo's added."""

import asyncio
import errno
import os
import re
import socket
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.resources import files

from aiohttp import ClientSession, web
from simcord.preview import Preview
from yarl import URL

from bot.demo.table import PracticeTable
from bot.rules.refusal import Refusal

_LOOPBACK = "127.0.0.1"
_JSON = "application/json"
_HIGHEST_PORT = 65_535
_LARGEST_UPLOAD = 26 * 2**20
_ADDED_FILES = {"/page.js": "text/javascript", "/page.css": "text/css"}
_ADDED_TAGS = b'<link rel="stylesheet" href="/page.css"><script type="module" src="/page.js"></script>'
_CONTROL_KEY = re.compile(rb'"(message:\d+:component:[^"~]+)(?:~\d+)?"')


def listening(port: int) -> socket.socket:
    """On any free port, for 0."""
    if not 0 <= port <= _HIGHEST_PORT:
        raise Refusal(f"There is no port {port}: the highest is {_HIGHEST_PORT}.")
    try:
        return socket.create_server((_LOOPBACK, port))
    except OSError as error:
        cause = (
            "is in use"
            if error.errno == errno.EADDRINUSE
            else f"is refused ({os.strerror(error.errno or 0)})"
        )
        raise Refusal(f"Port {port} {cause}. Give another, or leave out --port for any free one.") from error


class _Menus:
    """The page keeps a menu's choice for good, and sends nothing when that is chosen again.

    So a menu that has been used goes to the page under a new key, and comes up blank as it does in Discord.
    """

    def __init__(self) -> None:
        self._uses = Counter[bytes]()

    def from_page(self, body: bytes) -> bytes:
        if b'"select"' in body:
            self._uses.update(set(_CONTROL_KEY.findall(body)))
        return _CONTROL_KEY.sub(rb'"\1"', body)

    def to_page(self, body: bytes) -> bytes:
        def numbered(key: re.Match[bytes]) -> bytes:
            uses = self._uses[key[1]]
            return b'"%b~%d"' % (key[1], uses) if uses else key[0]

        return _CONTROL_KEY.sub(numbered, body)


class _Relay:
    def __init__(self, port: int, preview: Preview, table: PracticeTable, session: ClientSession) -> None:
        self._port, self._preview, self._table, self._session = port, preview, table, session
        self._simcord = URL(preview.url)
        self._menus = _Menus()
        self._one_at_a_time = asyncio.Lock()
        """SimCord refuses operations that overlap."""

    async def answer(self, request: web.Request) -> web.Response:
        if kind := _ADDED_FILES.get(request.path):
            return web.Response(body=(files(__package__) / request.path[1:]).read_bytes(), content_type=kind)
        if request.method != "POST":
            return await self._pass_on(request)
        async with self._one_at_a_time:
            if request.path == "/api/pages" and (newest := self._table.newest()):
                # A page that is loaded opens on this message, and would otherwise open on the first card.
                await self._preview.show(newest)
            response = await self._pass_on(request)
            if await self._table.follow():
                await self._preview.refresh()
            return response

    async def _pass_on(self, request: web.Request) -> web.Response:
        headers = request.headers.copy()
        # Only the port changes, so SimCord still turns away any other host or origin.
        for name in ("Host", "Origin"):
            if name in headers:
                headers[name] = headers[name].replace(f":{self._port}", f":{self._simcord.port}")
        address = self._simcord.with_path(request.path).with_query(request.query)
        sent = await request.read()
        if request.content_type == _JSON:
            sent = self._menus.from_page(sent)
        headers.popall("Content-Length", None)
        async with self._session.request(
            request.method, address, headers=headers, data=sent or None
        ) as answer:
            body, headers = await answer.read(), answer.headers.copy()
        if request.path == "/":
            body = body.replace(b"</head>", _ADDED_TAGS + b"</head>")
        elif answer.content_type == _JSON:
            body = self._menus.to_page(body)
        headers.popall("Content-Length", None)
        return web.Response(status=answer.status, headers=headers, body=body)


@asynccontextmanager
async def serving(listener: socket.socket, preview: Preview, table: PracticeTable) -> AsyncIterator[str]:
    """Gives the page's address, which holds SimCord's key to it."""
    port = listener.getsockname()[1]
    async with ClientSession() as session:
        app = web.Application(client_max_size=_LARGEST_UPLOAD)
        app.router.add_route("*", "/{path:.*}", _Relay(port, preview, table, session).answer)
        runner = web.AppRunner(app, access_log=None)
        await runner.setup()
        try:
            await web.SockSite(runner, listener).start()
            yield str(URL(preview.url).with_port(port))
        finally:
            await runner.cleanup()
