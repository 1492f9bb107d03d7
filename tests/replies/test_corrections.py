"""A change of mind, in a reply or in loose talk."""

from datetime import datetime, timedelta

import pytest

from campaign_kit.replies.talk import talk_in_tray
from campaign_kit.rules.core.edits.post import TakeReport
from tests.campaign.club import cell
from tests.replies.apps import APPS
from tests.replies.posting import FIRST, file, news, said, send_out
from tests.replies.test_choices import play


@pytest.mark.parametrize(
    "line",
    ["battle 1: Clara won", "battle 1 (v Clara): I lost", "битва 1: я проиграл", "story 1: It rained.",
     "ransom: up to 2", "*army I: to F3", "Sorry, army I: to F3", "- army I: to F3", "_army I: to F3_",
     "👉 battle 1: lost", "sorry:\n1) army I: to F3"],
)  # fmt: skip
def test_a_correction_with_no_first_line_waits_for_the_organiser(at_war, line):
    receipt = file(at_war, said(0, "Boris", "Boris, turn 1\nbattle 1: won"), said(5, "Boris", line))
    assert "⏳ Boris · reply: It has no first line" in receipt


@pytest.mark.parametrize("stamped", [True, False])
@pytest.mark.parametrize("hints", [(" (for turn 1)", ""), ("", " (for turn 1)")])
def test_a_line_that_was_replaced_in_its_own_paste_never_comes_back(sent_out, stamped, hints):
    texts = [
        FIRST,
        *(f"Ann, turn 1\narmy I{hint}: to {to}\n\n" for hint, to in zip(hints, ("C2", "B3"), strict=True)),
    ]
    chat = [said(at, text.partition(",")[0], text) if stamped else text for at, text in enumerate(texts)]
    file(sent_out, *chat)
    play(sent_out)
    assert file(sent_out, *chat).startswith("Nothing new")


@pytest.mark.parametrize(
    "line",
    ["Correction: battle 1: lost", "actually battle 1: lost", "Boris, turn 1: I lost", "EDIT: army I: to F3",
     "Boris, turn 1 - battle 1 was a draw"],
)  # fmt: skip
def test_a_correction_in_loose_words_is_shown_to_the_organiser(at_war, line):
    assert "⏳ Boris" in file(
        at_war, said(0, "Boris", "Boris, turn 1\nbattle 1: won"), said(5, "Boris", line)
    )


@pytest.mark.parametrize("stamped", [True, False])
def test_of_a_team_the_last_word_stands_even_if_he_has_said_it_before(at_war, stamped):
    for name in ("Bob", "Bella"):
        at_war.organiser.add_member("Boris", name)
    words = (("Bob", "won"), ("Bella", "lost"), ("Bob", "won"))
    texts = [(name, f"{name}, turn 1\nbattle 1: {result}\n\n") for name, result in words]
    chat = [said(0, name, text) if stamped else text for name, text in texts]
    for each in chat:
        file(at_war, each)
    revision = at_war.revision
    file(at_war, *chat)
    assert at_war.revision == revision
    play(at_war)
    assert at_war.battles[0].winners == ("Boris",)


def test_a_refused_correction_withdraws_the_expedition_that_it_corrects(sent_out):
    sent_out.organiser.place_army("Boris II", "F3")
    send_out(sent_out)
    file(sent_out, FIRST, "army II: stay; nothing")
    play(sent_out)
    for task in ("build mine", "build fortres"):
        file(sent_out, f"Boris, turn 1\nbattle 1: won\narmy II: {task}")
    play(sent_out)
    assert sent_out.turn == 2 and cell(sent_out, "hexes", "building", hex="F3") is None


