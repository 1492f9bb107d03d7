"""The difference between two states, and applying one. No rule of the game is known here."""

from collections.abc import Iterable, Iterator
from itertools import compress
from operator import is_not
from typing import Any, ClassVar

from msgspec import Struct, defstruct, structs

from campaign_kit.errors import refusals_as_errors
from campaign_kit.rules.core.house_rules import Option
from campaign_kit.rules.core.state import COLLECTIONS, SINGLES, State
from campaign_kit.rules.core.system import system_named


class Change(Struct, frozen=True, array_like=True, gc=False):
    """Saved as [collection, id, before, after]. None is an absent record, and the id of a single part."""

    collection: ClassVar[str]
    id: Any
    before: Any
    after: Any

    def inverse(self) -> "Change":
        return type(self)(self.id, self.after, self.before)


def _change_of(collection: str, record: Any) -> Any:
    fields = [("id", int | str | None), ("before", record | None), ("after", record | None)]
    return defstruct("Change", fields, bases=(Change,), tag=collection, namespace={"collection": collection})


# One type for each collection lets msgspec decode and check a whole entry in one pass.
CHANGES = {name: _change_of(name, record) for name, record in (COLLECTIONS | SINGLES).items()}
CHANGES["rules"] = _change_of("rules", dict[str, Option])  # each game has a class of its own


def difference(before: State, after: State) -> tuple[Change, ...]:
    changes: list[Change] = []
    for name in COLLECTIONS:
        old, new = getattr(before, name), getattr(after, name)
        if old is not new:
            changes.extend(_changed_records(name, old, new))
    for name in SINGLES:
        old, new = getattr(before, name), getattr(after, name)
        if old != new:
            changes.append(
                CHANGES[name](None, *(map(structs.asdict, (old, new)) if name == "rules" else (old, new)))
            )
    return tuple(changes)


def _changed_records(name: str, old: dict, new: dict) -> Iterator[Change]:
    change, added = CHANGES[name], 0
    for key in compress(new, map(is_not, new.values(), map(old.get, new))):
        added += key not in old
        # A step that is put back as it was is still a new decision.
        if name == "steps" or old.get(key) != new[key]:
            yield change(key, old.get(key), new[key])
    if len(old) + added != len(new):
        yield from (change(key, record, None) for key, record in old.items() if key not in new)


def applied(state: State, changes: Iterable[Change], *, backwards: bool = False) -> State:
    """The state after these changes, or with `backwards` before them (given latest first)."""
    parts = state.parts()
    untouched = set(COLLECTIONS)
    for change in changes:
        name, record = change.collection, change.before if backwards else change.after
        if change.id is None:
            parts[name] = record
            continue
        if name in untouched:
            untouched.remove(name)
            parts[name] = dict(parts[name])
        if record is None:
            del parts[name][change.id]
        else:
            parts[name][change.id] = record
    if isinstance(parts["rules"], dict):
        with refusals_as_errors():
            parts["rules"] = system_named(parts["about"].system).options().changed(**parts["rules"])
    result = State(**parts)
    # State copies what it is given, and views tell what changed by identity.
    for name in untouched:
        setattr(result, name, parts[name])
    return result
