import json
from contextlib import suppress
from datetime import date
from random import Random

import pytest

from campaign_kit import CampaignError
from campaign_kit.replies.reading import exports, finding
from campaign_kit.replies.reading.people import People
from campaign_kit.replies.reading.results import day_meant
from campaign_kit.replies.writing import for_chat
from campaign_kit.rules.core.records import Player
from campaign_kit.rules.core.state import State
from tests.helpers import refusal, zipped
from tests.replies.apps import APPS, WHOLE, telegram_html, telegram_json

NAMES = ("Ann", "Борис", "Mary Jo", "O'Neil", "<b>Ed</b> & Co", "Turn 4")
LINES = (
    "battle 28: won; 2000 points; score 15-5; fallen Skritch",
    "битва 3 (против Zoya): поражение, счёт 5:15",
    "story 28: At 11:30 the bridge <i>held</i>; army I fled.",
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


def find_replies(*given, names=NAMES):
    players = {key: Player(key, name, "", "", key) for key, name in enumerate(names, 1)}
    found = finding.find_replies(People(State(players=players)), *given)
    return [each for each in found if isinstance(each, finding.Reply)]


def lines_of(reply):
    return [(each.kind, each.subject, each.body) for each in reply.lines]


def gist(replies):
    return [(each.name, each.turn, lines_of(each)) for each in replies]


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
def test_a_story_is_one_line_and_a_reply_ends_with_its_message(app):
    rest = "The bridge fell at 11:30.\nBy turn 6.\n\nThe end."
    chat = [("Ann", f"Ann, turn 5\nstory 2: It rained.\n{rest}"), ("Boris", "Ha!"), ("Ann", "battle 2: won")]
    assert gist(find_replies(WHOLE[app](chat))) == [
        ("Ann", 5, [("story", "2", "It rained."), ("", "2", rest)]),
        ("", 0, [("battle", "2", "won")]),
    ]


@pytest.mark.parametrize(
    ("after", "kind"),
    [
        ("\nOrders (secret!) II goes to I4", ""),
        ("\n\nII to I4", ""),
        ("\namry I: to I4", "army"),
        (" army I: to I4", "army"),
        (" amry I: I4", "army"),
        (" ransom: up to 4", "ransom"),
    ],
)
def test_a_story_swallows_nothing_that_follows_it(after, kind):
    (reply,) = find_replies(f"Ann, turn 5\nstory 2: The ford held.{after}\narmy III: stay")
    assert [each.kind for each in reply.lines] == ["story", kind, "army"] and not reply.doubt
    assert reply.lines[0].body == "The ford held."


def test_a_wrapped_line_is_joined_and_thanks_are_no_line():
    (reply,) = find_replies(
        "Ann, turn 5\narmy I: to E5;\nchallenge\nBoris\nelse stay"
        "\nThanks, all! 🙂\n\nBye all\nSent from my iPhone"
    )
    assert lines_of(reply) == [("army", "I", "to E5; challenge Boris; else stay")]


@pytest.mark.parametrize(
    "header",
    [
        "14/12/2026, 9:04 in the evening - {who}: ",
        "2026년 12월 14일 오후 9:04, {who} : ",
        "[ Monday, 14 December 2026 21:04 ] {who}: ",
        "{who}  [9:04 PM]\n",
        "{who}\n  9:04 PM\n",
        "{who} (Dec 14, 2026 9:04 pm)\n",
        "{who}: ",
        "{who}\n",
    ],
)
def test_a_stamp_that_is_not_known_does_no_harm(header):
    chat = [
        ("Ann Smith", "Ann, turn 5\narmy I: to E5\nstory 2: It held."),
        ("Mary Jo", "who has my tape measure?"),
        ("Mary Jo", "oh, and\narmy I: to D4"),
        ("Борис", "Борис, turn 5\nbattle 2: lost"),
    ]
    found = find_replies("\n".join(header.format(who=who) + text for who, text in chat))
    sure = [each for each in found if each.name and not each.doubt]
    assert [(each.name, [line for line in lines_of(each) if line[0]]) for each in sure] == [
        ("Ann", [("army", "I", "to E5"), ("story", "2", "It held.")]),
        ("Борис", [("battle", "2", "lost")]),
    ]


@pytest.mark.parametrize(
    "line",
    [
        "army I: to D4\n~army I: to E5~",
        "army I: to D4\n~~army I: to E5\narmy II: to E5~~",
        "army I: ~~to E5~~ to D4",
        "army I: t̶o̶ ̶E̶5̶ to D4",
        "army I: to D4 <Ce message a été modifié>",
        "army I: to D4 (bearbeitet)",
        "army I: to D4 <adjunto: 0007-PHOTO.jpg>",
    ],
)
def test_what_is_struck_out_or_added_by_the_app_is_not_read(line):
    assert gist(find_replies(f"Ann, turn 5\n{line}")) == [("Ann", 5, [("army", "I", "to D4")])]


def test_telegrams_exports_mark_what_is_struck_out_or_forwarded():
    text = ["Ann, turn 5\narmy I: ", {"type": "strikethrough", "text": "to E5"}, "to D4"]
    said = {"date": "2026-12-14T21:04:00", "from": "Ann", "text": text}
    page = (
        telegram_html([("Ann", "Ann, turn 5\narmy I: STRUCKto D4")] * 2)
        .decode()
        .replace("STRUCK", "<s>to E5</s>")
    )
    above, _, below = page.rpartition('<div class="text">')
    page = f'{above}<div class="forwarded body"><div class="from_name">Boris</div><div class="text">{below}'
    for export in (json.dumps({"messages": [said, said | {"forwarded_from": None}]}), page):
        found = find_replies(export)
        assert [lines_of(each) for each in found] == [[("army", "I", "to D4")]] * 2
        assert [(each.sender, each.doubt) for each in found] == [("Ann", ""), ("Ann", "forwarded")]


@pytest.mark.parametrize(
    "name",
    ["Army 1", "battle 2: won", "✓ Ann", "> x", "~Ann~", "*Bo*", "@everyone", "🐀", "...", "A, turn 3", '{"a',
     "Q", "[25.12.2026 21:04] x", "From: me@club.org", "The Very Long and Winding Road to Nowhere",
     "Forwarded"],
)  # fmt: skip
def test_any_name_can_head_a_reply(name):
    for typed in (name, for_chat(name)):
        reply = f"{typed}, turn 5\narmy I: stay"
        for chat in (reply, APPS["WhatsApp, Android"]([("X", reply)]), APPS["Discord"]([("X", reply)])):
            ((found, turn, lines),) = gist(find_replies(chat, names=[name, "Ann"]))
            assert (found, turn, lines) == (typed, 5, [("army", "I", "stay")])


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
    assert (
        refusal(find_replies, '{"messages": [{"sender_name": "Ann", "content": "x"}]}')
        == "replies.not_an_export"
    )
    assert lines_of(find_replies(reply + "army I: stay\n" * 500)[0])[finding.MAX_LINES :] == [
        ("too_long", "", "…")
    ]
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
