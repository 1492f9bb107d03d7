"""Gives a notebook Panel's scripts from this machine, unless the user has called `pn.extension`."""

import os
import sys
from importlib.util import find_spec
from typing import Any

import panel as pn
from bokeh.document import Document
from bokeh.document.events import ModelChangedEvent
from bokeh.models.ui import UIElement
from panel.io import notebook
from panel.io.model import diff

_loaded_in: list[int] = []  # the cells that we loaded it in, by their execution count


def load_panel() -> None:
    """Once in each cell, since the output that held the scripts may have been cleared."""
    shell = _shell()
    if shell is None or not can_show_panel() or shell.execution_count in _loaded_in:
        return
    notebook.diff = _diff_with_styles_inline  # type: ignore[assignment]
    if _loaded_in or not pn.extension._loaded:  # noqa: SLF001  (Panel has no other way to ask)
        _loaded_in.append(shell.execution_count)
        pn.extension(inline=True)


def can_show_panel() -> bool:
    """VS Code's notebooks need jupyter_bokeh for it."""
    in_vs_code = _shell() is not None and bool({"VSCODE_CWD", "VSCODE_PID"} & os.environ.keys())
    return not in_vs_code or find_spec("jupyter_bokeh") is not None


def _diff_with_styles_inline(document: Document, binary: bool = True) -> Any:
    """Panel's text panes go back to the internet's style sheets whenever their text changes."""
    for event in list(document.callbacks._held_events) if pn.config.inline else ():  # noqa: SLF001
        if isinstance(event, ModelChangedEvent) and isinstance(event.model, UIElement):
            notebook.patch_inline_stylesheets(event.model)
    return diff(document, binary=binary)


def _shell() -> Any:
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return shell if hasattr(shell, "kernel") else None
