"""The turn and the phase, the campaign's end, its name and its house rules."""

from msgspec import UNSET, UnsetType

from .. import engine, limits, phases
from ..actions import Action, Edit, RollDice, Skip
from ..agenda import KINDS, open_steps, options, prompt
from ..fighting import call_off, edit_side
from ..game import Game
from ..messages import Message, Refusal, message
from ..phases.end_of_turn import clear_turn, end_season
from ..players import standings
from ..records import PHASES, Battle, Phase, Standing, Step
from ..repair import repair
from .fields import MOST_STEPS, given
from .people import settle

_FOUNDING = ("place_capital", "place_mine", "place_fortress")


class GoTo(Edit, frozen=True):
    """The start of a turn, or of one of its phases. The position stays: only undo takes things back."""

    turn: int
    phase: Phase = "citadel"

    def apply(self, game: Game) -> None:
        turn, left = limits.whole_number(self.turn, 1, limits.TURNS), game.clock
        if self.phase == "setup" and turn != 1:
            raise Refusal("setup_is_turn_one")
        game.log("went_to", turn=turn, phase=message(f"phase.{self.phase}"))
        unsettled = {step.player for step in game.steps.values() if step.kind == "place_capital"}
        _clear_agenda(game)
        for battle in list(game.battles.values()):
            self._leave(game, battle)
        if not game.standings and left.phase in ("setup", "citadel"):
            _carry_along(game, turn)
        elif turn > left.turn:
            self._pass_time(game)
        else:
            _turn_back(game, turn)
        game.amend("clock", turn=turn, over=False, winners=())
        phases.begin(game, self.phase)
        if self.phase != "setup":
            self._warn_of_gaps(game, {*game.players} if left.phase == "setup" else unsettled)

    def _leave(self, game: Game, battle: Battle) -> None:
        """A battle stays only if its phase is still to come in the same turn, or it was set for later."""
        due = PHASES.index(battle.phase)
        passed = (battle.turn, due) < (self.turn, PHASES.index(self.phase))
        abandoned = battle.turn == game.turn != self.turn and battle.kind != "finale"
        if not battle.settled and (passed or abandoned):
            call_off(game, battle)
        if (battle.turn, PHASES.index("aftermath")) < (self.turn, PHASES.index(self.phase)) or abandoned:
            for side in battle.sides:
                if side.rout:
                    edit_side(game, battle.id, side.player, rout=None)

    def _pass_time(self, game: Game) -> None:
        if game.turn not in game.standings:
            game.put(Standing(game.turn, standings(game)))
        length = game.rules.turns_per_season
        if (self.turn - 1) // length > (game.turn - 1) // length:
            afresh = (self.turn - 1) % length == 0 and PHASES.index(self.phase) <= PHASES.index("movement")
            in_field = [army for army in game.armies.values() if army.hex and not army.extra]
            end_season(game)
            if not afresh:  # nobody is about to place them, so they stay and the log does not say otherwise
                game.lines.pop()
                for army in in_field:
                    game.edit(army, hex=army.hex)
        clear_turn(game, self.turn)

    def _warn_of_gaps(self, game: Game, unsettled: set[int | None]) -> None:
        for player in list(game.players.values()):
            if player.id in unsettled and not player.left and not game.empire(player.id):
                game.warn("must_settle", player=player.name)
                settle(game, player.id)
            elif player.id in unsettled and not player.left and not game.capital(player.id):
                game.warn("no_capital", player=player.name)
        waiting = [a.id for a in game.armies.values() if game.plays(a.player) and not a.hex and not a.removed]
        if waiting and PHASES.index(self.phase) > PHASES.index("movement"):
            game.warn("armies_off_map", armies=tuple(map(game.army_name, waiting)))
        if game.turn > game.rules.turns:
            game.warn("past_the_end", count=game.rules.turns)


def _clear_agenda(game: Game) -> None:
    if game.clock.phase != "setup" and (dropped := open_steps(game)):
        game.log("dropped", what=tuple(prompt(game, step) for step in dropped))
    for step in list(game.steps.values()):
        game.drop(step)


def _carry_along(game: Game, turn: int) -> None:
    """Nothing has been played, so what was typed in for "this turn" is meant for the one she goes to."""
    for lasting in list(game.lasting.values()):
        if lasting.until == "turn":
            game.edit(lasting, turn=max(turn, lasting.turn + turn - game.turn))


