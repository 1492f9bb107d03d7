"""What a dispatch tells, gathered once for the news, the messages and the pages."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from campaign_kit.keeper import Keeper
from campaign_kit.keeper.post import last_heard
from campaign_kit.replies.telling import to_answer
from campaign_kit.rules.core import agenda, orders, tray
from campaign_kit.rules.core.accounts import is_provisional
from campaign_kit.rules.core.members import answering_for, members_of, side_at
from campaign_kit.rules.core.messages import Line, Message, Value
from campaign_kit.rules.core.post import Slip
from campaign_kit.rules.core.questions import Asked
from campaign_kit.rules.core.records import SETUP, Army, Battle, Deed, Side
from campaign_kit.rules.core.sliding import realigned
from campaign_kit.rules.core.state import State
from campaign_kit.storage.beginning import beginning, sets_out_afresh
from campaign_kit.storage.history import History

from ..battle_sheet import as_battles_open

# Lines of the log that any game's news passes on as they are.
_NEWS = frozenset((
    "note", "joined", "handed_over", "came_back", "member_joined", "member_left", "knocked_out",
    "left_lands_kept", "left_lands_freed", "left_lands_given", "postponed", "battle_corrected",
    "result_corrected", "score_corrected", "grade_corrected", "hex_returned", "hex_freed", "victory_undone",
    "map_replaced",
))  # fmt: skip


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


class Month:
    def __init__(self, keeper: Keeper) -> None:
        self._history = history = keeper.store.history  # one revision, whatever is played meanwhile
        state = history.state
        self.questions, self.events = to_answer(state), state.system.rolled_ahead(state)
        self.to_move = [player for player in state.players if orders.wants_orders(state, player)]
        self.to_act = [player for player in state.players if orders.must_act(state, player)]
        self.handed_in = {player for player in state.players if orders.orders_for(state, player, state.turn)}
        self.folder, self.state = keeper.folder, as_battles_open(state)
        self._since = last_heard(history) or _before_last_turn(history)
        due = (each for each in state.battles.values() if not each.settled and each.turn <= state.turn)
        self.open_battles = [each for each in due if not is_provisional(state, each)]

    @cached_property
    def before(self) -> State:
        """The position that the players last heard of."""
        return realigned(self._history.state_at(max(self._since, self._set_out)), self.state.about.slid)

    @cached_property
    def _set_out(self) -> int:
        """The last revision that only laid out the starting position, which nobody won or lost."""
        history = self._history
        if not (last_heard(history) or history.state.setting_up):
            return beginning(history).revision
        return next((each.revision for each in history.undoable if sets_out_afresh(each)), 0)

    @cached_property
    def at_pace(self) -> State:
        """With an empty tray, so that an army's reach tells nothing of anybody's reply."""
        rules = self.state.system.orders
        return rules.at_pace(tray.emptied(self.state)) if rules and self.events else self.state

    @cached_property
    def lines(self) -> list[Message]:
        """The log since then, without what was undone."""
        return [line.message for line in self._log]

    @cached_property
    def _log(self) -> list[Line]:
        since = (entry for entry in reversed(self._history.undoable) if entry.revision > self._since)
        return [line for entry in since for line in entry.lines]

    @cached_property
    def news_lines(self) -> list[Message]:
        system, found = self.state.system, []
        for line in self._log:
            key, told = line.message.key.removeprefix("log."), line.message
            if key in system.news_of_one_turn:
                found.append(Message("news.for_turn", {**told.values, "what": told, "turn": line.turn}))
            elif key in _NEWS or key in system.news:
                found.append(told)
        return found

    @cached_property
    def builders(self) -> dict[object, int]:
        """By hex, since it may have changed hands after it was built on."""
        ids = {each.name: each.id for each in self.state.players.values()}
        built = (
            line.values for line in self.lines if line.key in ("log.built", "log.rebuilt", "log.gained_mine")
        )
        return {each["hex"]: ids[name] for each in built if (name := str(each["player"])) in ids}

    @cached_property
    def falls(self) -> list[Message]:
        """The lines that tell of a building's end."""
        return [each for each in self.lines if each.key in ("log.razed", "log.exhausted")]

    @cached_property
    def razed(self) -> set[str]:
        return {str(each.values["hex"]) for each in self.falls}

    @cached_property
    def returned(self) -> dict[str, Message]:
        """By hex, the line that handed it back after a correction, unless it has been taken again since."""
        found = {}
        for line in self.lines:
            if line.key in ("log.hex_returned", "log.hex_freed"):
                found[str(line.values["hex"])] = line
            elif line.key in ("log.seized", "log.claimed"):
                found.pop(str(line.values["hex"]), None)
        return found

    @cached_property
    def fought_over(self) -> dict[str, list[Message]]:
        """Hexes that changed hands more than once, each with the log's lines, which tell it in order."""
        found = defaultdict(list)
        for line in self.lines:
            if line.key in ("log.seized", "log.claimed", "log.lost_hex"):
                found[str(line.values["hex"])].append(line)
        return {name: lines for name, lines in found.items() if lines[1:] and self._ends_so(name, lines[-1])}

    def _ends_so(self, name: str, last: Message) -> bool:
        """Not if the organiser has given it to somebody since."""
        owner = "" if last.key == "log.lost_hex" else last.values["player"]
        return name in self.state.hexes and self.state.name(self.state.hexes[name].owner) == owner

    def why_lost(self, name: str) -> Value:
        lost = (each.values for each in reversed(self.lines) if each.key == "log.lost_hex")
        return next((each.get("why", "") for each in lost if each["hex"] == name), "")

    def knew(self, deed: Deed) -> bool:
        """Whether the last dispatch told of this event, as one that was rolled."""
        row = self.before.system.rolled_ahead(self.before).get(deed.player)
        return bool(row and deed.source and row.name == deed.source.name)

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
        idle = not (self.open_battles or self.questions or self.to_move or self.to_act)
        return [agenda.prompt(state, step) for step in agenda.holding_steps(state) if idle]

    def battles_of(self, reader: Reader) -> list[Battle]:
        ours = (battle for battle in self.open_battles if reader.player in battle.players)
        return [battle for battle in ours if self._concerns(reader, battle.side(reader.player))]

    def questions_of(self, reader: Reader) -> list[Asked]:
        ours = (each for each in self.questions if each.player == reader.player)
        return [q for q in ours if self._concerns(reader, side_at(self.state, q.choice.step, q.player))]

    def _concerns(self, reader: Reader, side: Side) -> bool:
        """A member has his own games, and whatever of his team's is nobody else's."""
        member = answering_for(self.state, side)
        return member is None or member.id == reader.member

    def marching(self, reader: Reader) -> list[Army]:
        """The armies that wait for orders."""
        state, rules = self.state, self.state.system.orders
        return (
            list(rules.marching(state, reader.player, state.turn))
            if rules and reader.player in self.to_move
            else []
        )

    def slips_of(self, reader: Reader) -> list[Slip]:
        """His own lines, and those of his team that have nobody else to hear of them."""
        state = self.state
        team = {each.id for each in members_of(state, reader.player)} - {reader.member}
        ours = (
            each for each in state.slips.values() if each.player == reader.player and each.kind != "sheet"
        )
        return [each for each in ours if each.member not in team and tray.is_his_own(state, each)]


def _gist(battle: Battle) -> tuple[object, ...]:
    return battle.status, [(side.result, side.score) for side in battle.sides]


def _before_last_turn(history: History) -> int:
    """Where the news of a first dispatch begins."""
    turn = history.state.turn
    old = (entry for entry in history.undoable if entry.phase == SETUP or entry.turn < turn - 1)
    return 0 if history.state.setting_up else next((entry.revision for entry in old), 0)
