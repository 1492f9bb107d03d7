"""No press of the organiser's destroys a capital, or anything as a side effect, before it has said so."""

import re
from pathlib import Path
from random import Random

import pytest

from campaign_kit import simulate
from campaign_kit.rules.core.dice import RandomDice
from campaign_kit.rules.core.draft import Draft
from campaign_kit.rules.core.edits.land import PlaceCapital
from campaign_kit.rules.core.losses import doubt_of
from campaign_kit.rules.core.messages import Refusal
from campaign_kit.rules.core.repair import repair
from campaign_kit.ui import organiser
from campaign_kit.ui.organiser.position import PositionSection
from tests.campaign.club import cell
from tests.campaign.random_edits import RandomEdits
from tests.ui.screens import ids


@pytest.fixture
def campaign(tmp_path):
    with simulate(tmp_path / "club", players=3, turns=1, seed=3) as campaign:
        yield campaign


def test_no_screen_makes_an_edit_but_through_the_question():
    folder = Path(organiser.__file__).parent
    direct = {
        each.relative_to(folder).as_posix()
        for each in folder.rglob("*.py")
        if re.search(r"\.make\(|actor\.(do|batch)\(", each.read_text(encoding="utf-8"))
    }
    # The bench's pens ask about a redrawn map themselves, before it is traced.
    assert direct == {"section.py", "desk.py", "map/bench.py"}


def test_whatever_edit_takes_something_away_is_asked_about(campaign):
    state = campaign.state

    def holdings(at):
        for place in at.hexes.values():
            if place.building == "capital":
                yield "capital", place.id, place.owner, place.impassable
            elif place.building:
                yield "held", place.id, place.building
            if place.owner:
                yield "held", place.id, place.owner, place.impassable
        yield from (("army", army.id) for army in at.armies.values() if army.hex)

    for edit in (make() for seed in range(12) for make in RandomEdits(state, Random(seed)).makers().values()):
        draft = Draft(state, RandomDice(Random(0)))
        try:
            edit.apply(draft)
            repair(draft)
        except Refusal:
            continue
        if edit.is_play or (draft.clock.phase, draft.about.slid) != (state.clock.phase, state.about.slid):
            continue
        aimed_at = {key for _, key in edit.aims(state)}
        for kind, key, *_ in set(holdings(state)) - set(holdings(draft)):
            is_meant = key in aimed_at and (kind != "capital" or isinstance(edit, PlaceCapital))
            assert is_meant or doubt_of(state, edit), (edit, kind, key)


def test_a_stroke_waits_over_a_capital_and_nowhere_else(screen, campaign, monkeypatch):
    desks, make = [], PositionSection.__init__
    monkeypatch.setattr(
        PositionSection, "__init__", lambda self, visit: desks.append(self) or make(self, visit)
    )
    tab, ann = screen().open("organiser", "position"), ids(campaign)["Ann"]
    tab.press("pick_tool", tool="lands")
    capital = campaign.state.capital(ann)
    other = next(each for each in campaign.state.empire(ann) if each != capital)
    for brush in ("building tower", "building mine", f"owner {ids(campaign)['Boris']}", "owner None"):
        tab.press("pick_brush", brush=brush)
        desks[0]._paint([other])
        assert not desks[0].waiting
        desks[0]._paint([capital])
        tab.forge(0, "nothing", {})
        assert f"Capitals lost: Ann at {capital}." in "".join(tab.views.values())
        assert campaign.state.capital(ann) == capital
    tab.press("answer_stroke", sure=True)
    assert cell(campaign, "hexes", "owner", hex=capital) is None


def test_a_new_map_names_what_it_loses_and_is_the_one_asked_about(screen, campaign):
    tab = screen().open("organiser", "map")
    tab.press("pick_tool", tool="size")
    asked = tab.attempt("new_map", {"shape": "island", "seed": "2"})["problem"]
    assert "Capitals left on impassable ground" in asked and "Land" in asked
    assert tab.attempt("new_map", {"shape": "island"})["problem"] == tab.agree("new_map", {"shape": "island"})
