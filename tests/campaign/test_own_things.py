"""The club's own counters, buildings, marks, tables, names and army sizes."""

import re

import pytest

from campaign_kit import Campaign, CampaignError
from campaign_kit.publish.battle_sheet import battle_sheet
from campaign_kit.rules.core.edits.own import SetCounter, SetFeature
from campaign_kit.rules.core.edits.own_tables import ChangeTable
from campaign_kit.rules.core.league import League
from campaign_kit.words import say
from tests.campaign.club import cell, club, log, play_until, prompts, quiet_tables, rows

SCENARIOS = ["Battleline", "Dawn attack", "The pass", "Blood and glory", "Ambush", "Watchtower"]


@pytest.fixture
def campaign(tmp_path):
    with club(tmp_path / "club") as campaign:
        quiet_tables(campaign)
        yield campaign


def open_battles(campaign, *pairs):
    for pair in pairs or [("Ann", "Boris")]:
        campaign.organiser.add_battle(pair)
    campaign.organiser.go_to(phase="battles")


def published(campaign, name, language="en"):
    path = campaign.export(campaign.folder.parent / name, language=language)
    return path.read_text(encoding="utf-8")


def conditions(campaign):
    battle = list(campaign.state.battles.values())[-1]
    remarks = battle_sheet(campaign.state, battle).conditions
    return [
        " ".join(each if isinstance(each, str) else say(each) for each in (r.name, r.text)) for r in remarks
    ]


def held(campaign, counter="gold"):
    return dict(campaign.standings.select("player", counter).rows())


def test_a_scenario_is_rolled_for_each_battle_and_is_on_its_sheet(campaign):
    organiser = campaign.organiser
    organiser.add_counter("gold")
    organiser.add_table("Scenarios", SCENARIOS)
    organiser.set_row(
        "Scenarios", 6, text="Hold the tower.", effects="counter 30 gold; counter 5 gold for_opponent"
    )
    open_battles(campaign)
    assert "Scenarios not rolled yet." in conditions(campaign)
    campaign.agree(2000)
    assert campaign.pending[0].odds == [(name, 1 / 6) for name in SCENARIOS]
    campaign.seat("Boris").roll([6])
    assert "Scenarios: Watchtower Hold the tower." in conditions(campaign)
    assert "Scenarios: Watchtower" in published(campaign, "post.txt")
    campaign.dispatch(campaign.folder.parent / "out")
    for name in ("Ann.txt", "Ann.html"):
        assert "Watchtower" in (campaign.folder.parent / "out" / name).read_text(encoding="utf-8")
    campaign.report("Boris")
    play_until(campaign, lambda: held(campaign)["Ann"])
    assert held(campaign) == {"Ann": 5, "Boris": 30, "Clara": 0}
    assert cell(campaign, "battles", "table_rows", player="Ann") == ["Scenarios: Watchtower"]
    assert "Scenarios: Watchtower" in published(campaign, "chronicle.html")


def test_a_monument_is_worth_two_and_an_army_builds_it(campaign):
    campaign.organiser.set_building("Monument", worth=2, buildable=True)
    campaign.organiser.place_army("Clara 1", "J3")
    campaign.organiser.go_to(phase="expeditions")
    play_until(campaign, lambda: campaign.pending[0].player == "Clara")
    campaign.build("J3", "monument")
    assert campaign.standings.select("player", "hexes", "score").row(0) == ("Clara", 7, 8)
    assert "Clara builds a Monument at J3." in log(campaign)
    assert "Monument (worth 2)" in published(campaign, "map.svg")


def test_a_hex_is_marked_as_fortified_or_razed(campaign):
    organiser = campaign.organiser
    organiser.set_mark("fortified")
    organiser.set_mark("razed")
    organiser.mark_hex("B2, B3", "fortified")
    organiser.mark_hex("B3", "Razed")
    organiser.mark_hex("B2", "fortified", False)
    assert [cell(campaign, "hexes", "marks", hex=name) for name in ("B2", "B3")] == [
        [],
        ["fortified", "razed"],
    ]
    drawn = published(campaign, "map.svg")
    assert [drawn.count(f'href="#ck-own-{sign}"') for sign in ("shield", "flame")] == [2, 2]  # and in the key
    assert organiser.remove_own("mark", "razed") == ["“razed” has gone from the map: B3."]
    campaign.undo()
    assert campaign.state.hexes["B3"].marks == ("fortified", "razed")


@pytest.mark.parametrize("system", ["badlands", "conquest"])
def test_army_size_rises_on_a_schedule_with_no_agreeing(tmp_path, system):
    players = {"Ann": "Skaven", "Boris": "Dwarfs", "Clara": "Dwarfs", "Dmitri": "Dwarfs"}
    with Campaign.create(tmp_path / "club", players, seed=2, system=system) as campaign:
        campaign.organiser.set_sizes({1: 500, 3: 1000})
        asked = set()
        play_until(
            campaign,
            lambda: (
                asked.update(each.options[0].__class__.__name__ for each in campaign.pending)
                or campaign.state.turn == 4
            ),
        )
        assert set(rows(campaign, "battles", "turn", "agreed")) == {(1, 500), (2, 500), (3, 1000)}
        assert "Report" in asked and "Agree" not in asked


