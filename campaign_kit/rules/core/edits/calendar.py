"""The turn and the phase, the campaign's end, its name and its house rules."""

from collections.abc import Container
from typing import ClassVar

from msgspec import UNSET, Struct, UnsetType

from .. import deputy, engine, limits
from ..actions import Edit, Skip, battle_label
from ..agenda import KINDS, holding_steps, open_steps, prompt
from ..draft import Draft
from ..fighting import call_off
from ..house_rules import Option, value_words
from ..margins import keep_grades, provide_table
from ..messages import Message, Refusal, message
from ..orders import orders_of
from ..players import standings
from ..records import EARLIER, LOOK_NAMES, SETUP, USUAL_RECOVERY, Standing
from ..repair import repair
from ..setup import unsettled
from ..state import State
from ..turns import begin, clear_turn, end_campaign
from .fields import MOST_STEPS, given
from .post import settle_reported


class GoTo(Edit, frozen=True):
    """The start of a turn, or of one of its phases. The position stays: only undo takes things back."""

    turn: int
    phase: str = ""

    def apply(self, draft: Draft) -> None:
        turn, system = limits.whole_number(self.turn, 1, limits.TURNS), draft.system
        phase = system.phase(self.phase or system.phase_names[1]).name
        if phase == SETUP and turn != 1:
            raise Refusal("setup_is_turn_one")
        if self.phase in draft.off:
            raise Refusal("part_is_off", part=message(f"phase.{phase}"))
        draft.log("went_to", turn=turn, phase=message(f"phase.{self.phase or draft.phases[0]}"))
        for orders in [each for player in draft.players for each in orders_of(draft, player)]:
            for lapsed in system.orders.passed_over(draft, orders, turn, phase) if system.orders else ():
                draft.tell(lapsed)
        newcomers = {*draft.players} if draft.setting_up else unsettled(draft)
        _clear_agenda(draft)
        # A battle stays only if its phase is still to come in the same turn, or it was set for later.
        for battle in [each for each in draft.battles.values() if not each.settled]:
            passed = (battle.turn, system.order(system.phase_of(battle))) < (turn, system.order(phase))
            if passed or (battle.turn == draft.turn != turn and battle.kind != "finale"):
                call_off(draft, battle)
        if nothing_played(draft):
            _carry_along(draft, turn)
            draft.amend("clock", turn=turn)  # no time has passed
        elif turn > draft.turn:
            draft.put(draft.standings.get(draft.turn) or Standing(draft.turn, standings(draft)))
            clear_turn(draft, turn)
        else:
            _turn_back(draft, turn)
        system.pass_time(draft, turn, phase)
        draft.amend("clock", turn=turn, over=False, winners=(), decreed=False, halt=None)
        begin(draft, phase)
        if phase != SETUP:
            _warn_of_gaps(draft, newcomers)


def _warn_of_gaps(draft: Draft, newcomers: Container[object]) -> None:
    for player in [each for each in draft.players.values() if each.id in newcomers and not each.left]:
        if not draft.empire(player.id):
            draft.warn("must_settle", player=player.name)
            draft.system.settle(draft, player.id)
        elif not draft.capital(player.id):
            draft.warn("no_capital", player=player.name)
    if draft.turn > draft.rules.turns:
        draft.warn("past_the_end", count=draft.rules.turns)


def _clear_agenda(draft: Draft) -> None:
    if not draft.setting_up and (dropped := open_steps(draft)):
        draft.log("dropped", what=tuple(prompt(draft, step) for step in dropped))
    for step in list(draft.steps.values()):
        draft.drop(step)


def nothing_played(state: State) -> bool:
    """A new campaign may run by itself into its second phase, or the first that is not off."""
    last = 1 if any(deed.roll for deed in state.deeds.values()) else 2
    last = max(last, state.system.order(state.phases[0]))
    early = state.system.order(state.clock.phase) <= last and state.before(state.system.battle_phase)
    return early and not state.standings


def _carry_along(draft: Draft, turn: int) -> None:
    """Nothing has been played, so what was typed in for "this turn" is meant for the one she goes to."""
    for lasting in list(draft.lasting.values()):
        if lasting.until == "turn":
            draft.edit(lasting, turn=max(turn, lasting.turn + turn - draft.turn))
    if turn <= draft.turn:
        return
    for hero in [each for each in draft.heroes.values() if each.status == "recovering" and each.back <= turn]:
        if hero.back == turn != draft.turn + USUAL_RECOVERY:  # she typed this very turn
            draft.edit(hero, status="active", back=0)
            draft.log("recovered", hero=hero.name)
        else:
            back = draft.edit(hero, back=hero.back + turn - draft.turn).back
            draft.log("recovering", hero=hero.name, turn=back)
    for record in (*draft.deeds.values(), *draft.items.values()):
        draft.edit(record, turn=EARLIER)


