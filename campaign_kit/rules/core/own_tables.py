"""Rolls on a club's own tables: by each player, once for all, or for a battle."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from .actions import battle_label
from .agenda import roll
from .dice import Roll, Rolled
from .draft import Draft
from .effects.rows import queue_effects, take_row
from .messages import Message, message
from .records import Battle, Hero, Step
from .state import State
from .subjects import battle_of, out_of_battle
from .system import ExtraRoll
from .tables import own_die, own_title


def roll_for_turn(draft: Draft) -> None:
    for name in draft.own.rolled("turn"):
        draft.then("turn_table", word=name)
    for name in draft.own.rolled("player"):
        for player in draft.smallest_first():
            draft.then("player_table", player=player.id, word=name)


def still_to_roll(state: State, battle: Battle) -> list[str]:
    drawn = {note.table for _, note in battle.drawn}
    return [name for name in state.own.rolled("battle") if name not in drawn]


def drawn_words(battle: Battle) -> tuple[Message, ...]:
    """Such as "Scenarios: Ambush"."""
    return tuple(
        message("own_things.drawn", table=own_title(row.table), name=row.name) for _, row in battle.drawn
    )


def extra_rolls(state: State) -> Mapping[str, ExtraRoll]:
    """Those that the organiser may award: the game's, and the club's."""
    return {
        **state.system.extra_rolls,
        **{each.name: partial(_extra, each.name) for each in state.own.tables},
    }


def _extra(
    name: str, state: State, players: list[int], hero: Hero | None, where: str | None
) -> list[tuple[str, dict[str, Any]]]:
    if name in state.own.rolled("turn") and len(players) > 1:
        return [("turn_table", {"word": name})]
    return [("player_table", {"player": player, "word": name}) for player in players]


def _on_table(state: State, step: Step) -> Roll | None:
    die = own_die(step.word)
    return Roll((die,), table=step.word) if die and step.word in state.tables else None


def _if_playing(state: State, step: Step) -> Roll | None:
    return _on_table(state, step) if state.plays(step.player) else None


@roll("player_table", of=_if_playing)
def player_table(draft: Draft, step: Step, rolled: Rolled) -> None:
    take_row(draft, step, step.word, rolled.total, "own_table")


@roll("turn_table", of=_on_table)
def turn_table(draft: Draft, step: Step, rolled: Rolled) -> None:
    """The row falls on every player."""
    table = draft.tables[step.word]
    row, title = table.rolled(rolled.total), message(f"table.{table.id}")
    draft.log("row", who=title, table=table.id, roll=rolled.total, name=row.name, text=row.text)
    for player in draft.smallest_first():
        deed = draft.remember("own_table", player.id, source=table.note(row), roll=rolled.total)
        queue_effects(draft, row.effects, table.note(row), player=player.id, deed=deed.id)


@roll("battle_table", of=_on_table, shared=True, orphaned=out_of_battle)
def battle_table(draft: Draft, step: Step, rolled: Rolled) -> None:
    """The row's effects are the winner's prize."""
    table, battle = draft.tables[step.word], battle_of(draft, step)
    row = table.rolled(rolled.total)
    drawn = (*battle.drawn, (rolled.total, table.note(row)))
    draft.edit(battle, drawn=drawn, rewards=(*battle.rewards, *row.effects))
    label = battle_label(draft, battle.id)
    draft.log("battle_row", battle=label, roll=rolled.total, name=row.name, text=row.text)
