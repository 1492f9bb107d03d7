"""Tables that never passed the check, as in an old save, or that pass it only one by one."""

from random import Random

import pytest

from campaign_kit.rules.core.dice import RandomDice
from campaign_kit.rules.core.edits.calendar import ClosePhase
from campaign_kit.rules.core.effects.rows import MOST_CHAINED_ROLLS
from campaign_kit.rules.core.engine import play
from tests.rules.scenario import War


@pytest.mark.parametrize(
    "victor",
    ["victor_roll", "victor_roll; victor_roll", "; ".join(["victor_roll"] * 12), "injury_roll; injury_roll"],
)
def test_every_chain_of_rolls_ends(victor):
    war = War().rewrite("events", "victor_roll").rewrite("victor", victor)
    war.rewrite("injuries", "victor_roll; victor_roll").begin("events")
    outcome = play(war.state, ClosePhase(war.state.turn, "events", roll=True), RandomDice(Random(1)))
    rolls = [deed for deed in outcome.state.deeds.values() if deed.kind == "victor"]
    assert outcome.state.clock.phase != "events"
    assert "log.chain_ended" in {line.message.key for line in outcome.lines}
    assert MOST_CHAINED_ROLLS <= len(rolls) <= 2 * 12 * MOST_CHAINED_ROLLS
