"""Keeps the user's own panes right in a cell's output, where Panel alone would not."""

from collections.abc import Iterable
from functools import cache
from typing import Any
from weakref import WeakKeyDictionary, WeakSet, ref

import panel as pn
from bokeh.document import Document
from bokeh.document.events import DocumentPatchedEvent, ModelChangedEvent
from bokeh.model import Model
from bokeh.models.ui import UIElement
from panel.io import notebook
from panel.io.model import diff

# How each output differs from the one in the notebook's file, from which a reloaded page starts.
_changed: WeakKeyDictionary[Model, set[str]] = WeakKeyDictionary()
_added: WeakSet[Model] = WeakSet()
_widgets: WeakKeyDictionary[Document, ref[Any]] = WeakKeyDictionary()  # jupyter_bokeh's, by what they show


def note_changes() -> None:
    """From now on, on whichever route the outputs take."""
    notebook.diff = _noted_diff  # type: ignore[assignment]
    if pn.config.comms in ("vscode", "ipywidgets"):
        _note_widgets()


def _noted_diff(document: Document, binary: bool = True) -> Any:
    """Stands in for Panel's own, through which every change to an output goes."""
    for event in list(document.callbacks._held_events):  # noqa: SLF001
        # Panel's text panes go back to the internet's style sheets whenever their text changes.
        if isinstance(model := _note(event), UIElement) and pn.config.inline:
            notebook.patch_inline_stylesheets(model)
    _added.update(document.models._new_models)  # noqa: SLF001
    return diff(document, binary=binary)


@cache
def _note_widgets() -> None:
    from jupyter_bokeh.widgets import BokehModel

    send = BokehModel._document_patched  # noqa: SLF001

    def noted(widget: Any, event: DocumentPatchedEvent) -> None:
        _note(event)
        _added.update(event.document.models._new_models)  # noqa: SLF001
        _widgets[event.document] = ref(widget)
        send(widget, event)

    BokehModel._document_patched = noted  # noqa: SLF001


def _note(event: object) -> Model | None:
    if not (isinstance(event, DocumentPatchedEvent) and hasattr(event, "attr") and hasattr(event, "model")):
        return None
    _changed.setdefault(event.model, set()).add(event.attr)
    return event.model


def bring_up_to_date(roots: Iterable[object]) -> None:
    """For a browser that has just drawn these outputs as they were when their cells ran."""
    for key in roots:
        if shown := pn.state._views.get(str(key)):  # noqa: SLF001  (any other is another kernel's)
            _, root, document, comm = shown
            if comm:
                document.callbacks._held_events.extend(_missed(document))  # noqa: SLF001
                notebook.push(document, comm)
            elif root.document and root.document in _widgets and (widget := _widgets[root.document]()):
                for event in _missed(root.document):
                    widget._document_patched(event)  # noqa: SLF001


def _missed(document: Document) -> list[ModelChangedEvent]:
    """Models that have been added will go whole with these events."""
    models = list(document.models)
    document.models._new_models.update(each for each in models if each in _added)  # noqa: SLF001
    return [
        ModelChangedEvent(document, model, name, getattr(model, name))
        for model in models
        if model not in _added
        for name in _changed.get(model, ())
    ]
