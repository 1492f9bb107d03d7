"""A press that loses something asks first, and nothing that was entered is dropped in silence."""

import pytest

from campaign_kit import Campaign
from campaign_kit.rules.badlands.actions import Build
from campaign_kit.rules.badlands.edits.paper import EnterPaper, PaperResult
from campaign_kit.rules.core.agenda import KINDS, skip_warning
from campaign_kit.rules.core.edits.calendar import GoTo, SetHouseRules
from campaign_kit.rules.core.edits.land import SetSite
from campaign_kit.rules.core.edits.maps import RemoveHexes, ResizeMap
from campaign_kit.rules.core.losses import doubt_of
from campaign_kit.storage.table_files import shipped_tables
from campaign_kit.ui.start.pasted_list import read_list
from campaign_kit.words import LANGUAGES, say
from tests.campaign.club import cell, club
from tests.campaign.realms import realms
from tests.replies.posting import reply, send_out
from tests.rules.wars import ASKED, examples
from tests.ui.screens import ids

LAND = {"Ann": "A1:capital A2:mine A3", "Boris": "C1:capital C2"}


@pytest.fixture
def campaign(tmp_path):
    with realms(
        tmp_path / "club", LAND, picks=False, revenue=False, pairing="drawn", scores=True
    ) as campaign:
        yield campaign


@pytest.mark.parametrize("kind", ASKED)
def test_skipping_says_what_is_lost_unless_the_usual_answer_is_taken(kind):
    warning = skip_warning(*examples()[0][kind])
    assert all("?" in say(warning, each) for each in LANGUAGES) if warning else KINDS[kind].skipped


def test_skipping_the_pairs_says_that_it_uses_up_the_round(screen):
    assert "turn 1 is used up with no games" in "".join(screen().views.values())


def scores(campaign, ann, boris):
    return {f"score-{key}": score for key, score in zip(campaign.state.players, (ann, boris), strict=True)}


@pytest.mark.parametrize(("score", "winner", "why"), [((80, 55), "draw", "draw"), ((50, 50), None, "level")])
def test_a_result_that_its_score_denies_is_asked_about(screen, campaign, score, winner, why):
    campaign.draw_pairs()
    tab = screen()
    view, values, fields = tab.controls("answer", winner=winner or next(iter(campaign.state.players)))[0]
    pressed = {**fields, **values, **scores(campaign, *score)}
    answer = tab.forge(view, "answer", pressed)
    assert answer["asks"] and why in answer["problem"] and campaign.phase == "battles"
    assert "problem" not in tab.forge(view, "answer", pressed | {"sure": True}) and campaign.phase == "spoils"


def test_such_a_result_waits_for_the_organiser_by_post_and_warns_in_a_correction(campaign):
    send_out(campaign)
    assert "⏳ Ann · reply: The score is 80–55" in reply(campaign, "Ann", "battle 1: draw; score 80-55")[1]
    campaign.report("Ann", scores={"Ann": 80, "Boris": 55})
    told = campaign.organiser.correct_battle(1, scores={"Ann": 50, "Boris": 50})
    assert "level at 50–50, yet Ann wins" in told[0]


def test_a_purchase_that_destroys_a_mine_is_asked_about(screen, campaign):
    campaign.draw_pairs()
    campaign.report("Boris", scores={"Ann": 0, "Boris": 10})
    campaign.seat("Boris").finish()
    tab = screen("Ann")
    wares = [each for each in tab.controls("choose", kind="Buy") if '"A2"' in each[1]["fields"]]
    answer = tab.forge(wares[0][0], "choose", wares[0][1])
    assert answer["asks"] and "destroys the mine at A2" in answer["problem"]
    assert cell(campaign, "hexes", "building", hex="A2") == "mine"


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("Ann, Boris, Clara, Dmitri, Eve", "Ann|Boris|Clara|Dmitri|Eve"),
        ("Ann; Boris; Clara and Dmitri.", "Ann|Boris|Clara|Dmitri"),
        ("Ann, Boris, Clara,\nDmitri, Eve, Felix, Greta", "Ann|Boris|Clara|Dmitri|Eve|Felix|Greta"),
        ("Ann, Boris, Clara,\nDmitri, Eve", "Ann|Boris|Clara|Dmitri|Eve"),
        ("Ann, Orcs and Goblins", "Ann Orcs and Goblins"),
        ("Ann, Boris and Clara", "Ann|Boris|Clara"),
        ("Ann, Boris, Clara\nFelix, Greta", "Ann|Boris|Clara|Felix|Greta"),
        ("Ann, Necrons, 2000", "Ann Necrons"),
        ("Ann, Skaven, Boris, Dwarfs", "Ann Skaven|Boris Dwarfs"),
        ("Ann - Skaven, Boris (Kislev)", "Ann Skaven|Boris Kislev"),
        ("Ann, Kislev; Boris, Dwarfs", "Ann Kislev|Boris Dwarfs"),
        ("1. Ann, Kislev\n2. Boris: Dwarfs\nClara", "Ann Kislev|Boris Dwarfs|Clara"),
        ("Ann\tSkaven\tpaid\nBoris\t\tpaid", "Ann Skaven|Boris"),
        ("Ann, Skaven, paid\nBoris, Kislev, owes", "Ann Skaven|Boris Kislev"),
        ("Ann, Boris, Clara\nDmitri, Eve, Felix", "Ann|Boris|Clara|Dmitri|Eve|Felix"),
    ],
)
def test_a_pasted_list_of_players(text, rows):
    read = read_list(text, shipped_tables()["races"])
    assert "|".join(" ".join(row[:2]).strip() for row in read) == rows


