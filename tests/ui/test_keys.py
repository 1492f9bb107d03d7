"""Who is let in, by which way they came."""

import http.client
import re
import socket

import pytest
import websocket

from campaign_kit import CampaignError
from campaign_kit.ui.server.network import public_address
from campaign_kit.words import say
from tests.ui.clients import Client, get
from tests.ui.screens import Screen

PUBLIC = "https://war.example.org"
PROXIED = {"Host": "war.example.org", "X-Forwarded-For": "203.0.113.9"}
SIGNS = [
    {name: "203.0.113.9"} for name in ("X-Forwarded-For", "Forwarded", "Via", "X-Real-IP", "CF-Connecting-IP")
]


def test_a_keyless_visitor_on_the_laptop_watches_and_is_told_where_the_link_is(server, join):
    watcher, host = Screen(join("", view="")), Screen(join(view=""))
    hint = say("server.where_the_link_is")
    assert hint in watcher.text and hint not in host.text
    assert not watcher.controls("open_tab", tab="organiser")
    assert watcher.forge(0, "to_start_page", {})["problem"] == say("kit.host_only")


def test_only_the_hosts_key_is_remembered_and_a_key_in_the_address_comes_first(server):
    player = server.links.for_player(next(iter(server.keeper.state.players)))
    assert "Set-Cookie" not in get(server.link_url(player))[1]
    cookie = get(server.organiser_url)[1]["Set-Cookie"]
    assert "HttpOnly" in cookie and "SameSite=Strict" in cookie
    remembered = {"Cookie": cookie.split(";")[0]}
    assert get(f"{server.url}sampler/7", **remembered)[0] == 200
    assert get(f"{server.url}sampler/7?key=", **remembered)[0] == 403
    assert get(f"{server.url}sampler/7", **remembered, **SIGNS[0])[0] == 403


def test_a_script_on_the_laptop_gets_the_zip_until_others_have_been_let_in(server):
    zipped = f"{server.url}campaign.zip"
    assert get(zipped)[2].startswith(b"PK")
    assert get(f"{server.url}sampler/7")[0] == get(f"{zipped}?key=wrong")[0] == 403
    for sign in (*SIGNS, {"Host": "localhost:1"}):
        assert get(zipped, **sign)[0] == 403
    with socket.create_connection(("127.0.0.1", server.port)) as bare_nginx:
        bare_nginx.sendall(f"GET /campaign.zip HTTP/1.0\r\nHost: 127.0.0.1:{server.port}\r\n\r\n".encode())
        answer = http.client.HTTPResponse(bare_nginx)
        answer.begin()
        assert answer.status == 403
    assert get(zipped)[0] == 200
    server.set_lan(True)
    server.set_lan(False)
    assert get(zipped)[0] == 403
    assert get(f"{zipped}?key={server.host.key}")[0] == 200


def test_at_a_public_address_everything_needs_a_link_and_the_hosts_key_is_none(server):
    assert get(server.url, **PROXIED)[0] == 403
    server.set_public_url(PUBLIC)
    watching, deputy = server.links.for_watchers(), server.links.add_organiser("Olga")
    assert server.watch_url() == f"{PUBLIC}/?key={watching.token}"
    for path in ("", "share/post.txt", "campaign.zip", "pictures/x.jpg", "sheet/1"):
        for key, headers in (("", {}), ("", PROXIED), (server.host.key, PROXIED)):
            status, _, body = get(f"{server.url}{path}?key={key}", **headers)
            assert status == 403 and b"club" not in body
    assert get(f"{server.url}share/post.txt?key={watching.token}", **PROXIED)[0] == 200
    assert get(f"{server.url}campaign.zip?key={watching.token}", **PROXIED)[0] == 403
    assert get(f"{server.url}campaign.zip?key={deputy.token}", **PROXIED)[0] == 200
    assert get(f"{server.url}campaign.zip?key={server.host.key}")[0] == 200
    assert get(f"{server.url}?key={deputy.token}", Host="other.example.org")[0] == 403
    # A tunnel that hides itself still passes on the browser's Origin.
    for key, origin in ((server.host.key, PUBLIC), (deputy.token, "http://war.example.org")):
        with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
            Client(f"{server.url}?key={key}", origin=origin)
    tab = Client(f"{server.url}?key={watching.token}", origin=PUBLIC)
    server.links.revoke(watching)
    tab.until("reload")
    tab.close()
    assert get(f"{server.url}?key={watching.token}", **PROXIED)[0] == 403


def test_a_pages_token_opens_one_socket_and_a_made_up_one_none(server):
    token = re.search(r'"token":\s*"([^"]+)"', get(server.organiser_url)[2].decode())[1]

    def connect(token):
        return websocket.create_connection(f"ws://127.0.0.1:{server.port}/ws", subprotocols=["bokeh", token])

    first = connect(token)
    first.recv()
    for bad in (token, token[:-4] + "AAAA", "nonsense"):
        with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
            connect(bad)
    first.shutdown()


def test_from_python_the_links_are_public(campaign):
    served = campaign.serve(port=0, public_url=PUBLIC)
    assert served.link("Ann").startswith(f"{PUBLIC}/?key=") and served.link() != served.link("Ann")
    assert served.link() in served._repr_html_()
    campaign.dashboard()
    assert served.link().startswith(PUBLIC)
    campaign.serve()
    assert served.link() == served.url.partition("?")[0]


def test_a_public_address_is_written_as_browsers_write_it():
    assert public_address(" HTTPS://War.Example.org:443") == f"{PUBLIC}/"
    assert public_address("https://война.рф:8443/") == "https://xn--80advqd.xn--p1ai:8443/"


@pytest.mark.parametrize(
    "url",
    [
        "",
        "war.org",
        "http://war.org",
        "https://",
        "https://war.org/club",
        "https://war.org:x",
        "https://a b",
        7,
    ],
)
def test_what_is_no_public_address_is_refused(url):
    with pytest.raises(CampaignError, match="begins with https://"):
        public_address(url)
