import re
from html import unescape

import pytest
from markdown_it import MarkdownIt

from campaign_kit.publish.post_styles import STYLES, Item, Post, Section, written
from campaign_kit.publish.status_post import status_post
from campaign_kit.rules.core.actions import Agree, ChoosePlayer
from campaign_kit.rules.core.edits.calendar import EndCampaign, SetAbout
from campaign_kit.rules.core.messages import Text
from campaign_kit.rules.core.records import Lasting
from campaign_kit.rules.core.tables import Note
from campaign_kit.rules.core.vocabulary import parse_effects
from tests.rules.scenario import War

ODD_NAMES = (
    "</script><b>", "=1+1", "[b]x[/b]", "*x* ![](http://a/b)", "1. x", "- x", "# x", "`x` ~~y~~ _z_", "&lt;",
    "x\\", "a\n\n# b", "<http://a/b>",
)  # fmt: skip


def post(war, language="en"):
    return status_post(war.state, language, "txt")


def line_of(text, name):
    return next(line for line in text.splitlines() if re.match(rf"• \d+\. {name} ", line))


def test_each_player_has_a_line_with_race_sites_relics_mine_and_event():
    war = War(3).rewrite("events", "slow_march").land("A2", "Ann", "mine").land("E2", "Boris", "mine")
    for name, race in (("Ann", "Dwarfs"), ("Boris", "Dwarfs"), ("Clara", "Skaven")):
        war.change(war.player(name), race=race)
    war.change(war.hex("B1"), site="The Old Well")
    war.set("Ann", relics=2).begin("events").roll(1, 1).roll(1, 1).roll(1, 1)
    war.begin("mines").roll(3, of="mine", by="Ann").roll(4, of="amount", by="Ann")
    text = post(war)
    assert line_of(text, "Ann") == (
        "• 1. Ann (Dwarfs) — 7 hexes, 2 relics. Special sites: The Old Well (B1). "
        "Mine: Rich Seam at A2 (+200 points). Event: Our row. Extra points with no battle yet: 200."
    )
    assert line_of(text, "Boris").endswith(
        "(Dwarfs) — 7 hexes, 0 relics. Mine: not rolled yet. Event: Our row."
    )
    assert line_of(text, "Clara").endswith("(Skaven) — 7 hexes, 0 relics. No mine. Event: Our row.")
    assert "Waiting for: Boris\n" in text
    assert "• Boris rolls for the mine at E2" in text
    assert "• Our row (Boris, Clara, Ann): Our text." in text
    assert "(Гномы) — 7 гексов, 2 реликвии." in line_of(post(war, "ru"), "Ann")


def test_a_pairing_says_what_each_side_fields_and_why():
    war = War(3).clash()
    with war.editing() as game:
        (effect,) = parse_effects("points 600", "events")
        gift = Note(Text("Gift"))
        game.put(
            Lasting(game.new_id(), effect, gift, "turn", game.turn, war.id("Ann"), battle=war.battle().id)
        )
    assert "• Ann v Boris at D2: size to be agreed. Armies: Ann I (+600 Gift); Boris I." in post(war)
    text = post(war.do(Agree(2000)))
    assert "Waiting for: Ann, Boris\n" in text
    assert (
        "Battles with no result yet (1):\n• Ann v Boris at D2: 2000 points. Ann I fields 2500 "
        "(+600 Gift, -100 cut to 2500, 25% above the smaller army); Boris I fields 2000."
    ) in text


def test_results_stay_in_the_post_until_the_next_turn_has_battles():
    war = War().clash().report("Boris")
    assert "no result yet" not in post(war)
    war.finish_turn()
    assert "Turn 3 of 12" in post(war)
    assert "Results of turn 2:\n• Ann v Boris at D2: victory for Boris" in post(war)


@pytest.mark.parametrize(
    ("typed", "language", "shown"),
    [
        ("2027-03-05", "en", "Deadline: 5 March 2027"),
        ("2027-03-05", "ru", "Срок: 5 марта 2027"),
        ("next Friday", "en", "Deadline: next Friday"),
    ],
)
def test_the_deadline_is_a_date_in_words_or_as_typed(typed, language, shown):
    war = War().begin("events")
    assert "Deadline" not in post(war)
    assert shown in post(war.do(SetAbout(deadline=typed)), language).splitlines()


def test_a_finished_campaign_names_its_winner_and_waits_for_nobody():
    war = War().begin("events")
    text = post(war.do(EndCampaign((war.id("Boris"),))))
    assert "Victory goes to Boris!" in text
    assert "Waiting" not in text


@pytest.mark.parametrize("name", ODD_NAMES)
def test_a_name_stays_text_wherever_it_stands(name):
    everywhere = Post(name, [Item(name, name)], [Section(name, [Item(name, name), Item("", name)])])
    page = MarkdownIt("gfm-like").render(written(everywhere, STYLES["md"]))
    assert re.findall(r"<(\w+)", page) == ["h1", "p", "strong", "h2", "ul", "li", "strong", "li"]
    assert unescape(re.sub("<.*?>", "", page)).count(" ".join(name.split())) == 7
    tags = re.findall(r"\[([a-z*]+)", written(everywhere, STYLES["bbcode"]))
    assert tags == ["b", "u", "b", "b", "list", "*", "b", "*"]


def test_a_dictated_challenge_names_who_must_fight_whom():
    war = War(3).rewrite("events", "dictate_challenge").event(11)
    war.do(ChoosePlayer(war.id("Boris"))).do(ChoosePlayer(war.id("Clara")))
    assert "Effects in force:\n• Our row: Boris must challenge Clara.\n" in post(war)
