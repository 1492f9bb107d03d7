"""The form of a new campaign: its game, name, players, house rules and map."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import param

from campaign_kit.errors import CampaignError
from campaign_kit.keeper import Keeper
from campaign_kit.keeper.new import as_shipped, create_store
from campaign_kit.looks import LOOKS
from campaign_kit.rules.core.house_rules import HouseRules
from campaign_kit.rules.core.messages import Message, Refusal
from campaign_kit.rules.core.records import DEFAULT_SYSTEM
from campaign_kit.rules.core.state import State
from campaign_kit.rules.core.system import SYSTEMS
from campaign_kit.storage.folder import holds_campaign
from campaign_kit.ui import house_rules
from campaign_kit.ui.kit import Form, View, Visit, host_handler
from campaign_kit.ui.organiser.map.choice import obstacle
from campaign_kit.ui.organiser.map.terms import in_terms_of

from .easel import Easel
from .entrants import Entrants
from .ground import Ground
from .opening import put_on_show
from .places import folder_for


class NewCampaign(View):
    remembered = ("title", "game", "pace", "no_citadel")

    title = param.String("", doc="The name as last typed, for which the folder is shown.")
    game = param.String(DEFAULT_SYSTEM)
    pace = param.String("", doc="A key of the game's `paces`, or none for its usual one.")
    pastes = param.Integer(0, doc="Rises with each pasted list, so that its box is empty again.")
    no_citadel = param.Boolean(False, doc="Whether it is switched off for as long as the map has no hexes.")
    typed_rules = param.Dict({}, doc="The house rules that she has changed, by which the map is checked.")

    def __init__(self, visit: Visit, done: Callable[[], object]) -> None:
        super().__init__(visit)
        self.entrants = Entrants(visit)
        self.ground = Ground(visit, self.entrants)
        self._done = done

    @cached_property
    def easel(self) -> Easel:
        return Easel(self.visit, self.ground.tools)

    @property
    def asked_folder(self) -> Path | None:
        """The one that the command line named, while it waits for its campaign."""
        folder = self.visit.server.folder
        return folder if folder and not holds_campaign(folder) else None

    def catch_up(self) -> None:
        self.ground.catch_up()
        model = self._model
        self.entrants.param.update(races=model.tables["races"], needs_race=model.system.needs_race)
        self.ground.country = model.system.country

    def context(self) -> dict[str, Any]:
        return {
            "games": _games(),
            "picked": SYSTEMS[self._game],
            "system": self._model.system,
            "pace": self._pace,
            "rules": self._rules,
            "default_name": self._default_name,
            "folder": self._folder(),
            "obstacle": obstacle(State(about=self._model.about, rules=self._as_typed), self.ground.map_kind),
        }

    @host_handler
    def look(self, form: Form) -> None:
        self.title = form.text("name")
        if "game" in form:
            self.game = form.choice("game", _games())
        self.pace = form.text(f"pace_{self.game}")
        if "look" in form:
            self.ground.look = form.choice("look", LOOKS)
        self.catch_up()
        self.entrants.take(form)
        with suppress(CampaignError):  # a fault among them is told when she starts the campaign
            self.typed_rules = house_rules.changed_rules(form, self._rules)
        if self.typed_rules.get("citadel"):
            self.no_citadel = False

    @host_handler
    def switch_citadel_off(self, form: Form) -> None:
        self.param.update(no_citadel=True, typed_rules={})

    @host_handler
    def add_listed(self, form: Form) -> Message:
        self.look(form)
        told = self.entrants.add_listed(form, f"list_{self.pastes}")
        self.pastes += 1
        return told

    @host_handler
    def create(self, form: Form) -> None:
        if f"list_{self.pastes}" in form:  # pasted, and not yet added: she must see how it was read
            raise CampaignError("start.see_the_list", read=self.add_listed(form))
        self.look(form)
        if form.text("rules_of") not in ("", f"{self._model.system.name}:{self._pace}"):
            raise CampaignError("kit.screen_changed")  # its house rules are those of an earlier answer
        if self.ground.lost:
            raise CampaignError("start.file_lost", name=self.ground.lost)
        name = form.name("name") if self.title else self._default_name
        players = self.entrants.checked(form)
        options = {**self._paced, **house_rules.changed_rules(form, self._rules)}
        self.ground.set_map(form)
        ground = self.ground
        chosen = ground.chosen()
        with in_terms_of(ground.shown(chosen), self.visit.language):
            store = create_store(
                self._folder(),
                players,
                name=name,
                house_rules=options,
                map=chosen,
                like=ground.like,
                system=self._model.system.name,
                look=ground.look,
            )
        put_on_show(self.visit.server, Keeper(store))
        self.title = self.pace = self.entrants.kept = ""
        self.param.update(game=DEFAULT_SYSTEM, no_citadel=False, typed_rules={})
        self.ground.clear()
        self._done()

    @property
    def _model(self) -> State:
        return self.ground.earlier or as_shipped(self._game)

    @property
    def _game(self) -> str:
        return self.game if self.game in _games() else DEFAULT_SYSTEM

    @property
    def _pace(self) -> str:
        paces = SYSTEMS[self._game].paces
        return self.pace if self.pace in paces else next(key for key in paces if not paces[key])

    @property
    def _paced(self) -> Mapping[str, object]:
        """Nothing for a club that brings its house rules. A new one is spared agreeing on sizes too."""
        model = self._model
        paced = {} if self.ground.earlier else {"usual_size": True, **model.system.paces[self._pace]}
        if self.no_citadel and self.ground.map_kind != "hexes" and model.has("citadel"):
            return {**paced, "citadel": False}
        return paced

    @property
    def _rules(self) -> HouseRules:
        return self._model.rules.changed(**self._paced)

    @property
    def _as_typed(self) -> HouseRules:
        try:
            return self._rules.changed(**self.typed_rules)
        except Refusal:  # they were another game's
            return self._rules

    @property
    def _default_name(self) -> str:
        return self.say(f"system_campaign.{self._model.system.name}")

    def _folder(self) -> Path:
        return self.asked_folder or folder_for(self.title or self._default_name)


def _games() -> list[str]:
    return [name for name, system in SYSTEMS.items() if system.paces]