def _turn_back(draft: Draft, turn: int) -> None:
    for standing in [each for each in draft.standings.values() if each.id >= turn]:
        draft.drop(standing)
    if turn < draft.turn:
        for lasting in [each for each in draft.lasting.values() if each.until == "turn"]:
            draft.drop(lasting)


class Missing(Struct):
    """What closing a phase goes on without."""

    battles: list[Message] = []
    choices: list[Message] = []
    rolls: list[Message] = []


class ClosePhase(Edit, frozen=True):
    """Go on without what is missing: battles with no result are not played; the program chooses.

    Dice that are owed are skipped, or with `roll` thrown. `turn` and `phase` guard against a second press.
    """

    turn: int
    phase: str
    roll: bool = False

    is_ruling: ClassVar[bool] = False

    is_play: ClassVar[bool] = True

    def apply(self, draft: Draft) -> None:
        self.close(draft)

    def close(self, draft: Draft) -> Missing:
        missing = Missing()
        if draft.clock.over and not holding_steps(draft):
            raise Refusal("campaign_over")
        if not self._is_now(draft):
            raise Refusal("phase_is_over")
        draft.log("phase_closed", phase=message(f"phase.{self.phase}"))
        self._follow_paper(draft)
        if not self._is_now(draft):
            return missing
        for key in sorted({step.battle for step in draft.to_come.values() if step.battle}):
            if draft.before(draft.system.bonus_phase):
                break
            settle_reported(draft, draft.battles[key])
            if not draft.battles[key].settled:
                missing.battles.append(battle_label(draft, key))
                call_off(draft, draft.battles[key])
        repair(draft)
        for _ in range(MOST_STEPS):
            engine.settle(draft)
            self._follow_paper(draft)
            if not holding_steps(draft) or not self._is_now(draft):
                break
            step = holding_steps(draft)[0]
            if deputy.follow(draft, step):
                continue
            is_roll = KINDS[step.kind].roll is not None
            (missing.rolls if is_roll else missing.choices).append(prompt(draft, step))
            if (is_roll and not self.roll) or not engine.answer_for(draft, step):
                engine.answer(draft, step, Skip())
        return missing

    def _follow_paper(self, draft: Draft) -> None:
        for _ in range(MOST_STEPS):
            if not (self._is_now(draft) and draft.system.follow_paper(draft)):
                return

    def _is_now(self, draft: Draft) -> bool:
        return (draft.turn, draft.clock.phase) == (self.turn, self.phase)


class EndCampaign(Edit, frozen=True):
    """Now. With no `winners` the standings name them, also for a campaign that is over already."""

    winners: tuple[int, ...] = ()

    def apply(self, draft: Draft) -> None:
        named = tuple(dict.fromkeys(draft.find("players", key).id for key in self.winners))
        _clear_agenda(draft)
        for battle in [each for each in draft.battles.values() if not each.settled]:
            call_off(draft, battle)
        end_campaign(draft, named)


class SetAbout(Edit, frozen=True):
    """The campaign's name and look, and the deadline of the turn in the organiser's own words."""

    name: str | UnsetType = UNSET
    deadline: str | UnsetType = UNSET
    look: str | UnsetType = UNSET

    def apply(self, draft: Draft) -> None:
        if not given(self, "name", "deadline", "look"):
            raise Refusal("nothing_to_change")
        if self.name is not UNSET:
            draft.amend("about", name=limits.clean_name(self.name))
            draft.log("campaign_renamed", name=draft.about.name)
        if self.deadline is not UNSET:
            deadline = limits.optional_name(self.deadline)
            draft.amend("about", deadline=deadline)
            draft.log("deadline_set" if deadline else "deadline_lifted", deadline=deadline)
        if self.look is not UNSET:
            if self.look not in LOOK_NAMES:
                raise Refusal("unknown_look", look=str(self.look)[:40], known=LOOK_NAMES)
            draft.amend("about", look=self.look)
            draft.log("look_set", look=message(f"look.{self.look}"))


class SetHouseRules(Edit, frozen=True):
    """They hold from now on. What has been played stays as it was."""

    options: dict[str, Option]

    def apply(self, draft: Draft) -> None:
        old, new = draft.rules, draft.rules.changed(**self.options)
        changed = {
            name: getattr(new, name)
            for name in new.__struct_fields__
            if getattr(new, name) != getattr(old, name)
        }
        if not self.options:
            raise Refusal("nothing_to_change")
        if (new.scored, new.rewards_by) != (old.scored, old.rewards_by):
            keep_grades(draft)
        draft.amend("rules", **changed)
        provide_table(draft)
        for name in changed or self.options:
            draft.log(
                "rule_set", rule=message(f"house_rule.{name}"), value=value_words(name, getattr(new, name))
            )
        draft.system.adapt(draft, old)
        if draft.clock.over and new.turns > draft.turn:
            draft.warn("still_over", turn=draft.turn + 1)
        elif new.turns < min(draft.turn, old.turns):
            draft.warn("past_the_end", count=new.turns)
