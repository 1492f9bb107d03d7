"""What hurried players write, and what hurried organisers paste."""

from unittest import mock

import pytest

from campaign_kit import Campaign
from tests.campaign.club import cell, club, quiet_tables
from tests.campaign.realms import realms
from tests.replies.posting import FIRST, file, letter, news, questions, reply, said, send_out
from tests.replies.test_choices import DWARFS, answer, play


@pytest.mark.parametrize(
    ("lines", "echo"),
    [
        ("battle 1 (v Clara):\nI won\nstory 1:", "Boris won"),
        ("battle 1 (v Clara):\nClara beat me", "Clara won"),
        ("battle 1: Clara lost", "Boris won"),
        ("battle 1: victory for Clara", "Clara won"),
        ("army I - F3, army II - stay", "2 armies, sealed"),
        ("army I: build a mine on F2\nThanks Olga!", "sealed"),
    ],
)
def test_these_are_understood(at_war, lines, echo):
    _, row, *others = file(at_war, said(0, "Boris", f"Boris, turn 1\n{lines}")).split("\n")
    assert row.startswith("✓ Boris") and echo in row and all("Still to reply" in each for each in others)


def test_more_of_a_result_after_a_gap_is_not_dropped(at_war):
    assert "⏳ Boris · extra line" in file(at_war, "Boris, turn 1\nbattle 1: won\n\nAnd Falka fell")
    play(at_war)
    assert "Your line “And Falka fell” — not taken." in letter(at_war, "Boris")


def test_last_months_words_in_a_new_reply_are_new_orders(at_war):
    file(at_war, "Boris, turn 1\nbattle 1: won\narmy I: stay; challenge Clara")
    assert at_war.seat("Boris").orders.given[2]["Boris I"]["challenge"] == "Clara"


def test_an_army_whose_line_is_refused_does_nothing_and_one_without_a_line_is_told_of(sent_out):
    for army, where in (("Ann II", "B3"), ("Ann III", "C2")):
        sent_out.organiser.place_army(army, where)
    reply(sent_out, "Ann", "army I: stay; nothing", "army II: stay; build towr", play=False)
    send_out(sent_out)
    play(sent_out)
    assert cell(sent_out, "hexes", "building", hex="B3") is None
    assert "Chosen for you — Ann III builds a mine at C2" in letter(sent_out, "Ann")


@pytest.mark.parametrize(
    ("line", "army"), [("defender: III", "Clara III"), ("army I: stay; claim", "Clara II")]
)
def test_a_challenge_is_met_by_the_army_that_he_names_or_by_one_with_no_task(sent_out, line, army):
    assert "“defender: II”" in news(sent_out)
    file(sent_out, FIRST, f"Clara, turn 1\n{line}")
    play(sent_out)
    assert cell(sent_out, "battles", "army", player="Clara") == army


def test_a_team_mate_may_report_anothers_game(at_war):
    for name in ("Bob", "Bella"):
        at_war.organiser.add_member("Boris", name)
    assert "played by Bob" in file(at_war, "Bella, turn 1\nbattle 1: Bob won")


def test_the_set_up_is_answered_in_plain_words(tmp_path):
    with Campaign.create(tmp_path, DWARFS, seed=1) as campaign:
        send_out(campaign)
        receipt = answer(campaign, "Ann", "", "heroes Skritch, Queek and Snikch. Thanks!")
        assert "heroes: Skritch, Queek, Snikch; left to the program: ally, enemy (" in receipt[1]
        play(campaign)
        mine = next(each for each in questions(campaign, "Ann") if each.choice.step.kind == "place_mine")
        where = mine.choice.options[-1].hex
        reply(campaign, "Ann", f"question {mine.number}: mine at {where}", f"army II: to {where}", play=False)
        play(campaign)
        assert cell(campaign, "hexes", "building", hex=where) == "mine"
        assert cell(campaign, "armies", "hex", army="Ann II") == where


@pytest.mark.parametrize("aside", ["Sorry late, was at work till 22:00", "see you at 7.30"])
def test_a_time_in_a_message_loses_no_line_below_it(sent_out, aside):
    text = f"Ann, turn 1\nransom: up to 1\n{aside}\narmy I: to C2"
    assert "⏳ Ann · reply" in file(sent_out, text)
    assert "✓ Ann · orders for turn 1" in file(sent_out, said(0, "Ann", text))


