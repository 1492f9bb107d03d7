"""The same play reads the same, however it was entered and whatever has changed hands since."""

import re

import pytest

from campaign_kit import Analysis, Campaign
from campaign_kit.rules.core.edits.own import SetFeature
from campaign_kit.rules.core.edits.stories import AddStory
from campaign_kit.rules.core.system import SYSTEMS
from campaign_kit.rules.core.telling import STORY
from campaign_kit.words import catalogue
from tests.campaign.club import cell, club, log, play_until, quiet_tables, rows
from tests.campaign.realms import realms
from tests.helpers import keeper_of
from tests.publish.test_one_truth import text_of
from tests.replies.posting import news, questions, reply, send_out
from tests.saved.test_saved_campaigns import unzipped

LAND = {"Ann": "A1:capital A2 A3", "Boris": "C1:capital C2 B2"}


def story(campaign, turn=1):
    page = campaign.export(campaign.folder.with_suffix(".html")).read_text(encoding="utf-8")
    chapter = page.partition(f'<article class="chapter" id="turn-{turn}">')[2]
    return text_of(
        re.split('<article class="chapter"|</section>', chapter)[0].partition('class="telling">')[2]
    )


def test_only_lines_that_the_log_has_are_told():
    told = [key for each in (STORY, *(system.story for system in SYSTEMS.values())) for key in each]
    assert [key for key in told if f"log.{key}" not in catalogue()] == []


def test_a_round_by_post_reads_as_one_by_hand_and_each_story_has_its_author(tmp_path):
    with (
        realms(tmp_path / "hand", LAND, "conquest") as hand,
        realms(tmp_path / "post", LAND, "conquest") as post,
    ):
        hand.draw_pairs()
        hand.seat("Ann").report("Ann", grade="Clear win", story="We held.")
        hand.seat("Boris").do(AddStory(next(iter(hand.state.battles)), "We ran."))
        hand.choose("B2"), hand.choose("A4")
        send_out(post)
        spoils = f"question {questions(post, 'Ann')[0].number}: B2, A4"
        reply(post, "Ann", "battle 1: clear win", "story 1: We held.", spoils, play=False)
        reply(post, "Boris", "story 1: We ran.", play=False)
        post.organiser.play_replies()
        told = story(hand)
        assert "We held. Ann" in told and "We ran. Boris" in told and "Ann takes B2 from Boris" in told
        assert sorted(story(post).split()) == sorted(told.split())


def test_a_paper_turn_that_asks_a_question_reads_as_one_by_hand(tmp_path):
    with (
        club(tmp_path / "hand", 2, phase="movement") as hand,
        club(tmp_path / "paper", 2, phase="movement") as paper,
    ):
        grid = {"Ann": {"dice": {"movement": [6, 6, 6]}, "moves": {"I": "B4"}}, "Boris": {"challenge": None}}
        paper.organiser.enter_paper(grid)
        hand.roll(dice=[6, 6, 6]), hand.move("Ann I", "B4"), hand.stay()
        for campaign in (hand, paper):
            campaign.roll(dice=[1, 1, 1])
            campaign.move("Boris I", "F3")
        assert story(paper) == story(hand) and "marches from B2 to B4" in story(hand)


def test_a_turn_by_post_that_format_2_saved_is_told_as_play(tmp_path):
    with Campaign.open(unzipped("2-played", tmp_path / "old")) as campaign:
        told = story(campaign, 2)
        assert "reply" not in told and "question" not in told and "Events" in told


