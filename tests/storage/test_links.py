import os

import pytest

from campaign_kit.errors import CampaignError
from campaign_kit.storage import files
from campaign_kit.storage.links import Links, host_key


def test_links_outlive_a_restart_until_revoked(tmp_path):
    links = Links(tmp_path)
    ann, olga = links.for_player(1), links.add_organiser(" Olga ")
    again = Links(tmp_path)
    assert again.for_player(1) == again.find(ann.token) == ann
    assert again.organisers == [olga] and olga.organiser == "Olga"
    again.revoke(ann)
    assert Links(tmp_path).find(ann.token) is None
    assert again.for_player(1) != ann
    assert again.find("") is None
    assert ann.token not in repr(ann)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no file modes")
def test_only_the_owner_can_read_them(tmp_path):
    Links(tmp_path).for_player(1)
    assert host_key(tmp_path) == host_key(tmp_path)
    assert [file.stat().st_mode & 0o777 for file in (tmp_path / "private").iterdir()] == [0o600] * 2


def test_organisers_need_names_of_their_own(tmp_path):
    links = Links(tmp_path)
    links.add_organiser("Olga")
    for name, why in (("olga", "already has"), (" ", "empty")):
        with pytest.raises(CampaignError, match=why):
            links.add_organiser(name)


def test_a_failed_save_changes_nothing(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    links = Links(tmp_path)
    ann = links.for_player(1)
    monkeypatch.setattr(files, "write_atomically", full)
    with pytest.raises(CampaignError):
        links.revoke(ann)
    assert links.find(ann.token) == ann


def test_a_damaged_file_is_named(tmp_path):
    Links(tmp_path).for_player(1)
    (tmp_path / "private" / "links.json").write_text("[{")
    with pytest.raises(CampaignError, match=r"links\.json"):
        Links(tmp_path)
