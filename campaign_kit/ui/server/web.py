"""The web application: Bokeh's, behind our checks of Host and Origin, with our headers and routes.

All that leans on the insides of Bokeh's server is in `Web`.
"""

from __future__ import annotations

import asyncio
import logging
import re
import secrets
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from bokeh.server.tornado import BokehTornado
from panel.io.server import get_static_routes
from tornado.httputil import HTTPHeaders, HTTPServerRequest
from tornado.web import OutputTransform, RequestHandler, StaticFileHandler

from campaign_kit.errors import CampaignError
from campaign_kit.rules.core.messages import Message, Refusal
from campaign_kit.ui.kit import MEGABYTE
from campaign_kit.ui.kit.routes import ROUTES, Request
from campaign_kit.words import LANGUAGES, say

from .network import is_own_name
from .rights import Caller
from .upload import UploadRoute

if TYPE_CHECKING:
    from bokeh.application import Application
    from bokeh.server.connection import ServerConnection
    from tornado.websocket import WebSocketHandler

    from . import Server

log = logging.getLogger(__name__)

UI = Path(__file__).parent.parent
STATIC = UI / "kit" / "static"
# Bokeh's ways to embed a session in another site's page.
_UNUSED_PATHS = ("/autoload.js", "/metadata")
_FRAMERS = "http://localhost:* http://127.0.0.1:* https://localhost:* https://127.0.0.1:*"


def preferred_language(chosen: str | None, accept_language: str) -> str:
    """Browsers list their languages best first."""
    listed = [part.strip().lower().split(";")[0].split("-")[0] for part in accept_language.split(",")]
    return next((language for language in [chosen, *listed] if language in LANGUAGES), LANGUAGES[0])


class Web(BokehTornado):
    def __init__(self, server: Server, page: Application) -> None:
        self.server = server
        self.closing = False
        self.sockets: dict[ServerConnection, WebSocketHandler] = {}
        super().__init__(
            {"/": page},
            extra_patterns=[
                (r"/alive", _Alive),
                (r"/upload/([\w-]+)", UploadRoute),
                (r"/kit/(.*)", _Asset, {"path": str(STATIC)}),
                (r"/styles/([\w/]+/style\.css)", _Asset, {"path": str(UI)}),
                *get_static_routes({}),
            ],
            default_handler_class=_Routes,
            extra_websocket_origins=["*"],  # `find_handler` decides, since addresses come and go
            sign_sessions=True,
            secret_key=secrets.token_bytes(32),
            include_headers=["Accept-Language"],
            include_cookies=[],
            use_index=False,
            compress_response=True,
            check_unused_sessions_milliseconds=1000,
            unused_session_lifetime_milliseconds=60_000,
            keep_alive_milliseconds=0,
            websocket_ping_interval=30,  # unlike Bokeh's pings, these close a socket that stays silent
            websocket_max_message_size_bytes=16 * MEGABYTE,
        )
        self.add_transform(_Headers)

    def find_handler(self, request: HTTPServerRequest, **kwargs: Any) -> Any:
        # Tornado logs the address of a request that fails. Its arguments have been read by now.
        request.uri = request.path
        if self._welcome(request):
            return super().find_handler(request, **kwargs)
        return self.get_handler_delegate(request, _Refused)

    def _welcome(self, request: HTTPServerRequest) -> bool:
        lan = self.server.lan
        origin = request.headers.get("Origin")
        return (
            (lan or Caller.at(request.remote_ip).local)
            and is_own_name(request.host_name, lan)
            and (origin is None or origin.lower() == f"http://{request.host.lower()}")
            and request.path not in _UNUSED_PATHS
            and not any(name.startswith("bokeh-") for name in request.arguments)
        )

    def log_request(self, handler: RequestHandler) -> None:
        log.debug("%d %s", handler.get_status(), handler.request.path)

    def new_connection(self, protocol: Any, socket: Any, *args: Any, **kwargs: Any) -> ServerConnection:
        socket.set_nodelay(True)  # a Bokeh message is three small frames
        connection = super().new_connection(protocol, socket, *args, **kwargs)
        self.sockets[connection] = socket
        return connection

    def client_lost(self, connection: ServerConnection) -> None:
        self.sockets.pop(connection, None)
        connection.session.request_expiration()  # a tab comes back by reloading, never to its old session
        super().client_lost(connection)

    def hang_up(self, *, keep_local: bool) -> None:
        for socket in list(self.sockets.values()):
            if not (keep_local and Caller.at(socket.request.remote_ip).local):
                socket.close()

    async def close_sessions(self) -> None:
        """Free every tab's watchers, since the campaign may outlive the server."""
        self.closing = True
        for socket in list(self.sockets.values()):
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


