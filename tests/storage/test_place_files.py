"""Maps from GeoJSON, from tables of places and from lists of names."""

import json
import math
from itertools import combinations, product
from random import Random

import polars as pl
import pytest
import shapely
from openpyxl import Workbook

from campaign_kit import CampaignError
from campaign_kit.cartography.shapes import geometry_of
from campaign_kit.rules.core import limits
from campaign_kit.storage.map_files import read_map


def ring(x, y, width=1, height=1):
    return [[x, y], [x + width, y], [x + width, y + height], [x, y + height], [x, y]]


def feature(kind, coordinates, name=None, **properties):
    geometry = {"type": kind, "coordinates": coordinates}
    return {"type": "Feature", "properties": {"name": name, **properties}, "geometry": geometry}


def box(name, *where, **properties):
    return feature("Polygon", [ring(*where)], name, **properties)


def dot(name, x, y, **properties):
    return feature("Point", [x, y], name, **properties)


def read(*features, **more):
    return read_map(json.dumps({"type": "FeatureCollection", "features": features, **more}).encode()).layout


def table(text):
    return read_map(text.encode()).layout


def by_name(layout):
    return {plot.name: plot for plot in layout.plots}


def borders(layout, touching=None):
    names = {plot.hex: plot.name for plot in layout.plots}
    links = [each for each in layout.links if not each.cut and touching in (None, each.touching)]
    return {"-".join(sorted(names[end] for end in each.ends)) for each in links}


def size(plot):
    left, top, right, bottom = geometry_of(plot.shape).bounds
    return right - left, bottom - top


@pytest.mark.parametrize("slip", [0, 0.002, 0.008])
def test_edges_are_borders_and_corners_are_not_however_carelessly_drawn(slip):
    lots, cells = Random(1), list(product(range(5), range(4)))

    def shaken(x, y):
        return [[number + lots.uniform(-slip, slip) for number in point] for point in ring(x, y)[:4]]

    layout = read(*(feature("Polygon", [shaken(x, y)], f"{x}{y}") for x, y in cells))
    beside = {"{}{}-{}{}".format(*a, *b) for a, b in combinations(cells, 2) if math.dist(a, b) == 1}
    assert borders(layout) == borders(layout, touching=True) == beside
    shapes = [geometry_of(plot.shape) for plot in layout.plots]
    assert sum(each.area for each in shapes) == pytest.approx(shapely.union_all(shapes).area, rel=1e-3)
    assert all(130 < size(plot)[0] < 200 for plot in layout.plots)


def test_slices_that_meet_in_the_middle_border_only_the_next():
    rim = [[math.cos(n * math.tau / 16), math.sin(n * math.tau / 16)] for n in range(16)]
    layout = read(*(feature("Polygon", [[[0, 0], rim[n - 1], rim[n]]], f"s{n}") for n in range(16)))
    assert len(borders(layout)) == 16


def test_a_very_short_border_counts_and_a_very_thin_region_parts_its_neighbours():
    assert borders(read(box("a", 0, 0), box("b", 1, 0.98)), touching=True) == {"a-b"}
    layout = read(box("a", 0, 0), box("strip", 1, 0, 0.015, 1), box("b", 1.015, 0))
    assert borders(layout) == {"a-strip", "b-strip"}


def test_holes_enclaves_islands_and_parts():
    layout = read(
        feature("Polygon", [ring(0, 0, 3, 3), ring(1, 1)], "Ring"),
        box("Core", 1, 1),
        box("East", 3, 0, 3, 3),
        box("City", 4, 1),  # drawn on top
        box("Speck", 5.5, 2.5, 0.001, 0.001),
        feature("MultiPolygon", [[ring(8, 0)], [ring(8, 2)]], "Isles"),
        box("Far", 11, 0),
        box("RING", 0, 5),
    )
    assert borders(layout, touching=True) == {"Core-Ring", "East-Ring", "City-East", "East-Speck"}
    assert borders(layout, touching=False) == {"East-Isles", "Far-Isles"}
    plots = by_name(layout)
    assert [len(plots[name].shape) for name in ("Ring", "Isles", "Speck")] == [2, 2, 1]
    for name, plot in plots.items():
        under = [each for each in plots if geometry_of(plots[each].shape).contains(shapely.Point(plot.point))]
        assert under == [name]


