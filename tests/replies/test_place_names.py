"""Replies on a map whose places have names."""

from random import Random

import pytest
from msgspec import structs

from campaign_kit.keeper import Actor
from campaign_kit.publish.dispatch import Dispatch
from campaign_kit.publish.dispatch.chat import LIMIT, length
from campaign_kit.replies import rulings, writing
from campaign_kit.replies.reading.answers import read_answer
from campaign_kit.replies.reading.finding import find_replies
from campaign_kit.replies.reading.orders import read_army, read_standing
from campaign_kit.replies.reading.people import People
from campaign_kit.replies.reading.stories import story_and_rest
from campaign_kit.replies.talk import talk_in_tray
from campaign_kit.replies.telling import in_tray, near_words
from campaign_kit.rules.conquest.actions import Buy
from campaign_kit.rules.core.agenda import open_steps, options
from campaign_kit.rules.core.boards import territories
from campaign_kit.rules.core.limits import NAME
from campaign_kit.rules.core.questions import Choice
from campaign_kit.words import LANGUAGES
from tests.helpers import bots_play, campaign_in, keeper_of, refusal
from tests.replies.apps import APPS
from tests.replies.posting import file, reply, said, send_out
from tests.rules.drawn import layout, store_on

NAMES = (
    "Ashford", "Old Ruins", "St. John's Wood", "Mine", "Hold", "Fallow", "Paris, Texas", "To Ashford",
    "Île Noire", "Северная Марка", "Keep", "Keep Valley",
)  # fmt: skip
AWKWARD = (
    "Last Battle: Ridge", "One; Two or Three", "Ft. Army 1, retreat up to 2", "<the *end*>", "???", "🏰",
    "R1", "2000", "“Quoted” (edited)", "~a~ @b_ #c", "Ann, turn 1", "12:30 ½ नदी",
)  # fmt: skip
PLAYERS = (("Ann", "Dwarfs"), ("Fallow", "Skaven"))


def named(names):
    ground = layout("regions")
    plots = (structs.replace(plot, name=name) for plot, name in zip(ground.plots, names, strict=True))
    return structs.replace(ground, plots=tuple(plots))


def badlands(folder, names=NAMES):
    campaign = campaign_in(store_on(folder, named(names), "badlands", PLAYERS, citadel=False))
    bots_play(campaign, lambda _: not campaign.state.setting_up)
    return campaign


def buying(folder, names=NAMES):
    """A choice among the purchases of Mighty Empires."""
    with campaign_in(store_on(folder, named(names), "mighty_empires", PLAYERS)) as campaign:

        def steps():
            state = campaign.state
            return [each for each in open_steps(state) if isinstance(options(state, each)[0], Buy)]

        bots_play(campaign, lambda _: steps())
        return Choice.of(campaign.state, steps()[0])


@pytest.fixture(scope="module")
def state(tmp_path_factory):
    with badlands(tmp_path_factory.mktemp("war") / "club") as campaign:
        return campaign.state


@pytest.fixture
def campaign(tmp_path):
    with badlands(tmp_path) as campaign:
        send_out(campaign)
        yield campaign


def plan_of(state, body):
    ann = next(each.id for each in state.players.values() if each.name == "Ann")
    plan = read_army(state, state.armies_of(ann)[0], body).order.plan
    return plan.to and state.atlas.called(plan.to), state.name(plan.opponent) or None, plan.expedition


@pytest.mark.parametrize(
    ("body", "to", "foe", "task"),
    [
        ("to Old Ruins", "Old Ruins", None, None),
        ("old ruins, claim region", "Old Ruins", None, "take"),
        ("claim region Old Ruins", "Old Ruins", None, "take"),
        ("go to st johns wood", "St. John's Wood", None, None),
        ("to St. John’s Wood. Build a mine", "St. John's Wood", None, "mine"),
        ("to ile noire", "Île Noire", None, None),
        ("иду в Северную Марку", "Северная Марка", None, None),
        ("в регион «Северная Марка»; занять", "Северная Марка", None, "take"),
        ("to Keep", "Keep", None, None),
        ("to Keep Valley", "Keep Valley", None, None),
        ("to Paris, Texas, claim", "Paris, Texas", None, "take"),
        ("to Ashford", "Ashford", None, None),
        ("to To Ashford", "To Ashford", None, None),
        ("to the Mine; build mine", "Mine", None, "mine"),
        ("build mine", None, None, "mine"),
        ("hold", None, None, None),
        ("to Hold and hold", "Hold", None, None),
        ('"Hold"', "Hold", None, None),
        ("challenge Fallow", None, "Fallow", None),
        ("challenge Fallow at Fallow", "Fallow", "Fallow", None),
    ],
)
def test_an_order_names_its_place(state, body, to, foe, task):
    assert plan_of(state, body) == (to, foe, task or plan_of(state, "stay")[2])


def test_so_does_a_retreat(state):
    slot = next(each for each in state.system.orders.standing if each.takes == "place")
    read = [read_standing(state, None, slot, each, 1) for each in ("towards Keep Valley", "Hold", "home")]
    assert read == [state.atlas.named("Keep Valley"), state.atlas.named("Hold"), "home"]


def test_a_ranked_list_is_cut_between_names(tmp_path):
    with campaign_in(store_on(tmp_path, named(NAMES), "badlands", PLAYERS, citadel=False)) as campaign:
        bots_play(campaign, lambda _: open_steps(campaign.state)[0].kind == "place_capital")
        choice = Choice.of(campaign.state, open_steps(campaign.state)[0])

    def read(body):
        return [choice.state.atlas.called(each.hex) for each in read_answer(choice, body)]

    assert read("Keep Valley, Keep or Paris, Texas") == ["Keep Valley", "Keep", "Paris, Texas"]
    assert read("I'll take hold, then Mine; Fallow please") == ["Hold", "Mine", "Fallow"]
    assert read("capital in region Old Ruins") == ["Old Ruins"]
    assert refusal(read, "Keep, Valley") == refusal(read, "Atlantis") == "replies.not_offered"