class _Headers(OutputTransform):
    def __init__(self, request: HTTPServerRequest) -> None:
        self._host = re.sub(r"[^\w.:-]", "", request.host, flags=re.ASCII)

    def transform_first_chunk(
        self, status_code: int, headers: HTTPHeaders, chunk: bytes, finishing: bool
    ) -> tuple[int, HTTPHeaders, bytes]:
        headers["Content-Security-Policy"] = (
            f"default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob: ws://{self._host}; "
            f"form-action 'self'; frame-ancestors 'self' {_FRAMERS} vscode-webview: vscode-file:"
        )
        headers["Referrer-Policy"] = "no-referrer"
        headers["X-Content-Type-Options"] = "nosniff"
        return status_code, headers, chunk


class _Asset(StaticFileHandler):
    def set_extra_headers(self, path: str) -> None:
        self.set_header("Cache-Control", "no-cache")

    def get_content_type(self) -> str:
        # Windows' registry often calls scripts plain text.
        return "text/javascript" if self.path.endswith(".js") else "text/css"


class _Alive(RequestHandler):
    application: Web

    def get(self) -> None:
        # A page that heard "yes" from a stopping server would reload into the browser's error page.
        self.set_status(503 if self.application.closing else 204)


class _Plain(RequestHandler):
    application: Web

    @property
    def language(self) -> str:
        chosen = self.get_query_argument("language", None)
        return preferred_language(chosen, self.request.headers.get("Accept-Language", ""))

    def refuse(self, status: int, why: Message | str) -> None:
        self.set_status(status)
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        self.finish(say(why, self.language))


class _Refused(_Plain):
    def prepare(self) -> None:
        self.refuse(403, "server.foreign")


class _Routes(_Plain):
    async def get(self) -> None:
        self.set_header("Cache-Control", "no-store")
        server = self.application.server
        query = {name: self.get_query_argument(name) for name in self.request.query_arguments}
        caller = Caller.at(self.request.remote_ip, query.pop("key", ""))
        rights = server.rights(caller)
        actor = rights.actor(valid=lambda: server.rights(caller) == rights)
        matches = ((route, route.pattern.fullmatch(self.request.path)) for route in ROUTES)
        route, match = next((pair for pair in matches if pair[1]), (None, None))
        if route is None or match is None or actor is None or rights.keeper is None:
            return self.refuse(404, "server.not_found")
        if route.organiser and rights.organiser is None:
            return self.refuse(403, "kit.organiser_only")
        request = Request(rights.keeper, actor, self.language, query)
        try:
            file = await asyncio.to_thread(route.answer, request, *match.groups())
        except (CampaignError, Refusal) as error:
            return self.refuse(400, error.message)
        except Exception:
            log.exception("%s failed", self.request.path)
            return self.refuse(500, "kit.unexpected")
        if file is None:
            return self.refuse(404, "server.not_found")
        self.set_header("Content-Type", file.content_type)
        how = "inline" if file.inline else "attachment"
        self.set_header("Content-Disposition", f"{how}; filename*=UTF-8''{quote(file.file_name)}")
        return self.write(file.data)
