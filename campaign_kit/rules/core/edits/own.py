"""The club's own things: making, renaming and removing them, and counting and marking with them."""

from collections.abc import Container, Iterable, Sequence
from contextlib import suppress
from typing import Literal

from msgspec import UNSET, UnsetType, structs

from .. import limits
from ..actions import Edit
from ..counters import change_counter, count_of
from ..draft import Draft
from ..margins import keep_grades
from ..messages import Refusal, message
from ..orders import rename_building
from ..own import NAMED, SIGNS, Feature, Naming, Sign, among
from ..records import BUILDINGS, Lasting, Side, Step
from ..spoils import with_renamed
from ..state import State
from ..tables import Row, Table
from ..vocabulary import VOCABULARY, Effect, parse_effects, word_for
from .fields import given
from .land import hex_list

Kind = Literal["counters", "buildings", "marks"]
_IN_STANDINGS = ("place", "player", "race", "hexes", "relics", "score", "played", "won", "drawn", "lost")


def checked_name(typed: str, games: Iterable[str], own: Sequence[str], old: str | None) -> str:
    """One that neither the game nor the club has, unless it is the `old` one again."""
    name = limits.clean_name(typed)
    if len(name) > limits.OWN_NAME:
        raise Refusal("name_too_long", limit=limits.OWN_NAME)
    if among(name, (*games, *own)) not in (None, old):
        raise Refusal("own_name_taken", name=name)
    if old is None and len(own) >= limits.OWN_THINGS:
        raise Refusal("too_many_own", limit=limits.OWN_THINGS)
    return name


def found_among(typed: str, names: Sequence[str]) -> str:
    if (name := among(typed, names)) is None:
        raise Refusal("unknown_own", name=typed[:100], known=tuple(names) or "—")
    return name


def _own_names(state: State, kind: Kind) -> Sequence[str]:
    return state.own.counters if kind == "counters" else [each.name for each in getattr(state.own, kind)]


def _new_name(state: State, kind: Kind, typed: str, old: str | None) -> str:
    """It must read back from a cell of effects."""
    games = {"counters": (*state.system.counters, *_IN_STANDINGS), "buildings": BUILDINGS, "marks": ()}
    name = checked_name(typed, games[kind], _own_names(state, kind), old)
    with suppress(Refusal):
        if [each.words for each in parse_effects(f"counter 1 {name}", "")] == [(word_for(name),)]:
            return name
    raise Refusal("bad_own_name", name=name)


class SetCounter(Edit, frozen=True):
    """A new counter, or with `old` another name for one."""

    name: str
    old: str | None = None

    def apply(self, draft: Draft) -> None:
        old = self.old and found_among(self.old, draft.own.counters)
        name = _new_name(draft, "counters", self.name, old)
        if name == old:
            raise Refusal("nothing_to_change")
        counters = [name if each == old else each for each in draft.own.counters]
        renamed = {was: name if now == old else now for was, now in draft.own.renamed if was != name}
        renamed |= {old: name} if old else {}
        draft.amend("own", counters=(*counters, *(() if old else (name,))), renamed=tuple(renamed.items()))
        _tell(draft, "counters", old, name)


class SetFeature(Edit, frozen=True):
    """A new building or mark, or with `old` a change to one. A new one gets a sign that is not in use."""

    kind: Literal["buildings", "marks"]
    name: str
    old: str | None = None
    sign: Sign | UnsetType = UNSET
    worth: int | UnsetType | None = UNSET
    buildable: bool | UnsetType = UNSET

    def apply(self, draft: Draft) -> None:
        features: dict[str, Feature] = {each.name: each for each in getattr(draft.own, self.kind)}
        old = self.old and found_among(self.old, list(features))
        name = _new_name(draft, self.kind, self.name, old)
        if isinstance(self.worth, int):
            limits.whole_number(self.worth, 0, limits.WORTH)
        was = features[old] if old else Feature(name, spare_sign(draft, self.kind))
        new = structs.replace(was, name=name, **given(self, "sign", "worth", "buildable"))
        if old and new == was:
            raise Refusal("nothing_to_change")
        draft.amend("own", **{self.kind: tuple({**features, old or name: new}.values())})
        _tell(draft, self.kind, old, name)
        if new.worth != was.worth:
            draft.log("own_worth", name=name, count=1 if new.worth is None else new.worth)


