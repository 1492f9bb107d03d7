import base64
import datetime
import errno
import io
import re
import subprocess
import sys
from html.parser import HTMLParser
from xml.etree import ElementTree

import openpyxl
import pytest
from PIL import Image

from campaign_kit import Campaign, CampaignError
from campaign_kit.rules.core.actions import Report
from campaign_kit.rules.core.edits.battles import SettleBattle
from campaign_kit.storage.links import Links
from campaign_kit.storage.pictures import keep_picture

PAGES = ("html", "orders.html")
TEXTS = (*PAGES, "svg", "txt", "md", "bbcode")
NAMES = {"Ann": "</script><b>", "Boris": "=1+1", "Clara": "[b]x[/b]", "Dmitri": "*x* ![](http://a/b)"}


class Page(HTMLParser):
    def __init__(self, data):
        super().__init__()
        self.tags, self.ids, self.addresses, self.text = [], [], [], ""
        self.feed(data.decode())

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.ids += [value for name, value in attributes if name == "id"]
        self.addresses += [value for name, value in attributes if name in ("href", "src")]

    def handle_data(self, data):
        if self.lasttag not in ("style", "script"):
            self.text += re.sub(r"\s+", " ", data)


def photograph(size=(2400, 1600)):
    file = io.BytesIO()
    Image.new("RGB", size, (255, 0, 255)).save(file, "JPEG")
    return file.getvalue()


def report(club, **details):
    battle = next(each for each in club.state.battles.values() if not each.settled)
    club.do(SettleBattle(battle.id, Report(battle.players[0], **details), 2000))


def book(data):
    return openpyxl.load_workbook(io.BytesIO(data))


def chapter(data, turn):
    return Page(re.search(rb'id="turn-%d">(.*?)(?:id="turn-|id="legends")' % turn, data, re.S)[1]).text


def test_the_command_exports_a_campaign_that_another_process_has_open(club, tmp_path):
    club.organiser.set_campaign(deadline="пятница")
    command = [sys.executable, "-m", "campaign_kit", "export", club.folder]
    subprocess.run([*command, tmp_path / "POST.TXT", "--language", "ru"], check=True)
    assert "Срок: пятница" in (tmp_path / "POST.TXT").read_text(encoding="utf-8")
    refused = subprocess.run([*command, tmp_path / "map.pdf"], capture_output=True, text=True)
    assert refused.returncode == 1
    assert len(refused.stderr.splitlines()) == 1
    assert ".svg, .png or .geojson" in refused.stderr


@pytest.mark.parametrize(
    ("name", "language", "cause"),
    [
        ("html", "en", "unknown_ending"),
        ("a.txt", "fr", "unknown_language"),
        ("nowhere/a.txt", "en", "no_folder"),
        ("folder.txt", "en", "is_folder"),
        ("a" * 300 + ".txt", "en", "bad_name"),
    ],
)
def test_a_bad_target_is_refused_and_leaves_nothing(played, tmp_path, name, language, cause):
    (tmp_path / "folder.txt").mkdir()
    with pytest.raises(CampaignError) as error:
        Campaign.open(played, read_only=True).export(tmp_path / name, language)
    assert error.value.message.key == f"export.{cause}"
    assert [each.name for each in tmp_path.iterdir()] == ["folder.txt"]


def test_a_full_disk_leaves_the_earlier_export_whole(played, tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    (target := tmp_path / "post.txt").write_bytes(b"last month")
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(CampaignError, match="the disk is full"):
        Campaign.open(played, read_only=True).export(target)
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"last month"]


def test_a_campaign_that_has_not_begun_can_be_published(tmp_path, exported):
    with Campaign.create(tmp_path / "new", players={"Ann": "Skaven", "Boris": "Elves"}, seed=1) as campaign:
        for ending in TEXTS:
            assert "Подготовка" in exported(campaign, ending, "ru").decode()
        assert book(exported(campaign, "xlsx"))["battles"].max_row == 1


def test_odd_names_stay_text(club, exported):
    club.organiser.add_note("plain")
    report(club, story="plain")
    tags = {ending: set(Page(exported(club, ending)).tags) for ending in PAGES}
    for old, new in NAMES.items():
        club.organiser.set_player(old, name=new)
    club.organiser.set_campaign(name="<marquee>", deadline="<marquee>")
    club.organiser.set_site("A1", "<marquee>")
    club.organiser.add_note("<marquee>")
    report(club, story="</script><marquee>", date="<marquee>")
    for ending in PAGES:
        data = exported(club, ending)
        page = Page(data)
        assert set(page.tags) <= tags[ending] | {"ul", "li"}
        assert data.count(b"</script>") == page.tags.count("script")
        assert all(name in page.text for name in NAMES.values())
    legend = set(ElementTree.fromstring(exported(club, "svg")).itertext())
    assert legend >= set(NAMES.values())
    sheets = book(exported(club, "xlsx"))
    assert [row[0] for row in sheets["players"].values][1:] == list(NAMES.values())
    assert not [cell for sheet in sheets for row in sheet.rows for cell in row if cell.data_type == "f"]


def test_links_and_orders_in_advance_change_no_export(club, exported):
    def everything():
        cells = [list(sheet.values) for sheet in book(exported(club, "xlsx"))]
        return [*(exported(club, ending) for ending in TEXTS), cells]

    before = everything()
    Links(club.folder).for_player(next(iter(club.state.players)))
    club.seat("Ann").orders.give({"Ann I": {"to": club.state.capital(next(iter(club.state.players)))}})
    assert club.seat("Ann").orders.given
    assert everything() == before


