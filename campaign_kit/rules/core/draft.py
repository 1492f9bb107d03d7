"""The working copy of a position that one action writes on. If the action is refused, it is thrown away."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from msgspec import structs

from .dice import Dice
from .geography import Link, Place
from .messages import Line, Message, Refusal, Throw, Value
from .post import Slip
from .records import Deed, Hex, Step
from .state import COLLECTIONS, State, atlas_of, switched_off
from .tables import Table

R = TypeVar("R")
_COLLECTION_OF = {kind: name for name, kind in COLLECTIONS.items()}


class Draft(State):
    # Slots keep these apart from the position, which is all in __dict__.
    __slots__ = ("_copied", "_next", "author", "dice", "lines", "newest", "phase", "spoil")

    def __init__(self, state: State, dice: Dice, author: str = "") -> None:
        self.__dict__ = state.__dict__.copy()
        self.dice = dice
        self.author = author
        self.phase = state.clock.phase  # of the step being carried out
        self.spoil: int | None = None  # that is being paid
        self.lines: list[Line] = []
        self.newest: Step | None = None  # the step last put at the head of a lane
        self._copied: set[str] = set()
        self._next: list[tuple[str, dict[str, Any]]] = []

    def finish(self) -> State:
        state = State.__new__(State)
        state.__dict__ = self.__dict__
        return state

    def snapshot(self) -> State:
        """The position as it is now, which further writing leaves alone."""
        state, self._copied = State.__new__(State), set()
        state.__dict__ = self.__dict__.copy()
        return state

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """If what is done inside is refused, the draft is left as it was."""
        position, told = self.snapshot().__dict__, len(self.lines)
        try:
            yield
        except Refusal:
            self.__dict__, self._copied, self._next, self.newest = position, set(), [], None
            del self.lines[told:]
            raise

    # Records

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id

    def put(self, record: R) -> R:
        kind, key = type(record), record.id  # type: ignore[attr-defined]
        records = self._writable(_COLLECTION_OF[kind])
        before = records.get(key)
        records[key] = record
        if isinstance(record, Hex):
            self._reindex(before, record)
        elif kind in (Place, Link):
            self._survey()
        elif kind is Table:
            self._standing = {}
        elif kind is Slip:
            self.tray = {}
        return record

    def edit(self, record: R, **changes: Any) -> R:
        """Change the record as it stands now, however old the copy in hand is."""
        current = getattr(self, _COLLECTION_OF[type(record)])[record.id]  # type: ignore[attr-defined]
        return self.put(structs.replace(current, **changes))

    def drop(self, record: Any) -> None:
        before = self._writable(_COLLECTION_OF[type(record)]).pop(record.id)
        if type(before) is Hex:
            self._reindex(before, None)
        elif type(before) in (Place, Link):
            self._survey()

    def lay_out(
        self,
        hexes: dict[str, Hex],
        places: dict[str, Place] | None = None,
        links: dict[str, Link] | None = None,
    ) -> None:
        """Make these the map, however much changes. A link goes with either of its ends."""
        links = self.links if links is None else links
        laid = State(
            about=self.about,
            hexes=hexes,
            places=self.places if places is None else places,
            links={key: each for key, each in links.items() if hexes.keys() >= set(each.ends)},
        )
        self.hexes, self._empires, self._reach, self.memo = laid.hexes, laid._empires, {}, {}
        self.atlas = laid.atlas
        self._copied.add("hexes")
        for name in ("places", "links"):
            if getattr(laid, name) != getattr(self, name):
                setattr(self, name, getattr(laid, name))

    def amend(self, single: str, **changes: Any) -> None:
        """Change "clock", "rules", "own", "post" or "about"."""
        setattr(self, single, structs.replace(getattr(self, single), **changes))
        self.memo = {}
        if single == "rules":
            self._standing, self.off = {}, switched_off(self.system.parts, self.rules)

    def _writable(self, name: str) -> dict[Any, Any]:
        self.memo = {}
        if name not in self._copied:
            self._copied.add(name)
            self.__dict__[name] = self.__dict__[name].copy()
        return self.__dict__[name]

    def _survey(self) -> None:
        self.atlas, self._reach = atlas_of(self.about.kind, self.hexes, self.places, self.links), {}

    def _reindex(self, before: Hex | None, after: Hex | None) -> None:
        if before is None or after is None:
            self._survey()
        elif before.impassable != after.impassable:
            self._reach = {}
        if before is None:
            self.hexes = {name: self.hexes[name] for name in self.atlas.ordered(self.hexes)}
        loser, gainer = before.owner if before else None, after.owner if after else None
        if loser == gainer:
            return
        empires = self._empires = self._empires.copy()
        if before and loser is not None:
            empires[loser] = tuple(name for name in empires[loser] if name != before.id)
            if not empires[loser]:
                del empires[loser]
        if after and gainer is not None:
            empires[gainer] = self.atlas.ordered((*empires.get(gainer, ()), after.id))

    # The record of what happened

    def log(self, key: str, /, **values: Value) -> None:
        self.tell(Message(f"log.{key}", values))

    def tell(self, said: Message) -> None:
        self.lines.append(Line(self.clock.turn, self.phase, said))

    def warn(self, key: str, /, **values: Value) -> None:
        """Something breaks a rule, and is allowed."""
        self.tell(Message(f"warning.{key}", values))

    def log_throw(self, about: Message, throw: Throw) -> None:
        self.lines.append(Line(self.clock.turn, self.phase, about, throw))

    def remember(self, kind: Any, player: int, **details: Any) -> Deed:
        return self.put(Deed(self.new_id(), self.clock.turn, kind, player, **details))

    # The agenda

    def then(self, kind: str, /, **fields: Any) -> None:
        """Add a step that comes next in this lane, after any that this step has added already."""
        self._next.append((kind, {"spoil": self.spoil, **fields} if self.spoil else fields))

    def aside(self, kind: str, /, phase: str | None = None, **fields: Any) -> None:
        """Add a step in a lane of its own, open beside whatever else is."""
        key = self.new_id()
        self.put(Step(key, kind, phase or self.phase, key, 0, **fields))

    def queue_next(self, lane: int | None, rank: int = 0) -> None:
        """Put what `then` gathered at the head of a lane, or of a new one."""
        if not self._next:
            return
        following, self._next = self._next, []
        lane = self.new_id() if lane is None else lane
        steps, key, rank = self._writable("steps"), self.last_id, rank - len(following)
        for kind, fields in following:
            key, rank = key + 1, rank + 1
            steps[key] = Step(key, kind, self.phase, lane, rank, **fields)
        self.newest, self.last_id = steps[self.last_id + 1], key
