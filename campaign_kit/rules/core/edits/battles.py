"""Any battle: declared by the organiser, changed, settled out of turn, or only written down."""

from collections.abc import Iterator
from typing import Any, ClassVar

from msgspec import UNSET, UnsetType, structs

from .. import limits
from ..actions import Edit, Report, battle_label, team_name
from ..draft import Draft
from ..fighting import (
    attach_effects,
    call_off,
    conclude_battle,
    declare,
    edit_side,
    move_to_turn,
    outdate_sizes,
    result_for,
)
from ..holders import holder_in, winner_names
from ..margins import with_grades
from ..members import with_members
from ..messages import Message, Refusal, message
from ..players import first_army
from ..records import Battle, Force, Side
from ..scores import odd_score, with_scores
from ..state import State
from ..vocabulary import Effect
from .fields import checked_effects, given
from .sides import Entrant, check_present, resided, sides_of, size


def _place(state: State, name: str | None) -> str | None:
    return None if name is None else state.find("hexes", name).id


def _status(sides: tuple[Side, ...], points: int | None) -> str:
    return "agreed" if points or all(side.agreed for side in sides) else "declared"


def _unsettled(state: State, key: int) -> Battle:
    battle = state.find("battles", key)
    if battle.settled:
        raise Refusal("battle_is_settled", battle=battle_label(state, key))
    return battle


def _rewards(battle: Battle) -> Message:
    return message("term.rewards", effects=tuple(message(f"effect.{each.name}") for each in battle.rewards))


def _tell_terms(draft: Draft, battle: Battle) -> None:
    terms = [
        message("term.side", player=draft.name(side.player), points=side.agreed or battle.agreed or "?")
        if not side.bonus
        else message(
            "term.side_with_bonus",
            player=draft.name(side.player),
            points=side.agreed or battle.agreed or "?",
            bonus=side.bonus,
        )
        for side in battle.sides
        if side.agreed or battle.agreed or side.bonus
    ]
    terms += [
        message(f"term.{key}")
        for key, on in (("no_cap", not battle.capped and draft.has("cap")), ("storm", battle.storm))
        if on
    ]
    if battle.rewards:
        terms.append(_rewards(battle))
    if terms:
        draft.log("battle_terms", terms=tuple(terms))
    if battle.storm and not draft.system.storms(draft, battle.turn):
        draft.warn("storm_out_of_season")


class AddBattle(Edit, frozen=True):
    """An extra battle, opened with its turn's others. A finale is by default for this season's last turn.

    `rewards` are effects, as on the victor's table, for each winner.
    """

    entrants: tuple[Entrant, ...]
    hex: str | None = None
    points: int | None = None
    capped: bool = True
    storm: bool = False
    finale: bool = False
    rewards: tuple[Effect, ...] = ()
    turn: int | None = None

    def apply(self, draft: Draft) -> None:
        if draft.clock.over:
            raise Refusal("campaign_over")
        usual = draft.rules.season_end(draft.turn) if self.finale else draft.turn
        turn = limits.whole_number(usual if self.turn is None else self.turn, draft.turn, limits.TURNS + 24)
        where = _place(draft, self.hex)
        entrants = (
            tuple(_with_general(draft, each) for each in self.entrants) if self.finale else self.entrants
        )
        sides = sides_of(draft, entrants, where)
        check_present(draft, sides)
        battle = declare(
            draft,
            sides,
            turn=turn,
            hex=where,
            kind="finale" if self.finale else "extra",
            status=_status(sides, self.points),
            agreed=size(self.points),
            capped=self.capped,
            storm=self.storm,
            rewards=checked_effects(draft, self.rewards, "rewards"),
        )
        draft.log("battle_added", battle=battle_label(draft, battle.id), turn=turn)
        _tell_terms(draft, battle)
        if turn > max(draft.rules.turns, draft.turn):
            draft.warn("battle_after_the_end", count=draft.rules.turns)


