import io
import struct
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign_kit.errors import CampaignError
from campaign_kit.sheets import read_sheet, write_csv, write_xlsx
from campaign_kit.sheets.files import MAX_BYTES, MAX_UNZIPPED_BYTES, unzip
from tests.helpers import zipped

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)
FORMULAS = ["=1+1", "+1+1", "-1+1", "@SUM(A1)", "{=1+1}", "'=1+1", "http://example.com", "<r><t>x</t></r>"]


def read(data):
    return read_sheet(data, lambda cells: "name" in cells)


def cells(data):
    return [row.cells for row in read(data).rows]


def refusal(data):
    with pytest.raises(CampaignError) as caught:
        read(data)
    assert caught.value.say("ru") != caught.value.say("en")
    return caught.value.message.key


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1251"])
def test_text_however_saved(encoding, separator, ending):
    lines = ["Весна, год 1", "", "name~cost", "~", ' Копья ~ "1,5; ""x""', 'y"', "Луки"]
    sheet = read(ending.join(lines).replace("~", separator).encode(encoding))
    assert (sheet.header, sheet.header_row) == (["name", "cost"], 3)
    assert sheet.rows == [(5, ["Копья", '1,5; "x"\ny']), (6, ["Луки", ""])]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "cp1251") for name in ("Орк", "ОРКИ", "Ёж", "Orc Boyz «Клык»", "Полк № 2", "Kислев")),
        *(
            (name, "cp1252")
            for name in ("Élisse", "Größe", "Chevaliers à pied", "Berk’s", "1\xa0250", "ÉPÉE")
        ),
        *((name, "cp1252") for name in ("Šárka", "Cœur", "Boyz™", "“Red” Guard – elite")),
        ("Копейщики", "cp866"),
        ("Lady Élisse", "mac_roman"),
    ],
)
def test_one_word_tells_the_code_page(name, encoding):
    assert cells(f"name;cost\n{name};1".encode(encoding)) == [[name, "1"]]


def test_a_stated_separator_is_not_a_row():
    assert read("sep=:\nname:cost\na,b:1").rows == [(2, ["a,b", "1"])]


def test_quotes_that_are_part_of_a_name_stay():
    assert cells('name\tcost\n"Red" Lancers\t1\n12" gun\t2') == [['"Red" Lancers', "1"], ['12" gun', "2"]]


def test_the_open_sheet_is_read_and_hidden_ones_are_not():
    book = openpyxl.Workbook()
    book.active.append(["notes"])
    for title in ("hidden", "old", "new"):
        sheet = book.create_sheet(title)
        sheet["B3"], sheet["C3"], sheet["B5"], sheet["C5"] = "name", "cost", title, 0.1 + 0.2
    book["hidden"].sheet_state = "hidden"
    assert read(saved(book)).name == "old"
    book.active = book["new"]
    sheet = read(saved(book))
    assert (sheet.name, sheet.others, sheet.rows) == ("new", ("old",), [(5, ["", "new", "0.3"])])


@pytest.mark.parametrize(
    ("data", "key"),
    [
        (b" \n", "file.empty"),
        (b"a,b\n1,2", "sheet.no_header"),
        (b'name,cost\n"Spears,1\nBows,2', "sheet.open_quote"),
        ("name\nКопья".encode()[:-1], "file.damaged_text"),
        ("name\nКопья".encode("utf-16")[:-1], "file.damaged_text"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "file.not_text"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "file.old_excel"),
        (b"x" * (MAX_BYTES + 1), "file.too_large"),
        (b"name\n" + b"x\n" * 10_001, "sheet.too_long"),
        (b"name" + b"," * 250_001, "sheet.too_many_cells"),
        (b"name" + b",x" * 201, "sheet.too_wide"),
        (write_xlsx({"a": [["name"]]})[:-30], "file.damaged"),
        (zipped({"a.txt": "name"}), "sheet.not_a_workbook"),
        (zipped({"a": "name"}, zipfile.ZIP_BZIP2), "file.locked_zip"),
        (zipped({"a": bytes(MAX_UNZIPPED_BYTES + 1)}), "file.unzips_too_large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(data, key):
    assert refusal(data) == key


def test_a_zip_that_understates_its_size():
    data = bytearray(zipped({"a": bytes(MAX_UNZIPPED_BYTES + 1)}))
    struct.pack_into("<I", data, data.rindex(b"PK\x01\x02") + 24, 100)
    assert refusal(bytes(data)) == "file.damaged"


@pytest.mark.parametrize(
    ("old", "new", "key"),
    [
        (b"<worksheet", b'<!DOCTYPE a [<!ENTITY b "c">]><worksheet', "file.entities"),
        (b"</sheetData>", b"<row", "file.damaged"),
        (
            b"</sheetData>",
            b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>',
            "sheet.too_long",
        ),
    ],
)
def test_tampered_workbooks(old, new, key):
    files = unzip(write_xlsx({"a": [["name"], ["x"]]}))
    assert refusal(zipped({name: content.replace(old, new) for name, content in files.items()})) == key


def test_formulas_stay_text():
    rows = [["name"], *([each] for each in FORMULAS)]
    sheet = openpyxl.load_workbook(io.BytesIO(write_xlsx({"a": rows}))).active
    assert [(cell.value, cell.data_type, cell.hyperlink) for cell in sheet["A"][1:]] == [
        (each, "s", None) for each in FORMULAS
    ]
    assert not any(line[0] in "=+-@" for line in write_csv(rows).decode().splitlines())
    assert cells(write_csv(rows)) == rows[1:]
    assert write_csv([["a;=1+1", -2]]).decode("utf-8-sig") == '"a;=1+1",-2\r\n'


def test_any_name_will_do_for_a_sheet():
    book = openpyxl.load_workbook(io.BytesIO(write_xlsx({"a/b": [], "A?B": [], "'": [], "x" * 40: []})))
    assert book.sheetnames == ["a b", "A B 2", "1", "x" * 31]


@seeded
@given(
    st.lists(st.lists(st.text("aЯé1 ,;\t|\n\"'=+-@<&_").map(str.strip), min_size=2, max_size=2), max_size=5)
)
def test_what_is_written_reads_back(rows):
    table = [["name", "cost"], *rows]
    assert cells(write_csv(table)) == cells(write_xlsx({"a": table})) == [row for row in rows if any(row)]
