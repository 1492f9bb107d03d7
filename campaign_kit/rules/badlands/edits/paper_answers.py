"""Answering one decision from the paper grid. What the cells leave in doubt is not answered."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from msgspec import UNSET

from ...core import engine
from ...core.actions import Action, Agree, ChooseArmy, ChooseHex, Pass, Report, RollDice
from ...core.agenda import KINDS, answerer, chosen_for, deciders, holding_steps, options, roll_of, who
from ...core.battles import agree, report
from ...core.dice import TableDice
from ...core.draft import Draft
from ...core.edits.battles import CallOffBattle, ChangeBattle
from ...core.messages import Message, Refusal, message
from ...core.records import Step
from ...core.repair import repair
from ...core.subjects import army_of, battle_of
from ..actions import Challenge, Move, Stay
from ..battles import roll_weather
from ..challenges import challenge, pick_army, unengaged
from ..expeditions import expedition
from ..movement import march, move, place_army, roll_moves, warn_of_empty_home
from ..tasks import VAGUE, challenges_at, expeditions_for, remoteness, rule_of, task_of, task_words
from .armies import put_army
from .paper_sheet import PaperRow, Sheet, row_name


@contextmanager
def in_row(row: str | Message) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal("in_paper_row", row=row, why=refusal.message) from None


def answer_from(draft: Draft, step: Step, sheet: Sheet) -> bool:
    """False if the grid has nothing for this step."""
    draft.phase = step.phase
    if rule_of(step) in (agree, roll_weather, report) and _result(draft, step, sheet):
        return True
    row = sheet.rows.get(answerer(draft, step))
    if row is None:
        return False
    with in_row(row_name(draft, row.player)):
        if roll_of(draft, step) and sheet.dice(row.player, step.phase):
            return _throw(draft, step, sheet, row)
        if rule_of(step) is roll_moves:
            return _move_as_written(draft, step, sheet, row)
        action = _ANSWERS[rule_of(step)](draft, step, sheet, row) if rule_of(step) in _ANSWERS else None
        if action:
            engine.answer(draft, step, action)
        return action is not None


def _throw(draft: Draft, step: Step, sheet: Sheet, row: PaperRow) -> bool:
    roll, faces = roll_of(draft, step), sheet.dice(row.player, step.phase)
    if roll is None or _jumps_the_queue(draft, step):
        return False
    sheet.change(row.player, dice=(row.dice or {}) | {step.phase: faces[roll.count :]})
    program, draft.dice = draft.dice, TableDice(faces[: roll.count])
    try:
        engine.answer(draft, step, RollDice())
    finally:
        draft.dice = program
    return True


def _jumps_the_queue(draft: Draft, step: Step) -> bool:
    """The next dice in a cell may be those of something earlier that is held up, such as another battle."""
    return any(
        step.player in deciders(draft, each)
        and step.phase == ("aftermath" if KINDS[each.kind].shared else each.phase)
        and (each.battle or 0, each.lane) < (step.battle or 0, step.lane)
        for each in holding_steps(draft)
    )


def _move_as_written(draft: Draft, step: Step, sheet: Sheet, row: PaperRow) -> bool:
    if row.moves is None or not (roll := march(draft, who(step))):
        return False
    armies = draft.in_field(who(step))
    best = roll.read((6,) * roll.count).totals
    furthest = {army.id: max(total, 0) for army, total in zip(armies, best, strict=True)}
    draft.drop(step)
    for key, name in row.moves.items():
        army = draft.armies[key]
        if not army.hex:
            raise Refusal("army_cannot_move", army=draft.army_name(key))
        if name != army.hex:
            put_army(draft, army, name)
            if key == row.tunnel:
                if not draft.traits(who(step), "tunnel"):
                    raise Refusal("cannot_tunnel")
                draft.edit(army, tunnelled=True)
            elif name not in draft.within(army.hex, furthest[key]):
                draft.warn("beyond_reach", army=draft.army_name(key), hex=name)
    warn_of_empty_home(draft, who(step))
    sheet.change(row.player, moves=None)
    if new := {key: reach for key, reach in furthest.items() if key not in (*sheet.paper.armies, *row.moves)}:
        draft.then("move_armies", player=step.player, armies=tuple(new), numbers=tuple(new.values()))
        draft.queue_next(step.lane, step.rank)
    return True


def _has_no_cell(draft: Draft, step: Step, sheet: Sheet) -> bool:
    """Whether it may be about an army that an event has raised since the grid was filled in, or a rival's."""
    return any(
        key not in sheet.paper.armies or draft.armies[key].player != step.player for key in step.armies
    )


def _likeliest(draft: Draft, step: Step, candidates: Sequence[Action]) -> Action:
    if len(candidates) > 1:
        draft.tell(chosen_for(draft, step, candidates[0]))
    return candidates[0]


def _place(draft: Draft, step: Step, sheet: Sheet, row: PaperRow) -> Action | None:
    places = dict(row.places or {})
    if (where := places.pop(army_of(draft, step).id, None)) is None:
        return None
    sheet.change(row.player, places=places)
    return ChooseHex(where)


