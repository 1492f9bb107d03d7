import pytest

from campaign_kit import Campaign
from campaign_kit.keeper import Actor
from campaign_kit.replies import receipt, rulings, writing
from campaign_kit.replies.telling import in_tray
from campaign_kit.rules.badlands.edits.heroes import EditHero
from campaign_kit.rules.core.edits.post import TakeReport
from campaign_kit.rules.core.margins import grades
from tests.campaign.club import clock, club, log, quiet_tables
from tests.helpers import bots_play, keeper_of, refusal
from tests.replies.apps import APPS
from tests.replies.posting import her, letter, send_out


@pytest.fixture
def orders_due(tmp_path):
    with club(tmp_path / "club") as campaign:
        quiet_tables(campaign)
        send_out(campaign)
        yield campaign


@pytest.fixture
def results_due(tmp_path):
    """Ann I has met Boris I in battle 1."""
    with club(tmp_path / "club", scores=True) as campaign:
        quiet_tables(campaign)
        for hero, name in zip(
            list(campaign.state.heroes.values())[::3], ("Skritch the Sly", "Гром", "Lost, Sir"), strict=True
        ):
            campaign.do(EditHero(hero.id, "name", name))
        campaign.organiser.place_army("Ann II", "B1")
        campaign.organiser.add_battle(["Ann", "Boris"], hex="D2", armies={"Ann": "Ann I", "Boris": "Boris I"})
        campaign.organiser.go_to(phase="battles")
        send_out(campaign)
        yield campaign


def paste(campaign, text, **options):
    return campaign.organiser.take_replies(text, **options)


def orders(campaign, name="Ann"):
    return campaign.seat(name).orders.given


def battle(campaign):
    return next(iter(campaign.state.battles.values()))


def test_a_preview_changes_nothing_and_orders_stay_sealed(orders_due):
    text = "Ann, turn 1\narmy I: to C2\narmy II: to B3\narmy III: stay\narmi IV: to C3\nransom: up to 7"
    before = orders_due.revision
    shown = paste(orders_due, text, preview=True)
    assert (orders_due.revision, orders(orders_due)) == (before, {})
    receipt = paste(orders_due, text, play=False)
    assert shown[1:] == receipt[1:-1]
    assert receipt[1:] == [
        "✓ Ann · orders for turn 1: 3 armies, sealed",
        "✗ Ann · army ?: it needs mending. The reason goes to Ann alone.",
        "✓ Ann · standing answer: sealed",
        "⏳ Still to reply: Boris, Clara.",
    ]
    assert not [each for each in receipt if any(secret in each for secret in ("C2", "B3", "C3", "7"))]


@pytest.mark.parametrize(
    "line",
    [
        "army I: to E5; challenge Boris; else stay, build fortress",
        "ARMY 1: TO e5, CHALLENGE boris, ELSE STAY; BUILD A FORTRESS.",
        "армия I: на Е5; вызов Boris; иначе стоять, строить крепость",
        "Army Ann I: go to E 5 and challenge “Boris”… otherwise — fort 🏰",
        "1-я армия: с В2 на Е5, атакую Boris, если не дойду — стою, строю крепость",
        "army I: B2 → E5 and attack Boris; if not, stay put and build a fort",
        "army l (for turn 1): E5; challenge Boris; else; stay; build fortress",
    ],
)
def test_orders_read_the_same_however_they_are_typed(orders_due, line):
    paste(orders_due, f"ann, turn 1\n{line}", play=False)
    typed = orders(orders_due)
    wanted = {"to": "E5", "challenge": "Boris", "fallback": {"expedition": "fortress"}}
    orders_due.seat("Ann").orders.give({"Ann I": wanted})
    assert typed == orders(orders_due)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("army II: do not build mine", "“do”"),
        ("army II: to Z99", "Z99"),
        ("army II: to C2; to C3", "two moves"),
        ("army II: stay; else to C2", "“Else” comes once"),
        ("army II: challenge Bob", "“Bob”"),
        ("army II: challenge Ann", "themselves"),
        ("army II: build", "what to build"),
        ("army IX: stay", "I, II, III"),
        ("army Boris I: stay", "I, II, III"),
        ("battle 9: won", "no battle 9"),
        ("question 4: G2", "No question waits"),
        ("ransom: all", "Give a number"),
        ("swap: maybe", "always, never"),
        ("army II: stay at B1", "army III that stands at B1"),
        ("army II: chalenge Boris", "Did you mean “challenge”?"),
    ],
)
def test_a_bad_line_tells_its_writer_why_and_holds_up_no_other(orders_due, line, why):
    orders_due.organiser.place_army("Ann III", "B1")
    receipt = paste(orders_due, f"Boris, turn 1\narmy I: stay\nAnn, turn 1\n{line}\narmy I: to C2")
    (refused,) = (each for each in receipt if each.startswith("✗"))
    assert (why in refused) == line.startswith(("battle", "question"))
    assert why in letter(orders_due, "Ann")
    assert list(orders(orders_due)[1]) == ["Ann I"]


