"""Badlands with parts left out and its numbers changed, from the start or in mid-campaign."""

from random import Random

import pytest

from campaign_kit.rules.badlands.edits.armies import RemoveArmy
from campaign_kit.rules.badlands.house_rules import BadlandsRules
from campaign_kit.rules.badlands.movement import distances
from campaign_kit.rules.core.agenda import open_steps, options
from campaign_kit.rules.core.bots import choose
from campaign_kit.rules.core.dice import RandomDice
from campaign_kit.rules.core.edits.calendar import GoTo, SetHouseRules
from campaign_kit.rules.core.edits.grants import GrantEffects
from campaign_kit.rules.core.edits.rolls import RollOnTable
from campaign_kit.rules.core.engine import play
from campaign_kit.rules.core.forces import forces
from campaign_kit.rules.core.records import Battle, Side
from campaign_kit.rules.core.vocabulary import Effect
from tests.rules.invariants import broken_invariants
from tests.rules.scenario import refused
from tests.rules.wars import PARTS, founded

_, RANGES, CHOICES = BadlandsRules.declared()
STEPS_OF = {
    "citadel": {"citadel_appears", "citadel_flight"},
    "events": {"event", "swap_dice"},
    "mines": {"place_mine", "mine", "gain_mine"},
    "seasons": {"weather_roll"},
    "heroes": {"injury", "injury_roll", "successor", "give_item", "death_roll"},
    "victor": {"victor"},
    "loser": {"loser"},
    "injuries": {"injury", "injury_roll", "keep_or_reroll"},
}


def any_parts(random):
    numbers = {"armies": (1, 4), "starting_hexes": (1, 7), "cap": (0, 50), "length": (3, 6)}
    return {
        name: random.randint(*numbers[name]) if name in RANGES else random.choice(CHOICES[name])
        for name in PARTS
    }


def edit(state, action):
    return play(state, action, RandomDice(Random(1))).state


def switched(state, **rules):
    return edit(state, SetHouseRules(rules))


def played(state, until, seed=1):
    random = Random(seed)
    while not until(state):
        step = open_steps(state)[0]
        state = play(state, choose(state, step, random), RandomDice(random), step=step).state
    return state


def at(turn, phase):
    return lambda state: (state.turn, state.clock.phase) == (turn, phase)


def check(state):
    assert not list(broken_invariants(state))
    asked = {step.kind for step in open_steps(state)}
    assert not [part for part, kinds in STEPS_OF.items() if kinds & asked and not state.has(part)]
    assert {place.building for place in state.hexes.values()} <= {None, *state.buildings}
    assert state.has("citadel") or not state.clock.citadel
    assert all(
        len([a for a in state.armies_of(key) if not a.extra]) == state.rules.armies for key in state.players
    )
    assert state.has("heroes") or not any(
        s.heroes for b in state.battles.values() if not b.settled for s in b.sides
    )


@pytest.mark.parametrize("seed", range(60))
def test_any_switches_reach_the_end_even_if_they_change_on_the_way(seed):
    random = Random(f"parts {seed}")
    state, dice = founded(8 * seed + 7, players=2 + seed % 4, **any_parts(random)), RandomDice(random)
    while steps := open_steps(state):
        step = random.choice(steps)
        if seed % 2 and random.random() < 0.08:
            state = switched(state, **dict(random.sample(sorted(any_parts(random).items()), 3)))
        else:
            action = choose(state, step, random) if seed % 3 else random.choice(options(state, step))
            state = play(state, action, dice, step=step).state
        check(state)
    assert state.clock.over and state.clock.winners


@pytest.fixture(scope="module")
def war():
    """By the book, with battles waiting in its second turn."""
    return played(founded(0, players=4), at(2, "battles"))


