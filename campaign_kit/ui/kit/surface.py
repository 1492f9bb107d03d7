"""A tab's line to its browser. All that leans on the insides of Panel is here or in surface.js."""

import asyncio
import json
import warnings
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import param
from bokeh.document import Document
from panel.custom import Children, JSComponent
from panel.io import unlocked
from panel.io.state import set_curdoc

# A component that joins a page later sends itself whole with its first message. Bokeh copes, but says so.
warnings.filterwarnings("ignore", "reference already known")


class Surface(JSComponent):
    """Carries messages, and owns the Panel components that views embed.

    The views' HTML goes in the page itself and not in this component's shadow root, so that one style
    sheet, labels and landmarks work as on any page. Messages are JSON text, as Bokeh gives a meaning of
    its own to keys such as "id" and "type".
    """

    panes = Children()

    _esm = Path(__file__).with_name("surface.js")
    _render_policy = "manual"

    def send(self, message: dict[str, Any]) -> None:
        self._send_msg(json.dumps(message))


class Subscription:
    """Calls `repaint` on the tab's own thread soon after any change, until the tab closes."""

    def __init__(self, document: Document, repaint: Callable[[], None]) -> None:
        self._document: Document | None = document
        self._repaint = repaint
        self._loop: asyncio.AbstractEventLoop | None = None
        with suppress(RuntimeError):  # a script that only lays a view out has none, and no browser either
            self._loop = asyncio.get_running_loop()
        self._watchers: list[param.parameterized.Watcher] = []
        self._due = self._booked = False
        document.on_session_destroyed(lambda context: self.close())

    def follow(self, source: param.Parameterized, *names: str) -> None:
        self._watchers.append(source.param.watch(lambda *events: self.soon(), list(names)))

    def soon(self) -> None:
        """Safe from any thread. A burst of calls makes one repaint."""
        self._due = True
        if not self._booked and self._loop is not None:
            self._booked = True
            # A document that is holding its events can lose a callback added from another thread.
            with suppress(RuntimeError):  # the server has just stopped
                self._loop.call_soon_threadsafe(self._book)

    def now(self) -> None:
        """Repaint, with all the changes that this makes in one websocket message."""
        self._due = False
        with set_curdoc(self._document), unlocked():
            self._repaint()

    def _book(self) -> None:
        if self._document is not None:
            self._document.add_next_tick_callback(self._tick)

    def _tick(self) -> None:
        self._booked = False
        if self._due and self._document is not None:
            self.now()

    def close(self) -> None:
        self._document = None
        while self._watchers:
            watcher = self._watchers.pop()
            watcher.inst.param.unwatch(watcher)
