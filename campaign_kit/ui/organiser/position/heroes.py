"""Heroes' names, fates, scars and magic items."""

from typing import Any, get_args

from campaign_kit.rules.badlands.edits.fates import GrantItem, RemoveMark, SetHeroStatus, SetItemLost, Status
from campaign_kit.rules.badlands.edits.heroes import EditHero
from campaign_kit.rules.badlands.edits.items import HandItem
from campaign_kit.rules.badlands.effects.items import item_name
from campaign_kit.rules.core import limits
from campaign_kit.rules.core.edits.grants import GrantEffects
from campaign_kit.rules.core.vocabulary import Effect
from campaign_kit.ui.kit import Form, organiser_handler

from ..desk import Tool


class Heroes(Tool):
    @property
    def is_offered(self) -> bool:
        return self.state.has("heroes")

    def context(self) -> dict[str, Any]:
        state, player = self.state, self.desk.whose
        heroes = (hero for hero in state.heroes.values() if hero.player == player.id)
        marks = (deed for deed in state.deeds.values() if deed.kind in ("scar", "honour"))
        return {
            "player": player,
            "heroes": sorted(heroes, key=lambda hero: hero.status == "dead"),
            "statuses": get_args(Status),
            "marks": [deed for deed in marks if deed.player == player.id and deed.source],
            "items": [(item, item_name(item)) for item in state.items.values() if item.player == player.id],
        }

    @organiser_handler
    def rename(self, form: Form) -> str:
        return self.send(EditHero(form.number("hero"), "name", form.name("name")))

    @organiser_handler
    def set_status(self, form: Form) -> str:
        status = form.choice("status", get_args(Status))
        captor = form.optional_number("captor") if status == "captured" else None
        earliest = self.state.turn + 1
        back = form.optional_number("back", earliest, limits.TURNS) if status == "recovering" else None
        return self.send(SetHeroStatus(form.number("hero"), status, captor, back))

    @organiser_handler
    def add_scar(self, form: Form) -> str:
        hero = self.state.find("heroes", form.number("hero"))
        scar = (Effect("hero_scar"),)
        return self.send(GrantEffects(hero.player, scar, form.name("name"), form.text("text"), hero=hero.id))

    @organiser_handler
    def remove_mark(self, form: Form) -> str:
        return self.send(RemoveMark(form.number("deed")), form)

    @organiser_handler
    def add_item(self, form: Form) -> str:
        worth, hero = form.number("worth", 0, limits.POINTS), form.optional_number("hero")
        return self.send(GrantItem(form.number("player"), worth, form.text("name"), hero))

    @organiser_handler
    def hand_item(self, form: Form) -> str:
        return self.send(HandItem(form.number("item"), form.optional_number("hero")))

    @organiser_handler
    def set_lost(self, form: Form) -> str:
        return self.send(SetItemLost(form.number("item"), form.flag("lost")))
