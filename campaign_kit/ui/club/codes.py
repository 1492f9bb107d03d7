"""QR codes, and the page of every player's that can be printed and cut up."""

from typing import Any

import segno
from markupsafe import Markup

from campaign_kit.errors import CampaignError
from campaign_kit.rules.core.members import members_of
from campaign_kit.rules.core.records import Player
from campaign_kit.rules.core.state import State
from campaign_kit.ui.kit import View, root_view


def qr_code(url: str) -> Markup:
    code = segno.make(url, error="m", micro=False)
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass="club-qr", lineclass=None))


def invited(state: State) -> list[Player]:
    return sorted((each for each in state.players.values() if not each.left), key=lambda p: p.name.casefold())


def address_among(addresses: list[str], wanted: str) -> str | None:
    """A laptop on two networks has two addresses, and the phones can reach only one."""
    return wanted if wanted in addresses else next(iter(addresses), None)


@root_view("codes")
class CodeSheet(View):
    def context(self) -> dict[str, Any]:
        server, state = self.visit.server, self.state
        base = address_among(server.shared_urls, self.visit.query.get("address", ""))
        nothing = {"state": state, "cards": []}
        if not self.visit.is_organiser:
            return {**nothing, "problem": self.say("kit.organiser_only")}
        if base is None:
            return {**nothing, "problem": self.say("club.no_network" if server.lan else "club.phones_off")}
        try:
            links = [
                server.links.for_player(player.id, member)
                for player in invited(state)
                for member in [each.id for each in members_of(state, player.id)] or (None,)
            ]
        except CampaignError as error:
            return {**nothing, "problem": error.message}
        cards = [
            (link.player, state.members.get(link.member or 0), qr_code(server.link_url(link, base)))
            for link in links
        ]
        return {"state": state, "cards": cards, "problem": None}
