from contextlib import nullcontext
from pathlib import Path

import polars as pl
import pytest
from msgspec.structs import replace

from campaign_kit.rules.core.messages import Message, Text
from campaign_kit.rules.core.records import Battle, Bonus, Deed, Force, Hex, Item, Player, Side, Unit
from campaign_kit.rules.core.state import State
from campaign_kit.rules.core.tables import Note
from campaign_kit.storage import files, flat_tables
from campaign_kit.storage.store import Store
from campaign_kit.storage.table_files import shipped_tables
from tests.helpers import eventually
from tests.storage.made_up import ORGANISER, advance, end_turn, play, rolled

PROMISED = {
    "players": "player race colour relics ally enemy",
    "hexes": "hex terrain owner building",
    "armies": "army player hero hex",
    "heroes": "hero player status story",
    "rosters": "player army unit models points named",
    "rolls": "revision turn phase player reason dice typed_in undone",
    "battles": "battle turn hex player agreed bonus fielded result",
    "standings": "turn player hexes relics",
    "ownership": "turn hex owner building",
    "events": "turn player roll event event_ru",
    "injuries": "turn player hero roll injury opponent battle",
    "items": "turn player item worth hero lost",
    "mines": "turn player hex roll outcome points relics",
}


@pytest.fixture
def war(store):
    row = Note(Text("Gold", "Золото"))
    ann = Side(1, 0, army=3, result="win", force=Force(2000, (Bonus(Message("x"), 300),), (), 2250))
    boris = Side(2, 1, result="loss", force=Force(2000, (), (), 2000))
    play(
        store,
        [rolled(1, "Ann", 4, 2)],
        units={7: Unit(7, 3, "=1+1", 20, 90.5, place=1), 8: Unit(8, 3, "Rats", 40, 200, named=True)},
        battles={9: Battle(9, 1, 1, (ann, boris), "B2", status="fought", agreed=2000)},
        items={10: Item(10, 1, "Fang", 50, 1, hero=5)},
        deeds={
            11: Deed(11, 1, "event", 1, row, 42),
            12: Deed(12, 1, "mine", 2, row, 5, amount=100, hex="C3"),
            13: Deed(13, 1, "injury", 1, row, 3, hero=5, other=2, battle=9),
        },
    )
    end_turn(store)
    return store


def test_the_files_hold_the_campaign_under_present_names(war):
    play(war, players={1: replace(war.state.players[1], name="Anna")}, hexes={"A1": Hex("A1", owner=2)})
    war.close()
    tables = {name: pl.read_parquet(war.folder / f"{name}.parquet") for name in PROMISED}
    rows = {name: tables[name].select(columns.split()).rows() for name, columns in PROMISED.items()}
    assert rows.pop("hexes")[0] == ("A1", "plains", "Борис", None)
    assert rows.pop("ownership")[:2] == [(1, "A1", "Anna", "capital"), (1, "A2", None, None)]
    assert rows == {
        "players": [
            ("Anna", "Skaven", "#aa0000", 0, None, "Борис"),
            ("Борис", "Orcs", "#00aa00", 0, None, None),
        ],
        "armies": [("Anna I", "Anna", "Snik", "A1"), ("Борис II", "Борис", None, None)],
        "heroes": [("Snik", "Anna", "active", None)],
        "rosters": [("Anna", "Anna I", "Rats", 40, 200, True), ("Anna", "Anna I", "=1+1", 20, 90.5, False)],
        "rolls": [(1, 1, "events", "Anna", "event", [4, 2], False, False)],
        "battles": [
            (1, 1, "B2", "Anna", 2000, 300, 2250, "win"),
            (1, 1, "B2", "Борис", 2000, 0, 2000, "loss"),
        ],
        "standings": [(1, "Anna", 1, 0), (1, "Борис", 1, 0)],
        "events": [(1, "Anna", 42, "Gold", "Золото")],
        "injuries": [(1, "Anna", "Snik", 3, "Gold", "Борис", 1)],
        "items": [(1, "Anna", "Fang", 50, "Snik", False)],
        "mines": [(1, "Борис", "C3", 5, "Gold", 100, 0)],
    }
    assert tables["battles"]["opponent"].to_list() == ["Борис", "Anna"]
    assert all(tables[name].equals(war.frames[name]) for name in PROMISED)