def _move(draft: Draft, step: Step, sheet: Sheet, row: PaperRow) -> Action | None:
    if row.moves is None or draft.armies[step.armies[0]].player != row.player:
        return None
    moves = [
        Move(army, to, army == row.tunnel) for army, to in row.moves.items() if draft.armies[army].hex != to
    ]
    if not moves:
        sheet.change(row.player, moves=None)
        return None if _has_no_cell(draft, step, sheet) else Stay()
    # An army that comes home may be what lets another leave, so the legal ones go first.
    ways = (*moves, *(Move(each.army, each.to, tunnel=True) for each in moves))
    found = next((each for each in ways if each in options(draft, step)), moves[0])
    sheet.change(row.player, moves={army: to for army, to in row.moves.items() if army != found.army})
    return found


def _challenge(draft: Draft, step: Step, sheet: Sheet, row: PaperRow) -> Action | None:
    opponent, offered = row.challenge, options(draft, step)
    if opponent is UNSET:
        return None
    if opponent is None:
        if Pass() not in offered:
            raise Refusal("bound_to_challenge", options=tuple(each.label(draft, step) for each in offered))
        return Pass()
    fitting = [
        each
        for each in challenges_at(draft, step, opponent, row.hex)
        if each.army is None or row.army in (None, each.army)
    ]
    if not fitting:  # an open challenge on a hex of his own choosing, or one that the rules will refuse
        where = row.hex or draft.empire(who(step))[0]
        free = sorted(unengaged(draft, who(step)), key=lambda army: draft.atlas.distance(army.post, where))
        armies = [row.army] if row.army or not free else [army.id for army in free]
        return _likeliest(draft, step, [Challenge(opponent, where, army) for army in armies])
    if forced := [each for each in fitting if each.army is None]:
        return _likeliest(draft, step, forced) if len(forced) == 1 or sheet.paper.fill_in else None
    meeting = [each for each in fitting if not remoteness(draft, step, each)]
    return _likeliest(draft, step, meeting or fitting)


def _pick_army(draft: Draft, step: Step, sheet: Sheet, row: PaperRow) -> Action | None:
    """Beside a challenge, the cell names the army for that battle and no other."""
    challenger = battle_of(draft, step).players[0] == row.player
    named = ChooseArmy(row.army or 0)
    return (
        named
        if named in options(draft, step) and (challenger or not isinstance(row.challenge, int))
        else None
    )


def _expedition(draft: Draft, step: Step, sheet: Sheet, row: PaperRow) -> Action | None:
    if (cell := row.expeditions) is None:
        return None
    for army in dict.fromkeys((*cell, *step.armies)):
        task = cell.get(army, "nothing")
        if found := expeditions_for(draft, step, army, task):
            if len(found) > 1 and not sheet.paper.fill_in:
                return None
            if task not in (*VAGUE, task_of(found[0])):
                draft.warn("orders_no_task", army=draft.army_name(army), task=task_words(task))
                draft.warn("orders_why", why=message("order_reason.stand_off"))
            sheet.change(row.player, expeditions={key: each for key, each in cell.items() if key != army})
            return _likeliest(draft, step, found)
    for army, task in cell.items():
        if task not in VAGUE:
            raise Refusal("cannot_do_task", army=draft.army_name(army), task=task_words(task))
    return None if _has_no_cell(draft, step, sheet) else Stay()


def _result(draft: Draft, step: Step, sheet: Sheet) -> bool:
    battle, is_weather = battle_of(draft, step), rule_of(step) is roll_weather
    result = next((each for each in sheet.results if each.is_of(battle)), None)
    if result is None or (is_weather and sheet.dice(step.player, step.phase)):
        return False
    with in_row(result.title(draft)):
        points = (battle.agreed or draft.battle_points()) if result.points is None else result.points
        if result.result == "not_played":
            CallOffBattle(battle.id).apply(draft)
            repair(draft)
        elif rule_of(step) is agree:
            engine.answer(draft, step, Agree(points, result.storm))
        elif points != battle.agreed or result.storm > battle.storm:
            ChangeBattle(battle.id, points, result.storm or battle.storm).apply(draft)
        elif result.result and is_weather:
            draft.drop(step)  # the battle has been fought, in whatever weather
        elif result.result:
            winner = {"win": result.player, "loss": result.opponent}.get(result.result)
            losses = result.heroes_lost, result.duels_lost
            engine.answer(draft, step, Report(winner, result.forfeit, *losses, scores=result.scores))
    if result.result is None or draft.battles[battle.id].settled:
        sheet.results.remove(result)
    return True


_ANSWERS: dict[Callable[..., None], Callable[[Draft, Step, Sheet, PaperRow], Action | None]] = {
    place_army: _place,
    move: _move,
    challenge: _challenge,
    pick_army: _pick_army,
    expedition: _expedition,
}