@pytest.mark.parametrize(
    "chat",
    [
        said(0, "Boris", "Boris, turn 1\nbattle 1: won\nplayed at 19:30\n\n{}"),
        "Boris — 20.10.2026 12:00\nBoris, turn 1\nbattle 1: won\n[12:01]\n{}",
        "Boris — 20.10.2026 12:00\nBoris, turn 1\nbattle 1: won\nplayed at 19:30\n\n{}",
        "From: Boris <b@club.example>\nSubject: reply\nDate: 20 Oct 2026 12:00\n\n{}",
        "Boris <b@club.example>\nTue, 20 Oct, 12:00\nto me\n\n{}",
        "Boris\n12:00\n{}",
    ],
)
def test_no_stamp_lets_one_player_report_for_another(at_war, chat):
    assert "⏳ Clara · reply: It was sent by “Boris”" in file(
        at_war, chat.format("Clara, turn 1\nbattle 1: lost")
    )


@pytest.mark.parametrize(("hers", "echo"), [("won", "Clara won"), ("not played yet", "not played yet")])
def test_each_side_hears_what_the_other_reported(at_war, hers, echo):
    file(at_war, "Boris, turn 1\nbattle 1: won\n\n", f"Clara, turn 1\nbattle 1: {hers}")
    play(at_war)
    assert f"Clara says: {echo}" in letter(at_war, "Boris")
    assert "Boris says: Boris won" in letter(at_war, "Clara")


@pytest.mark.parametrize("line", ["Clara lost to Boris", "won\nTake care!"])
def test_more_ways_to_say_who_won(at_war, line):
    assert "✓ Boris · battle 1: Boris won" in file(at_war, f"Boris, turn 1\nbattle 1: {line}")


@pytest.mark.parametrize("aside", ["Orders for turn 2:", "Falka fell turn 1"])
@pytest.mark.parametrize("stamped", [True, False])
def test_a_line_that_names_a_turn_heads_no_strangers_reply(at_war, aside, stamped):
    text = f"Boris, turn 1\nbattle 1: won\n{aside}\narmy I: to F3"
    receipt = file(at_war, said(0, "Boris", text) if stamped else text)
    assert "Nobody who plays" not in receipt and "⏳ Boris · extra line" in receipt
    assert "✓ Boris · orders for turn 2" in receipt or "⏳ Boris · reply" in receipt


def test_lines_above_the_quoted_reply_to_fill_in_are_his(at_war):
    assert "✓ Boris · battle 1: Boris won" in file(
        at_war, "battle 1: won\n\n> Boris, turn 1\n> battle 1 (v Clara):"
    )


def test_one_who_said_not_yet_hears_that_it_was_played_since(at_war):
    file(
        at_war,
        said(0, "Boris", "Boris, turn 1\nbattle 1: not played yet"),
        said(9, "Clara", "Clara, turn 1\nbattle 1: won"),
    )
    play(at_war)
    assert "The battle has been played since" in letter(at_war, "Boris")


@pytest.mark.parametrize(
    "names", ["Grim\nOrders (secret!) II goes to F3", "Grim; army I to F3", "II goes to F3"]
)
def test_an_order_is_never_taken_for_a_name(tmp_path, names):
    with Campaign.create(tmp_path, DWARFS, seed=1) as campaign:
        send_out(campaign)
        receipt = answer(campaign, "Ann", "", f"heroes {names}")
        play(campaign)
        assert "F3" not in " ".join((*receipt, *campaign.frames["heroes"]["hero"]))


def test_no_near_word_is_offered_that_would_change_who_won(at_war):
    at_war.organiser.set_player("Clara", name="Борис")
    for line in ("Борису проиграл", "they won"):
        assert "Did you mean" not in file(at_war, f"Boris, turn 1\nbattle 1: {line}")


def test_postponing_the_last_battle_after_a_dispatch_lets_the_turn_end(at_war):
    at_war.organiser.postpone_battle(1)
    assert at_war.turn == 2


