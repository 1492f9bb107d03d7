"""A battle's size and day, before the game and after it."""

from datetime import date

import pytest

from campaign_kit.replies.reading.results import day_meant
from tests.replies.posting import file, letter, said
from tests.replies.test_choices import play


@pytest.mark.parametrize("lines", [("won, 2000 points", "1500 points"), ("2000 points", "won, 1500 points")])
def test_the_later_size_is_the_one_that_counts(at_war, lines):
    for line in lines:
        file(at_war, f"Boris, turn 1\nbattle 1: {line}")
    play(at_war)
    assert [each.agreed for each in at_war.state.battles.values() if each.settled] == [1500]
    assert "Its size was entered as 1500 points." in letter(at_war, "Boris")


def test_the_points_that_he_fields_are_not_taken_for_the_agreed_size(at_war):
    at_war.organiser.set_battle(1, bonus={"Boris": 250})
    file(at_war, "Boris, turn 1\nbattle 1: won, 2250 points")
    play(at_war)
    assert at_war.battles[0].fielded == {"Boris": 2250, "Clara": 2000}


def test_a_size_that_is_pasted_late_does_not_beat_a_later_report(at_war):
    file(at_war, said(14, "Boris", "Boris, turn 1\nbattle 1: won; 2500 points"))
    file(at_war, said(7, "Clara", "Clara, turn 1\nbattle 1: 1500 points"))
    play(at_war)
    assert [each.agreed for each in at_war.state.battles.values() if each.settled] == [2500]


def sizes(campaign):
    return [each.agreed for each in campaign.state.battles.values()]


@pytest.mark.parametrize(
    "line",
    ["planned 14 March; 2500 points", "planned 14 March, 2500 points", "planned 14 March at 7pm 2500 pts",
     "2500 points each, planned Sun, Mar 14th 19:30"],
)  # fmt: skip
def test_a_day_and_a_size_share_a_line(at_war, line):
    file(at_war, f"Boris, turn 1\nbattle 1: {line}")
    play(at_war)
    (battle,) = at_war.state.battles.values()
    assert (battle.agreed, battle.planned) == (2500, day_meant("14 March", date.today()).isoformat())


def test_a_size_is_not_taken_for_a_year(at_war):
    assert "is not clear as a date" in file(at_war, "Boris, turn 1\nbattle 1: planned 14 March 2500")


def test_a_size_on_its_own_line_is_without_his_bonus_too(at_war):
    at_war.organiser.set_battle(1, bonus={"Boris": 250})
    assert "size of battle 1: 2000 points" in file(at_war, "Boris, turn 1\nbattle 1: 2250 points")


def test_a_size_may_be_changed_before_the_game(at_war):
    for points in (1500, 2500):
        file(at_war, f"Boris, turn 1\nbattle 1: {points} points")
        play(at_war)
        assert sizes(at_war) == [points]


def test_a_size_alone_does_not_beat_the_other_sides_report(at_war):
    receipt = file(
        at_war, "Boris, turn 1\nbattle 1: won, 2500 points\n\nClara, turn 1\nbattle 1: 1500 points"
    )
    play(at_war)
    assert "⏳ Clara · size of battle 1: 1500 points, but a report names another size" in receipt
    assert sizes(at_war) == [2500] and "entered as 2500 points" in letter(at_war, "Clara")


def test_a_corrected_size_that_the_other_side_contradicts_waits(at_war):
    file(at_war, "Boris, turn 1\nbattle 1: won, 2500 points\n\nClara, turn 1\nbattle 1: lost, 2500 points")
    file(at_war, "Boris, turn 1\nbattle 1: 1500 points")
    play(at_war)
    assert not at_war.battles[0].winners and "You said: Boris won, 1500 points" in letter(at_war, "Boris")


def test_another_size_after_the_result_is_in_disputes_it(at_war):
    file(at_war, "Boris, turn 1\nbattle 1: won, 2500 points")
    play(at_war)
    assert "That is not what was entered" in file(at_war, "Clara, turn 2\nbattle 1: 1500 points")


@pytest.mark.parametrize("result", ["", "Boris, turn 1\nbattle 1: won"])
def test_a_size_that_she_has_changed_since_is_not_brought_back(at_war, result):
    file(at_war, text := "Boris, turn 1\nbattle 1: 1500 points\n\n")
    at_war.organiser.set_battle(1, points=1000)
    file(at_war, text, result)
    play(at_war)
    assert sizes(at_war) == [1000]
    assert "size of battle 1 — lapsed. It was changed after" in letter(at_war, "Boris")


@pytest.mark.parametrize("was_planned", [False, True])
def test_of_two_days_the_one_that_was_sent_last_is_planned(at_war, was_planned):
    if was_planned:
        file(at_war, said(0, "Clara", "Clara, turn 1\nbattle 1: planned 14 March"))
        play(at_war)
    for minute, name, day in ((9, "Boris", 14), (5, "Clara", 7)):
        file(at_war, said(minute, name, f"{name}, turn 1\nbattle 1: planned {day} March"))
    play(at_war)
    assert [each.planned[-2:] for each in at_war.state.battles.values()] == ["14"]
    assert "day of battle 1 — lapsed" in letter(at_war, "Clara")


def test_a_team_mates_size_does_not_change_his_report(at_war):
    for name in ("Bob", "Bella"):
        at_war.organiser.add_member("Boris", name)
    file(at_war, "Bob, turn 1\nbattle 1: won, 1500 points\n\nBella, turn 1\nbattle 1: 1000 points")
    play(at_war)
    assert sizes(at_war) == [1500]
