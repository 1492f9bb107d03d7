"""The web application: Bokeh's, behind our checks of Host and Origin, with our headers and routes.

All that leans on the insides of Bokeh's server is in this file.
"""

from __future__ import annotations

import asyncio
import logging
import re
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from bokeh.application.handlers import FunctionHandler
from bokeh.core.types import ID
from bokeh.document import Document
from bokeh.embed.bundle import Bundle
from bokeh.embed.elements import html_page_for_render_items
from bokeh.embed.util import RenderItem
from bokeh.server.tornado import BokehTornado
from bokeh.server.views.ws import WSHandler
from bokeh.util import token as tokens
from jinja2 import Template
from panel.io.application import Application
from panel.io.resources import bundle_resources
from panel.io.server import get_static_routes
from tornado.httputil import HTTPHeaders, HTTPServerRequest
from tornado.web import HTTPError, OutputTransform, RequestHandler

from campaign_kit.ui.kit import MEGABYTE

from . import limits
from .answers import Alive, Foreign, TooOften
from .assets import ASSETS, STATIC_IN_USE
from .files import Files
from .help import HelpPage, HelpPicture
from .network import is_loopback, is_own_name, visitor
from .page import Page, build_page
from .rights import Caller, Rights
from .upload import UploadRoute

if TYPE_CHECKING:
    from . import Server

log = logging.getLogger(__name__)

# Bokeh's ways to embed a session in another site's page.
_EMBEDDING_PATHS = ("/autoload.js", "/metadata")
_ASSET_PATHS = ("/kit/", "/styles/", "/static/", "/alive")
# Bokeh and Panel ship many large files that no page of ours loads, and compressing one would hold up presses.
_UNUSED_PATHS = re.compile(rf"/components/|/static/(?!(?:{'|'.join(STATIC_IN_USE)})$)")
_FRAMERS = "http://localhost:* http://127.0.0.1:* https://localhost:* https://127.0.0.1:*"


class Web(BokehTornado):
    def __init__(self, server: Server) -> None:
        self.server = server
        self.closing = False
        self.sockets: set[_Socket] = set()
        self.downloads = 0
        self.requests = limits.Allowance(limits.REQUESTS_AT_ONCE, limits.REQUESTS_A_SECOND)
        self._assets = limits.Allowance(limits.ASSETS_AT_ONCE, limits.ASSETS_A_SECOND)
        self.watchers_time = limits.Allowance(limits.WATCHERS_SECONDS_AT_ONCE, limits.WATCHERS_SHARE)
        super().__init__(
            {"/": Application(FunctionHandler(self._build))},
            extra_patterns=[
                (r"/alive", Alive),
                (r"/help/?([\w-]*)", HelpPage),
                (r"/help/pictures/([\w-]+\.(png|webp))", HelpPicture),
                (r"/upload/([\w-]+)", UploadRoute),
                *get_static_routes({}),
            ],
            default_handler_class=Files,
            extra_websocket_origins=["*"],  # `find_handler` decides, since addresses come and go
            sign_sessions=True,
            secret_key=secrets.token_bytes(32),
            use_index=False,
            compress_response=True,
            check_unused_sessions_milliseconds=1000,
            keep_alive_milliseconds=0,
            websocket_ping_interval=30,  # unlike Bokeh's pings, these close a socket that stays silent
            websocket_max_message_size_bytes=16 * MEGABYTE,
        )
        self.add_handlers(".*", ASSETS)  # ahead of Bokeh's own
        self.add_transform(partial(_Headers, server))  # type: ignore[arg-type]

    def find_handler(self, request: HTTPServerRequest, **kwargs: Any) -> Any:
        # Tornado logs the address of a request that fails. Its arguments have been read by now.
        request.uri = request.path
        if not self._welcome(request):
            return self.get_handler_delegate(request, Foreign)
        if request.path in ("/", ""):
            return self.get_handler_delegate(request, Page)
        if request.path == "/ws":
            bokehs = {"application_context": self._applications["/"], "bokeh_websocket_path": "/ws"}
            return self.get_handler_delegate(request, _Socket, bokehs)
        if _UNUSED_PATHS.match(request.path):
            return self.get_handler_delegate(request, Files)
        if request.path.startswith(_ASSET_PATHS) and not self._assets.take(visitor(request)):
            return self.get_handler_delegate(request, TooOften)
        return super().find_handler(request, **kwargs)

    def _welcome(self, request: HTTPServerRequest) -> bool:
        lan, public = self.server.lan, self.server.public_url
        names = [urlsplit(public).hostname] if public else []
        origins = [public.rstrip("/")] if public else []
        if is_own_name(request.host_name, lan):
            names.append(request.host_name)
            origins.append(f"http://{request.host.lower()}")
        origin = request.headers.get("Origin")
        return (
            (lan or is_loopback(request.remote_ip))
            and request.host_name in names
            and (origin is None or origin.lower() in origins)
            and request.path not in _EMBEDDING_PATHS
            and not any(name.startswith("bokeh-") for name in request.arguments)
        )

    def log_request(self, handler: RequestHandler) -> None:
        log.debug("%d %s", handler.get_status(), handler.request.path)

    def shell(self, template: Template, visit: dict[str, Any], title: str, **values: Any) -> str:
        """A page that has no session yet. Its socket brings `visit` back, under our signature."""
        signing: dict[str, Any] = {"secret_key": self.secret_key, "signed": True}
        token = tokens.generate_jwt_token(
            tokens.generate_session_id(**signing), extra_payload={"visit": visit}, **signing
        )
        item = RenderItem(token=token, elementid=ID("line"), use_for_title=False)
        return html_page_for_render_items(self._scripts, {}, [item], title, template, values)

    @cached_property
    def _scripts(self) -> Bundle:
        return bundle_resources([], self.resources())

    def _build(self, document: Document) -> None:
        assert document.session_context is not None
        socket = next(each for each in self.sockets if each.session_id == document.session_context.id)
        with socket.on_the_clock():
            build_page(self.server, document, socket.caller, socket.visit["language"], socket.visit["query"])

    @property
    def open_tabs(self) -> list[Rights]:
        return [socket.rights for socket in self.sockets]

    def hang_up_on_strangers(self) -> None:
        """On every tab that could not connect now."""
        for socket in list(self.sockets):
            if not self._welcome(socket.request):
                socket.close()

    async def close_sessions(self) -> None:
        """Free every tab's watchers, since the campaign may outlive the server."""
        self.closing = True
        for socket in list(self.sockets):
            # A sleeping phone would never answer a polite goodbye.
            if socket.ws_connection is not None and socket.ws_connection.stream is not None:
                socket.ws_connection.stream.close()
        for _ in range(100):
            if not (sessions := self.get_sessions("/")):
                return
            for session in sessions:
                session.request_expiration()
            await asyncio.sleep(0.01)
            await self._cleanup_sessions()


