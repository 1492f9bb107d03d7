"""Standing answers and postponed battles, where armies are beaten."""

import pytest

from campaign_kit.rules.core.actions import Report
from campaign_kit.rules.core.edits.battles import SettleBattle
from tests.campaign.club import cell, club, log, quiet_tables
from tests.helpers import keeper_of


@pytest.fixture
def campaign(tmp_path):
    with club(tmp_path, turn=1) as campaign:
        quiet_tables(campaign)
        yield campaign


def meet(campaign, *pairs):
    """Each player's first army fights at D2."""
    for pair in pairs:
        for name in pair:
            campaign.organiser.place_army(f"{name} I", "D2")
        campaign.organiser.add_battle(pair, hex="D2", armies={n: f"{n} I" for n in pair}, points=2000)
    campaign.organiser.place_army("Clara II", "J5")  # so that the turn has an expedition to wait for
    campaign.organiser.go_to(phase="battles")


def beat(campaign, battle, winner, rout):
    """Boris I loses."""
    campaign.organiser.forfeit_battle(battle, winner=winner)
    for kind, die in (("victor", 1), ("loser", 1), ("rout", rout)):
        decision = next(each for each in keeper_of(campaign).pending if each.step.kind == kind)
        campaign.do(decision.options[0], dice=[die])


def where(campaign):
    return cell(campaign, "armies", "hex", army="Boris I")


@pytest.mark.parametrize(("wish", "retreat"), [("E1", "E2"), ("E9", "E3"), ("home", "E2")])
def test_an_army_retreats_where_the_standing_answer_says(campaign, wish, retreat):
    campaign.seat("Boris").orders.set_standing(retreat=wish)
    meet(campaign, ("Ann", "Boris"))
    beat(campaign, 1, "Ann", rout=1)
    assert where(campaign) == retreat and "By Boris's standing answer:" in log(campaign)


@pytest.mark.parametrize(
    ("habit", "effects", "again"),
    [
        ("never", "hero_dies", False),
        ("always", "hero_scar", True),
        ("if_bad", "hero_dies", True),
        ("if_bad", "hero_scar", False),
    ],
)
def test_an_injury_is_rolled_again_by_habit(campaign, habit, effects, again):
    campaign.organiser.add_effect("Ann", "reroll_injury", until="never")
    campaign.organiser.set_row("injuries", "1 to 6", name="Wound", effects=effects)
    campaign.seat("Ann").orders.set_standing(reroll=habit)
    campaign.organiser.roll("injuries", hero=next(iter(campaign.state.heroes.values())).name, dice=[1])
    kinds = {each.step.kind for each in keeper_of(campaign).pending}
    assert "keep_or_reroll" not in kinds and ("injury" in kinds) == again


@pytest.mark.parametrize("phase", ["events", "battles"])
@pytest.mark.parametrize(
    ("first", "second", "ends_at"), [(1, None, "E2"), (1, 1, "E2"), (6, 1, None), (1, 6, None)]
)
def test_an_army_that_waits_for_a_postponed_battle_is_routed_after_it(
    campaign, phase, first, second, ends_at
):
    campaign.seat("Boris").orders.set_standing(retreat="home")
    meet(campaign, ("Ann", "Boris"), ("Clara", "Boris"))
    campaign.organiser.postpone_battle(2)
    beat(campaign, 1, "Ann", rout=first)
    assert where(campaign) == "D2" and any("stays where it is until" in line for line in log(campaign))

    campaign.organiser.go_to(2, phase)
    if second:
        beat(campaign, 2, "Clara", rout=second)
    else:
        campaign.do(SettleBattle(max(campaign.state.battles), Report(None)))
    assert where(campaign) == ends_at
    assert not any(side.rout for battle in campaign.state.battles.values() for side in battle.sides)
