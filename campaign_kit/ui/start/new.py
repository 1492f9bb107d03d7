"""The form of a new campaign: its name, players, house rules and map."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import param

from campaign_kit.errors import CampaignError
from campaign_kit.keeper import Keeper
from campaign_kit.keeper.new import create_store
from campaign_kit.rules.core.state import State
from campaign_kit.storage.folder import holds_campaign
from campaign_kit.storage.table_files import shipped_tables
from campaign_kit.ui import house_rules
from campaign_kit.ui.kit import Form, View, Visit, host_handler

from .entrants import Entrants
from .ground import Ground
from .opening import put_on_show
from .places import folder_for


class NewCampaign(View):
    remembered = ("title",)

    title = param.String("", doc="The name as last typed, for which the folder is shown.")
    pastes = param.Integer(0, doc="Rises with each pasted list, so that its box is empty again.")

    def __init__(self, visit: Visit, done: Callable[[], object]) -> None:
        super().__init__(visit)
        self.entrants = Entrants(visit)
        self.ground = Ground(visit, self.entrants)
        self._done = done
        self._defaults = State(tables=shipped_tables())

    @property
    def asked_folder(self) -> Path | None:
        """The one that the command line named, while it waits for its campaign."""
        folder = self.visit.server.folder
        return folder if folder and not holds_campaign(folder) else None

    def catch_up(self) -> None:
        self.entrants.races = self._model.tables["races"]

    def context(self) -> dict[str, Any]:
        return {"rules": self._model.rules, "folder": self._folder()}

    @host_handler
    def look(self, form: Form) -> None:
        self.title = form.text("name")
        self.entrants.take(form)

    @host_handler
    def add_listed(self, form: Form) -> None:
        self.look(form)
        self.entrants.add_listed(form, f"list_{self.pastes}")
        self.pastes += 1

    @host_handler
    def create(self, form: Form) -> None:
        if f"list_{self.pastes}" in form:  # pasted, and not yet added: she must see how it was read
            self.add_listed(form)
            raise CampaignError("start.see_the_list")
        self.look(form)
        name = form.name("name") if self.title else self.say("start.default_name")
        players = self.entrants.checked(form)
        options = house_rules.changed_rules(form, self._model.rules)
        self.ground.set_map(form)
        ground = self.ground
        store = create_store(
            self._folder(), players, name=name, house_rules=options, map=ground.map_file(), like=ground.like
        )
        put_on_show(self.visit.server, Keeper(store))
        self.title = self.entrants.kept = ""
        self.ground.another(form)
        self._done()

    @property
    def _model(self) -> State:
        return self.ground.earlier or self._defaults

    def _folder(self) -> Path:
        return self.asked_folder or folder_for(self.title or self.say("start.default_name"))
