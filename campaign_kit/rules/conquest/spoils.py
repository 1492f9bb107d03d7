"""Spoils: what a result earns by its margin. Hexes come at once, and empire points when all have played."""

from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from math import ceil, floor

from msgspec import structs

from ..core.actions import ChooseHex
from ..core.agenda import automatic, choice, least, who
from ..core.battles import open_finales
from ..core.caution import from_home
from ..core.draft import Draft
from ..core.effects.rows import context
from ..core.fighting import edit_side
from ..core.margins import grade_of, queue_rewards
from ..core.messages import Text
from ..core.records import Battle, Reckoning, Side, Step
from ..core.state import State
from ..core.subjects import battle_of, effect_of, source_of
from ..core.tables import MARGINS, Note
from ..core.vocabulary import Effect
from . import land
from .house_rules import rules_of
from .order import acting_order
from .picks import held
from .purchases import go_shopping, open_market
from .spending import earmark
from .treasury import pay_points
from .unplayed import offer_dice

SPOILS = Note(Text("Spoils", "Добыча"))  # an answer by post knows its step by this name, whatever the grade
_ROUNDING = {"down": floor, "up": ceil, "nearest": lambda mean: ceil(mean - Fraction(1, 2))}


def begin(draft: Draft) -> None:
    offer_dice(draft)
    draft.then("tally")
    open_finales(draft)


def counts(battle: Battle) -> bool:
    """A battle that was only written down earns nothing, and one with a prize of its own earns only that."""
    return battle.kind != "recorded" and not (battle.kind == "extra" and battle.rewards)


def is_tallied(state: State, battle: Battle) -> bool:
    waiting = any(step.kind == "tally" for step in state.steps.values())
    late = battle.turn < state.turn or battle.kind == "finale"
    phase = (state.clock.halt or state.clock).phase
    return late or (phase == "spoils" and not waiting)


@contextmanager
def as_spoils(draft: Draft) -> Iterator[None]:
    """Whatever has been queued by the end of this is of the spoils phase, though another is under way."""
    phase, draft.phase = draft.phase, "spoils"
    yield
    draft.queue_next(None)
    draft.phase = phase


def reward(draft: Draft, battle: Battle) -> None:
    """A late game's empire points miss their round's tally, so they are paid and spent at once."""
    with as_spoils(draft):
        queue_rewards(draft, battle)
        for side in battle.sides if counts(battle) else ():
            if is_tallied(draft, battle) and (points := _points(draft, battle, side)):
                pay_points(draft, side.player, points)
                earmark(draft, side.player, battle.turn, points)
                go_shopping(draft, side.player)


def _points(state: State, battle: Battle, side: Side) -> int:
    if not battle.played:
        return _reckoning(state, side.player, battle.turn).unplayed
    row = grade_of(state, battle, side)
    return sum(effect.amount for effect in row.effects if effect.name == "empire_points") if row else 0


def _reckoning_today(state: State, player: int, turn: int) -> Reckoning:
    rules, stakes = rules_of(state), _stakes(state, player, turn)
    return Reckoning(rules.several_battles, rules.unplayed_points, tuple(each.amount for each in stakes))


def _reckoning(state: State, player: int, turn: int) -> Reckoning:
    """A round that has been tallied keeps its terms, whatever rules and events the club has now."""
    kept = (each.side(player).reckoning for each in _of_the_round(state, player, turn))
    return next(filter(None, kept), None) or _reckoning_today(state, player, turn)


def _worth(state: State, player: int, battles: list[Battle], terms: Reckoning) -> int:
    battles = [each for each in battles if each.played or terms.unplayed]
    points = sum(_points(state, battle, battle.side(player)) for battle in battles)
    if not battles or terms.several == "sum":
        return points
    return _ROUNDING[terms.several](Fraction(points, len(battles)))


def worth_with(state: State, player: int, battle: Battle) -> int:
    """The empire points of all that is reckoned together with this battle."""
    if battle.kind == "finale":
        return _points(state, battle, battle.side(player)) if battle.played else 0
    return earned(state, player, battle.turn)


