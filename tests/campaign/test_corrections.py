"""A correction pays the difference, and what was paid too much is named and can be returned."""

from random import Random

import pytest

from campaign_kit import Campaign
from campaign_kit.rules.core.edits.stories import AddStory
from campaign_kit.rules.core.players import standings
from campaign_kit.rules.core.state import State
from tests.campaign.club import cell, club, log, play_until, quiet_tables
from tests.campaign.realms import holds, offered, realms, sizes
from tests.helpers import commit, refusal, store_of
from tests.replies.posting import letter, news, send_out

LAND = {"Ann": "A1:capital A2 A3", "Boris": "C1:capital C2 C3 B2", "Clara": "K1:capital K2 K3"}


def score(ann, boris):
    winner = {"draw": True} if ann == boris else {"winner": "Ann" if ann > boris else "Boris"}
    return {"scores": {"Ann": ann, "Boris": boris}, **winner}


def owners(campaign, *hexes):
    return [cell(campaign, "hexes", "owner", hex=each) for each in hexes]


def take_all(campaign):
    while any(step.kind == "win_hex" for step in campaign.state.steps.values()):
        campaign.do(next(each for each in campaign.pending if "hex" in each.prompt).options[0])


@pytest.fixture(params=["round is open", "round is over"])
def won(request, tmp_path):
    """Ann has won 76–50, and taken an unowned hex and then one of Boris's."""
    land = LAND | {"Dmitri": "K7:capital K8"} if request.param == "round is open" else LAND
    pairing = "open" if request.param == "round is open" else "drawn"
    with realms(tmp_path / "club", land, "conquest", scores=True, pairing=pairing) as campaign:
        campaign.meet("Ann", "Boris") if pairing == "open" else campaign.draw_pairs("Clara")
        campaign.seat("Ann").report(**score(76, 50))
        campaign.seat("Ann").choose("A4"), campaign.seat("Ann").choose("B2")
        assert campaign.turn == (1 if pairing == "open" else 2)
        yield campaign


def test_a_narrower_win_names_the_hex_too_many_and_returns_it(won):
    preview = won.organiser.correct_battle(1, scores=score(70, 50)["scores"], preview=True)
    told = won.organiser.correct_battle(1, scores=score(70, 50)["scores"])
    assert preview == ["Ann has had more than the corrected result gives. Ann took B2 from Boris."]
    assert told == [f"To settle: {preview[0]}"] and won.organiser.to_settle() == preview
    take_all(won)
    assert sizes(won)[:2] == [5, 3]
    assert won.organiser.return_spoils(1) == [] == won.organiser.to_settle()
    assert owners(won, "A4", "B2") == ["Ann", "Boris"] and "B2 goes back to Boris." in log(won)
    won.undo()
    assert won.organiser.to_settle() == preview


def test_a_wider_win_pays_only_the_hex_that_is_lacking(won):
    assert won.organiser.correct_battle(1, **score(110, 50)) == []
    take_all(won)
    assert sizes(won)[0] == 3 + 3


def test_a_correction_that_is_corrected_back_leaves_no_task_and_pays_nothing(won):
    for ann in (70, 50, 76):
        won.organiser.correct_battle(1, **score(ann, 50))
    take_all(won)
    assert won.organiser.to_settle() == [] and sizes(won)[:2] == [5, 3]


def test_a_hex_that_has_moved_on_keeps_the_task_open_until_it_is_ticked(won):
    won.organiser.correct_battle(1, **score(50, 60))
    won.organiser.set_hex("B2", owner="Clara")
    assert won.organiser.return_spoils(1) == [
        "Ann has had more than the corrected result gives. Ann took B2 from Boris."
    ]
    assert owners(won, "A4", "B2") == [None, "Clara"]
    won.close()
    with Campaign.open(won.folder) as again:
        assert len(again.organiser.to_settle()) == 1
        again.organiser.mark_settled(1)
        assert again.organiser.to_settle() == [] and owners(again, "B2") == ["Clara"]
        assert refusal(again.organiser.mark_settled, 1) == "refusal.nothing_to_settle"


