"""What a dispatch tells, gathered once for the news, the messages and the pages."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from campaign_kit.keeper import Keeper
from campaign_kit.keeper.post import Question
from campaign_kit.rules.badlands.reach import at_this_turns_pace
from campaign_kit.rules.core import agenda
from campaign_kit.rules.core.members import answering_for, members_of, side_at
from campaign_kit.rules.core.messages import Message
from campaign_kit.rules.core.records import SETUP, Army, Battle, Deed, Side
from campaign_kit.rules.core.sliding import realigned
from campaign_kit.rules.core.state import State
from campaign_kit.storage.history import History

from ..battle_sheet import as_battles_open

# Play changes one of these. A new deadline, language or roster does not, and calls for no new dispatch.
_PLAY = ("steps", "clock", "hexes")


@dataclass(frozen=True)
class Reader:
    """A player, or a member of a team. `language` is "" if he reads what the club reads."""

    name: str
    player: int
    member: int | None
    language: str


def readers(state: State) -> list[Reader]:
    found = []
    for player in (each for each in state.players.values() if not each.left):
        team = [
            Reader(each.name, player.id, each.id, each.language or player.language)
            for each in members_of(state, player.id)
        ]
        found += team or [Reader(player.name, player.id, None, player.language)]
    return found


def is_current(history: History) -> bool:
    """Whether there is a dispatch, and nothing has been played since it."""
    sent = history.state.post.revision
    later = (entry for entry in history.undoable if entry.revision > sent)
    return bool(sent) and not any(change.collection in _PLAY for entry in later for change in entry.changes)


class Month:
    def __init__(self, keeper: Keeper) -> None:
        with keeper.lock:  # so that all of these are of one moment
            self._history = history = keeper.store.history
            state = history.state
            self.questions = [each for each in keeper.post.questions() if each.answer is None]
            self.events = keeper.post.events()
            self.to_move = [player for player in state.players if keeper.post.wants_orders(player)]
            self.handed_in = set(keeper.orders.handed_in(state.turn))
        self.folder, self.state = keeper.folder, as_battles_open(state)
        self._since = state.post.since or _before_last_turn(history)
        self.open_battles = [
            battle for battle in state.battles.values() if not battle.settled and battle.turn <= state.turn
        ]

    @cached_property
    def before(self) -> State:
        """The position that the players last heard of."""
        return realigned(self._history.state_at(self._since), self.state.about.slid)

    @cached_property
    def at_pace(self) -> State:
        return at_this_turns_pace(self.state) if self.events else self.state

    @cached_property
    def lines(self) -> list[Message]:
        """The log since then, without what was undone."""
        since = (entry for entry in reversed(self._history.undoable) if entry.revision > self._since)
        return [line.message for entry in since for line in entry.lines]

    @cached_property
    def deeds(self) -> dict[int | None, list[Deed]]:
        """The new ones, by battle."""
        found = defaultdict(list)
        for deed in self.state.deeds.values():
            if deed.id not in self.before.deeds:
                found[deed.battle].append(deed)
        return dict(found)

    @cached_property
    def results(self) -> list[Battle]:
        """Battles that were settled or corrected, or whose aftermath went on."""
        known = self.before.battles
        return [
            battle
            for battle in self.state.battles.values()
            if battle.settled
            if battle.id in self.deeds or battle.id not in known or _gist(known[battle.id]) != _gist(battle)
        ]

    @cached_property
    def changed(self) -> list[str]:
        """Hexes with another owner or building."""
        known = self.before.hexes
        return [
            name
            for name, place in self.state.hexes.items()
            if name in known and (known[name].owner, known[name].building) != (place.owner, place.building)
        ]

    @property
    def organisers(self) -> list[Message]:
        """What play waits for, where only she can do it and the players have nothing to do meanwhile."""
        state = self.state
        idle = not (self.open_battles or self.questions or self.to_move)
        return [agenda.prompt(state, step) for step in agenda.holding_steps(state) if idle]

    def battles_of(self, reader: Reader) -> list[Battle]:
        ours = (battle for battle in self.open_battles if reader.player in battle.players)
        return [battle for battle in ours if self._concerns(reader, battle.side(reader.player))]

    def questions_of(self, reader: Reader) -> list[Question]:
        ours = (each for each in self.questions if each.player == reader.player)
        return [q for q in ours if self._concerns(reader, side_at(self.state, q.decision.step, q.player))]

    def _concerns(self, reader: Reader, side: Side) -> bool:
        """A member has his own games, and whatever of his team's is nobody else's."""
        member = answering_for(self.state, side)
        return member is None or member.id == reader.member

    def marching(self, reader: Reader) -> list[Army]:
        """The armies that wait for orders."""
        armies = self.state.armies_of(reader.player) if reader.player in self.to_move else []
        return [army for army in armies if not army.removed]


def _gist(battle: Battle) -> tuple[object, ...]:
    return battle.status, [(side.result, side.score) for side in battle.sides]


def _before_last_turn(history: History) -> int:
    """Where the news of a first dispatch begins."""
    turn = history.state.turn
    old = (entry for entry in history.undoable if entry.phase == SETUP or entry.turn < turn - 1)
    return 0 if history.state.setting_up else next((entry.revision for entry in old), 0)
