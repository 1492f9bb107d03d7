import io

import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign_kit.errors import CampaignError
from campaign_kit.rosters import read_roster, roster_csv, roster_xlsx
from campaign_kit.rules.core.listings import Listing
from campaign_kit.sheets import write_xlsx
from campaign_kit.words import say

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)
ARMY = [("Duke", 1, 250), ("Spears", 20, 1250)]
HEADER = "Unit;Models;Points\n"
BODY = "Duke;1;250\nSpears;20;1250\n"


def brief(found):
    return [(unit.name, unit.models, unit.points) for unit in found.units]


def warned(found):
    assert all(say(each, "en") != say(each, "ru") for each in found.warnings)
    return [each.key.partition(".")[2] for each in found.warnings]


@pytest.mark.parametrize(
    "text",
    [
        HEADER + BODY,
        "ОТРЯД;Кол-во;Стоимость, очков\n" + BODY,
        "unit_name;# of models;Cost (pts)\n" + BODY,
        "UnitName;ModelCount;Total points:\n" + BODY,
        "Name:;Ann;Points:;2000\n\n" + HEADER + ";;\n" + BODY,
        "pts,qty,name\n250,1,Duke\n1 250,20,Spears",
        "№;Отряд;Модели;Очки\n1;Duke;1;250\n2;Spears;20;1250\nИтого:;;21;1500",
        "Unit;No.;Points\n" + BODY,
        "Name;Units;Points\n" + BODY,
        "Model;Size;Points\n" + BODY,
        "Unit;Model;Points\n" + BODY,
        f"```csv\n{HEADER}{BODY}```",
        "Unit;Models;Points;Total\nDuke;1;250;250\nSpears;20;62,5;1250",
        "Unit;Models;Points;Total\nDuke;1;250;250\nSpears;20;1250;1500",
        "Unit;Models;Pts/model;Pts\nDuke;1;200;250\nSpears;20;60;1250",
        "| Unit | Models | Points |\n|---|---|---|\n| Duke | 1 | 250 |\n| Spears | x20 | 1250 |",
        HEADER + BODY + "Grand total;21;1 500 pts",
        HEADER + "Total;;1500\n" + BODY,
        HEADER + BODY + ";TOTAL;1500\n;;0",
        HEADER + "Lords\nDuke;1;250\nSubtotal;;250\n" + HEADER + "Core\nSpears;20;1250\nCore total;;1250",
    ],
)
def test_layouts(text):
    found = read_roster(text)
    assert (brief(found), found.warnings) == (ARMY, ())


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (HEADER + BODY + "Total;;1400", "other_total"),
        (HEADER + BODY + ";21;1500", "taken_for_total"),
        (HEADER + BODY + "Whole host;;1500", "taken_for_total"),
        (HEADER + BODY + "Total for the Duke;21;1500", "taken_for_total"),
        (HEADER + BODY + "Points left;;500", "row_unread"),
        (HEADER + BODY + "Bring dice", "row_unread"),
        (HEADER + "Duke;;250\nSpears;20;1250", "no_models"),
        (HEADER + "Duke;1;250;repaint\nSpears;20;1250", "cells_unread"),
        ("Unit;Models;Points;Painted\nDuke;1;250;yes\nSpears;20;1250", "column_unread"),
        ("Unit;Models;Points;Strength\nDuke;1;250;4\nSpears;20;1250;3", "column_unread"),
        ("Unit;Models;Cost per model\nDuke;1;250\nSpears;20;62.5", "per_model"),
        ("Duke\t1\t250\nSpears\t20\t1,250\nTotal\t\t1500", "no_header"),
        ("My host\nDuke\t250\t1\nSpears\t1250\t20", "no_header"),
    ],
)
def test_what_is_assumed_is_said(text, warning):
    found = read_roster(text)
    assert brief(found) == ARMY
    assert warned(found)[0] == warning


@pytest.mark.parametrize(
    ("cell", "points"),
    [
        *((cell, 1250) for cell in ("1 250", "1\xa0250", "1\u202f250", "1,250 pts", "1'250", "1250.0")),
        *((cell, 1250) for cell in ("1.250,00", "1,250.00", "1250 очков", "[1250pts]", "1250 оч.")),
        ("1,25E+03", 1250),
        ("12,5", 12.5),
        ("0,125", 0.125),
        ("1 250,5", 1250.5),
        ("—", 0),
    ],
)
def test_numbers(cell, points):
    assert read_roster(f"{HEADER}Spears;20;{cell}").points == points


