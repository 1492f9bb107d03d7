"""A player's link is a person's, whatever becomes of his empire or its id."""

import json
import shutil

from campaign_kit import Campaign
from campaign_kit.storage.links import Links
from tests.helpers import eventually, store_of
from tests.ui.screens import ids, play_until


def links_of(campaign):
    return Links(campaign.folder, holders=store_of(campaign).holders)


def test_it_follows_a_rename_but_not_a_hand_over_or_its_undoing(campaign):
    links, boris = links_of(campaign), ids(campaign)["Boris"]
    first = links.for_player(boris)
    campaign.organiser.set_player("Boris", name="Borya")
    assert links.find(first.token) == first
    campaign.organiser.hand_over("Borya", "Borya")  # a namesake
    heir = links.for_player(boris)
    assert (links.find(first.token), links.find(heir.token)) == (None, heir)
    campaign.undo()
    assert (links.find(first.token), links.find(heir.token)) == (first, None)


def test_a_newcomer_does_not_get_one_that_a_restore_left_behind(campaign):
    play_until(campaign, 2, "citadel")
    campaign.organiser.add_player("Fay", "Ogres")
    ann, fay = (links_of(campaign).for_player(ids(campaign)[name]) for name in ("Ann", "Fay"))
    campaign.close()
    (campaign.folder / "journal.sqlite").unlink()
    with Campaign.restore(campaign.folder, "turn-1") as restored:
        restored.organiser.add_player("Gus", "Ogres")
        assert ids(restored)["Gus"] == fay.player
        assert [links_of(restored).find(each.token) for each in (ann, fay)] == [ann, None]


def test_one_of_format_1_works_until_the_empire_changes_hands(campaign):
    campaign.close()
    old = [{"token": name, "player": player} for name, player in ids(campaign).items()]
    (campaign.folder / "private").mkdir(exist_ok=True)
    (campaign.folder / "private/links.json").write_text(json.dumps(old))
    with Campaign.open(campaign.folder) as opened:
        opened.organiser.hand_over("Boris", "Fay")
        assert [name for name in ids(campaign) if links_of(opened).find(name)] == ["Ann", "Clara"]


def test_it_outlives_a_folder_that_is_deleted_while_served(campaign, server, screen, machine_home, tmp_path):
    link, organiser = server.links.for_player(ids(campaign)["Ann"]), screen()
    campaign.folder.rename(tmp_path / "bin")
    eventually(lambda: list(machine_home.glob("rescued/*/journal.sqlite")))
    shutil.rmtree(tmp_path / "bin")
    assert [each.name for each in Campaign.backups(campaign.folder)] == ["open"]
    assert Campaign.restore(campaign.folder, "open") is campaign
    organiser.open("log").press("add_note", {"note": "Still here"})
    eventually(lambda: links_of(campaign).find(link.token))
    assert (campaign.folder / "tables/events.csv").exists()