def test_a_purchase_is_told_from_a_place_of_the_same_name(tmp_path):
    choice = buying(tmp_path)

    def read(body):
        found = read_answer(choice, body)
        rows = (each.table_row(choice.state, choice.step).name.en for each in found)
        return [(row, choice.state.atlas.called(each.hex)) for row, each in zip(rows, found, strict=True)]

    (claim, first), (same, second) = read("claim region Keep Valley, Old Ruins")
    assert claim == same and (first, second) == ("Keep Valley", "Old Ruins")
    (mine, first), (same, second) = read("mine at Mine; mine Keep")
    assert mine == same != claim and (first, second) == ("Mine", "Keep")


@pytest.mark.parametrize("names", [NAMES, AWKWARD], ids=["plain", "awkward"])
def test_what_the_program_writes_reads_back_for_any_name(tmp_path, names):
    with badlands(tmp_path / "war", names) as campaign:
        state = campaign.state
    choice, random = buying(tmp_path / "empires", names), Random(1)
    army, slot = next(iter(state.armies.values())), state.system.orders.slot("place")

    row = next(at for at, each in enumerate(choice.state.tables["purchases"].rows) if "laim" in each.name.en)

    def through_a_chat(line):
        text = f"Ann, turn 1\n{writing.for_chat(line)}"
        (found,) = find_replies(People(state), random.choice(list(APPS.values()))([("Ann", text)]))
        (written,) = found.lines
        return written.body

    for language in LANGUAGES:
        for place in state.hexes:
            line = writing.army_opening(army, language, 1) + writing.slot_part(state, slot, place, language)
            assert read_army(state, army, through_a_chat(line)).order.plan.to == place, line
            wishes = [Buy(row, each, 0) for each in (place, random.choice(list(state.hexes)))]
            words = writing.BETWEEN.join(writing.option_words(choice, each, language) for each in wishes)
            read = read_answer(choice, through_a_chat(writing.opening("question", language, 1) + words))
            assert [(each.row, each.hex) for each in read] == [(each.row, each.hex) for each in wishes], words


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("to Old Runis; claim", "Old Ruins"), ("to Keep Vally", "Keep Valley"), ("to Noire", "Île Noire"),
     ("Fallow", "Fallow")],
)  # fmt: skip
def test_a_near_name_is_offered_in_secret_and_taken_with_one_press(campaign, typed, meant):
    receipt = "\n".join(reply(campaign, "Ann", f"army I: {typed}", play=False))
    (slip,) = in_tray(campaign.state)
    assert (slip.status, near_words(slip)) == ("mend", (meant,))
    assert meant.split()[-1][:3] not in receipt.replace("Fallow", "")
    with Actor(keeper_of(campaign), organiser="").batch() as batch:
        rulings.accept(batch, [slip.id])
    (taken,) = in_tray(campaign.state)
    assert taken.status == "read" and campaign.state.atlas.named(meant) in taken.meaning


def test_a_name_like_none_is_refused_with_no_offer(campaign):
    reply(campaign, "Ann", "army I: to Atlantis", "army II: build Old Ruins", play=False)
    unknown, misplaced = in_tray(campaign.state)
    assert (unknown.status, unknown.offer, misplaced.why.values["word"]) == ("mend", "", "Old Ruins")


def test_a_stray_line_or_talk_that_names_a_place_is_sealed(campaign):
    file(campaign, said(1, "Ann", "Ann, turn 1\narmy I:\nOld Ruins\nthe other one Keep Valley"))
    order, stray = in_tray(campaign.state)
    assert (order.kind, order.status, stray.kind, stray.sealed) == ("army", "read", "left", True)
    file(campaign, said(2, "Ann", "I do wonder what you will all be doing about Old Ruins this year"))
    assert [each.sealed for each in talk_in_tray(campaign.state)] == [True]


@pytest.mark.parametrize(
    ("story", "secret"),
    [
        ("We won at St. John's Wood. It rained.", ""),
        ("The fields lay fallow. We keep our heads. Fallow fled. We hold the line.", ""),
        ("We won.", "Now for Old Ruins!"),
        ("We won.", "Then on to Hold."),
        ("Победа.", "Дальше в Северную Марку."),
        ("We won.", "army 1 ashford"),
    ],
)
def test_a_story_stops_before_another_place(state, story, secret):
    scene = state.atlas.named("St. John's Wood")
    assert story_and_rest(state, f"{story} {secret}".strip(), scene) == (story, secret)


def test_in_a_game_without_orders_a_story_may_name_any_place(tmp_path):
    state = buying(tmp_path).state
    told = "They came from Old Ruins, and fled to Keep Valley."
    assert story_and_rest(state, f"{told} I claim Ashford.") == (told, "I claim Ashford.")


def test_a_message_fits_a_chat_with_the_longest_names(tmp_path):
    ground = territories([f"{number} ".ljust(NAME, "Ж") for number in range(40)])
    with campaign_in(store_on(tmp_path, ground, "mighty_empires", PLAYERS)) as campaign:
        bots_play(campaign, lambda _: any(isinstance(each.options[0], Buy) for each in campaign.pending))
        send_out(campaign)
        sent = Dispatch(keeper_of(campaign), "ru")
        assert max(map(length, (*sent.news, *(each.text for each in sent.letters)))) < LIMIT
        assert any("\nвопрос " in each.text for each in sent.letters)
