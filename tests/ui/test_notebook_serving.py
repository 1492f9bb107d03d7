import socket
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import panel as pn
import pytest

from campaign_kit import Campaign, CampaignError

fetch = build_opener(ProxyHandler({})).open


def is_up(url):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", urlsplit(url).port)) == 0


def test_cells_run_twice_share_one_server_until_the_campaign_is_closed(campaign):
    served = campaign.serve(port=0)
    assert Campaign.open(campaign.folder).serve().url == served.url
    assert served.url in served._repr_html_()
    with fetch(served.link("ann")) as page:
        assert "<title>club</title>" in page.read().decode()
    campaign.close()
    assert not is_up(served.url)
    with pytest.raises(CampaignError, match="closed"):
        campaign.dashboard()


def test_a_notebook_that_cannot_show_panel_gets_the_dashboard_in_a_frame(campaign, monkeypatch):
    monkeypatch.setattr("campaign_kit.ui.notebook.extension.can_show_panel", lambda: False)
    served = campaign.serve(port=0)
    assert served.url in campaign.dashboard()._repr_mimebundle_()["text/html"]
    assert served.url in pn.Column(campaign.dashboard())[0].object


def test_the_dashboard_leaves_phones_in_and_serve_shuts_them_out(campaign, monkeypatch):
    monkeypatch.setattr("campaign_kit.ui.server.lan_addresses", lambda: ["192.168.1.7"])
    served = campaign.serve(lan=True, port=0)
    campaign.dashboard()
    assert served.lan_urls[0] in served._repr_html_()
    assert "<img" in served._repr_html_()
    assert campaign.serve().lan_urls == served.lan_urls == []


def test_a_busy_port_leaves_the_server_be_and_a_free_one_moves_it(campaign):
    first = campaign.serve(port=0)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(CampaignError, match=str(port)):
            campaign.serve(port=port)
    assert is_up(first.url)
    moved = campaign.serve(port=port)
    assert (is_up(first.url), is_up(moved.url), urlsplit(moved.url).port) == (False, True, port)
    moved.stop()
    assert not is_up(moved.url)
    assert campaign.roll().player == "Ann"