def _with_general(state: State, entrant: Entrant) -> Entrant:
    """A finale is not fought on the map, so it needs no army that is free or even there."""
    if entrant.army is not UNSET:
        return entrant
    return structs.replace(entrant, army=first_army(state, entrant.player))


class ChangeBattle(Edit, frozen=True):
    """A battle that has no result yet. Its players may change the agreed size and Storm of Magic."""

    battle: int
    points: int | UnsetType | None = UNSET
    storm: bool | UnsetType = UNSET
    hex: str | UnsetType | None = UNSET
    capped: bool | UnsetType = UNSET
    rewards: tuple[Effect, ...] | UnsetType = UNSET
    entrants: tuple[Entrant, ...] | UnsetType = UNSET

    is_ruling: ClassVar[bool] = False

    def open_to(self, state: State, player: int) -> bool:
        battle = state.battles.get(self.battle)
        if (
            battle is None
            or player not in battle.players
            or given(self, "hex", "capped", "rewards", "entrants")
        ):
            return False
        return self.storm is not True or battle.storm or bool(state.system.storms(state, battle.turn))

    def apply(self, draft: Draft) -> None:
        old = _unsettled(draft, self.battle)
        changes: dict[str, Any] = given(self, "storm", "capped")
        if self.points is not UNSET:
            changes.update(agreed=size(self.points), usual=False)
        if self.hex is not UNSET:
            changes["hex"] = _place(draft, self.hex)
        if self.rewards is not UNSET:
            changes["rewards"] = checked_effects(draft, self.rewards, "rewards")
        if self.entrants is not UNSET:
            changes["sides"] = resided(draft, old, self.entrants, changes.get("hex", old.hex))
        if not changes:
            raise Refusal("nothing_to_change")
        battle = structs.replace(old, **changes)
        battle = draft.put(structs.replace(battle, status=_status(battle.sides, battle.agreed)))
        draft.log("battle_changed", battle=battle_label(draft, battle.id))
        if battle.agreed != old.agreed:
            outdate_sizes(draft, battle)
        if lifted := tuple(_lifted(draft, old, battle)):
            draft.log("terms_lifted", terms=lifted)
        _tell_terms(draft, battle)
        if (battle.status, battle.players) != (old.status, old.players):  # `repair` opens it afresh
            for step in list(draft.steps.values()):
                if step.battle == battle.id and step.phase == draft.system.phase_of(battle):
                    draft.drop(step)
        if battle.sides != old.sides and any(step.battle == battle.id for step in draft.steps.values()):
            attach_effects(draft, battle)


def _lifted(state: State, old: Battle, new: Battle) -> Iterator[Message]:
    """What a change took away, which the battle's new terms cannot show."""
    if old.hex != new.hex or old.teams != new.teams:
        sides = tuple(team_name(state, team) for team in old.teams)
        yield message("term.old_sides_at" if old.hex else "term.old_sides", sides=sides, hex=old.hex or "")
    if old.agreed and old.agreed != new.agreed:
        yield message("game.points", count=old.agreed)
    if old.storm and not new.storm:
        yield message("term.storm")
    if new.capped and not old.capped:
        yield message("term.no_cap")
    if old.rewards and old.rewards != new.rewards:
        yield _rewards(old)
    now = {side.player: side for side in new.sides}
    for was, side in ((each, now[each.player]) for each in old.sides if each.player in now):
        if was.army is not None and was.army != side.army:
            yield message("term.army", army=state.army_name(was.army))
        if was.bonus and was.bonus != side.bonus:
            yield message("term.bonus", player=state.name(was.player), bonus=was.bonus)


class SetStandIn(Edit, frozen=True):
    """Somebody else plays this side, and the result is still its player's. An empty name takes that back."""

    battle: int
    player: int
    name: str

    def apply(self, draft: Draft) -> None:
        battle, player = draft.find("battles", self.battle), draft.find("players", self.player)
        if player.id not in battle.players:
            raise Refusal("not_in_battle", player=player.name)
        name = limits.optional_name(self.name)
        edit_side(draft, battle.id, player.id, stand_in=name)
        label = battle_label(draft, battle.id)
        draft.log("stands_in" if name else "no_stand_in", name=name, player=player.name, battle=label)


