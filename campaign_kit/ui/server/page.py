"""The page of one browser tab. It is a cheap shell: the views are built only when its socket opens."""

from __future__ import annotations

import hashlib
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from bokeh.document import Document
from jinja2 import Template
from panel.io.resources import LOCAL_DIST
from panel.io.state import set_curdoc

from campaign_kit.looks import USUAL, look_of
from campaign_kit.ui.dashboard import Dashboard
from campaign_kit.ui.kit import View, Visit, render
from campaign_kit.ui.kit.routes import ROOT_VIEWS
from campaign_kit.ui.start import StartPage
from campaign_kit.words import say

from .answers import Answer
from .assets import STATIC, UI
from .limits import room_for_tab
from .network import local_name
from .rights import Caller

if TYPE_CHECKING:
    from . import Server


class NothingOpen(View):
    template = "nothing_open.html"


class Page(Answer):
    def get(self) -> None:
        web, rights, language = self.application, self.rights, self.language
        if rights.barred:
            return self._turn_away(403, rights.dead_link or "server.link_needed")
        if not room_for_tab(rights, web.open_tabs):
            return self._turn_away(503, "server.full")
        self.remember_key()
        web.server.last_phones.came_by(f"http://{self.request.host}/")
        keeper = rights.keeper
        owner = (keeper and str(keeper.folder), rights.player, rights.organiser)
        page = web.shell(
            _template(),
            {"key": self.caller.key, "language": language, "query": self.query},
            title=keeper.state.about.name if keeper is not None else say("kit.title", language),
            language=language,
            look=USUAL if keeper is None else look_of(keeper.state),
            loading=say("kit.loading", language),
            stuck=render(Path(__file__).with_name("stuck.html"), language, name=self._other_name()),
            scope=hashlib.sha256(repr(owner).encode()).hexdigest()[:12],  # whose drafts these are
            **_assets(),
        )
        return self.write(page)

    def _other_name(self) -> str | None:
        """For a phone that came by this machine's number."""
        by_number = self.request.host_name.replace(".", "").isdigit()
        return local_name() if by_number and not self.caller.local else None

    def _turn_away(self, status: int, why: str) -> None:
        self.set_status(status)
        page = Path(__file__).with_name("turned_away.html")
        self.write(
            render(page, self.language, why=why, again=status == 503, here=self.caller.at_this_machine)
        )


def build_page(
    server: Server, document: Document, caller: Caller, language: str, query: dict[str, str]
) -> None:
    # Bokeh's own way back gives up after five tries, and cannot outlive a restart.
    document.config.update(reconnect_session=False, notify_connection_status=False)
    document.template_variables["dist_url"] = LOCAL_DIST  # or Panel asks the internet for its style sheets
    with set_curdoc(document):
        visit = Visit(server, caller, document, language, query)
        _root(visit)(visit).__panel__().server_doc(document, location=False)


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
