"""The one door into a campaign: rights, rules and the save, under one lock."""

from __future__ import annotations

import logging
import threading
import weakref
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random, SystemRandom
from typing import Literal

import msgspec
import param

from campaign_kit.errors import CampaignError, refusals_as_errors
from campaign_kit.rules.badlands.edits.paper import EnterPaper, GoOnWithPaper
from campaign_kit.rules.core import agenda, engine
from campaign_kit.rules.core.actions import Action, Agree, Edit, Report, RollForEveryone, Skip
from campaign_kit.rules.core.dice import Dice, RandomDice, TableDice
from campaign_kit.rules.core.limits import clean_text
from campaign_kit.rules.core.messages import Line, Message, message
from campaign_kit.rules.core.records import Member, Step
from campaign_kit.rules.core.state import State
from campaign_kit.storage.folder import JOURNAL, Folder, located
from campaign_kit.storage.frames import Frames
from campaign_kit.storage.store import Author, Entry, Store
from campaign_kit.words.renaming import using

from .arguments import faces_of, well_formed
from .decision import OpenDecision
from .deputies import Deputies
from .order_book import OrderBook
from .post import PostOffice
from .standing_book import StandingBook
from .table_sync import TableSync

_log = logging.getLogger(__name__)
_live: weakref.WeakValueDictionary[Path, Keeper] = weakref.WeakValueDictionary()


class Keeper(param.Parameterized):
    """An open campaign. An author with no player is an organiser. Reading it takes no lock."""

    revision = param.Integer(0, doc="Rises after every save, while the lock is still held.")
    changes = param.Integer(
        0, doc="Rises with whatever else a screen may show, such as orders or a bad file."
    )

    def __init__(self, store: Store) -> None:
        super().__init__(name=store.state.about.name, revision=store.revision)
        self.store = store
        self.language = "en"  # of what a notebook or a script is told
        self.lock = threading.RLock()
        self.on_close: list[Callable[[Keeper], None]] = []
        self.tables = TableSync(self)
        self.orders = OrderBook(self)
        self.standing = StandingBook(self)
        self.deputies = Deputies(self)
        self.post = PostOffice(self)
        self._whole: bool | None = None  # inside `together`, whether it has an entry yet
        if not store.read_only:
            _live[store.folder] = self
            # What happened while the campaign was closed.
            self.tables.sync(opening=True)
            self.go_on(paper=store.entries[-1].kind != "undo")

    @staticmethod
    def live(folder: Folder, *, lost: bool = False) -> Keeper | None:
        """The one that writes this folder, if it is in this process. `lost` needs no journal there."""
        path = located(folder)
        found = _live.get(path)
        return found if found and not found.store.closed and (lost or (path / JOURNAL).exists()) else None

    @classmethod
    def open(cls, folder: Folder, read_only: bool = False) -> Keeper:
        return (None if read_only else cls.live(folder)) or cls(Store.open(folder, read_only))

    def close(self) -> None:
        with self.lock:
            self.store.close()
        # Outside the lock, for which a server's thread may be waiting.
        for closed in list(self.on_close):
            closed(self)

    # Reading

    @property
    def folder(self) -> Path:
        return self.store.folder

    @property
    def state(self) -> State:
        return self.store.state

    @property
    def frames(self) -> Frames:
        self.catch_up()
        return self.store.frames

    @property
    def pending(self) -> list[OpenDecision]:
        self.catch_up()
        now = self.store.history
        return [OpenDecision(now.state, step, now.stamps[step.id]) for step in agenda.open_steps(now.state)]

    @property
    def waiting_for(self) -> tuple[str, ...]:
        """Each player's or member's name once. Empty where only the organiser can go on."""
        self.catch_up()
        return tuple(filter(None, agenda.waited_for(self.store.state)))

    def catch_up(self) -> None:
        """With the process that writes the folder, if that is another."""
        if self.store.refresh():
            self._changed()

    # Writing

    def act(
        self, author: Author, action: Action, dice: Iterable[int] | None = None, reason: str = ""
    ) -> Entry:
        """Changed table files come in before the action, and what was written down beforehand follows it."""
        with self._writing():
            self.tables.take_in()
            entry = self.commit(author, action, dice, reason)
            self.tables.follow()
            self.orders.follow(action)
            self.go_on(paper=not isinstance(action, EnterPaper))
            return entry

    def go_on(self, *, paper: bool = True) -> None:
        """Play what was written down beforehand: the rest of a turn from paper, then orders in advance."""
        if self._whole is not None:
            return
        if paper:
            self.go_on_with_paper()
        self.deputies.carry_out()

    def go_on_with_paper(self) -> None:
        if self.state.about.paper:
            with suppress(CampaignError):  # it waits for a decision that is still open
                self.commit(Author(), GoOnWithPaper())

    @contextmanager
    def together(self) -> Iterator[None]:
        """What is done inside is undone and redone as one, and nothing follows from it by itself."""
        with self._writing():
            if self._whole is not None:
                yield
                return
            self.tables.take_in()
            self._whole = False
            try:
                yield
            finally:
                self._whole = None

    def announce(self, author: Author, *said: Message, undoable: bool = False) -> Entry:
        """Lines in the log about something that is no part of the position."""
        with self.lock:
            lines = [Line(self.state.turn, self.state.clock.phase, each) for each in said]
            return self._save(self.state, lines, "edit" if undoable else "note", "Announce", author)

    def commit(
        self,
        author: Author,
        action: Action,
        dice: Iterable[int] | None = None,
        reason: str = "",
        preface: Iterable[Line] = (),
    ) -> Entry:
        """One action alone. `preface` opens its lines in the log."""
        with self.lock, refusals_as_errors():
            state, action = self.store.state, _well_formed(action)
            step = None if isinstance(action, Edit) else self._step_for(action, author.player)
            if author.player is not None:
                action = _as_player(state, author.player, action, step, typed=dice is not None)
            if author.member is not None:
                action = _as_member(state, state.members[author.member], action, step)
            outcome = engine.play(state, action, self._dice(dice), author.name, step, self.deputies)
            return self._save(
                outcome.state,
                (*preface, *outcome.lines),
                "edit" if step is None or isinstance(action, Skip) else "play",
                type(action).__name__,
                author,
                clean_text("" if reason is None else reason),
            )

    def _save(
        self,
        state: State,
        lines: Iterable[Line],
        kind: Literal["play", "edit", "note"],
        action: str,
        author: Author,
        reason: str = "",
    ) -> Entry:
        entry = self.store.commit(
            state, lines, kind=kind, action=action, author=author, reason=reason, joined=bool(self._whole)
        )
        if self._whole is False and kind != "note":
            self._whole = True
        self._changed()
        return entry

    def may_undo(self, author: Author) -> bool:
        """A player takes back only their own last action, and only if it rolled no dice."""
        if (last := self.store.history.last_done) is None:
            return False
        own = (last.author.player, last.author.member) == (author.player, author.member)
        own = own and not any(line.throw for line in last.lines)
        return author.player is None or (own and not last.joined)

    def retrace(self, author: Author, count: int, seen: int | None, *, redo: bool) -> None:
        """Undo or redo. `seen` is the revision that the asker was looking at."""
        with self._writing():
            if seen is not None and seen != self.store.revision:
                raise CampaignError("seat.moved_on")
            if author.player is not None and (redo or count != 1 or not self.may_undo(author)):
                raise CampaignError("seat.organiser_only" if redo else "seat.cannot_undo")
            (self.store.redo if redo else self.store.undo)(author, count)
            self._changed()
            self.tables.follow()

    def restore(self, name: str) -> None:
        """Goes on with one of the store's `choices`, or from a backup."""
        with self.lock:
            self.store.restore(name)
            self._changed()
            self.tables.sync(opening=True)
            self.orders.save()
            if self.standing:
                self.standing.save()
            self.watch_folder()

    def watch_folder(self) -> None:
        """So that a sync client's work is noticed, and play is rescued, before the next action."""
        if self.store.watch():
            self.changes += 1

    @contextmanager
    def _writing(self) -> Iterator[None]:
        """A save that finds the journal lost brings up the choice, also where no server is watching."""
        with self.lock, using(self.state.own.names):
            try:
                yield
            finally:
                if self.store.trouble:
                    self.watch_folder()

    def _changed(self) -> None:
        if self.name != self.state.about.name:
            with param.edit_constant(self):
                self.name = self.state.about.name
        try:
            self.revision = self.store.revision
        except Exception:  # the action is saved, so a watcher's fault must not look like its failure
            _log.exception("A watcher of the campaign's revision failed")

    def _step_for(self, action: Action, player: int | None) -> Step:
        if action.step and self.store.stamps.get(action.step) != action.stamp:
            raise self._stale(action)
        return engine.step_for(self.store.state, action, player)

    def _stale(self, action: Action) -> CampaignError:
        """Says what became of the decision that an action was drawn for."""
        for entry in reversed(self.store.entries[max(action.stamp, 0) + 1 :]):
            if any(change.collection == "steps" and change.id == action.step for change in entry.changes):
                if not entry.headline:
                    break
                return CampaignError(
                    "seat.stale", by=entry.author.name or message("game.organiser"), what=entry.headline
                )
        return CampaignError("seat.stale_undone")

    def _dice(self, faces: Iterable[int] | None) -> Dice:
        if faces is not None:
            return TableDice(faces_of(faces))
        seed = self.store.state.about.seed
        return RandomDice(SystemRandom() if seed is None else Random(f"dice {seed} {self.store.revision}"))


