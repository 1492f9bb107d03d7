"""After a correction the campaign is right, or an open task says what is not."""

import pytest

from campaign_kit import Campaign
from campaign_kit.analysis.simulation import play_into
from campaign_kit.replies.telling import awaited
from campaign_kit.rules.core.questions import choices
from tests.campaign.club import cell, club, log, play_until, quiet_tables
from tests.campaign.realms import fielded, holds, key, realms, sizes
from tests.helpers import keeper_of, store_of
from tests.publish.test_one_truth import check_the_past, check_the_workbook
from tests.replies.posting import letter, letters, questions, reply, send_out, template_in

NEAR = {
    "Ann": "A1:capital A2 A3",
    "Boris": "C1:capital C2 C3 B2",
    "Clara": "B4:capital B3 B5 C5",
    "Dmitri": "K7:capital K8",
}
AHEAD = {
    "Ann": "A1:capital A2 A3 A4 A5 A6 A7",
    "Boris": "C1:capital",
    "Clara": "G4:capital",
    "Dmitri": "K7:capital",
}


def empires(folder, land=NEAR, **rules):
    usual = {"picks": False, "revenue": False, "pairing": "drawn", "in_order": False, "victory_size": 0}
    return realms(folder, land, **usual | rules)


def finish(campaign):
    while buying := [each for each in keeper_of(campaign).pending if each.step.kind == "buy"]:
        campaign.finish(player=campaign.state.name(buying[0].step.player))


def first_round(campaign, grade, *purchases):
    """Ann beats Boris."""
    campaign.draw_pairs(["Clara", "Dmitri"]), campaign.report("Ann", grade=grade)
    for each in purchases:
        campaign.buy(*each.split(), player="Ann")
    finish(campaign)


def undo_by_return(campaign):
    assert campaign.organiser.return_spoils(1) == []


def undo_by_hand(campaign):
    campaign.organiser.set_hex("A9", owner=None), campaign.organiser.mark_settled(1)


# An early victory


@pytest.mark.parametrize("undo", [undo_by_return, undo_by_hand])
def test_an_undone_victory_leaves_the_round_as_it_found_it(tmp_path, undo):
    with empires(tmp_path, AHEAD, victory_size=10, gold={"Dmitri": 100}) as campaign:
        first_round(campaign, "Minor victory", "claim A8")
        campaign.draw_pairs(), campaign.report("Boris", grade="Massacre"), campaign.hire(100, player="Dmitri")
        campaign.organiser.set_campaign(deadline="Friday")
        before = fielded(campaign), campaign.waiting_for, campaign.state.about.deadline
        campaign.organiser.correct_battle(1, grade="Massacre"), campaign.buy("claim", "A9", player="Ann")
        assert campaign.state.clock.over and not campaign.pending
        campaign.organiser.correct_battle(1, grade="Minor victory"), undo(campaign), finish(campaign)
        assert (fielded(campaign), campaign.waiting_for, campaign.state.about.deadline) == before
        campaign.report("Dmitri")
        assert "Boris earns 5 empire points." in log(campaign)


def test_a_postponed_battle_is_played_after_an_undone_victory(tmp_path):
    with empires(tmp_path, AHEAD, victory_size=10) as campaign:
        campaign.draw_pairs(), campaign.organiser.postpone_battle(2)
        campaign.report("Ann", grade="Massacre")
        campaign.buy("claim", "A8", player="Ann"), campaign.buy("claim", "A9", player="Ann")
        campaign.organiser.correct_battle(1, grade="Minor victory")
        undo_by_return(campaign), finish(campaign)
        (late,) = campaign.state.battles_of_turn(2)
        assert campaign.turn == 2 and not late.settled


