"""What every answer that is not a script has in common: who asked, in which language, and how to say no."""

from __future__ import annotations

import asyncio
from typing import TYPE_CHECKING, Any

from tornado.iostream import StreamClosedError
from tornado.web import RequestHandler

from campaign_kit.rules.core.messages import Message
from campaign_kit.storage.links import same_token
from campaign_kit.words import LANGUAGES, Voice, say

from .network import visitor
from .rights import Caller

if TYPE_CHECKING:
    from .web import Web

PIECE = 2**18
_PAUSE_SECONDS = 0.005
_REMEMBERED_DAYS = 400  # the longest that browsers allow
_PICTURES_COOKIE = "campaign-kit-pictures"


def preferred_language(chosen: str | None, accept_language: str) -> str:
    """Browsers list their languages best first."""
    listed = [part.strip().lower().split(";")[0].split("-")[0] for part in accept_language.split(",")]
    return next((language for language in [chosen, *listed] if language in LANGUAGES), LANGUAGES[0])


class Answer(RequestHandler):
    application: Web

    def prepare(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.query = {name: self.get_query_argument(name) for name in self.request.query_arguments}
        # A key in the address comes first, so that the host can also open a player's link, or `?key=`.
        self.caller = Caller.of(self.request, self.query.pop("key", self._remembered_key()))
        self.rights = self.application.server.rights(self.caller)
        who = self.caller.key if not self.rights.watcher else visitor(self.request)
        if not self.application.requests.take(who):
            self.refuse(429, "server.too_often")

    def remember_key(self) -> None:
        """The host's, so that the plain address is hers. Another's only where pictures need one too."""
        hidden: dict[str, Any] = {"httponly": True, "samesite": "Strict"}
        if self.rights.host:
            self.set_cookie(self._host_cookie, self.caller.key, expires_days=_REMEMBERED_DAYS, **hidden)
        if self.rights.invited and self.application.server.public_url:
            self.set_cookie(_PICTURES_COOKIE, self.caller.key, path="/pictures/", **hidden)

    def _remembered_key(self) -> str:
        key = self.get_cookie(self._host_cookie) or ""
        return (
            key
            if same_token(key, self.application.server.host.key)
            else self.get_cookie(_PICTURES_COOKIE) or ""
        )

    @property
    def _host_cookie(self) -> str:
        return f"campaign-kit-{self.application.server.port}"  # browsers share cookies between ports

    @property
    def language(self) -> str:
        chosen = self.get_query_argument("language", None)
        return preferred_language(chosen, self.request.headers.get("Accept-Language", ""))

    def refuse(self, status: int, why: Message | str, voice: Voice | None = None) -> None:
        self.set_status(status)
        if status in (429, 503):
            self.set_header("Retry-After", 5)
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        self.finish(say(why, voice or self.language))


class Foreign(Answer):
    def prepare(self) -> None:
        self.refuse(403, "server.foreign")


class TooOften(Answer):
    def prepare(self) -> None:
        self.refuse(429, "server.too_often")


class Alive(RequestHandler):
    application: Web

    def get(self) -> None:
        # A page that heard "yes" from a stopping server would reload into the browser's error page.
        self.set_status(503 if self.application.closing else 204)


def takes_gzip(handler: RequestHandler) -> bool:
    return "gzip" in handler.request.headers.get("Accept-Encoding", "")


async def send_piece(handler: RequestHandler, piece: bytes) -> bool:
    """Long answers go in pieces, with room for presses between them. False once nobody is listening."""
    handler.write(piece)
    try:
        await handler.flush()
    except StreamClosedError:
        return False
    if len(piece) == PIECE:
        await asyncio.sleep(_PAUSE_SECONDS)
    return True
