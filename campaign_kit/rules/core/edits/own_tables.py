"""Tables that a club adds. Their rows are edited like those of the game's."""

import re

from msgspec import UNSET, UnsetType, structs

from .. import limits
from ..actions import Edit
from ..draft import Draft
from ..messages import Refusal, Text, message
from ..own import OwnTable, When, among
from ..own_tables import still_to_roll
from ..state import State
from ..table_checks import check_table
from ..tables import MARGINS, OWN_DICE, Row, Table, own_die, own_id, own_title
from .own import checked_name, found_among

_NOT_IN_A_FILE_NAME = re.compile(r'[\\/:*?"<>|]|^[.~]')


def own_table(state: State, typed: str) -> OwnTable:
    """By its name, with or without its die."""
    tables = {own_title(each.name): each for each in state.own.tables}
    exact = among(typed, [each.name for each in state.own.tables])
    return tables[own_title(exact) if exact else found_among(typed, list(tables))]


def _title(state: State, typed: str, old: str | None) -> str:
    own = [own_title(each.name) for each in state.own.tables]
    title = checked_name(own_title(limits.clean_name(typed)), (*state.system.tables, MARGINS), own, old)
    if _NOT_IN_A_FILE_NAME.search(title):
        raise Refusal("bad_table_name", name=title)
    return title


class AddTable(Edit, frozen=True):
    """The die's totals are shared out among `results`, in order and as evenly as they go."""

    name: str
    results: tuple[str, ...]
    die: str = "D6"
    when: When = "battle"

    def apply(self, draft: Draft) -> None:
        die = OWN_DICE[found_among(self.die, list(OWN_DICE))]
        key, totals = own_id(_title(draft, self.name, None), die), die.totals
        if not 0 < len(self.results) <= len(totals):
            raise Refusal("results_for_die", die=die.name, count=len(totals), given=len(self.results))
        places = [index * len(self.results) // len(totals) for index in range(len(totals))]
        rows = (
            Row(
                Text(limits.clean_name(name)),
                rolls=tuple(t for t, p in zip(totals, places, strict=True) if p == at),
            )
            for at, name in enumerate(self.results)
        )
        check_table(draft.put(Table(key, tuple(rows))))
        draft.amend("own", tables=(*draft.own.tables, OwnTable(key, self.when)))
        draft.log("table_added", table=key, when=message(f"own_when.{self.when}"))
        _roll_for_open_battles(draft)


class ChangeTable(Edit, frozen=True):
    table: str
    name: str | UnsetType = UNSET
    when: When | UnsetType = UNSET

    def apply(self, draft: Draft) -> None:
        old = new = own_table(draft, self.table)
        if self.name is not UNSET and (die := own_die(old.name)):
            new = structs.replace(new, name=own_id(_title(draft, self.name, own_title(old.name)), die))
        if self.when is not UNSET:
            new = structs.replace(new, when=self.when)
        if new == old:
            raise Refusal("nothing_to_change")
        draft.amend("own", tables=tuple(new if each == old else each for each in draft.own.tables))
        if new.name != old.name:
            draft.log("own_renamed", what=message("own_kind.tables"), old=old.name, name=new.name)
            _rename(draft, old.name, new.name)
        if new.when != old.when:
            draft.log("table_when", table=new.name, when=message(f"own_when.{new.when}"))
            _roll_for_open_battles(draft)


def _rename(draft: Draft, old: str, new: str) -> None:
    draft.put(Table(new, draft.tables[old].rows))
    draft.drop(draft.tables[old])
    for step in [each for each in draft.steps.values() if each.word == old]:
        draft.edit(step, word=new)
    for battle in [each for each in draft.battles.values() if each.drawn and not each.settled]:
        drawn = (
            (roll, structs.replace(row, table=new) if row.table == old else row) for roll, row in battle.drawn
        )
        draft.edit(battle, drawn=tuple(drawn))


def _roll_for_open_battles(draft: Draft) -> None:
    """`repair` opens them afresh, with the rolls that they lack."""
    for step in list(draft.steps.values()):
        battle = draft.battles.get(step.battle or 0)
        waiting = battle and battle.status == "agreed" and step.phase == draft.system.phase_of(battle)
        if battle and waiting and still_to_roll(draft, battle):
            draft.drop(step)


class RemoveTable(Edit, frozen=True):
    """What has been rolled on it stays."""

    table: str

    def apply(self, draft: Draft) -> None:
        gone = own_table(draft, self.table)
        draft.amend("own", tables=tuple(each for each in draft.own.tables if each != gone))
        draft.drop(draft.tables[gone.name])
        draft.log("own_removed", what=message("own_kind.tables"), name=gone.name)