def test_hexes_that_a_victory_left_untaken_are_offered_as_their_results_now_stand(tmp_path):
    with realms(tmp_path, AHEAD, "conquest", victory_size=10, sudden_victory=True) as campaign:
        campaign.draw_pairs()
        campaign.report("Boris", grade="Crushing win"), campaign.report("Ann", grade="Crushing win")
        for name in ("A8", "A9"):
            campaign.seat("Ann").choose(name)
        campaign.seat("Ann").choose("A10")
        campaign.organiser.correct_battle(["Boris", "Dmitri"], grade="Clear win")
        assert campaign.state.clock.over and not campaign.pending
        campaign.organiser.correct_battle(["Ann", "Clara"], grade="Narrow win")
        campaign.organiser.return_spoils(["Ann", "Clara"])
        play_until(campaign, lambda: campaign.turn == 2)
        assert sizes(campaign)[:2] == [8, 3]


def test_a_victory_in_the_last_round_is_undone_too(tmp_path):
    with empires(tmp_path, AHEAD, victory_size=10, rounds=1) as campaign:
        campaign.draw_pairs(["Clara", "Dmitri"]), campaign.report("Ann", grade="Massacre")
        campaign.buy("claim", "A8", player="Ann"), campaign.buy("claim", "A9", player="Ann")
        campaign.organiser.correct_battle(1, grade="Minor victory"), undo_by_return(campaign)
        assert not campaign.state.clock.over


def test_a_campaign_that_the_organiser_has_ended_stays_over(tmp_path):
    with empires(tmp_path, AHEAD, victory_size=10) as campaign:
        first_round(campaign, "Massacre", "claim A8", "claim A9")
        campaign.organiser.end_campaign()
        campaign.organiser.correct_battle(1, grade="Minor victory"), undo_by_return(campaign)
        assert campaign.state.clock.over


def test_badlands_goes_on_into_the_next_season_once(tmp_path):
    with club(tmp_path, 2, phase="challenges") as campaign:
        quiet_tables(campaign)
        organiser = campaign.organiser
        organiser.go_to(3, "challenges")
        organiser.set_row("victor", "1 to 6", name="Plunder", effects="take_hex beaten")
        organiser.add_battle(["Ann", "Boris"], points=2000), organiser.go_to(phase="battles")
        organiser.set_house_rules(victory="first_to", victory_hexes=max(sizes(campaign)) + 1)
        campaign.report("Ann")
        play_until(campaign, lambda: campaign.state.clock.over)
        organiser.correct_battle(1, draw=True), organiser.return_spoils(1)
        assert (campaign.state.clock.over, campaign.turn) == (False, 4)
        told = [line.message.key for entry in store_of(campaign).entries for line in entry.lines]
        assert told.count("log.season_ends") == 1


def halt(folder):
    """Ann's tenth hex ends it, while Boris has hexes to take and Eve has yet to play Felix."""
    land = AHEAD | {"Eve": "N2:capital", "Felix": "N9:capital"}
    campaign = realms(folder, land, "conquest", victory_size=10, sudden_victory=True, pairing="open")
    for pair in (("Ann", "Clara"), ("Boris", "Dmitri"), ("Eve", "Felix")):
        campaign.meet(*pair)
    campaign.report("Boris", grade="Clear win"), campaign.report("Ann", grade="Crushing win")
    send_out(campaign)
    for name in ("A8", "A9", "A10"):
        campaign.seat("Ann").choose(name)
    return campaign


def overturn(campaign):
    campaign.organiser.correct_battle(1, grade="Narrow win"), undo_by_return(campaign)


def asks_for_hexes(campaign):
    """The number of Boris's question in the latest dispatch."""
    his = (each for each in campaign.state.post.questions if each.player == key(campaign, "Boris"))
    return next(each.number for each in his if each.kind == "win_hex")


@pytest.fixture
def halted(tmp_path):
    with halt(tmp_path / "club") as campaign:
        yield campaign


def test_nobody_is_waited_for_or_asked_after_an_early_victory(halted):
    assert halted.state.steps and not (halted.pending or halted.waiting_for)
    assert awaited(halted.state) == [] and choices(halted.state) == []
    send_out(halted)
    assert not questions(halted) and not any(map(template_in, letters(halted).values()))