def test_the_same_text_changes_nothing_until_it_is_undone(orders_due, tmp_path):
    chat = [
        ("A", "Ann, turn 1\narmy I: to C2\nswap: never\nlanguage: русский"),
        ("B", "Boris, turn 1\narmy I: stay"),
    ]
    chat += [("C", "Clara, turn 1\narmy I: to J3")]
    before = orders_due.state
    receipt = paste(orders_due, APPS["Discord"](chat))
    assert clock(orders_due) == (2, "citadel")
    orders_due.close()
    with Campaign.open(tmp_path / "club") as campaign:
        revision = campaign.revision
        (tmp_path / "chat.zip").write_bytes(APPS["WhatsApp, iPhone, zip"]([*chat, ("A", "\n".join(receipt))]))
        assert paste(campaign, tmp_path / "chat.zip") == ["Nothing new: 3 replies were taken before."]
        assert campaign.revision == revision
        campaign.undo()
        assert (campaign.state, orders(campaign)) == (before, {})
        assert campaign.seat("Ann").orders.standing == {}
        assert paste(campaign, APPS["Telegram"](chat)) == receipt
        assert clock(campaign) == (2, "citadel")


def test_a_later_reply_replaces_what_it_mentions(orders_due):
    first, second = "Clara, turn 1\narmy I: to J3\narmy II: to K2\n", "Clara, turn 1\narmy I: to I2\n"

    def goals():
        return {army: said["to"] for army, said in orders(orders_due, "Clara")[1].items()}

    paste(orders_due, first)
    paste(orders_due, first + second)
    assert goals() == {"Clara I": "I2", "Clara II": "K2"}
    paste(orders_due, "Clara, turn 1\narmy I: to J1\n" + second)  # an older one, overlooked before
    assert goals()["Clara I"] == "I2"
    paste(orders_due, first + second + first)
    assert goals()["Clara I"] == "J3"


def test_orders_for_a_past_move_are_put_to_her(orders_due):
    paste(orders_due, "Ann, turn 1\narmy I: stay; challenge Boris")
    orders_due.organiser.answer_for_absent()
    send_out(orders_due)
    assert clock(orders_due) == (1, "battles")
    assert "That move is past" in paste(orders_due, "Clara, turn 1\narmy I: to J3")[1]
    assert orders(orders_due, "Clara") == {}
    assert "orders for turn 2" in paste(orders_due, "Ann, turn 1\narmy I: to C2")[1]
    with her(orders_due).batch() as batch:
        rulings.accept(batch, [each.id for each in in_tray(batch.state) if each.status == "doubt"])
    assert orders(orders_due, "Clara")[2]["Clara I"]["to"] == "J3"


def test_the_aftermath_waits_for_both_sides_and_the_armies_lines_find_their_turn(results_due):
    ann = (
        "Ann, turn 1\nbattle 1: won; 2,000 points; score 15-5; fallen Skritch\n"
        "story 1: The <b>bridge</b> held.\narmy I: to C2\narmy II: stay; build mine"
    )
    receipt = paste(results_due, ann)
    assert not battle(results_due).settled
    assert receipt[-3:] == [
        "✓ Ann · expeditions of turn 1: 1 army, sealed",
        "✓ Ann · orders for turn 2: 2 armies, sealed",
        "⏳ Still to reply: Boris.",
    ]
    paste(results_due, "Boris, ход 7\nбитва 1: проиграл 5:15, павшие: Грома, поединок — Гром")
    fought, state = battle(results_due), results_due.state
    assert (fought.agreed, fought.story) == (2000, "The <b>bridge</b> held.")
    assert [(side.result, side.score) for side in fought.sides] == [("win", 15), ("loss", 5)]
    assert [state.heroes[side.heroes_lost[0]].name for side in fought.sides] == ["Skritch the Sly", "Гром"]
    assert fought.sides[1].duels_lost == fought.sides[1].heroes_lost
    assert state.hexes["B1"].building == "mine"
    assert [each["to"] for each in orders(results_due)[2].values()] == ["C2", None]


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("not won", "“not”"),
        ("Boris - won", "“Boris”"),
        ("won; Skritch", "“Skritch”"),
        ("won / lost / draw", "only one"),
        ("lost; 15-5", "own score"),
        ("fallen Skritch", "won, lost or draw"),
        ("won; fallen Nemo", "Skritch the Sly, Гром"),
        ("won; 0 points", "0"),
        ("won; storm", "Storm"),
    ],
)
def test_a_result_is_never_guessed(results_due, line, why):
    assert why in paste(results_due, f"Ann, turn 1\nbattle 1: {line}")[1]
    results_due.organiser.play_replies()
    assert not battle(results_due).settled


