"""The one door into a campaign: rights, rules and the save, under one lock."""

from __future__ import annotations

import logging
import threading
import weakref
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
import param

from campaign_kit.errors import CampaignError, refusals_as_errors
from campaign_kit.rules.core import agenda, engine
from campaign_kit.rules.core.actions import Action, Agree, Edit, Report, RollForEveryone, Skip
from campaign_kit.rules.core.limits import clean_text
from campaign_kit.rules.core.messages import message
from campaign_kit.rules.core.records import Member, Step
from campaign_kit.rules.core.state import State
from campaign_kit.storage.folder import JOURNAL, Folder, located
from campaign_kit.storage.frames import Frames
from campaign_kit.storage.store import Author, Entry, Store

from .arguments import faces_of, well_formed
from .batch import Batch
from .decision import OpenDecision
from .following import go_on
from .table_sync import TableSync
from .watched import Watched

_log = logging.getLogger(__name__)
_live: weakref.WeakValueDictionary[Path, Keeper] = weakref.WeakValueDictionary()


class Keeper(Watched):
    """An open campaign. An author with no player is an organiser. Reading it takes no lock."""

    revision = param.Integer(0, doc="Rises after every save, while the lock is still held.")
    changes = param.Integer(0, doc="Rises with whatever else a screen may show, such as a bad file.")

    def __init__(self, store: Store) -> None:
        super().__init__(name=store.state.about.name, revision=store.revision)
        self.store = store
        self.language = "en"  # of what a notebook or a script is told
        self.lock = threading.RLock()
        self.on_close: list[Callable[[Keeper], None]] = []
        self.tables = TableSync(store, self.lock, self._take_table)
        if not store.read_only:
            _live[store.folder] = self
            self.tables.sync(opening=True)  # files may have changed while the campaign was closed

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
        """What was written down beforehand follows it, in the same save."""
        with self.batch(author) as batch, refusals_as_errors():
            state, action = batch.state, _well_formed(action)
            step = None if isinstance(action, Edit) else self._step_for(action, author.player)
            if author.player is not None:
                action = _as_player(state, author.player, action, step, typed=dice is not None)
            if author.member is not None:
                action = _as_member(state, state.members[author.member], action, step)
            faces = None if dice is None else faces_of(dice)
            entry = batch.play(action, step, faces=faces, reason=clean_text("" if reason is None else reason))
            go_on(batch, paper=not (isinstance(action, Edit) and action.enters_paper))
        return entry

    @contextmanager
    def batch(self, author: Author, *, whole: bool = False) -> Iterator[Batch]:
        """All that is done on it is saved as it ends, or none of it. Changed table files come in first."""
        with self._writing():
            self.tables.take_in()
            yield (batch := Batch(self.store.history, author, whole=whole))
            self._save(batch)
            self.tables.follow()

    def _take_table(self, edit: Edit) -> None:
        batch = Batch(self.store.history, Author())
        batch.play(edit)
        self._save(batch)

    def _save(self, batch: Batch) -> None:
        if batch.entries:
            self.store.save(batch.entries, batch.state)
            self._changed()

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
            self.watch_folder()

    def watch_folder(self) -> None:
        """So that a sync client's work is noticed, and play is rescued, before the next action."""
        if self.store.watch():
            self.changes += 1

    @contextmanager
    def _writing(self) -> Iterator[None]:
        """A save that finds the journal lost brings up the choice, also where no server is watching."""
        with self.lock:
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
    owners = action.members_of(state) if isinstance(action, Edit) else set()
    if others := [each for each in owners if each and each != member.id]:
        raise CampaignError("seat.team_mates", member=state.members[min(others)].name)
    if not isinstance(action, Agree | Report) or step is None or step.battle is None:
        return action
    battle, named = state.battles[step.battle], {state.find("members", key).player for key in action.members}
    if member.player in named or member.player not in battle.players or battle.side(member.player).member:
        return action
    return msgspec.structs.replace(action, members=(*action.members, member.id))
