"""Replies for a round that changes while they wait."""

import pytest

from campaign_kit import Campaign
from campaign_kit.replies.telling import in_tray
from tests.campaign.club import cell, log
from tests.campaign.realms import realms
from tests.replies.posting import letter, news, questions, reply, send_out
from tests.replies.test_choices import answer, kinds, play

FOUR = ["Ann", "Boris", "Clara", "Dmitri"]


def file(campaign, name, *lines):
    return "\n".join(reply(campaign, name, *lines, play=False))


def winners(campaign, number):
    return campaign.battles[number - 1].winners


@pytest.fixture
def conquest(tmp_path):
    """Battle 1 is Boris v Clara, and battle 2 Ann v Dmitri."""
    with Campaign.create(tmp_path, FOUR, system="conquest", seed=1) as campaign:
        send_out(campaign)
        yield campaign


def battle_of(campaign, member):
    return next(each for each in campaign.state.battles.values() if member in [s.member for s in each.sides])


def test_each_member_is_asked_for_the_spoils_of_his_own_battle(teams):
    for name in ("Ann", "Al"):
        assert f"If Red wins battle {battle_of(teams, name).number} by enough" in letter(teams, name)
    battle = battle_of(teams, "Ann")
    question = next(each for each in questions(teams, "Red") if each.choice.step.battle == battle.id)
    where = question.choice.options[-1].hex
    file(teams, "Ann", f"battle {battle.number}: won", f"question {question.number}: {where}")
    file(teams, "Al", f"battle {battle_of(teams, 'Al').number}: lost")
    play(teams)
    assert cell(teams, "hexes", "owner", hex=where) == "Red" and "Chosen for" not in letter(teams, "Ann")


def test_a_member_who_reports_and_leaves_keeps_his_win(teams):
    file(teams, "Al", f"battle {battle_of(teams, 'Al').number}: won")
    teams.organiser.remove_member("Al")
    play(teams)
    assert "victory for Al (Red)" in news(teams)


def test_spoils_wait_with_their_postponed_battle_and_no_news_is_lost_to_the_postponement(conquest):
    where = questions(conquest, "Ann")[0].choice.options[-1].hex
    answer(conquest, "Ann", where)
    file(conquest, "Boris", "battle 1: won", "story 1: Epic.")
    play(conquest)
    conquest.organiser.postpone_battle(2)
    send_out(conquest)
    assert "Epic." in news(conquest) and "Your battle 1 — played." in letter(conquest, "Boris")
    assert "is carried into turn 2" in letter(conquest, "Ann") and "not needed" not in letter(conquest, "Ann")
    file(conquest, "Ann", "battle 2: won")
    play(conquest)
    assert cell(conquest, "hexes", "owner", hex=where) == "Ann" and "Epic." not in news(conquest)


@pytest.mark.parametrize("way", ["remove_player", "close_phase"])
def test_a_reported_battle_is_not_called_off(conquest, way):
    file(conquest, "Ann", "battle 2: won")
    getattr(conquest.organiser, way)(*["Dmitri"] * (way == "remove_player"))
    assert winners(conquest, 2) == ("Ann",)


@pytest.mark.parametrize(("grade", "differ"), [("narrow win", True), ("crushing win", False)])
def test_a_score_is_held_against_the_other_sides_grade(conquest, grade, differ):
    file(conquest, "Ann", "battle 2: won, score 80-10")
    assert ("reports it differently" in file(conquest, "Dmitri", f"battle 2: lost, {grade}")) == differ


@pytest.fixture
def empires(tmp_path):
    with Campaign.create(tmp_path, [*FOUR, "Eve", "Fiona"], system="mighty_empires", seed=1) as campaign:
        send_out(campaign)
        play(campaign)
        yield campaign


@pytest.mark.parametrize("gone", ["Disaster", "Scouts"])
def test_a_held_pick_is_of_the_row_that_he_named_whatever_befalls_the_table(empires, gone):
    first = empires.state.name(questions(empires)[0].player)
    answer(empires, first, "Scouts, Land Grab")
    empires.organiser.remove_row("picks", gone)
    play(empires)
    wished = "Land Grab" if gone == "Scouts" else "Scouts"
    assert letter(empires, first).split("\n")[3].endswith(f"{wished}.")


def test_battles_that_may_yet_be_merged_are_not_sent_out(empires):
    play(empires)
    calls = [each for each in questions(empires) if each.choice.step.kind == "call_out"]
    target = empires.state.name(calls[-1].player)
    for each in calls[:2]:
        file(empires, empires.state.name(each.player), f"question {each.number}: {target}")
    play(empires)
    assert (target, "face_them") in kinds(empires) and "attle 1" not in news(empires)
    play(empires)
    assert "attle 1" in news(empires)


def test_a_list_of_purchases_stays_in_the_tray_while_it_can_be_played(empires):
    play(empires)
    play(empires)
    for battle in empires.battles:
        file(empires, battle.players[0], f"battle {battle.number}: won, massacre")
    play(empires)
    first = questions(empires)[0]
    name = empires.state.name(first.player)
    assert "Empire points: you have 5." in letter(empires, name)
    answer(empires, name, "Raid, Raid")
    empires.seat(name).buy("Raid")
    assert [each.key for each in in_tray(empires.state)] == [first.number]
    play(empires)
    assert sum(line.startswith(f"By {name}'s reply") for line in log(empires)) == 1


