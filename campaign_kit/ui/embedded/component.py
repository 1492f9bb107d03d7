"""What `view(name)` gives: a component that is a tab of its own wherever it is shown."""

from __future__ import annotations

import asyncio
import hashlib
from contextlib import suppress
from typing import TYPE_CHECKING, Any, cast

import param
from panel.io.state import set_curdoc
from panel.reactive import Reactive
from panel.viewable import Layoutable

from campaign_kit.errors import CampaignError, refusals_as_errors
from campaign_kit.keeper import Actor, Keeper
from campaign_kit.rules.core import limits
from campaign_kit.ui.kit import Visit
from campaign_kit.ui.notebook.extension import load_panel
from campaign_kit.ui.server.rights import Caller

from .company import keep_company
from .parts import PARTS, MapAlone, NowAlone
from .server_on_demand import ServerOnDemand
from .surface import EmbeddedSurface

if TYPE_CHECKING:
    from bokeh.document import Document
    from bokeh.model import Model
    from pyviz_comms import Comm

    from campaign_kit.ui.server import Server

_HEIGHTS = {"dashboard": 820, "map": 560}  # the others are as tall as what they show
_CATCH_UP_SECONDS = 1


def campaign_view(actor: Actor, name: str, height: int | None = None) -> CampaignView:
    if not isinstance(name, str) or name not in PARTS:
        raise CampaignError("notebook.no_such_view", name=str(name)[:40], known=tuple(PARTS))
    if actor.keeper.store.closed:
        raise CampaignError("storage.closed")
    with refusals_as_errors():
        height = _HEIGHTS.get(name) if height is None else limits.whole_number(height, 100, 10_000)
    load_panel()
    return CampaignView(actor, name, height=height)


class CampaignView(Reactive):
    """Live, and with its maker's rights. It has Panel's usual parameters, such as `width` and `visible`."""

    sizing_mode: Any = param.Selector(default="stretch_width", objects=Layoutable.param.sizing_mode.objects)

    def __init__(self, actor: Actor, part: str, **params: Any) -> None:
        super().__init__(**params)
        self._actor, self._part, self._language = actor, part, actor.keeper.language
        self._shown: dict[str, tuple[Visit, EmbeddedSurface]] = {}  # by the id of the root that has it

    @param.depends("width", watch=True)
    def _keep_to_width(self) -> None:
        if self.width is not None and self.sizing_mode == "stretch_width":
            self.sizing_mode = None

    def _get_model(
        self, doc: Document, root: Model | None = None, parent: Model | None = None, comm: Comm | None = None
    ) -> Model:
        actor, keeper = self._actor, self._actor.keeper
        owner = (str(keeper.folder), actor.player, self._part)
        layout = {name: getattr(self, name) for name in Layoutable.param if name != "name"}
        # Bokeh's idea of the current document is shared with the thread that serves the phones.
        with set_curdoc(doc):
            server = ServerOnDemand(actor)
            surface = EmbeddedSurface(server, hashlib.sha256(repr(owner).encode()).hexdigest()[:12], **layout)
            visit = Visit(cast("Server", server), Caller(True, ""), doc, self._language, {}, surface)
            view = PARTS[self._part](visit)
            if isinstance(view, MapAlone | NowAlone):
                keep_company(view.now, actor, doc)
            visit.tab.show(view)
            model = surface._get_model(doc, root, parent, comm)  # noqa: SLF001  (Panel's way to nest)
        ref = (root or model).ref["id"]
        self._shown[ref], self._models[ref] = (visit, surface), (model, parent)
        if keeper.store.read_only:
            self._catch_up(keeper, ref)
        return model

    def _cleanup(self, root: Model | None = None) -> None:
        super()._cleanup(root)
        if root is not None and (shown := self._shown.pop(root.ref["id"], None)):
            shown[0].tab.close()
            shown[1]._cleanup(root)  # noqa: SLF001  (Panel's way to nest)

    def _catch_up(self, keeper: Keeper, ref: str) -> None:
        """Another process writes the folder, and tells nobody here."""
        if ref in self._shown:
            with suppress(CampaignError):  # such as a folder that is being restored
                keeper.catch_up()
            with suppress(RuntimeError):  # no loop, so no browser
                asyncio.get_running_loop().call_later(_CATCH_UP_SECONDS, self._catch_up, keeper, ref)

    def __repr__(self, depth: int = 0, max_depth: int = 0) -> str:
        return f"<View {self._part!r} of {self._actor.keeper.name!r}>"
