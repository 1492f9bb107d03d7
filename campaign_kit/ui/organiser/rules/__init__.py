"""The club's house rules."""

from typing import Any

from campaign_kit.rules.core.edits.calendar import SetHouseRules
from campaign_kit.storage.setup_files import SUFFIX, write_setup
from campaign_kit.ui import house_rules
from campaign_kit.ui.kit import Download, Form, organiser_handler

from ..section import Section


class RulesSection(Section):
    template = "rules.html"

    def context(self) -> dict[str, Any]:
        return {"rules": self.state.rules}

    @organiser_handler
    def set_rules(self, form: Form) -> str:
        changed: dict[str, Any] = house_rules.changed_rules(form, self.state.rules)
        return self.send(SetHouseRules(changed), form)

    @organiser_handler
    def save_setup(self, form: Form) -> Download:
        return Download(self.state.about.name + SUFFIX, write_setup(self.state, self.keeper.folder))
