"""The Armies tab: one player's rosters, and the cards of their heroes and regiments."""

from typing import Any

import param

from campaign_kit.rules.core.records import Army
from campaign_kit.rules.core.state import numeral
from campaign_kit.ui.kit import Form, View, Visit, handler

from .editor import RosterEditor
from .importer import Importer
from .legends import Legends


class ArmiesView(View):
    template = "armies.html"
    player = param.Integer(None)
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
        player = next(key for key in (self.player, self.visit.player, *state.players) if key in state.players)
        army = next((army for army in state.armies_of(player) if army.number == self.page), None)
        return player, army, self.visit.is_organiser or self.visit.player == player

    def catch_up(self) -> None:
        player, army, may_edit = self._on_show()
        self.legends.param.update(player=player, may_edit=may_edit)
        if army:
            self.editor.param.update(army=army.id, may_edit=may_edit)
            self.importer.army = army.id

    def context(self) -> dict[str, Any]:
        state, (player, army, may_edit) = self.state, self._on_show()
        armies = state.armies_of(player)
        pages = [(each.number, self.say("roster.army", army=numeral(each.number))) for each in armies]
        return {
            "players": [
                (each.id, f"{each.name} · {self.say(state.race(each.id))}") for each in state.players.values()
            ],
            "player": player,
            "army": army,
            "may_edit": may_edit,
            "pages": [*pages, (0, self.say("roster.legends"))],
        }

    @handler
    def choose_player(self, form: Form) -> None:
        self.player = form.choice("player", self.state.players)

    @handler
    def open_page(self, form: Form) -> None:
        self.page = form.number("tab")