def _well_formed(action: Action) -> Action:
    if not isinstance(action, Action):
        raise CampaignError("seat.not_an_action", value=repr(action)[:60])
    return well_formed(action)


def _as_player(state: State, player: int, action: Action, step: Step | None, typed: bool) -> Action:
    if player not in state.players or state.players[player].left:
        raise CampaignError("seat.revoked")
    if isinstance(action, Skip) or (isinstance(action, Edit) and not action.open_to(state, player)):
        raise CampaignError("seat.organiser_only")
    if step and player not in agenda.deciders(state, step):
        raise CampaignError("seat.not_yours", now=agenda.prompt(state, step))
    if typed and not state.rules.players_type_dice:
        raise CampaignError("seat.no_typed_dice")
    return msgspec.structs.replace(action, player=player) if isinstance(action, RollForEveryone) else action


def _as_member(state: State, member: Member, action: Action, step: Step | None) -> Action:
    """A battle that he settles is his own game, unless somebody else of his team is named for it."""
    if isinstance(action, Edit) and (owner := action.member_of(state)) not in (None, member.id):
        raise CampaignError("seat.team_mates", member=state.members[owner or 0].name)
    if not isinstance(action, Agree | Report) or step is None or step.battle is None:
        return action
    battle, named = state.battles[step.battle], {state.find("members", key).player for key in action.members}
    if member.player in named or member.player not in battle.players or battle.side(member.player).member:
        return action
    return msgspec.structs.replace(action, members=(*action.members, member.id))