def test_a_hex_that_is_due_back_is_not_on_offer_and_goes_to_nobody_if_its_owner_has_gone(won):
    won.organiser.correct_battle(1, **score(50, 76))
    assert "B2" not in [each.hex for each in won.seat("Boris").pending[-1].options]
    won.organiser.remove_player("Boris", free_lands=True)
    won.organiser.return_spoils(1)
    assert owners(won, "B2") == [None]


def test_the_post_tells_a_returned_hex_as_returned(won):
    send_out(won)
    won.organiser.take_replies(f"Boris, turn {won.turn}\nlanguage: English")
    won.organiser.correct_battle(1, **score(70, 50)), won.organiser.return_spoils(1)
    send_out(won)
    for text in (news(won), letter(won, "Ann"), letter(won, "Boris")):
        assert "B2 goes back to Boris" in text and "takes B2" not in text


def test_a_typo_put_right_leaves_each_story_its_author(won):
    for name, words in (("Ann", "We helld.\n\nAll day."), ("Boris", "We ran.")):
        won.seat(name).do(AddStory(key := next(iter(won.state.battles)), words))
    won.organiser.correct_battle(1, story="We held.\n\nAll day.\n\nWe ran.")
    assert won.state.battles[key].stories == [("Ann", "We held.\n\nAll day."), ("Boris", "We ran.")]


def test_the_hex_to_return_follows_a_map_that_slides(won):
    won.organiser.correct_battle(1, **score(70, 50))
    won.organiser.resize_map("west", 2)
    assert "took D2 from Boris" in won.organiser.to_settle()[0]
    won.organiser.return_spoils(1)
    assert owners(won, "D2") == ["Boris"]


def test_a_result_from_a_release_that_kept_no_account_is_not_paid_twice(won):
    commit(store_of(won), State(**won.state.parts() | {"spoils": {}}))
    (told,) = won.organiser.correct_battle(1, **score(70, 50))
    take_all(won)
    assert "If that was taken, take it back by hand" in told and sizes(won)[0] == 5
    won.organiser.correct_battle(1, **score(110, 50))
    take_all(won)
    assert won.organiser.to_settle() == [] and sizes(won)[0] == 6


@pytest.mark.parametrize("seed", range(6))
def test_any_run_of_corrections_ends_with_what_the_last_result_gives(tmp_path, seed):
    random = Random(seed)
    with realms(tmp_path, LAND, "conquest", scores=True, first_gold=0, revenue=True) as campaign:
        for margin, gold in ((1, 10), (26, 30), (51, 35)):
            effects = f"win_hexes {margin // 25 + 1}; counter {gold} gold"
            campaign.organiser.set_row("margins", margin, effects=effects)
        campaign.organiser.set_hex(["A1", "C1"], owner=None, building=None)
        campaign.organiser.set_hex(["M5", "M6", "M7", "M8"], owner="Boris")
        campaign.organiser.set_hex(["B2", "C2", "C3"], owner=None)
        campaign.organiser.set_house_rules(spoils="unowned_first")
        campaign.draw_pairs("Clara")
        start = sizes(campaign)[:2]
        campaign.report(**score(76, 50))
        for ann in random.sample((0, 20, 49, 50, 60, 80, 120), 5):
            for _ in range(random.randint(0, 2)):
                if "hex" in campaign.pending[0].prompt:
                    campaign.choose(offered(campaign)[0])
            campaign.organiser.correct_battle(1, **score(ann, 50))
            if campaign.state.tasks and random.random() < 0.5:
                campaign.organiser.return_spoils(1)
        take_all(campaign)
        if campaign.state.tasks:
            assert campaign.organiser.return_spoils(1) == []
        grades = [sum(lead >= least for least in (1, 26, 51)) for lead in (ann - 50, 50 - ann)]
        assert sizes(campaign)[:2] == [was + won for was, won in zip(start, grades, strict=True)]
        assert holds(campaign, "gold")[:2] == [(0, 10, 30, 35)[each] for each in grades]


