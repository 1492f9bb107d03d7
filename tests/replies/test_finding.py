from contextlib import suppress
from datetime import date
from random import Random

import pytest

from campaign_kit import CampaignError
from campaign_kit.replies.reading import exports, finding
from campaign_kit.replies.reading.finding import Written, find_replies
from campaign_kit.replies.reading.results import day_meant
from tests.helpers import refusal, zipped
from tests.replies.apps import APPS, WHOLE, telegram_json

NAMES = ("Ann", "Борис", "Mary Jo", "O'Neil", "<b>Ed</b> & Co", "Turn 4")
LINES = (
    "battle 28: won; 2000 points; score 15-5; fallen Skritch",
    "битва 3 (против Ann): поражение, счёт 5:15",
    "story 28: At 11:30 the bridge <i>held</i>; army I: fled.",
    "army I: to E5; challenge Boris; else stay, build fortress",
    "Армия 2 (на ход 6): на Е5, иначе стоять",
    "ransom: up to 2",
    "question 1: G2",
)
TALK = (
    "who has the dice?",
    "See you at 19:30 - bring snacks",
    "I will win the battle in turn 5",
    "<Media omitted>",
    "Армия у меня так себе 😂\nи бой будет трудный",
    "Ann, turn 5\nbattle 28 (v Boris): \nstory 28: \narmy I: ___",
    "> Ann, turn 5\n> battle 28: lost\nreally?",
    "✉ Replies taken in turn 5\n✓ Ann · battle 28: Ann won",
    "Отдайте приказы на ход 1.\n• Армия I стоит на B2",
    "Turn 5\n• Battle 28: won by Ann\nBattle 29: Clara v Dmitri",
)


def gist(replies):
    return [(each.name, each.turn, each.lines) for each in replies]


def a_chat(random):
    replies, chat = [], [("Ann Smith", "hello")]
    for _ in range(random.randint(1, 5)):
        head = f"{random.choice(NAMES)}, {random.choice(('turn', 'ход'))} {random.randint(1, 12)}"
        replies.append("\n".join((head, *random.sample(LINES, random.randint(1, 5)))))
        for text in (*random.sample(TALK, random.randint(0, 3)), replies[-1], random.choice(TALK)):
            chat.append((random.choice(("Ann Smith", "Борис 🐀", "+7 900 123-45-67")), text))
    return replies, chat


@pytest.mark.parametrize("app", APPS)
def test_replies_in_any_chat_read_as_clean_ones_do(app):
    for seed in range(25):
        replies, chat = a_chat(Random(seed))
        clean = find_replies("\n\n".join(replies))
        assert [len(each.lines) for each in clean] == [each.count("\n") for each in replies]
        found = find_replies(APPS[app](chat))
        assert gist(found) == gist(clean), seed
        assert [each.sender for each in found] == [who for who, text in chat if text in replies]


@pytest.mark.parametrize("app", APPS)
def test_a_damaged_chat_is_read_or_refused_with_a_reason(app):
    for seed in range(20):
        random = Random(seed)
        given = APPS[app](a_chat(random)[1])
        data = bytearray(given if isinstance(given, bytes) else given.encode())
        for _ in range(random.randint(1, 12)):
            at = random.randrange(len(data))
            data[at : at + random.randint(0, 9)] = random.randbytes(random.randint(0, 3))
        for damaged in (bytes(data), data.decode(errors="surrogateescape")):
            with suppress(CampaignError):
                assert all(line.body.encode() for reply in find_replies(damaged) for line in reply.lines)


@pytest.mark.parametrize(
    "typed",
    [
        "Ann, turn 5\nbattle 28: won\narmy I: stay",
        "*Ann* – TURN #5:\n\n- Battle #28 — won\n• *Army I*: stay",
        "Ann ход 5\nБитва №28 won\nармия I. stay",
        "Ann, turn 5:\n✓ battle 28: won\n2. army I: stay",
        "Ann, turn 5: battle 28: won; army I: stay",
        "Ann (turn 5)\nbattle 28 (v Boris):\nwon\nstory 28: …\narmy I: stay\narmy II:",
    ],
)
def test_a_reply_may_be_laid_out_in_many_ways(typed):
    (reply,) = find_replies(typed)
    assert (reply.name.strip("*"), reply.turn) == ("Ann", 5)
    lines = [(each.kind, each.subject, each.body) for each in reply.lines]
    assert lines == [("battle", "28", "won"), ("army", "I", "stay")]


@pytest.mark.parametrize("app", WHOLE)
def test_a_story_has_paragraphs_and_a_reply_ends_with_its_message(app):
    story = "It rained.\nArmy 1 fled at once.\nBy turn 6.\n\nThe end."
    chat = [("Ann", f"Ann, turn 5\nstory 2: {story}"), ("Boris", "Ha!"), ("Ann", "battle 2: won")]
    assert gist(find_replies(WHOLE[app](chat))) == [
        ("Ann", 5, (Written("story", story, "2"),)),
        ("", 0, (Written("battle", "won", "2"),)),
    ]


def test_a_wrapped_line_is_joined_and_a_strange_one_is_kept_to_be_shown():
    (reply,) = find_replies(
        "Ann, turn 5\narmy I: to E5;\nchallenge Boris\nelse stay\narmi II: stay\n\nBye all"
    )
    assert reply.lines == (
        Written("army", "to E5; challenge Boris else stay", "I"),
        Written("", "armi II: stay"),
    )


def test_what_is_no_chat_or_too_large_is_refused(monkeypatch):
    reply = "Ann, turn 5\nbattle 2: won\n"
    assert refusal(find_replies, "x" * (exports.MAX_TEXT + 1)) == "replies.too_large"
    assert refusal(find_replies, "x\n" * (exports.MAX_LINES + 2)) == "replies.too_long"
    assert (
        refusal(find_replies, zipped({"_chat.txt": " " * (exports.MAX_TEXT + 1)})) == "file.unzips_too_large"
    )
    assert refusal(find_replies, zipped({"map.png": "x"})) == "replies.no_chat_in_zip"
    assert refusal(find_replies, telegram_json([("Ann", reply)])[:-30]) == "replies.bad_json"
    assert refusal(find_replies, b'{"units": []}') == "replies.not_an_export"
    assert refusal(find_replies, f"<!doctype html><p>{reply}") == "replies.not_an_export"
    assert refusal(find_replies, b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR") == "replies.not_an_export"
    assert find_replies(reply + "army I: stay\n" * 500)[0].lines[finding.MAX_LINES :] == (
        Written("too_long", "…"),
    )
    monkeypatch.setattr(finding, "MAX_REPLIES", 3)
    assert refusal(find_replies, reply * 4) == "replies.too_many"


def test_a_zip_may_hold_more_photographs_than_text_is_allowed():
    data = zipped({"_chat.txt": "Ann, turn 5\nbattle 2: won", "1.jpg": bytes(exports.MAX_TEXT + 1)})
    assert len(find_replies(data)) == 1


@pytest.mark.parametrize(
    "typed", ["2027-03-14", "14.03", "14.3.27", "14/3", "3/14/2027", "14 March", "Sun, Mar 14th", "14 марта"]
)
def test_a_day_is_read_in_either_language(typed):
    assert day_meant(typed, date(2026, 12, 25)) == date(2027, 3, 14)


@pytest.mark.parametrize("typed", ["3/4", "3/4/2027", "31.02", "soon", ""])
def test_an_unclear_day_is_not_guessed(typed):
    assert refusal(day_meant, typed, date(2026, 12, 25)) == "replies.bad_date"
