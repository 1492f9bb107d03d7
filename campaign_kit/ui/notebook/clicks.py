"""What a click on each hex would mean for one decision."""

from campaign_kit.keeper import OpenDecision
from campaign_kit.rules.badlands.actions import Challenge, Expedition, Move
from campaign_kit.rules.core import actions
from campaign_kit.rules.core.actions import Action
from campaign_kit.rules.core.agenda import KINDS
from campaign_kit.rules.core.state import State


def hex_of(state: State, action: Action) -> str | None:
    match action:
        case actions.ChooseHex() | Challenge():
            return action.hex
        case Move():
            return action.to
        case actions.ChooseArmy() | Expedition():
            return state.armies[action.army].hex
    return None


def is_on_map(decision: OpenDecision) -> bool:
    return any(hex_of(decision.state, option) for option in decision.options)


class Clicks:
    """`army` is the one to move; by default the first that can."""

    def __init__(self, decision: OpenDecision, army: int | None) -> None:
        self.decision, state = decision, decision.state
        self.armies = list(dict.fromkeys(each.army for each in decision.options if type(each) is Move))
        self.army = army if army in self.armies else next(iter(self.armies), None)
        self.by_hex: dict[str, list[Action]] = {}
        self.buttons: list[Action] = []  # those that have no hex, and need nothing typed
        for option in decision.options:
            if type(option) is Move and option.army != self.army:
                continue
            if name := hex_of(state, option):
                self.by_hex.setdefault(name, []).append(option)
            elif type(option) not in KINDS[decision.step.kind].free:
                self.buttons.append(option)

    @property
    def glow(self) -> list[str]:
        """A tunnel leads anywhere, so it lights nothing."""
        return [name for name, found in self.by_hex.items() if not all(map(_is_tunnel, found))]

    def other_army_on(self, name: str) -> int | None:
        """The next of the armies here that have yet to move, if it is not the chosen one."""
        here = [key for key in self.armies if self.decision.state.armies[key].hex == name]
        after = here[(here.index(self.army) + 1) % len(here)] if self.army in here else next(iter(here), None)
        return None if after == self.army else after

    def at_once(self, name: str) -> Action | None:
        """The action that a click takes unasked. Where none is legal it is one that the rules will refuse."""
        found = self.by_hex.get(name)
        if found:
            plain = [each for each in found if not _is_tunnel(each)]
            simple = actions.ChooseHex | actions.ChooseArmy | Move
            return plain[0] if len(plain) == 1 and isinstance(plain[0], simple) else None
        if self.army is not None:
            return self.decision.address(Move(self.army, name))
        if isinstance(self.decision.options[0], actions.ChooseHex):
            return self.decision.address(actions.ChooseHex(name))
        return None


def _is_tunnel(action: Action) -> bool:
    return isinstance(action, Move) and action.tunnel
