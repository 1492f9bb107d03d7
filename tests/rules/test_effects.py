"""A club may put any effect of the vocabulary in any table that takes it."""

from random import Random

import pytest

from campaign_kit.rules.badlands import BADLANDS
from campaign_kit.rules.core.agenda import KINDS, prompt
from campaign_kit.rules.core.messages import Refusal, Text
from campaign_kit.rules.core.state import State
from campaign_kit.rules.core.tables import ROLLS, Row, Table
from campaign_kit.rules.core.vocabulary import VOCABULARY, allowed_words, parse_effects
from campaign_kit.words import say
from tests.rules.invariants import broken_invariants
from tests.rules.scenario import War
from tests.rules.wars import at_random, founded, with_rosters


def any_table(name, random):
    def effect():
        word = random.choice(
            [word for word, term in BADLANDS.effects.items() if term.fits(name) and not term.names]
        )
        return " ".join([word, *(each for each in allowed_words(word, name) if random.random() < 0.15)])

    def row(roll):
        return Row(Text("Row"), effects=parse_effects(f"{effect()}; {effect()}", name), rolls=(roll,))

    return Table(name, tuple(map(row, ROLLS[name])))


def test_every_rolled_effect_is_carried_out_by_some_step():
    rolled = {name for name, term in VOCABULARY.items() if any(map(term.fits, ROLLS))}
    assert rolled - set(KINDS) == set()


def test_dice_before_a_counters_name_are_never_taken_for_part_of_it():
    (effect,) = parse_effects("counter D6 gold", "victor")
    assert (effect.rolled, effect.amount, effect.words) == (True, 1, ("gold",))
    for dice in ("2D6x10", "D3", "D6+1"):
        with pytest.raises(Refusal) as refused:
            parse_effects(f"counter {dice} gold", "victor")
        assert f"cannot roll {dice.upper()}." in say(refused.value.message)


@pytest.mark.parametrize("seed", range(12))
def test_a_campaign_with_random_tables_reaches_its_end(seed):
    state, random = with_rosters(founded(2 * seed + 1, players=2 + seed % 3)), Random(seed)
    tables = state.tables | {name: any_table(name, random) for name in ROLLS}
    for before, step, outcome in at_random(State(**state.parts() | {"tables": tables}), seed):
        assert all(map(say, (prompt(before, step), *(line.message for line in outcome.lines))))
        if outcome.state.clock.phase != before.clock.phase:
            assert not list(broken_invariants(outcome.state))
    assert outcome.state.clock.over


def test_nobody_loses_more_relics_than_they_have():
    assert (
        War()
        .set("Ann", relics=1)
        .set("Boris", relics=1)
        .rewrite("events", "relics -3")
        .event(11)
        .player("Ann")
        .relics
        == 0
    )


def test_an_effect_whose_phase_is_past_holds_for_the_next_turn():
    war = War(turn=1).rewrite("victor", "move 2").clash().report("Ann").roll(1, of="victor")
    assert war.finish_turn().skip_to("movement").roll(1, 1, 1).step().numbers == (3, 3, 3)


def test_the_lower_and_the_higher_of_two_d3_cancel():
    war = War().rewrite("events", "slow_march; swift_march").event(11).skip_to("movement")
    assert war.roll(1, 3, 5).step().numbers == (1, 2, 3)


def test_points_gained_when_the_battles_are_over_are_for_next_turn():
    war = War(turn=3, finales=True).rewrite("victor", "points 100").begin("end_of_turn").report("Ann")
    assert war.roll(1, of="victor").finish_turn().clash().fielded(2) == [2100, 2000]


def test_a_prisoner_does_not_come_home_by_recovering():
    war = (
        War(turn=1).rewrite("injuries", "hero_captured; hero_recovers 1").clash().report(None, lost=["Ann I"])
    )
    assert war.roll(1).finish_turn().hero("Ann I").status == "captured"


def test_swapping_the_event_dice_needs_no_tower_where_an_effect_allows_it():
    war = War()
    with war.editing() as game:
        game.put(Table("races", (Row(Text("Dwarfs"), effects=parse_effects("swap_event_dice", "races")),)))
    assert war.event(41).asked == ("swap_dice", "Ann")