def test_reports_that_differ_wait_for_her_or_for_a_later_reply(results_due):
    receipt = paste(results_due, "Ann, turn 1\nbattle 1: won\nBoris, turn 1\nbattle: won; fallen Гром")
    assert [each[0] for each in receipt[1:]] == ["⏳", "⏳"]
    results_due.organiser.answer_for_absent()
    assert not battle(results_due).settled
    paste(results_due, "Ann, turn 1\nbattle 1: lost")
    assert battle(results_due).winners == battle(results_due).players[1:]
    results_due.undo()
    results_due.do(TakeReport(battle(results_due).id, battle(results_due).players[0]))
    results_due.organiser.play_replies()
    assert [(side.result, len(side.heroes_lost)) for side in battle(results_due).sides] == [
        ("win", 0),
        ("loss", 1),
    ]


def test_what_comes_after_the_result_adds_a_story_or_disputes_it(results_due):
    assert "only its own players" in paste(results_due, "Clara, turn 1\nbattle 1: won")[1]
    paste(results_due, "Ann, turn 1\nbattle 1: 1500 points; planned 2027-03-14")
    assert (battle(results_due).agreed, battle(results_due).planned) == (1500, "2027-03-14")
    paste(results_due, "Ann, turn 1\nbattle 1: won")
    results_due.organiser.answer_for_absent()
    late = "Boris, turn 1\nbattle 1: draw\nstory 1: Robbed."
    assert "not what was entered" in paste(results_due, late)[1]
    paste(results_due, f"{late}\nransom: 1")
    assert (battle(results_due).story, len(battle(results_due).winners)) == ("Robbed.", 1)
    assert log(results_due).count("Boris disputes the result of Ann v Boris at D2: draw") == 1


def test_a_member_replies_under_his_own_name(results_due):
    for name in ("Пётр Волков", "Mary"):
        results_due.organiser.add_member("Ann", name)
    receipt = paste(
        results_due, "Петр, ход 1\nбитва 1: ничья\nBoris, turn 1\nbattle 1: draw\nZed, turn 1\nbattle 1: won"
    )
    assert receipt[-1] == "✗ Zed · reply: Nobody who plays is called “Zed”."
    assert (battle(results_due).status, battle(results_due).sides[0].member) == ("fought", "Пётр Волков")


def test_standing_answers_are_kept(results_due):
    paste(
        results_due,
        "Ann, turn 1\nransom up to 2 relics\nотступление: к столице\nmine points: battle 1\nre-roll: if bad",
    )
    assert results_due.seat("Ann").orders.standing == {
        "ransom": 2, "retreat": "home", "points": "Boris", "reroll": "if_bad"
    }  # fmt: skip


@pytest.mark.parametrize("language", ["en", "ru"])
def test_an_unfilled_template_says_nothing(results_due, language):
    state, ann = results_due.state, battle(results_due).players[0]
    blank = writing.template(
        state,
        ann,
        language,
        battles=[battle(results_due)],
        armies=state.armies_of(ann),
        move=2,
        questions=[3],
    )
    text = "\n".join(
        (*writing.how_to_fill(state, language, [battle(results_due)]), blank, "Thanks, everybody!")
    )
    assert paste(results_due, text)[0].startswith("There is no reply here")


def test_only_an_organiser_takes_replies(orders_due):
    seat = Actor(keeper_of(orders_due), player=min(orders_due.state.players))
    for preview in (False, True):
        assert (
            refusal(receipt.take, seat, "Boris, turn 1\narmy I: stay", preview=preview)
            == "seat.organiser_only"
        )
    assert refusal(paste, orders_due, None) == "replies.not_text"