class SettleBattle(Edit, frozen=True):
    """A result or a forfeit in any phase, with its rolls to follow. `points` agrees the size as well."""

    battle: int
    report: Report
    points: int | None = None

    is_ruling: ClassVar[bool] = False

    is_play: ClassVar[bool] = True

    def apply(self, draft: Draft) -> None:
        battle = _unsettled(draft, self.battle)
        if battle.postponed and battle.turn > draft.turn:  # it was fought in time after all
            battle = move_to_turn(draft, battle, draft.turn)
        if battle.turn != draft.turn:
            raise Refusal("battle_is_later", turn=battle.turn)
        for side in battle.sides:
            if not side.heroes and draft.before(draft.system.bonus_phase):
                edit_side(draft, battle.id, side.player, heroes=draft.heroes_in(side.army))
        attach_effects(draft, draft.battles[battle.id])
        battle = draft.edit(battle, agreed=size(self.points) or battle.agreed)
        conclude_battle(draft, battle, self.report)


class CallOffBattle(Edit, frozen=True):
    """Not played: as if there had been no challenge."""

    battle: int

    is_ruling: ClassVar[bool] = False

    def apply(self, draft: Draft) -> None:
        call_off(draft, _unsettled(draft, self.battle))


class RecordBattle(Edit, frozen=True):
    """Only written down, with no rolls. Each entrant's `points` is what he fielded."""

    entrants: tuple[Entrant, ...]
    winner: int | None = None
    draw: bool = False
    hex: str | None = None
    turn: int | None = None
    date: str = ""
    story: str = ""
    scores: tuple[tuple[int, int], ...] = ()

    def doubts(self, state: State) -> Message | None:
        is_decided = self.draw or self.winner in state.players
        return odd_score(state, self.winner, self.scores) if is_decided else None

    def apply(self, draft: Draft) -> None:
        if self.draw and self.winner is not None:
            raise Refusal("won_and_drawn")
        unarmed = (structs.replace(e, army=None) if e.army is UNSET else e for e in self.entrants)
        sides = sides_of(draft, tuple(unarmed), None)
        if self.winner is not None and all(side.player != self.winner for side in sides):
            raise Refusal("winner_not_in_battle")
        decided = self.draw or self.winner is not None
        battle = declare(
            draft,
            sides,
            turn=limits.whole_number(draft.turn if self.turn is None else self.turn, 1, limits.TURNS),
            hex=_place(draft, self.hex),
            kind="recorded",
            status="fought" if decided else "not_played",
            capped=False,
            date=limits.clean_text(self.date),
            story=limits.clean_text(self.story),
            reported_by=draft.author,
        )
        for side in sides:
            points = limits.whole_number(side.agreed, 1, limits.POINTS)
            result = result_for(battle, side, self.winner) if decided else None
            force = Force(points, (), (), points)
            holder = holder_in(draft.players[side.player], battle.turn)
            member = side.member or (holder.name if holder else "")
            battle = edit_side(
                draft, battle.id, side.player, result=result, force=force, bonus=0, member=member
            )
        battle = with_scores(draft, with_members(draft, battle, ()), self.scores)
        battle = draft.put(with_grades(draft, battle))
        draft.log("battle_recorded", battle=battle_label(draft, battle.id), outcome=outcome_of(draft, battle))
        if odd := self.doubts(draft):
            draft.warn("odd_score", what=odd)
        _tell_terms(draft, structs.replace(battle, capped=True))


def outcome_of(state: State, battle: Battle) -> Message:
    winners = winner_names(state, battle)
    key = battle.status if battle.status != "fought" else "won" if winners else "drawn"
    return message(f"battle_outcome.{key}", winners=winners)
