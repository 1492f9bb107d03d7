"""Found items: naming one, and giving it to a hero after the turn in which it was found."""

from ...core.actions import Edit
from ...core.draft import Draft
from ...core.edits.rosters import check_unchanged
from ...core.limits import clean_name
from ...core.messages import Refusal
from ...core.state import State
from ..effects.items import give_item, item_name


class NameItem(Edit, frozen=True):
    item: int
    name: str
    seen: str | None = None

    def open_to(self, state: State, player: int) -> bool:
        return state.find("items", self.item).player == player

    def apply(self, draft: Draft) -> None:
        item, name = draft.find("items", self.item), clean_name(self.name)
        check_unchanged(item.name, name, self.seen)
        draft.edit(item, name=name)
        draft.log("roster_item_named", player=draft.name(item.player), item=item_name(item), name=name)


class HandItem(Edit, frozen=True):
    """An item stays with its first bearer, unless an organiser hands it on or back (`hero` is None)."""

    item: int
    hero: int | None

    def open_to(self, state: State, player: int) -> bool:
        item = state.find("items", self.item)
        if item.player == player and item.hero is not None and not item.lost:
            raise Refusal("item_has_bearer", hero=state.heroes[item.hero].name)
        return item.player == player

    def apply(self, draft: Draft) -> None:
        item = draft.find("items", self.item)
        if item.lost:
            raise Refusal("item_is_lost")
        give_item(draft, item, self.hero)
