import inspect
from random import Random

import pytest

from campaign_kit import Campaign, CampaignError
from campaign_kit.rules.core.actions import Edit
from campaign_kit.rules.core.edits import battles, people, rosters
from campaign_kit.rules.core.hexes import distance
from campaign_kit.rules.core.listings import Listing
from tests.campaign.club import cell, clock, club, log, play_until, prompts, quiet_tables, rows
from tests.campaign.random_edits import RandomEdits
from tests.helpers import seat_at


@pytest.fixture
def campaign(tmp_path):
    with club(tmp_path) as campaign:
        quiet_tables(campaign)
        yield campaign


def kinds_of(kind):
    return [leaf for each in kind.__subclasses__() for leaf in (each, *kinds_of(each))]


def fight(campaign, winner="Ann"):
    campaign.organiser.add_battle(["Ann", "Boris"], hex="F2", points=2000)
    campaign.organiser.go_to(phase="battles")
    campaign.report(winner)


def test_every_edit_is_refused_to_a_stranger_and_to_a_watcher(campaign):
    """Each is sent about Ann's belongings, so Clara may only write a note."""
    campaign.organiser.add_battle(["Ann", "Boris"])
    campaign.do(rosters.AddUnit(next(iter(campaign.state.armies)), Listing("Spearmen", 20, 200)))
    state = campaign.state
    hero = next(iter(state.heroes.values()))
    campaign.organiser.set_hero(hero.name, "captured", captor="Boris")
    campaign.organiser.add_item("Ann", "Sword", 50)
    ids = {
        "army": hero.army, "hero": hero.id, "battle": next(iter(state.battles)),
        "unit": next(iter(state.units)),
        "item": next(iter(campaign.state.items)), "giver": hero.player, "player": hero.player,
    }  # fmt: skip
    revision, clara = campaign.revision, list(state.players)[2]
    kinds = [kind for kind in kinds_of(Edit) if kind.__module__.startswith("campaign_kit.")]
    assert set(RandomEdits(state, Random(1)).makers()) <= set(kinds)
    for kind in kinds:
        needed = [
            name for name, each in inspect.signature(kind).parameters.items() if each.default is each.empty
        ]
        edit = kind(**{name: ids.get(name, 0) for name in needed})
        assert edit.open_to(campaign.state, clara) is (kind is people.WriteNote), kind
        with pytest.raises(CampaignError, match="You are watching"):
            seat_at(campaign).do(edit)
    for make in RandomEdits(campaign.state, Random(1)).makers().values():
        edit = make()
        owners_may = type(edit).open_to is not Edit.open_to
        if not owners_may:
            with pytest.raises(CampaignError, match="Only an organiser"):
                campaign.seat("Clara").do(edit)
    assert campaign.revision == revision


def test_what_a_player_may_do_for_himself(campaign):
    ann, boris, _ = campaign.state.players
    hero = next(iter(campaign.state.heroes.values()))
    campaign.organiser.set_player("Ann", relics=2)
    campaign.organiser.set_hero(hero.name, "captured", captor="Boris")
    campaign.organiser.add_battle(["Ann", "Boris"])
    (battle,) = campaign.state.battles
    for name, edit in (
        ("Boris", people.TransferRelics(ann, boris)),
        ("Boris", people.FreePrisoner(hero.id, relics=1)),
        ("Ann", people.FreePrisoner(hero.id)),
        ("Ann", battles.ChangeBattle(battle, capped=False)),
        ("Ann", battles.ChangeBattle(battle, storm=True)),
    ):
        with pytest.raises(CampaignError, match="Only an organiser"):
            campaign.seat(name).do(edit)
    campaign.seat("Ann").do(people.TransferRelics(ann, boris))
    campaign.seat("Boris").do(people.FreePrisoner(hero.id))
    campaign.seat("Ann").do(battles.ChangeBattle(battle, points=750))
    campaign.seat("Clara").do(people.WriteNote("Away in May"))
    assert rows(campaign, "battles", "agreed") == [(750,), (750,)]
    assert log(campaign)[-1] == "Clara writes: Away in May"


def test_an_edit_that_breaks_a_rule_warns_and_goes_ahead(campaign):
    assert campaign.organiser.set_hex("b2", owner="boris") == [
        "Boris has more than one capital: B2, F2.",
        "Ann is left with no capital.",
    ]
    assert cell(campaign, "hexes", "owner", hex="B2") == "Boris"


