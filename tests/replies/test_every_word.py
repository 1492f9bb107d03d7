"""Each word of a line is read, or is a courtesy, or refuses it; and what is said of a line is true."""

import pytest

from campaign_kit import simulate
from campaign_kit.errors import CampaignError
from campaign_kit.replies.lexicon import KINDS
from campaign_kit.replies.writing import option_words
from campaign_kit.rules.core.questions import is_a_choice
from tests.campaign.realms import realms
from tests.helpers import refusal
from tests.replies.posting import file, letter, letters, questions, reply, send_out
from tests.replies.test_choices import LAND, answer, play
from tests.replies.test_round_trip import decision, read_answer
from tests.rules.wars import examples

GOOD = {
    "battle": ("battle 1: won", "battle 1: 1500 points", "battle 1: planned Friday 14th of March"),
    "army": ("army I: to F3", "army I: stay; challenge Ann", "army I: to F3; else stay, build mine"),
    "language": ("language: English",),
    "ransom": ("ransom: up to 2", "ransom: 2 relics"),
    "retreat": ("retreat: home", "retreat: F3"),
    "mine_points": ("extra points: Clara", "extra points: defence"),
    "defender": ("defender: II",),
    "swap": ("swap: always",),
    "reroll": ("reroll: if bad",),
}
UNKNOWN = (" xyzzy", ", xyzzy", "; xyzzy plugh", " please xyzzy", ", thanks, xyzzy")


def preview(campaign, name, line):
    return campaign.organiser.take_replies(f"{name}, turn {campaign.turn}\n{line}", preview=True)[1:]


def test_an_unknown_clause_refuses_a_line_of_any_kind(at_war):
    assert {*GOOD, "question", "story"} == {*KINDS}
    for line in (each for lines in GOOD.values() for each in lines):
        plain = preview(at_war, "Boris", line)
        assert plain[0][0] == "✓", line
        assert (
            preview(at_war, "Boris", f"{line} please") == preview(at_war, "Boris", f"{line}, thanks") == plain
        )
        for clause in UNKNOWN:
            assert preview(at_war, "Boris", line + clause)[0][0] == "✗", line + clause


def test_an_unknown_clause_refuses_an_answer_to_any_question():
    kinds = {kind for kind, found in examples()[0].items() if is_a_choice(*found)}
    for kind in sorted(kinds - {"introduce", "successor"}):
        choice = decision(kind)
        words = option_words(choice, choice.options[0], "en")
        plain = read_answer(choice, words)
        assert read_answer(choice, f"{words} please") == read_answer(choice, f"{words}, thanks") == plain, (
            kind
        )
        for clause in UNKNOWN:
            with pytest.raises(CampaignError):
                read_answer(choice, words + clause)


def test_a_name_is_only_what_is_given_as_one():
    item, heir = decision("give_item"), decision("successor")
    give = option_words(item, item.options[0], "en")
    for typed in ("named Fell Blade please", "named Fell Blade. Thanks!", "“Fell Blade”, thanks"):
        assert read_answer(item, f"{give}, {typed}").name == "Fell Blade"
    assert refusal(read_answer, item, f"{give} or Yrsa") == "replies.after_option"
    for typed in ("named Fell; xyzzy", "named “Fell” or so"):
        assert refusal(read_answer, item, f"{give}, {typed}") == "replies.unknown_word"
    for typed in ("Grim please", "his name is Grim", "the new hero is called Grim"):
        assert read_answer(heir, typed).name == "Grim"
    for name in ("Grim, called the Bold", "Death or Glory", "“Red” Grim"):
        assert read_answer(heir, name).name == name


def test_a_line_may_follow_the_language(at_war):
    reply(at_war, "Boris", "language: English, ransom up to 2")
    assert at_war.seat("Boris").orders.standing == {"ransom": 2}


@pytest.mark.parametrize("typed", ["won, 20 pts", "lost 500 points", "won; 1500 points; 1200 points"])
def test_points_that_may_be_a_score_are_not_the_size(at_war, typed):
    assert "may be the size or the score" in preview(at_war, "Boris", f"battle 1: {typed}")[0]


def test_a_challenge_is_answered_in_its_own_word():
    choice = decision("call_out")
    assert (
        read_answer(choice, f"challenge {option_words(choice, choice.options[0], 'en')}") == choice.options[0]
    )


@pytest.fixture
def market(tmp_path):
    with realms(tmp_path, LAND, pairing="drawn") as campaign:
        for name, pick in zip(LAND, ("Land Grab", "Scouts", "Elite Army"), strict=True):
            campaign.pick_event(pick, player=name)
        campaign.draw_pairs("Clara")
        campaign.report("Ann", grade="Massacre")
        send_out(campaign)
        yield campaign


