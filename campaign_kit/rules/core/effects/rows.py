"""Rolling on a table, and turning the row into steps."""

from itertools import takewhile
from typing import Any

from msgspec import structs

from ..actions import Action, ChooseRow, Reroll
from ..agenda import automatic, choice, least, roll, sensibly, who
from ..dice import D6, D66, Roll, Rolled
from ..draft import Draft
from ..records import Deed, Step
from ..state import State
from ..subjects import effect_of
from ..tables import ROLL_AGAIN, Note
from ..vocabulary import RECEIVERS, Effect

TABLE_OF = {"event": "events", "victor": "victor", "loser": "loser", "injury": "injuries", "mine": "mines"}
_KIND_OF = {table: kind for kind, table in TABLE_OF.items()}
_ROLLS = {kind: Roll((D66 if kind == "event" else D6,), table=table) for kind, table in TABLE_OF.items()}
MOST_CHAINED_ROLLS = 20  # of one player, on one table, in one turn
_LOSSES = ("lose_hex", "lose_building", "remove_army", "injury_roll", "unit_setback", "slow_march")


def context(step: Step) -> dict[str, Any]:
    """Whom and what a roll is about, to hand on to the steps that follow from it."""
    return {
        "player": step.player,
        "other": step.other,
        "army": step.army,
        "hero": step.hero,
        "hex": step.hex,
        "battle": step.battle,
    }


def rivals(state: State, step: Step) -> list[int]:
    """The players whom an effect may hit: any opponent, or only the enemy or the ally."""
    player = state.players[who(step)]
    named = [getattr(player, word) for word in effect_of(step).words if word in ("enemy", "ally")]
    return [other for other in state.opponents(player.id) if not named or other in named]


def _table_roll(state: State, step: Step) -> Roll | None:
    if step.hero is not None and state.heroes[step.hero].status == "dead":
        return None
    if step.kind == "event" and not state.plays(step.player):  # knocked out by an earlier event
        return None
    if step.kind == "mine" and step.hex and state.hexes[step.hex].building != "mine":
        return None
    return _ROLLS[step.kind]


@roll(*TABLE_OF, of=_table_roll)
def roll_on_table(draft: Draft, step: Step, rolled: Rolled) -> None:
    table = TABLE_OF[step.kind]
    if step.kind == "event" and len(set(rolled.faces)) == 2 and has_tower(draft, who(step)):
        swapped = D66.read(rolled.faces[::-1])
        draft.then("swap_dice", word=table, numbers=(rolled.total, swapped), **context(step))
    elif step.kind == "injury" and not step.numbers and draft.traits(who(step), "reroll_injury"):
        draft.then("keep_or_reroll", word=table, numbers=(rolled.total,), **context(step))
    else:
        take_row(draft, step, table, rolled.total)


def has_tower(state: State, player: int) -> bool:
    cities = ("city", "capital") if state.traits(player, "cities_are_towers") else ()
    return bool(state.built(player, "tower", *cities) or state.traits(player, "swap_event_dice"))


def _results(state: State, step: Step) -> list[Action]:
    rows: list[Action] = [ChooseRow(total) for total in step.numbers]
    return rows if step.kind == "swap_dice" else [*rows, Reroll()]


def _harm(state: State, step: Step, option: ChooseRow | Reroll) -> int:
    """The dice stand unless that spares a loss. A second injury roll may kill, so only death is risked."""
    if isinstance(option, Reroll):
        return 2
    effects = state.tables[step.word].rolled(option.roll).effects
    own = [each for each in effects if not set(each.words) & set(RECEIVERS)]
    if any(each.name == "hero_dies" for each in own):
        return 3
    return any(each.name in _LOSSES or (each.amount < 0) != (each.name == "attack") for each in own)


@choice("swap_dice", "keep_or_reroll", among=_results, sensible=least(_harm), skipped=sensibly)
def choose_result(draft: Draft, step: Step, action: ChooseRow | Reroll) -> None:
    name, first = draft.name(step.player), step.numbers[0]
    if isinstance(action, Reroll):
        draft.log("rerolled", player=name, roll=first, name=draft.tables[step.word].rolled(first).name)
        draft.then(_KIND_OF[step.word], numbers=step.numbers, **context(step))
        return
    draft.log("kept_dice" if action.roll == first else "swapped_dice", player=name, roll=action.roll)
    take_row(draft, step, step.word, action.roll)


def take_row(draft: Draft, step: Step, table: str, total: int) -> None:
    row = draft.tables[table].rolled(total)
    note, about = draft.tables[table].note(row), context(step)
    name = draft.name(step.player) if step.hero is None else draft.heroes[step.hero].name
    draft.log("row", who=name, table=table, roll=total, name=row.name, text=row.text)
    deed = draft.remember(_KIND_OF[table], source=note, roll=total, **about)
    effects = row.effects
    unchained = tuple(each for each in effects if each.name not in ROLL_AGAIN.values())
    if unchained != effects and _rolls_this_turn(draft, deed) >= MOST_CHAINED_ROLLS:
        draft.log("chain_ended", source=row.name, count=MOST_CHAINED_ROLLS)
        effects = unchained
    queue_effects(draft, effects, note, deed=deed.id, **about)


def _rolls_this_turn(state: State, like: Deed) -> int:
    """Tables that are each sound may still send a roll to and fro, and a saved one may be endless."""
    recent = takewhile(lambda deed: deed.turn == like.turn, reversed(state.deeds.values()))
    return sum((deed.kind, deed.player) == (like.kind, like.player) for deed in recent)


def queue_effects(draft: Draft, effects: tuple[Effect, ...], source: Note, /, **about: Any) -> None:
    """`about` holds the fields of the steps, and at least `player`."""
    for effect in effects:
        receiver = next((word for word in effect.words if word in RECEIVERS), None)
        fields = _handed_on(draft, about, receiver) if receiver else about
        if fields is None:
            draft.log("no_target", source=source.name)
        else:
            draft.then("amount" if effect.rolled else effect.name, effect=effect, source=source, **fields)


def _handed_on(state: State, about: dict[str, Any], receiver: str) -> dict[str, Any] | None:
    player = state.players[about["player"]]
    to = {"for_ally": player.ally, "for_enemy": player.enemy, "for_opponent": about.get("other")}[receiver]
    return {"player": to, "other": player.id, "battle": about.get("battle")} if state.plays(to) else None


@roll("amount", of=lambda state, step: Roll(times=effect_of(step).amount))
def roll_amount(draft: Draft, step: Step, rolled: Rolled) -> None:
    effect = structs.replace(effect_of(step), amount=rolled.total, rolled=False)
    draft.then(effect.name, effect=effect, source=step.source, deed=step.deed, **context(step))


@automatic("victor_roll")
def victor_roll(draft: Draft, step: Step) -> None:
    draft.then("victor", player=step.player, other=step.other, army=step.army)


@automatic("victor_result")
def victor_result(draft: Draft, step: Step) -> None:
    take_row(draft, step, "victor", effect_of(step).amount)


def credit(draft: Draft, step: Step, *, points: int = 0, relics: int = 0) -> None:
    """Note what a roll paid on its deed, for those who later ask what mines are worth."""
    if step.deed is not None and (deed := draft.deeds.get(step.deed)):
        draft.edit(deed, amount=deed.amount + points, relics=deed.relics + relics)
