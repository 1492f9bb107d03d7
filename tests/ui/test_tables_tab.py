import base64

import pytest

from campaign_kit.rules.badlands import BADLANDS
from campaign_kit.rules.core.messages import Text
from campaign_kit.rules.core.vocabulary import Effect
from campaign_kit.storage.table_files import read_table, shipped_tables


def rows(campaign, table):
    return [(row.rolls, row.name.en or row.name.ru) for row in campaign.state.tables[table].rows]


def at(screen, table, who=None):
    tab = screen(who).open("tables")
    tab.press("open_table", tab=table)
    return tab


def file(text):
    return {"name": "any.csv", "data": base64.b64encode(text.encode()).decode()}


@pytest.mark.parametrize("who", ["Ann", ""])
def test_everyone_reads_every_row_and_only_an_organiser_edits(screen, campaign, who):
    tab = screen(who).open("tables")
    for name in tuple(BADLANDS.tables):
        tab.press("open_table", tab=name)
        assert all(row.name.en in tab.text for row in campaign.state.tables[name].rows)
        assert ("We have not seen the book" in tab.text) == (name in tuple(BADLANDS.tables)[:4])
    assert not tab.controls("edit_row") and str(campaign.folder) not in tab.client.html
    view = tab.controls("open_table")[0][0]
    for handler in ("edit_row", "add_row", "retype", "take_back"):
        assert "organiser" in tab.forge(view, handler, {"revision": campaign.revision})["problem"]


def test_a_table_is_typed_in_with_its_rolls_divided_anew_and_in_one_language(screen, campaign):
    tab = at(screen, "victor")
    tab.press("retype")
    tab.press(
        "save", {"rolls": "1-3", "name_en": "Loot", "effect-0": "relics", "effect-0-amount": "2"}, next=True
    )
    assert tab.controls("save")[0][2]["rolls"] == "4"
    tab.press("save", {"name_en": "Glory", "text_en": "Songs are sung."}, next=True)
    tab.press("save", {"rolls": "5+", "name_en": "Land"}, next=True)

    assert rows(campaign, "victor") == [((1, 2, 3), "Loot"), ((4,), "Glory"), ((5, 6), "Land")]
    assert campaign.state.tables["victor"].rows[0].effects == (Effect("relics", 2),)
    assert not tab.controls("save") and "We have not seen the book" not in tab.text
    saved = (campaign.folder / "tables" / "victor.csv").read_bytes()
    assert read_table("victor", saved) == campaign.state.tables["victor"]

    tab.press("edit_row")
    assert "keeps 2–3" in tab.press("save", {"rolls": "1", "name_en": "Little Loot"})["toast"]
    assert rows(campaign, "victor")[:2] == [((1,), "Little Loot"), ((2, 3), "Loot")]

    tab.press("reset")
    assert campaign.state.tables["victor"] == shipped_tables()["victor"]


def test_a_row_keeps_all_that_was_not_changed_but_a_stale_translation(screen, campaign):
    tab, old = at(screen, "victor"), campaign.state.tables["victor"].rows[2]
    tab.press("edit_row", nth=2)
    tab.press("save", next=True)
    assert campaign.revision == 0
    tab.press("edit_row", nth=2)
    tab.press("save", {"text_en": "Gold."})
    new = campaign.state.tables["victor"].rows[2]
    assert (new.name, new.effects, new.text, new.origin) == (old.name, old.effects, Text("Gold."), "club")


def test_a_bad_row_is_refused_at_its_field_and_a_changed_one_is_not_overwritten_unseen(screen, campaign):
    tab = at(screen, "events")
    tab.press("edit_row")
    assert tab.attempt("save", {"rolls": "17"})["field"] == "rolls"
    assert tab.attempt("save", {"name_en": "", "name_ru": ""})["field"] == "name_en"

    other = at(screen, "events")
    other.press("edit_row")
    other.press("save", {"name_en": "Theirs"})
    assert "while you were typing" in tab.attempt("save", {"name_en": "Ours"})["problem"]
    tab.press("save", {"name_en": "Ours"})
    assert rows(campaign, "events")[0][1] == "Ours"


def test_a_race_is_added_and_removed(screen, campaign):
    tab, before = at(screen, "races"), campaign.state.tables["races"]
    tab.press("add_row")
    tab.press("save", {"name_en": "Halflings", "aliases": "Moot; Cooks", "effect-0": "defence"})
    assert campaign.state.tables["races"].named("cooks").effects == (Effect("defence", 1),)
    tab.press("edit_row", nth=-1)
    tab.press("remove")
    assert campaign.state.tables["races"] == before


def test_a_table_is_downloaded_and_uploaded(screen, campaign):
    tab = at(screen, "loser")
    sent = tab.press("download")["file"]
    assert read_table("loser", base64.b64decode(sent["data"])) == campaign.state.tables["loser"]
    assert "no row for a roll of 6" in tab.attempt("upload", {"file": file("roll;name\n1-5;Flee")})["problem"]
    tab.press("upload", {"file": file("roll;name\n1-5;Flee\n6;Rally")})
    assert rows(campaign, "loser") == [((1, 2, 3, 4, 5), "Flee"), ((6,), "Rally")]


def test_a_saved_file_shows_by_itself_and_a_faulty_one_leaves_the_last_good_table(screen, campaign):
    tab, path = at(screen, "mines"), campaign.folder / "tables" / "mines.csv"
    assert str(path) in tab.text

    path.write_text("roll,name,effects\n1 to 6,Copper,points 10\n", encoding="utf-8")
    while "Copper" not in tab.text:
        tab.client.until("views")

    path.write_text("roll,name,effects\n1 to 6,Tin,pionts 10\n", encoding="utf-8")
    while "mines.csv, row 2, column “effects”" not in tab.text:
        tab.client.until("views")
    assert "last good table" in tab.text and "Copper" in tab.text

    tab.press("rewrite")
    assert "last good table" not in tab.text and "Copper" in path.read_text(encoding="utf-8")
    assert "Tin" in path.with_name("mines (1).csv").read_text(encoding="utf-8")
