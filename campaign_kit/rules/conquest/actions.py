"""What can be done about the decisions that only these games have."""

from ..core.actions import Action, replacing
from ..core.messages import Message, message
from ..core.records import Step
from ..core.state import State
from ..core.tables import Row


class Finish(Action, frozen=True):
    """No more games, or no more purchases, this round."""

    def label(self, state: State, step: Step) -> Message:
        return message(f"action.Finish_{step.kind}")


class PickEvent(Action, frozen=True):
    row: int  # from 0

    def label(self, state: State, step: Step) -> Message:
        return message("action.plain", name=self.table_row(state, step).name)

    def table_row(self, state: State, step: Step) -> Row:
        return state.tables["picks"].rows[self.row]


class DrawPairs(Action, frozen=True):
    """`absent` are players, or members of teams."""

    absent: tuple[int, ...] = ()


class Meet(Action, frozen=True):
    """Two players, or members of teams, have found each other for a game."""

    player: int
    opponent: int

    def label(self, state: State, step: Step) -> Message:
        if self.player == step.player:
            return message("action.plain", name=state.name(self.opponent))
        return message(
            "battle_label.anywhere", first=state.name(self.player), others=state.name(self.opponent)
        )


class Face(Action, frozen=True):
    """Several challengers: in one battle, or each in turn."""

    together: bool

    def label(self, state: State, step: Step) -> Message:
        return message("action.FaceTogether" if self.together else "action.FaceEach")


class Hire(Action, frozen=True):
    """A piece of gold buys a point of troops."""

    gold: int

    def label(self, state: State, step: Step) -> Message:
        return message("action.Hire" if self.gold else "action.NoHire", count=self.gold)


class Buy(Action, frozen=True):
    """A row of the price list, counted from 0, at the price that was on show."""

    row: int
    hex: str | None
    price: int

    def label(self, state: State, step: Step) -> Message:
        name = self.table_row(state, step).name
        what = message("action.BuyAt", name=name, hex=self.hex) if self.hex else name
        return message("action.Buy" if self.price else "action.plain", name=what, price=self.price)

    def doubt(self, state: State, step: Step) -> Message | None:
        """A city only improves on its fortress."""
        built = {"build_mine", "build_fortress"} & {each.name for each in self.table_row(state, step).effects}
        return replacing(state, self.hex) if self.hex and built else None

    def table_row(self, state: State, step: Step) -> Row:
        return state.tables["purchases"].rows[self.row]
