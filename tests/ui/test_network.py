import errno
import socket
from types import SimpleNamespace

import psutil
import pytest

from campaign_kit.ui.server import network
from tests.helpers import refusal

REAL = "a4-83-e7-11-22-33"


@pytest.mark.parametrize(
    ("wifi", "other"),
    [
        (("Wi-Fi", "10.0.0.23"), ("Ethernet 2", "192.168.56.1", "0A-00-27-00-00-0C")),
        (("Ethernet", "10.0.0.23"), ("Ethernet 3", "192.168.255.6", "00-FF-3A-11-22-33")),
        (("Беспроводная сеть", "192.168.1.40"), ("Radmin VPN", "26.10.3.4", REAL)),
        (("Беспроводная сеть", "172.20.10.2"), ("office", "192.168.0.9", None)),
        (("WLAN", "10.1.2.3"), ("vEthernet (WSL)", "172.22.16.1", REAL)),
        (("Wi-Fi", "192.168.43.7"), ("Ethernet", "192.168.1.3", REAL)),
        (("Wi-Fi", "100.70.1.9"), ("ZeroTier One [8056c2e21c]", "192.168.191.4", REAL)),
        (("en0", "192.168.88.12"), ("bridge100", "192.168.64.1", REAL)),
        (("en0", "10.0.1.5"), ("utun4", "192.168.3.2", None)),
        (("wlp2s0", "10.42.0.1"), ("enp3s0", "169.254.7.7", REAL)),
    ],
)
def test_the_network_that_phones_are_on_comes_first(monkeypatch, wifi, other):
    def entries(address, hardware):
        both = ((socket.AF_INET, address), (psutil.AF_LINK, hardware))
        return [SimpleNamespace(family=family, address=value) for family, value in both if value]

    adapters = {other[0]: entries(*other[1:]), wifi[0]: entries(wifi[1], REAL)}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: adapters)
    monkeypatch.setattr(psutil, "net_if_stats", dict)
    assert network.lan_addresses() == [wifi[1], other[1]]


@pytest.mark.parametrize(("first", "second"), [(True, False), (False, True), (True, True), (False, False)])
def test_a_port_is_not_shared_where_the_system_would_allow_it(monkeypatch, first, second):
    """As on Windows, which refuses only the very address that is taken."""
    taken = set()

    class Socket(socket.socket):
        def bind(self, address):
            if address in taken:
                raise OSError(errno.EADDRINUSE, "in use")

    def listen(port, address, family):
        with Socket() as listener:
            listener.bind((address, port))
        taken.add((address, port))
        return port

    monkeypatch.setattr(socket, "socket", Socket)
    monkeypatch.setattr(network, "bind_sockets", listen)
    assert (network.bind(None, first), network.bind(None, second)) == (5006, 5007)
    assert refusal(network.bind, 5006, second) == "server.port_busy"


@pytest.mark.parametrize(
    ("machine", "name"), [("DESKTOP-7Q", "desktop-7q.local"), ("ann.lan", "ann.local"), ("ИВАН-ПК", None)]
)
def test_the_local_name(monkeypatch, machine, name):
    monkeypatch.setattr(network.sys, "platform", "linux")
    monkeypatch.setattr(socket, "gethostname", lambda: machine)
    assert network.local_name.__wrapped__() == name
