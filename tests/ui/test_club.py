import io
import zipfile

import pytest

from campaign_kit.keeper.lookup import player_id
from campaign_kit.ui.club import ClubView
from campaign_kit.ui.kit import root_view
from campaign_kit.ui.projector import latest_throws
from tests.helpers import shown_by, store_of
from tests.ui.clients import get, move

PHONES = 1
# On its own it can be reached by anyone, so only its own checks stand in the way.
root_view("club")(ClubView)


@pytest.fixture
def tokens(server, campaign, monkeypatch):
    monkeypatch.setattr("campaign_kit.ui.server.lan_addresses", lambda: ["192.168.1.20", "10.0.0.7"])
    server.set_lan(True)
    return {each.name: server.links.for_player(each.id).token for each in campaign.state.players.values()}


def test_only_organisers_get_tokens_codes_or_the_zip(server, campaign, join, tokens):
    for key in ("", tokens["Ann"]):
        for view in ("club", "codes", "projector"):
            html = join(key, view).html
            assert "club-qr" not in html
            assert not [token for token in tokens.values() if token in html]
        client = join(key, "club")
        for name in ("allow_dice", "close", "close_to_restore"):
            assert client.press(name)["problem"]
        assert get(f"{server.url}campaign.zip?key={key}")[0] == 403
    assert (shown_by(server), campaign.revision) == (campaign, 0)
    assert join(server.host.key, "codes").html.count("club-qr") == 3
    data = get(f"{server.url}campaign.zip?key={server.host.key}")[2]
    assert "journal.sqlite" in zipfile.ZipFile(io.BytesIO(data)).namelist()


def test_a_players_link_follows_the_chosen_address_and_is_renewed(server, campaign, join, tokens):
    client, ann = join(server.host.key, "club"), player_id(campaign.state, "Ann")
    client.press("show_code", view=PHONES, player=ann)
    client.press("use_address", view=PHONES, address=f"http://10.0.0.7:{server.port}/")
    assert f"http://10.0.0.7:{server.port}/?key={tokens['Ann']}" in client.html
    client.press("revoke", view=PHONES, player=ann)
    assert server.links.find(tokens["Ann"]) is None
    assert server.links.for_player(ann).token in client.html


def test_a_named_organiser_is_named_in_the_journal_and_cannot_close(server, campaign, join, tokens):
    host = join(server.host.key, "club")
    host.press("add_organiser", view=PHONES, organiser="Olga")
    assert host.press("add_organiser", view=PHONES, organiser="olga")["field"] == "organiser"
    olga = join(server.links.organisers[0].token, "club")
    olga.press("allow_dice")
    assert not campaign.state.rules.players_type_dice
    assert store_of(campaign).entries[-1].author.name == "Olga"
    assert server.host.key not in olga.html
    assert olga.press("close")["problem"]
    host.press("revoke", view=PHONES, organiser="Olga")
    assert server.links.organisers == []


def test_closing_to_restore_leads_to_the_campaigns_backups(server, join):
    join(view="club").press("close_to_restore")
    assert "Backups of “club”" in join().html


def test_the_projector_leaves_out_undone_dice(campaign):
    move(campaign)
    move(campaign)
    campaign.undo()
    assert [line.throw.name for line, _ in latest_throws(store_of(campaign).history)] == ["Ann"]


def test_the_projector_counts_those_whose_names_would_not_fit(join, campaign):
    campaign.organiser.set_player("Boris", name="Boris " + "of the Long Name " * 3)
    assert "Ann and 2 more" in join(view="projector").html
