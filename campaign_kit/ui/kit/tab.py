"""One browser tab: sends it the views whose HTML has changed, and passes its presses to their handlers."""

from __future__ import annotations

import base64
import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

import msgspec
import param
from markupsafe import Markup
from panel.viewable import Viewable

from campaign_kit.errors import CampaignError
from campaign_kit.rules.core.messages import Message, Refusal, Text
from campaign_kit.words import LANGUAGES, say

from . import drawings
from .drawings import Drawing
from .form import FieldError, Form, Unconfirmed
from .reads import voice_at
from .routes import Download
from .surface import Subscription, Surface
from .uploads import LARGEST_FROM_HOST, LARGEST_UPLOAD, Offer, Piece, Receipt, Uploads
from .view import View

if TYPE_CHECKING:
    from bokeh.document import Document

    from .visit import Visit

log = logging.getLogger(__name__)

_MOST_PASSES = 3
BROWSER_WORDS = (
    *("offline", "not_sent", "dismiss", "cancel", "close", "save", "discard"),
    *("uploading", "upload_stopped", "upload_failed", "draft_back", "unsent", "unsent_about", "form_gone"),
    "making_file",
)
_UNDONE_TOLD = 200  # the latest undone entries, for which a browser may still have what was typed


class Hello(msgspec.Struct, tag="hello"):
    language: str | None = None
    memory: dict[str, str | int | float | bool | None] = {}


class Ping(msgspec.Struct, tag="ping"):
    pass


class Press(msgspec.Struct, tag="press"):
    number: int
    view: int
    name: str
    values: dict[str, Any] = {}
    was: dict[str, Any] = {}


