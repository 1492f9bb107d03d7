"""What a view read while it was drawn. It is drawn again only when one of those things has changed.

Noted are the attributes of views and of the visit, and each part of `view.state`. Whoever takes hold of the
keeper or an actor may read anything through it, and so is drawn again after every change to the campaign.
"""

from __future__ import annotations

import inspect
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from functools import cache
from typing import TYPE_CHECKING, Any

from campaign_kit.keeper import Actor, Keeper
from campaign_kit.rules.core.state import State
from campaign_kit.words import Voice, voice_for, voice_of

if TYPE_CHECKING:
    from .view import View
    from .visit import Visit


class _Drawing(threading.local):
    """Not a context variable, which callbacks booked during a drawing would inherit."""

    reads: Reads | None = None


_drawing = _Drawing()
_UNREADABLE = object()

Seen = dict[tuple[Any, str], object]  # by whose it is and its name


if TYPE_CHECKING:
    derived = property
else:

    class derived(property):
        """A property that is cheap and seldom changes. Its value is noted, and not what it is made from."""


class Noted:
    """An object whose attributes are noted when a view that is being drawn reads or sets them."""

    if not TYPE_CHECKING:  # or any misspelt attribute would pass

        def __getattribute__(self, name):
            reads = _drawing.reads
            if reads is None or not _is_noted(type(self), name):
                return object.__getattribute__(self, name)
            with _noting(None):
                value = object.__getattribute__(self, name)
                reads.note(self, name, value)
            return value

        def __setattr__(self, name, value):
            super().__setattr__(name, value)
            if (reads := _drawing.reads) is not None and _is_noted(type(self), name):
                with _noting(None):
                    reads.note(self, name, value, written=True)


class Reads:
    """Of one drawing. The view and its visit go by those words, so that another tab's can be compared."""

    def __init__(self) -> None:
        self.private = False  # it has to do with this very tab, so no other can use the drawing
        self._seen: Seen = {}
        self._roles: dict[int, str] = {}
        self._state: State | None = None

    @contextmanager
    def noting(self, view: View) -> Iterator[None]:
        self._roles = {id(view): "view", id(view.visit): "visit"}
        with _noting(self):
            yield

    def note(self, owner: object, name: str, value: object, *, written: bool = False) -> None:
        key = (self._roles.get(id(owner), owner), name)
        if key in self._seen and not written:
            return
        self._seen[key] = copy(value) if type(value) in (list, dict, set) else value
        self.private |= written or isinstance(key[0], Noted)
        source = value.keeper if isinstance(value, Actor) else value
        if isinstance(source, Keeper):
            self._seen.setdefault((source, "revision"), source.revision)
            self._seen.setdefault((source, "changes"), source.changes)
        elif key == ("visit", "server"):
            self._seen.setdefault((source, "changes"), source.changes)  # type: ignore[attr-defined]

    def state(self, keeper: Keeper) -> State:
        """The same throughout a drawing, whatever another thread does meanwhile."""
        if self._state is None:
            self._state = _NotedState(keeper.state, self._seen)
        return self._state

    def hold_for(self, view: View, now: Seen) -> bool:
        """Whether this view would read the same. `now` keeps what has been looked up for it."""
        for key, then in list(self._seen.items()):
            if key not in now:
                now[key] = _look_up(view, *key)
            if now[key] is not then and (key[0] == "state" or not _equal(now[key], then)):
                return False
        return True


def state_of(visit: Visit) -> State:
    reads = _drawing.reads
    with _noting(None):
        keeper = visit.keeper
    assert keeper is not None
    return keeper.state if reads is None else reads.state(keeper)


def voice_at(visit: Visit) -> Voice:
    """The campaign's, or the game's where no campaign is open."""
    with _noting(None):
        is_open = visit.keeper is not None
    return voice_of(state_of(visit), visit.language) if is_open else voice_for(visit.language)


def whole(state: State) -> State:
    """The very state behind `view.state`, to keep or to compare. All of it counts as read."""
    return state.behind() if isinstance(state, _NotedState) else state


class _NotedState(State):
    """Starts empty, and takes each part from the real state when it is first asked for.

    A state's parts and caches are replaced and never changed, so `is` tells whether one still holds.
    """

    def __init__(self, real: State, seen: Seen) -> None:
        self._real, self._seen = real, seen

    def __getattr__(self, name: str) -> Any:
        value = self._seen["state", name] = getattr(self._real, name)
        setattr(self, name, value)
        return value

    def behind(self) -> State:
        self._seen.update((("state", name), part) for name, part in list(vars(self._real).items()))
        return self._real

    @property
    def __dict__(self) -> dict[str, Any]:  # type: ignore[override]
        """What the rules make a working copy from."""
        return vars(self.behind())


@contextmanager
def _noting(reads: Reads | None) -> Iterator[None]:
    before, _drawing.reads = _drawing.reads, reads
    try:
        yield
    finally:
        _drawing.reads = before


@cache
def _is_noted(kind: type, name: str) -> bool:
    """Methods and plain properties are not: what they read is."""
    if name in ("visit", "param") or name.startswith(("__", "_param__")):
        return False
    member = inspect.getattr_static(kind, name, None)
    is_code = inspect.isfunction(member) or isinstance(member, property | staticmethod | classmethod)
    return isinstance(member, derived) or not is_code


def _look_up(view: View, owner: object, name: str) -> object:
    try:
        if owner == "state":
            return getattr(view.state, name)
        return getattr(view if owner == "view" else view.visit if owner == "visit" else owner, name)
    except Exception:  # drawing the view will meet the fault again, and report it
        return _UNREADABLE


def _equal(one: object, other: object) -> bool:
    return type(one) is type(other) and (one == other) is True