def test_north_is_up_and_far_north_is_not_stretched():
    plots = by_name(read(box("south", 10, 59, 2, 1), box("north", 10, 60, 2, 1)))
    assert plots["north"].point[1] < plots["south"].point[1]
    width, height = size(plots["north"])
    assert width == pytest.approx(height, abs=2)
    width, height = size(read(box("metres", 500_000, 6_000_000, 2_000, 1_000)).plots[0])
    assert width == pytest.approx(2 * height, abs=2)


@pytest.mark.parametrize(
    "middle",
    [
        feature("MultiPolygon", [[ring(179, 0)], [ring(-180, 0)]], "b"),
        feature("Polygon", [[[179, 0], [-179, 0], [-179, 1], [179, 1], [179, 0]]], "b"),
    ],
)
def test_the_antimeridian_parts_nothing(middle):
    layout = read(box("a", 177, 0, 2, 1), middle, box("c", -179, 0, 2, 1))
    assert borders(layout, touching=True) == {"a-b", "b-c"}
    a, b, c = layout.plots
    assert a.point[0] < b.point[0] < c.point[0] < 800
    assert len(b.shape) == 1


def test_fine_outlines_are_simplified_and_open_no_gap():
    lots, steps = Random(2), limits.OUTLINE_POINTS // 2 + 1
    seam = [[1 + math.sin(n / 900) / 9 + lots.random() / 5000, n / steps] for n in range(steps + 1)]
    layout = read(*(feature("Polygon", [[*seam, [x, 1], [x, 0]]]) for x in (0, 2)))
    west, east = (geometry_of(plot.shape) for plot in layout.plots)
    assert 30 < shapely.count_coordinates(west) < 500
    assert west.union(east).area == pytest.approx(west.union(east).envelope.area)
    assert west.intersection(east).area == 0
    assert borders(layout) == {"Region 1-Region 2"}


@pytest.mark.parametrize("key", ["NAME", "Title", "Название", "NAME_1", "shapeName", "id"])
def test_names_come_from_the_usual_properties(key):
    layout = read(*(box(None, x, 0, COUNTRY="Ruritania", **{key: name}) for x, name in enumerate("ab")))
    assert list(by_name(layout)) == ["a", "b"]


def test_stated_borders_add_to_shared_edges_unless_every_region_states_them():
    a, b, c = box("a", 0, 0, borders="c"), box("b", 1, 0), box("c", 2, 0, borders=["a", "b"])
    assert borders(read(a, b, c)) == {"a-b", "b-c", "a-c"}
    assert borders(read(a, box("b", 1, 0, borders=[]), c)) == {"b-c", "a-c"}


def test_points_are_joined_by_lines_or_by_borders_or_else_to_those_around():
    dots = [dot("a", 0, 0), dot("b", 1, 0), dot("c", 2, 0.1), dot("d", 1, 3)]
    assert borders(read(*dots)) == {"a-b", "b-c", "b-d", "c-d"}
    lines = [feature("LineString", each) for each in ([[0, 0], [0, 3], [1, 2.9]], [[1, 3], [2, 0.1], [1, 0]])]
    assert borders(read(*dots, *lines)) == {"a-d", "c-d", "b-c"}
    assert borders(read(*dots[:3], dot("d", 1, 3, Neighbours="a; c"))) == {"a-d", "c-d", "a-b"}


def test_points_on_one_spot_or_with_one_name_are_told_apart():
    layout = read(dot("Mine", 0, 0), dot("mine", 0, 0), dot(None, 1, 1))
    assert list(by_name(layout)) == ["Mine", "mine 2", "Place 1"]
    assert math.dist(layout.plots[0].point, layout.plots[1].point) > 120


