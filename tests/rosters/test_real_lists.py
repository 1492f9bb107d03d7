"""Lists that players exported. They hold the game publisher's wording, so they stay outside the project."""

import json
from pathlib import Path

import pytest

from campaign_kit.errors import CampaignError
from campaign_kit.rosters import read_roster, read_roster_file, roster_csv, roster_xlsx

FOLDER = Path(__file__).parents[3] / "shared" / "rosters"
if not (FOLDER / "expected.json").is_file():
    pytest.skip("the players' own lists are not in ../shared/rosters", allow_module_level=True)
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))

pytestmark = pytest.mark.parametrize("name", EXPECTED)


def test_points_and_units(name):
    found = read_roster_file(FOLDER / name)
    assert found.points == EXPECTED[name]["points"]
    assert [(unit.name, unit.title or None, unit.models, unit.points) for unit in found.units] == [
        (unit["name"], unit["custom_name"], unit["models"], unit["points"])
        for unit in EXPECTED[name]["units"]
    ]
    assert found.units[0].character
    assert bool(found.warnings) == (name == "dark-elves.new-recruit.json")


def test_exports_read_back_the_same(name):
    units = read_roster_file(FOLDER / name).units
    assert read_roster(roster_csv(units)).units == read_roster(roster_xlsx(units, "ru")).units == units


def test_cut_short(name):
    data = (FOLDER / name).read_bytes()
    for length in (len(data) // 7, len(data) // 2, len(data) - 5):
        with pytest.raises(CampaignError, match="cut short"):
            read_roster(data[:length])
