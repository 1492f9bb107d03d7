"""An embedded view's line to its browser. Scripts, styles and files come over it too."""

import asyncio
import base64
import io
import json
import logging
import re
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, unquote, urlencode, urljoin, urlsplit
from uuid import uuid4

import param
from panel.io.state import state

from campaign_kit.errors import CampaignError
from campaign_kit.looks import screen_styles
from campaign_kit.publish.export import publication
from campaign_kit.rules.core.messages import Refusal
from campaign_kit.ui.hex_map import HexMap
from campaign_kit.ui.kit import MEGABYTE
from campaign_kit.ui.kit.routes import ROUTES, Download, LargeDownload, Publication, Request
from campaign_kit.ui.kit.surface import Surface, with_line
from campaign_kit.ui.notebook.outputs import bring_up_to_date
from campaign_kit.words import LANGUAGES, say, voice_of

from .server_on_demand import ServerOnDemand

log = logging.getLogger(__name__)

_HERE = Path(__file__).parent
_UI = _HERE.parent
_STATIC = _UI / "kit" / "static"
_KERNEL = uuid4().hex
_LARGEST = 100 * MEGABYTE  # a file travels as one message
# What each of a page's selectors and measures becomes in a shadow root.
_WITHIN = (
    (r"(?<![\w.#-]):root\b", ".window"),
    (r"(?m)(?:^|(?<=[\s,]))(?:html|body)(?=\s*[{,]|[:\[])", "[data-page]"),
    (r"@media(?= \((?:max|min)-width)", "@container"),
    (r"(?<=\d)v([hw])\b", r"cq\1"),
)


class EmbeddedSurface(Surface):
    scope = param.String(doc="Whose drafts and memory the browser keeps.")
    kernel = param.String(doc="The same for all the views of one kernel, and blank on a served page.")
    loading_words = param.String()
    silence_words = param.String(doc="For when nothing answers.")
    scripts = param.String(doc="The kit's modules by name, as JSON.")
    rules = param.String(doc="Every screen's CSS.")

    _esm = with_line(_HERE / "surface.js")

    def __init__(self, server: ServerOnDemand, scope: str, served: bool, **params: Any) -> None:
        language = server.actor.keeper.language
        super().__init__(
            scope=scope, kernel="" if served else _KERNEL, scripts=_scripts(), rules=_rules(),
            loading_words=say("kit.loading", language),
            silence_words=say("notebook.no_server" if served else "notebook.no_kernel", language), **params,
        )  # fmt: skip
        self._server = server
        self._fetching: set[asyncio.Task[None]] = set()

    def acting(self) -> AbstractContextManager[None]:
        """In the user's own served page, her watchers may need its session."""
        return nullcontext() if state.curdoc and state.curdoc.session_context else super().acting()

    @param.depends("panes", watch=True)
    def _carry_pictures(self) -> None:
        for pane in self.panes:
            if isinstance(pane, HexMap):
                pane.resolve = self._data_url

    def _handle_msg(self, data: Any) -> None:
        match data:
            case {"fetch": str(address), "number": int(number)}:
                task = asyncio.ensure_future(self._fetch(address, number))
                self._fetching.add(task)
                task.add_done_callback(self._fetching.discard)
            case {"arrived": list(roots)} if self.kernel:
                bring_up_to_date(roots)

    async def _fetch(self, address: str, number: int) -> None:
        answer = await asyncio.to_thread(self._answer, address)
        with self.turn_at(state.curdoc):
            self._send_msg({"fetched": json.dumps({"number": number, **answer})})

    def _answer(self, address: str) -> dict[str, object]:
        parts = urlsplit(address)
        try:
            if parts.path == "/" and self._server.actor.is_organiser:  # a page that needs a window of its own
                query = {"key": self._server.host.key, **dict(parse_qsl(parts.query))}
                return {"address": f"{self._server.url}?{urlencode(query)}"}
            if parts.path.startswith("/help/"):  # its pages link to each other
                return {"address": urljoin(self._server.url, address)}
            file = self._file(address)
        except (CampaignError, Refusal) as error:
            voice = voice_of(self._server.actor.keeper.state, _language(address))
            return {"problem": say(error.message, voice)}
        except Exception:
            log.exception("%s failed", parts.path)
            return {"problem": say("kit.unexpected", _language(address))}
        data = base64.b64encode(file.data).decode()
        return {"name": file.file_name, "type": file.content_type, "inline": file.inline, "data": data}

    def _file(self, address: str) -> Download:
        parts, actor = urlsplit(address), self._server.actor
        for route in ROUTES:
            if match := route.pattern.fullmatch(unquote(parts.path)):
                if route.organiser and not actor.is_organiser:
                    raise CampaignError("kit.organiser_only")
                request = Request(actor.keeper, actor, _language(address), dict(parse_qsl(parts.query)))
                if file := route.answer(request, *match.groups()):
                    return _with_data(file, request)
        raise CampaignError("server.not_found")

    def _data_url(self, address: str) -> str | None:
        answer = self._answer(address)
        return f"data:{answer['type']};base64,{answer['data']}" if "data" in answer else None


def _with_data(file: Download, request: Request) -> Download:
    if isinstance(file, Publication):
        return replace(file, data=publication(request.keeper, file.ending, request.language))
    if isinstance(file, LargeDownload):
        with file.file as contents:
            if contents.seek(0, io.SEEK_END) > _LARGEST:
                raise CampaignError("notebook.too_large_here", megabytes=_LARGEST // MEGABYTE)
            contents.seek(0)
            return replace(file, data=contents.read())
    return file


def _language(address: str) -> str:
    asked = dict(parse_qsl(urlsplit(address).query)).get("language")
    return asked if asked in LANGUAGES else LANGUAGES[0]


@cache
def _scripts() -> str:
    files = (*_STATIC.glob("*.js"), _HERE / "files.js", _HERE / "pulse.js")
    return json.dumps({file.name: file.read_text(encoding="utf-8") for file in files})


@cache
def _rules() -> str:
    sheets = (_STATIC / "kit.css", *sorted(_UI.rglob("style.css")))
    css = screen_styles() + "\n".join(sheet.read_text(encoding="utf-8") for sheet in sheets)
    for pattern, within in _WITHIN:
        css = re.sub(pattern, within, css)
    return css + (_HERE / "embedded.css").read_text(encoding="utf-8")
