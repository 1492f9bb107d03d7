"""A mend changes what was tapped and nothing else, on one picture and on two."""

import io
from itertools import product

import pytest
import shapely
from msgspec.structs import replace
from PIL import Image, ImageDraw

from campaign_kit.cartography.mending import with_dot, with_plots, without_dot, without_plot
from campaign_kit.cartography.shapes import geometry_of
from campaign_kit.cartography.tracing import is_on, mend
from campaign_kit.rules.core.layouts import Plot, hexes_of
from campaign_kit.storage.map_files import MapFile, beside
from tests.browser.test_map_editor import MIDDLES, island
from tests.cartography import countries
from tests.cartography.test_tracing import SEA, TAPS, Traced, quarters


def file_of(traced):
    return MapFile(traced.layout, traced.contents)


def fields():
    """Regions right up to its edge, with no sea to hold them in."""
    picture = Image.new("RGB", (450, 300))
    for x, y in (cells := list(product(range(3), range(2)))):
        box = (150 * x, 150 * y, 150 * x + 150, 150 * y + 150)
        ImageDraw.Draw(picture).rectangle(box, ("#e9dcb0", "#cfdca8")[(x + y) % 2], "#3a2f22", 2)
    return file_of(Traced(picture, {f"Field {x}{y}": (150 * x + 75, 150 * y + 75) for x, y in cells}))


@pytest.fixture(scope="module", params=["one picture", "two"])
def land(request):
    country = countries.country()
    first = file_of(Traced(countries.lettered(country), country.taps, [countries.SEA]))
    return first if request.param == "one picture" else beside(first, fields())


def mended(file, layout):
    hexes_of(after := mend(file.layout, layout, file.picture))
    return after


def pairs(layout):
    names = {plot.hex: plot.name for plot in layout.plots}
    return {"-".join(sorted(names[end] for end in each.ends)) for each in layout.links if not each.cut}


def test_the_same_taps_or_one_more_inside_a_region_change_nothing(land):
    for plot in (None, land.layout.plots[0], land.layout.plots[-1]):
        layout = land.layout
        if plot:
            layout = with_dot(layout, (plot.hex, ((plot.point[0] + 9, plot.point[1] + 9),)))
        after = mended(land, layout)
        assert (after.plots, set(after.links)) == (layout.plots, set(layout.links))


@pytest.mark.parametrize("which", [0, -1])
def test_a_removed_region_changes_only_those_around_it(land, which):
    gone = land.layout.plots[which]
    after = mended(land, without_plot(land.layout, gone.hex))
    far = {p for p in land.layout.plots if geometry_of(p.shape).distance(geometry_of(gone.shape)) > 20}
    assert far and far <= set(after.plots)
    keys = {plot.hex for plot in far}
    assert not [each for each in set(after.links) ^ set(land.layout.links) if set(each.ends) <= keys]
    was, now = (
        shapely.union_all([geometry_of(p.shape) for p in each.plots]) for each in (land.layout, after)
    )
    assert (now - was).area < 0.05 * geometry_of(gone.shape).area
    assert sum(geometry_of(plot.shape).area for plot in after.plots) == pytest.approx(now.area, rel=1e-3)


def test_the_blank_between_two_pictures_is_never_ground():
    both = beside(fields(), fields())
    first, second = (both.layout.plots[at] for at in (5, 6))
    gap = (round(geometry_of(second.shape).bounds[0]) - 70, second.point[1])
    assert is_on(both.layout.picture, first.point) and not is_on(both.layout.picture, gap)
    new = Plot("X1", name="New", taps=(((second.point[0] - 50, second.point[1]),),))
    after = mended(both, with_plots(both.layout, [new]))
    assert pairs(after) ^ pairs(both.layout) == {"Field 00 2-New", "Field 01 2-New"}
    assert after.plots[:6] == both.layout.plots[:6]


def test_ground_is_won_by_a_tap_and_given_back_when_that_is_rubbed_out():
    traced = Traced(quarters(), TAPS, [SEA])
    start, dot = file_of(traced), (traced["Isle"].hex, traced.stroke((150, 150)))
    traced.layout = mended(start, with_dot(start.layout, dot))
    assert traced.at(150, 150) == "Isle"
    assert pairs(traced.layout) ^ pairs(start.layout) == {"Isle-NW", "Isle-NE"}
    traced.layout = mended(file_of(traced), without_dot(traced.layout, dot))
    assert (traced.at(150, 150), pairs(traced.layout)) == (None, pairs(start.layout))


def test_a_stroke_takes_ground_across_a_line_and_a_closed_border_stays_closed():
    traced = Traced(quarters(), TAPS, [SEA])
    traced.link("NW", "NE", touching=True, cut=True)
    dot = (traced["SE"].hex, traced.stroke((380, 240), (380, 200), (240, 200)))
    traced.layout = mended(file_of(traced), with_dot(traced.layout, dot))
    assert [traced.at(300, 160), traced.at(300, 100)] == ["SE", "NE"]
    assert traced.links(cut=True) == {"NE-NW"} and "NW-SE" in traced.links(touching=True)


def test_a_region_that_is_marked_as_outside_leaves_no_border():
    traced = Traced(quarters(), TAPS, [SEA])
    start = file_of(traced)
    layout = with_dot(without_plot(start.layout, traced["SW"].hex), (None, traced.stroke((100, 300))))
    traced.layout = mended(start, layout)
    assert traced.at(180, 260) is None
    assert pairs(traced.layout) == pairs(start.layout) - {"NW-SW", "SE-SW"}


def test_a_small_second_picture_is_enlarged():
    small = fields()
    tall = replace(small.layout, picture=replace(small.layout.picture, height=40))
    both = beside(MapFile(tall, small.picture), small)
    was, now = (geometry_of(each.layout.plots[-1].shape).area for each in (small, both))
    assert now / was == pytest.approx(4, rel=0.02)


@pytest.mark.parametrize("name", ["Glen", "Fenwick", "Brook", "Keep"])
def test_a_removed_regions_ground_does_not_cross_a_corner(name):
    land = file_of(Traced(Image.open(io.BytesIO(island())), MIDDLES, [(30, 30)]))
    gone = next(plot for plot in land.layout.plots if plot.name == name)
    near = {end for link in land.layout.links if gone.hex in link.ends for end in link.ends}
    after = mended(land, without_plot(land.layout, gone.hex))
    (heir,) = (plot for plot in after.plots if geometry_of(plot.shape).contains(shapely.Point(gone.point)))
    assert heir.hex in near
