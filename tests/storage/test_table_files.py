import csv
import io
import pickle
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign_kit.errors import CampaignError
from campaign_kit.rules.badlands import BADLANDS
from campaign_kit.rules.core.limits import clean_text
from campaign_kit.rules.core.messages import Text
from campaign_kit.rules.core.tables import Row, Table
from campaign_kit.rules.core.vocabulary import Effect
from campaign_kit.sheets import write_xlsx
from campaign_kit.storage.table_files import (
    TableError,
    read_table,
    read_tables,
    shipped_folder,
    shipped_tables,
    write_table,
)
from campaign_kit.words import say


def cells_of(name):
    return list(csv.reader(io.StringIO(write_table(shipped_tables()[name]).decode("utf-8-sig"))))


def saved(rows, separator=",", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode(encoding)


def problems(name, text):
    with pytest.raises(TableError) as error:
        read_table(name, text.encode())
    assert all(say(each, "ru") != say(each) for each in error.value.problems)
    return [say(each) for each in error.value.problems]


@pytest.fixture
def folder(tmp_path):
    shutil.copytree(shipped_folder(), tmp_path / "tables")
    return tmp_path


@pytest.mark.parametrize("name", tuple(BADLANDS.tables))
@pytest.mark.parametrize(
    "save",
    [
        pytest.param(lambda rows: saved(rows, ";", "utf-8-sig"), id="semicolons"),
        pytest.param(lambda rows: saved(rows, ";", "cp1251"), id="Russian Excel"),
        pytest.param(lambda rows: saved(rows, "\t", "utf-16"), id="unicode text"),
        pytest.param(lambda rows: saved([[cell.upper() for cell in rows[0]], *rows[1:]]), id="capitals"),
        pytest.param(lambda rows: saved([row[::-1] for row in rows]), id="column order"),
        pytest.param(lambda rows: saved([["Season"], [], rows[0], ["", ""], *rows[1:], []]), id="title"),
        pytest.param(lambda rows: saved([[*row, "page"] for row in rows]), id="own column"),
        pytest.param(lambda rows: saved([*rows[:2], rows[0], *rows[2:]]), id="header again"),
        pytest.param(lambda rows: saved([["```csv"], *rows, ["```"]]), id="from a chat"),
        pytest.param(lambda rows: write_xlsx({"Table": rows}), id="workbook"),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(name, save):
    assert read_table(name, save(cells_of(name))) == shipped_tables()[name]


def test_a_russian_excel_file():
    text = "Бросок;Название;Описание;Эффекты;Источник\n1-5;Пусто;Ничего нет;—;Из правил\n6,0;Клад;;ITEM Д6х10"
    assert read_table("mines", text.encode("cp1251")).rows == (
        Row(Text(ru="Пусто"), Text(ru="Ничего нет"), origin="rules", rolls=(1, 2, 3, 4, 5)),
        Row(Text(ru="Клад"), effects=(Effect("item", 10, rolled=True),), origin="club", rolls=(6,)),
    )


@pytest.mark.parametrize(
    "header",
    [
        "Name (EN),Name RU",
        "name,название",
        "Название,Название (рус.)",
        "Название по-английски,Название",
        "Name in English,Name in Russian",
    ],
)
def test_headings_say_which_language_is_which(header):
    assert read_table("seasons", f"{header}\nThaw,Оттепель".encode()).rows == (Row(Text("Thaw", "Оттепель")),)


def test_a_list_of_names_is_enough_for_races():
    assert read_table("races", b"race\nHalflings\nAmazons").named("amazons") == Row(Text("Amazons"))


def test_every_problem_is_given_with_its_file_row_and_column():
    text = "Our mines\n\nRoll,Name,Effects,Origin\n1-2,A,relic 1,\n\n2,,,book\n4+,C,hero_dies,"
    assert problems("mines", text) == [
        "mines.csv: There is no row for a roll of 3.",
        "mines.csv, row 4, column “Effects”: “relic” is not an effect that the program knows. "
        "Did you mean “relics”?",
        "mines.csv, row 6, column “Name”: The row needs a name, in English or in Russian.",
        "mines.csv, row 6, column “Origin”: “book” is not an origin. Leave the cell empty, "
        "or write one of: rules, reported, original, confirmed, single, ruling, club.",
        "mines.csv, row 6, column “Roll”: Row 4 already covers 2.",
        "mines.csv, row 7, column “Effects”: The effect “hero_dies” works only in: injuries.",
    ]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("roll,name\n1,A\n04-Feb,B\n5+,C", "row 3, column “roll”: “04-Feb” is a date"),
        ("name,text\nA,B", "No column is headed “roll”"),
        ("roll,text\n1+,B", "No column is headed “name”"),
        ("roll,name,efects\n1+,A,gain_hex", "“efects” is not known, and the column “effects” is missing"),
        ("roll,name,outcome\n1+,A,gain_hex", "“outcome” is not known, and the column “effects” is missing"),
        ("roll,name,txet,effects\n1+,A,B,", "the column “text” is missing"),
        ("roll,name,effect,effects\n1+,A,,", "“effect” and “effects” head the same column"),
        ("roll,name,text\n1,A,B\n2+,C,Gold, at last", "row 3: There are more cells than headings"),
        ("1,A\n2+,B", "No row with the column headings"),
        ("roll,name", "no rows"),
        ("", "empty"),
        pytest.param("roll,name\n" + "1,A\n" * 201, "at most 200 rows", id="long"),
    ],
)
def test_one_mistake_is_one_problem(text, said):
    (only,) = problems("mines", text)
    assert only.startswith("mines.csv")
    assert said in only


def test_a_long_list_of_problems_is_cut_short_but_all_are_kept():
    with pytest.raises(TableError) as error:
        read_table("races", b"name,effects\n" + b"".join(b"Race %d,fly\n" % n for n in range(25)))
    copy = pickle.loads(pickle.dumps(error.value))
    assert len(copy.problems) == 25
    assert str(copy).splitlines()[10:] == ["…and 15 more problems."]


def test_an_unknown_table_is_refused():
    with pytest.raises(CampaignError, match="no table called “spells”"):
        read_table("spells", b"roll,name\n1+,A")


def test_a_folder_gives_its_good_tables_and_the_problems_of_the_rest(folder):
    tables = folder / "tables"
    (tables / "victor.csv").rename(tables / "Victor.CSV")
    assert read_tables(folder) == (shipped_tables(), [])
    (tables / "loser.csv").unlink()
    (tables / "events.csv").write_bytes(saved([row for row in cells_of("events") if row[0] != "34"]))
    good, found = read_tables(folder)
    assert list(good) == ["victor", "injuries", "mines", "races", "seasons"]
    assert [say(each) for each in found] == [
        "events.csv: There is no row for a roll of 34.",
        "loser.csv: The file is missing from the “tables” folder.",
    ]


def test_a_folder_with_no_tables(tmp_path):
    good, found = read_tables(tmp_path)
    assert (good, len(found)) == ({}, len(tuple(BADLANDS.tables)))


def test_a_formula_is_written_as_text():
    table = Table("seasons", (Row(Text("=1+1"), Text("+1 to cast")),))
    assert write_table(table).startswith(b"\xef\xbb\xbf")
    assert b"'=1+1,,'+1 to cast" in write_table(table)
    assert read_table("seasons", write_table(table)) == table


WORDS = st.text("aЯё1 ,;|\t\n\"'=+-@`«😀", max_size=12).map(clean_text)
NAMES = WORDS.map(lambda words: " ".join(words.split())).filter(bool)


@settings(derandomize=True, database=None, deadline=None, max_examples=80)
@given(st.lists(st.builds(Row, st.builds(Text, NAMES, NAMES), st.builds(Text, WORDS, WORDS)), min_size=1))
def test_what_is_written_reads_back_equal(rows):
    table = Table("seasons", tuple(rows))
    assert read_table("seasons", write_table(table)) == table
