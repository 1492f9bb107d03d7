"""The Armies tab: one player's rosters, and the cards of their heroes and regiments."""

from collections.abc import Iterator
from typing import Any

import param

from campaign_kit.rules.core.members import race_of, rosters_of
from campaign_kit.rules.core.records import Army
from campaign_kit.rules.core.state import numeral
from campaign_kit.ui.kit import Form, View, Visit, handler

from .editor import RosterEditor
from .importer import Importer
from .legends import Legends


class ArmiesView(View):
    template = "armies.html"
    player = param.Integer(None, doc="A player's id, or a member's.")
    page = param.Integer(1, doc="An army's number, or 0 for the cards.")
    remembered = ("player", "page")

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.editor = RosterEditor(visit)
        self.importer = Importer(visit)
        self.legends = Legends(visit)

    def _on_show(self) -> tuple[int, Army | None, bool]:
        """Whose page it is, which army's, and whether this visitor may edit it."""
        state = self.state
        member = state.members.get(whose := self._whose())
        player = member.player if member else whose
        army = next((army for army in self._armies(whose) if army.number == self.page), None)
        team_mates = army and army.member and self.visit.member not in (None, army.member)
        return player, army, self.visit.is_organiser or (self.visit.player == player and not team_mates)

    def _whose(self) -> int:
        state, visit = self.state, self.visit
        wanted = (self.player, visit.member, visit.player, *state.players)
        return next(key for key in wanted if key and (key in state.players or key in state.members))

    def _armies(self, whose: int) -> list[Army]:
        return self.state.armies_of(whose) or rosters_of(self.state, whose)

    def _people(self) -> Iterator[tuple[int, str]]:
        state = self.state
        for player in state.players.values():
            yield player.id, " · ".join(filter(None, (player.name, self.say(state.race(player.id)))))
            for member in (each for each in state.members.values() if each.player == player.id):
                race = self.say(race_of(state, member))
                yield member.id, " · ".join(filter(None, (f"{member.name} ({player.name})", race)))

    def catch_up(self) -> None:
        player, army, may_edit = self._on_show()
        self.legends.param.update(player=player, may_edit=may_edit)
        if army:
            self.editor.param.update(army=army.id, may_edit=may_edit)
            self.importer.army = army.id

    def context(self) -> dict[str, Any]:
        _, army, may_edit = self._on_show()
        armies = self._armies(self._whose())
        pages = [(each.number, self.say("roster.army", army=numeral(each.number))) for each in armies]
        return {
            "players": list(self._people()),
            "player": self._whose(),
            "army": army,
            "may_edit": may_edit,
            "pages": [*pages, (0, self.say("roster.legends", without=self.state.without))],
        }

    @handler
    def choose_player(self, form: Form) -> None:
        self.player = form.choice("player", (*self.state.players, *self.state.members))

    @handler
    def open_page(self, form: Form) -> None:
        self.page = form.number("tab")
