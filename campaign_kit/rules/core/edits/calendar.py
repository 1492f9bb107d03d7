"""The turn and the phase, the campaign's end, its name and its house rules."""

from msgspec import UNSET, Struct, UnsetType

from ...badlands import phases
from ...badlands.end_of_turn import clear_turn, end_season
from .. import engine, limits
from ..actions import Edit, Skip, battle_label
from ..agenda import KINDS, open_steps, prompt
from ..draft import Draft
from ..fighting import call_off, edit_side
from ..messages import Message, Refusal, message
from ..players import leading, standings
from ..records import EARLIER, PHASES, USUAL_RECOVERY, Battle, Phase, Standing
from ..repair import repair
from ..state import State
from .fields import MOST_STEPS, given
from .people import settle


class GoTo(Edit, frozen=True):
    """The start of a turn, or of one of its phases. The position stays: only undo takes things back."""

    turn: int
    phase: Phase = "citadel"

    def apply(self, draft: Draft) -> None:
        turn, left = limits.whole_number(self.turn, 1, limits.TURNS), draft.clock
        if self.phase == "setup" and turn != 1:
            raise Refusal("setup_is_turn_one")
        draft.log("went_to", turn=turn, phase=message(f"phase.{self.phase}"))
        unsettled = {step.player for step in draft.steps.values() if step.kind == "place_capital"}
        _clear_agenda(draft)
        for battle in list(draft.battles.values()):
            self._leave(draft, battle)
        if _nothing_played(draft):
            _carry_along(draft, turn)
        elif turn > left.turn:
            self._pass_time(draft)
        else:
            _turn_back(draft, turn)
        draft.amend("clock", turn=turn, over=False, winners=(), decreed=False)
        phases.begin(draft, self.phase)
        if self.phase != "setup":
            self._warn_of_gaps(draft, {*draft.players} if left.phase == "setup" else unsettled)

    def _leave(self, draft: Draft, battle: Battle) -> None:
        """A battle stays only if its phase is still to come in the same turn, or it was set for later."""
        due = PHASES.index(battle.phase)
        passed = (battle.turn, due) < (self.turn, PHASES.index(self.phase))
        abandoned = battle.turn == draft.turn != self.turn and battle.kind != "finale"
        if not battle.settled and (passed or abandoned):
            call_off(draft, battle)
        if (battle.turn, PHASES.index("aftermath")) < (self.turn, PHASES.index(self.phase)) or abandoned:
            for side in battle.sides:
                if side.rout:
                    edit_side(draft, battle.id, side.player, rout=None)

    def _pass_time(self, draft: Draft) -> None:
        if draft.turn not in draft.standings:
            draft.put(Standing(draft.turn, standings(draft)))
        length = draft.rules.turns_per_season
        if (self.turn - 1) // length > (draft.turn - 1) // length:
            afresh = (self.turn - 1) % length == 0 and PHASES.index(self.phase) <= PHASES.index("movement")
            in_field = [army for army in draft.armies.values() if army.hex and not army.extra]
            end_season(draft)
            if not afresh:  # nobody is about to place them, so they stay and the log does not say otherwise
                draft.lines.pop()
                for army in in_field:
                    draft.edit(army, hex=army.hex)
        clear_turn(draft, self.turn)

    def _warn_of_gaps(self, draft: Draft, unsettled: set[int | None]) -> None:
        for player in list(draft.players.values()):
            if player.id in unsettled and not player.left and not draft.empire(player.id):
                draft.warn("must_settle", player=player.name)
                settle(draft, player.id)
            elif player.id in unsettled and not player.left and not draft.capital(player.id):
                draft.warn("no_capital", player=player.name)
        waiting = [
            a.id for a in draft.armies.values() if draft.plays(a.player) and not a.hex and not a.removed
        ]
        if waiting and PHASES.index(self.phase) > PHASES.index("movement"):
            draft.warn("armies_off_map", armies=tuple(map(draft.army_name, waiting)))
        if draft.turn > draft.rules.turns:
            draft.warn("past_the_end", count=draft.rules.turns)


