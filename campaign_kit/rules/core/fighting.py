"""A battle's life: declared, opened for its players to settle, and concluded or called off."""

from collections.abc import Collection, Iterable
from typing import Any

from msgspec import structs

from . import tray
from .actions import Agree, Report, battle_label
from .draft import Draft
from .forces import bearing_on, cap_on, forces, must_take_part, over_size
from .holders import winner_names
from .limits import PHOTOS, POINTS, clean_text, whole_number
from .margins import with_grades
from .members import with_members
from .messages import Refusal
from .records import Battle, Result, Side
from .scores import odd_result, score_line, with_scores
from .state import State


def declare(draft: Draft, sides: tuple[Side, ...], **details: Any) -> Battle:
    """Add a battle. If its phase is already under way, `repair` opens it."""
    number = max((battle.number for battle in draft.battles.values()), default=0) + 1
    return draft.put(Battle(draft.new_id(), number, details.pop("turn", draft.turn), sides, **details))


def side_of(state: State, player: int, team: int, army: int | None) -> Side:
    return Side(player, team, army, state.heroes_in(army))


def edit_side(draft: Draft, battle: int, player: int, /, **changes: Any) -> Battle:
    record = draft.battles[battle]
    sides = (structs.replace(side, **changes) if side.player == player else side for side in record.sides)
    return draft.edit(record, sides=tuple(sides))


def attach_effects(draft: Draft, battle: Battle) -> None:
    """Give this battle the "next battle" effects that no earlier one has taken."""
    for lasting in list(draft.lasting.values()):
        if lasting.until != "battle" or lasting.battle is not None or lasting.player not in battle.players:
            continue
        side = battle.side(lasting.player)
        if lasting.army in (None, side.army) and (lasting.hero is None or lasting.hero in side.heroes):
            draft.edit(lasting, battle=battle.id)


def open_battle(draft: Draft, battle: Battle) -> None:
    if battle.kind == "finale" or battle.postponed:  # it may have been set turns ago
        for side in battle.sides:
            battle = edit_side(draft, battle.id, side.player, heroes=draft.heroes_in(side.army))
    attach_effects(draft, battle)
    if battle.status == "declared" and (points := draft.usual_size(battle.turn)):
        battle = draft.edit(battle, agreed=points, status="agreed", usual=True)
        warn_of_size(draft, battle)
    kind = "agree" if battle.status == "declared" else "await_result"
    draft.aside(kind, draft.system.phase_of(battle), player=battle.sides[0].player, battle=battle.id)


def warn_of_size(draft: Draft, battle: Battle) -> None:
    for side in battle.sides:
        if warning := over_size(draft, battle, side):
            draft.tell(warning)


def move_to_turn(draft: Draft, battle: Battle, turn: int) -> Battle:
    """With the lumps of points that it was given."""
    for lump in [each for each in draft.lasting.values() if (each.battle, each.until) == (battle.id, "turn")]:
        draft.edit(lump, turn=turn)
    return draft.edit(battle, turn=turn)


def call_off(draft: Draft, battle: Battle) -> None:
    """As if there had been no challenge: its effects are kept for another battle."""
    draft.edit(battle, status="not_played")
    for lasting in list(draft.lasting.values()):
        if lasting.battle == battle.id:
            draft.edit(lasting, battle=None)
    draft.log("not_played", battle=battle_label(draft, battle.id))


def result_for(battle: Battle, side: Side, winner: int | None) -> Result:
    if winner is None:
        return "draw"
    return "win" if side.team == battle.side(winner).team else "loss"


def photo_fields(names: Iterable[str]) -> dict[str, Any]:
    """A battle's fields for these photographs, less blanks and repeats."""
    photos = tuple(dict.fromkeys(filter(None, map(clean_text, names))))
    if len(photos) > PHOTOS:
        raise Refusal("too_many_photos", most=PHOTOS)
    return {"photo": photos[0] if photos else "", "more_photos": photos[1:]}


