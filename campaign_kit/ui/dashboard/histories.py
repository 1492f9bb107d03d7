"""The organiser's choice, when a sync client has changed the folder of the open campaign."""

from typing import Any

from campaign_kit.ui.kit import Form, View, organiser_handler


class Histories(View):
    def context(self) -> dict[str, Any]:
        store = self.keeper.store
        trouble = store.trouble if self.visit.is_organiser else None
        return {"trouble": trouble, "choices": store.choices, "away": trouble and not store.folder.exists()}

    @organiser_handler
    def go_on(self, form: Form) -> str:
        self.keeper.restore(form.choice("backup", [each.name for each in self.keeper.store.choices]))
        return self.say("rescue.chosen")
