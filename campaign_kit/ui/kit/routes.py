"""Addresses besides the dashboard's: files at plain GET routes, and other root views."""

from __future__ import annotations

import mimetypes
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import IO, TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from campaign_kit.keeper import Actor, Keeper
    from campaign_kit.rules.core.state import State

    from .view import View


@dataclass(frozen=True)
class Download:
    """A file for the browser, from a handler or a route. A route's is shown, not saved, if `inline`."""

    name: str
    data: bytes
    inline: bool = False

    @property
    def file_name(self) -> str:
        return re.sub(r'[\x00-\x1f\x7f/\\:*?"<>|]', "_", self.name).strip(". ")[-150:] or "file"

    @property
    def content_type(self) -> str:
        kind = mimetypes.guess_type(self.file_name)[0] or "application/octet-stream"
        return f"{kind}; charset=utf-8" if kind.startswith("text/") else kind


@dataclass(frozen=True)
class Publication(Download):
    """A route's answer that the server makes and keeps: the export with this ending."""

    data: bytes = b""
    ending: str = field(kw_only=True)


@dataclass(frozen=True)
class LargeDownload(Download):
    """A route's answer in an open file, which the server closes."""

    data: bytes = b""
    file: IO[bytes] = field(kw_only=True)


@dataclass(frozen=True)
class Request:
    keeper: Keeper
    actor: Actor
    language: str
    query: dict[str, str]


@dataclass(frozen=True)
class Route:
    pattern: re.Pattern[str]
    answer: Callable[..., Download | None]
    organiser: bool
    scripts: bool


ROUTES: list[Route] = []
ROOT_VIEWS: dict[str, type[View]] = {}

Answer = TypeVar("Answer", bound=Callable[..., Download | None])
Root = TypeVar("Root", bound="type[View]")


def route(pattern: str, *, organiser: bool = False, scripts: bool = False) -> Callable[[Answer], Answer]:
    """Serve `answer(request, *groups)` at this path. It runs in a worker thread; None is "not found".

    `scripts` opens an organiser's route to a keyless request, while it can only be from this machine.
    """

    def register(answer: Answer) -> Answer:
        ROUTES.append(Route(re.compile(pattern), answer, organiser, scripts))
        return answer

    return register


def root_view(name: str) -> Callable[[Root], Root]:
    """Show this view in place of the dashboard at `/?view=name`."""

    def register(view: Root) -> Root:
        ROOT_VIEWS[name] = view
        return view

    return register


def picture_url(state: State) -> str | None:
    """Where the server has the club's own picture of the land."""
    return f"/pictures/{state.about.picture.file}" if state.about.picture else None
