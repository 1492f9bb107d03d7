"""Answers the routes that give files. The work is done elsewhere, and given up when the asker leaves."""

import asyncio
import io
import logging
import re
from dataclasses import replace
from typing import IO
from urllib.parse import quote

from campaign_kit.errors import CampaignError
from campaign_kit.rules.core.messages import Refusal
from campaign_kit.ui.kit.routes import ROUTES, Download, LargeDownload, Publication, Request, Route
from campaign_kit.words import voice_of

from . import limits
from .answers import PIECE, Answer, send_piece, takes_gzip
from .network import LOOPBACK

log = logging.getLogger(__name__)


class Files(Answer):
    _work: asyncio.Task[None] | None = None

    def prepare(self) -> None:
        # However this is answered, the page that is showing progress is to stop.
        if re.fullmatch("[0-9]{1,12}", ticket := self.get_query_argument("ready", "")):
            self.set_cookie(f"campaign-kit-ready-{ticket}", "1", max_age=60, samesite="Strict")
        super().prepare()

    async def get(self) -> None:
        web = self.application
        matches = ((route, route.pattern.fullmatch(self.request.path)) for route in ROUTES)
        route, match = next((pair for pair in matches if pair[1]), (None, None))
        if self.rights.barred:
            return self.refuse(403, self.rights.dead_link or "server.link_needed")
        if route is None or match is None or self.rights.keeper is None:
            return self.refuse(404, "server.not_found")
        if (
            route.organiser
            and self.rights.organiser is None
            and not (route.scripts and self._is_own_script())
        ):
            return self.refuse(403, "kit.organiser_only")
        if self.rights.watcher and web.downloads >= limits.WATCHERS_DOWNLOADS:
            return self.refuse(503, "server.full")
        web.downloads += 1
        try:
            self._work = asyncio.create_task(self._answer(route, match))
            await asyncio.wait([self._work])
        finally:
            web.downloads -= 1
        return None

    def on_connection_close(self) -> None:
        if self._work is not None:
            self._work.cancel()

    def _is_own_script(self) -> bool:
        """Keyless, with no sign of a proxy or a tunnel, on a server that only this machine could reach."""
        server = self.application.server
        direct = self.request.host.lower() in (f"{LOOPBACK}:{server.port}", f"localhost:{server.port}")
        return direct and self.caller.at_this_machine and not self.caller.key and not server.was_shared

    async def _answer(self, route: Route, match: re.Match[str]) -> None:
        server, keeper = self.application.server, self.rights.keeper
        actor = self.rights.actor(valid=lambda: server.rights(self.caller) == self.rights)
        assert keeper is not None and actor is not None
        request, packed = Request(keeper, actor, self.language, self.query), False
        try:
            file = await asyncio.to_thread(route.answer, request, *match.groups())
            if isinstance(file, Publication):
                made = await server.exports.get(keeper, file.ending, request.language)
                packed = made.gzipped is not None and takes_gzip(self)
                file = replace(file, data=made.gzipped if made.gzipped and packed else made.data)
        except (CampaignError, Refusal) as error:
            return self.refuse(400, error.message, voice_of(keeper.state, self.language))
        except Exception:
            log.exception("%s failed", self.request.path)
            return self.refuse(500, "kit.unexpected")
        if file is None:
            return self.refuse(404, "server.not_found")
        if packed:
            self.set_header("Content-Encoding", "gzip")
        with file.file if isinstance(file, LargeDownload) else io.BytesIO(file.data) as contents:
            return await self._send(file, contents)

    async def _send(self, file: Download, contents: IO[bytes]) -> None:
        how = "inline" if file.inline else "attachment"
        self.set_header("Content-Disposition", f"{how}; filename*=UTF-8''{quote(file.file_name)}")
        self.set_header("Content-Type", file.content_type)
        self.set_header("Content-Length", contents.seek(0, io.SEEK_END))
        contents.seek(0)
        while (piece := contents.read(PIECE)) and await send_piece(self, piece):
            pass