@pytest.mark.parametrize("remark", ["the rest as before", "will think about that one later"])
def test_a_remark_under_a_blank_line_leaves_his_earlier_order(sent_out, remark):
    file(sent_out, said(0, "Ann", "Ann, turn 1\narmy I: to C2\narmy II: to B3"))
    file(sent_out, said(1, "Ann", f"Ann, turn 1\narmy I: to A2\narmy II:\n{remark}"))
    assert [each["to"] for each in sent_out.seat("Ann").orders.given[1].values()] == ["A2", "B3"]


def test_a_report_in_the_tray_is_the_leavers_own_game_after_a_hand_over(at_war):
    file(at_war, "Clara, turn 1\nbattle 1: won\nstory 1: We held.")
    at_war.organiser.hand_over("Clara", "Fiona")
    assert (cell(at_war, "battles", "result", player="Clara"), at_war.battles[0].story) == ("win", "We held.")


def test_a_battles_number_and_its_opponent_must_agree(at_war):
    assert "Battle 1 is Boris v Clara" in file(at_war, "Boris, turn 1\nbattle 1 (v Ann): won")


def test_an_order_that_was_sent_before_the_move_is_not_one_for_the_next(tmp_path):
    with club(tmp_path) as campaign:
        quiet_tables(campaign)
        with mock.patch("campaign_kit.storage.entries.now", return_value="2026-10-01T12:00:00+00:00"):
            send_out(campaign)
        file(campaign, FIRST)
        with mock.patch("campaign_kit.storage.entries.now", return_value="2026-11-01T12:00:00+00:00"):
            play(campaign)
        assert "⏳ Boris" in file(campaign, said(0, "Boris", "Boris, turn 1\narmy I: to F3"))
        assert 2 not in campaign.seat("Boris").orders.given


def test_a_remark_after_a_first_line_does_not_give_its_lines_to_the_reply_above(at_war):
    file(at_war, "Boris, turn 1\nbattle 1: won\nClara, turn 1 (late, sorry)\nbattle 1: lost")
    play(at_war)
    assert at_war.battles[0].winners == ("Boris",)


@pytest.mark.parametrize("line", ["won; duel Falka won", "won; won duel Falka"])
def test_a_duel_that_was_won_is_not_read_as_lost(at_war, line):
    assert "name only a hero who lost" in file(at_war, f"Boris, turn 1\nbattle 1: {line}")


@pytest.mark.parametrize("line", ["will win", "won?", "won with 750 points"])
def test_what_only_looks_like_a_result_is_refused(at_war, line):
    assert "✗ Boris · battle 1" in file(at_war, f"Boris, turn 1\nbattle 1: {line}")


def test_a_member_who_leaves_keeps_the_game_that_his_opponent_has_reported(at_war):
    for name in ("Cy", "Cleo"):
        at_war.organiser.add_member("Clara", name)
    at_war.organiser.assign_member(1, "Cy")
    file(at_war, "Boris, turn 1\nbattle 1: won")
    at_war.organiser.remove_member("Cy")
    play(at_war)
    assert cell(at_war, "battles", "member", player="Clara") == "Cy"


def test_an_heir_is_asked_before_anything_is_chosen_for_him(tmp_path):
    with Campaign.create(
        tmp_path, ["Ann", "Boris", "Clara"], system="conquest", seed=1, house_rules={"placing": "chosen"}
    ) as campaign:
        send_out(campaign)
        campaign.organiser.hand_over("Clara", "Eve")
        play(campaign)
        assert questions(campaign, "Eve") and "Chosen for you" not in letter(campaign, "Eve")
        play(campaign)
        assert "Chosen for you" in letter(campaign, "Eve")


def test_an_heir_gives_his_own_orders(sent_out):
    file(sent_out, "Clara, turn 1\narmy I: stay\n\n", FIRST)
    sent_out.organiser.hand_over("Clara", "Eve")
    play(sent_out)
    assert "Army I is at" in letter(sent_out, "Eve")
    assert sent_out.turn == 1 and "Chosen for you" not in letter(sent_out, "Eve")
    play(sent_out)
    assert "battle 1" in letter(sent_out, "Eve")


