"""The journal retold turn by turn, without the dice, the book-keeping and whatever was undone."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from msgspec import structs

from campaign_kit.rules.core.messages import Line, Message, Text, message
from campaign_kit.rules.core.players import standings
from campaign_kit.rules.core.records import Battle, Deed, Score
from campaign_kit.rules.core.state import State
from campaign_kit.storage.entries import Entry
from campaign_kit.storage.history import History
from campaign_kit.words import say

SET_UP = 0

# Told elsewhere (with a battle, a mine or a hero), or of no interest once the turn is over.
_UNTOLD = frozenset((
    "founded", "tied", "order", "roll_again", "turn_begins", "skipped", "no_target", "swapped_dice",
    "may_move", "stayed", "passed", "challenged", "mustered", "agreed", "agreed_storm", "fair_weather",
    "foul_weather", "won", "drawn", "forfeited", "not_played", "will_retreat", "will_removal", "points",
    "points_unused", "points_assigned", "kept_item", "tunnel_holds", "introduced", "victory", "deadline_set",
    "deadline_lifted", "picture_aligned", "colour_changed", "battle_terms", "picture_set", "picture_removed",
    "battle_added", "battle_changed", "battle_recorded", "stands_in", "no_stand_in", "from_paper",
    "by_orders", "dropped", "phase_closed", "story_added", "had_to_challenge", "deadline_lapsed",
    "no_ransom", "victim_chosen", "challenger_chosen", "army_picked", "expeditions_stay", "faces_down",
    "expeditions_suggested", "rerolled", "kept_dice", "terms_lifted", "photo_corrected", "photo_struck",
    "story_corrected", "date_corrected",
))  # fmt: skip
_TOLD_WITH_MINES = ("row", "gained_relics", "found_item", "razed")
_TOLD_WITH_BATTLES = ("row", "died", "captured", "vanished", "unit_marked", "any_unit_marked")
# These edits only get ordinary play done.
_PLAYING_EDITS = ("Skip", "EnterPaper", "ClosePhase", "RollOnTable", "SettleBattle")
_PART_OF_KEY = {
    "moved": "marches", "placed": "marches", "seized": "conquests", "held": "conquests", "claimed": "growth",
    "built": "growth", "rebuilt": "growth", "note": "notes", "season_ends": "closing",
}  # fmt: skip
_PART_OF_PHASE = {
    "setup": "opening", "citadel": "opening", "events": "events", "movement": "road", "challenges": "road",
    "mines": "finds", "battles": "aftermath", "aftermath": "aftermath", "expeditions": "conquests",
    "end_of_turn": "closing",
}  # fmt: skip


@dataclass
class Event:
    row: Message
    sequel: list[Message] = field(default_factory=list)

    def gist(self, language: str) -> str:
        """Where the sequel tells what came of it, the row's instructions after its first sentence go."""
        text = self.row.values["text"]
        words = say(text, language) if isinstance(text, Text) else ""
        return re.split(r"(?<=[.!?]) ", words)[0] if self.sequel else words


@dataclass
class Chapter:
    """A turn, or the set-up. `state` is the position that it left."""

    turn: int
    state: State
    battles: list[tuple[Battle, list[Deed]]]
    mines: dict[int, list[Deed]]
    scores: tuple[Score, ...] = ()
    gains: dict[int, int] = field(default_factory=dict)  # hexes, since the chapter before
    events: list[Event] = field(default_factory=list)
    parts: defaultdict[str, list[Message]] = field(default_factory=lambda: defaultdict(list))

    @property
    def title(self) -> Message:
        return message("phase.setup") if self.turn == SET_UP else message("game.turn", turn=self.turn)

    @property
    def summary(self) -> Iterator[Message]:
        if fought := sum(battle.status == "fought" for battle, _ in self.battles):
            yield message("chronicle.fought", count=fought)
        if seized := sum(each.key == "log.seized" for each in self.parts["conquests"]):
            yield message("chronicle.seized", count=seized)
        ahead = [score for score in self.scores if score.place == 1]
        if self.turn != SET_UP and 0 < len(ahead) < min(4, len(self.scores)):
            names = tuple(self.state.name(score.player) for score in ahead)
            yield message(
                f"chronicle.{'lead' if names[1:] else 'leads'}", players=names, count=ahead[0].hexes
            )