@pytest.mark.parametrize(
    ("call", "why"),
    [
        (lambda o: o.set_hex("B2", building="castle"), "“castle” is not one of: capital, city"),
        (lambda o: o.set_hex("Z99", owner="Ann"), "no hex Z99"),
        (lambda o: o.set_hex("B2", owner="Nobody"), "no player “Nobody”"),
        (lambda o: o.add_player("ann", "Empire"), "already a player"),
        (lambda o: o.set_player("Ann", relics=-1), "from 0 to 1000"),
        (lambda o: o.record_battle({"Ann": 1}), "two opposing sides"),
        (lambda o: o.record_battle({"Ann": 1, "Boris": 1}, winner="Clara"), "one of the battle's sides"),
        (lambda o: o.record_battle({"Ann": 1, "Boris": 1}, winner="Ann", draw=True), "one result"),
        (lambda o: o.go_to(0), "from 1 to"),
        (lambda o: o.roll("events", "Ann", dice=[1]), "2 six-sided dice"),
        (lambda o: o.remove_hexes(list(o._state.hexes)), "at least one hex"),
    ],
)
def test_nonsense_is_refused_and_changes_nothing(campaign, call, why):
    before = campaign.state
    with pytest.raises(CampaignError, match=why):
        call(campaign.organiser)
    assert campaign.state is before


@pytest.mark.parametrize("edge", ["north", "south", "west", "east"])
def test_a_map_that_grows_keeps_its_shape_and_all_that_is_on_it(campaign, edge):
    def layout():
        state = campaign.state
        spots = [*map(state.capital, state.players), *(each.hex for each in state.armies.values())]
        return [distance(one, other) for one in spots for other in (*spots, state.clock.citadel)]

    before, size = layout(), len(campaign.state.hexes)
    campaign.organiser.resize_map(edge, 1)
    assert layout() == before
    assert len(campaign.state.hexes) == size + (16 if edge in ("north", "south") else 10)
    assert all(campaign.state.around(name) for name in campaign.state.hexes)
    campaign.organiser.resize_map(edge, -1)
    assert len(campaign.state.hexes) == size


def test_going_back_reopens_a_finished_campaign_and_drops_later_standings(campaign):
    organiser = campaign.organiser
    organiser.add_battle(["Ann", "Boris"])
    organiser.go_to(phase="battles")
    organiser.go_to(4)
    assert rows(campaign, "battles", "status") == [("not_played",)] * 2
    assert not any(army.hex for army in campaign.state.armies.values())
    organiser.set_player("Clara", relics=1)
    organiser.end_campaign()
    assert (campaign.pending, log(campaign)[-1]) == ([], "The campaign is over. Victory goes to Clara!")
    organiser.go_to(2, "events")
    assert (clock(campaign), list(campaign.state.standings)) == ((2, "events"), [1])
    play_until(campaign, lambda: campaign.state.turn == 3)


def test_a_capital_placed_again_in_set_up_moves_the_empire(tmp_path):
    with Campaign.create(tmp_path, {"Ann": "Skaven", "Boris": "Dwarfs"}, seed=1) as campaign:
        campaign.organiser.set_capital("Ann", "B2")
        campaign.organiser.set_capital("Ann", "G3")
        assert rows(campaign, "hexes", "owner", "building", hex="B2") == [(None, None)]


def test_a_dead_general_comes_back_to_his_army(campaign):
    general = cell(campaign, "armies", "hero", army="Ann I")
    campaign.organiser.set_hero(general, "dead")
    assert cell(campaign, "armies", "hero", army="Ann I") != general
    campaign.organiser.set_hero(general, "active")
    assert cell(campaign, "armies", "hero", army="Ann I") == general
    assert prompts(campaign) == ["The Flying Citadel moves"]


def test_a_scar_is_healed_and_a_bonus_taken_back(campaign):
    general, organiser = cell(campaign, "armies", "hero", army="Ann I"), campaign.organiser
    organiser.add_effect("Ann", "hero_scar", name="Limp", hero=general)
    organiser.add_effect("Ann", "points 200")
    assert (len(campaign.state.deeds), len(campaign.state.lasting)) == (1, 1)
    organiser.remove_effect("Ann", "limp")
    organiser.remove_effect("Ann", "points")
    assert (campaign.state.deeds, campaign.state.lasting) == ({}, {})


def test_a_leavers_lands_go_to_an_heir_and_his_battle_is_forfeited(campaign):
    campaign.organiser.add_battle(["Ann", "Boris"])
    campaign.organiser.remove_player("Ann", lands_to="Clara", forfeit=True)
    assert rows(campaign, "hexes", "owner", "building", hex="B2") == [("Clara", "city")]
    assert rows(campaign, "battles", "result") == [("loss",), ("win",)]
    assert "Ann" not in [decision.player for decision in campaign.pending]
    campaign.organiser.restore_player("Ann")
    assert "Ann places a capital" in prompts(campaign)