def test_what_is_switched_off_and_on_again_is_as_it_was(war):
    parts = ("citadel", "events", "mines", "seasonal", "heroes")
    bare = switched(war, **dict.fromkeys(parts, False))
    assert war.clock.citadel and any(place.building == "mine" for place in war.hexes.values())
    check(bare)
    assert switched(bare, **dict.fromkeys(parts, True)) == war


def test_fewer_armies_keep_their_heroes_for_when_there_are_more(war):
    fewer = switched(war, armies=1)
    assert [len(fewer.armies_of(key)) for key in war.players] == [1] * 4
    more = switched(fewer, armies=4)
    assert all(more.armies[key].hero == army.hero for key, army in war.armies.items() if not army.extra)
    assert sum(step.kind == "place_army" for step in open_steps(more)) == 12


def test_heroes_who_are_switched_on_late_lead_every_army():
    state = founded(0, players=2, heroes=False)
    assert not state.heroes
    state = switched(state, heroes=True)
    assert [state.leader(army).rank for army in state.armies_of(min(state.players))] == [
        "general",
        *["lieutenant"] * 2,
    ]


def test_what_is_off_cannot_be_rolled_or_gone_to(war):
    bare = switched(war, events=False)
    for action in (RollOnTable("events"), GoTo(3, "events")):
        with refused("part_is_off"):
            edit(bare, action)


def test_a_row_keeps_only_the_effects_that_are_in_play(war):
    events = switched(war, mines=False, citadel=False).table("events")
    assert (events.rolled(31).name.en, events.rolled(25).effects) == ("Nothing happens", ())
    assert [str(each) for roll in (61, 15) for each in events.rolled(roll).effects] == [
        "relics 1",
        "lose_building fortress city",
    ]
    assert events.rolled(22) == war.tables["events"].rolled(22)


@pytest.mark.parametrize(("cap", "fielded"), [(25, 2500), (10, 2200), (False, 3000)])
def test_the_cap(war, cap, fielded):
    one, other, *_ = war.players
    battle = Battle(0, 0, war.turn, (Side(one, 0, bonus=1000), Side(other, 1)), agreed=2000)
    assert [force.fielded for force in forces(switched(war, cap=cap), battle)] == [fielded, 2000]


@pytest.mark.parametrize(
    ("move", "effect", "reach"),
    [("D6", None, [1, 2, 3, 4, 5, 6]), (2, None, [2]), (2, "slow_march", [1]), (2, "swift_march", [3])],
)
def test_the_move(move, effect, reach):
    state = played(founded(0, players=2, move=move, events=False), at(1, "citadel"))
    player = min(state.players)
    if effect:
        state = edit(state, GrantEffects(player, (Effect(effect),), until="never"))
    bonus = sum(each.amount for each, _ in state.traits(player, "move"))
    assert [each - bonus for each in distances(state, state.in_field(player)[0].id)] == reach


def test_with_no_seasons_the_war_is_as_long_and_a_removed_army_is_back_next_turn(war):
    assert BadlandsRules(seasons=2).changed(seasons=False).turns == 6
    state, army = switched(war, seasons=False), min(war.armies)
    state = played(edit(state, RemoveArmy(army)), at(3, "challenges"))
    assert state.armies[army].hex and not state.season().effects


def test_with_no_mines_points_still_reach_a_battle(war):
    state = played(switched(war, mines=False), at(3, "citadel"))
    for player in state.players:
        state = edit(state, GrantEffects(player, (Effect("points", 77),)))
    state = played(state, at(3, "battles"))
    lumps = {each.player for each in state.lasting.values() if each.effect.amount == 77 and each.battle}
    assert lumps and lumps == {player for battle in state.battles_of_turn() for player in battle.players}


@pytest.mark.parametrize("move", ["d3", "d6", 2])
def test_only_with_the_books_move_do_events_speak_of_a_d3(war, move):
    events = switched(war, move=move).table("events")
    for roll in (12, 32, 33):
        assert ("D3" in events.rolled(roll).text.en) == (move == "d3") and events.rolled(roll).effects
