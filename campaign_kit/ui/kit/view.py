"""A part of the screen: a template, a little state of its own, and handlers for its presses."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from panel.viewable import Viewable, Viewer

from campaign_kit.errors import CampaignError
from campaign_kit.rules.core.messages import Message, Text
from campaign_kit.words import say

from .form import Form
from .reads import Noted, state_of, voice_at
from .templates import render

if TYPE_CHECKING:
    from campaign_kit.keeper import Actor, Keeper
    from campaign_kit.rules.core.state import State

    from .visit import Visit

Method = TypeVar("Method", bound=Callable[[Any, Form], object])


def _open_to(allowed: Callable[[Visit], bool], refusal: str) -> Callable[[Method], Method]:
    def mark(method: Method) -> Method:
        vars(method)["rights"] = (allowed, refusal)
        return method

    return mark


# Only marked methods can be called from a browser. Each takes a Form, and may return a Download, or words
# to show as a toast. A game action needs no more than `handler`, since the seat checks its rights.
handler = _open_to(lambda visit: True, "")
organiser_handler = _open_to(lambda visit: visit.is_organiser, "kit.organiser_only")
host_handler = _open_to(lambda visit: visit.is_host, "kit.host_only")


class View(Noted, Viewer):
    """While on show, it is drawn again when anything that it read has changed, or after a press on it."""

    template: ClassVar[str] = ""  # a file beside the class's module; by default, of the module's name
    remembered: ClassVar[tuple[str, ...]] = ()  # parameters that outlive a reload
    remembered_as: ClassVar[dict[str, Any]] = {}  # the type of each of them that is not a plain value

    def __init__(self, visit: Visit, **params: object) -> None:
        super().__init__(**params)
        self.visit = visit
        self.param.watch(lambda *_: visit.tab.refresh(), list(self.param))

    @property
    def actor(self) -> Actor:
        assert self.visit.actor is not None
        return self.visit.actor

    @property
    def keeper(self) -> Keeper:
        assert self.visit.keeper is not None
        return self.visit.keeper

    @property
    def state(self) -> State:
        """Unlike `keeper.state`, it ties the view only to the parts that are read."""
        return state_of(self.visit)

    def catch_up(self) -> None:
        """Before each repaint: bring its own and its children's state into line. Drawing changes none."""

    def context(self) -> dict[str, Any]:
        """Values for the template, besides `view` and `visit`. The place to update an embedded map."""
        return {}

    def say(self, what: Message | Text | str, /, **values: object) -> str:
        return say(what, voice_at(self.visit), **values)

    def attempt(self, work: Callable[[], object]) -> None:
        """Treat a callback that is no handler, such as a tap on the map, as one: errors become toasts."""
        self.visit.tab.attempt(work)

    def html(self, show: Callable[[View | Viewable], str]) -> str:
        context = {"view": self, "visit": self.visit, "show": show, **self.context()}
        return render(_template_of(type(self)), voice_at(self.visit), **context)

    def press(self, name: str, form: Form) -> object:
        method = inspect.getattr_static(type(self), name, None)
        if not inspect.isfunction(method) or "rights" not in vars(method):
            raise CampaignError("kit.screen_changed")
        allowed, refusal = vars(method)["rights"]
        if not allowed(self.visit):
            raise CampaignError(refusal)
        return method(self, form)

    def __panel__(self) -> Viewable:
        return self.visit.tab.show(self)


@cache
def _template_of(view: type[View]) -> Path:
    owner = next(each for each in view.__mro__ if "template" in vars(each))
    module = Path(inspect.getfile(view if owner is View else owner))
    return module.parent / (view.template or f"{module.stem}.html")
