import math
import statistics

import pytest
import shapely
from msgspec.structs import replace
from PIL import Image, ImageDraw
from shapely.affinity import affine_transform, scale

from campaign_kit.cartography.shapes import geometry_of
from campaign_kit.cartography.tracing import Placing, retrace, size_of, trace
from campaign_kit.errors import CampaignError
from campaign_kit.rules.core import limits
from campaign_kit.rules.core.geography import Link, link_id
from campaign_kit.rules.core.layouts import Plot, hexes_of
from campaign_kit.rules.core.records import Picture
from campaign_kit.storage.pictures import prepared_picture
from tests.cartography import countries
from tests.cartography.countries import HANDS, SEA, SIZE, country, file_of


class Traced:
    """A picture's map, read in the picture's pixels."""

    def __init__(self, picture, taps, outside=()):
        file, self.contents = prepared_picture(file_of(picture))
        self.layout = trace(
            file, self.contents, {name: [[tap]] for name, tap in taps.items()}, [[tap] for tap in outside]
        )
        self.placing = Placing(self.layout.picture, size_of(self.contents))

    def __getitem__(self, name):
        return next(plot for plot in self.layout.plots if plot.name == name)

    def at(self, *pixel):
        point = shapely.Point(self.placing.to_map(pixel))
        return next(
            (plot.name for plot in self.layout.plots if geometry_of(plot.shape).contains(point)), None
        )

    def fit(self, name, true):
        found, true = geometry_of(self[name].shape), affine_transform(true, self.placing.matrix)
        return (found & true).area / (found | true).area

    def links(self, **flags):
        names = {plot.hex: plot.name for plot in self.layout.plots}
        wanted = (each for each in self.layout.links if all(getattr(each, k) == flags[k] for k in flags))
        return {"-".join(sorted(names[end] for end in each.ends)) for each in wanted}

    def link(self, one, other, there=True, **flags):
        key = link_id(self[one].hex, self[other].hex)
        rest = [each for each in self.layout.links if each.id != key]
        self.layout = replace(self.layout, links=(*rest, *[Link(key, **flags)] * there))

    def mend(self, *plots, without=""):
        kept = {plot.hex: plot for plot in (*self.layout.plots, *plots) if plot.name != without}
        self.layout = retrace(replace(self.layout, plots=tuple(kept.values())), self.contents)
        hexes_of(self.layout)

    def stroke(self, *pixels):
        return tuple(map(self.placing.to_map, pixels))


def assert_true_to(land, traced, fit=0.93, zoom=1):
    true = {name: scale(each, zoom, zoom, origin=(0, 0)) for name, each in land.regions.items()}
    assert min(traced.fit(name, each) for name, each in true.items()) > fit
    sure, possible = ({"-".join(sorted(pair)) for pair in land.borders(length)} for length in (14, 1))
    assert sure <= traced.links(touching=True) <= possible


@pytest.mark.parametrize("outside", [[SEA], []], ids=["sea tapped", "sea untapped"])
@pytest.mark.parametrize("hand", HANDS, ids=lambda hand: hand.__name__)
def test_regions_and_borders_are_found_in_any_hand(hand, outside):
    land = country()
    assert_true_to(land, Traced(hand(land), land.taps, outside))


@pytest.mark.parametrize(
    ("hand", "zoom"), [(countries.coloured, 0.2), (countries.lettered, 3), (countries.bold, 3)]
)
def test_a_tiny_or_a_large_picture_gives_the_same_map(hand, zoom):
    land = country()
    picture = hand(land).resize((round(SIZE[0] * zoom), round(SIZE[1] * zoom)), Image.Resampling.LANCZOS)
    traced = Traced(picture, {name: (x * zoom, y * zoom) for name, (x, y) in land.taps.items()}, [(1, 1)])
    assert_true_to(land, traced, 0.88, zoom)
    widths = (math.sqrt(geometry_of(plot.shape).area) for plot in traced.layout.plots)
    assert 130 < statistics.median(widths) < 200


def test_shapes_are_simple_and_fit_each_other_exactly():
    land = country()
    plots = Traced(countries.pencilled(land), land.taps, [SEA]).layout.plots
    shapes = [geometry_of(plot.shape) for plot in plots]
    assert shapely.coverage_is_valid(shapes)
    assert not shapely.union_all(shapes).interiors
    assert 15 < shapely.get_num_coordinates(shapes).mean() < 60
    for plot, shape in zip(plots, shapes, strict=True):
        assert shape.buffer(-40).contains(shapely.Point(plot.point))


def test_outlines_get_coarser_to_keep_within_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "OUTLINE_POINTS", 220)
    land = country()
    traced = Traced(countries.coloured(land), land.taps, [SEA])
    hexes_of(traced.layout)
    assert_true_to(land, traced, 0.8)


TAPS = {
    "NW": (80, 80),
    "NE": (340, 80),
    "SW": (80, 330),
    "SE": (350, 350),
    "Town": (300, 300),
    "Isle": (520, 110),
}


def quarters():
    """Four squares that meet at a corner, with a lake in one and a town in another, and two islands."""
    picture = Image.new("RGB", (600, 440), "#8fb8de")
    pen = ImageDraw.Draw(picture)
    pen.rectangle((40, 40, 400, 400), "#efe3c0", "black", 2)
    pen.line((220, 40, 220, 400), "black", 2)
    pen.line((40, 220, 400, 220), "black", 2)
    pen.circle((150, 150), 30, "#8fb8de", "black", 2)
    for middle in ((300, 300), (520, 110), (520, 340)):
        pen.circle(middle, 40, "#efe3c0", "black", 2)
    return picture


