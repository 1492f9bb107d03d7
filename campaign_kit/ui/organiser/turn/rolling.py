"""A roll out of its turn."""

from typing import Any

import param

from campaign_kit.rules.core.edits.rolls import RollOnTable
from campaign_kit.rules.core.own_tables import extra_rolls
from campaign_kit.rules.core.tables import ROLLS
from campaign_kit.ui.kit import Form, organiser_handler

from ..section import Section


class Rolling(Section):
    table = param.String(None, doc="The only table to roll on. None offers them all.")

    @property
    def offered(self) -> list[str]:
        return [name for name in extra_rolls(self.state) if name not in self.state.off]

    def context(self) -> dict[str, Any]:
        state = self.state
        names = {name: f"table.{name}" if name in ROLLS else f"rolling.{name}" for name in self.offered}
        mines = [
            (name, f"{state.atlas.called(name)} · {player.name}")
            for player in state.players.values()
            if not player.left and state.has("mines")
            for name in state.built(player.id, "mine")
        ]
        return {"tables": [(name, self.say(key)) for name, key in names.items()], "mines": mines}

    @organiser_handler
    def roll(self, form: Form) -> str:
        return self._roll(form, now=True)

    @organiser_handler
    def ask_for_roll(self, form: Form) -> str:
        return self._roll(form, now=False)

    def _roll(self, form: Form, now: bool) -> str:
        table = form.choice("table", extra_rolls(self.state))
        hero = form.optional_number("hero") if table == "injuries" else None
        mine = form.text("mine") if table == "mines" else ""
        edit = RollOnTable(table, form.optional_number("player"), hero, mine or None, now)
        return self.send(edit, form, form.dice("dice") or None)
