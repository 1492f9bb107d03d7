"""A view's HTML, kept while what it was drawn from holds, and lent to tabs that would draw the same."""

from __future__ import annotations

import threading
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from weakref import WeakSet

from markupsafe import Markup
from panel.viewable import Viewable

from .reads import Reads, Seen
from .view import View


@dataclass(eq=False)
class Drawing:
    html: str = ""
    reads: Reads | None = None  # with none, it is drawn again at the next repaint
    children: list[View] = field(default_factory=list)


# Tabs own their drawings, so one goes from here with the last tab that shows it.
_on_show: defaultdict[type[View], WeakSet[Drawing]] = defaultdict(WeakSet)
_lock = threading.Lock()  # a notebook's views and a server's are drawn on different threads


def find(view: View, before: Drawing | None) -> Drawing | None:
    """The view's last drawing or another tab's, if it is what drawing the view would give."""
    now: Seen = {}
    if before and before.reads and before.reads.hold_for(view, now):
        return before
    with _lock:
        others = list(_on_show[type(view)])
    return next((each for each in others if each.reads and each.reads.hold_for(view, now)), None)


def draw(view: View, place: Callable[[View | Viewable], Markup]) -> Drawing:
    """`place` gives the HTML that stands for a view or a component inside this one."""
    reads = Reads()
    drawing = Drawing(reads=reads)

    def show(child: View | Viewable) -> Markup:
        reads.private = True
        if isinstance(child, View):
            drawing.children.append(child)
        return place(child)

    with reads.noting(view):
        drawing.html = view.html(show)
    if not reads.private:
        with _lock:
            _on_show[type(view)].add(drawing)
    return drawing
