"""What holds for every kind of step."""

from contextlib import suppress
from copy import copy
from random import Random

import pytest

from campaign_kit.rules.badlands.actions import Claim, Move
from campaign_kit.rules.core.actions import ChooseHex, Report, Skip
from campaign_kit.rules.core.agenda import open_steps, options
from campaign_kit.rules.core.dice import RandomDice, TableDice
from campaign_kit.rules.core.engine import play
from campaign_kit.rules.core.messages import Refusal
from campaign_kit.rules.core.state import State
from tests.rules.invariants import broken_invariants
from tests.rules.wars import ASKED, at_random, examples, founded


@pytest.mark.parametrize("kind", ASKED)
def test_a_skip_leaves_no_dead_end_and_no_battle_unsettled(kind):
    state, step = examples()[0][kind]
    turn = state.turn
    while step and state.turn == turn:
        state = play(state, Skip(), TableDice(()), step=step).state
        step = next(iter(open_steps(state)), None)
        assert not list(broken_invariants(state))
    assert all(battle.settled for battle in state.battles_of_turn(turn))


def answers(state):
    """What is read through the state's indexes and caches."""
    return (
        [list(options(state, step)) for step in open_steps(state)],
        [
            (state.empire(key), state.traits(key, "move"), state.traits(key, "shelter"))
            for key in state.players
        ],
        [state.within(army.hex, 2) for army in state.armies.values() if army.hex],
    )


@pytest.mark.parametrize("kind", ASKED)
def test_neither_an_action_nor_a_refusal_alters_the_state_before_it(kind):
    state, step = examples()[0][kind]
    twin = State(**{name: copy(part) for name, part in state.parts().items()})
    for action in (*options(state, step)[:4], *options(state, step)[-2:], Skip()):
        after = play(state, action, RandomDice(Random(1)), step=step).state
        assert answers(after) == answers(State(**after.parts()))
        with suppress(Refusal):  # unneeded dice are refused only when all the work has been done
            play(state, action, TableDice((1,) * 20), step=step)
    assert state == twin
    assert answers(state) == answers(twin)


@pytest.mark.parametrize("kind", ASKED)
def test_an_answer_that_names_nothing_real_is_refused(kind):
    state, step = examples()[0][kind]
    for action in (ChooseHex("ZZ99"), Move(-1, "A1"), Claim(-1), Report(-1)):
        with pytest.raises(Refusal):
            play(state, action, TableDice(()), step=step)


def test_a_campaign_in_which_everything_is_skipped_still_ends():
    *_, (_, _, last) = at_random(founded(0), 0, skips=1)
    assert last.state.clock.over