@pytest.mark.parametrize(
    "line",
    [
        "sorry I meant lost",
        "*lost",
        "lost*",
        "Scratch that, I lost",
        "no wait, F3",
        "Could you please move my army I to F3 for me",
        "ignore my last message, we haven't played yet",
        "Correction: I lost battle 1",
        "It was a draw, not a win",
        "I take that back, it was a draw after all",
        "Sorry, score was 20-0",
        "Make that a tower instead",
        "Please ignore my last reply",
        "Hang on, I got that the wrong way round, Clara won it",
    ],
)
@pytest.mark.parametrize("pasted_apart", [False, True])
def test_a_correction_in_a_word_or_two_is_shown_to_the_organiser(at_war, line, pasted_apart):
    first = said(0, "Boris", "Boris, turn 1\nbattle 1: won")
    if pasted_apart:
        file(at_war, first)
    later = said(1, "Boris", "thanks Olga!"), said(2, "Boris", line)
    assert "⏳ Boris" in file(at_war, "" if pasted_apart else first, *later)


def test_talk_from_before_a_reply_is_no_correction_when_it_is_pasted_again(at_war):
    chat = said(0, "Boris", "I lost my dice"), said(1, "Boris", "Boris, turn 1\nbattle 1: won")
    assert "⏳ Boris" not in file(at_war, *chat) + file(at_war, *chat)


def test_a_reply_that_is_pasted_again_leaves_what_he_has_changed_on_his_phone(sent_out):
    file(sent_out, text := "Boris, turn 1\narmy I: to F4\nransom: up to 2")
    orders = sent_out.seat("Boris").orders
    orders.give({"I": {"to": "E3"}}), orders.set_standing(ransom=0)
    assert file(sent_out, text).startswith("Nothing new")
    assert (orders.given[1]["Boris I"]["to"], orders.standing) == ("E3", {"ransom": 0})


def test_a_line_that_was_replaced_and_comes_again_with_its_time_waits(sent_out):
    first, second = (f"Ann, turn 1\narmy I: to {where}" for where in ("C2", "B3"))
    file(sent_out, first), file(sent_out, second)
    assert "⏳ Ann" in file(sent_out, said(0, "Ann", first))
    assert sent_out.seat("Ann").orders.given[1]["Ann I"]["to"] == "B3"


def test_a_message_with_no_first_line_is_not_taken_again_in_the_next_turn(at_war):
    chat = said(0, "Boris", "Boris, turn 1\nbattle 1: won"), said(1, "Boris", "sorry, army I: to F3")
    assert "⏳ Boris" in file(at_war, *chat)
    play(at_war)
    assert at_war.turn == 2 and file(at_war, *chat).startswith("Nothing new")


LONG = "Just went over the sheet with Clara and it looks like we both got it the other way"


def talk(campaign):
    return [each.typed for each in talk_in_tray(campaign.state)]


@pytest.mark.parametrize(
    "line",
    ["Score was 12-8", "cancel that", "delete my story please", "Forgot to say Hedda was killed",
     "Забыл сказать: счёт был 12-8"],
)  # fmt: skip
def test_more_afterthoughts_wait_for_the_organiser(at_war, line):
    assert "⏳ Boris" in file(
        at_war, said(0, "Boris", "Boris, turn 1\nbattle 1: won"), said(1, "Boris", line)
    )


@pytest.mark.parametrize("app", APPS)
@pytest.mark.parametrize("pasted_apart", [False, True])
def test_all_else_that_he_says_after_his_reply_is_shown_once(at_war, app, pasted_apart):
    first = [("Boris", "is the hall open?"), ("Boris", "Boris, turn 1\nbattle 1: won")]
    chat = [
        *first,
        ("Ann", "who has my dice?"),
        ("Boris", "thanks!"),
        ("Boris", LONG),
        ("Boris", "sorry I'm late"),
    ]
    for part in [first] * pasted_apart + [chat]:
        receipt = at_war.organiser.take_replies(APPS[app](part), play=False)
    assert "⚠ Boris: what you wrote after your reply is not read as part of it." in "\n".join(receipt)
    assert "⏳ Boris" not in "\n".join(receipt)
    revision = at_war.revision
    at_war.organiser.take_replies(APPS[app](chat), play=False)
    assert (talk(at_war), at_war.revision) == ([LONG, "sorry I'm late"], revision)
    play(at_war)
    at_war.organiser.take_replies(APPS[app](chat), play=False)
    assert talk(at_war) == [] and "sheet with Clara" not in news(at_war)


