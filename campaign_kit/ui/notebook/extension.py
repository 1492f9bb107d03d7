"""Gives a notebook Panel's scripts from this machine, unless the user's `pn.extension` has inlined them."""

import json
import os
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from unittest.mock import patch

import panel as pn
from panel.io import notebook
from panel.io.resources import Resources, bundle_resources, set_resource_mode

from campaign_kit.errors import CampaignError
from campaign_kit.words import say

from .outputs import note_changes


class _Scripts:
    """Which cell's output holds them."""

    def __init__(self) -> None:
        self.ours = False  # and not the user's own `pn.extension`
        self._run: int | None = None  # the execution count, while that output is thought to stand
        self._cell: str | None = None

    def are_needed(self, shell: Any) -> bool:
        if not self.ours:
            # His plain `pn.extension()` asks the internet for them, and club night has none.
            return not (pn.extension._loaded and pn.config.inline)  # noqa: SLF001  (no other way to ask)
        # Links cost nothing, so each cell has them, in case another's output is cleared.
        return self._run is None or (_are_served() and self._run != shell.execution_count)

    def put_in_cell(self, shell: Any) -> None:
        if not self.ours:
            shell.events.register("pre_run_cell", lambda info: self._check_cell(shell))
        self.ours, self._run, self._cell = True, shell.execution_count, _request(shell).get("cellId")

    def _check_cell(self, shell: Any) -> None:
        """A cell loses its output when it is run again or deleted."""
        request = _request(shell)
        if self._cell and self._cell in (request.get("cellId"), *request.get("deletedCells", ())):
            self._run = None


_scripts = _Scripts()


def load_panel(language: str) -> None:
    shell = _shell()
    if shell is None or not can_show_panel():
        return
    if _scripts.are_needed(shell):
        _scripts.put_in_cell(shell)
        whole = notebook._autoload_js  # noqa: SLF001

        def scripts(**options: Any) -> str:
            if _are_served():
                return _from_jupyter(language)
            # Panel would save them twice, under two types.
            shell.display_pub.publish({"application/javascript": whole(**options)})
            return ""

        with patch.object(notebook, "_autoload_js", scripts):
            pn.extension(inline=True)
    note_changes()


def _are_served() -> bool:
    """A JupyterLab that has Panel serves its scripts, which keeps megabytes out of the notebook's file."""
    return pn.config.comms == "default" and find_spec("jupyterlab") is not None


def _request(shell: Any) -> dict[str, Any]:
    """What the notebook said of the cell that is running."""
    return dict(shell.get_parent().get("metadata") or {})


def can_show_panel() -> bool:
    """VS Code's notebooks need jupyter_bokeh for it."""
    in_vs_code = _shell() is not None and bool({"VSCODE_CWD", "VSCODE_PID"} & os.environ.keys())
    return not in_vs_code or find_spec("jupyter_bokeh") is not None


def refuse_served_page(language: str) -> None:
    """For ipyleaflet's map. `panel serve` shows no error that a script raises, so the page is told too."""
    if _shell() is None and pn.state.curdoc and pn.state.curdoc.session_context:
        pn.pane.Str(say("notebook.map_needs_notebook", language)).servable()
        raise CampaignError("notebook.map_needs_notebook")


def _from_jupyter(language: str) -> str:
    with set_resource_mode("server"):
        urls = bundle_resources(None, Resources(mode="server"), enable_mathjax=False).js_urls
    paths = [url[url.index("static/") :] for url in map(str, urls) if "static/" in url]
    values = json.dumps({"paths": paths, "problem": say("notebook.no_scripts", language)})
    return f"{Path(__file__).with_name('scripts.js').read_text(encoding='utf-8')}({values});"


def _shell() -> Any:
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return shell if hasattr(shell, "kernel") else None