@pytest.mark.parametrize(
    ("text", "key", "row"),
    [
        (HEADER + "\nSpears;20;1.250", "ambiguous", 3),
        (HEADER + "Bows;1;12,5\nSpears;20;1,250", "ambiguous", 3),
        *((HEADER + f"Spears;20;{cell}", "bad_points", 2) for cell in ("-5", "10+5", "1 25", "nan", "9" * 9)),
        *((HEADER + f"Spears;{cell};200", "bad_models", 2) for cell in ("2.5", "10-20", "many", "20 pts")),
        (HEADER + "Spears;20;", "no_points", 2),
        (HEADER + "Bows;5;100\nBows;5;100\n;20;200", "no_name", 4),
        ("Unit,Models,Points\nSpears,20,1,250", "extra_cells", 2),
        ("Unit,Models,Points,Notes\nSpears,20,1,250,", "extra_cells", 2),
        (HEADER + "Duke;1;250\nUnit;Points;Models\nSpears;200;20", "second_header", 3),
        ("Who;Models;Points\nSpears;20;200", "no_unit_column", 1),
        ("Unit;Models\nSpears;20", "no_points_column", 1),
        ("Unit;Models;Points;Cost\nSpears;20;200;35", "rival_columns", 1),
        ("Spears\t20\t10\nDuke\t1\t250", "unclear_columns", 1),
        ("Spears\t20", "unclear_columns", 1),
    ],
)
def test_doubt_names_the_row(text, key, row):
    with pytest.raises(CampaignError, match=f"^Row {row}: ") as caught:
        read_roster(text)
    assert caught.value.message.key == f"army_table.{key}"
    assert caught.value.say("ru").startswith(f"Строка {row}: ")


def test_a_unit_is_not_mistaken_for_a_total():
    found = read_roster(HEADER + "Bows;10;100\nTotal Carnage;10;100\nSpears;20;200")
    assert (len(found.units), found.points, found.warnings) == (3, 400, ())


def test_title_sections_and_equipment_on_several_rows():
    rows = [
        ["Ann's host"],
        ["Unit", "Name", "Size", "Cost", "Gear"],
        ["Heroes"],
        ["Duke", "Odo", 1, 250, "Lance"],
    ]
    found = read_roster(write_xlsx({"Notes": [["x"]], "List": [*rows, ["", "", "", "", "Shield"]]}))
    assert found.name == "Ann's host"
    assert found.units == (Listing("Duke", 1, 250, "Heroes", "Lance, Shield", title="Odo", character=True),)


def test_a_list_with_no_title_is_named_after_its_file():
    assert read_roster(HEADER + BODY, "C:\\lists\\May.csv").name == "May"


def test_accents_stored_apart_are_joined():
    assert read_roster(HEADER + "E\u0301lisse;1;5").units[0].name == "Élisse"


def test_pasted_markup_is_a_name():
    name = "<img src=x onerror=alert(1)>"
    assert brief(read_roster(f"{name}\t1\t50")) == [(name, 1, 50)]


names = st.sampled_from(
    ["Total", "Итого", "Core", "Unit", "=1+1", "<img src=x onerror=alert(1)>", "7", "-"]
) | (
    st.text("aЯé1 ,;|\"'=+-@<&", min_size=1, max_size=20)
    .map(lambda text: " ".join(text.split()))
    .filter(bool)
)
texts = st.text('aЯ1 ,;\t\n"=', max_size=20).map(str.strip)
listings = st.builds(
    Listing,
    name=names,
    models=st.integers(0, 2000),
    points=st.integers(0, 1_000_000) | st.integers(0, 99_999).map(lambda eighths: eighths / 8),
    role=names | st.sampled_from(["", "Heroes"]),
    equipment=texts,
    notes=texts,
    title=names | st.just(""),
    character=st.booleans(),
)


@seeded
@given(st.lists(listings, min_size=1, max_size=6), st.sampled_from(["en", "ru"]))
def test_exports_read_back_the_same(units, language):
    for export in (roster_csv, roster_xlsx):
        found = read_roster(export(units, language))
        assert (list(found.units), found.warnings) == (units, ())


@seeded
@given(
    units=st.lists(
        st.tuples(st.sampled_from(["Копья", "Duke"]), st.integers(1, 60), st.integers(1, 3000)), min_size=1
    ),
    order=st.permutations(range(3)),
    separator=st.sampled_from(",;\t"),
    thousands=st.sampled_from(["", " ", ",", "\xa0"]),
    encoding=st.sampled_from(["utf-8-sig", "utf-16", "cp1251"]),
)
def test_a_roster_however_saved(units, order, separator, thousands, encoding):
    rows = [*units, ("Итого", "", sum(points for *_, points in units))]
    rows = [(name, models, f"{points:,} pts".replace(",", thousands)) for name, models, points in rows]
    lines = [
        separator.join(f'"{row[each]}"' for each in order) for row in [("Отряд", "Модели", "Очки"), *rows]
    ]
    found = read_roster("\r\n".join(["Войско", "", *lines]).encode(encoding))
    assert (brief(found), found.warnings) == (units, ())


def test_a_formula_that_nobody_has_worked_out_is_not_read_as_free():
    saved = io.BytesIO()
    with xlsxwriter.Workbook(saved) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["Unit", "Models", "Points"])
        sheet.write_row(1, 0, ["Spears", 20, "=B2*9"])
    with pytest.raises(CampaignError, match=r"Row 2.*no points"):
        read_roster(saved.getvalue())


def test_a_row_that_groups_the_headings_is_no_title():
    assert read_roster("Unit details;;Cost\n" + HEADER + BODY, "May.csv").name == "May"


def test_a_table_of_kit_below_the_units_is_not_read_in_their_place():
    with pytest.raises(CampaignError, match=r"^Row 2: .*headings.*row 6"):
        read_roster("Host\nWho;Heads;Worth\n" + BODY + "\nName;Range;Cost\nBow;24;2")
