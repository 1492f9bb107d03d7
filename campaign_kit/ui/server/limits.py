"""How much the server takes on. Each limit is above what 60 phones need, and past it the answer is no."""

import asyncio
import sys
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.httputil import HTTPServerConnectionDelegate
from tornado.iostream import IOStream

from campaign_kit.ui.kit import MEGABYTE

from .network import is_loopback
from .rights import Rights

CONNECTIONS = 480  # a phone opens up to seven, and Windows can listen to 512
TABS, WATCHERS_TABS, TABS_OF_A_LINK = 200, 80, 12
WATCHERS_DOWNLOADS = 360
REQUESTS_AT_ONCE, REQUESTS_A_SECOND = 600, 100  # of one visitor
ASSETS_AT_ONCE, ASSETS_A_SECOND = 5000, 200  # 60 phones may share an address, and each loads about 50
WATCHERS_SECONDS_AT_ONCE, WATCHERS_SHARE = 3.0, 0.1  # of the server's thread, for one visitor
_IDLE_SECONDS, _BODY_SECONDS = 15, 30
_OWN_FILES = 100  # handles that no connection may take, so that the campaign can always be saved
_VISITORS = 2000
_FULL = (
    b"HTTP/1.1 503 Service Unavailable\r\nRetry-After: 5\r\nConnection: close\r\nContent-Length: 0\r\n\r\n"
)


class Connections:
    """The open ones, by address. One device on the network may have half of them."""

    def __init__(self) -> None:
        self._most = _most_connections()
        self._open: dict[IOStream, str] = {}

    def admit(self, stream: IOStream, address: str) -> bool:
        # A socket that became a websocket is never reported as closed, so each is asked.
        self._open = {each: peer for each, peer in self._open.items() if not each.closed()}
        greedy = not is_loopback(address) and Counter(self._open.values())[address] >= self._most // 2
        if greedy or len(self._open) >= self._most:
            return False
        self._open[stream] = address
        return True


class Listener(HTTPServer):
    def initialize(self, web: HTTPServerConnectionDelegate, connections: Connections) -> None:  # type: ignore[override]
        super().initialize(
            web, max_body_size=MEGABYTE, idle_connection_timeout=_IDLE_SECONDS, body_timeout=_BODY_SECONDS
        )
        self._counted = connections

    def handle_stream(self, stream: IOStream, address: tuple[Any, ...]) -> None:
        if self._counted.admit(stream, address[0]):
            return super().handle_stream(stream, address)
        with suppress(OSError):
            stream.socket.send(_FULL)
        return stream.close()


class Allowance:
    """What each visitor may spend: `at_once`, which fills up again at `rate` a second."""

    def __init__(self, at_once: float, rate: float) -> None:
        self._at_once, self._rate = at_once, rate
        self._spent: dict[str, tuple[float, float]] = {}  # how much, as of when

    def left(self, visitor: str) -> float:
        spent, when = self._spent.get(visitor, (0, 0))
        return self._at_once - max(0, spent - (time.monotonic() - when) * self._rate)

    def spend(self, visitor: str, amount: float) -> None:
        spent = self._at_once - self.left(visitor) + amount
        self._spent.pop(visitor, None)
        self._spent[visitor] = (spent, time.monotonic())
        if len(self._spent) > _VISITORS:
            del self._spent[next(iter(self._spent))]

    def take(self, visitor: str) -> bool:
        """Spends one, if there is one."""
        if enough := self.left(visitor) >= 1:
            self.spend(visitor, 1)
        return enough

    async def wait(self, visitor: str) -> None:
        while (left := self.left(visitor)) < 0:
            await asyncio.sleep(-left / self._rate)


def room_for_tab(rights: Rights, open_tabs: Sequence[Rights]) -> bool:
    """Neither watchers nor one link can take the players' places, and the host always has hers."""
    if rights.host:
        return True
    if rights.watcher:
        return len(open_tabs) < TABS and sum(each.watcher for each in open_tabs) < WATCHERS_TABS
    return len(open_tabs) < TABS and open_tabs.count(rights) < TABS_OF_A_LINK


def _most_connections() -> int:
    if sys.platform == "win32":
        return CONNECTIONS
    import resource

    # macOS starts a program with 256 handles. A connection may have a file open as well as its socket.
    wanted = 2 * CONNECTIONS + _OWN_FILES
    allowed, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if allowed == resource.RLIM_INFINITY or allowed >= wanted:
        return CONNECTIONS
    with suppress(ValueError, OSError):
        more = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (more, hard))
        allowed = more
    return max(8, (allowed - _OWN_FILES) // 2)