def test_a_late_reply_takes_nothing_after_an_early_victory(halted):
    reply(halted, "Boris", f"question {asks_for_hexes(halted)}: C2, C3")
    reply(halted, "Eve", "battle 3: I won")
    assert sizes(halted) == [10, 1, 1, 1, 1, 1] and halted.state.clock.over


def test_exports_ask_for_nothing_after_an_early_victory(halted, tmp_path):
    post = halted.export(tmp_path / "post.txt").read_text(encoding="utf-8")
    assert "Victory goes to Ann" in post and "Eve v Felix: not played" in post and "Waiting" not in post
    assert "Victory goes to Ann" in halted.export(tmp_path / "chronicle.html").read_text(encoding="utf-8")
    check_the_past(halted), check_the_workbook(halted, tmp_path)


def test_bots_stop_at_an_early_victory(tmp_path):
    rules = {"victory_size": 5, "sudden_victory": True}
    play_into(tmp_path, players=6, seed=1, turns=None, system="conquest", house_rules=rules)
    with Campaign.open(tmp_path) as campaign:
        assert campaign.state.clock.halt and campaign.state.steps


def test_play_by_post_goes_on_after_an_undone_victory(halted):
    overturn(halted), send_out(halted)
    assert any(line.startswith("battle 3") for line in template_in(letter(halted, "Eve"))[1])
    reply(halted, "Boris", f"question {asks_for_hexes(halted)}: C2, C3")
    assert sizes(halted)[:2] == [8, 3]


def test_a_victory_is_undone_after_the_campaign_is_opened_again(tmp_path):
    halt(tmp_path).close()
    with Campaign.open(tmp_path) as campaign:
        assert not campaign.pending
        overturn(campaign)
        assert {"Boris", "Eve", "Felix"} <= set(campaign.waiting_for)


def test_a_battle_that_got_its_result_meanwhile_is_not_played_again(halted):
    halted.organiser.correct_battle(3, winner="Eve", grade="Narrow win"), overturn(halted)
    assert "report" not in {each.step.kind for each in keeper_of(halted).pending}
    play_until(halted, lambda: halted.state.size(key(halted, "Eve")) == 2)


def test_one_who_left_meanwhile_is_not_waited_for(halted):
    halted.organiser.remove_player("Felix"), halted.organiser.remove_player("Boris"), overturn(halted)
    assert not {"Boris", "Felix"} & set(halted.waiting_for)


# Points of two rounds


@pytest.fixture
def mixed(tmp_path):
    """Ann has conquered B3 from Clara with one late point of round 1, and two of round 2."""
    with empires(tmp_path) as campaign:
        first_round(campaign, "Minor victory", "conquer B2")
        campaign.draw_pairs(["Boris", "Dmitri"]), campaign.report("Ann", grade="Massacre")
        campaign.organiser.correct_battle(1, grade="Solid victory")
        for each in ("conquer B3", "claim B1", "fortress A2"):
            campaign.buy(*each.split(), player="Ann")
        finish(campaign)
        yield campaign


def test_a_conquest_falls_with_the_win_that_allowed_it_whichever_points_paid(mixed):
    assert "Ann took B3 from Clara" in mixed.organiser.correct_battle(2, draw=True)[0]
    assert mixed.organiser.return_spoils(2) == [] and cell(mixed, "hexes", "owner", hex="B3") == "Clara"
    assert holds(mixed, "empire_points")[0] == 1


@pytest.mark.parametrize("first", [1, 2])
def test_two_tasks_that_list_one_purchase_take_it_back_once(mixed, first):
    mixed.organiser.correct_battle(2, draw=True), mixed.organiser.correct_battle(1, grade="Minor victory")
    mixed.organiser.return_spoils(first)
    if mixed.state.tasks:
        mixed.organiser.return_spoils(3 - first)
    assert mixed.organiser.to_settle() == [] and holds(mixed, "empire_points")[0] == 0
    assert [cell(mixed, "hexes", "owner", hex=each) for each in ("B1", "B2", "B3")] == ["Ann", "Ann", "Clara"]


