"""What the tools that bring in a whole map share."""

from campaign_kit.errors import CampaignError
from campaign_kit.rules.core.actions import Edit
from campaign_kit.rules.core.edits.calendar import SetHouseRules
from campaign_kit.rules.core.edits.maps import ReplaceMap
from campaign_kit.rules.core.messages import message
from campaign_kit.storage.map_files import MapFile, beside, map_of
from campaign_kit.ui.kit import Form, organiser_handler

from ..desk import Tool
from .choice import obstacle


class Replacer(Tool):
    def replace(self, file: MapFile) -> str:
        self.ask_first(edit := ReplaceMap(file.layout), file.layout.kind)
        if file.layout.picture:
            self.actor.keep_map_picture(file.layout.picture.file, file.picture)
        return self.send(edit)

    def ask_first(self, edit: Edit, kind: str) -> None:
        """Another kind of map is a large step, even where it loses nothing that can be named."""
        if refusal := obstacle(self.state, kind):
            raise CampaignError(refusal)
        usual = None if kind == self.state.about.kind else message("map_choice.sure_kind")
        self.ask(edit, usual)

    def add_beside(self, file: MapFile) -> str:
        told = self.replace(beside(map_of(self.state, self.keeper.folder), file))
        return f"{told} {self.say('map_choice.link_them')}"

    @organiser_handler
    def switch_citadel_off(self, form: Form) -> str:
        return self.send(SetHouseRules({"citadel": False}), form)
