"""Bots finish any game under random switches, with teams, scores and things of the club's own."""

from random import Random

import pytest

from campaign_kit.analysis.simulation import play_out
from campaign_kit.rules.core.dice import RandomDice
from campaign_kit.rules.core.edits.calendar import SetHouseRules
from campaign_kit.rules.core.edits.members import AddMember, SetAlliance
from campaign_kit.rules.core.edits.own import SetCounter, SetFeature, SetSizes
from campaign_kit.rules.core.edits.own_tables import AddTable
from campaign_kit.rules.core.edits.tables import SetRow
from campaign_kit.rules.core.engine import play
from campaign_kit.rules.core.messages import Text
from campaign_kit.rules.core.tables import Row
from campaign_kit.rules.core.vocabulary import parse_effects
from tests.rules.badlands.test_switches import any_parts
from tests.rules.conquests import varied
from tests.rules.invariants import broken_invariants
from tests.rules.wars import founded

REWARDS = ("counter D6x10 fame", "gain_building idol", "mark_hex razed", "lose_hex", "gain_hex", "take_hex")


def club_edits(state, random):
    def row(table, **fields):
        return Row(Text("Ours"), effects=parse_effects(random.choice(REWARDS), table), **fields)

    yield from (SetCounter("fame"), SetFeature("buildings", "idol", worth=3), SetFeature("marks", "razed"))
    yield from (SetSizes(((2, 750),)), SetAlliance("Pact", tuple(state.players)[:2]))
    for player in state.players:
        for number in range(random.randint(0, 3)):
            yield AddMember(player, f"Member {player}-{number}", random.choice(("", "Vampire Counts")))
    for when in random.sample(("battle", "player", "turn"), 2):
        yield AddTable(when, ("Rain", "Sun"), when=when)
        yield SetRow(f"{when} (D6)", row(f"{when} (D6)", rolls=(1, 2, 3)), 0)
    yield SetHouseRules({"scores": True, "tie_breaks": ("margin", "between", "scored")})
    yield SetRow("margins", row("margins", margin=2))


@pytest.mark.parametrize("seed", range(30))
def test_bots_finish_a_clubs_own_campaign(seed):
    random = Random(f"club {seed}")
    state = varied(seed) if seed % 3 else founded(8 * seed + 7, players=3, **any_parts(random))
    for edit in club_edits(state, random):
        state = play(state, edit, RandomDice(random)).state
    for outcome in play_out(state, seed):
        assert not list(broken_invariants(outcome.state))
    assert outcome.state.clock.over and outcome.state.clock.winners
