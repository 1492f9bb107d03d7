"""A player's Heroes of Legend and Named Regiments as cards, and the items that nobody carries yet."""

from typing import Any, Literal

import param

from campaign_kit.publish.legends import cards_of
from campaign_kit.rules.badlands.edits.heroes import DismissHero, EditHero, MakeHero, can_dismiss
from campaign_kit.rules.badlands.edits.items import HandItem, NameItem
from campaign_kit.rules.badlands.effects.items import item_name
from campaign_kit.rules.core.edits.rosters import EditUnit, Field
from campaign_kit.rules.core.players import living_heroes
from campaign_kit.ui.kit import Form, View, handler

_OF_HERO: tuple[Literal["name", "story"], ...] = ("name", "story")
_OF_REGIMENT: tuple[Field, ...] = ("title", "story")


class Legends(View):
    player = param.Integer(0)
    may_edit = param.Boolean(False)

    def context(self) -> dict[str, Any]:
        state = self.state
        own_items = (item for item in state.items.values() if item.player == self.player and not item.lost)
        return {
            "state": state,
            "cards": cards_of(state, self.player),
            "unassigned": [item for item in own_items if item.hero is None],
            "bearers": living_heroes(state, self.player),
            "armies": [(army.id, state.army_name(army.id)) for army in state.armies_of(self.player)],
            "can_dismiss": can_dismiss,
            "item_name": item_name,
        }

    @handler
    def edit_hero(self, form: Form) -> None:
        field = form.choice("field", _OF_HERO)
        self.actor.do(EditHero(form.number("id"), field, form.text(field), form.was(field)))

    @handler
    def edit_regiment(self, form: Form) -> None:
        field = form.choice("field", _OF_REGIMENT)
        self.actor.do(EditUnit(form.number("id"), field, form.text(field), form.was(field)))

    @handler
    def make_hero(self, form: Form) -> None:
        self.actor.do(MakeHero(form.number("army"), form.name("name"), form.text("story")))

    @handler
    def dismiss(self, form: Form) -> None:
        self.actor.do(DismissHero(form.number("hero")))

    @handler
    def name_item(self, form: Form) -> None:
        self.actor.do(NameItem(form.number("id"), form.text("name"), form.was("name")))

    @handler
    def hand_item(self, form: Form) -> None:
        self.actor.do(HandItem(form.number("item"), form.optional_number("hero")))