LAND = {"Ann": "A1:capital", "Boris": "C1:capital B1", "Clara": "K1:capital K2 K3"}
EMPIRES = {"picks": False, "pairing": "drawn"}


def test_gold_may_still_be_spent_on_a_battle_that_was_not_played_in_its_month(tmp_path):
    with realms(tmp_path, LAND, gold={"Ann": 200}, **EMPIRES) as campaign:
        campaign.draw_pairs("Clara")
        send_out(campaign)
        file(campaign, "Ann", "battle 1: not played yet")
        play(campaign)
        (hiring,) = questions(campaign, "Ann")
        file(campaign, "Ann", "battle 1: won", f"question {hiring.number}: spend 150 gold")
        play(campaign)
        assert cell(campaign, "battles", "fielded", player="Ann") == 2150


@pytest.fixture
def market(tmp_path):
    """Ann has 5 empire points, and Boris 1."""
    with realms(tmp_path, LAND, **EMPIRES) as campaign:
        campaign.draw_pairs("Clara")
        campaign.report("Ann", grade="Massacre")
        yield campaign


def buy(campaign, name, *wares):
    numbers = (each.number for each in questions(campaign, name))
    return file(campaign, name, *(f"question {n}: {ware}" for n, ware in zip(numbers, wares, strict=False)))


def test_a_purchase_that_was_not_asked_about_waits_for_the_next_dispatch(market):
    market.organiser.add_effect("Ann", "empire_points 1")
    send_out(market)
    assert "✗" not in buy(market, "Ann", "raid", "Fortress A1 (1), raid", "raid", "raid", "raid")
    play(market)
    assert "Chosen for you" not in letter(market, "Ann") and questions(market, "Ann")


def test_a_purchase_lapses_for_the_reason_that_held_at_its_moment(market):
    send_out(market)
    buy(market, "Ann", "claim A2", "fortress A2", "city A2", "conquer B1")
    play(market)
    assert "It costs 3, with 1 empire point left" in letter(market, "Ann")


def test_the_news_names_who_built_on_a_hex_that_then_changed_hands(tmp_path):
    with realms(tmp_path, LAND, in_order=False, **EMPIRES) as campaign:
        campaign.draw_pairs("Clara")
        campaign.report("Ann", grade="Massacre")
        send_out(campaign)
        campaign.seat("Boris").buy("fortress", "B1"), campaign.seat("Ann").buy("conquer", "B1")
        send_out(campaign)
        assert "Ann takes B1 from Boris." in news(campaign) and "Boris builds: fortress at B1" in news(
            campaign
        )


def test_a_grade_that_its_score_denies_is_refused(conquest):
    assert "✗" in file(conquest, "Ann", "battle 2: narrow win; score 90-10")
    assert "✓" in file(conquest, "Ann", "battle 2: crushing win; score 90-10")


@pytest.mark.parametrize("form", ["no {}, {}", "not {}, {}"])
def test_a_hex_that_he_rules_out_is_not_taken_or_offered(conquest, form):
    question = questions(conquest, "Ann")[0]
    receipt = file(
        conquest,
        "Ann",
        f"question {question.number}: " + form.format(*(each.hex for each in question.choice.options[:2])),
    )
    assert "✗" in receipt and "Did you mean" not in receipt


def test_the_member_who_fought_has_the_last_word_on_its_result(teams):
    number = battle_of(teams, "Ann").number
    file(teams, "Ann", f"battle {number}: won")
    assert "⏳ Al" in file(teams, "Al", f"battle {number}: lost")
    play(teams)
    assert winners(teams, number) == ("Red",)


def test_a_line_of_a_member_who_has_left_is_not_called_his_team_mates(teams):
    line = f"battle {battle_of(teams, 'Ann').number}: won"
    file(teams, "Ann", line)
    teams.organiser.remove_member("Ann")
    assert "has left" not in file(teams, "Ann", line)
    play(teams)
    assert "Ann, who has left, had sent a line" in letter(teams, "Al")


def test_a_long_message_keeps_the_grades(conquest):
    conquest.organiser.postpone_battle(2), conquest.organiser.postpone_battle(1)
    send_out(conquest)
    assert "A bare “won” counts as the first" in letter(conquest, "Ann")


def test_a_question_to_the_organiser_leaves_his_answer(tmp_path):
    with realms(tmp_path, LAND) as campaign:
        send_out(campaign)
        number = questions(campaign, "Ann")[0].number
        receipt = file(campaign, "Ann", f"question {number}: Fools Gold", "Question: can I bring new models?")
        assert f"✓ Ann · question {number}: Fool" in receipt and "⏳ Ann · extra line" in receipt


def test_a_building_is_bought_in_plain_words(market):
    send_out(market)
    assert "✗" not in buy(market, "Ann", "claim A2", "build a fortress at A2")
