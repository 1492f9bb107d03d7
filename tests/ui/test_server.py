import asyncio
import io
import logging
import socket
import webbrowser
from types import SimpleNamespace

import psutil
import pytest
import websocket
from PIL import Image

from campaign_kit.errors import CampaignError
from campaign_kit.ui.server import Server, network
from campaign_kit.ui.server.rights import Caller
from campaign_kit.words import say
from tests.helpers import eventually, shown_by
from tests.ui.clients import Client, get


def listening_on(server):
    sockets = psutil.Process().net_connections("tcp")
    return [each.laddr.ip for each in sockets if each.status == "LISTEN" and each.laddr.port == server.port]


def ann(server):
    return server.links.for_player(next(iter(shown_by(server).state.players)))


def test_only_this_machine_can_connect_until_phones_are_let_in(server):
    assert listening_on(server) == ["127.0.0.1"]
    server.set_lan(True)
    assert listening_on(server) == ["0.0.0.0"]
    server.set_lan(False)
    assert listening_on(server) == ["127.0.0.1"]
    server.stop()
    assert listening_on(server) == []


@pytest.mark.parametrize("lan", [False, True])
def test_a_foreign_host_or_origin_is_refused(server, lan):
    server.set_lan(lan)
    assert get(server.url, Host=f"localhost:{server.port}")[0] == 200
    for path in ("", "alive", "kit/kit.css", "static/js/bokeh.min.js"):
        assert get(server.url + path, Host=f"evil.example:{server.port}")[0] == 403
    evil = f"evil.example:{server.port}"
    for headers in (
        {"origin": f"http://{evil}"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
        {"origin": f"http://{evil}", "host": evil},
    ):
        with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
            Client(server.url, **headers)


def test_sessions_cannot_be_chosen_or_embedded(server):
    assert get(f"{server.url}?bokeh-session-id=mine")[0] == 403
    assert get(f"{server.url}autoload.js")[0] == 403


def test_the_page_is_private_compressed_and_in_the_browser_s_language(server):
    _, headers, page = get(server.url, **{"Accept-Language": "de-DE,ru;q=0.8,en;q=0.5"})
    assert b' lang="ru">' in page
    assert headers["Referrer-Policy"] == "no-referrer"
    assert "frame-ancestors 'self' http://localhost:*" in headers["Content-Security-Policy"]
    assert get(server.url, **{"Accept-Encoding": "gzip"})[1]["Content-Encoding"] == "gzip"
    assert get(f"{server.url}styles/server/web.py")[0] == 404


def test_who_gets_which_rights(server):
    def rights(local, key):
        found = server.rights(Caller(local, key))
        return found.host, found.organiser, found.player

    player, deputy, host = ann(server), server.links.add_organiser("Olga"), server.host.key
    watcher = (False, None, None)
    assert rights(True, host) == (True, "", None)
    assert (
        rights(True, "")
        == rights(True, "wrong")
        == rights(False, "")
        == rights(False, deputy.token)
        == watcher
    )
    server.set_lan(True)
    assert rights(True, host) == (True, "", None)
    assert rights(True, "") == rights(False, host) == rights(False, "ключ") == watcher
    assert rights(False, player.token) == (False, None, player.player)
    assert rights(False, deputy.token) == (False, "Olga", None)
    assert rights(False, server.links.for_player(999).token) == watcher


def test_guarded_handlers_refuse_other_people(server, join):
    server.set_lan(True)
    for key in ("", ann(server).token):
        assert join(key).press("lan")["problem"] == say("kit.organiser_only")
    assert join(server.links.add_organiser("Olga").token).press("close")["problem"] == say("kit.host_only")
    assert server.lan and shown_by(server) is not None


def test_the_tab_that_lets_phones_in_keeps_its_rights_and_shutting_them_out_promotes_nobody(server, join):
    host = join()
    assert "problem" not in host.press("lan", on="on")
    watcher = join("")
    assert "problem" not in host.press("lan")
    for client in (watcher, join("")):
        assert client.press("lan", on="on")["problem"] == say("kit.organiser_only")
    assert not server.lan


def test_revoking_a_link_stops_its_open_tab(server, join):
    link = ann(server)
    client = join(link.token)
    assert "problem" not in client.press("roll")
    server.links.revoke(link)
    client.until("reload")
    assert "problem" in client.press("roll")
    assert ">watcher<" in join(link.token).html


def test_only_the_host_sees_the_start_page(server, join):
    server.set_lan(True)
    watcher, host = join(""), join(server.host.key)
    host.press("close")
    watcher.until("reload")
    hint = say("server.nothing_open_hint")
    assert hint in join("").html
    assert hint not in join(server.host.key).html


def test_routes_check_rights_and_keep_tokens_out_of_logs(server, caplog):
    caplog.set_level(logging.DEBUG)
    server.set_lan(True)
    key, player = server.host.key, ann(server).token
    assert get(f"{server.url}sampler/7?key={key}&language=ru")[::2] == (200, b"7 ru")
    assert get(f"{server.url}sampler/7?key={player}")[0] == 403
    assert get(f"{server.url}sampler/13?key={key}")[0] == 500
    assert get(f"{server.url}kit/../x?key={key}")[0] == 403
    assert get(f"{server.url}nowhere?key={key}&bad=%ff")[0] == 400
    Client(server.organiser_url).close()
    assert "unlucky" in caplog.text
    assert key not in caplog.text and player not in caplog.text


def test_pictures_are_served_and_other_files_are_not(server, campaign):
    Image.new("RGB", (4, 4)).save(data := io.BytesIO(), "PNG")
    campaign.organiser.set_picture(data.getvalue())
    name = campaign.state.about.picture.file
    status, headers, _ = get(f"{server.url}pictures/{name}")
    assert status == 200 and headers["Content-Type"].startswith("image/")
    for path in ("../journal.sqlite", "..%2Fjournal.sqlite", ".."):
        assert get(f"{server.url}pictures/{path}")[0] == 404


def test_a_busy_port(server, tmp_path, monkeypatch):
    with pytest.raises(CampaignError, match=f"Port {server.port} is in use"):
        Server(None, home=tmp_path, port=server.port)
    monkeypatch.setattr(network, "DEFAULT_PORT", server.port)
    second = Server(None, home=tmp_path)
    second.stop()
    assert second.port != server.port


def test_addresses_come_from_the_interfaces_likeliest_first(monkeypatch):
    known = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "10.0.0.2", "wlan0": "192.168.1.5"}
    entries = {name: [SimpleNamespace(family=socket.AF_INET, address=ip)] for name, ip in known.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {"eth0": SimpleNamespace(isup=False)})
    assert network.lan_addresses() == ["192.168.1.5", "172.17.0.1"]
    assert network.is_own_name("192.168.1.5", lan=True)
    assert not network.is_own_name("192.168.1.5", lan=False)


def test_run_opens_the_organiser_s_link_and_stops_on_ctrl_c(server, monkeypatch):
    def ctrl_c(seconds):
        raise KeyboardInterrupt

    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    monkeypatch.setattr("campaign_kit.ui.server.time", SimpleNamespace(sleep=ctrl_c))
    server.run()
    eventually(lambda: opened == [server.organiser_url])
    assert not server.running


def test_a_server_that_has_hung_up_on_its_tabs_does_not_invite_them_to_reload(server):
    assert get(server.url + "alive")[0] == 204
    asyncio.run_coroutine_threadsafe(server._web.close_sessions(), server._loop).result()
    assert get(server.url + "alive")[0] == 503
