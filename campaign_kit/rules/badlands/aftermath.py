"""Aftermath: a battle's rolls follow its result, but beaten armies move only when all results are in."""

from collections.abc import Iterator
from typing import Any

from ..core.actions import Action, ChooseRow, Reroll, battle_label
from ..core.agenda import as_offered, automatic, choice, first, roll, steps_of, who
from ..core.dice import Roll, Rolled
from ..core.draft import Draft
from ..core.effects.rows import context, take_row
from ..core.fighting import edit_side
from ..core.holders import then_and_now
from ..core.members import side_at, traits_in
from ..core.messages import Message, message
from ..core.records import Battle, Result, Side, Step
from ..core.repaying import is_open, rolls_for
from ..core.state import State
from ..core.subjects import army_of, battle_of, effect_of, hero_of
from ..core.vocabulary import Effect
from .routs import remove, retreat

ROUT = Roll(bands=(("retreat", 1), ("removal", 4)))
_TABLES: dict[Result | None, str] = {"win": "victor", "loss": "loser"}


def queue_rolls(draft: Draft, battle: Battle) -> None:
    """Each roll has a lane of its own, so that nobody waits for anybody. None that stands is made again."""
    winners = [side for side in battle.sides if side.result == "win"]
    losers = [side for side in battle.sides if side.result == "loss"]

    def queue(kind: str, side: Side, **fields: Any) -> None:
        other = next(each for each in (*winners, *battle.sides) if each.team != side.team)
        fields = {"player": side.player, "other": other.player, "army": side.army, **fields}
        draft.aside(kind, "aftermath", battle=battle.id, **fields)

    for side in (*winners, *losers):
        if not rolls_for(draft, battle, side.player, table := _TABLES[side.result]):
            queue(table, side)
    for side in battle.sides:
        for hero in side.heroes_lost:
            queue("injury", side, hero=hero)
    for side in losers if battle.kind != "finale" else ():
        if not (side.army and is_open(draft, battle, _routed(draft, side, side.army))):
            queue("rout", winners[0], other=side.player, army=side.army)
    for side in battle.sides:
        if side.rout and side.army and side not in losers and draft.clock.phase != "battles":
            edit_side(draft, battle.id, side.player, rout=None)
            _suffer(draft, side.army, side.rout, battle.id)


def begin(draft: Draft) -> None:
    fates: dict[int, str] = {}
    causes: dict[int, int | None] = {}  # a fate that two battles gave outlasts the correction of either
    for battle in draft.battles_of_turn():
        for side in battle.sides:
            if side.rout and side.army is not None:
                causes[side.army] = None if side.army in fates else battle.id
                fates[side.army] = _worse(side.rout, fates.get(side.army))
                edit_side(draft, battle.id, side.player, rout=None)
    for army, fate in fates.items():
        _suffer(draft, army, fate, causes[army])


def _worse(fate: str, other: str | None) -> str:
    return "removal" if other == "removal" else fate


def _suffer(draft: Draft, army: int, fate: str, battle: int | None) -> None:
    """An army that waits for a postponed battle takes its fate there, to meet it afterwards."""
    player = draft.armies[army].player
    for late in draft.battles.values() if army in draft.held_armies() else ():
        if late.postponed and not late.settled and any(side.army == army for side in late.sides):
            edit_side(draft, late.id, player, rout=_worse(fate, late.side(player).rout))
            draft.log("rout_waits", army=draft.army_name(army), battle=battle_label(draft, late.id))
            return
    draft.then(fate, player=player, army=army, battle=battle)


@roll("victor", of=lambda *_: Roll(table="victor"), by_result=True, part="victor")
def roll_victor(draft: Draft, step: Step, rolled: Rolled) -> None:
    take_row(draft, step, "victor", rolled.total, "victor")


@roll("loser", of=lambda *_: Roll(table="loser"), by_result=True, part="loser")
def roll_loser(draft: Draft, step: Step, rolled: Rolled) -> None:
    take_row(draft, step, "loser", rolled.total, "loser")


@automatic("victor_roll")
def victor_roll(draft: Draft, step: Step) -> None:
    draft.then("victor", player=step.player, other=step.other, army=step.army)


