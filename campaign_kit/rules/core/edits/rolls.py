"""A roll out of its turn: one that was forgotten, or one that the organiser awards."""

from typing import Any, Literal

from .. import engine
from ..actions import Edit, RollDice
from ..agenda import roll, roll_of
from ..dice import Roll, Rolled, TableDice
from ..draft import Draft
from ..effects.rows import TABLE_OF, take_row
from ..messages import Refusal, message
from ..records import Step
from ..state import State

Rollable = Literal["events", "victor", "loser", "injuries", "mines", "citadel"]


class RollOnTable(Edit, frozen=True):
    """For a player, or with none for everybody. Mines roll one by one, or only the one at `hex`.

    Each roll opens as a decision of its own. With `now`, or with dice from the table, it is made at once.
    """

    table: Rollable
    player: int | None = None
    hero: int | None = None
    hex: str | None = None
    now: bool = False

    def apply(self, draft: Draft) -> None:
        if not (rolls := self._rolls(draft)):
            raise Refusal("nothing_to_roll")
        names = tuple(dict.fromkeys(draft.name(fields.get("player")) for _, fields in rolls))
        if self.table == "citadel":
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
        if self.table == "citadel":
            return [("citadel_flight" if state.clock.citadel else "citadel_appears", {})]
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
        if self.table == "mines":
            mines = [
                (p, name) for p in players for name in state.built(p, "mine") if self.hex in (None, name)
            ]
            if not mines and named is not None:
                return [("prospect", {"player": named})]
            return [("mine", {"player": player, "hex": name}) for player, name in mines]
        if self.table == "injuries" and hero is None:
            return [("injury_roll", {"player": player}) for player in players]
        kind = next(kind for kind, table in TABLE_OF.items() if table == self.table)
        return [(kind, {"player": player, "hero": self.hero}) for player in players]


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


@roll("prospect", of=lambda state, step: Roll(table="mines"))
def prospect(draft: Draft, step: Step, rolled: Rolled) -> None:
    """The mines table, for a player who has no mine."""
    take_row(draft, step, "mines", rolled.total)
