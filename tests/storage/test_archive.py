import io
import shutil
import zipfile
from pathlib import Path

import polars as pl
import pytest
from PIL import Image

from campaign_kit.errors import CampaignError
from campaign_kit.storage import archive as limits
from campaign_kit.storage.archive import archive, unpack
from campaign_kit.storage.pictures import keep_picture, picture_bytes
from campaign_kit.storage.store import Store
from tests.helpers import zipped
from tests.storage.made_up import advance


def test_a_campaign_travels_whole_and_its_secrets_stay(store, tmp_path):
    for name in ("tables/events.csv", "private/tokens.json", "private/events.csv"):
        (store.folder / name).parent.mkdir(exist_ok=True)
        (store.folder / name).write_text(name, encoding="utf-8")
    Image.new("RGB", (4, 4)).save(photo := io.BytesIO(), "PNG")
    picture = keep_picture(store.folder, photo.getvalue())
    advance(store)
    data = archive(store)
    with zipfile.ZipFile(io.BytesIO(data)) as file:
        tables = {f"{name}.parquet" for name in store.frames}
        assert set(file.namelist()) == {"journal.sqlite", "tables/events.csv", f"pictures/{picture}", *tables}
        assert pl.read_parquet(file.read("rolls.parquet")).height == 1
    unpack(data, copy := tmp_path / "copy")
    assert Store.open(copy, read_only=True).entries == store.entries
    assert picture_bytes(copy, picture) == picture_bytes(store.folder, picture)
    assert (copy / "tables/events.csv").read_text(encoding="utf-8") == "tables/events.csv"
    assert pl.read_parquet(copy / "rolls.parquet").height == 1
    with pytest.raises(CampaignError, match="already holds a campaign"):
        unpack(data, copy)


def test_a_folder_zipped_by_hand_opens_without_its_secrets(store, tmp_path):
    store.close()
    (store.folder / "private").mkdir()
    (store.folder / "private/tokens.json").touch()
    made = shutil.make_archive(str(tmp_path / "club"), "zip", tmp_path, store.folder.name)
    unpack(Path(made).read_bytes(), tmp_path / "copy")
    assert Store.open(tmp_path / "copy", read_only=True).state == store.state
    assert not (tmp_path / "copy/private").exists()


def test_a_bad_zip_is_named_and_nothing_lands(store, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MEGABYTES", 1)
    monkeypatch.setattr(limits, "FILES", 20)
    good = {"journal.sqlite": (store.folder / "journal.sqlite").read_bytes()}
    whole = zipped(good)
    escapes = ("../out.csv", "tables/../../out.csv", f"{tmp_path}/out.csv", "C:out.csv", "..\\out.csv")
    for data, why in [
        (b"", "not a zip"),
        (whole[:-30], "not a zip"),
        (whole[:100] + bytes(50) + whole[150:], "damaged"),
        (zipped({"notes.txt": "hello"}), "not a campaign"),
        (zipped({"journal.sqlite": good["journal.sqlite"][:5000]}), "journal in this zip file is damaged"),
        (zipped({**good, "tables/events.csv": bytes(2**21)}), "at most 1 MB"),
        (zipped({**good, **{str(number): "" for number in range(20)}}), "20 files"),
        *((zipped({**good, name: "x"}), "points outside") for name in escapes),
    ]:
        with pytest.raises(CampaignError, match=why):
            unpack(data, tmp_path / "copy")
        assert list(tmp_path.iterdir()) == [store.folder]