def test_growth_counts_from_a_latecomers_own_start(tmp_path):
    with Campaign.create(tmp_path, ["Ann", "Boris"], system="conquest", seed=1) as campaign:
        organiser = campaign.organiser
        organiser.go_to(3)
        free = campaign.frames["hexes"].filter(impassable=False)
        first, *_, last = (row["hex"] for row in free.iter_rows(named=True) if not row["owner"])
        campaign.draw_pairs()
        organiser.go_to(4)
        organiser.add_player("Clara", "", capital=first)
        start = campaign.frames["hexes"].filter(owner="Clara").height
        organiser.set_hex(last, owner="Clara")
        organiser.go_to(5)
        grown = Analysis(campaign).growth().frame.filter(player="Clara")
        assert grown.select("turn", "hexes", "gain").rows() == [(3, start, 0), (4, start + 1, 1)]


def test_growth_and_conquests_count_from_the_start(tmp_path):
    with realms(tmp_path, LAND, "conquest") as campaign:
        campaign.draw_pairs()
        campaign.report("Ann", grade="Clear win")
        campaign.choose("B2"), campaign.choose("A4")
        ask = Analysis(campaign)
        assert ask.growth().frame.filter(player="Ann").select("turn", "score", "gain").rows() == [
            (0, 3, 0),
            (1, 5, 2),
        ]
        assert ask.contested_hexes().frame.select("hex", "conquests").rows() == [("B2", 1)]
        assert rows(campaign, "battles", "grade", "challenger", player="Ann") == [("Clear win", False)]


@pytest.mark.parametrize("pairing", ["challenge", "open"])
def test_only_one_who_challenged_is_a_challenger(tmp_path, pairing):
    with realms(tmp_path, LAND, "conquest", pairing=pairing) as campaign:
        campaign.meet("Ann", "Boris") if pairing == "open" else None
        assert sum(campaign.frames["battles"]["challenger"]) == (2 if pairing == "challenge" else 0)


def test_mighty_empires_mines_pay_gold(tmp_path):
    with realms(tmp_path, {**LAND, "Ann": "A1:capital A2:mine:river"}, picks=False) as campaign:
        campaign.roll()
        chart = Analysis(campaign).mine_yields().html
        assert "Gold from all" in chart and "Extra points" not in chart and "relic" not in chart


def test_hexes_that_were_cut_and_have_lost_their_names_still_count_in_the_past(tmp_path):
    with realms(tmp_path, LAND, "conquest") as campaign:
        campaign.organiser.close_phase(), campaign.organiser.close_phase()
        campaign.organiser.resize_map("north", -1), campaign.organiser.resize_map("west", 1)
        assert cell(campaign, "standings", "hexes", turn=1, player="Ann") == 3
        assert len(rows(campaign, "ownership", "hex", turn=1, owner="Ann")) == 3


def test_an_order_follows_a_building_that_is_renamed(tmp_path):
    with club(tmp_path, 2, phase="events") as campaign:
        quiet_tables(campaign)
        campaign.organiser.place_army("Ann I", "B3")
        campaign.organiser.set_building("Shrine", buildable=True)
        campaign.seat("Ann").orders.give({"I": {"expedition": "Shrine"}})
        campaign.do(SetFeature("buildings", "Temple", "Shrine"))
        campaign.organiser.answer_for_absent()
        assert cell(campaign, "hexes", "building", hex="B3") == "Temple"


def test_an_order_that_lapses_because_its_army_retreated_says_so(tmp_path):
    with club(tmp_path, 2, phase="movement") as campaign:
        quiet_tables(campaign)
        campaign.seat("Ann").orders.give({"I": {"to": "B3", "challenge": "Boris", "expedition": "mine"}})
        play_until(campaign, lambda: campaign.phase == "battles" and campaign.battles[0].agreed)
        campaign.report("Boris")
        while campaign.turn == 1:
            is_rout = keeper_of(campaign).pending[0].step.kind == "rout"
            campaign.roll(dice=[1]) if is_rout else campaign.do(campaign.pending[0].options[0])
        told = " ".join(log(campaign))
        assert "Ann I cannot carry out its order: build a mine" in told and "retreated" in told