def test_an_only_army_may_march(tmp_path):
    with Campaign.create(
        tmp_path, {"Ann": "Dwarfs", "Boris": "Dwarfs"}, house_rules={"armies": 1}
    ) as campaign:
        assert not campaign.state.has("home_guard")
        campaign.organiser.set_house_rules(armies=2)
        assert campaign.state.has("home_guard")


@pytest.mark.parametrize("seed", range(4))
def test_a_new_map_before_the_first_game_sets_the_empires_out_afresh(tmp_path, seed):
    with Campaign.create(
        tmp_path, ["Ann", "Boris", "Clara", "Dmitri"], system="conquest", seed=1
    ) as campaign:
        assert "set out afresh" in " ".join(campaign.organiser.new_map(shape="island", seed=seed))
        state = campaign.state
        assert all(state.capital(each) and len(state.empire(each)) == 3 for each in state.players)
        assert not [each for each in state.hexes.values() if each.owner and each.impassable]


def test_buildings_and_armies_go_with_an_empire_that_is_set_out_afresh(tmp_path):
    with club(tmp_path, 2) as campaign:
        campaign.organiser.set_hex("B3", building="mine")
        campaign.organiser.add_battle(["Ann", "Boris"], hex="B3")
        campaign.organiser.new_map(seed=5)
        state = campaign.state
        assert campaign.battles[0].hex is None
        ann = next(iter(state.players))
        assert len(state.built(ann, "mine")) == 1 and len(state.empire(ann)) == 7
        assert [army.hex for army in state.in_field(ann)] == [state.capital(ann)] * 3


def test_a_round_that_was_skipped_is_no_first_game(tmp_path):
    with Campaign.create(tmp_path, ["Ann", "Boris"], system="conquest", seed=1) as campaign:
        campaign.organiser.go_to(2)
        assert "set out afresh" in " ".join(campaign.organiser.new_map(shape="island", seed=2))


def test_in_a_game_with_no_list_of_races_a_third_cell_is_no_player():
    read = read_list("Ann, Space Marines, Blood Angels\nBoris, Orks", shipped_tables("conquest")["races"])
    assert [row[:2] for row in read] == [["Ann", "Space Marines"], ["Boris", "Orks"]]


@pytest.mark.parametrize("game", ["badlands", "conquest"])
@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("Ann, Boris and Clara", "Ann|Boris|Clara"),
        ("Ann, Orcs and Goblins", "Ann Orcs and Goblins"),
        ("Ann, Boris, Clara\nDmitri, Eve, Felix", "Ann|Boris|Clara|Dmitri|Eve|Felix"),
        ("Ann, Boris", "Ann|Boris"),
        ("Ann, Necrons", "Ann Necrons"),
        ("Ann - Skaven, paid", "Ann Skaven"),
        ("So far we have: Ann, Boris, Clara…", "Ann|Boris|Clara"),
        ("So far we have: Ann, Boris...", "Ann|Boris"),
        ("Ann\tBoris\tClara\tDmitri\tEve", "Ann|Boris|Clara|Dmitri|Eve"),
        ("Players: Ann, Boris, Clara", "Ann|Boris|Clara"),
        ("Игроки:\nАня\nБорис", "Аня|Борис"),
        ("Name\tArmy\nAnn\tOrks\nBoris\tTau", "Ann Orks|Boris Tau"),
        ("Player, Army, Clan\nAnn, Orks, Goffs\nBoris, Tau, Vior", "Ann Orks|Boris Tau"),
    ],
)
def test_players_are_pasted_alike_in_every_game(game, text, rows):
    read = read_list(text, shipped_tables(game)["races"])
    assert "|".join(" ".join(row[:2]).strip() for row in read) == rows