def test_a_program_that_agrees_and_then_reports_works_with_a_usual_size(campaign):
    campaign.organiser.set_house_rules(usual_size=True, battle_points=1500)
    open_battles(campaign, ("Ann", "Boris"), ("Clara", "Boris"))
    assert set(rows(campaign, "battles", "agreed")) == {(1500,)}
    with pytest.raises(CampaignError, match="Storm"):
        campaign.agree(1000, battle="Ann", storm=True)
    campaign.seat("Ann").agree(1000)
    campaign.agree(1500)
    campaign.report("Ann")
    campaign.report("Clara")
    assert rows(campaign, "battles", "player", "fielded", result="win") == [("Ann", 1000), ("Clara", 1500)]


@pytest.mark.parametrize("usual_size", [False, True])
def test_a_program_agrees_reports_rolls_one_by_one_and_gives_an_item(campaign, usual_size):
    campaign.organiser.set_house_rules(usual_size=usual_size)
    campaign.organiser.set_row("victor", "1 to 6", name="Find", effects="item 50")
    open_battles(campaign, ("Ann", "Boris"), ("Clara", "Boris"))
    for winner in ("Ann", "Clara"):
        campaign.agree(1200, battle=winner)
        campaign.report(winner)
        campaign.roll([3], player=winner)
        campaign.give_item(None, f"{winner}'s sword")
        campaign.roll(player="Boris")
        while any(each.dice for each in campaign.pending if each.phase == "aftermath"):
            campaign.roll()
    assert set(rows(campaign, "battles", "agreed")) == {(1200,)}
    assert [each.name for each in campaign.state.items.values()] == ["Ann's sword", "Clara's sword"]


def test_open_battles_follow_a_new_schedule_or_table_unless_resized(campaign):
    open_battles(campaign, ("Ann", "Boris"), ("Clara", "Boris"))
    campaign.agree(900, battle="Ann")
    campaign.organiser.set_sizes({1: 500})
    campaign.organiser.set_sizes({1: 750})
    assert rows(campaign, "battles", "agreed", player="Boris") == [(900,), (750,)]
    campaign.organiser.add_table("Scenarios", SCENARIOS)
    assert [each.dice for each in campaign.pending] == [1, 1]
    campaign.organiser.remove_own("table", "Scenarios")
    assert [each.dice for each in campaign.pending] == [0, 0]


def test_realms_keep_gold_from_tables_sites_and_the_organiser(campaign):
    organiser = campaign.organiser
    organiser.add_counter("Gold crowns")
    organiser.set_site("B2", "Toll bridge", effects="income 20 gold crowns")
    organiser.add_table("Harvest", ["Blight", "Plenty"], die="2D6", when="turn")
    organiser.add_table("Omens", ["Comet"], die="D3", when="player")
    organiser.set_row("Harvest", "8 to 12", effects="counter 5 Gold Crowns")
    organiser.set_row("Omens", "1 to 3", effects="counter -15 gold crowns")
    organiser.set_count("Boris", "gold crowns", 100)
    organiser.set_count("Boris", "gold crowns", -30, relative=True)
    organiser.go_to(2)
    assert campaign.pending[0].odds == [("Blight", 21 / 36), ("Plenty", 15 / 36)]
    campaign.roll([4, 4])
    for _ in range(3):
        campaign.roll([1])
    assert held(campaign, "Gold crowns") == {"Ann": 10, "Boris": 60, "Clara": 0}
    post = published(campaign, "post.txt")
    assert "Gold crowns: 60" in post and "Harvest: Plenty" in post and "Omens: Comet" in post
    with pytest.raises(CampaignError, match="only 60"):
        organiser.set_count("Boris", "gold crowns", -61, relative=True)


def test_a_table_has_a_file_that_follows_it(campaign):
    campaign.organiser.add_table("Погода", ["Rain", "Sun"], when="asked")
    file = campaign.folder / "tables" / "Погода (D6).csv"
    file.write_text("roll,name,effects\n1 to 5,Fog,\n6,Gold,counter 5 gold\n", encoding="utf-8")
    assert "does not have" in campaign.organiser.sync_tables()[0]
    campaign.organiser.add_counter("gold")
    campaign.organiser.roll("погода", "Ann", dice=[6])
    assert held(campaign)["Ann"] == 5
    campaign.do(ChangeTable("Погода", name="Weather"))
    assert not file.exists() and "Fog" in file.with_name("Weather (D6).csv").read_text(encoding="utf-8")
    campaign.undo()
    assert file.exists() and not file.with_name("Weather (D6).csv").exists()


