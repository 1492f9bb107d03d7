"""An answer by post is a list of wishes, best first. The first that the rules still allow is played."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import msgspec
from msgspec import structs

from . import tray
from .actions import Action, ChooseHex, answers
from .agenda import KINDS, options, rule_text
from .messages import Message, Refusal, Text, message
from .orders import hex_today
from .post import Question, Slip
from .records import Step
from .state import State


class Wish(NamedTuple):
    slip: Slip
    place: int  # in its list, from 0
    action: Action


def wishes_written(state: State, step: Step, actions: Sequence[Action]) -> str:
    """A row is written down by its table and name too, since a club may edit the table meanwhile."""
    written = []
    for action in actions:
        row = action.table_row(state, step) if hasattr(action, "row") else None
        named = [(table.id, row.name) for table in state.tables.values() if row and row in table.rows]
        written.append((type(action).__name__, structs.replace(action, step=0, stamp=0), *named[:1]))
    return tray.written(written)


@cache
def _kind_of_action(name: str) -> type[Action]:
    return next(each for each in answers() if each.__name__ == name)


def wishes_in(state: State, slip: Slip) -> list[Wish]:
    found = []
    for place, (name, fields, *named) in enumerate(tray.read(slip.meaning)):
        action: Any = msgspec.convert(fields, _kind_of_action(name))
        if where := getattr(action, "hex", None):
            action = structs.replace(action, hex=hex_today(state, slip, where) or "?")
        for table, title in msgspec.convert(named, list[tuple[str, Text]]):
            action = structs.replace(action, row=_row_today(state, table, title))
        found.append(Wish(slip, place, action))
    return found


def _row_today(state: State, table: str, name: Text) -> int:
    """Past the table's end, for one that has gone."""
    rows = state.tables[table].rows if table in state.tables else ()
    return next((index for index, row in enumerate(rows) if row.name.en == name.en), len(rows))


def answer_to(state: State, question: Question) -> Slip | None:
    slip = tray.in_force(state, question.player, ("question", question.number, 0))
    return slip if slip and tray.is_open(state, slip) else None


def series_of(state: State, step: Step) -> list[Question]:
    """The questions about a choice that comes up several times running. They share one list of wishes."""
    questions = state.post.questions if KINDS[step.kind].series else ()
    return [each for each in questions if state.post.is_about(each, step, state.turn)]


def wishes_for(state: State, step: Step) -> list[Wish]:
    """Those not played yet, of its own question and the others of its series, in the order to try them.

    Each answer gets one pick before any gets a second, unless a blank question goes on down a list. To stop
    as a fallback would throw away his other answers, so it comes after them.
    """
    own = state.post.question_for(step, state.turn)
    slips = (answer_to(state, each) for each in dict.fromkeys((own, *series_of(state, step))) if each)
    wishes = [wish for slip in slips if slip for wish in wishes_in(state, slip)]
    served = {wish.slip.id for wish in wishes if _is_played(state, wish)}

    def stops(wish: Wish) -> bool:
        return isinstance(wish.action, KINDS[step.kind].stops)

    def rank(wish: Wish) -> int:
        if wish.slip.id in served:
            return 0 if own and not stops(wish) and _is_blank(state, own) else 3
        is_first_word = own and (wish.slip.key, wish.place) == (own.number, 0)
        return 2 if stops(wish) and not is_first_word else 1

    if own is None:  # past the questions that were asked, only his last answer can say that he is done
        wishes = [wish for wish in wishes if not stops(wish) or wish.slip is wishes[-1].slip]
    return sorted((wish for wish in wishes if not _is_played(state, wish)), key=rank)


def _is_blank(state: State, question: Question) -> bool:
    """A line that was refused is no blank."""
    subject = ("question", question.number, 0)
    return all(each.subject != subject for each in tray.latest_of(state, question.player))


def _is_played(state: State, wish: Wish) -> bool:
    upshots = tray.fate_of(state, wish.slip).upshots
    return any((each.kind, each.part) == ("played", str(wish.place)) for each in upshots)


def as_wish(step: Step, action: Action) -> Action:
    """What a player who asks for this action ahead of its moment can know of it."""
    simplified = KINDS[step.kind].wish
    return simplified(action) if simplified else action


def option_for(state: State, step: Step, wish: Action) -> Action | None:
    meant = as_wish(step, wish)
    return next((each for each in options(state, step) if as_wish(step, each) == meant), None)


def why_not(state: State, step: Step, wish: Action) -> Message:
    """For one that is not among the options."""
    kind = KINDS[step.kind]
    try:
        wish.table_row(state, step)
    except LookupError:
        return message("wish.row_gone")
    if kind.denies and (why := kind.denies(state, step, wish)):
        return why
    try:
        if kind.check and type(wish) in map(type, options(state, step)):
            kind.check(state, step, wish)
    except Refusal as refusal:
        return refusal.message
    if isinstance(wish, ChooseHex) and (why := why_not_there(state, step, wish.hex)):
        return why
    return message("refusal.not_an_option", rule=rule_text(state, step))


def why_not_there(state: State, step: Step, name: str) -> Message | None:
    """Where the hex itself is the reason: it is gone, or is somebody's whose land is not on offer."""
    if name not in state.hexes:
        return message("refusal.unknown_hexes", name=state.atlas.called(name))
    if not state.passable(name):
        return message("refusal.impassable", hex=name)
    owner = state.hexes[name].owner
    offered = (getattr(each, "hex", None) for each in options(state, step))
    if owner is None or any(state.hexes[each].owner == owner for each in offered if each):
        return None
    key = "wish.yours_already" if owner == step.player else "wish.held_by"
    return message(key, hex=name, player=state.name(owner))