@pytest.mark.parametrize(("players", "members"), [("Red Blue", ["Ann"]), ("Red Ann", []), ("Blue Green", [])])
def test_players_who_are_named_again_keep_their_members(tmp_path, players, members):
    with Campaign.create(tmp_path / "old", ["Red", "Blue", "Grey"], system="conquest") as old:
        old.organiser.add_member("Red", "Ann")
    with Campaign.create(tmp_path / "new", players.split(), like=tmp_path / "old") as new:
        assert new.frames["members"]["member"].to_list() == members


def test_trimming_the_map_asks_only_where_something_is_lost(screen, campaign):
    campaign.organiser.set_site("A3", "Iron Rock")
    tab = screen().open("organiser", "map")
    tab.press("pick_tool", tool="size")
    tab.press("resize", edge="east", by=1)
    tab.press("resize", edge="east", by=-1)
    assert not doubt_of(campaign.state, ResizeMap("west", 1))
    assert tab.attempt("resize", edge="west", by=-1)["asks"] and "A1" in campaign.state.hexes
    assert tab.agree("resize", edge="west", by=-1) == (
        "Capitals lost: Ann at A1. Land lost: Ann (A1, A2, A3). Buildings lost: mine at A2. "
        "Special sites lost: Iron Rock at A3. Go on?"
    )
    assert "A1" not in campaign.state.hexes


def test_going_to_a_turn_names_open_battles_and_untaken_spoils(screen, campaign):
    assert not doubt_of(campaign.state, GoTo(2))
    campaign.draw_pairs()
    tab = screen().open("organiser", "turn")
    for handler in ("go_to", "close_phase", "end"):
        assert "Called off, with no result" in tab.attempt(handler)["problem"]
    campaign.report("Boris", scores={"Ann": 0, "Boris": 10})
    tab = screen().open("organiser", "turn")
    assert "Decided by the program" in tab.attempt("close_phase")["problem"]
    asked = tab.agree("go_to")
    assert "Dropped" in asked and "Ann" in asked and "Boris" in asked and campaign.turn == 2
    assert "standings are lost: 1" in say(doubt_of(campaign.state, GoTo(1)), "en")


def test_a_leaver_is_asked_about_only_if_something_goes_with_him(screen, campaign):
    tab = screen().open("organiser", "people")
    tab.press("pick_player", player=ids(campaign)["Ann"])
    assert "Land lost: Ann" in tab.attempt("leave", {"lands": "freed"})["problem"]
    tab.press("leave", {"lands": "kept"})


def test_armies_places_and_replaced_buildings_are_named(tmp_path):
    with club(tmp_path, 2) as campaign:
        campaign.organiser.set_hex("B3", building="mine")
        campaign.organiser.place_army("Ann I", "B3")
        state = campaign.state
        army, step = state.armies_at("B3")[0], next(iter(state.steps.values()))
        assert "Taken off the map: Ann I" in say(doubt_of(state, RemoveHexes(("B3",))), "en")
        assert not doubt_of(state, SetSite("B3"))
        build = Build(army.id, "fortress")
        assert say(build.label(state, step), "en") == "Ann I replaces the mine at B3 with a fortress"
        assert say(build.doubt(state, step), "en") == "This destroys the mine at B3."


def test_a_game_played_elsewhere_whose_score_denies_its_result_is_asked_about(screen, campaign):
    tab = screen().open("organiser", "battles")
    tab.press("start", tab="recorded")
    sides = {f"player-{at}": str(key) for at, key in enumerate(campaign.state.players)}
    tab.press("preview", sides)
    result = {"points-0": "2000", "points-1": "2000", "score-0": "80", "score-1": "55", "winner": "draw"}
    assert "80–55" in tab.attempt("save", sides | result)["problem"]
    assert not campaign.battles


def test_a_house_rule_asks_only_if_it_destroys(tmp_path):
    with club(tmp_path, 2) as campaign:
        campaign.organiser.set_hex("B3", building="mine")
        assert "Ann III, Boris III" in say(doubt_of(campaign.state, SetHouseRules({"armies": 2})), "en")
        assert not doubt_of(campaign.state, SetHouseRules({"mines": False, "citadel": False}))


def test_a_spreadsheets_column_of_numbers_names_nobody():
    rows = read_list("1\tAnn\tSkaven\n2\tBoris\tDwarfs", shipped_tables()["races"])
    assert [row[:2] for row in rows] == [["Ann", "Skaven"], ["Boris", "Dwarfs"]]


def test_a_paper_result_that_its_score_denies_is_doubted(tmp_path):
    with club(tmp_path, 2, scores=True) as campaign:
        ann, boris = campaign.state.players
        scores = ((ann, 80), (boris, 55))
        drawn, won = (
            EnterPaper(results=(PaperResult(ann, boris, result=each, scores=scores),))
            for each in ("draw", "win")
        )
        assert say(drawn.doubts(campaign.state)).startswith("Ann v Boris. ") and not won.doubts(
            campaign.state
        )