def earned(state: State, player: int, turn: int) -> int:
    """A round's empire points. Games that were postponed into it are reckoned apart, and added."""
    battles, terms = _of_the_round(state, player, turn), _reckoning(state, player, turn)
    on_time = [each for each in battles if not each.postponed]
    points = _worth(state, player, on_time, terms)
    results = {battle.side(player).result for battle in on_time if battle.played}
    if results and terms.stakes:
        points = points + sum(terms.stakes) if results == {"win"} else 0
    return points + _worth(state, player, [each for each in battles if each.postponed], terms)


def _of_the_round(state: State, player: int, turn: int) -> list[Battle]:
    own = (each for each in state.battles_of_turn(turn) if player in each.players and each.kind != "finale")
    return [each for each in own if each.settled and counts(each)]


def _stakes(state: State, player: int, turn: int) -> list[Effect]:
    """Once a round is over, only the event that he picked tells of them."""
    if turn == state.turn and not state.clock.over:
        return [each.effect for each in held(state, player, "all_or_nothing")]
    his = (
        each
        for each in state.deeds.values()
        if (each.kind, each.player, each.turn) == ("event", player, turn)
    )
    picked = {each.source.name for each in his if each.source}
    rows = (row for row in state.tables["picks"].rows if row.name in picked)
    return [effect for row in rows for effect in row.effects if effect.name == "all_or_nothing"]


@automatic("tally")
def tally(draft: Draft, step: Step) -> None:
    got = (grade_of(draft, each, side) for each in draft.battles_of_turn() for side in each.sides)
    rows = (*draft.tables[MARGINS].rows, *filter(None, got))
    effects = (effect.name for row in rows for effect in row.effects)
    for player in acting_order(draft) if "empire_points" in effects else ():
        for battle in _of_the_round(draft, player, draft.turn):
            edit_side(draft, battle.id, player, reckoning=_reckoning_today(draft, player, draft.turn))
        pay_points(draft, player, points := earned(draft, player, draft.turn))
        battles = _of_the_round(draft, player, draft.turn)
        if points != sum(_points(draft, each, each.side(player)) for each in battles):
            if _stakes(draft, player, draft.turn):
                draft.log("staked", player=draft.name(player), count=points)
            else:
                draft.log("averaged", player=draft.name(player), count=points)
    open_market(draft)


def _within_reach(state: State, step: Step) -> list[ChooseHex]:
    """Unowned hexes on the border, and the beaten side's nearest. With neither, the nearest unowned."""
    player = who(step)
    battle = None if step.battle is None else battle_of(state, step)
    beaten = battle.beaten_by(player) if battle and player in battle.players else ()
    found = land.bordering(state, player, land.unowned(state))
    if not found or rules_of(state).spoils == "either":
        found += land.nearest(state, player, land.forfeit_land(state, beaten))
    found = found or land.nearest(state, player, land.unowned(state))
    return [ChooseHex(name) for name in state.atlas.ordered(found)]


def _least_quarrel(state: State, step: Step, option: ChooseHex) -> tuple[object, ...]:
    return state.hexes[option.hex].owner is not None, -state.worth(option.hex), from_home(state, step, option)


@automatic("win_hexes")
def win_hexes(draft: Draft, step: Step) -> None:
    source = Note(SPOILS.name, source_of(step).name, source_of(step).table)
    draft.then("win_hex", effect=step.effect, source=source, **context(step))


@choice("win_hex", among=_within_reach, sensible=least(_least_quarrel), ranked=True, series=True)
def win_hex(draft: Draft, step: Step, action: ChooseHex) -> None:
    effect, source = effect_of(step), source_of(step)
    land.take(draft, who(step), action.hex)
    if effect.amount > 1:
        rest = structs.replace(effect, amount=effect.amount - 1)
        draft.then("win_hex", effect=rest, source=source, **context(step))