@pytest.mark.parametrize(
    "form", ["Boris: Boris, turn 1\nbattle 1: won\nBoris: {}", "Boris, turn 1\nbattle 1: won\n\n{}"]
)
def test_talk_is_shown_where_no_stamp_is_known(at_war, form):
    file(at_war, form.format(LONG))
    assert talk(at_war) == [LONG]


WON = "Boris, turn 1\nbattle 1: won"
MAIL = "From: Boris <b@club.example>\nSubject: reply\n\n{}\n"


@pytest.mark.parametrize(
    "pastes",
    [
        (MAIL.format(WON), MAIL.format(f"{LONG}\n\n{MAIL.format(WON)}")),
        (
            said(0, "Boris", WON)
            + said(0, "Boris", LONG)
            + said(0, "Boris", "Boris, turn 1\nransom: up to 2"),
        ),
        (WON, said(5, "Boris", LONG)),
    ],
)
def test_talk_is_shown_wherever_it_stands_after_his_first_reply(at_war, pastes):
    for each in pastes:
        file(at_war, each)
    assert talk(at_war) == [LONG]


def test_a_line_with_the_news_own_bullet_is_shown(at_war):
    file(at_war, said(0, "Boris", WON), said(5, "Boris", "• battle 1: lost"))
    assert talk(at_war) == ["• battle 1: lost"]


def hero_of(campaign, name):
    state = campaign.state
    battle = next(iter(state.battles.values()))
    return next(state.heroes[each.heroes[0]].name for each in battle.sides if state.name(each.player) == name)


@pytest.mark.parametrize("denial", ["nobody fell", "fallen none", "без потерь"])
def test_a_fallen_hero_can_be_contested(at_war, denial):
    fallen = said(0, "Boris", f"Boris, turn 1\nbattle 1: won; fallen {hero_of(at_war, 'Clara')}")
    receipt = file(at_war, fallen, said(5, "Clara", f"Clara, turn 1\nbattle 1: lost; {denial}"))
    assert "⏳ Clara · battle 1: Boris won, nobody fell" in receipt
    (battle,) = at_war.state.battles.values()
    at_war.do(TakeReport(battle.id, battle.players[1]))
    at_war.organiser.play_replies()
    battle = at_war.state.battles[battle.id]
    assert battle.played and not any(each.heroes_lost for each in battle.sides)


@pytest.mark.parametrize(("late", "mark"), [("nobody fell", "⏳"), ("forfeit", "⏳"), ("", "✓")])
def test_a_report_after_the_month_is_answered_once(at_war, late, mark):
    file(at_war, said(0, "Boris", f"Boris, turn 1\nbattle 1: won; fallen {hero_of(at_war, 'Clara')}"))
    play(at_war)
    reply = said(5, "Clara", f"Clara, turn 1\nbattle 1: lost; {late}")
    assert f"{mark} Clara · battle 1" in file(at_war, reply)
    assert file(at_war, reply).startswith("Nothing new")


@pytest.fixture
def in_turn_4(sent_out):
    sent_out.organiser.go_to(4, "citadel")
    send_out(sent_out)
    return sent_out


def test_a_reply_with_no_first_line_from_a_stranger_is_never_lost(in_turn_4):
    receipt = file(in_turn_4, said(0, "+44 7700 900123", "army I (for turn 4): to B3"))
    assert "✗ +44 7700 900123 · reply: It has no first line" in receipt


def test_a_line_under_an_old_first_line_is_answered_once(in_turn_4):
    old = said(0, "Ann", "Ann, turn 2\narmy I: stay; build mine")
    assert "✗ Ann · army I: its first line says turn 2, which is long past" in file(in_turn_4, old)
    assert file(in_turn_4, old).startswith("Nothing new")
    receipt = file(in_turn_4, said(1, "Clara", "Clara, turn 1\narmy I (for turn 4): stay; biuld mine"))
    assert "✗ Clara · army I: it needs mending" in receipt


def test_an_old_first_line_that_was_sent_since_the_dispatch_waits_for_the_organiser(in_turn_4):
    stamp = f"{datetime.now() + timedelta(minutes=2):%d.%m.%Y, %H:%M}"
    assert "⏳ Ann · orders" in file(in_turn_4, f"[{stamp}] Ann: Ann, turn 2\narmy I: stay; build mine")
