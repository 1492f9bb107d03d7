"""One server for each campaign that a notebook or a script shows."""

from pathlib import Path
from typing import Any

import segno
from panel.pane import HTML
from panel.viewable import Viewer

from campaign_kit.errors import CampaignError, refusals_as_errors
from campaign_kit.keeper import Keeper
from campaign_kit.keeper.lookup import person
from campaign_kit.rules.core import limits
from campaign_kit.ui.kit.templates import render
from campaign_kit.ui.server import Server
from campaign_kit.ui.start.places import machine_home

_servers: list[Server] = []


def running_server(keeper: Keeper) -> Server | None:
    _servers[:] = [each for each in _servers if each.running]
    # The dashboard can open another campaign, so a server is known by what it shows now.
    return next((each for each in _servers if each.keeper is keeper), None)


def server_for(
    keeper: Keeper, lan: bool | None = None, port: int | None = None, public_url: str | None = None
) -> Server:
    """The campaign's running server, or a new one. With `lan=None`, whoever is let in stays so."""
    if keeper.store.closed:
        raise CampaignError("storage.closed")
    if port is not None:
        with refusals_as_errors():
            limits.whole_number(port, 0, 65535)
    running = running_server(keeper)
    if running and port in (None, 0, running.port):
        if lan is not None:
            running.set_public_url(public_url)
            running.set_lan(bool(lan))
        return running
    server = Server(keeper, home=machine_home(), port=port, lan=bool(lan), public_url=public_url)
    _servers.append(server)
    if running:
        running.stop()
    if _stop_serving not in keeper.on_close:
        keeper.on_close.append(_stop_serving)
    return server


def _stop_serving(keeper: Keeper) -> None:
    for server in list(_servers):
        # A press that closes the campaign goes on to show something else.
        if server.keeper is keeper and not server.is_own_thread:
            _servers.remove(server)
            server.stop()


class Addresses:
    """Where a campaign is being served."""

    def __init__(self, server: Server, keeper: Keeper) -> None:
        self._server, self._keeper = server, keeper

    @property
    def url(self) -> str:
        """The organiser's dashboard. It gives no rights on any other computer."""
        return self._server.organiser_url

    @property
    def lan_urls(self) -> list[str]:
        """Where anyone on the network can watch, likeliest first."""
        return self._server.lan_urls

    def link(self, player: str | None = None) -> str:
        """This player's or member's own secret link, or with no player the one for watchers."""
        if player is None:
            return self._server.watch_url()
        link = self._server.links.for_player(*person(self._keeper.state, player))
        return self._server.link_url(link)

    def wait(self) -> None:
        """For a script, which would otherwise end: serve until Ctrl-C."""
        self._server.run(browser=False)

    def stop(self) -> None:
        """Stop serving. The campaign stays open."""
        self._server.stop()

    def __repr__(self) -> str:
        return (
            f"<Serving at {', '.join([self.url, *self._server.shared_urls])}>"
            if self._server.running
            else "<Stopped>"
        )

    def _repr_html_(self) -> str:
        watch = [self._server.watch_url(base) for base in self._server.shared_urls if self._server.running]
        code = watch and segno.make(watch[0], micro=False).svg_data_uri(scale=5, light="#fff")
        values = {"server": self._server, "name": self._keeper.name, "code": code, "watch": watch}
        return render(Path(__file__).with_name("addresses.html"), self._keeper.language, **values)


class DashboardFrame(Viewer):
    """The served dashboard in a frame, for a notebook that cannot show Panel's components."""

    def __init__(self, server: Server, height: int) -> None:
        super().__init__()
        with refusals_as_errors():
            self._frame = server.frame(limits.whole_number(height, 100, 10_000))
        self._url = server.url

    def __panel__(self) -> HTML:
        return HTML(self._frame, sizing_mode="stretch_width")

    def _repr_html_(self) -> str:
        return self._frame

    def _repr_mimebundle_(self, include: Any = None, exclude: Any = None) -> dict[str, str]:
        return {"text/html": self._frame, "text/plain": repr(self)}

    def __repr__(self) -> str:
        return f"<Dashboard at {self._url}>"

    __str__ = __repr__