def test_the_clubs_picture_lies_under_every_map_and_a_lost_one_gives_way_to_terrain(club, exported):
    club.organiser.set_picture(photograph((400, 300)))
    picture = Image.open(io.BytesIO(exported(club, "png"))).convert("RGB")
    magenta = sum(count for count, (r, g, b) in picture.getcolors(2**24) if min(r, b) - g > 150)
    assert magenta > picture.width * picture.height / 10
    for ending in ("svg", *PAGES):
        assert exported(club, ending).count(b"data:image/jpeg") == 1
    (club.folder / "pictures" / club.state.about.picture.file).write_bytes(b"damaged")
    assert b'href="#ck-plains' in exported(club, "svg")


def test_the_workbook_has_every_table_with_native_types(club, exported):
    report(club, date="2027-03-05")
    sheets = book(exported(club, "xlsx"))
    frames = {name: frame for name, frame in club.frames.items() if name not in ("members", "links")}
    frames["hexes"] = frames["hexes"].drop("name")
    assert sheets.sheetnames == list(frames)
    for name, frame in frames.items():
        assert list(next(sheets[name].values)) == frame.columns
        assert (sheets[name].max_row, sheets[name].freeze_panes) == (frame.height + 1, "A2")
    assert list(sheets["players"].values)[1:] == club.frames["players"].rows()
    assert datetime.datetime(2027, 3, 5) in {cell for row in sheets["battles"].values for cell in row}
    widths = sheets["heroes"].column_dimensions
    assert widths["A"].width > 10


def test_the_russian_workbook_has_russian_headings_and_terms(club, exported):
    sheets = book(exported(club, "xlsx", "ru"))
    headings = [*sheets.sheetnames, *(cell for sheet in sheets for cell in next(sheet.values))]
    assert not [heading for heading in headings if re.search("[a-z]", heading)]
    assert "столица" in {row[3] for row in sheets["Гексы"].values}
    assert "случайное событие" in {row[4] for row in sheets["Броски"].values}
    cells = {cell for sheet in sheets for row in sheet.values for cell in row}
    assert not [cell for cell in cells if re.fullmatch("[a-z_]+", str(cell))]


def test_the_order_form_has_a_page_for_each_player_with_their_armies(club, exported):
    club.organiser.place_army("Ann I", "A1")
    club.organiser.remove_army("Ann II")
    club.organiser.remove_player("Dmitri", forfeit=True)
    pages = [Page(each).text for each in exported(club, "orders.html").split(b"<section>")[1:]]
    assert len(pages) == 3
    assert all(words in pages[0] for words in ("Ann", "I · at A1", "II · away until", "If it falls short"))


def test_the_chronicle_needs_no_other_file_and_its_links_lead_somewhere(club, exported):
    report(club, photo=keep_picture(club.folder, photograph()))
    page = Page(exported(club, "html"))
    assert len(page.ids) == len(set(page.ids))
    assert {each[1:] for each in page.addresses if not each.startswith("data:")} <= set(page.ids)
    (photo,) = (each for each in page.addresses if each.startswith("data:image"))
    assert Image.open(io.BytesIO(base64.b64decode(photo.partition(",")[2]))).size == (1200, 800)
    assert {f"legend-{hero}" for hero in club.state.heroes} <= set(page.ids)
    assert {f"battle-{battle}" for battle in club.state.battles} <= set(page.ids)


def test_the_chronicle_keeps_notes_and_reports_and_leaves_out_dice_and_what_was_undone(club, exported):
    report(club, story="It never happened.")
    club.undo()
    club.organiser.add_note("Never said.")
    club.undo()
    report(club, story="The line held.", photo="0" * 24 + ".jpg")
    club.organiser.add_note("Cake was eaten.")
    club.organiser.set_player("Ann", relics=30, reason="a bribe")
    data = exported(club, "html")
    told = chapter(data, 4)
    assert all(
        words in told for words in ("The line held.", "Cake was eaten.", "a bribe", "photograph is missing")
    )
    assert b"ever happened" not in data
    assert b"Never said" not in data
    assert "May move" not in Page(data).text
    for turn, event in club.frames["events"].select("turn", "event").rows():
        assert event in chapter(data, turn)


def test_a_turn_that_is_closed_at_one_press_is_told_as_play(club, exported):
    while club.state.turn < 5 or club.state.clock.phase != "movement":
        club.organiser.close_phase(roll=True)
    told = chapter(exported(club, "html"), 5)
    assert "Events" in told
    assert "rulings" not in told


def test_the_chronicle_bears_a_jump_a_newcomer_a_wider_map_and_an_early_end(club, exported):
    club.organiser.go_to(turn=8)
    free = next(each.id for each in club.state.hexes.values() if each.owner is None and not each.impassable)
    club.organiser.add_player("Eve", "Wood Elves", capital=free)
    club.organiser.record_battle({"Ann": 2200, "Eve": 2050}, winner="Eve", turn=6)
    club.organiser.resize_map("east", 1)
    club.organiser.end_campaign("Eve")
    data = exported(club, "html")
    assert re.findall(rb'id="turn-(\d+)"', data) == [b"0", b"1", b"2", b"3", b"4", b"6", b"8"]
    assert "2050 points" in chapter(data, 6)
    assert all(words in Page(data).text for words in ("Victory goes to Eve!", "Final standings"))


def test_an_order_form_shows_a_legible_part_of_a_large_map(club, exported):
    club.organiser.resize_map("east", 30)
    club.organiser.place_army("Ann I", "AG2")
    for army in ("Ann II", "Ann III"):
        club.organiser.remove_army(army)
    ann = exported(club, "orders.html").split(b"<section>")[1]
    assert b">AG2</text>" in ann
    assert b">A2</text>" not in ann