class Tab:
    def __init__(self, visit: Visit, document: Document, surface: Surface | None = None) -> None:
        self._visit = visit
        self._surface = Surface(margin=0) if surface is None else surface
        self._surface.listen(self._receive)
        self._root: View | None = None
        self._numbers: WeakKeyDictionary[View, int] = WeakKeyDictionary()
        self._counter = count()
        self._on_show: dict[int, View] = {}
        self._drawings: dict[int, Drawing] = {}
        self._pressed: View | None = None
        self._unsettled = False
        self._greeted = False
        self._uploads = Uploads(self._largest_upload)
        self._sent: dict[str, Any] = {}
        self._outbox: dict[str, Any] = {}
        self._to_recall: dict[str, Any] = {}
        self._painter: int | None = None
        self._changes = Subscription(document, self._paint)
        self._changes.follow(visit, "language")
        if isinstance(visit.server, param.Parameterized):  # an embedded view's stand-in is not
            self._changes.follow(visit.server, "changes")
        if visit.keeper is not None:
            self._changes.follow(visit.keeper, "revision", "changes")

    def show(self, root: View) -> Viewable:
        self._root = root
        self._paint()  # so that embedded components come with the page
        return self._surface

    def refresh(self) -> None:
        """Repaint soon. Safe from any thread."""
        if self._painter == threading.get_ident():
            self._unsettled = True
        else:
            self._changes.soon()

    def close(self) -> None:
        self._changes.close()

    def attempt(self, work: Callable[[], object], number: int | None = None) -> None:
        answer: dict[str, object] = {"number": number}
        try:
            if not self._visit.current:
                raise CampaignError("kit.screen_changed")
            before = self._revision()
            with self._surface.acting():
                result = work()
            if self._revision() > before:
                answer["revision"] = before + 1
            if isinstance(result, Receipt):
                answer["upload"] = msgspec.to_builtins(result)
            elif isinstance(result, Download):
                answer["file"] = {"name": result.file_name, "data": base64.b64encode(result.data).decode()}
            elif isinstance(result, Message | Text):
                answer["toast"] = self._say(result)
            elif isinstance(result, str):
                answer["toast"] = result
        except (CampaignError, Refusal) as error:
            answer["problem"] = self._say(error.message)
            answer["field"] = error.field if isinstance(error, FieldError) else None
            if isinstance(error, Unconfirmed):
                answer["asks"] = True
        except Exception:
            log.exception("A press failed")
            answer["problem"] = self._say("kit.unexpected")
        self._outbox.setdefault("answers", []).append(answer)
        self._changes.now()

    def complain(self, problem: Message) -> None:
        """Without stopping the press or the painting that is under way."""
        self._outbox.setdefault("answers", []).append({"number": None, "problem": self._say(problem)})
        self.refresh()

    def _say(self, what: Message | Text | str) -> str:
        return say(what, voice_at(self._visit))

    def _receive(self, text: Any) -> None:
        try:
            message = msgspec.json.decode(text, type=Hello | Ping | Press | Offer | Piece)
        except (msgspec.MsgspecError, TypeError, ValueError, RecursionError):
            log.warning("A browser sent a message that makes no sense")
            return
        if isinstance(message, Press):
            self.attempt(lambda: self._press(message), message.number)
        elif isinstance(message, Offer | Piece):
            self.attempt(lambda: self._uploads.receive(message), message.number)
        elif isinstance(message, Hello):
            if message.language in LANGUAGES:
                self._visit.language = message.language
            self._greeted, self._sent, self._to_recall = True, {}, message.memory
            self._changes.now()
        else:
            self._surface.send({})

    def _press(self, press: Press) -> object:
        if press.view not in self._on_show:
            raise CampaignError("kit.screen_changed")
        self._pressed = self._on_show[press.view]
        form = Form(press.values, press.was, self._uploads)
        result = self._pressed.press(press.name, form)
        self._uploads.release(form.files_read)  # those of a refused press wait for another try
        return result

    def _largest_upload(self) -> int:
        visit = self._visit
        if visit.is_host:
            return LARGEST_FROM_HOST
        return LARGEST_UPLOAD if visit.is_organiser or (visit.current and visit.player is not None) else 0

    def _revision(self) -> int:
        return self._visit.keeper.store.revision if self._visit.keeper else 0

    def _undone(self) -> list[int]:
        keeper = self._visit.keeper
        return sorted(keeper.store.history.undone)[-_UNDONE_TOLD:] if keeper else []

    def _paint(self) -> None:
        if self._root is None:
            return
        if not self._visit.current:
            memory, self._on_show = self._memory(), {}
            self._surface.send({"reload": True, "memory": memory, "answers": self._outbox.pop("answers", [])})
            return
        self._painter = threading.get_ident()
        try:
            # A view may set a parameter that one above it has read already.
            for _ in range(_MOST_PASSES):
                before, self._on_show, self._drawings = self._drawings, {}, {}
                self._unsettled = False
                self._draw(self._root, before)
                self._pressed = None
                if not self._unsettled:
                    break
        finally:
            self._painter = None
        if self._greeted and (news := self._news()):
            self._surface.send(news)

    def _draw(self, view: View, before: dict[int, Drawing]) -> None:
        number = self._number(view)
        try:
            self._recall(view)
            view.catch_up()
            # A handler may have changed what no read would show, such as a file.
            kept = None if view is self._pressed else drawings.find(view, before.get(number))
            drawing = kept or drawings.draw(view, self._place)
        except Exception:
            log.exception("%s could not be drawn", type(view).__name__)
            sorry = say("kit.broken_view", self._visit.language)
            drawing = Drawing(Markup('<p class="notice bad" data-broken>{}</p>').format(sorry))
        self._on_show[number], self._drawings[number] = view, drawing
        for child in drawing.children:
            self._draw(child, before)

    def _place(self, child: View | Viewable) -> Markup:
        if isinstance(child, View):
            return Markup('<div data-view="{}"></div>').format(self._number(child))
        if child not in self._surface.panes:
            self._surface.panes = [*self._surface.panes, child]
        return Markup('<div data-pane="{}"></div>').format(self._surface.panes.index(child))

    def _number(self, view: View) -> int:
        if view not in self._numbers:
            self._numbers[view] = next(self._counter)
        return self._numbers[view]

    def _recall(self, view: View) -> None:
        for name in view.remembered:
            if (key := _memory_key(view, name)) in self._to_recall:
                value, kind = self._to_recall.pop(key), view.remembered_as.get(name)
                with suppress(ValueError, TypeError, msgspec.MsgspecError):
                    setattr(view, name, msgspec.json.decode(value, type=kind) if kind else value)

    def _memory(self) -> dict[str, Any]:
        views = self._on_show.values()
        return {_memory_key(view, name): _to_keep(view, name) for view in views for name in view.remembered}

    def _news(self) -> dict[str, Any]:
        """Whatever the browser does not have yet."""
        language = self._visit.language
        now: dict[str, Any] = {
            "views": {number: drawing.html for number, drawing in self._drawings.items()},
            "memory": self._memory(),
            "journal": {"undone": self._undone()},
            "page": {"look": voice_at(self._visit).look.name},
            "words": {word: say(f"kit.{word}", language) for word in BROWSER_WORDS},
        }
        news, self._outbox = self._outbox, {}
        for part, entries in now.items():
            sent = self._sent.get(part, {})
            if changed := {k: value for k, value in entries.items() if k not in sent or sent[k] != value}:
                news[part] = changed
        if "words" in news:
            news["language"] = language
        self._sent = now
        return news


def _to_keep(view: View, name: str) -> object:
    value = getattr(view, name)
    return msgspec.json.encode(value).decode() if name in view.remembered_as else value


def _memory_key(view: View, name: str) -> str:
    return f"{type(view).__name__}.{name}"