@pytest.mark.parametrize(
    ("bad", "why"),
    [
        (feature("Polygon", [[[0, 0], [1, 1]]]), "Feature 2: Its coordinates do not make a Polygon"),
        (feature("Point", [math.nan, 0]), "Feature 2: Its coordinates"),
        (feature("Point", "here"), "Feature 2: Its coordinates"),
        (feature("Circle", [0, 0]), "Feature 2: “Circle”"),
        (feature("Polygon", [[[0, 0], [1, 1], [2, 2]]]), "Feature 2: Its outline encloses nothing"),
        (feature("LineString", [[0, 0], [50, 50]]), "Feature 2: This line"),
        ({"type": "Feature", "geometry": None}, "Feature 2: It has no shape"),
        (7, "Feature 2: It is not"),
        (dot("b", 1, 1, borders="Ashfort"), "Feature 2: .*Is it Ashford"),
        (dot("b", 1, 1, worth="lots"), "Feature 2: “lots” is not a number"),
        (dot("b" * 101, 1, 1), "Feature 2: .*100"),
    ],
)
def test_a_bad_feature_is_named(bad, why):
    with pytest.raises(CampaignError, match=why) as refused:
        read(dot("Ashford", 0, 0), bad)
    assert "Объект № 2" in refused.value.say("ru")


def test_too_many_places_are_refused():
    with pytest.raises(CampaignError, match="at most 1000 places"):
        read(*(dot(None, n, 0) for n in range(1001)))
    with pytest.raises(CampaignError, match="at most 1000 places"):
        table("name\n" + "\n".join(map(str, range(1001))))


PLACES = 'name,borders,worth,owner\nAsh,"Bay, Rome, Old",3,Ann\nBay,,,\n"Rome, Old",Cove; Bay,,\nCove,,0,\n'


@pytest.mark.parametrize(
    "source",
    [
        PLACES.encode(),
        "Места\n\nНазвание;Соседи;Ценность;Владелец\nAsh;bay, Rome, Old;3,0;Ann\nBay;-;;\n"
        "Rome, Old;Cove, Bay;;\nCove;;0;нет\n".encode("cp1251"),
        b'Place,Worth,Owner,Neighbours\nAsh,3,Ann,Bay,Rome, Old\nBay\n"Rome, Old",,,Cove,Bay\nCove,0\n',
        pl.read_csv(PLACES.encode()),
    ],
    ids=["csv", "russian", "unquoted", "frame"],
)
def test_a_table_of_places(source):
    layout = read_map(source).layout
    assert borders(layout) == {"Ash-Bay", "Ash-Rome, Old", "Bay-Rome, Old", "Cove-Rome, Old"}
    assert [(each.worth, each.owner) for each in layout.plots] == [
        (3, "Ann"),
        (None, ""),
        (None, ""),
        (0, ""),
    ]
    assert layout.kind == "routes"


def test_a_workbook_of_places(tmp_path):
    book = Workbook()
    for row in (("Name", "X", "Y"), ("a", 10, 10), ("b", 20.5, 10), ("c", 20.5, 30)):
        book.active.append(row)
    book.save(tmp_path / "places.xlsx")
    layout = read_map(tmp_path / "places.xlsx").layout
    a, b, c = (each.point for each in layout.plots)
    assert a[0] < b[0] == c[0] and a[1] == b[1] < c[1]
    assert borders(layout) == {"a-b", "b-c"}


@pytest.mark.parametrize(
    "xs",
    [("120.5", "1,340"), ("120,5", "1.340"), ("120,5", "1 340"), ("120.5", "1,340.0"), ("120,5", "1.340,0")],
)
def test_thousands_are_told_from_fractions_by_the_other_numbers(xs):
    text = "name;x;y\na;{};0\nb;{};0\nc;700;400"
    assert table(text.format(*xs)) == table(text.format(120.5, 1340))


