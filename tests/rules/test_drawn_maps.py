from collections import deque
from math import inf

import pytest
from msgspec import structs

from campaign_kit.analysis.simulation import play_out
from campaign_kit.cartography.fresh import fresh
from campaign_kit.rules.badlands import BADLANDS
from campaign_kit.rules.conquest.land import nearest
from campaign_kit.rules.core.boards import squares, territories
from campaign_kit.rules.core.dice import TableDice
from campaign_kit.rules.core.edits.land import SetHexes
from campaign_kit.rules.core.edits.maps import NewMap, RemoveHexes, ReplaceMap, ResizeMap
from campaign_kit.rules.core.edits.places import AddPlace, SetLink, SetPlace
from campaign_kit.rules.core.engine import play
from campaign_kit.rules.core.layouts import Layout, Plot, layout_of
from tests.rules.drawn import KINDS, NAMES, founded_on, layout
from tests.rules.scenario import War, refused


def edited(state, *edits):
    for edit in edits:
        state = play(state, edit, TableDice(())).state
    return state


def around(state, name):
    return {state.atlas.called(each) for each in state.atlas.neighbours(state.atlas.named(name))}


def holdings(state):
    return {state.atlas.called(key): (each.owner, each.building) for key, each in state.hexes.items()}


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("system", ["conquest", "mighty_empires"])
def test_bots_finish_a_campaign(kind, system):
    assert deque(play_out(founded_on(kind, system), 1), maxlen=1)[0].state.clock.over


@pytest.mark.parametrize("kind", ["regions", "routes", "squares"])
def test_badlands_runs_on_any_map_without_its_citadel(kind):
    with refused("citadel_needs_hexes"):
        founded_on(kind, "badlands")
    assert deque(play_out(founded_on(kind, "badlands", citadel=False), 1), maxlen=1)[0].state.clock.over


def test_badlands_says_why_it_needs_a_map():
    with refused("badlands_needs_map"):
        founded_on("territories", "badlands", citadel=False)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("count", [2, 4, 5, 12])
def test_homelands_are_equal_however_tight_the_map(kind, count):
    state = founded_on(kind, players=[(f"P{each}", "") for each in range(count)])
    assert {len(state.empire(each)) for each in state.players} == {min(3, len(state.hexes) // count)}
    assert all(map(state.capital, state.players))


def test_more_players_than_places_are_refused():
    with refused("too_few_places"):
        founded_on(territories(["North", "South"]))


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("st johns wood", "St. John's Wood"),
        ("ILE  NOIRE", "Île Noire"),
        ("keep", "Keep"),
        ("r2", "Old Ruins"),
    ],
)
def test_a_name_is_found_however_it_is_typed(typed, name):
    atlas = founded_on("regions").atlas
    assert atlas.called(atlas.named(typed)) == name


def test_a_near_name_is_offered_and_not_taken():
    with refused("near_place"):
        founded_on("regions").atlas.named("Ashfrod")
    with refused("unknown_place"):
        founded_on("regions").atlas.named("B7")


def test_a_border_that_is_cut_and_made_again_is_as_it_was():
    state = founded_on("regions")
    cut = edited(state, SetLink("R1", "R2", linked=False), SetLink("R1", "R12", linked=False))
    assert around(cut, "Ashford") == {"Eastmarch"}
    assert edited(cut, SetLink("R2", "R1"), SetLink("R12", "R1")).links == state.links


def test_nothing_joins_the_pieces_of_a_map():
    state = edited(founded_on("routes"), AddPlace("Moon", (900, 0)))
    assert (state.atlas.distance("R1", "R13"), state.atlas.distance("R1", "R11")) == (inf, 2)


def test_links_count_on_a_grid_and_slide_with_it():
    state = edited(War().state, SetLink("A1", "L9"), SetLink("A1", "A2", linked=False))
    assert (around(state, "A1"), state.within("L9", 1)[0]) == ({"B1", "L9"}, "A1")
    assert state.atlas.distance("A1", "L8") == 2
    assert list(edited(state, ResizeMap("west", 2)).links) == ["C1 C2", "C1 N9"]
    assert not edited(state, RemoveHexes(("A1",))).links
    assert not edited(state, SetLink("A1", "L9", linked=False), SetLink("A1", "A2")).links


@pytest.mark.parametrize(("corners", "count"), [(False, 4), (True, 8)])
def test_squares_border_at_corners_only_if_the_club_says_so(corners, count):
    assert len(around(founded_on(squares(14, 9, corners)), "C3")) == count


def test_a_place_keeps_its_name_when_it_is_cut_and_its_code_is_not_used_again():
    state = edited(founded_on("regions"), SetPlace("R12", "Vale"), RemoveHexes(("R12",)), AddPlace("Moon"))
    assert (state.atlas.called("R12"), state.atlas.named("Moon")) == ("Vale", "R13")
    with refused("place_twice"):
        edited(state, SetPlace("R13", "ashford"))


def test_a_new_map_keeps_owners_by_name_and_not_by_code():
    state = founded_on("regions")
    after = edited(state, ReplaceMap(territories(reversed(NAMES))))
    assert holdings(after) == holdings(state)
    assert edited(after, ReplaceMap(layout_of(state))) == state


def test_a_grid_does_not_inherit_from_a_place_whose_code_is_one_of_its_labels():
    state = deque(play_out(founded_on("regions"), 1), maxlen=1)[0].state
    grid = edited(state, NewMap(1, 20, 12))
    assert "R1" in grid.hexes and not any(each.owner for each in grid.hexes.values())


def test_a_table_of_places_deals_them_out():
    owners = {"Fallow": "ann", "Keep": "Ann", "Dunmore": "Boris"}
    plots = tuple(structs.replace(each, owner=owners.get(each.name, "")) for each in layout("routes").plots)
    state = founded_on(Layout(plots, kind="routes", links=layout("routes").links))
    ann, boris, clara = state.players
    assert (state.empire(ann), state.capital(ann), state.empire(boris)) == (("R6", "R11"), "R6", ("R4",))
    assert len(state.empire(clara)) == 3
    with refused("unknown_owner"):
        founded_on(Layout((*plots, Plot("R20", name="Moon", owner="Zed")), kind="routes"))


def with_owners(**owners):
    held = {name: player for player, names in owners.items() for name in names}
    plots = tuple(structs.replace(each, owner=held.get(each.name, "")) for each in layout("routes").plots)
    return structs.replace(layout("routes"), plots=plots)


OWNED = with_owners(Ann=["Ashford", "Fallow"], Boris=["Dunmore"], Clara=["Keep"])


def test_a_table_with_owners_gives_the_same_empires_at_the_start_or_loaded_later():
    later = edited(founded_on("squares"), ReplaceMap(OWNED))
    assert holdings(later) == holdings(founded_on(OWNED))


def test_a_table_with_owners_hands_nothing_back_after_a_battle():
    state = deque(play_out(founded_on(OWNED), 1), maxlen=1)[0].state
    state = edited(state, SetHexes(("R6",), owner=list(state.players)[1]))
    outcome = play(state, ReplaceMap(OWNED), TableDice(()))
    assert holdings(outcome.state) == holdings(state)
    assert "warning.owners_kept" in [each.message.key for each in outcome.lines]


def test_no_land_is_nearest_on_a_map_that_nothing_joins():
    state = edited(founded_on("routes"), AddPlace("Moon", (900, 0)))
    assert nearest(state, next(iter(state.players)), ["R13"]) == []


def test_generated_routes_leave_badlands_land_to_claim():
    assert len(fresh("routes", 8, 1, BADLANDS.country).plots) >= 8 * 7 * 1.5