def _turn_back(game: Game, turn: int) -> None:
    for standing in [each for each in game.standings.values() if each.id >= turn]:
        game.drop(standing)
    if turn < game.turn:
        for lasting in [each for each in game.lasting.values() if each.until == "turn"]:
            game.drop(lasting)
        for army in list(game.armies.values()):
            game.edit(army, retreated=False, tunnelled=False, faced=())


class ClosePhase(Edit, frozen=True):
    """Go on without what is missing: battles with no result are not played, and the rest is skipped.

    With `roll`, the program throws the dice that are owed. `turn` and `phase` guard against a second press.
    """

    turn: int
    phase: Phase
    roll: bool = False

    def apply(self, game: Game) -> None:
        if game.clock.over and not game.steps:
            raise Refusal("campaign_over")
        if not self._is_now(game):
            raise Refusal("phase_is_over")
        game.log("phase_closed", phase=message(f"phase.{self.phase}"))
        for key in sorted({step.battle for step in game.steps.values() if step.battle}):
            if not game.battles[key].settled and self.phase != "challenges":
                call_off(game, game.battles[key])
        repair(game)
        for _ in range(MOST_STEPS):
            engine.settle(game)
            if not game.steps or not self._is_now(game):
                return
            step = open_steps(game)[0]
            engine.answer(game, step, self._answer(game, step))

    def _answer(self, game: Game, step: Step) -> Action:
        if self.phase == "setup" and step.kind in _FOUNDING:  # skipping these would leave nobody in the game
            return options(game, step)[0]
        return RollDice() if self.roll and KINDS[step.kind].roll else Skip()

    def _is_now(self, game: Game) -> bool:
        return (game.turn, game.clock.phase) == (self.turn, self.phase)


class EndCampaign(Edit, frozen=True):
    """Now. With no `winners` the standings name them, also for a campaign that is over already."""

    winners: tuple[int, ...] = ()

    def apply(self, game: Game) -> None:
        named = tuple(dict.fromkeys(game.find("players", key).id for key in self.winners))
        _clear_agenda(game)
        for battle in [each for each in game.battles.values() if not each.settled]:
            call_off(game, battle)
        scores = game.put(Standing(game.turn, standings(game))).scores
        winners = named or tuple(score.player for score in scores if score.place == 1)
        game.amend("clock", phase="end_of_turn", over=True, winners=winners)
        game.log("victory", winners=tuple(map(game.name, winners)) or message("game.nobody"))


class SetAbout(Edit, frozen=True):
    """The campaign's name, and the deadline of the turn in the organiser's own words."""

    name: str | UnsetType = UNSET
    deadline: str | UnsetType = UNSET

    def apply(self, game: Game) -> None:
        if not given(self, "name", "deadline"):
            raise Refusal("nothing_to_change")
        if self.name is not UNSET:
            game.amend("about", name=limits.clean_name(self.name))
            game.log("campaign_renamed", name=game.about.name)
        if self.deadline is not UNSET:
            deadline = limits.optional_name(self.deadline)
            game.amend("about", deadline=deadline)
            game.log("deadline_set" if deadline else "deadline_lifted", deadline=deadline)


class SetHouseRules(Edit, frozen=True):
    """They hold from now on. What has been played stays as it was."""

    options: dict[str, bool | int | str]

    def apply(self, game: Game) -> None:
        old, new = game.rules, game.rules.changed(**self.options)
        changed = {
            name: getattr(new, name) for name in self.options if getattr(new, name) != getattr(old, name)
        }
        if not self.options:
            raise Refusal("nothing_to_change")
        game.amend("rules", **changed)
        for name in changed or self.options:
            game.log(
                "rule_set", rule=message(f"house_rule.{name}"), value=_rule_value(name, getattr(new, name))
            )
        if game.clock.over and new.turns > game.turn:
            game.warn("still_over", turn=game.turn + 1)
        elif new.turns < min(game.turn, old.turns):
            game.warn("past_the_end", count=new.turns)


def _rule_value(name: str, value: bool | int | str) -> Message | int:
    if isinstance(value, bool):
        value = "yes" if value else "no"
    return value if isinstance(value, int) else message(f"house_rule_value.{name}_{value}")