def test_a_table_with_no_positions_is_laid_out_untangled_with_its_pieces_apart():
    cells = Random(3).sample(list(product("pq", range(5), range(4))), 40)
    rows = [f"{p}{x}{y}," + f"{p}{x + 1}{y};" * (x < 4) + f"{p}{x}{y + 1}" * (y < 3) for p, x, y in cells]
    layout = table("\n".join(["name,borders", *rows]))
    points = {plot.hex: plot.point for plot in layout.plots}
    lines = [shapely.LineString([points[end] for end in each.ends]) for each in layout.links]
    assert len(lines) == 62
    assert not any(one.crosses(other) for one, other in combinations(lines, 2))
    assert min(math.dist(*each) for each in combinations(points.values(), 2)) > 130
    p, q = (shapely.MultiPoint([each.point for each in layout.plots if each.name[0] == n]) for n in "pq")
    assert p.envelope.disjoint(q.envelope)
    assert table("\n".join(["name,borders", *rows, ""])) == layout


@pytest.mark.parametrize(
    "source",
    [["Ash", "Rome, Old"], b"Places\n```\nname\nAsh\nRome, Old\n```", b'name,borders\nAsh,\n"Rome, Old",\n'],
)
def test_names_alone_are_no_map(source):
    layout = read_map(source).layout
    assert (layout.kind, list(by_name(layout))) == ("territories", ["Ash", "Rome, Old"])


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("name,borders\nAsh,Cove\nBay,Asj\nCove,", "Row 3: .*“Asj”"),
        ("name,borders\nAsh,\nBay,\nash,Bay", "Rows 2 and 4"),
        ("name,borders\nAsh,\n,Ash", "Row 3"),
        ("name,boarders\nAsh,Bay\nBay,", "“boarders” meant to be “borders”"),
        ("name,x\nAsh,1", "“y” is missing"),
        ("name,x,y\nAsh,1,2\nBay,3,", "Row 3: “y” is empty"),
        ("name,x,y\nAsh,1,2\nBay,inf,3", "Row 3: “inf” is not a number"),
        ('name,x,y\nAsh,800,2\nBay,"1,200",3', "Row 3: “1,200” could be"),
        ("name,worth\nAsh,2.5", "Row 2"),
        ("name,borders,worth\nAsh,Bay,Cove,3", "Row 2 has more cells"),
        ('name,borders\nA,\nB,\n"A, B",\nC,"A, B"', "Row 5: .*one place or several"),
        ("Ash\nBay", "column headed “name”"),
        ("name,borders\n", "no places"),
        ('{"type": "FeatureCollection",\n"features": [', "line 2"),
        ('["\\ud800"]', "damaged"),
        ('{"type": "Topology"}', "TopoJSON"),
    ],
)
def test_a_bad_file_is_refused_with_its_row(text, why):
    with pytest.raises(CampaignError, match=why):
        table(text)


def test_neighbours_may_fill_several_columns_under_one_heading():
    layout = read_map(b"Name,Neighbours,,,Worth\nA,B,C,D,1\nB,A,C,,1\nC,A,B,D,1\nD,A,C,,2\n").layout
    assert (len(layout.links), layout.plots[3].worth) == (5, 2)


@pytest.mark.parametrize("planet", ["", "Cadia"])
def test_a_table_that_is_grouped_by_planet_gives_its_territories(planet):
    layout = read_map(f"Planet,Territory\nCadia,Port\n{planet},Hive\nAgri,Mines".encode()).layout
    assert [each.name for each in layout.plots] == ["Port", "Hive", "Mines"]


def test_routes_under_an_unknown_heading_are_not_passed_over():
    with pytest.raises(CampaignError, match=r"Warp lanes.*borders"):
        read_map(b"Planet,x,y,Warp lanes\nArmageddon,0,0,Fenris\nBaal,1,0,Cadia\nCadia,2,0,\nFenris,3,0,Baal")
