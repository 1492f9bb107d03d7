"""The journal retold turn by turn, without the dice, the book-keeping and whatever was undone."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from operator import attrgetter

from campaign_kit.rules.core.holders import name_at
from campaign_kit.rules.core.messages import Line, Message, Text, message
from campaign_kit.rules.core.records import Battle, Deed, Score
from campaign_kit.rules.core.state import State
from campaign_kit.rules.core.tables import MARGINS
from campaign_kit.rules.core.telling import RULING, STORY
from campaign_kit.storage.beginning import AFRESH, is_ruling
from campaign_kit.storage.entries import Entry
from campaign_kit.storage.history import History
from campaign_kit.words import Voice, say

from .timeline import SET_UP, Timeline

_TOLD_WITH_MINES = ("row", "gained_relics", "found_item", "razed")
_TOLD_WITH_BATTLES = ("row", "died", "captured", "vanished", "unit_marked", "any_unit_marked")
# Of all that is typed in before play begins, the map and the heroes' pages show the rest.
_COMINGS_AND_GOINGS = ("note", "joined", "handed_over", "came_back", "left_lands_")
_VERDICTS = ("log.victory", "log.victory_passes", "log.victory_undone")
_NEW_RESULT = ("log.result_corrected", "log.score_corrected", "log.grade_corrected")


@dataclass
class Event:
    row: Message
    sequel: list[Message] = field(default_factory=list)

    def gist(self, voice: Voice) -> str:
        """Where the sequel tells what came of it, the row's instructions after its first sentence go."""
        text = self.row.values["text"]
        words = say(text, voice) if isinstance(text, Text) else ""
        return re.split(r"(?<=[.!?]) ", words)[0] if self.sequel else words


@dataclass
class Chapter:
    """A turn, or the set-up. `state` is the position that it left."""

    turn: int
    state: State
    battles: list[tuple[Battle, list[Deed]]]
    mines: dict[str, list[Deed]]
    scores: tuple[Score, ...]
    charted: bool  # False for a turn that was jumped over, whose position nobody knows
    first_turn: int  # of those played in the program
    corrected_in: dict[int, int] = field(default_factory=dict)  # by battle, the turn that tells of it last
    gains: dict[int, int] = field(default_factory=dict)  # of score, since the chapter before
    seized: int = 0  # hexes that went from one empire to another
    events: list[Event] = field(default_factory=list)
    parts: defaultdict[str, list[Message]] = field(default_factory=lambda: defaultdict(list))

    @property
    def title(self) -> Message:
        if self.from_paper:
            return message("chronicle.before", turn=self.first_turn)
        return message("phase.setup") if self.turn == SET_UP else message("game.turn", turn=self.turn)

    @property
    def from_paper(self) -> bool:
        return self.turn == SET_UP and self.first_turn > 1

    @property
    def summary(self) -> Iterator[Message]:
        if self.from_paper:
            yield message("chronicle.from_paper", turn=self.first_turn)
        elif fought := sum(battle.status == "fought" for battle, _ in self.battles):
            yield message("chronicle.fought", count=fought)
        if self.seized:
            yield message("chronicle.seized", count=self.seized)
        ahead = [score for score in self.scores if score.place == 1]
        if self.turn != SET_UP and 0 < len(ahead) < min(4, len(self.scores)):
            names = tuple(self.state.name(score.player) for score in ahead)
            key = "lead" if names[1:] else "leads" if ahead[0].worth is None else "leads_by_score"
            yield message(f"chronicle.{key}", players=names, count=ahead[0].score)


def chapters(history: History) -> list[Chapter]:
    """At least the set-up. A turn in which nothing has happened yet has no chapter."""
    now, timeline = history.state, Timeline(history)
    fought = (battle.turn for battle in now.battles.values() if battle.turn >= timeline.first_turn)
    told: list[Chapter] = []
    deeds, overtaken = _Deeds(now), [*_overtaken(timeline), *_on_a_discarded_map(timeline)]
    for turn in sorted({SET_UP, timeline.current, *timeline.lines, *now.standings, *fought}):
        if turn <= timeline.current:
            chapter = _chapter(now, turn, timeline, deeds, overtaken)
            eventful = chapter.battles or chapter.events or any(chapter.parts.values())
            if turn == SET_UP or turn in now.standings or eventful:
                told.append(chapter)
    corrected_in = _corrections(timeline, told)
    for chapter in told:
        chapter.corrected_in = corrected_in
    for before, chapter in pairwise(each for each in told if each.charted):
        had = {each.player: each.score for each in before.scores}
        chapter.gains = {
            each.player: each.score - had.get(each.player, each.score) for each in chapter.scores
        }
        was, hexes = before.state.hexes, chapter.state.hexes.values()
        owners = ((was[each.id].owner, each.owner) for each in hexes if each.id in was)
        chapter.seized = sum(bool(old and new and old != new) for old, new in owners)
    return told