def test_a_new_map_before_the_first_game_is_the_start(tmp_path):
    with Campaign.create(
        tmp_path, ["Ann", "Boris", "Clara", "Dmitri"], system="conquest", seed=1
    ) as campaign:
        campaign.draw_pairs()
        campaign.organiser.new_map(seed=3)
        start = rows(campaign, "hexes", "hex", "owner")
        play_until(campaign, lambda: campaign.turn == 2)
        assert rows(campaign, "beginning", "hex", "owner") == start


def test_one_who_comes_back_has_each_spell_told_apart(tmp_path):
    with realms(tmp_path / "club", LAND, "conquest") as campaign:
        campaign.draw_pairs(), campaign.report(draw=True)
        campaign.organiser.hand_over("Ann", "Zoe"), campaign.organiser.hand_over("Zoe", "Ann")
        campaign.draw_pairs(), campaign.report(draw=True)
        page = campaign.export(tmp_path / "out.html").read_text(encoding="utf-8")
        assert "by Ann, who won 0, drew 1 and lost 0" in page and "<td>0–2–0</td>" in page


def test_a_chapter_leads_to_its_correction_and_late_purchases_are_spoils(tmp_path):
    with realms(tmp_path / "club", LAND, picks=False, revenue=False, pairing="drawn") as campaign:
        campaign.draw_pairs(), campaign.report("Ann")
        while campaign.turn == 1:
            campaign.finish(player=campaign.pending[0].player)
        campaign.organiser.correct_battle(1, story="We held.")
        assert "as corrected" not in story(campaign)
        campaign.organiser.correct_battle(1, grade="Massacre")
        campaign.buy("conquer", "B2", player="Ann")
        assert "This is the result as corrected in turn 2." in story(campaign)
        before, _, spoils = story(campaign, 2).partition("Spoils")
        assert "Conquer" in spoils and "Conquer" not in before
        page = campaign.folder.with_suffix(".html").read_text(encoding="utf-8")
        assert 'href="#rulings-2"' in page and 'id="rulings-2"' in page


def test_a_victory_that_passes_is_told_only_where_it_comes_to_rest(tmp_path):
    with realms(tmp_path / "club", LAND, "conquest", rounds=1) as campaign:

        def correct(**result):
            campaign.organiser.correct_battle(1, **result)
            if campaign.state.tasks:
                campaign.organiser.return_spoils(1)
            play_until(campaign, lambda: not campaign.pending)
            return re.findall("Victory goes to (.*?)!", story(campaign))

        campaign.draw_pairs(), campaign.report("Ann")
        play_until(campaign, lambda: campaign.state.clock.over)
        assert correct(draw=True) == ["Ann, Boris"]
        assert correct(winner="Boris") == ["Boris"]
        assert correct(winner="Ann") == []


@pytest.mark.parametrize("sent_out", [False, True])
def test_a_new_map_before_the_first_game_wins_and_loses_nothing(tmp_path, sent_out):
    with Campaign.create(tmp_path / "club", ["Ann", "Boris"], system="conquest", seed=1) as campaign:
        was = campaign.state.capital(next(iter(campaign.state.players)))
        if sent_out:
            send_out(campaign)
        campaign.organiser.new_map(seed=4)
        now = campaign.state.capital(next(iter(campaign.state.players)))
        send_out(campaign)
        assert "has a new map" in news(campaign) and not re.search("claims|loses|takes", news(campaign))
        page = text_of(campaign.export(tmp_path / "story.html").read_text(encoding="utf-8"))
        assert was != now and f"Ann founds a capital at {was}" not in page


def test_land_that_is_painted_before_play_is_no_gain_in_the_news(tmp_path):
    with Campaign.create(tmp_path, ["Ann", "Boris"], system="conquest", seed=1) as campaign:
        campaign.organiser.set_hex("G1 G2", owner="Boris", impassable=False)
        send_out(campaign)
        assert "Boris — 5 hexes" in news(campaign) and "+2" not in news(campaign)