def spare_sign(state: State, kind: str) -> Sign:
    used = [each.sign for each in (*state.own.buildings, *state.own.marks)]
    return min(SIGNS if kind == "buildings" else SIGNS[1:], key=used.count)


def _tell(draft: Draft, kind: Kind, old: str | None, name: str) -> None:
    what = message(f"own_kind.{kind}")
    if old and old != name:
        draft.log("own_renamed", what=what, old=old, name=name)
        _replace_everywhere(draft, kind, old, name)
    else:
        draft.log("own_changed" if old else "own_added", what=what, name=name)


class RemoveThing(Edit, frozen=True):
    """It goes from the map, the players and the tables too."""

    kind: Kind
    name: str

    def apply(self, draft: Draft) -> None:
        name = found_among(self.name, _own_names(draft, self.kind))
        pairs = zip(_own_names(draft, self.kind), getattr(draft.own, self.kind), strict=True)
        draft.amend("own", **{self.kind: tuple(thing for key, thing in pairs if key != name)})
        draft.log("own_removed", what=message(f"own_kind.{self.kind}"), name=name)
        hexes, tables = dict(draft.hexes), dict(draft.tables)
        _replace_everywhere(draft, self.kind, name, None)
        if cleared := [key for key, place in hexes.items() if draft.hexes[key] is not place]:
            draft.warn("own_left_map", name=name, hexes=hex_list(draft, cleared))
        if changed := [key for key, table in tables.items() if draft.tables[key] is not table]:
            draft.warn("own_left_tables", name=name, tables=tuple(message(f"table.{key}") for key in changed))


def _replace_everywhere(draft: Draft, kind: Kind, old: str, new: str | None) -> None:
    for player in list(draft.players.values()) if kind == "counters" else ():
        held = count_of(draft, player.id, old)
        change_counter(draft, player.id, old, -held)
        if new:
            change_counter(draft, player.id, new, held)
    for place in list(draft.hexes.values()):
        if kind == "buildings" and place.building == old:
            draft.edit(place, building=new)
        elif kind == "marks" and old in place.marks:
            draft.edit(
                place, marks=tuple(filter(None, (new if each == old else each for each in place.marks)))
            )
    if new and kind == "buildings":
        rename_building(draft, old, new)
    for spoil in list(draft.spoils.values()) if new else ():
        draft.put(with_renamed(spoil, kind, old, new or old))
    _reword_effects(draft, [name for name, term in VOCABULARY.items() if term.names == kind], old, new)


def _reword_effects(draft: Draft, naming: Container[str], old: str, new: str | None) -> None:
    def reworded(*effects: Effect) -> tuple[Effect, ...]:
        kept = []
        for each in effects:
            if each.name not in naming or not among(each.words[0], [old]):
                kept.append(each)
            elif new:
                kept.append(structs.replace(each, words=(word_for(new), *each.words[1:])))
        return tuple(kept)

    def reworded_row(row: Row) -> Row:
        return structs.replace(row, effects=reworded(*row.effects))

    def reworded_side(side: Side) -> Side:
        if not (new and side.grade and side.grade.row):
            return side
        return structs.replace(side, grade=structs.replace(side.grade, row=reworded_row(side.grade.row)))

    keep_grades(draft)
    for table in list(draft.tables.values()):
        rows = tuple(map(reworded_row, table.rows))
        if rows != table.rows:
            draft.put(Table(table.id, rows))
    for spoil in list(draft.spoils.values()) if new else ():
        draft.edit(spoil, effect=reworded(spoil.effect)[0])
    for battle in [each for each in draft.battles.values() if new or not each.settled]:
        if (rewards := reworded(*battle.rewards)) != battle.rewards:
            draft.edit(battle, rewards=rewards)
        if (sides := tuple(map(reworded_side, battle.sides))) != battle.sides:
            draft.edit(battle, sides=sides)
    holders: list[Lasting | Step] = [*draft.lasting.values(), *draft.steps.values()]
    for record in holders:
        if record.effect and (left := reworded(record.effect)) != (record.effect,):
            if left:
                draft.edit(record, effect=left[0])
            else:
                draft.drop(record)