def test_empty_tables_have_the_same_types(war, tmp_path):
    Store.create(tmp_path / "empty", State()).close()
    for name, frame in war.frames.items():
        empty = pl.read_parquet(tmp_path / "empty" / f"{name}.parquet")
        assert (empty.height, empty.schema) == (0, frame.schema)
        assert pl.Null not in frame.dtypes


def test_undone_dice_stay_and_do_not_pass_to_the_next_holder_of_an_id(store):
    play(store, [rolled(7, "Eve", 6)], players={7: Player(7, "Eve", "Elves", "#000000", 3)})
    store.undo(ORGANISER)
    assert store.frames["rolls"].select("player", "undone").rows() == [("Eve", True)]
    play(store, [rolled(7, "Max", 1)], players={7: Player(7, "Max", "Elves", "#000000", 3)})
    assert store.frames["rolls"].select("player", "undone").rows() == [("Eve", True), ("Max", False)]


def test_only_tables_whose_inputs_changed_are_built_again(war):
    before = {name: war.frames.built(name, war.history) for name in war.frames}
    play(war, players={1: replace(war.state.players[1], relics=3)})
    assert [name for name in before if war.frames.built(name, war.history) is not before[name]] == ["players"]


def test_editing_a_frame_does_not_reach_the_campaign(store):
    store.frames["players"].drop_in_place("race")
    assert "race" in store.frames["players"].columns


def test_the_files_follow_an_action_without_closing(store):
    advance(store)
    eventually(lambda: pl.read_parquet(store.folder / "rolls.parquet").height == 1)


def test_opening_mends_stale_missing_and_damaged_files_and_leaves_the_rest(war):
    stale = pl.read_parquet(war.folder / "rolls.parquet")
    advance(war)
    war.close()
    stale.write_parquet(war.folder / "rolls.parquet")
    (war.folder / "hexes.parquet").unlink()
    (war.folder / "battles.parquet").write_bytes(b"PAR1")
    untouched = (war.folder / "players.parquet").stat()
    reopened = Store.open(war.folder)
    assert all(pl.read_parquet(war.folder / f"{name}.parquet").equals(war.frames[name]) for name in PROMISED)
    assert (war.folder / "players.parquet").stat().st_ino == untouched.st_ino
    reopened.close()


def test_a_table_that_cannot_be_written_is_a_warning_and_is_tried_again(store, monkeypatch):
    monkeypatch.setattr(flat_tables, "_RETRY", 0.01)
    path = store.folder / "rolls.parquet"
    path.unlink()
    path.mkdir()
    advance(store)
    eventually(lambda: store.warning)
    assert store.warning.values["file"] == "rolls.parquet"
    path.rmdir()
    eventually(lambda: not store.warning)
    assert pl.read_parquet(path).height == 1


@pytest.mark.parametrize(("refusals", "content"), [(3, b"new"), (99, b"old")])
def test_a_rename_waits_for_a_reader_and_leaves_no_draft(tmp_path, monkeypatch, refusals, content):
    path, held, rename = tmp_path / "table", iter(range(refusals)), Path.replace
    path.write_bytes(b"old")

    def as_on_windows(source, target):
        if next(held, None) is not None:
            raise PermissionError
        rename(source, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    monkeypatch.setattr(files, "_PAUSES", (0,) * 5)
    with nullcontext() if content == b"new" else pytest.raises(PermissionError):
        files.write_atomically(path, b"new")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [content]


def test_a_battle_still_to_be_fought_shows_what_would_be_fielded(store):
    sides = (Side(1, 0, bonus=900), Side(2, 1))
    play(store, tables=shipped_tables())
    play(store, battles={7: Battle(7, 1, 1, sides), 8: Battle(8, 2, 1, sides, status="agreed", agreed=2000)})
    assert store.frames["battles"].select("agreed", "bonus", "fielded", "result").rows() == [
        (None, None, None, None),
        (None, None, None, None),
        (2000, 900, 2500, None),
        (2000, 0, 2000, None),
    ]