def with_story(battle: Battle, author: str, words: str) -> Battle:
    """After whatever has been told of it."""
    if not (words := clean_text(words)):
        return battle
    story = clean_text("\n\n".join(filter(None, (battle.story, words))))
    return structs.replace(battle, story=story, signed=(*battle.signatures, (author, len(story))))


def has_story(battle: Battle, author: str, words: str) -> bool:
    """One that is not signed may be several people's."""
    return any(words == told if by == author else not by and words in told for by, told in battle.stories)


def without_stories(battle: Battle, dropped: Collection[tuple[str, str]]) -> Battle:
    """Each as (author, words)."""
    kept = [each for each in battle.stories if each not in dropped]
    if len(kept) == len(battle.stories):
        return battle
    battle = structs.replace(battle, story="", signed=())
    for author, words in kept:
        battle = with_story(battle, author, words)
    return battle


def conclude_battle(draft: Draft, battle: Battle, report: Report) -> None:
    _check(battle, report)
    battle = with_members(draft, battle, report.members)
    fielded = forces(draft, battle, battle.agreed or draft.battle_points(battle.turn))
    assert fielded
    sides = tuple(
        structs.replace(
            side,
            result=result_for(battle, side, report.winner),
            force=force,
            units=() if report.forfeit else _lock_named_units(draft, side),
            spent=bearing_on(draft, battle, side),
            heroes_lost=tuple(hero for hero in side.heroes if hero in report.heroes_lost),
            duels_lost=tuple(hero for hero in side.heroes if hero in report.duels_lost),
        )
        for side, force in zip(battle.sides, fielded, strict=True)
    )
    battle = structs.replace(
        battle,
        sides=sides,
        status="forfeit" if report.forfeit else "fought",
        date=clean_text(report.date),
        reported_by=draft.author,
        cap=cap_on(draft, battle),
        margin=0 if report.winner is None else whole_number(report.margin, 0, POINTS),
        **photo_fields((report.photo, *report.more_photos)),
    )
    battle = with_grades(draft, with_scores(draft, battle, report.scores))
    battle = draft.put(with_story(battle, draft.author, report.story))
    winners = winner_names(draft, battle)
    outcome = "forfeited" if report.forfeit else "won" if winners else "drawn"
    draft.log(outcome, battle=battle_label(draft, battle.id), winners=winners)
    if report.scores:
        draft.log("scored", score=score_line(battle))
    if odd := odd_result(draft, battle):
        draft.warn("odd_score", what=odd)
    for side in sides:
        for lasting in side.spent:
            draft.drop(lasting)
    draft.system.toll(draft, battle)
    draft.system.aftermath(draft, battle)
    draft.system.reward(draft, battle)


def _check(battle: Battle, report: Report) -> None:
    if report.winner is not None and report.winner not in battle.players:
        raise Refusal("winner_not_in_battle")
    present = [hero for side in battle.sides for hero in side.heroes]
    if any(hero not in present for hero in (*report.heroes_lost, *report.duels_lost)):
        raise Refusal("hero_not_in_battle")
    if report.forfeit and (report.winner is None or report.heroes_lost or report.duels_lost):
        raise Refusal("bad_forfeit")


def _lock_named_units(draft: Draft, side: Side) -> tuple[int, ...]:
    present = must_take_part(draft, side)
    for unit in present:
        # A regiment that a table named in an army with no roster is a blank line, for its player to fill in.
        if not unit.locked and (unit.points or unit.equipment or unit.models > 1):
            draft.edit(unit, locked=True)
    return tuple(unit.id for unit in present)


def outdate_sizes(draft: Draft, battle: Battle) -> None:
    """Its size has just been set, so another that waits in the tray must not undo that."""
    size = battle.agreed
    tray.outdate(
        draft, battle.players, ("size", battle.id, 0), lambda s: tray.read(s.meaning, Agree).points == size
    )