class SetCount(Edit, frozen=True):
    """How much of a counter a player has, or with `relative` how much more."""

    player: int
    counter: str
    amount: int
    relative: bool = False

    def apply(self, draft: Draft) -> None:
        player, counter = draft.find("players", self.player), found_among(self.counter, draft.counters)
        old, title = count_of(draft, player.id, counter), message(f"counter.{counter}")
        amount = limits.whole_number(self.amount, -limits.POINTS if self.relative else 0, limits.POINTS)
        if self.relative and old + amount < 0:
            raise Refusal("too_little", player=player.name, counter=title, count=old)
        if not change_counter(draft, player.id, counter, amount if self.relative else amount - old):
            raise Refusal("nothing_to_change")
        total = count_of(draft, player.id, counter)
        draft.log("count_set", player=player.name, counter=title, total=total, old=old)


class MarkHexes(Edit, frozen=True):
    hexes: tuple[str, ...]
    mark: str
    on: bool = True

    def apply(self, draft: Draft) -> None:
        mark = found_among(self.mark, draft.things("marks"))
        places = [draft.find("hexes", name) for name in self.hexes]
        if not (places := [each for each in places if (mark in each.marks) != self.on]):
            raise Refusal("nothing_to_change")
        for place in places:
            others = tuple(each for each in place.marks if each != mark)
            draft.edit(place, marks=(*others, mark) if self.on else others)
        draft.log(
            "marked" if self.on else "unmarked",
            hexes=hex_list(draft, [each.id for each in places]),
            mark=mark,
        )


class SetNaming(Edit, frozen=True):
    """The forms of each language are those that `own.NAMED` counts. None is the game's name."""

    term: str
    en: tuple[str, ...] = ()
    ru: tuple[str, ...] = ()

    def apply(self, draft: Draft) -> None:
        term = found_among(self.term, [each for each in NAMED if draft.has(each)])
        en, ru = (_forms(*pair) for pair in zip((self.en, self.ru), NAMED[term], strict=True))
        names = [each for each in draft.own.names if each.term != term]
        names += [Naming(term, en, ru)] if en or ru else []
        if set(names) == set(draft.own.names):
            raise Refusal("nothing_to_change")
        draft.amend("own", names=tuple(names))
        called = tuple(forms[-1] for forms in (en, ru) if forms)
        draft.log("own_called" if called else "own_uncalled", term=message(f"own_term.{term}"), names=called)


def _forms(typed: tuple[str, ...], count: int) -> tuple[str, ...]:
    forms = tuple(filter(None, map(limits.optional_name, typed)))
    if forms and len(forms) != count:
        raise Refusal("own_forms", count=count, given=forms)
    for form in forms:
        if "|" in checked_name(form, (), (), None):
            raise Refusal("bad_own_name", name=form)
    return forms


class SetSizes(Edit, frozen=True):
    """The whole schedule, as (from this turn on, points). Battles of those turns need no agreeing."""

    sizes: tuple[tuple[int, int], ...]

    def apply(self, draft: Draft) -> None:
        points = {}
        for turn, size in self.sizes:
            if limits.whole_number(turn, 1, limits.TURNS) in points:
                raise Refusal("two_sizes", turn=turn)
            points[turn] = limits.whole_number(size, 1, limits.POINTS)
        if (sizes := tuple(sorted(points.items()))) == draft.own.sizes:
            raise Refusal("nothing_to_change")
        draft.amend("own", sizes=sizes)
        steps = tuple(message("own_things.size_from", turn=turn, count=size) for turn, size in sizes)
        draft.log("sizes_set" if sizes else "sizes_lifted", sizes=steps)
