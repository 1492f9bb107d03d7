import json
from io import BytesIO

import pytest
from PIL import Image

from campaign_kit import Campaign, CampaignError
from campaign_kit.rules.core.layouts import layout_of
from campaign_kit.storage import map_files, store
from campaign_kit.storage.map_files import read_map
from campaign_kit.storage.pictures import picture_bytes

PLAYERS = {"Ann": "Skaven", "Boris": "Dwarfs"}


def a_map(*hexes, **more):
    return json.dumps(
        {"format": "campaign-kit map", "version": 1, "hexes": hexes, **more}, ensure_ascii=False
    )


@pytest.fixture
def campaign(tmp_path):
    picture = BytesIO()
    Image.new("RGBA", (40, 30), (200, 10, 10, 128)).save(picture, "PNG")
    with Campaign.create(tmp_path / "old", PLAYERS, seed=1, house_rules={"sieges": True}) as campaign:
        organiser = campaign.organiser
        organiser.new_map(10, 8, shape="hexagon")
        organiser.set_site("E4", "Чёрный утёс", note="Hard to take", effects="defence 3; battle_note")
        organiser.set_hex("E2 E7", start=True, impassable=False)
        organiser.set_picture(picture.getvalue(), rotation=2.5)
        organiser.set_capital("Ann", "E2")
        yield campaign


def test_a_saved_map_needs_nothing_else(campaign, tmp_path):
    campaign.organiser.save_map(file := tmp_path / "club.map.json")
    with Campaign.create(tmp_path / "new", PLAYERS, map=file) as new:
        assert layout_of(new.state) == layout_of(campaign.state)
        assert picture_bytes(new.folder, new.state.about.picture.file).startswith(b"\x89PNG")
        assert not any(place.owner for place in new.state.hexes.values())
    with Campaign.create(tmp_path / "other", PLAYERS) as other:
        other.organiser.load_map(file)
        assert layout_of(other.state) == layout_of(campaign.state)
        assert picture_bytes(other.folder, other.state.about.picture.file)


def test_next_years_campaign_starts_from_this_one(campaign, tmp_path):
    campaign.organiser.set_row("victor", "1 to 6", name="Ours")
    campaign.organiser.add_player("Eve", "Empire")
    campaign.organiser.remove_player("Boris")
    with Campaign.create(tmp_path / "new", like=campaign, house_rules={"seasons": 2}) as new:
        assert (layout_of(new.state), new.state.tables) == (layout_of(campaign.state), campaign.state.tables)
        assert (new.state.rules.sieges, new.state.rules.seasons, new.revision) == (True, 2, 0)
        was = [
            (each.name, each.race, each.colour) for each in campaign.state.players.values() if not each.left
        ]
        assert [(each.name, each.race, each.colour) for each in new.state.players.values()] == was
        assert b"Ours" in (new.folder / "tables" / "victor.csv").read_bytes()


def test_nothing_is_left_if_the_tables_cannot_be_written(tmp_path, monkeypatch):
    write = store.write_atomically

    def full_disk(path, data, durable):
        if path.name == "mines.csv":
            raise OSError(28, "No space left on device")
        write(path, data)

    monkeypatch.setattr(store, "write_atomically", full_disk)
    with pytest.raises(CampaignError):
        Campaign.create(tmp_path / "new", PLAYERS)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_it_reads_as_notepad_saves_it(encoding):
    (plot,) = read_map(a_map({"hex": "b7", "site": "Утёс"}).encode(encoding)).layout.plots
    assert (plot.hex, plot.site) == ("B7", "Утёс")


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "not a map"),
        ('{"format": "other", "version": 1}', "not a map"),
        (a_map({"hex": "A1"})[:-3], "damaged"),
        (a_map({"hex": "A1"}, version=3, novelty=1), "newer"),
        (a_map(), "at least one hex"),
        (a_map({"hex": "A1"}, {"hex": "a1"}), "A1 twice"),
        (a_map({"hex": "A1"}, {"hex": "7"}), "Hex number 2 .* not a hex"),
        (a_map({"hex": "A1", "terrain": "lava"}), "Hex number 1 .*lava"),
        (a_map({"hex": "A1", "terain": "hills"}), "terain"),
        (a_map({"hex": "A1", "site": "X", "effects": "relics 1"}), "works only in"),
        (a_map({"hex": "ZZ999"}), "at most 100 columns"),
        (a_map(*[{"hex": "A1"}] * 5001), "at most 5000"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_file_is_refused_with_its_cause(text, why):
    with pytest.raises(CampaignError, match=why):
        read_map(text.encode())


def test_an_oversized_or_missing_file_is_refused(tmp_path, monkeypatch):
    with pytest.raises(CampaignError, match="nowhere"):
        read_map(tmp_path / "nowhere")
    monkeypatch.setattr(map_files, "_FORMAT", map_files._FORMAT._replace(megabytes=1))
    with pytest.raises(CampaignError, match="at most 1 MB"):
        read_map(b" " * (2**20 + 1))
