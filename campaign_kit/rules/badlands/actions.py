"""What can be done about the decisions that only this game has."""

from ..core.actions import Action, ChooseUnit, named, replacing
from ..core.messages import Message, message
from ..core.records import Building, Step
from ..core.state import State


class Stay(Action, frozen=True):
    """The armies that have not moved, or acted, do nothing."""

    def label(self, state: State, step: Step) -> Message:
        return message(f"action.Stay_{step.phase}")


class AcceptSuggestions(Action, frozen=True):
    pass


class Move(Action, frozen=True):
    army: int
    to: str
    tunnel: bool = False

    def label(self, state: State, step: Step) -> Message:
        key = "action.Tunnel" if self.tunnel else "action.Move"
        return message(key, army=state.army_name(self.army), hex=self.to)


class Challenge(Action, frozen=True):
    """A forced challenge has no `army`. In an open one, any hex may be named."""

    opponent: int
    hex: str
    army: int | None = None
    for_ally: bool = False

    def label(self, state: State, step: Step) -> Message:
        key = "action.ChallengeForAlly" if self.for_ally else "action.Challenge"
        label = message(key, opponent=state.name(self.opponent), hex=self.hex)
        if self.army is None:
            return label
        return message("action.with_army", action=label, army=state.army_name(self.army))


class GiveItem(Action, frozen=True):
    """Name a found item and give it to a hero, or to nobody yet."""

    hero: int | None
    name: str = ""

    def label(self, state: State, step: Step) -> Message:
        if self.hero is None:
            return message("action.KeepItem")
        return message("action.GiveItem", hero=state.heroes[self.hero].name)

    def echo(self, state: State, step: Step) -> Message:
        return named(self.label(state, step), self.name)


class NameHero(Action, frozen=True):
    name: str
    story: str = ""

    def label(self, state: State, step: Step) -> Message:
        return message("action.NameHero", name=self.name)


class NameRegiment(Action, frozen=True):
    """With no `unit`, a new line is added to the roster."""

    unit: int | None
    title: str

    def label(self, state: State, step: Step) -> Message:
        if self.unit is None:
            return message("action.NameHero", name=self.title)
        return ChooseUnit(self.unit).label(state, step)

    def echo(self, state: State, step: Step) -> Message:
        return named(self.label(state, step), self.title if self.unit else "")


class Ransom(Action, frozen=True):
    relics: int

    def label(self, state: State, step: Step) -> Message:
        return message("action.Ransom" if self.relics else "action.NoRansom", count=self.relics)


class Expedition(Action, frozen=True):
    """What one army does where it stands."""

    army: int

    def label(self, state: State, step: Step) -> Message:
        where = state.armies[self.army].post
        return message(f"action.{type(self).__name__}", army=state.army_name(self.army), hex=where)


class Claim(Expedition, frozen=True):
    pass


class Seize(Expedition, frozen=True):
    pass


class Build(Expedition, frozen=True):
    building: Building

    def label(self, state: State, step: Step) -> Message:
        place = state.hexes[state.armies[self.army].post]
        army, building = state.army_name(self.army), message(f"building.{self.building}")
        if not place.building:
            return message("action.Build", army=army, hex=place.id, building=building)
        old = message(f"building.{place.building}")
        return message("action.Rebuild", army=army, hex=place.id, building=building, old=old)

    def doubt(self, state: State, step: Step) -> Message | None:
        """A city only improves on its fortress."""
        place = state.hexes[state.armies[self.army].post]
        return None if (place.building, self.building) == ("fortress", "city") else replacing(state, place.id)


class StandOff(Expedition, frozen=True):
    against: int

    def label(self, state: State, step: Step) -> Message:
        return message(
            "action.StandOff", army=state.army_name(self.army), other=state.army_name(self.against)
        )