def test_a_result_corrected_at_once_gets_the_right_rolls(campaign):
    fight(campaign)
    assert campaign.organiser.correct_battle(1, winner="Boris") == []
    assert prompts(campaign)[:2] == ["Boris rolls on the victor's table", "Ann rolls on the loser's table"]


def test_an_old_result_is_corrected_and_its_consequences_are_listed(campaign):
    fight(campaign)
    play_until(campaign, lambda: campaign.state.turn == 2)
    before, standings = campaign.state, campaign.frames["standings"]
    listed = campaign.organiser.correct_battle(("Ann", "Boris"), winner="Boris", preview=True)
    assert campaign.state is before
    assert "Ann had “Nothing (victor)” (Victor's table) from the old result, and it still stands. " in listed
    assert "Army Boris I was removed from the map for a defeat that it did not suffer." in listed
    warned = campaign.organiser.correct_battle(1, winner="Boris", fielded={"Ann": 1900})
    assert warned == [f"To settle: {each}" for each in listed]
    assert rows(campaign, "battles", "fielded", "result") == [(1900, "loss"), (2000, "win")]
    assert campaign.frames["standings"].drop("won", "lost").equals(standings.drop("won", "lost"))
    assert (campaign.state.hexes, campaign.state.steps) == (before.hexes, before.steps)


def test_a_whole_turn_from_paper_is_one_entry(campaign):
    grid = {
        None: {"dice": {"citadel": [4, 2]}},
        "Ann": {
            "dice": {"events": [1, 2], "movement": [6, 1, 1], "aftermath": [3, 5]},
            "moves": {"I": "B5"}, "challenge": "Boris", "hex": "B5",
            "expeditions": {"I": "take", "II": "nothing"},
        },
        "Boris": {"dice": {"events": [3, 3], "aftermath": [2]}, "moves": {"I": "F3"}, "challenge": None,
                  "army": "II", "expeditions": {"I": "mine"}},
        "Clara": {"dice": {"events": [6, 5]}, "moves": {}, "challenge": None, "expeditions": {}},
    }  # fmt: skip
    revision = campaign.revision
    campaign.organiser.enter_paper(grid, {("Boris", "Ann"): {"points": 1500, "winner": "Ann"}})
    assert (campaign.revision, clock(campaign)) == (revision + 1, (2, "citadel"))
    assert rows(campaign, "rolls", "typed_in") == [(True,)] * 8
    assert cell(campaign, "hexes", "owner", hex="B5") == "Ann"
    assert cell(campaign, "hexes", "building", hex="F3") == "mine"
    assert cell(campaign, "armies", "hex", army="Boris II") is None


@pytest.mark.parametrize(
    ("row", "why"),
    [
        ({"dice": {"movement": [1, 1, 1]}, "moves": {"I": "F5"}}, "can move 1 hex, and F5 is further"),
        ({"dice": {"movement": [1, 1]}}, "takes 3 six-sided dice, not 2"),
        ({"dice": {"movement": [1, 1, 7]}}, "not 7"),
        ({"dice": {"events": [1, 1]}}, "no use for what is in the cell"),
    ],
)
def test_a_bad_cell_names_its_row_and_nothing_is_entered(campaign, row, why):
    campaign.organiser.go_to(phase="movement")
    before = campaign.state
    with pytest.raises(CampaignError, match=f"Row “Boris”: .*{why}"):
        campaign.organiser.enter_paper({"Ann": {"moves": {"I": "B3"}}, "Boris": row})
    assert campaign.state is before


def test_closing_set_up_founds_every_empire(tmp_path):
    with Campaign.create(tmp_path, {"Ann": "Skaven", "Boris": "Dwarfs"}, seed=1) as campaign:
        campaign.organiser.close_phase()
        assert rows(campaign, "players", "hexes") == [(7,), (7,)]
        built = [each for (each,) in rows(campaign, "hexes", "building", owner="Boris") if each]
        assert sorted(built) == ["capital", "fortress", "mine"]


def test_leaving_set_up_warns_of_an_empire_with_no_capital(tmp_path):
    with Campaign.create(tmp_path, {"Ann": "Skaven", "Boris": "Dwarfs"}, seed=1) as campaign:
        campaign.organiser.set_hex("B7", owner="Ann")
        campaign.organiser.set_capital("Boris", "F3")
        assert campaign.organiser.go_to(turn=5) == ["Ann is left with no capital."]
