"""The members of one empire, and the alliances of all."""

from typing import Any

import param

from campaign_kit.rules.core.edits.members import AddMember, RemoveMember, SetAlliance, SetMember
from campaign_kit.ui.kit import Form, organiser_handler

from .section import Section


class Teams(Section):
    player = param.Integer(None)

    def context(self) -> dict[str, Any]:
        state = self.state
        alliances: dict[str, list[int]] = {}
        for each in state.players.values():
            if each.alliance:
                alliances.setdefault(each.alliance, []).append(each.id)
        return {
            "state": state,
            "player": state.players[self.player or 0],
            "members": [each for each in state.members.values() if each.player == self.player],
            "alliances": alliances,
        }

    @organiser_handler
    def add_member(self, form: Form) -> str:
        with form.about("name"):
            return self.send(AddMember(form.number("player"), form.name("name"), form.text("race")))

    @organiser_handler
    def change_member(self, form: Form) -> str:
        member = self.state.find("members", form.number("member"))
        wanted = {"name": form.name("name"), "race": form.text("race")}
        changes: dict[str, Any] = {
            field: value for field, value in wanted.items() if value != getattr(member, field)
        }
        return self.send(SetMember(member.id, **changes))

    @organiser_handler
    def remove_member(self, form: Form) -> str:
        return self.send(RemoveMember(form.number("member")))

    @organiser_handler
    def set_alliance(self, form: Form) -> str:
        return self.send(SetAlliance(form.name("name"), tuple(form.numbers("players"))))