@automatic("victor_result")
def victor_result(draft: Draft, step: Step) -> None:
    take_row(draft, step, "victor", effect_of(step).amount, "victor")


def _injury(state: State, step: Step) -> Roll | None:
    return None if hero_of(state, step).status == "dead" else Roll(table="injuries")


def _spared(state: State, step: Step) -> bool:
    """A corrected report may say that the hero never fell."""
    return bool(step.battle) and all(
        step.hero not in side.heroes_lost for side in battle_of(state, step).sides
    )


@roll("injury", of=_injury, orphaned=_spared, part="injuries")
def roll_injury(draft: Draft, step: Step, rolled: Rolled) -> None:
    if not step.numbers and traits_in(draft, side_at(draft, step, who(step)), "reroll_injury"):
        draft.then("keep_or_reroll", word="injuries", numbers=(rolled.total,), **context(step))
    else:
        take_row(draft, step, "injuries", rolled.total, "injury")


def _keep_or_reroll(state: State, step: Step) -> list[Action]:
    return [ChooseRow(step.numbers[0]), Reroll()]


def _unless_fatal(state: State, step: Step) -> Action:
    """A second roll may kill, so only death is risked."""
    effects = state.tables["injuries"].rolled(step.numbers[0]).effects
    return Reroll() if Effect("hero_dies") in effects else first(state, step)


@choice("keep_or_reroll", among=_keep_or_reroll, sensible=_unless_fatal, skipped=as_offered, part="injuries")
def keep_or_reroll(draft: Draft, step: Step, action: ChooseRow | Reroll) -> None:
    name, total = draft.name(step.player), step.numbers[0]
    if isinstance(action, Reroll):
        draft.log("rerolled", player=name, roll=total, name=draft.tables["injuries"].rolled(total).name)
        draft.then("injury", numbers=step.numbers, **context(step))
    else:
        draft.log("kept_dice", player=name, roll=total)
        take_row(draft, step, "injuries", total, "injury")


def _rout(state: State, step: Step) -> Roll | None:
    return ROUT if step.army is not None and army_of(state, step).hex else None


@roll("rout", of=_rout, owed=True, by_result=True)
def rout(draft: Draft, step: Step, rolled: Rolled) -> None:
    army = army_of(draft, step)
    draft.log(f"will_{rolled.outcome}", army=draft.army_name(army.id))
    fate, waits = rolled.outcome, draft.clock.phase == "battles" and step.battle is not None
    if step.battle is not None and army.player in (battle := battle_of(draft, step)).players:
        fate = _worse(fate, battle.side(army.player).rout)
        edit_side(draft, battle.id, army.player, rout=fate if waits else None, routed=fate)
    if not waits:  # a battle that is settled out of its phase has no others to wait for
        _suffer(draft, army.id, fate, step.battle)


def _routed(state: State, side: Side, army: int) -> Message:
    """An earlier release kept no note of its fate."""
    return message(
        f"consequence.routed_{side.routed}" if side.routed else "consequence.routed",
        army=state.army_name(army),
    )


def to_settle(state: State, old: Battle, before: Side, after: Side, rolls_again: bool) -> Iterator[Message]:
    owed = _TABLES.get(after.result, "")
    has_rolled = rolls_for(state, old, after.player, owed)
    if state.has(owed) and not (rolls_again or has_rolled) and old.kind != "recorded":
        player = then_and_now(state, old, after.player)
        yield message("consequence.owed", player=player, table=message(f"table.{owed}"))
    if before.army is None or old.kind in ("finale", "recorded"):
        return
    army, in_phase = state.army_name(before.army), (old.turn, "battles") == (state.turn, state.clock.phase)
    to_come = (each for kind in (rout, retreat, remove) for each in steps_of(state, kind))
    is_unmoved = any((each.battle, each.army) == (old.id, before.army) for each in to_come)
    if before.result == "loss" and not (in_phase or is_unmoved):
        yield _routed(state, before, before.army)
    if after.result == "loss" and not (rolls_again and old.turn == state.turn):
        yield message("consequence.not_routed", army=army)
