import base64
import io

import openpyxl
import pytest

from campaign_kit.publish.legends import cards_of
from campaign_kit.rosters import read_roster
from campaign_kit.rules.badlands.actions import NameHero
from campaign_kit.rules.badlands.edits.items import HandItem
from campaign_kit.rules.core.actions import ChooseUnit
from campaign_kit.rules.core.edits.rosters import EditUnit, RemoveUnit
from campaign_kit.rules.core.listings import Listing
from campaign_kit.words import LANGUAGES, say
from tests.rules.edits.mustered import HOSTILE, Muster
from tests.ui.clients import get


@pytest.fixture
def war():
    war = Muster().bring(*(Listing(name, 1, 10) for name in HOSTILE), army="Ann II").arm("Ann II", 30)
    return war.do(HandItem(*war.state.items, None)).clash()


@pytest.fixture
def campaign(war, tmp_path):
    with war.saved(tmp_path / "club") as campaign:
        yield campaign


@pytest.fixture
def enter(join, server, war):
    """A tab of this player's, or a watcher's, showing Ann's army of this number."""
    server.set_lan(True)

    def enter_(name, army=1):
        client = join(server.links.for_player(war.id(name)).token if name else "", view="")
        client.press("open_tab", tab="armies")
        tab = view_with(client, "choose_player")
        client.press("choose_player", view=tab, player=war.id("Ann"))
        client.press("open_page", view=tab, tab=army)
        return client

    return enter_


def view_with(client, text):
    return max(int(number) for number, html in client.views.items() if text in html)


@pytest.mark.parametrize("name", ["Boris", None])
def test_others_only_read_and_a_forged_press_is_refused(enter, campaign, war, name):
    client, before = enter(name), campaign.revision
    editor = view_with(client, 'id="roster"')
    assert "Old Guard" in client.views[str(editor)] and 'data-do="edit"' not in client.html
    assert client.press("edit", view=editor, unit=war.unit("Cannon").id, field="points", points="1")[
        "problem"
    ]
    assert campaign.revision == before


def test_names_are_plain_text_in_the_page_and_in_exported_files(enter):
    client = enter("Boris", army=2)
    assert "&lt;img src=x" in client.html and "<img src=x" not in client.html
    files = {
        kind: base64.b64decode(
            client.press("export", view=view_with(client, "&lt;img"), kind=kind)["file"]["data"]
        )
        for kind in ("csv", "xlsx")
    }
    assert b"\n=1+1" not in files["csv"] and b'\n"=1+1' not in files["csv"]
    cell = openpyxl.load_workbook(io.BytesIO(files["xlsx"])).active["A3"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")
    assert [tuple(unit.name for unit in read_roster(data).units) for data in files.values()] == [HOSTILE] * 2


def test_a_preview_that_is_out_of_date_is_not_applied(enter, campaign, war):
    client = enter("Ann")
    importer = view_with(client, "read_cells")
    cells = "\tUnit\tModels\tPoints\tNotes\n" + "".join(f"\tMiners\t5\t60\t{'x' * 200}\n" for _ in range(60))
    assert "problem" not in client.press("read_cells", view=importer, cells=cells)
    seen = client.views[str(importer)].split('name="seen" value="')[1].split('"')[0]
    campaign.do(EditUnit(war.unit("Cannon").id, "points", 1))
    assert "just changed" in client.press("confirm", view=importer, seen=seen)["problem"]
    assert len(campaign.state.roster(war.army("Ann I").id)) == 4


def test_every_control_of_the_editor_and_the_cards_does_its_work(enter, campaign, war):
    client, army = enter("Ann", army=3), war.army("Ann III")

    def press(name, /, **values):
        assert "problem" not in client.press(name, view=view_with(client, f'data-do="{name}"'), **values)
        return [(unit.name, unit.points, unit.named) for unit in campaign.state.roster(army.id)]

    for name in ("Thane", "Miners", "Runesmith"):
        press("add", army=army.id, name=name, points="1 250")
    thane, miners, smith = (unit.id for unit in campaign.state.roster(army.id))
    press("toggle", unit=thane)
    press("make_regiment", unit=miners, legend="Moles")
    press("tie", unit=thane, hero=army.hero)
    press("unname", unit=miners)
    press("shift", unit=thane, places=1)
    assert press("remove", unit=smith) == [("Miners", 1250, False), ("Thane", 1250, True)]
    press("toggle", unit=miners)
    assert press("transfer", unit=miners, army=war.army("Ann I").id) == [("Thane", 1250, True)]

    press("open_page", tab=0)
    press("make_hero", army=army.id, name="Spare", story="")
    press("dismiss", hero=max(campaign.state.heroes))
    press("edit_hero", id=army.hero, field="story", story="Bold.")
    press("edit_regiment", id=war.unit("Old Guard").id, field="title", title="Longbeards")
    (item,) = campaign.state.items
    press("name_item", id=item, name="Grudge")
    press("hand_item", item=item, hero=army.hero)
    cards = client.views[str(view_with(client, "armies-card"))]
    assert all(text in cards for text in ("Bold.", "Longbeards", "Receives Grudge."))
    assert "Spare" not in cards and "Items with no bearer" not in cards


def test_the_sheet_has_an_address(server, war):
    status, _, page = get(f"{server.url}sheet/{war.battle().id}?language=ru")
    assert status == 200 and "Обязаны участвовать" in page.decode()
    assert get(f"{server.url}sheet/99999?")[0] == 404


def test_cards_tell_a_heros_life_and_a_regiments():
    war = Muster().arm("Ann I", 30)
    war.do(HandItem(*war.state.items, war.hero("Ann I").id))
    war.clash().report("Ann", lost=["Ann I"], duels=["Ann I"])
    war.roll(4, of="victor").do(ChooseUnit(war.unit("Old Guard").id)).roll(2, of="injury")
    with war.finish_turn().editing() as game:
        game.edit(war.hero("Ann I"), status="active", captor=None)
    war.clash().report("Boris", lost=["Ann I"]).roll(1, of="injury").roll(1, of="death_roll")
    war.do(NameHero("Grimsson")).do(RemoveUnit(war.unit("Old Guard").id))
    cards = {
        card.hero.name if card.hero else card.unit.title: card for card in cards_of(war.state, war.id("Ann"))
    }
    told = {
        language: {
            name: [" ".join(say(w, language) for w in e.words) for e in card.history]
            for name, card in cards.items()
        }
        for language in LANGUAGES
    }
    assert told["en"]["Grim"] == [
        "Receives Sword.",
        "Victory: Ann v Boris at D2. Beaten in a duel. Struck down in the fighting.",
        "Loses Sword.",
        "Injury roll: Captured.",
        "Taken prisoner by Boris.",
        "Defeat: Ann v Boris at D2. Struck down in the fighting.",
        "Injury roll: At Death's Door.",
        "Dies at the hands of Boris's army.",
    ]
    assert told["ru"]["Grimsson"] == ["Занимает место героя Grim."]
    assert told["en"]["Old Guard"][2] == "Honour: Battle Honours."
    assert [name for name, card in cards.items() if card.gone] == ["Grim", "Old Guard"]
    assert cards["Old Guard"].record == {"win": 1, "loss": 1}
