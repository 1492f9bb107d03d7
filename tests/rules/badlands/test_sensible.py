import pytest

from campaign_kit.rules.badlands.actions import Ransom, Stay
from campaign_kit.rules.core.actions import ChooseRow, Pass, Reroll
from campaign_kit.rules.core.agenda import KINDS, chosen_for, options, sensible
from campaign_kit.words import say
from tests.campaign.club import cell, club, log, quiet_tables, rows
from tests.rules.wars import ASKED, examples


@pytest.mark.parametrize("kind", ASKED)
def test_every_decision_but_a_result_has_a_legal_sensible_answer(kind):
    state, step = examples()[0][kind]
    answer = sensible(state, step)
    if kind == "report":
        assert answer is None
        return
    offered = options(state, step)
    assert answer in offered
    assert [each for each in (Stay(), Pass(), Ransom(0)) if each in offered] in ([], [answer])
    assert KINDS[kind].roll or "The program chose" in say(chosen_for(state, step, answer))


@pytest.fixture
def campaign(tmp_path):
    with club(tmp_path, 3, phase="events") as campaign:
        quiet_tables(campaign)
        yield campaign


def happens(campaign, effects, dice=(1, 1)):
    campaign.organiser.set_row("events", 10 * dice[0] + dice[1], name="Woe", effects=effects)
    campaign.roll(dice=dice)


def test_closing_a_phase_takes_a_compulsory_loss_where_it_hurts_least(campaign):
    campaign.organiser.set_hex(["A1", "A2", "A3", "B1", "B3", "C2", "C3"], owner="Ann", building="mine")
    campaign.organiser.set_hex("C2", building=None)
    campaign.organiser.set_hex("D9", owner="Boris")
    campaign.organiser.set_hex("E9", owner="Clara")
    happens(campaign, "lose_hex")
    campaign.organiser.close_phase()
    assert cell(campaign, "hexes", "owner", hex="C2") is None
    assert len(rows(campaign, "hexes", "hex", owner="Ann", building="mine")) == 6
    assert any(line.endswith("The program chose: C2.") for line in log(campaign))


def test_harm_to_a_rival_spares_the_ally(campaign):
    campaign.organiser.set_player("Ann", ally="Boris", enemy=None)
    happens(campaign, "free_hex")
    campaign.organiser.close_phase()
    assert rows(campaign, "players", "hexes") == [(7,), (7,), (6,)]


@pytest.mark.parametrize(("effects", "kept"), [("lose_hex", 21), ("relics -1", 21), ("relics 1", 12)])
def test_event_dice_are_swapped_only_to_spare_a_loss(campaign, effects, kept):
    campaign.organiser.set_hex("B3", building="tower")
    happens(campaign, effects, (1, 2))
    [step] = [each for each in campaign.state.steps.values() if each.kind == "swap_dice"]
    assert sensible(campaign.state, step) == ChooseRow(kept)


@pytest.mark.parametrize(("effects", "answer"), [("hero_dies", Reroll()), ("hero_scar", ChooseRow(1))])
def test_an_injury_is_rolled_again_only_if_it_kills(campaign, effects, answer):
    campaign.organiser.add_effect("Ann", "reroll_injury", until="never")
    campaign.organiser.set_row("injuries", "1 to 6", name="Wound", effects=effects)
    campaign.organiser.roll("injuries", hero=next(iter(campaign.state.heroes.values())).name, dice=[1])
    [step] = [each for each in campaign.state.steps.values() if each.kind == "keep_or_reroll"]
    assert sensible(campaign.state, step) == answer
