"""The map that is being worked on: the campaign's own, or a sketch that no campaign has yet.

Both take the same edits. One that redraws traced regions is at first a trial, and is kept when a
thread has found their shapes.
"""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from random import Random

from campaign_kit.errors import CampaignError
from campaign_kit.rules.core.actions import Edit
from campaign_kit.rules.core.dice import RandomDice
from campaign_kit.rules.core.draft import Draft
from campaign_kit.rules.core.edits.maps import Redraw, border_news
from campaign_kit.rules.core.layouts import Layout, bare_state, layout_of
from campaign_kit.rules.core.messages import Message, Refusal, message
from campaign_kit.rules.core.repair import repair
from campaign_kit.rules.core.state import State
from campaign_kit.storage.map_files import MapFile
from campaign_kit.storage.pictures import picture_bytes
from campaign_kit.ui.kit.reads import Noted, whole
from campaign_kit.ui.kit.tab import Tab

from ..desk import Desk
from .previews import picture_as_url

log = logging.getLogger(__name__)

_tracer = ThreadPoolExecutor(1, "tracing")
_UNDOS = 200
_PAUSE_SECONDS = 0.25  # in which her next tap may come, and spare the work


class _OvertakenError(Exception):
    """She has changed the trial since its tracing began."""


def is_traced(state: State) -> bool:
    """Whether its regions are found on its picture, and so are made by taps."""
    if state.about.kind != "regions" or state.about.picture is None:
        return False
    return not state.hexes or any(state.places[key].taps for key in state.hexes)


class Bench(Noted):
    trial: State | None = None
    percent = 0  # of the trial's tracing
    picture_url: str | None = None  # None for the campaign's own

    def __init__(self, tab: Tab) -> None:
        self.tab = tab
        self._lock = threading.RLock()

    @property
    def state(self) -> State:
        return self.trial or self.kept()

    def do(self, edit: Edit) -> None:
        with self._lock:
            if self.trial or (isinstance(edit, Redraw) and is_traced(self.state)):
                self._try(self._after(edit))
            else:
                self._keep(edit)
        self.tab.refresh()

    def kept(self) -> State:
        raise NotImplementedError

    def _keep(self, edit: Edit) -> None:
        raise NotImplementedError

    def _picture(self) -> bytes:
        raise NotImplementedError

    def _is_mend(self, before: Layout, layout: Layout) -> bool:
        return True

    def _after(self, edit: Edit) -> State:
        draft = Draft(self.state, RandomDice(Random(0)))
        edit.apply(draft)
        repair(draft)
        return draft.finish()

    def _try(self, trial: State | None) -> None:
        self.trial, self.percent = trial, 0
        if trial:
            _tracer.submit(self._trace, trial, self.kept())

    def _trace(self, trial: State, base: State) -> None:
        from campaign_kit.cartography.tracing import mend, retrace  # it loads Shapely

        def progress(share: float) -> None:
            if self.trial is not trial:
                raise _OvertakenError
            self.percent = round(100 * share)
            self.tab.refresh()

        def finish(traced: Layout) -> None:
            if (kept := self.kept()).atlas is not base.atlas or kept.about.picture != base.about.picture:
                raise CampaignError("map_editor.map_changed")
            self._keep(Redraw(traced))

        try:
            progress(0)
            time.sleep(_PAUSE_SECONDS)
            progress(0)
            before, layout, picture = layout_of(base), layout_of(trial), self._picture()
            is_mend = self._is_mend(before, layout)
            traced = (
                mend(before, layout, picture, progress) if is_mend else retrace(layout, picture, progress)
            )
            self._settle(trial, lambda: finish(traced))
        except _OvertakenError:
            pass
        except (CampaignError, Refusal) as error:
            self._give_up(trial, error.message)
        except Exception:
            log.exception("Regions could not be traced")
            self._give_up(trial, message("kit.unexpected"))

    def _give_up(self, trial: State, why: Message) -> None:
        self._settle(trial, lambda: self.tab.complain(why))

    def _settle(self, trial: State, last: Callable[[], None]) -> None:
        with self._lock:
            if self.trial is trial:
                last()
                self.trial = None
        self.tab.refresh()


class OwnMap(Bench):
    """Each change is one entry of the journal, and is undone like any other."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.visit.tab)
        self._desk = desk

    def kept(self) -> State:
        return whole(self._desk.state)

    def _keep(self, edit: Edit) -> None:
        self._desk.make(edit, self._desk.reason, None)

    def _picture(self) -> bytes:
        picture = self.kept().about.picture
        return picture_bytes(self._desk.keeper.folder, picture.file) if picture else b""


class Sketch(Bench):
    """It may have no places yet."""

    past: tuple[tuple[State, State | None], ...] = ()
    news: tuple[Message, ...] = ()  # of the borders that the last step changed; a campaign has its log

    def __init__(self, tab: Tab, start: MapFile) -> None:
        super().__init__(tab)
        self._state, self._contents = bare_state(start.layout), start.picture
        self.picture_url = picture_as_url(start.picture)

    def do(self, edit: Edit) -> None:
        with self._lock:
            before = (self._state, self.trial)
            if isinstance(edit, Redraw) and not edit.layout.plots:
                self._state, self.trial = bare_state(edit.layout), None
            else:
                super().do(edit)
            self.past = (*self.past[-_UNDOS:], before)

    def undo(self) -> None:
        with self._lock:
            if self.past:
                (self._state, trial), self.past = self.past[-1], self.past[:-1]
                self.news = ()
                self._try(trial)

    def finished(self) -> MapFile:
        from campaign_kit.cartography.scaling import to_scale  # it loads Shapely

        state = self.state
        if self.trial:
            raise CampaignError("map_editor.still_finding")
        if not state.hexes:
            raise CampaignError("map_editor.nothing_yet")
        if to_scale not in state.memo:
            state.memo[to_scale] = to_scale(layout_of(state))
        return MapFile(state.memo[to_scale], self._contents)

    def kept(self) -> State:
        return self._state

    def _keep(self, edit: Edit) -> None:
        before, self._state = self._state, self._after(edit)
        is_first_sight = not before.hexes.keys() >= self._state.hexes.keys()
        self.news = () if is_first_sight else tuple(border_news(before.atlas, self._state.atlas))

    def _is_mend(self, before: Layout, layout: Layout) -> bool:
        """While she is still marking regions and sea, each tap tells more about the whole picture."""
        same_places = [each.hex for each in before.plots] == [each.hex for each in layout.plots]
        return same_places and before.picture == layout.picture

    def _picture(self) -> bytes:
        return self._contents