def chapters(history: History) -> list[Chapter]:
    """At least the set-up. A turn in which nothing has happened yet has no chapter."""
    now, ends = history.state, history.turn_ends()
    entries = (history.entries[0], *reversed(history.undoable))
    lines: defaultdict[int, list[tuple[Entry, Line]]] = defaultdict(list)
    for entry in entries:
        for line in entry.lines:
            lines[_turn_of(line)].append((entry, line))
    closings = {turn: entry for entry in entries for turn in entry.turns_ended}
    current = SET_UP if now.clock.phase == "setup" else now.turn
    turns = sorted({SET_UP, current, *lines, *ends, *(battle.turn for battle in now.battles.values())})
    told: list[Chapter] = []
    for turn in (turn for turn in turns if turn <= current):
        if turn in ends and turn in closings and (turn != current or now.clock.over):
            state = _with_armies_afield(now if turn == current else ends[turn], closings[turn])
        elif turn == current:
            state = now
        elif turn == SET_UP:
            state = history.state_at(
                next((e for e in reversed(entries) if e.phase == "setup"), entries[0]).revision
            )
        elif lines[turn]:
            state = history.state_at(lines[turn][-1][0].revision)
        else:  # a turn that was jumped over, with battles typed in later
            state = told[-1].state
        chapter = _chapter(now, turn, state, lines[turn])
        if turn == SET_UP or turn in ends or chapter.battles or chapter.events or any(chapter.parts.values()):
            told.append(chapter)
    for before, chapter in pairwise(told):
        chapter.gains = {
            each.player: each.hexes - len(before.state.empire(each.player)) for each in chapter.scores
        }
    return told


def _turn_of(line: Line) -> int:
    return SET_UP if line.phase == "setup" else line.turn


def _with_armies_afield(state: State, closing: Entry) -> State:
    """Armies leave the map as a season closes, but its picture should show where they stood."""
    armies = dict(state.armies)
    for change in closing.changes:
        army = armies.get(change.id) if change.collection == "armies" and change.before else None
        if army and not army.hex and not army.removed and change.before.hex in state.hexes:
            armies[army.id] = structs.replace(army, hex=change.before.hex)
    return State(**{**state.parts(), "armies": armies})


def _chapter(now: State, turn: int, state: State, lines: Iterable[tuple[Entry, Line]]) -> Chapter:
    """Battles and mines come from the present records, since a result may be corrected long after."""
    mines: defaultdict[int, list[Deed]] = defaultdict(list)
    fortunes: defaultdict[int | None, list[Deed]] = defaultdict(list)
    for deed in now.deeds.values():
        if deed.kind == "mine" and deed.turn == turn and deed.source:
            mines[deed.player].append(deed)
        elif deed.kind in ("victor", "loser", "injury", "honour", "died", "captured"):
            fortunes[deed.battle].append(deed)
    battles = [
        (battle, _told_once(fortunes[battle.id])) for battle in now.battles.values() if battle.turn == turn
    ]
    chapter = Chapter(turn, state, battles, dict(mines), standings(state))
    for entry, line in lines:
        _tell(chapter, entry, line)
    chapter.parts["growth"] = _by_player(chapter.parts["growth"])
    return chapter


def _told_once(deeds: list[Deed]) -> list[Deed]:
    """An honour, a capture or a death stands for the roll that brought it."""
    honours = {(deed.player, deed.source) for deed in deeds if deed.kind == "honour"}
    lost = {deed.hero for deed in deeds if deed.kind in ("died", "captured")}
    return [
        deed
        for deed in deeds
        if not (deed.kind == "injury" and deed.hero in lost)
        and not (deed.kind in ("victor", "loser") and (deed.player, deed.source) in honours)
    ]


def _tell(chapter: Chapter, entry: Entry, line: Line) -> None:
    section, _, key = line.message.key.partition(".")
    if line.throw or section != "log" or key in _UNTOLD or key.startswith("roster_"):
        return
    if key == "extra_roll" or (entry.kind == "edit" and entry.action not in _PLAYING_EDITS and key != "note"):
        told = _without_dice(line.message)
        if entry.reason and line is entry.lines[0]:
            told = message("chronicle.because", what=told, why=entry.reason)
        chapter.parts["rulings"].append(told)
        return
    if key in {"mines": _TOLD_WITH_MINES, "aftermath": _TOLD_WITH_BATTLES}.get(line.phase, ()):
        return
    if key == "row" and line.message.values.get("table") == "events":
        chapter.events.append(Event(line.message))
    elif line.phase == "events" and chapter.events and key != "note":
        chapter.events[-1].sequel.append(_without_dice(line.message))
    else:
        part = _PART_OF_KEY.get(key) or _PART_OF_PHASE[line.phase]
        part = "opening" if part == "events" or (chapter.turn == SET_UP and part == "growth") else part
        chapter.parts[part].append(_without_dice(line.message))


def _without_dice(told: Message) -> Message:
    return Message("chronicle.row", told.values) if told.key == "log.row" else told


def _by_player(told: list[Message]) -> list[Message]:
    """One sentence for all that a player claims, and then what they build."""
    claims: dict[object, tuple[str, ...]] = {}
    for each in (each for each in told if each.key == "log.claimed"):
        player = each.values["player"]
        claims[player] = (*claims.get(player, ()), str(each.values["hex"]))
    merged = [message("log.claimed", player=str(player), hex=hexes) for player, hexes in claims.items()]
    return merged + [each for each in told if each.key != "log.claimed"]