def test_renaming_follows_a_thing_into_effects_and_removing_takes_it_out(campaign):
    organiser = campaign.organiser
    organiser.add_counter("gld")
    organiser.set_building("idol")
    organiser.set_row("victor", 6, name="Loot", effects="counter D6x10 gld for_ally; gain_building idol")
    organiser.set_count("Ann", "gld", 7)
    organiser.set_hex("B3", building="idol")
    campaign.do(SetCounter("Gold", old="gld"))
    campaign.do(SetFeature("buildings", "Great idol", old="idol"))
    assert held(campaign, "Gold")["Ann"] == 7 and campaign.state.hexes["B3"].building == "Great idol"
    file = campaign.folder / "tables" / "victor.csv"
    assert "counter D6x10 gold for_ally; gain_building great idol" in file.read_text(encoding="utf-8")
    assert "Victor's table" in organiser.remove_own("counter", "gold")[0]
    assert "counter" not in file.read_text(encoding="utf-8") and "Gold" not in campaign.standings.columns


def test_a_renamed_counter_is_compared_with_what_it_was_under_its_old_name(campaign):
    def counts(state):
        league = League(campaign.state)
        ann = next(each for each in League(state).scores if state.name(each.player) == "Ann")
        return {column.name: column.of(ann) for column in league.columns[2:]}

    campaign.organiser.add_counter("gld")
    campaign.organiser.set_count("Ann", "gld", 7)
    earlier = campaign.state
    campaign.do(SetCounter("gold", old="gld"))
    campaign.do(SetCounter("coin", old="gold"))
    assert counts(earlier) == {"coin": 7}
    campaign.organiser.add_counter("gold")
    campaign.organiser.set_count("Ann", "gold", 2)
    assert counts(campaign.state) == {"coin": 7, "gold": 2}


@pytest.mark.parametrize(
    ("call", "why"),
    [
        (lambda o: o.add_counter("gold; silver"), "will not do"),
        (lambda o: o.add_counter("Score"), "already"),
        (lambda o: o.set_building("City"), "already"),
        (lambda o: o.set_building("idol", worth=-1), "from 0"),
        (lambda o: o.mark_hex("B2", "razed"), "has no “razed”"),
        (lambda o: o.add_table("../up", ["A"]), "file's name"),
        (lambda o: o.add_table("Events", ["A"]), "already"),
        (lambda o: o.add_table("Long", SCENARIOS, die="D3"), "1 to 3 results"),
        (lambda o: o.add_effect("Ann", "counter 5 gold"), "does not have"),
        (lambda o: o.add_effect("Ann", "counter 5"), "followed by a name"),
        (lambda o: o.set_name("relics", "artefact"), "takes 2 forms"),
        (lambda o: o.set_sizes({1: 0}), "from 1"),
        (lambda o: o.set_player("Ann", bonus="Tau"), "has no “Tau”"),
    ],
)
def test_nonsense_is_refused_with_its_cause(campaign, call, why):
    revision = campaign.revision
    with pytest.raises(CampaignError, match=why):
        call(campaign.organiser)
    assert campaign.revision == revision


def test_badlands_in_another_setting(campaign):
    organiser = campaign.organiser
    organiser.set_player("Ann", race="Orks", bonus=None, relics=2)
    organiser.set_name("relics", ["artefact", "artefacts"], ru=["осколок", "осколка", "осколков", "осколки"])
    organiser.set_name("citadel", "Space Hulk", ru="Скиталец")
    organiser.go_to(2)
    assert prompts(campaign) == ["The Space Hulk moves"]
    assert "The Space Hulk" in campaign.roll([1, 2]).outcome
    assert "(Orks) — 7 hexes, 2 artefacts" in published(campaign, "post.txt")
    assert "(Orks) — 7 гексов, 2 осколка" in published(campaign, "post.txt", "ru")
    for name in ("post.txt", "map.svg", "orders.html"):
        for language in ("en", "ru"):
            shown = re.sub(r"<style.*?</style>|<[^>]*>", " ", published(campaign, name, language), flags=re.S)
            assert not re.search("relic|citadel|реликв|цитадел", shown, re.I)
    ann = next(iter(campaign.state.players))
    assert not campaign.state.traits(ann, "regroup")
    organiser.set_player("Ann", bonus="Orcs & Goblins")
    assert campaign.state.traits(ann, "regroup") and say(campaign.state.race(ann), "ru") == "Orks"


def test_a_campaign_like_an_earlier_one_has_its_own_things(campaign, tmp_path):
    campaign.organiser.add_table("Scenarios", SCENARIOS)
    campaign.organiser.set_player("Ann", race="Orks", bonus=None)
    with Campaign.create(tmp_path / "next", like=campaign.folder) as sequel:
        assert sequel.state.own == campaign.state.own and sequel.state.tables == campaign.state.tables
        assert [each.bonus for each in sequel.state.players.values()] == ["", None, None]