def test_a_conquest_falls_with_a_win_that_is_not_yet_tallied(tmp_path):
    with empires(tmp_path, pairing="open") as campaign:
        campaign.meet("Ann", "Boris"), campaign.report("Boris")
        campaign.organiser.close_phase(), finish(campaign)
        campaign.meet("Ann", "Clara"), campaign.report("Ann")
        campaign.organiser.correct_battle(1, winner="Ann", grade="Massacre")
        campaign.buy("conquer", "B3", player="Ann")
        assert "Ann took B3 from Clara" in campaign.organiser.correct_battle(2, draw=True)[0]


def test_the_change_is_named_and_is_his_when_the_task_is_ticked(tmp_path):
    with empires(tmp_path) as campaign:
        first_round(campaign, "Massacre", "claim A4", "conquer B2")
        (told,) = campaign.organiser.correct_battle(1, grade="Solid victory")
        assert "1 empire point too many" in told and "Ann has 2 empire points to spend again" in told
        campaign.organiser.set_hex("B2", owner="Boris"), campaign.organiser.mark_settled(1)
        assert holds(campaign, "empire_points")[0] == 2 and "Ann" in campaign.waiting_for
        campaign.organiser.correct_battle(1, grade="Massacre")
        assert holds(campaign, "empire_points")[0] == 3


# Words


def test_the_difference_is_told_apart_from_what_was_let_go(tmp_path):
    with empires(tmp_path) as campaign:
        first_round(campaign, "Minor victory")
        campaign.organiser.correct_battle(1, draw=True)
        assert log(campaign)[-2:] == [
            "Boris now gets the difference (Empire points: 1).",
            "Besides that, Boris has 1 unspent empire point to spend again.",
        ]


def test_a_hex_is_told_in_the_name_of_whoever_took_it(tmp_path):
    with realms(tmp_path, NEAR, "conquest") as campaign:
        campaign.draw_pairs(["Clara", "Dmitri"]), campaign.report("Ann", grade="Clear win")
        campaign.choose("A4"), campaign.organiser.hand_over("Ann", "Yan"), campaign.choose("B2")
        (told,) = campaign.organiser.correct_battle(1, draw=True)
        assert told.endswith("Ann took A4, which was nobody's. Yan took B2 from Boris.")


def test_a_team_is_corrected_in_its_old_name(tmp_path):
    with realms(tmp_path, NEAR, "conquest") as campaign:
        campaign.organiser.add_member("Boris", "Vera")
        campaign.draw_pairs(["Clara", "Dmitri"]), campaign.report("Vera"), campaign.choose("D2")
        campaign.organiser.correct_battle(1, draw=True), campaign.organiser.hand_over("Boris", "Blue")
        assert "Vera" in [each.member for battle in campaign.state.battles.values() for each in battle.sides]
        campaign.organiser.correct_battle(["Ann", "Boris"], winner="Boris")
        (battle,) = campaign.state.battles.values()
        assert battle.winners == (key(campaign, "Blue"),)


def test_a_mine_that_a_conquest_destroyed_is_named_and_an_unchanged_leader_is_not(tmp_path):
    with empires(
        tmp_path, NEAR | {"Boris": "C1:capital B2:mine", "Dmitri": AHEAD["Ann"].replace("A", "M")}
    ) as campaign:
        first_round(campaign, "Minor victory", "conquer B2")
        assert "Destroyed at B2: mine." in campaign.organiser.correct_battle(1, draw=True)[0]
        seen = len(log(campaign))
        undo_by_return(campaign)
        assert "B2 is as it was: mine." in log(campaign) and "largest" not in " ".join(log(campaign)[seen:])