class _Socket(WSHandler):
    """One for each page. Its own request says where the caller is, and the page's token gives the key."""

    application: Web

    async def prepare(self) -> None:
        web = self.application
        token = self.request.headers.get("Sec-WebSocket-Protocol", "").rpartition(",")[2].strip()
        try:
            signed = tokens.check_token_signature(token, secret_key=web.secret_key, signed=True)
            payload, self.session_id = tokens.get_token_payload(token), tokens.get_session_id(token)
        except Exception:  # Bokeh raises many kinds on what is no token
            raise HTTPError(403) from None
        taken = self.session_id in (session.id for session in web.get_sessions("/"))
        if not signed or taken or payload["session_expiry"] <= time.time():
            raise HTTPError(403)
        self.visit = payload["visit"]
        self.caller = Caller.of(self.request, self.visit["key"])
        self.rights = web.server.rights(self.caller)
        if self.rights.barred:
            raise HTTPError(403)
        await self._wait_for_turn()
        if web.closing or not limits.room_for_tab(self.rights, web.open_tabs):
            raise HTTPError(503)
        await super().prepare()

    @property
    def max_message_size(self) -> int:
        return MEGABYTE // 16 if self.rights.watcher else super().max_message_size

    def open(self) -> None:
        self.set_nodelay(True)  # a Bokeh message is three small frames
        super().open()
        self.application.sockets.add(self)

    async def _async_open(self, token: str) -> None:
        if self in self.application.sockets:  # it may have closed meanwhile
            await super()._async_open(token)

    async def on_message(self, fragment: str | bytes) -> None:
        await self._wait_for_turn()
        with self.on_the_clock():
            await super().on_message(fragment)

    def on_close(self) -> None:
        self.application.sockets.discard(self)
        if self.connection is not None:
            self.connection.session.request_expiration()  # a tab comes back only by reloading
        super().on_close()

    @contextmanager
    def on_the_clock(self) -> Iterator[None]:
        start = time.thread_time()
        yield
        if self.rights.watcher:
            self.application.watchers_time.spend(visitor(self.request), time.thread_time() - start)

    async def _wait_for_turn(self) -> None:
        """A watcher who keeps the server busy is answered more slowly. Players never are."""
        if self.rights.watcher:
            await self.application.watchers_time.wait(visitor(self.request))


class _Headers(OutputTransform):
    def __init__(self, server: Server, request: HTTPServerRequest) -> None:
        self._sockets = "ws://" + re.sub(r"[^\w.:-]", "", request.host, flags=re.ASCII)
        if server.public_url:
            self._sockets += f" wss://{urlsplit(server.public_url).netloc}"

    def transform_first_chunk(
        self, status_code: int, headers: HTTPHeaders, chunk: bytes, finishing: bool
    ) -> tuple[int, HTTPHeaders, bytes]:
        headers["Content-Security-Policy"] = (
            f"default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob: {self._sockets}; "
            f"form-action 'self'; frame-ancestors 'self' {_FRAMERS} vscode-webview: vscode-file:"
        )
        headers["Referrer-Policy"] = "no-referrer"
        headers["X-Content-Type-Options"] = "nosniff"
        return status_code, headers, chunk
