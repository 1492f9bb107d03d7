"""This machine's addresses and ports. Nothing here connects to anything."""

import errno
import socket
from ipaddress import IPv4Address

import psutil
from tornado.netutil import bind_sockets

from campaign_kit.errors import CampaignError

DEFAULT_PORT = 5006
LOOPBACK = "127.0.0.1"
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vmware", "vbox", "virtualbox", "tun", "utun", "wg")


def lan_addresses() -> list[str]:
    """The addresses that a phone might reach, likeliest first."""
    states = psutil.net_if_stats()
    found = []
    for name, entries in psutil.net_if_addrs().items():
        if name in states and not states[name].isup:
            continue
        for entry in entries:
            if entry.family == socket.AF_INET and not (address := IPv4Address(entry.address)).is_loopback:
                unlikely = (name.lower().startswith(_VIRTUAL), address.is_link_local, not address.is_private)
                found.append((unlikely, not entry.address.startswith("192.168."), entry.address))
    return list(dict.fromkeys(address for *_, address in sorted(found)))


def is_own_name(name: str, lan: bool) -> bool:
    if name in (LOOPBACK, "localhost"):
        return True
    machine = socket.gethostname().lower().removesuffix(".local")
    return lan and (name in (machine, f"{machine}.local") or name in lan_addresses())


def bind(port: int | None, lan: bool) -> list[socket.socket]:
    """Listen on `port`; with None, on the first free one from the default, so that links stay the same."""
    if port is not None and not 0 <= port <= 65535:
        raise CampaignError("server.bad_port", port=port)
    *earlier, last = [*range(DEFAULT_PORT, DEFAULT_PORT + 20), 0] if port is None else [port]
    for each in earlier:
        try:
            return _bind(each, lan)
        except CampaignError:
            continue
    return _bind(last, lan)


def _bind(port: int, lan: bool) -> list[socket.socket]:
    try:
        return bind_sockets(port, "0.0.0.0" if lan else LOOPBACK, socket.AF_INET)
    except OSError as error:
        key = "server.port_busy" if error.errno == errno.EADDRINUSE else "server.port_refused"
        raise CampaignError(key, port=port) from None