def _clear_agenda(draft: Draft) -> None:
    if draft.clock.phase != "setup" and (dropped := open_steps(draft)):
        draft.log("dropped", what=tuple(prompt(draft, step) for step in dropped))
    for step in list(draft.steps.values()):
        draft.drop(step)


def _nothing_played(state: State) -> bool:
    rolled = any(deed.roll for deed in state.deeds.values()) and state.clock.phase == "events"
    return not state.standings and state.clock.phase in ("setup", "citadel", "events") and not rolled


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
        for army in list(draft.armies.values()):
            draft.edit(army, retreated=False, tunnelled=False, faced=())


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
    phase: Phase
    roll: bool = False

    def apply(self, draft: Draft) -> None:
        self.close(draft)

    def close(self, draft: Draft) -> Missing:
        missing = Missing()
        if draft.clock.over and not draft.steps:
            raise Refusal("campaign_over")
        if not self._is_now(draft):
            raise Refusal("phase_is_over")
        draft.log("phase_closed", phase=message(f"phase.{self.phase}"))
        for key in sorted({step.battle for step in draft.steps.values() if step.battle}):
            if not draft.battles[key].settled and self.phase != "challenges":
                missing.battles.append(battle_label(draft, key))
                call_off(draft, draft.battles[key])
        repair(draft)
        for _ in range(MOST_STEPS):
            engine.settle(draft)
            if not draft.steps or not self._is_now(draft):
                break
            step = open_steps(draft)[0]
            if engine.follow_orders(draft, step):
                continue
            is_roll = KINDS[step.kind].roll is not None
            (missing.rolls if is_roll else missing.choices).append(prompt(draft, step))
            if (is_roll and not self.roll) or not engine.answer_for(draft, step):
                engine.answer(draft, step, Skip())
        return missing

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
        scores = draft.put(Standing(draft.turn, standings(draft))).scores
        winners = named or leading(scores)
        draft.amend("clock", phase="end_of_turn", over=True, winners=winners, decreed=bool(named))
        draft.log("victory", winners=tuple(map(draft.name, winners)) or message("game.nobody"))


class SetAbout(Edit, frozen=True):
    """The campaign's name, and the deadline of the turn in the organiser's own words."""

    name: str | UnsetType = UNSET
    deadline: str | UnsetType = UNSET

    def apply(self, draft: Draft) -> None:
        if not given(self, "name", "deadline"):
            raise Refusal("nothing_to_change")
        if self.name is not UNSET:
            draft.amend("about", name=limits.clean_name(self.name))
            draft.log("campaign_renamed", name=draft.about.name)
        if self.deadline is not UNSET:
            deadline = limits.optional_name(self.deadline)
            draft.amend("about", deadline=deadline)
            draft.log("deadline_set" if deadline else "deadline_lifted", deadline=deadline)


class SetHouseRules(Edit, frozen=True):
    """They hold from now on. What has been played stays as it was."""

    options: dict[str, bool | int | str]

    def apply(self, draft: Draft) -> None:
        old, new = draft.rules, draft.rules.changed(**self.options)
        changed = {
            name: getattr(new, name) for name in self.options if getattr(new, name) != getattr(old, name)
        }
        if not self.options:
            raise Refusal("nothing_to_change")
        draft.amend("rules", **changed)
        for name in changed or self.options:
            draft.log(
                "rule_set", rule=message(f"house_rule.{name}"), value=_rule_value(name, getattr(new, name))
            )
        if draft.clock.over and new.turns > draft.turn:
            draft.warn("still_over", turn=draft.turn + 1)
        elif new.turns < min(draft.turn, old.turns):
            draft.warn("past_the_end", count=new.turns)


def _rule_value(name: str, value: bool | int | str) -> Message | int:
    if isinstance(value, bool):
        value = "yes" if value else "no"
    return value if isinstance(value, int) else message(f"house_rule_value.{name}_{value}")