def test_gold_that_a_returned_mine_has_paid_is_a_task(tmp_path):
    with empires(tmp_path, NEAR | {"Ann": "A1:capital A2 A3::river"}, revenue=True) as campaign:
        first_round(campaign, "Minor victory", "claim A4", "mine A3")
        campaign.roll(dice=[3, 4])
        campaign.organiser.correct_battle(1, draw=True)
        assert campaign.organiser.return_spoils(1) == [
            "The mine at A3 has paid gold that the corrected result does not give. Ann: Gold +70."
        ]
        assert campaign.organiser.return_spoils(1) == [] and holds(campaign, "gold")[0] == 0


@pytest.mark.parametrize("roll", [True, False])
def test_a_retreat_that_is_still_to_come_goes_with_the_defeat(tmp_path, roll):
    with club(tmp_path) as campaign:
        organiser = campaign.organiser
        for army in ("Ann I", "Boris I"):
            organiser.place_army(army, "D2")
        organiser.add_battle(["Ann", "Boris"], points=1000, hex="D2")
        organiser.go_to(phase="battles")
        campaign.report("Ann")
        while "retreats" not in (asked := campaign.pending[0]).prompt:
            campaign.do(asked.options[0], dice=[1] if "fate" in asked.prompt else [4])
        tasks = organiser.correct_battle(1, winner="Boris", roll=roll)
        assert not any("did not suffer" in each for each in tasks)
        assert not any("Boris I retreats" in each.prompt for each in campaign.pending)
        assert cell(campaign, "armies", "hex", army="Boris I") == "D2"


@pytest.mark.parametrize("settle", ["return_spoils", "mark_settled"])
def test_a_purchase_that_is_returned_is_not_rolled_for(tmp_path, settle):
    with empires(tmp_path, {"Ann": "A1:capital A2 B2", "Boris": "C1:capital C2"}) as campaign:
        campaign.draw_pairs()
        campaign.report("Ann", grade="Minor victory")
        campaign.seat("Boris").finish()
        campaign.seat("Ann").buy("Claim", "B1")
        campaign.seat("Ann").buy("Raid")
        campaign.organiser.correct_battle(1, draw=True)
        getattr(campaign.organiser, settle)(1)
        assert not any("Raid" in each.prompt for each in campaign.pending)
        play_until(campaign, lambda: campaign.turn == 2)
        assert cell(campaign, "standings", "hexes", player="Boris", turn=1) >= 2


@pytest.mark.parametrize(("leaver", "slip"), [("Boris", (50, 76)), ("Ann", (176, 50))])
def test_a_slip_that_is_corrected_back_owes_a_leaver_nothing(tmp_path, leaver, slip):
    with Campaign.create(tmp_path, ["Ann", "Boris", "Clara"], system="conquest", seed=1) as campaign:
        campaign.draw_pairs(absent=["Clara"])
        campaign.report("Ann", scores={"Ann": 76, "Boris": 50})
        play_until(campaign, lambda: campaign.turn == 2)
        campaign.organiser.remove_player(leaver)
        for ann, boris in (slip, (76, 50)):
            winner = "Ann" if ann > boris else "Boris"
            campaign.organiser.correct_battle(1, winner=winner, scores={"Ann": ann, "Boris": boris})
            assert bool(campaign.organiser.to_settle()) == ((ann, boris) == slip)


def test_a_hex_that_was_put_back_by_hand_is_owed_again_if_the_correction_is_reversed(tmp_path):
    with Campaign.create(tmp_path, ["Ann", "Boris"], system="conquest", seed=1) as campaign:
        campaign.draw_pairs()
        campaign.report("Ann", scores={"Ann": 76, "Boris": 50})
        campaign.choose("A3"), campaign.choose("A2")
        campaign.organiser.correct_battle(1, scores={"Ann": 70, "Boris": 50})
        campaign.organiser.set_hex("A2", owner=None)
        campaign.organiser.correct_battle(1, scores={"Ann": 76, "Boris": 50})
        campaign.choose("A2")
        assert sizes(campaign) == [5, 3] and not campaign.organiser.to_settle()
