"""What can be done about a decision. Players, armies, heroes, units and battles are given by id."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, ClassVar

from msgspec import Struct

from .holders import team_in
from .messages import Message, message
from .records import Step
from .scores import odd_score
from .state import State
from .tables import Row

if TYPE_CHECKING:
    from .draft import Draft


class Action(Struct, frozen=True, kw_only=True, repr_omit_defaults=True, gc=False):
    """`step` and `stamp` name the decision that an action was drawn for, so that it cannot act twice."""

    step: int = 0
    stamp: int = 0

    def label(self, state: State, step: Step) -> Message:
        """What a button for this action says."""
        return message(f"action.{type(self).__name__}")

    def echo(self, state: State, step: Step) -> Message:
        """The same, with whatever was typed into it."""
        return self.label(state, step)

    def doubt(self, state: State, step: Step) -> Message | None:
        """What it would destroy, or why it looks like a slip. A screen asks before it goes on."""
        return None

    def table_row(self, state: State, step: Step) -> Row | None:
        """The row that it takes, whose text says what it does."""
        return None


Aim = tuple[str, str | int | None]  # a kind of loss, and the hex or army that it would befall


class Edit(Action, frozen=True):
    """A change that answers no decision. Only an organiser may make it, unless `open_to` says otherwise."""

    is_ruling: ClassVar[bool] = True  # and not just a way to get ordinary play done
    enters_paper: ClassVar[bool] = False  # it has then gone as far with the paper as it may
    is_play: ClassVar[bool] = False  # what follows from it is the game's doing, and no loss to ask about

    def apply(self, draft: "Draft") -> None:
        raise NotImplementedError

    def open_to(self, state: State, player: int) -> bool:
        return False

    def doubts(self, state: State) -> Message | None:
        """Why it looks like a slip."""
        return None

    def aims(self, state: State) -> Iterable[Aim]:
        """What it is made to change, so that losing that is not asked about."""
        return ()

    def members_of(self, state: State) -> set[int | None]:
        """The members whose own things it changes, which shuts out their team-mates. None is the empire."""
        return set()


class RollDice(Action, frozen=True):
    pass


class RollForEveryone(Action, frozen=True):
    """Make this roll and the rest of the phase's (or of `player`'s), until only choices are left."""

    player: int | None = None


class Skip(Action, frozen=True):
    """The organiser's way past a decision."""


class Pass(Action, frozen=True):
    pass


class Reroll(Action, frozen=True):
    pass


class ChooseHex(Action, frozen=True):
    hex: str

    def label(self, state: State, step: Step) -> Message:
        return message("action.place", hex=self.hex)


class ChooseArmy(Action, frozen=True):
    army: int

    def label(self, state: State, step: Step) -> Message:
        return army_label(state, self.army)


class ChooseHero(Action, frozen=True):
    hero: int

    def label(self, state: State, step: Step) -> Message:
        return message("action.plain", name=state.heroes[self.hero].name)


class ChoosePlayer(Action, frozen=True):
    player: int

    def label(self, state: State, step: Step) -> Message:
        return message("action.plain", name=state.name(self.player))


class ChooseUnit(Action, frozen=True):
    unit: int

    def label(self, state: State, step: Step) -> Message:
        unit = state.units[self.unit]
        return message("action.ChooseUnit", unit=unit.title or unit.name, army=state.army_name(unit.army))


class ChooseBattle(Action, frozen=True):
    battle: int

    def label(self, state: State, step: Step) -> Message:
        return battle_label(state, self.battle)


class ChooseRow(Action, frozen=True):
    """Take this result on the table that was rolled on."""

    roll: int

    def label(self, state: State, step: Step) -> Message:
        return message(
            "action.ChooseRow", roll=self.roll, name=state.tables[step.word].rolled(self.roll).name
        )

    def table_row(self, state: State, step: Step) -> Row:
        return state.table(step.word).rolled(self.roll)


class Introduce(Action, frozen=True):
    """A player's ally and enemy, and (name, story) for each of the three leaders."""

    ally: int | None
    enemy: int | None
    heroes: tuple[tuple[str, str], ...] = ()
    ally_story: str = ""
    enemy_story: str = ""

    def echo(self, state: State, step: Step) -> Message:
        ally, enemy = (state.name(each) or message("game.nobody") for each in (self.ally, self.enemy))
        bonds = message("replies.bonds", ally=ally, enemy=enemy)
        names = tuple(name for name, _ in self.heroes)
        return message("replies.with_heroes", bonds=bonds, names=names) if names else bonds


class Agree(Action, frozen=True):
    points: int
    storm: bool = False
    members: tuple[int, ...] = ()  # who plays, for empires that have members

    def label(self, state: State, step: Step) -> Message:
        return message("action.AgreeStorm" if self.storm else "action.Agree", points=self.points)


class Report(Action, frozen=True):
    """A battle's result. The winner's whole team wins; no winner is a draw."""

    winner: int | None
    forfeit: bool = False
    heroes_lost: tuple[int, ...] = ()
    duels_lost: tuple[int, ...] = ()
    date: str = ""
    story: str = ""
    photo: str = ""
    more_photos: tuple[str, ...] = ()
    margin: int = 0  # where there are no scores
    scores: tuple[tuple[int, int], ...] = ()  # (player, score), one for each team
    members: tuple[int, ...] = ()  # who played, for empires that have members

    def label(self, state: State, step: Step) -> Message:
        if self.winner is None or step.battle is None:
            return message("action.Draw")
        battle = state.battles[step.battle]
        team = [side.player for side in battle.sides if side.team == battle.side(self.winner).team]
        return message("action.Report", winners=tuple(map(state.name, team)))

    def doubt(self, state: State, step: Step) -> Message | None:
        return None if self.forfeit else odd_score(state, self.winner, self.scores)


def answers(kind: type[Action] = Action) -> list[type[Action]]:
    """Every game's kinds of action that answer a decision."""
    return [each for sub in kind.__subclasses__() if sub is not Edit for each in (sub, *answers(sub))]


def named(label: Message, name: str) -> Message:
    """For the `echo` of an action that gives a name."""
    return message("replies.named", what=label, name=name) if name else label


def edits(kind: type[Edit] = Edit) -> list[type[Edit]]:
    return [each for sub in kind.__subclasses__() for each in (sub, *edits(sub))]


def replacing(state: State, name: str) -> Message | None:
    """For the `doubt` of an action that builds on this hex."""
    old = state.hexes[name].building
    return message("doubt.replaces", building=message(f"building.{old}"), hex=name) if old else None


def army_label(state: State, army: int) -> Message:
    where = state.armies[army].hex
    return message("action.army_at" if where else "action.plain", name=state.army_name(army), hex=where or "")


def team_name(state: State, team: list[int]) -> str:
    return " + ".join(map(state.name, team))


def battle_label(state: State, battle: int) -> Message:
    """Such as "Ann v Boris at B7"."""
    record = state.battles[battle]
    first, *others = (team_in(state, record, team) for team in record.teams)
    key = "finale" if record.kind == "finale" else "at" if record.hex else "anywhere"
    rivals: tuple[str | Message, ...] = tuple(others)
    while key != "finale" and len(rivals) > 1:  # "Ann v Boris, Clara" would read as two against one
        rivals = (*rivals[:-2], message("battle_label.anywhere", first=rivals[-2], others=rivals[-1]))
    return message(f"battle_label.{key}", first=first, others=rivals, hex=record.hex or "")