def _corrections(timeline: Timeline, told: list[Chapter]) -> dict[int, int]:
    return {
        change.id: chapter.turn
        for chapter in told
        for entry, line in timeline.lines[chapter.turn]
        if line.message.key in _NEW_RESULT and line.message in chapter.parts[RULING]
        for change in entry.changes
        if change.collection == "battles"
    }


def _overtaken(timeline: Timeline) -> list[Line]:
    """Victory may pass from hand to hand while a result is put right. Only where it came to rest is told."""
    lines = (line for turn in sorted(timeline.lines) for _, line in timeline.lines[turn])
    verdicts = [each for each in lines if each.message.key in _VERDICTS]
    declared = [each.message.values for each in verdicts if each.message.key == "log.victory"]
    has_moved = verdicts and verdicts[-1].message.values not in declared[-1:]
    passing = verdicts[:-1] if has_moved else verdicts
    return [each for each in passing if each.message.key == "log.victory_passes"]


def _on_a_discarded_map(timeline: Timeline) -> Iterator[Line]:
    """Where empires first stood, if a new map has since set them out afresh."""
    told = [each for turn in sorted(timeline.lines) for each in timeline.lines[turn]]
    for entry, line in told:
        if isinstance(moved := line.message.values.get("players"), tuple) and line.message.key == AFRESH:
            earlier = (each for source, each in told if source.revision < entry.revision)
            for each in earlier:
                if "hex" in each.message.values and each.message.values.get("player") in moved:
                    yield each


class _Deeds:
    """Mines by turn and owner, and fates by battle."""

    def __init__(self, now: State) -> None:
        self.mines: defaultdict[int, dict[str, list[Deed]]] = defaultdict(dict)
        self.fates: defaultdict[int | None, list[Deed]] = defaultdict(list)
        for deed in now.deeds.values():
            if deed.kind == "mine" and deed.source:
                self.mines[deed.turn].setdefault(name_at(now.players[deed.player], deed), []).append(deed)
            elif deed.source and deed.source.table == MARGINS:
                continue  # an earlier release's mark of spoils taken
            elif deed.kind in ("victor", "loser", "injury", "honour", "died", "captured"):
                self.fates[deed.battle].append(deed)


def _chapter(now: State, turn: int, timeline: Timeline, deeds: _Deeds, overtaken: list[Line]) -> Chapter:
    """Battles and mines come from the present records, since a result may be corrected long after."""
    turns = range(timeline.first_turn) if turn == SET_UP else (turn,)
    fought = sorted((each for each in now.battles.values() if each.turn in turns), key=attrgetter("turn"))
    battles = [(battle, _told_once(deeds.fates[battle.id])) for battle in fought]
    state = timeline.position_after(turn)
    scores = timeline.scores_after(turn, state) if state else ()
    chapter = Chapter(
        turn, state or now, battles, deeds.mines[turn], scores, bool(state), timeline.first_turn
    )
    for entry, line in timeline.lines[turn]:
        if not any(line is each for each in overtaken):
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
    part = STORY.get(key, chapter.state.system.story.get(key))
    if line.throw or section != "log" or part is None:
        return
    preparing = chapter.from_paper or (chapter.turn == SET_UP and is_ruling(entry))
    if preparing and not entry.reason and not key.startswith(_COMINGS_AND_GOINGS):
        return
    # A ruling may be all that play waited for, and what follows in a later phase is play.
    if part == RULING or (is_ruling(entry) and (line.turn, line.phase) == (entry.turn, entry.phase)):
        told = _without_dice(line.message)
        if entry.reason and line.message.key == entry.lines[0].message.key:
            told = message("chronicle.because", what=told, why=entry.reason)
        chapter.parts[RULING].append(told)
        return
    told_in = chapter.state.system.phase(line.phase).told_in
    if key in {"finds": _TOLD_WITH_MINES, "aftermath": _TOLD_WITH_BATTLES}.get(told_in, ()):
        return
    if key == "row" and line.message.values.get("table") == "events":
        chapter.events.append(Event(line.message))
    elif told_in == "events" and chapter.events and key != "note":
        chapter.events[-1].sequel.append(_without_dice(line.message))
    else:
        part = part or ("aftermath" if told_in == "battles" else told_in)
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
