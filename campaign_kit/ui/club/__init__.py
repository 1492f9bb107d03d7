"""Club night, for organisers: phones, the projector, and keeping the campaign safe."""

from contextlib import suppress
from typing import Any

from campaign_kit.errors import CampaignError
from campaign_kit.rules.core.edits.calendar import SetHouseRules
from campaign_kit.storage.backups import backups
from campaign_kit.ui.kit import Form, View, Visit, host_handler, organiser_handler

from .phones import Phones


class ClubView(View):
    template = "club.html"

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.phones = Phones(visit)

    def context(self) -> dict[str, Any]:
        return {
            "rules": self.keeper.state.rules,
            "folder": self.keeper.folder,
            "warning": self.keeper.store.warning,
            "watching_key": self._watching_key(),
            "backups": backups(self.keeper.folder),
        }

    def _watching_key(self) -> str:
        with suppress(CampaignError):  # the Phones card says why no link can be made
            if self.visit.server.public_url:
                return self.visit.server.links.for_watchers().token
        return ""

    @organiser_handler
    def allow_dice(self, form: Form) -> None:
        self.actor.do(SetHouseRules({"players_type_dice": form.flag("allowed")}))

    @host_handler
    def close(self, form: Form) -> None:
        self.visit.server.close_campaign()

    @host_handler
    def close_to_restore(self, form: Form) -> None:
        self.visit.server.folder = self.keeper.folder
        self.visit.server.close_campaign()