def test_a_postponed_battle_is_reported_under_its_old_turn(results_due):
    results_due.organiser.postpone_battle(1)
    results_due.organiser.answer_for_absent()
    assert results_due.turn == 2
    paste(results_due, "Ann, turn 1\nbattle 1: lost\nBoris, turn 1\nbattle 1: won")
    assert battle(results_due).winners == battle(results_due).players[1:]


def test_a_result_of_the_conquest_game_has_a_grade_or_a_score(tmp_path):
    with Campaign.create(tmp_path, ["Ann", "Boris", "Clara", "Dan"], system="conquest", seed=1) as campaign:
        bots_play(campaign, lambda _: campaign.phase == "battles")
        send_out(campaign)
        state, widest = campaign.state, grades(campaign.state)[-1]
        lines = (widest.name.ru, "lost", "lost 3-17", "won; score 17-3")
        names = [state.name(player) for each in state.battles.values() for player in each.players]
        text = "\n".join(f"{name}, round 1\nbattle: {line}" for name, line in zip(names, lines, strict=True))
        receipt = paste(campaign, f"{text}\narmy I: stay\nransom: 2")
        assert [each[0] for each in receipt[1:7]] == list("✓✓✓✓✗✗")
        assert receipt[1].endswith(f"{names[0]} won, {widest.name.en} ({names[0]} v {names[1]})")
        results = [(state.name(*each.winners), each.margin) for each in campaign.state.battles.values()]
        assert results == [(names[0], widest.margin), (names[3], 14)]


@pytest.mark.parametrize(
    "line", ["stay; build Great Idol", "great idol", "строить great", "build a Great Idol"]
)
def test_a_clubs_own_building_is_ordered_by_its_name(orders_due, line):
    orders_due.organiser.set_building("Great Idol", buildable=True)
    orders_due.organiser.place_army("Ann I", "B1")
    paste(orders_due, "Ann, turn 1\narmy I: build hut")
    assert "city, Great Idol." in letter(orders_due, "Ann")
    paste(orders_due, f"Ann, turn 1\narmy I: {line}")
    orders_due.organiser.answer_for_absent()
    assert orders_due.state.hexes["B1"].building == "Great Idol"


def test_a_battle_of_three_sides_is_scored_by_name(orders_due):
    orders_due.organiser.add_battle(["Ann", "Boris", "Clara"], points=2000)
    for line, why in (("won 15-5", "by name"), ("won; score Ann 15, Boris 5", "Clara"), ("lost", "winner")):
        assert why in paste(orders_due, f"Ann, turn 1\nbattle 1: {line}")[1]
    paste(
        orders_due,
        "Ann, turn 1\nbattle 1: won; score Ann: 15, Boris: 5, Clara: 3; 2000 points"
        "\nBoris, turn 1\nбитва 1: победитель Ann, счёт Clara 3, Boris 5, Ann 15"
        "\nClara, turn 1\nbattle 1: lost to Ann",
    )
    assert [side.score for side in battle(orders_due).sides] == [15, 5, 3]


@pytest.mark.parametrize(
    ("line", "understood"),
    [
        ("Boris won, 1.5k", "Boris won, 1500 points"),
        ("I beat Boris; no casualties", "Ann won, nobody fell"),
        ("Boris beat me", "Boris won"),
        ("I was beaten by Boris, thanks", "Boris won"),
        ("Boris lost to me", "Ann won"),
        ("won by forfeit", "Ann won, forfeit"),
        ("lost; duel Гром", "Boris won, lost a duel: Гром"),
        ("lost; fallen Skritch; Гром lost a duel", "Boris won, fallen: Skritch the Sly, lost a duel: Гром"),
        ("won, duel Гром fallen Skritch", "Ann won, fallen: Skritch the Sly, lost a duel: Гром"),
        ("выиграл у Boris, Гром погиб", "Ann won, fallen: Гром"),
    ],
)
def test_a_result_is_read_in_plain_phrases(results_due, line, understood):
    shown = paste(results_due, f"Ann, 1-й ход\nbattle 1: {line}", preview=True)
    assert shown[1] == f"✓ Ann · battle 1: {understood} (Ann v Boris at D2)"


def test_a_russian_names_case_tells_who_lost(results_due):
    results_due.organiser.set_player("Boris", name="Борис")
    said = [
        paste(results_due, f"@club Ann, ход 1\nбитва 1: проиграл {each}", preview=True)[1]
        for each in ("Борису", "Борис")
    ]
    assert "Борис won" in said[0] and said[1].startswith("✗")
