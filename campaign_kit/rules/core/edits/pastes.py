"""The organiser's part in taking replies: which were taken, and whose report of a battle holds."""

from msgspec import structs

from ..actions import Edit, battle_label
from ..draft import Draft
from ..messages import Refusal
from ..post import Paste
from .post import accounts_of, disagreement


class NotePaste(Edit, frozen=True):
    marks: tuple[str, ...]
    names: tuple[str, ...]

    def apply(self, draft: Draft) -> None:
        draft.put(Paste(draft.new_id(), self.marks))
        draft.log("replies_taken", names=self.names)


class UpholdAccount(Edit, frozen=True):
    """Of reports that differ, this player's gives the result. The others keep their fallen and stories."""

    battle: int
    player: int

    def apply(self, draft: Draft) -> None:
        held = accounts_of(draft, self.battle)
        upheld = next((each for each in held if each.player == self.player), None)
        if upheld is None or not disagreement(draft, self.battle):
            raise Refusal("nothing_to_change")
        result = {name: getattr(upheld, name) for name in ("winner", "points", "scores", "margin", "forfeit")}
        accounts = (structs.replace(each, **result) if each in held else each for each in draft.post.accounts)
        draft.amend("post", accounts=tuple(accounts))
        draft.log("account_upheld", player=draft.name(self.player), battle=battle_label(draft, self.battle))