# Mighty Empires


@pytest.fixture
def market(tmp_path):
    """Ann has 5 empire points for a massacre, and Boris 1."""
    with realms(tmp_path, LAND, picks=False, pairing="drawn", in_order=False, victory_size=0) as campaign:
        campaign.draw_pairs("Clara")
        campaign.report("Ann", grade="Massacre")
        assert holds(campaign, "empire_points") == [5, 1, 0]
        yield campaign


def test_points_that_are_still_in_hand_go_at_once(market):
    assert market.organiser.correct_battle(1, grade="Minor victory") == []
    assert holds(market, "empire_points") == [3, 1, 0] and "Ann gives back 2 empire points." in log(market)


def test_a_difference_that_was_spent_in_a_later_round_is_the_one_that_goes_back(market):
    market.organiser.correct_battle(1, grade="Minor victory")
    market.seat("Ann").buy("conquer", "B2"), market.seat("Boris").finish()
    market.organiser.correct_battle(1, grade="Massacre")
    market.seat("Ann").buy("claim", "A4")
    (told,) = market.organiser.correct_battle(1, grade="Minor victory")
    assert told.endswith("does not allow: Claim. Ann took A4, which was nobody's.")


def test_land_that_only_a_victor_could_take_goes_back_and_the_next_rounds_points_stay(market):
    market.seat("Ann").buy("conquer", "B2"), market.seat("Ann").finish(), market.seat("Boris").finish()
    market.draw_pairs("Boris"), market.report("Ann")
    (told,) = market.organiser.correct_battle(1, winner="Boris")
    assert "Ann took B2 from Boris" in told
    market.organiser.return_spoils(1)
    assert owners(market, "B2") == ["Boris"] and holds(market, "empire_points")[0] == 3 + 1


def test_a_victory_that_the_old_result_brought_is_undone_with_its_hex(market):
    market.organiser.set_house_rules(victory_size=6)
    market.seat("Ann").buy("claim", "A4"), market.seat("Ann").buy("claim", "A5")
    assert market.state.clock.over
    market.organiser.correct_battle(1, grade="Minor victory")
    market.organiser.return_spoils(1)
    assert (market.state.clock.over, market.state.clock.winners, market.turn) == (False, (), 1)
    assert sorted(market.waiting_for) == ["Ann", "Boris"] and holds(market, "empire_points") == [1, 1, 0]


def test_one_who_was_knocked_out_by_a_wrong_result_spends_what_he_won(market):
    market.organiser.set_hex(["C1", "C2", "C3"], owner=None, building=None)
    market.seat("Boris").finish(), market.seat("Ann").buy("conquer", "B2")
    assert market.state.clock.over
    market.organiser.correct_battle(1, winner="Boris")
    assert market.organiser.return_spoils(1) == []
    assert "Boris" in market.waiting_for and holds(market, "empire_points")[1] == 3


def test_what_was_built_on_a_conquest_goes_back_with_it_and_the_bonus_follows_the_land(market):
    market.seat("Ann").buy("conquer", "B2"), market.seat("Ann").buy("fortress", "B2")
    market.seat("Ann").finish(), market.seat("Boris").finish()
    market.organiser.correct_battle(1, draw=True)
    assert market.organiser.return_spoils(1) == [] and owners(market, "B2") == ["Boris"]
    assert [market.state.name(each.player) for each in market.state.lasting.values()] == ["Boris"]
    assert any("The largest empire" in each and "Ann" in each for each in log(market))


def test_an_earlier_releases_points_are_not_paid_twice_by_correcting_back(market):
    market.seat("Ann").finish(), market.seat("Boris").finish()
    commit(store_of(market), State(**market.state.parts() | {"spoils": {}}))
    assert "2 empire points too many" in market.organiser.correct_battle(1, grade="Minor victory")[0]
    market.organiser.correct_battle(1, grade="Massacre")
    assert market.organiser.to_settle() == [] and holds(market, "empire_points") == [0, 0, 0]