def test_a_hex_that_is_won_and_lost_in_one_month_is_told_in_order(tmp_path):
    land = {"Ann": "A1:capital B1", "Boris": "E1:capital D1", "Clara": "J1:capital", "Dan": "J8:capital"}
    with realms(tmp_path, land, "conquest", pairing="open") as campaign:
        send_out(campaign)
        for winner, loser in (("Boris", "Clara"), ("Ann", "Boris")):
            campaign.meet(winner, loser)
            campaign.report(winner, grade="Narrow win")
            campaign.choose("C1")
        send_out(campaign)
        for text in (news(campaign), letter(campaign, "Boris"), letter(campaign, "Ann")):
            assert "Boris claims C1. Ann takes C1 from Boris." in text and "Ann claims" not in text


@pytest.mark.parametrize(
    ("line", "row"),
    [
        ("ransom 2", "✓ Boris · standing answer"),
        ("защитник II", "✓ Boris · standing answer"),
        ("army II (to G3)", "✓ Boris · orders for turn 2"),
        ("army II: <to G3>", "✓ Boris · orders for turn 2"),
        ("battle 1 (won)", "✓ Boris · battle 1: Boris won"),
        ("story 1 (we held the ford):", "✓ Boris · story 1: “we held the ford”"),
        ("question 4 (A4)", "✗ Boris · question 4"),
        ("extra points 9", "✗ Boris · standing answer"),
        ("battle 1: defeated", "Say won, lost or draw"),
    ],
)
def test_an_answer_in_an_odd_place_is_not_taken_for_a_blank(at_war, line, row):
    assert row in file(at_war, f"Boris, turn 1\n{line}\narmy I (for turn 2):")
    assert "⏳ Clara · reply" in file(at_war, said(0, "Clara", line))


def test_a_team_mates_replaced_answer_is_not_said_to_be_held(sent_out):
    for name in ("Al", "Amy"):
        sent_out.organiser.add_member("Ann", name)
    file(sent_out, "Al, turn 1\nransom: up to 2\n\nAmy, turn 1\nransom: up to 1")
    assert (
        "✗ Al · standing answer: A team-mate's later line took its place."
        in sent_out.organiser.play_replies()
    )


def test_a_line_against_the_writer_himself_is_somebody_elses(at_war):
    receipt = file(at_war, "Boris, turn 1\nbattle 1 (v Clara): won\n\nbattle 1 (v Boris): lost\n")
    assert "✓ Boris · battle 1: Boris won" in receipt and "It has no first line" in receipt


@pytest.mark.parametrize("stamped", [True, False])
@pytest.mark.parametrize(
    "label", ["Boris's orders:", "Here are the orders from Boris:", "Hi, it's Boris here"]
)
def test_lines_that_are_brought_in_as_anothers_replace_nothing(sent_out, stamped, label):
    text = f"Ann, turn 1\narmy I: to B3\n{label}\narmy I: to C2"
    receipt = file(sent_out, said(0, "Ann", text) if stamped else text)
    assert (
        sent_out.seat("Ann").orders.given[1]["Ann I"]["to"] == "B3" and "somebody else's message" in receipt
    )


@pytest.mark.parametrize("remark", ["Hugo conceded, turn 3", "II to G5, turn 1"])
def test_a_remark_that_ends_in_a_turn_takes_no_line_with_it(at_war, remark):
    receipt = file(at_war, said(0, "Boris", f"Boris, turn 1\nbattle 1: won\n{remark}\nransom: up to 2"))
    assert (
        "✓ Boris · standing answer" in receipt and "⏳ Boris · extra line" in receipt and "G5" not in receipt
    )


def test_the_first_of_two_lines_on_one_army_is_said_not_to_count(sent_out):
    text = "Ann, turn 1\narmy I: to B3\narmy I: stay; build fortress"
    assert "✗ Ann · army I: the same reply has another line" in file(sent_out, text)
    assert "✗" not in file(sent_out, text)


@pytest.mark.parametrize("again", ["still not played yet", "по-прежнему не играли"])
def test_a_denial_can_be_said_again_in_the_words_that_are_offered(at_war, again):
    file(at_war, "Boris, turn 1\nbattle 1: won\n\nClara, turn 1\nbattle 1: not played yet")
    play(at_war)
    assert "“still not played yet”" in letter(at_war, "Clara")
    file(at_war, f"Clara, turn 1\nbattle 1: {again}")
    play(at_war)
    assert not at_war.battles[0].winners
