from collections import Counter

import pytest

from campaign_kit.analysis.simulation import bot_players, play_out
from campaign_kit.rules.badlands.actions import NameHero, NameRegiment
from campaign_kit.rules.core.actions import Agree, Introduce
from campaign_kit.rules.core.agenda import open_steps, options, roll_of
from campaign_kit.rules.core.founding import found
from campaign_kit.storage.table_files import shipped_tables
from tests.rules.invariants import broken_invariants
from tests.rules.wars import CHOICES, at_random, founded

SEEDS = range(200)
TYPED_IN = (Agree, Introduce, NameHero, NameRegiment)


def check_decisions(state):
    assert state.steps or state.clock.over
    for step in open_steps(state):
        offered = options(state, step)
        assert len(offered) > 1 or roll_of(state, step) or isinstance(offered[0], TYPED_IN), step.kind


def check_position(state):
    """The invariants, and what is true of play though an organiser's edit may break it."""
    assert not list(broken_invariants(state))
    for player in state.players:
        capitals = len(state.built(player, "capital"))
        assert capitals == 1 or (capitals == 0 and state.rules.capitals == "seizable")
        armies = [army for army in state.armies_of(player) if not army.extra]
        assert [state.heroes[army.hero].status != "dead" for army in armies] == [True] * 3
        assert sum(army.tunnelled for army in state.armies_of(player)) <= 1
        assert state.plays(player) or not state.in_field(player)
    assert not any(place.impassable and place.owner for place in state.hexes.values())
    assert all(state.passable(army.hex) for army in state.armies.values() if army.hex)
    assert all(each.turn >= state.turn for each in state.lasting.values() if each.until == "turn")
    battles = [battle for battle in state.battles_of_turn() if battle.kind == "challenge"]
    assert len({frozenset(battle.players) for battle in battles}) == len(battles)
    assert len({battle.players[0] for battle in battles}) == len(battles)
    for battle in battles:
        assert not any(side.rout for side in battle.sides) or state.clock.phase == "battles"
        if battle.status == "fought" and not state.rules.items_count_to_cap:
            smaller, larger = sorted(side.force.fielded for side in battle.sides)
            assert larger <= smaller * 1.25


def check_ending(state):
    assert state.clock.over
    assert state.clock.winners
    assert state.turn == state.rules.turns or state.rules.victory == "first_to"
    assert list(state.standings) == list(range(1, state.turn + 1))
    assert all(battle.settled for battle in state.battles.values())


def check_war(outcomes, check=check_position):
    phase = "setup"
    for outcome in outcomes:
        state = outcome.state
        check_decisions(state)
        if state.clock.phase != phase:
            check(state)
        phase = state.clock.phase
    check_ending(state)


@pytest.mark.parametrize("seed", SEEDS)
def test_bots_reach_the_end(seed):
    check_war(play_out(founded(seed), seed))


def test_those_campaigns_cover_every_size_race_and_house_rule():
    wars = [founded(seed) for seed in SEEDS]
    assert {len(war.players) for war in wars} == set(range(2, 13))
    races = {player.race for war in wars for player in war.players.values()}
    assert races > {row.name.en for row in shipped_tables()["races"].rows}
    for name, values in CHOICES.items():
        assert {getattr(war.rules, name) for war in wars} == set(values)


@pytest.mark.parametrize("seed", range(12))
def test_any_legal_answers_in_any_order_reach_the_end(seed):
    check_war(outcome for _, _, outcome in at_random(founded(seed), seed))


@pytest.mark.parametrize("seed", range(12))
def test_so_they_do_when_one_decision_in_five_is_skipped(seed):
    def invariants(state):
        assert not list(broken_invariants(state))

    check_war((outcome for _, _, outcome in at_random(founded(seed), seed, skips=0.2)), invariants)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_bots_expand_build_and_fight(seed):
    start = found("War", bot_players(8, seed).items(), shipped_tables(), seed=seed, hexes=seed).state
    done = Counter()
    for outcome in play_out(start, seed):
        done.update(line.message.key for line in outcome.lines)
    owned = [place for place in outcome.state.hexes.values() if place.owner]
    assert len(owned) >= 8 * 7 + 24
    assert done["log.built"] >= 8 * 2 + 12  # set-up builds two each
    assert done["log.won"] >= 12 * 3
    assert done["log.seized"] >= 12
    assert {place.building for place in owned} >= {"capital", "city", "fortress", "mine"}
