import math

import pytest
from PIL import ExifTags, Image

from campaign_kit import Campaign, CampaignError
from campaign_kit.rules.core import limits
from tests.cartography.countries import SEA, coloured, country, file_of

LAND = country()
PICTURE = file_of(coloured(LAND))


@pytest.fixture
def campaign(tmp_path):
    with Campaign.create(tmp_path / "club", {"Ann": "Skaven", "Boris": "Dwarfs"}, system="conquest") as made:
        yield made


def state_of(campaign):
    return campaign.organiser._state


def assert_is_the_country(campaign):
    state = state_of(campaign)
    found = {frozenset(map(state.atlas.called, link.ends)) for link in state.links.values()}
    assert LAND.borders(14) <= found <= LAND.borders(1)


def test_a_picture_becomes_the_map_in_one_undo(campaign, tmp_path):
    before = state_of(campaign).hexes
    (tmp_path / "land.jpg").write_bytes(PICTURE)
    x, y = LAND.taps["Baronia 1"]
    campaign.organiser.trace_map(
        tmp_path / "land.jpg", LAND.taps | {"Baronia 1": [(x, y), (x, y + 9)]}, outside=SEA
    )
    assert_is_the_country(campaign)
    assert (tmp_path / "club" / "pictures" / state_of(campaign).about.picture.file).exists()
    campaign.undo()
    assert (state_of(campaign).hexes, state_of(campaign).about.picture) == (before, None)


def test_points_are_those_of_a_large_photograph_as_a_viewer_shows_it(campaign):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    on_its_side = coloured(LAND).resize((3600, 2500)).transpose(Image.Transpose.ROTATE_90)
    taps = {name: (5 * x, 5 * y) for name, (x, y) in LAND.taps.items()}
    campaign.organiser.trace_map(file_of(on_its_side, exif=exif), taps, outside=[(3590, 2490)])
    assert_is_the_country(campaign)


@pytest.mark.parametrize(
    ("places", "outside", "why"),
    [
        ({"Egypt": (721, 5)}, [], "“Egypt” is off the picture"),
        ({"Egypt": (math.nan, 5)}, [], "“Egypt” is off the picture"),
        ({"Egypt": (5, 5)}, [(-1, 5)], "outside the map is off the picture"),
        ({"Egypt": (5, 5), "Libya": [(9, 9), (5, 5)]}, [], "“Egypt” and “Libya” are at the same point"),
        ({"Egypt": (5, 5)}, [(5, 5)], "“Egypt” is also marked as outside"),
        ({"Egypt": (5, 5), "egypt ": (99, 99)}, [], "twice"),
        ({"Egypt": []}, [], "“Egypt” needs a point"),
        ({"Egypt": (1, 2, 3)}, [], "is not a point"),
        ({"Egypt": "5, 5"}, [], "is not a point"),
        ({"Egypt": None}, [], "is not a point"),
        ({"": (5, 5)}, [], "name"),
        (["Egypt"], [], "dictionary"),
        ({}, [], "at least one"),
        ({f"P{n}": (n % 700, n // 700) for n in range(limits.PLACES + 1)}, [], "at most 1.?000"),
    ],
)
def test_what_cannot_be_traced_is_refused_and_changes_nothing(campaign, places, outside, why):
    before = state_of(campaign)
    with pytest.raises(CampaignError, match=why):
        campaign.organiser.trace_map(PICTURE, places, outside=outside)
    assert state_of(campaign) == before