def test_points_that_were_never_spent_leave_nothing_to_settle(market):
    market.seat("Ann").buy("claim", "A4")
    market.seat("Ann").finish(), market.seat("Boris").finish()
    assert market.turn == 2 and market.organiser.correct_battle(1, grade="Minor victory") == []
    assert holds(market, "empire_points") == [0, 0, 0]
    market.organiser.correct_battle(1, grade="Massacre")
    assert holds(market, "empire_points") == [0, 0, 0]


def test_the_last_purchase_is_named_and_returned_and_the_other_side_gets_his_difference(market):
    market.seat("Ann").buy("claim", "A4"), market.seat("Ann").buy("conquer", "B2")
    market.organiser.close_phase()
    assert market.turn == 2
    (told,) = market.organiser.correct_battle(1, draw=True)
    assert "Ann took B2 from Boris" in told and "A4" not in told
    assert holds(market, "empire_points") == [0, 1, 0]
    market.organiser.return_spoils(1)
    assert owners(market, "A4", "B2") == ["Ann", "Boris"] and holds(market, "empire_points")[0] == 0


def test_a_claim_on_points_goes_when_the_result_is_corrected_back(market):
    market.organiser.correct_battle(1, grade="Minor victory")
    market.organiser.correct_battle(1, grade="Massacre")
    assert market.organiser.to_settle() == [] and holds(market, "empire_points") == [5, 1, 0]


# Badlands


@pytest.fixture
def rolled(tmp_path):
    """Ann has beaten Boris, and her roll has brought two relics and one of his hexes. The turn is over."""
    with club(tmp_path, 2, phase="challenges") as campaign:
        quiet_tables(campaign)
        campaign.organiser.set_row("victor", "1 to 6", name="Plunder", effects="relics 2; take_hex beaten")
        campaign.organiser.add_battle(["Ann", "Boris"], points=2000)
        play_until(campaign, lambda: campaign.phase == "battles")
        for battle in campaign.battles[1:]:
            campaign.organiser.call_off_battle(battle.number)
        play_until(campaign, lambda: campaign.turn == 2)
        assert (
            campaign.battles[0].winners == ("Ann",) and cell(campaign, "players", "relics", player="Ann") == 2
        )
        yield campaign


def test_what_a_roll_gave_for_the_old_result_is_named_and_returned(rolled):
    before = sizes(rolled)
    told = " ".join(rolled.organiser.correct_battle(1, winner="Boris"))
    assert "“Plunder”" in told and "Ann: Relics +2." in told and " from Boris." in told
    left = " ".join(rolled.organiser.return_spoils(1))
    assert sizes(rolled) == [before[0] - 1, before[1] + 1]
    assert cell(rolled, "players", "relics", player="Ann") == 0
    assert "Plunder" not in left and "Boris has not rolled" in left


@pytest.mark.parametrize("way", [[{"winner": "Boris"}], [{"winner": "Boris"}, {"draw": True}]])
def test_correcting_back_takes_the_tasks_away_and_rolls_nothing_again(rolled, way):
    steps = rolled.state.steps
    for result in way:
        rolled.organiser.correct_battle(1, **result)
    rolled.organiser.correct_battle(1, winner="Ann", roll=True)
    assert [each for each in rolled.organiser.to_settle() if not each.startswith("Check what")] == []
    assert rolled.state.steps == steps


def test_rolls_that_were_left_out_of_a_correction_can_be_asked_for_afterwards(rolled):
    rolled.organiser.correct_battle(1, winner="Boris")
    rolled.organiser.correct_battle(1, roll=True)
    assert "has not rolled" not in " ".join(rolled.organiser.to_settle())
    assert {"victor", "loser"} <= {each.kind for each in rolled.state.steps.values()}


