"""A settled battle is never worked out again from today's tables, rules or leader."""

import pytest
from msgspec import structs

from campaign_kit.rules.core.dice import TableDice
from campaign_kit.rules.core.draft import Draft
from campaign_kit.rules.core.edits.own import SetCounter
from campaign_kit.rules.core.edits.tables import RemoveRow
from campaign_kit.rules.core.margins import side_grade
from tests.campaign.club import club
from tests.campaign.realms import holds, realms, sizes
from tests.campaign.test_correction_ends import empires, finish, first_round
from tests.campaign.test_corrections import score, take_all

LAND = {"Ann": "A1:capital A2 A3", "Boris": "K1:capital K2 K3"}


@pytest.fixture
def won(tmp_path):
    """Ann has won 76–50, and taken two hexes."""
    with realms(tmp_path, LAND, "conquest", scores=True) as campaign:
        campaign.draw_pairs(), campaign.report(**score(76, 50))
        take_all(campaign)
        yield campaign


def grades(campaign):
    return campaign.frames["battles"]["grade"].drop_nulls().to_list()


def test_a_new_size_leaves_the_leaders_bonus_where_it_was(tmp_path):
    with empires(tmp_path, LAND) as campaign:
        for winner, claims in (("Ann", ["A4"]), ("Boris", ["K4", "K5"])):
            campaign.draw_pairs(), campaign.report(winner, grade="Massacre")
            for each in claims:
                campaign.buy("claim", each, player=winner)
            finish(campaign)
        campaign.organiser.correct_battle(2, points=1500)
        assert campaign.battles[1].fielded == {"Ann": 1600, "Boris": 1500}


def test_a_new_size_keeps_the_organisers_adjustment(won):
    won.organiser.correct_battle(1, points=1000, fielded={"Ann": 1050})
    won.organiser.correct_battle(1, points=1500)
    assert won.battles[0].fielded == {"Ann": 1550, "Boris": 1500}


def test_a_new_size_is_capped_as_the_battle_was(tmp_path):
    with club(tmp_path, 2, cap=10) as campaign:
        campaign.organiser.add_battle(["Ann", "Boris"], points=2000, bonus={"Boris": 300})
        campaign.organiser.forfeit_battle(1, winner="Ann")
        campaign.organiser.set_house_rules(cap=50)
        campaign.organiser.correct_battle(1, points=1000)
        assert campaign.battles[0].fielded == {"Ann": 1000, "Boris": 1100}


@pytest.mark.parametrize(("row", "hexes", "tasks"), [(26, 1, 1), (1, 3, 0)])
def test_a_correction_sets_todays_table_against_what_was_paid(won, row, hexes, tasks):
    won.organiser.set_row("margins", row, name="Changed", effects=f"win_hexes {hexes}")
    won.organiser.correct_battle(1, **score(70, 50))
    take_all(won)
    assert len(won.organiser.to_settle()) == tasks and sizes(won)[0] == 3 + max(hexes, 2)


def test_no_table_rule_or_new_date_regrades_a_battle(won):
    won.organiser.remove_row("margins", 26)
    won.organiser.set_house_rules(rewards_by="score")
    assert won.organiser.correct_battle(1, date="May", story="Rain", points=900) == []
    take_all(won)
    assert grades(won) == ["Clear win"] and sizes(won) == [5, 3]


def test_a_battle_of_an_earlier_release_gets_its_grade_before_the_table_changes(won):
    draft, (battle,) = Draft(won.state, TableDice(())), won.state.battles.values()
    draft.edit(battle, sides=tuple(structs.replace(side, grade=None) for side in battle.sides))
    RemoveRow("margins", [row.margin for row in draft.tables["margins"].rows].index(26)).apply(draft)
    battle = draft.battles[battle.id]
    assert side_grade(draft, battle, battle.side(battle.winners[0])).en == "Clear win"


def test_empire_points_are_set_against_what_was_paid(tmp_path):
    with empires(tmp_path) as campaign:
        first_round(campaign, "Minor victory")
        paid = next(row for row in campaign.state.tables["margins"].rows if row.name.en == "Minor victory")
        campaign.organiser.set_row("margins", paid.margin, name="Minor victory", effects="empire_points 9")
        campaign.organiser.correct_battle(1, date="May")
        assert holds(campaign, "empire_points")[0] == 0
        campaign.organiser.correct_battle(1, grade="Massacre")
        assert holds(campaign, "empire_points")[0] == 5


def test_an_unplayed_battle_is_set_against_what_it_paid_then(tmp_path):
    with empires(tmp_path, LAND) as campaign:
        campaign.draw_pairs(), campaign.organiser.cancel_battle(1)
        finish(campaign)
        campaign.organiser.set_house_rules(unplayed_points=5)
        campaign.organiser.correct_battle(1, winner="Ann", grade="Massacre")
        assert holds(campaign, "empire_points")[0] == 5


def test_a_renamed_counter_is_not_paid_again(tmp_path):
    with realms(tmp_path, LAND, "conquest", scores=True) as campaign:
        campaign.organiser.add_counter("Glory")
        campaign.organiser.set_row("margins", 26, name="Clear win", effects="counter 2 Glory")
        campaign.draw_pairs(), campaign.report(**score(76, 50))
        campaign.organiser._do(SetCounter("Fame", "Glory"), "")
        assert campaign.organiser.correct_battle(1, **score(77, 50)) == []
        (battle,) = campaign.state.battles.values()
        assert holds(campaign, "Fame") == [2, 0] and "Glory" not in repr(battle)
