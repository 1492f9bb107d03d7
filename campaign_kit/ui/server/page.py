"""Builds the page for one browser tab."""

from __future__ import annotations

import hashlib
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from bokeh.document import Document
from jinja2 import Template
from panel.io.state import set_curdoc, state

from campaign_kit.ui.dashboard import Dashboard
from campaign_kit.ui.kit import View, Visit
from campaign_kit.ui.kit.routes import ROOT_VIEWS
from campaign_kit.ui.start import StartPage
from campaign_kit.words import say

from .rights import Caller
from .web import STATIC, UI, preferred_language

if TYPE_CHECKING:
    from . import Server


class NothingOpen(View):
    template = "nothing_open.html"


def build_page(server: Server, document: Document) -> None:
    with set_curdoc(document):
        query = {name: values[-1].decode(errors="replace") for name, values in state.session_args.items()}
        assert document.session_context is not None
        caller = Caller.at(document.session_context.request.remote_ip, query.pop("key", ""))  # type: ignore[attr-defined]
        language = preferred_language(query.get("language"), str(state.headers.get("Accept-Language")))
        visit = Visit(server, caller, document, language, query)
        keeper, rights = visit.keeper, visit.rights
        title = keeper.name if keeper is not None else say("kit.title", language)
        _root(visit)(visit).__panel__().server_doc(document, title=title, location=False)

    # Bokeh's own way back gives up after five tries, and cannot outlive a restart.
    document.config.update(reconnect_session=False, notify_connection_status=False)
    owner = (keeper and str(keeper.folder), rights.player, rights.organiser)
    document.template = _template()
    document.template_variables.update(
        language=language,
        loading=say("kit.loading", language),
        revoked=bool(caller.key) and keeper is not None and rights.watcher,
        scope=hashlib.sha256(repr(owner).encode()).hexdigest()[:12],  # whose drafts these are
        **_assets(),
    )


def _root(visit: Visit) -> type[View]:
    if visit.keeper is None:
        return StartPage if visit.is_host else NothingOpen
    return ROOT_VIEWS.get(visit.query.get("view", ""), Dashboard)


@cache
def _template() -> Template:
    return Template(Path(__file__).with_name("page.html").read_text(encoding="utf-8"))


@cache
def _assets() -> dict[str, list[str]]:
    """A screen's own rules go in a style.css beside it."""
    return {
        "scripts": sorted(file.name for file in STATIC.glob("*.js")),
        "style_sheets": sorted(file.relative_to(UI).as_posix() for file in UI.rglob("style.css")),
    }