def test_a_list_is_read_or_refused_for_its_true_reason(market):
    def said(typed):
        return preview(market, "Ann", f"question {questions(market, 'Ann')[0].number}: {typed}")[0]

    assert "none of its options" in said("1") and "none of its options" in said("2")
    assert "Write it out each time" in said("raid x3") and "Write it out each time" in said("3x raid")
    assert said("1. claim A2 2. raid") == said("claim A2, raid")
    assert "at most 20" in said(", ".join(["raid"] * 21))


@pytest.mark.parametrize("first", ["claim A2, else nothing", "claim A2, else claim B2"])
@pytest.mark.parametrize("second", ["mine A2", "mine A2, else nothing", "cliam A3"])
def test_his_later_choices_come_before_a_fallback(market, first, second):
    answer(market, "Ann", first, second, "raid", "raid", "raid")
    receipt = "\n".join(play(market))
    assert letter(market, "Ann").count("played. Raid") == 3
    assert receipt.count("Ann · question") == 5


def test_the_receipt_mentions_a_line_that_was_not_needed(market):
    answer(market, "Ann", "nothing", "raid")
    assert sum("not needed" in each for each in play(market)) == 1


def test_a_disputed_report_is_not_ticked(at_war):
    at_war.organiser.add_battle(["Ann", "Boris"])
    reply(at_war, "Boris", "battle 1: won", play=False)
    play(at_war)
    reply(at_war, "Clara", "battle 1: won", play=False)
    (line,) = (each for each in play(at_war) if "Clara · battle 1" in each)
    assert line.startswith("⏳") and "not what was entered" in line


def test_a_message_that_drops_anything_says_so(tmp_path, monkeypatch):
    with simulate(tmp_path, players=4, turns=2, seed=2) as campaign:
        send_out(campaign)
        monkeypatch.setattr("campaign_kit.publish.dispatch.letter.LIMIT", 10_000)
        whole = letter(campaign, "Ann")
        monkeypatch.setattr("campaign_kit.publish.dispatch.letter.LIMIT", len(whole))
        assert "cut short" not in whole and "cut short" in letter(campaign, "Ann")


def test_a_reply_may_bear_the_name_that_it_was_sent_out_under(sent_out):
    assert "Ann, turn 1" in letters(sent_out)["Ann"]
    sent_out.organiser.set_player("Ann", name="Hanna")
    assert "✓ Hanna · orders" in file(sent_out, "Ann, turn 1\narmy I: stay")
    sent_out.organiser.set_player("Boris", name="Ann")
    assert "✓ Ann · orders" in file(sent_out, "Ann, turn 1\narmy II: stay")
    sent_out.organiser.hand_over("Hanna", "Zoe")
    assert "✓" not in file(sent_out, "Hanna, turn 1\narmy III: stay")


@pytest.mark.parametrize(
    "line",
    ["army I: hold the fort", "army I: stay at the mine", "army I: attack fortress at F3",
     "army I (to F3): build mine", "army I (for turn 2, to F3): challenge Ann",
     "battle 1 (lost): 1500 points", "battle 1: won; duel",
     "army I: attack F3 fortress", "army I: to F3 (mine)"],
)  # fmt: skip
def test_a_word_that_may_mean_two_things_or_stands_aside_refuses_its_line(at_war, line):
    assert preview(at_war, "Boris", line)[0][0] == "✗"


@pytest.mark.parametrize("line", ["army I: stay; fortress", "army I: to F3, mine", "army I (at F2): stay"])
def test_a_plain_task_needs_no_verb(at_war, line):
    assert preview(at_war, "Boris", line)[0][0] == "✓"


def test_one_who_fell_in_a_duel_has_lost_it(at_war):
    hero = at_war.state.heroes[next(iter(at_war.state.battles.values())).sides[0].heroes[0]].name
    assert (
        f"fallen: {hero}, lost a duel: {hero}"
        in preview(at_war, "Boris", f"battle 1: won; {hero} fell in a duel")[0]
    )


def test_an_army_may_go_by_the_name_that_the_program_gives_it(sent_out):
    receipt = file(
        sent_out, "Ann, turn 1\nAnn I: to B3\nAnn II: to C3\n\nBoris, turn 1\narmy I: stay\nAnn II: to C2"
    )
    assert "✓ Ann · orders for turn 1: 2 armies" in receipt and "⏳ Boris · extra line" in receipt


def test_a_result_may_be_written_on_three_lines(at_war):
    hero = at_war.state.heroes[next(iter(at_war.state.battles.values())).sides[0].heroes[0]].name
    assert "lost a duel" in preview(at_war, "Boris", f"battle 1: won\nfallen {hero}\nduel {hero}")[0]


def test_a_story_swallows_no_numbered_question(at_war):
    told, *rest = preview(at_war, "Boris", "story 1: The bridge held; question 5: Ulla")
    assert told.endswith("“The bridge held”") and "question" in rest[0]