@pytest.mark.parametrize("roll", [False, True])
def test_a_side_that_lost_either_way_keeps_its_rolls_and_gets_no_more(tmp_path, roll):
    with club(tmp_path, 3, phase="challenges") as campaign:
        quiet_tables(campaign)
        campaign.organiser.add_battle(["Ann", "Boris", "Clara"], points=1000)
        campaign.organiser.go_to(phase="battles")
        campaign.report("Ann")
        campaign.seat("Ann").roll()

        def claras():
            key, steps = list(campaign.state.players)[-1], campaign.state.steps.values()
            return [
                each.kind for each in steps if key == (each.other if each.kind == "rout" else each.player)
            ]

        before = claras()
        campaign.organiser.correct_battle(1, winner="Boris", roll=roll)
        assert claras() == before == ["loser", "rout"]


def test_correcting_back_after_a_hand_over_leaves_no_task(rolled):
    rolled.organiser.correct_battle(1, winner="Boris")
    rolled.organiser.hand_over("Boris", "Zoe")
    rolled.organiser.correct_battle(1, winner="Ann")
    assert [each for each in rolled.organiser.to_settle() if not each.startswith("Check what")] == []


def test_what_a_player_who_has_left_would_have_won_is_a_task(won):
    won.organiser.remove_player("Boris")
    won.organiser.correct_battle(1, **score(50, 76))
    assert any(each.startswith("Boris has left, and was not given") for each in won.organiser.to_settle())


def test_a_grade_that_the_score_or_a_draw_rules_out_is_refused(won):
    correct = won.organiser.correct_battle
    assert refusal(lambda: correct(1, grade="Narrow win", date="May")) == "refusal.grade_against_score"
    assert refusal(lambda: correct(1, grade="Narrow win", draw=True)) == "refusal.grade_without_win"
    correct(1, grade="Narrow win", **score(70, 50))
    correct(1, grade="Crushing win", scores={})
    assert cell(won, "battles", "grade", player="Ann") == "Crushing win"


@pytest.mark.parametrize(
    ("result", "why"), [(score(76, 50), "makes the grade “Clear win”"), ({"draw": True}, "Only a win")]
)
def test_a_report_warns_of_such_a_grade(tmp_path, result, why):
    with realms(tmp_path, LAND, "conquest", scores=True) as campaign:
        campaign.draw_pairs("Clara")
        with pytest.warns(UserWarning, match=why):
            campaign.report(grade="Narrow win", **result)
        assert cell(campaign, "battles", "status", player="Ann") == "fought"


def test_a_corrected_score_says_whose_each_figure_is(won):
    won.organiser.correct_battle(1, **score(50, 60))
    was, now = next(each for each in log(won) if each.startswith("The score was")).split(", and is ")
    assert "Ann 76" in was and "Boris 50" in was and "Ann 50" in now and "Boris 60" in now


def test_a_game_is_corrected_in_the_names_of_those_who_played_it(won):
    won.organiser.hand_over("Ann", "Yan"), won.organiser.hand_over("Boris", "Zoe")
    won.organiser.correct_battle(["Ann", "Boris"], fielded={"Boris": 900}, **score(50, 60))
    assert won.organiser.to_settle() == [
        "Ann (now Yan) has had more than the corrected result gives. "
        "Ann took A4, which was nobody's. Ann took B2 from Boris."
    ]
    won.organiser.return_spoils(["Ann", "Zoe"])
    assert "B2 goes back to Zoe." in log(won)
    won.organiser.correct_battle(1, winner="Yan")
    assert cell(won, "battles", "result", player="Ann") == "win"


@pytest.mark.parametrize("tie_break", ["wins", "between", "margin", "scored", "losses"])
def test_tie_breaks_count_the_games_that_the_standings_show(tmp_path, tie_break):
    land = {"Ann": "A1:capital A2", "Boris": "K1:capital K2"}
    with realms(tmp_path, land, "conquest", scores=True, tie_breaks=[tie_break]) as campaign:
        campaign.organiser.record_battle(
            {"Ann": 500, "Boris": 500}, winner="Ann", scores={"Ann": 9, "Boris": 1}
        )
        assert [each.place for each in standings(campaign.state)] == [1, 2]
        campaign.organiser.hand_over("Ann", "Yan"), campaign.organiser.hand_over("Boris", "Zoe")
        assert [each.place for each in standings(campaign.state)] == [1, 1]
