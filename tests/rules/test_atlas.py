from itertools import combinations

import pytest

from campaign_kit.rules.core.dice import TableDice
from campaign_kit.rules.core.draft import Draft
from campaign_kit.rules.core.records import Hex
from campaign_kit.rules.core.state import State
from tests.rules.scenario import plains


def test_neighbours_are_those_that_the_map_has_and_follow_its_edits():
    state = State(hexes={name: Hex(name) for name in ("B1", "A1", "A2")})
    draft = Draft(state, TableDice(()))
    draft.drop(draft.hexes["A2"])
    assert draft.atlas.neighbours("A1") == ("B1",)
    draft.put(Hex("B2"))
    assert draft.atlas.neighbours("B1") == ("A1", "B2")
    draft.lay_out({"A1": Hex("A1")})
    assert draft.atlas.neighbours("A1") == ()
    assert state.atlas.neighbours("A1") == ("A2", "B1")


def test_the_atlas_lasts_while_the_map_keeps_its_places_and_is_not_saved():
    state = State(hexes=plains())
    draft = Draft(state, TableDice(()))
    draft.edit(draft.hexes["B2"], impassable=True)
    assert State(**draft.parts()).atlas is draft.atlas is state.atlas
    assert "atlas" not in state.parts()


def test_it_answers_for_places_that_the_map_has_not_got():
    atlas = State(hexes={"A1": Hex("A1")}).atlas
    assert atlas.ordered(["AA1", "B10", "B9"]) == ("B9", "B10", "AA1")
    assert (atlas.named(" в7 "), atlas.distance("A1", "A4"), atlas.cell("B7")) == ("B7", 3, (2, 7))


def test_inland_places_have_the_land_on_all_six_sides():
    atlas = State(hexes=plains()).atlas
    assert atlas.inland({"C3", *atlas.neighbours("C3"), "A1", *atlas.neighbours("A1")}) == ("C3",)


@pytest.mark.parametrize("apart", [2, 3])
def test_spacings_keep_places_apart_and_leave_none_out(apart):
    state = State(hexes=plains())
    groups = state.atlas.spacings(state.hexes, apart)
    assert set().union(*groups) == set(state.hexes)
    assert min(state.atlas.distance(*pair) for group in groups for pair in combinations(group, 2)) == apart


def test_a_map_keeps_its_atlas_however_many_others_are_made():
    state = State(hexes=plains())
    others = [State(hexes=plains(columns, 3)) for columns in range(3, 40)]
    assert State(**state.parts()).atlas is state.atlas is not others[0].atlas