@pytest.fixture
def traced():
    return Traced(quarters(), TAPS, [SEA])


def test_corners_lakes_islands_and_a_region_inside_another(traced):
    assert traced.links(touching=True) == {"NE-NW", "NW-SW", "NE-SE", "SE-SW", "SE-Town"}
    assert traced.links(touching=False) == {"Isle-NE"}
    assert [traced.at(150, 150), traced.at(520, 340), traced.at(450, 220)] == [None] * 3
    assert [len(traced[name].shape[0]) for name in ("NW", "SE", "NE")] == [2, 2, 1]


@pytest.mark.parametrize("x", [218, 220, 221, 223])
def test_a_tap_on_a_line_takes_the_side_that_has_none(x):
    traced = Traced(quarters(), TAPS | {"NE": (x, 100)}, [SEA])
    assert traced.fit("NE", shapely.box(220, 40, 400, 220)) > 0.95


def test_two_taps_in_one_region_halve_it(traced):
    traced.mend(
        replace(traced["NE"], taps=(traced.stroke((310, 80)),)),
        Plot("X1", name="New", taps=(traced.stroke((310, 180)),)),
    )
    assert traced.fit("NE", shapely.box(220, 40, 400, 130)) > 0.93
    assert traced.fit("New", shapely.box(220, 130, 400, 220)) > 0.93


@pytest.mark.parametrize("size", [(1, 1), (3, 900), (300, 200)])
def test_a_blank_picture_is_shared_out(size):
    traced = Traced(Image.new("RGB", size, "white"), {"A": (0, 0), "B": size})
    hexes_of(traced.layout)
    assert traced.links(touching=True) == {"A-B"}


def test_a_second_tap_adds_an_island_and_a_stroke_takes_ground_across_a_line(traced):
    more = (traced.stroke((520, 340)), traced.stroke((380, 240), (380, 200), (240, 200)))
    traced.mend(replace(traced["SE"], taps=traced["SE"].taps + more))
    assert [traced.at(520, 340), traced.at(300, 160), traced.at(300, 100)] == ["SE", "SE", "NE"]
    assert traced.fit("NW", shapely.box(40, 40, 220, 220) - shapely.Point(150, 150).buffer(30)) > 0.95
    assert traced.placing.to_pixel(traced["SE"].point)[0] < 400


def test_a_stroke_on_the_outside_takes_a_region_away(traced):
    picture = traced.layout.picture
    outside = (*picture.outside, traced.stroke((100, 300), (100, 500)))
    traced.layout = replace(traced.layout, picture=replace(picture, outside=outside))
    traced.mend(without="SW")
    assert traced.at(180, 260) is None


def test_tracing_again_changes_nothing_by_itself(traced):
    before = traced.layout
    traced.mend()
    assert traced.layout == before


def test_mending_keeps_what_the_organiser_set(traced):
    traced.link("NW", "NE", touching=True, cut=True)
    traced.link("NW", "SE")
    traced.link("Isle", "NE", there=False)
    picture = traced.layout.picture
    traced.mend(
        replace(traced["SW"], terrain="marsh", site="Mill", point=traced.placing.to_map((60, 380))),
        without="Town",
    )
    assert traced.layout.picture == picture
    assert (traced.links(cut=True), traced.links(touching=False)) == ({"NE-NW"}, {"NW-SE"})
    assert (traced["SW"].terrain, traced["SW"].site) == ("marsh", "Mill")
    assert traced["SW"].point == traced.placing.to_map((60, 380))
    assert traced.at(300, 300) == "SE"


def test_an_islands_route_goes_when_it_gets_a_border(traced):
    traced.mend(replace(traced["Isle"], taps=(*traced["Isle"].taps, traced.stroke((150, 150)))))
    assert {each for each in traced.links() if "Isle" in each} == {"Isle-NW"}


def test_places_without_taps_stay_as_they_are(traced):
    disc, town = Plot("X1", name="Moon", point=(-200, 0)), replace(traced["Town"], taps=())
    traced.layout = replace(traced.layout, plots=(*traced.layout.plots, disc))
    traced.link("Moon", "NW")
    traced.mend(town)
    assert (traced["Moon"], traced["Town"]) == (disc, town)
    assert {"Moon-NW", "SE-Town"} <= traced.links()
    assert (geometry_of(town.shape) & geometry_of(traced["SE"].shape)).area == 0


def test_progress_rises_to_the_end(traced):
    shares = []
    retrace(traced.layout, traced.contents, shares.append)
    assert shares == sorted(set(shares))
    assert (shares[0], shares[-1]) == (0, 1)


def test_a_map_without_its_picture_cannot_be_traced_again(traced):
    with pytest.raises(CampaignError, match="no picture"):
        retrace(replace(traced.layout, picture=None), traced.contents)


def test_pixels_and_map_units_on_a_picture_that_is_moved_and_turned():
    placing = Placing(Picture("", x=2, y=0, width=8, height=4, rotation=90), (200, 100))
    assert placing.to_map((0, 0)) == (400, -100)
    assert placing.to_pixel((400, -100)) == pytest.approx((0, 0), abs=1e-9)
