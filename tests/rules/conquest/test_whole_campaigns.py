"""No dead end, broken invariant or missing phrase, whatever the options and whoever answers."""

import pytest

from campaign_kit.analysis.simulation import play_out
from campaign_kit.rules.core.agenda import KINDS, open_steps, options, sensible
from campaign_kit.rules.core.counters import count_of
from campaign_kit.words import LANGUAGES, say
from tests.rules.conquests import PRESETS, founded, varied
from tests.rules.invariants import broken_invariants
from tests.rules.wars import at_random


def check(outcomes):
    said = {}
    for outcome in outcomes:
        state = outcome.state
        assert not list(broken_invariants(state))
        said |= {line.message.key: line.message for line in outcome.lines}
        for step in open_steps(state):
            if KINDS[step.kind].sensible:
                assert sensible(state, step) in options(state, step)
    assert state.clock.over and not state.to_come
    assert all(say(line, language) for line in said.values() for language in LANGUAGES)
    return state


@pytest.mark.parametrize("seed", range(140))
def test_bots_finish_under_any_options(seed):
    assert check(play_out(varied(seed), seed)).clock.winners


@pytest.mark.parametrize("seed", range(140, 160))
def test_any_answers_in_any_order_with_skips_reach_the_end(seed):
    check(outcome for *_, outcome in at_random(varied(seed), seed, skips=0.1))


@pytest.mark.parametrize("system", PRESETS)
def test_a_preset_as_it_comes_is_won_by_a_grown_empire(system):
    state = check(play_out(founded(system, 6), 1))
    winner = state.clock.winners[0]
    assert state.size(winner) >= 10
    assert system == "mighty_empires" or not any(count_of(state, key, "gold") for key in state.players)
