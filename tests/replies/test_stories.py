"""Stories are published, and nothing that may be an order goes with them."""

import pytest

from tests.replies.posting import file, letter, news, said
from tests.replies.test_choices import play


@pytest.mark.parametrize("secret", ["army I to F3; army II to G3", "Orders (secret!) II goes to F3"])
def test_orders_on_a_storys_own_line_are_not_published(at_war, secret):
    receipt = file(at_war, f"Boris, turn 1\nbattle 1: won\nstory 1: The ford held. {secret}")
    play(at_war)
    assert "“The ford held.”" in news(at_war) and "to F3" not in receipt + news(at_war)


@pytest.mark.parametrize(
    "secret",
    [
        "army II: ambush Clara",
        "PS army II to G3",
        "Ransom up to 2",
        "(secret: army II to E3)",
        "- army I to F3",
    ],
)
def test_what_may_be_an_order_after_a_story_is_held_back(at_war, secret):
    receipt = file(at_war, f"Boris, turn 1\nbattle 1: won\nstory 1: It rained. {secret}")
    play(at_war)
    assert "“It rained.”" in news(at_war) and secret not in receipt + news(at_war)


@pytest.mark.parametrize(
    "order",
    [
        "army I stay, challenge Clara",
        "/ army 1 stay, build mine",
        "for next turn send my first army to F5",
        "too. Orders: all stay",
        "all. Secret orders: army I will attack Boris",
        "all. II stay, challenge Clara",
        "all. Next month army I will attack Clara",
        "all. Армия 1 нападёт на Клару",
        "all. Then on to F3",
        "all. Retreat to D3",
        "all. Heading for D6",
        "all. I: stay; claim",
        "all. Challenging Ann next turn",
        "all. Следующим ходом атакую столицу",
        "all. армия 1 на Д4",
    ],
)
def test_an_order_that_runs_on_from_a_story_is_not_published(at_war, order):
    assert "⏳ Boris" in file(at_war, f"Boris, turn 1\nbattle 1: won\nstory 1: Good game {order}")
    play(at_war)
    assert at_war.battles[0].story in ("", "Good game too.", "Good game all.")
    assert "Part of a story may be an order" in letter(at_war, "Boris")


def test_a_story_can_be_withdrawn(at_war):
    for story in ("Clara cheats.", "none"):
        file(at_war, f"Boris, turn 1\nbattle 1: won\nstory 1: {story}")
    play(at_war)
    assert at_war.battles[0].story == ""


@pytest.mark.parametrize(
    "form",
    ["Boris, turn 1\nbattle 1: won\nstory 1:\n{}", "> Boris, turn 1\n> battle 1:\nwon\n> story 1:\n{}"],
)
def test_what_stands_under_a_blank_story_is_not_published_unasked(at_war, form):
    receipt = file(at_war, said(0, "Boris", form.format("PS keep this quiet: Ann is next")))
    play(at_war)
    assert "⏳ Boris · extra line" in receipt and "quiet" not in receipt + news(at_war)


@pytest.mark.parametrize(
    "story",
    ["Close battle: won 15-5", "What a battle: lost half my rats", "He tried to retreat: no luck",
     "The next turn my S5 knights broke through.",
     "Army II fled. My secret weapon misfired! I rolled a 1 on the D6.",
     "The best army I have faced.", "Следующий ход решил всё."],
)  # fmt: skip
def test_a_story_that_is_no_order_is_whole_and_leaves_the_result(at_war, story):
    file(at_war, f"Boris, turn 1\nbattle 1: won\nstory 1: {story}")
    play(at_war)
    assert (at_war.battles[0].winners, at_war.battles[0].story) == (("Boris",), story)


@pytest.mark.parametrize("lines", ["story 1: Good game. Boris II: to E5", "question 9:\nI: to E5"])
def test_an_order_by_an_armys_numeral_is_not_published(at_war, lines):
    receipt = file(at_war, said(0, "Boris", f"Boris, turn 1\nbattle 1: won\n{lines}"))
    play(at_war)
    assert "⏳ Boris · extra line" in receipt and "E5" not in receipt + at_war.battles[0].story


@pytest.mark.parametrize(("later", "kept"), [("It snowed.", ["It snowed."]), ("It", ["It"]), ("none", [])])
def test_a_story_that_is_sent_again_after_play_replaces_his_own(at_war, later, kept):
    first = "Boris, turn 1\nbattle 1: won\nstory 1: It rained.\n\nClara, turn 1\nstory 1: We fled.\n\n"
    for text in (first, f"Boris, turn 2\nstory 1: {later}", first):
        file(at_war, text)
        play(at_war)
    assert at_war.battles[0].story.split("\n\n") == ["We fled.", *kept]


@pytest.mark.parametrize("later", ["We came from E5 and won.", "no story", "n/a"])
def test_a_story_is_withdrawn_by_one_that_is_not_published(at_war, later):
    for story in ("Clara cheated.", later):
        file(at_war, f"Boris, turn 1\nbattle 1: won\nstory 1: {story}")
    play(at_war)
    assert at_war.battles[0].story == ""
    assert ("not taken" if "E5" in later else "No story of yours is in") in letter(at_war, "Boris")


@pytest.mark.parametrize("is_late", [False, True])
def test_a_story_that_is_part_of_the_other_sides_is_still_his(at_war, is_late):
    file(at_war, "Boris, turn 1\nbattle 1: won\nstory 1: Great game, Clara")
    if is_late:
        play(at_war)
    file(at_war, "Clara, turn 1\nstory 1: Great game")
    play(at_war)
    assert at_war.battles[0].story == "Great game, Clara\n\nGreat game"


def test_a_story_in_two_lines_is_one_story(at_war):
    file(at_war, "Boris, turn 1\nbattle 1: won\nstory 1: It rained.\nstory 1: We held.")
    play(at_war)
    assert [each.story for each in at_war.state.battles.values()] == ["It rained. We held."]


def test_a_story_that_is_held_back_whole_withdraws_nothing(at_war):
    file(at_war, "Boris, turn 1\nbattle 1: won\nstory 1: We held the ford.")
    play(at_war)
    receipt = file(at_war, "Boris, turn 1\nstory 1: We marched from B2 and held the ford.")
    assert "⏳ Boris" in receipt and "✓" not in receipt
    play(at_war)
    assert [each.story for each in at_war.state.battles.values()] == ["We held the ford."]
