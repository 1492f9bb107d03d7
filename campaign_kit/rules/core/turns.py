"""From phase to phase, from turn to turn, and the campaign's end."""

from .actions import battle_label
from .draft import Draft
from .effects.own import pay_incomes
from .fates import phase_ends
from .fighting import call_off
from .messages import message
from .own_tables import roll_for_turn
from .players import leading, standings
from .records import Halt, Standing
from .state import State

_MAIN_LANE = 0


def begin(draft: Draft, phase: str) -> None:
    """The agenda must be empty, but for what can wait."""
    draft.amend("clock", phase=phase)
    draft.phase = phase
    if phase == draft.phases[0]:
        pay_incomes(draft)
        roll_for_turn(draft)
    draft.system.phase(phase).begin(draft)
    draft.queue_next(_MAIN_LANE)


def begin_next(draft: Draft) -> None:
    system, names = draft.system, draft.system.phase_names
    phase_ends(draft)
    if draft.clock.phase != names[-1]:
        begin(draft, names[system.order(draft.clock.phase) + 1])
        return
    draft.phase = names[-1]
    if draft.turn < draft.rules.turns and system.is_won(draft):
        win_early(draft)
        return
    system.pass_time(draft, draft.turn + 1, names[1])
    clear_turn(draft, draft.turn + 1)
    if draft.turn >= draft.rules.turns:
        end_campaign(draft)
    else:
        draft.put(Standing(draft.turn, standings(draft)))
        draft.amend("clock", turn=draft.turn + 1)
        begin(draft, names[1])


def clear_turn(draft: Draft, next_turn: int) -> None:
    """Forget what held only until `next_turn`."""
    _lift_deadline(draft)
    for lasting in list(draft.lasting.values()):
        if lasting.until == "turn" and lasting.turn < next_turn:
            draft.drop(lasting)


def _lift_deadline(draft: Draft) -> None:
    if deadline := draft.about.deadline:
        draft.amend("about", deadline="")
        draft.log("deadline_lapsed", deadline=deadline)


def win_early(draft: Draft, named: tuple[int, ...] = (), fallen: int | None = None) -> None:
    """Play stops where it is, and nothing is thrown away that `review_halt` would need."""
    battles = {each.id: each.status for each in draft.battles.values() if not each.settled}
    effects = tuple((each.id, each.battle) for each in draft.lasting.values() if each.battle in battles)
    halt = Halt(draft.clock.phase, fallen, tuple(battles.items()), effects, draft.about.deadline)
    for key in battles:
        call_off(draft, draft.battles[key])
    _lift_deadline(draft)
    end_campaign(draft, named)
    draft.amend("clock", halt=halt)


def keep_halted(draft: Draft, before: State) -> None:
    """Spoils that a victory left untaken stay so, although a correction has given them afresh."""
    untaken = {(each.battle, each.player) for each in before.steps.values() if each.halted and each.spoil}
    for step in [each for each in draft.steps.values() if (each.battle, each.player) in untaken]:
        if step.id not in before.steps:
            draft.edit(step, halted=True)


def review_halt(draft: Draft) -> bool:
    """If the early victory no longer stands, play goes on from where it stopped. Says whether it does."""
    halt = draft.clock.halt
    if not halt or draft.system.is_won(draft) or (halt.fallen and not draft.plays(halt.fallen)):
        return False
    draft.log("victory_undone")
    draft.amend("clock", phase=halt.phase, over=False, winners=(), decreed=False, halt=None)
    draft.amend("about", deadline=draft.about.deadline or halt.deadline)
    draft.phase = halt.phase
    draft.drop(draft.standings[draft.turn])
    for step in [each for each in draft.steps.values() if each.halted]:
        draft.edit(step, halted=False)
    for key, status in halt.battles:
        if not draft.battles[key].played:  # a correction may have given it a result since
            draft.edit(draft.battles[key], status=status)
            draft.log("battle_reopened", battle=battle_label(draft, key))
    for key, battle in halt.effects:
        if key in draft.lasting:
            draft.edit(draft.lasting[key], battle=battle)
    return True


def end_campaign(draft: Draft, named: tuple[int, ...] = ()) -> None:
    """The standings name the winners, unless they are `named`. Whatever step is open stays so."""
    scores = draft.put(Standing(draft.turn, standings(draft))).scores
    winners = named or leading(scores)
    last = draft.system.phase_names[-1]
    draft.amend("clock", phase=last, over=True, winners=winners, decreed=bool(named), halt=None)
    draft.log("victory", winners=tuple(map(draft.name, winners)) or message("game.nobody"))
