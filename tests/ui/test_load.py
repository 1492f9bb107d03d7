"""What visitors can make the server do. How little it slows a press is for the benchmarks to say."""

import gzip
import http.client
import os
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from types import SimpleNamespace

import psutil
import pytest

from campaign_kit.publish.export import publication
from campaign_kit.ui.server import Server, exports, limits
from campaign_kit.words import say
from tests.helpers import eventually, keeper_of
from tests.ui.clients import get, move
from tests.ui.screens import ids, play_until


@pytest.fixture
def made(monkeypatch):
    """The exports that the other process is asked for. It waits while `made.go` is clear."""
    record = SimpleNamespace(endings=[], go=threading.Event(), process=None)
    record.go.set()
    make = exports._Printer.make

    def noted(printer, history, ending, language):
        record.endings.append(ending)
        record.process = printer._process
        assert record.go.wait(20)
        return make(printer, history, ending, language)

    monkeypatch.setattr(exports._Printer, "make", noted)
    yield record
    record.go.set()


def test_a_page_whose_socket_never_opens_leaves_nothing_behind(server):
    assert {get(server.url)[0] for _ in range(20)} == {200}
    assert not server._web.get_sessions("/")


def test_an_export_is_made_once_for_each_revision_and_language(server, campaign, made):
    play_until(campaign, 2, "movement")
    url = f"{server.url}share/chronicle.html"
    with ThreadPoolExecutor() as pool:
        pages = {page for _, _, page in pool.map(get, [url] * 4)}
    pages.add(gzip.decompress(get(url, **{"Accept-Encoding": "gzip"})[2]))
    assert (pages, made.endings) == ({publication(keeper_of(campaign), "html", "en")}, ["html"])
    first = made.process
    campaign.organiser.add_note("A comet")
    assert b"A comet" in get(url)[2]
    assert b'lang="ru"' in get(f"{url}?language=ru")[2]
    assert len(made.endings) == 3 and made.process is first
    first.kill()
    first.wait()
    assert get(f"{server.url}share/post.txt")[0] == 200
    server.stop()
    assert not psutil.pid_exists(made.process.pid)


def test_the_map_downloads_as_geojson(server, made):
    assert b"FeatureCollection" in get(f"{server.url}share/map.geojson")[2]


def test_the_workbooks_memory_is_given_back_at_once(server, made):
    assert get(f"{server.url}share/tables.xlsx")[2].startswith(b"PK")
    assert not psutil.pid_exists(made.process.pid)


def test_an_export_that_nobody_waits_for_is_given_up(server, made):
    made.go.clear()
    connection = http.client.HTTPConnection("127.0.0.1", server.port)
    connection.request("GET", "/share/map.png")
    eventually(lambda: made.endings)
    connection.close()
    eventually(lambda: not psutil.pid_exists(made.process.pid))
    assert server._web.downloads == 0
    made.go.set()
    assert get(f"{server.url}share/post.txt")[0] == 200


def test_watchers_and_a_single_link_cannot_take_every_tab(server, campaign, join, monkeypatch):
    for name, most in (("TABS", 5), ("WATCHERS_TABS", 2), ("TABS_OF_A_LINK", 2)):
        monkeypatch.setattr(limits, name, most)
    ann, boris = (server.links.for_player(ids(campaign)[name]).token for name in ("Ann", "Boris"))
    tabs = []
    for key, count in (("", 2), (ann, 2), (boris, 1)):
        tabs += [join(key) for _ in range(count)]
        status, _, page = get(f"{server.url}?key={key}")
        assert status == 503 and say("server.full") in page.decode()
    assert "problem" not in join().press("roll")
    for tab in tabs[:2]:
        tab.close()
    eventually(lambda: get(server.url)[0] == 200)


def test_one_visitor_s_requests_are_limited_and_another_s_are_not(server):
    server._web.requests = limits.Allowance(3, 0.001)
    assert [get(server.url)[0] for _ in range(5)] == [200, 200, 200, 429, 429]
    assert get(server.organiser_url)[0] == get(server.url, **{"X-Forwarded-For": "203.0.113.9"})[0] == 200


def test_only_the_libraries_that_pages_load_are_served(server):
    status, headers, packed = get(f"{server.url}static/js/bokeh.min.js?v=1", **{"Accept-Encoding": "gzip"})
    assert (status, headers["Content-Type"]) == (200, "text/javascript")
    assert gzip.decompress(packed) == get(f"{server.url}static/js/bokeh.min.js")[2]
    assert get(f"{server.url}static/js/bokeh.js")[0] == 404


def test_only_a_watcher_is_charged_for_the_server_s_time(server, join):
    time = server._web.watchers_time = limits.Allowance(100, 1e-9)
    join().press("roll")
    assert time.left("127.0.0.1") == 100
    join("").press("roll")
    assert time.left("127.0.0.1") < 100


def test_past_the_limit_a_connection_is_refused_and_play_goes_on(campaign, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS", 10)
    server = Server(keeper_of(campaign), home=tmp_path / "home", port=0)
    with ExitStack() as stack:
        stack.callback(server.stop)
        held = [
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 20)) for _ in range(11)
        ]
        assert held[-1].recv(100).startswith(b"HTTP/1.1 503")
        move(campaign)
        held[0].close()
        eventually(lambda: sum(not each.closed() for each in list(server._connections._open)) == 9)
        assert get(server.url)[0] == 200


def test_one_device_on_the_network_gets_half_of_the_connections():
    class Stream:
        def closed(self):
            return False

    connections = limits.Connections()
    assert sum(connections.admit(Stream(), "192.168.1.9") for _ in range(300)) == limits.CONNECTIONS // 2
    assert connections.admit(Stream(), "192.168.1.10")


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such limit")
def test_connections_leave_file_handles_for_saving():
    program = (
        "from resource import *; from campaign_kit.ui.server.limits import _most_connections as most\n"
        "setrlimit(RLIMIT_NOFILE, (256, 2000)); print(most())\n"
        "setrlimit(RLIMIT_NOFILE, (256, 256)); print(most())"
    )
    assert subprocess.check_output([sys.executable, "-c", program]).split() == [b"480", b"78"]
