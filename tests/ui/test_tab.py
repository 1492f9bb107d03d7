import base64
import gc
import weakref

import pytest

from campaign_kit.ui.kit import Visit
from campaign_kit.words import say
from tests.helpers import eventually, keeper_of
from tests.ui.clients import move
from tests.ui.sampler import FILE_LIMIT, Sampler, Second


def living(kind, server):
    return [each for each in gc.get_objects() if type(each) is kind and each.visit.server is server]


def test_thirty_clients_each_get_every_change_in_one_message(join, campaign):
    clients = [join() for _ in range(30)]
    for _ in range(3):
        before = [client.messages for client in clients]
        move(campaign)
        for client in clients:
            client.until("views")
            assert f"revision {campaign.revision}<" in client.html
        assert [client.messages for client in clients] == [count + 1 for count in before]


def test_closed_tabs_free_their_watchers_and_memory(join, server, campaign):
    def watchers():
        return len(keeper_of(campaign).param.watchers.get("revision", {}).get("value", []))

    before = watchers()
    clients = [join() for _ in range(3)]
    clients[0].press("switch", tab="second")
    visits = [weakref.ref(view.visit) for view in living(Sampler, server)]
    assert watchers() == before + 3
    assert [type(visit()) for visit in visits] == [Visit] * 3
    for client in clients:
        client.close()
    eventually(lambda: watchers() == before)
    eventually(lambda: gc.collect() >= 0 and not any(visit() for visit in visits))


def test_a_stopped_server_leaves_no_watchers(join, server, campaign):
    before = list(keeper_of(campaign).param.watchers.get("revision", {}).get("value", []))
    join()
    server.stop()
    assert keeper_of(campaign).param.watchers["revision"]["value"] == before


def test_only_changed_views_are_sent_and_hidden_ones_do_no_work(join, server, campaign):
    client = join()
    move(campaign)
    client.until("views")
    assert [view.drawn for view in living(Second, server)] == [0]
    client.send({"type": "press", "number": 1, "view": 0, "name": "switch", "values": {"tab": "first"}})
    assert list(client.until("answers")) == ["answers"]


def test_a_broken_view_leaves_the_rest_working(join):
    client = join()
    client.press("switch", tab="broken")
    assert "data-broken" in client.html
    client.press("roll")
    assert '<p id="rolls">1</p>' in client.html


@pytest.mark.parametrize("name", ["unmarked", "context", "__init__", "param", "tab", "nothing"])
def test_only_marked_methods_can_be_pressed(join, name):
    assert join().press(name)["problem"] == say("kit.screen_changed")


def test_a_view_off_show_takes_no_press(join):
    assert join().press("roll", view=7)["problem"] == say("kit.screen_changed")


def test_nonsense_is_ignored_and_a_fault_is_logged_but_not_shown(join, caplog):
    client = join()
    for nonsense in (None, [], {"type": "press"}, {"type": "hello", "memory": {"Sampler.tab": "nowhere"}}):
        client.send(nonsense)
    assert client.press("crash")["problem"] == say("kit.unexpected")
    assert "a secret detail" in caplog.text
    assert "data-broken" not in client.html


@pytest.mark.parametrize("points", ["", "many", "0", "5001", "1.5", "9" * 5000, True, {"a": 1}, [[]]])
def test_a_bad_number_is_refused_at_its_field(join, points):
    assert join().press("report", story="", result="win", points=points)["field"] == "points"


def test_text_stays_text(join):
    client = join()
    client.press("report", story="<img src=x>", result="draw", points="1 250")
    assert "&lt;img src=x&gt;|1250|draw|False" in client.html


def test_the_server_checks_a_file_s_size(join):
    def send(size):
        return client.press(
            "upload", list={"name": "../a.ros", "data": base64.b64encode(b"x" * size).decode()}
        )

    client = join()
    assert send(FILE_LIMIT)["file"]["name"] == "copy_a.ros"
    assert "too large" in send(FILE_LIMIT + 1)["problem"]
    assert client.press("upload", list={"ticket": "unknown"})["problem"] == say("kit.file_unread")
