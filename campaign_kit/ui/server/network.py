"""This machine's addresses and ports, and the way by which a request came."""

import errno
import os
import re
import socket
import subprocess
import sys
from contextlib import suppress
from functools import cache
from ipaddress import IPv4Address, ip_address
from urllib.parse import urlsplit

import psutil
from tornado.httputil import HTTPServerRequest
from tornado.netutil import bind_sockets

from campaign_kit.errors import CampaignError

DEFAULT_PORT = 5006
LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"
# The adapters of VPNs and virtual machines: by name, or on Windows, which calls many "Ethernet 2", by maker.
_VIRTUAL = re.compile(
    r"^(br-|bridge|cni|docker|feth|ipsec|lx[cd]|podman|ppp|tap|u?tun|vbox|veth|virbr|vm(e?net|ware)|vnic|wg|zt)"
    r"|vpn|virtual|bluetooth|hamachi|nordlynx|outline|tailscale|warp|wireguard|zerotier"
)
_VIRTUAL_HARDWARE = ("0a:00:27", "00:50:56:c0", "00:1c:42:00", "00:ff", "00:05:9a", "00:09:0f")
_WIRELESS = re.compile(r"^wl|wi-?fi|wireless|беспровод")
_PROXY_HEADERS = (
    "forwarded", "via", "x-forwarded", "x-real-ip", "x-original", "x-client-ip", "x-scheme", "true-client-ip",
    "cf-", "tailscale-",
)  # fmt: skip


def lan_addresses() -> list[str]:
    """The addresses that a phone might reach, likeliest first."""
    states = psutil.net_if_stats()
    found = []
    for name, entries in psutil.net_if_addrs().items():
        if name in states and not states[name].isup:
            continue
        hardware = next((each.address for each in entries if each.family == psutil.AF_LINK), "")
        for entry in entries:
            if entry.family == socket.AF_INET and not (address := IPv4Address(entry.address)).is_loopback:
                found.append((_doubts(name.lower(), hardware.lower().replace("-", ":"), address), address))
    return list(dict.fromkeys(str(address) for _, address in sorted(found)))


def _doubts(adapter: str, hardware: str, address: IPv4Address) -> tuple[bool, ...]:
    """The gravest first."""
    return (
        address.is_link_local,
        bool(_VIRTUAL.search(adapter)) or hardware.startswith(_VIRTUAL_HARDWARE),
        not hardware.strip("0:"),  # a tunnel has none
        not address.is_private,
        address.packed[-1] == 1,  # a network that this machine makes, and not one that it has joined
        not _WIRELESS.search(adapter),
        not str(address).startswith("192.168."),
    )


@cache
def local_name() -> str | None:
    """What this machine answers to by multicast DNS, if an address can hold it."""
    name = socket.gethostname().partition(".")[0]
    if sys.platform == "darwin":  # where the host name is whatever the router calls it
        with suppress(OSError, subprocess.SubprocessError):
            name = subprocess.check_output(["scutil", "--get", "LocalHostName"], text=True, timeout=2).strip()
    fits = re.fullmatch(r"[a-z0-9][a-z0-9_-]*", name.lower()) and name != "localhost"
    return f"{name.lower()}.local" if fits else None


def is_own_name(name: str, lan: bool) -> bool:
    if name in (LOOPBACK, "localhost"):
        return True
    machine = socket.gethostname().lower().removesuffix(".local")
    return lan and (name in (machine, f"{machine}.local", local_name()) or name in lan_addresses())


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
        # Windows and macOS let the two addresses share a port, and one copy would get the other's callers.
        _try_port(port, LOOPBACK if lan else EVERYWHERE)
        return bind_sockets(port, EVERYWHERE if lan else LOOPBACK, socket.AF_INET)
    except OSError as error:
        key = "server.port_busy" if error.errno == errno.EADDRINUSE else "server.port_refused"
        raise CampaignError(key, port=port) from None


def _try_port(port: int, address: str) -> None:
    """It never listens, so no firewall asks about it."""
    with socket.socket() as trial:
        if os.name != "nt":  # there this option would take a port from whoever has it
            trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        trial.bind((address, port))


def is_loopback(address: str | None) -> bool:
    try:
        return ip_address(address or "").is_loopback
    except ValueError:
        return False


def is_forwarded(request: HTTPServerRequest) -> bool:
    """Whether a request shows that a proxy or a tunnel has passed it on. Not all of them do."""
    origin = request.headers.get("Origin", "http://")
    return (
        any(name.lower().startswith(_PROXY_HEADERS) for name in request.headers)
        or not is_own_name(request.host_name, lan=False)
        or not origin.startswith("http://")
        or request.version == "HTTP/1.0"  # the one sign that nginx gives unless it is told to give more
    )


def visitor(request: HTTPServerRequest) -> str:
    """An address to count requests by. A proxy on this machine is believed, since it earns no rights."""
    behind = request.headers.get("X-Forwarded-For", "").rpartition(",")[2].strip()[:45]
    return behind if behind and is_loopback(request.remote_ip) else str(request.remote_ip)


def public_address(url: object) -> str:
    """As a browser writes it, so that it can be compared with a request's Host and Origin."""
    try:
        parts = urlsplit(url.strip() if isinstance(url, str) else "")
        name, port = (parts.hostname or "").encode("idna").decode(), parts.port
        plain = parts.path in ("", "/") and not (parts.query or parts.fragment or "@" in parts.netloc)
        if parts.scheme == "https" and plain and port != 0 and re.fullmatch(r"[a-z0-9.-]+", name):
            return f"https://{name}/" if port in (None, 443) else f"https://{name}:{port}/"
    except ValueError:
        pass
    raise CampaignError("server.bad_public_url", url=str(url)[:100])
