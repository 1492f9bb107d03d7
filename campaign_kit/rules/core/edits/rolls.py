"""A roll out of its turn: one that was forgotten, or one that the organiser awards."""

from typing import Any, ClassVar

from .. import engine
from ..actions import Edit, RollDice
from ..agenda import roll_of
from ..dice import TableDice
from ..draft import Draft
from ..messages import Refusal, message
from ..own_tables import extra_rolls
from ..records import Step
from ..state import State
from .fields import require

_EVERYBODY = message("own_things.everybody")


class RollOnTable(Edit, frozen=True):
    """For a player, or with none for everybody. `hex` picks one of his mines.

    Each roll opens as a decision of its own. With `now`, or with dice from the table, it is made at once.
    """

    table: str
    player: int | None = None
    hero: int | None = None
    hex: str | None = None
    now: bool = False

    is_ruling: ClassVar[bool] = False

    is_play: ClassVar[bool] = True

    def apply(self, draft: Draft) -> None:
        if not (rolls := self._rolls(draft)):
            raise Refusal("nothing_to_roll")
        players = dict.fromkeys(fields.get("player") for _, fields in rolls)
        names = tuple(draft.name(player) or _EVERYBODY for player in players)
        if self.table not in draft.tables:
            draft.log("extra_flight")
        else:
            draft.log("extra_roll", players=names, table=message(f"table.{self.table}"))
        before = set(draft.steps)
        for kind, fields in rolls:
            draft.aside(kind, **fields)
        steps = [step for step in draft.steps.values() if step.id not in before and roll_of(draft, step)]
        if isinstance(draft.dice, TableDice) and len(steps) > 1:
            _share_out(draft, draft.dice, steps)
        elif self.now or draft.dice.typed_in:
            for step in steps:
                engine.answer(draft, step, RollDice())

    def _rolls(self, state: State) -> list[tuple[str, dict[str, Any]]]:
        if self.table not in extra_rolls(state):
            raise Refusal("nothing_to_roll")
        if self.table in state.off:
            require(state, self.table)
        hero = None if self.hero is None else state.find("heroes", self.hero)
        if hero and (hero.status == "dead" or self.player not in (None, hero.player)):
            raise Refusal(
                "not_own_hero", player=state.name(state.find("players", self.player or hero.player).id)
            )
        place = None if self.hex is None else state.find("hexes", self.hex)
        if place and (self.table, place.building) != ("mines", "mine"):
            raise Refusal("no_mine_there", hex=place.id)
        if place and self.player not in (None, place.owner):
            raise Refusal("not_own_mine", player=state.find("players", self.player).name, hex=place.id)
        named = hero.player if hero else self.player or (place.owner if place else None)
        if named is not None and state.find("players", named).left:
            raise Refusal("player_has_left", player=state.name(named))
        players = [player.id for player in state.smallest_first()] if named is None else [named]
        return extra_rolls(state)[self.table](state, players, hero, self.hex)


def _share_out(draft: Draft, dice: TableDice, mines: list[Step]) -> None:
    """A die for each of one player's mines, in the map's order."""
    if len({step.player for step in mines}) > 1:
        raise Refusal("dice_for_everyone")
    if len(dice.unused) != len(mines):
        hexes = tuple(step.hex or "" for step in mines)
        raise Refusal("die_for_each_mine", player=draft.name(mines[0].player), hexes=hexes)
    for step, face in zip(mines, dice.throw(len(mines)), strict=True):
        draft.dice = TableDice([face])
        engine.answer(draft, step, RollDice())
