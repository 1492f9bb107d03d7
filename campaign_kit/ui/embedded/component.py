"""What `view(name)` gives: a component that is a tab of its own wherever it is shown."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, Self, cast
from weakref import WeakSet

import param
from panel.io.notebook import EXEC_MIME
from panel.io.state import set_curdoc
from panel.reactive import Reactive
from panel.viewable import Layoutable

from campaign_kit.errors import CampaignError, refusals_as_errors
from campaign_kit.keeper import Actor
from campaign_kit.keeper.watched import Watched
from campaign_kit.rules.core import limits
from campaign_kit.ui.kit import View, Visit
from campaign_kit.ui.notebook.choices import hex_to_select, turn_to_show, watcher_failed
from campaign_kit.ui.notebook.extension import load_panel
from campaign_kit.ui.notebook.still import still
from campaign_kit.ui.server.rights import Caller

from .company import keep_company
from .map_alone import MapAlone
from .parts import PARTS, CardAlone, DrawCard, NowAlone
from .server_on_demand import ServerOnDemand
from .surface import EmbeddedSurface

if TYPE_CHECKING:
    from bokeh.document import Document
    from bokeh.model import Model
    from pyviz_comms import Comm

    from campaign_kit.ui.server import Server

_HEIGHTS = {"dashboard": 820, "map": 560}  # the others are as tall as what they show


def campaign_view(actor: Actor, name: str, height: int | None = None) -> CampaignView:
    if not isinstance(name, str) or name not in PARTS:
        raise CampaignError("notebook.no_such_view", name=str(name)[:40], known=tuple(PARTS))
    with refusals_as_errors():
        height = _HEIGHTS.get(name) if height is None else limits.whole_number(height, 100, 10_000)
    return (MapView if name == "map" else CampaignView)(actor, name, height=height)


class CampaignView(Reactive):
    """Live, and with its maker's rights. It has Panel's usual parameters, such as `width` and `visible`."""

    sizing_mode: Any = param.Selector(default="stretch_width", objects=Layoutable.param.sizing_mode.objects)

    def __init__(self, actor: Actor, part: str, **params: Any) -> None:
        if actor.keeper.store.closed:
            raise CampaignError("storage.closed")
        load_panel(actor.keeper.language)
        super().__init__(**params)
        self._actor, self._part, self._language = actor, part, actor.keeper.language
        self._shown: dict[str, tuple[Visit, EmbeddedSurface]] = {}  # by the id of the root that has it

    def clone(self, **params: Any) -> Self:
        """Another view with the same rights, whose params are its own."""
        values = {name: value for name, value in self.param.values().items() if name != "name"}
        return self._another(**values | params)

    def _another(self, **params: Any) -> Self:
        return type(self)(self._actor, self._part, **params)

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
            scope = hashlib.sha256(repr(owner).encode()).hexdigest()[:12]
            surface = EmbeddedSurface(server, scope, served=bool(doc.session_context), **layout)
            visit = Visit(cast("Server", server), Caller(True, ""), doc, self._language, {}, surface)
            view = self._view(visit)
            if isinstance(view, MapAlone | NowAlone):
                keep_company(view.now, actor, doc)
            self._join(view)
            visit.tab.show(view)
            model = surface._get_model(doc, root, parent, comm)  # noqa: SLF001  (Panel's way to nest)
        ref = (root or model).ref["id"]
        self._shown[ref], self._models[ref] = (visit, surface), (model, parent)
        return model

    def _view(self, visit: Visit) -> View:
        return PARTS[self._part](visit)

    def _join(self, view: View) -> None:
        """Ties its own params to a view that is about to be shown."""

    def _cleanup(self, root: Model | None = None) -> None:
        super()._cleanup(root)
        if root is not None and (shown := self._shown.pop(root.ref["id"], None)):
            shown[0].tab.close()
            shown[1]._cleanup(root)  # noqa: SLF001  (Panel's way to nest)

    def _repr_mimebundle_(self, include: Any = None, exclude: Any = None) -> Any:
        """With a still in front, which the live view hides."""
        bundle = super()._repr_mimebundle_(include, exclude)
        if bundle and EXEC_MIME in bundle[0]:
            bundle[0]["text/html"] = f"<div class='ck-output'>{self._still()}{bundle[0]['text/html']}</div>"
        return bundle

    def _still(self) -> str:
        whole = self._part == "dashboard"
        return still(self._actor.keeper, map=whole, standings=whole or self._part == "standings")

    def __repr__(self, depth: int = 0, max_depth: int = 0) -> str:
        return f"<View {self._part!r} of {self._actor.keeper.name!r}>"


class CardView(CampaignView):
    """A card, drawn by whoever owns it, that follows play and says when it cannot."""

    def __init__(self, actor: Actor, draw: DrawCard, **params: Any) -> None:
        super().__init__(actor, "card", **params)
        self._draw = draw

    def _another(self, **params: Any) -> Self:
        return type(self)(self._actor, self._draw, **params)

    def _view(self, visit: Visit) -> View:
        return CardAlone(visit, self._draw)

    def _still(self) -> str:
        return still(self._actor.keeper, map=False)


class MapView(CampaignView, Watched):
    """An input too: a tap or a press sets these params, and setting them changes the map."""

    selected: Any = param.String(None, allow_None=True, doc="The hex that was tapped last, or None.")
    turn: Any = param.Integer(None, allow_None=True, doc="The turn whose end is on show, or None for now.")

    _checks: ClassVar = {"selected": hex_to_select, "turn": turn_to_show}
    _rename: ClassVar[Mapping[str, str | None]] = dict.fromkeys(_checks)

    def __init__(self, actor: Actor, part: str, **params: Any) -> None:
        chosen = {name: params.pop(name) for name in self._checks if name in params}
        super().__init__(actor, part, **params)
        self._maps: WeakSet[View] = WeakSet()
        self.param.watch(self._pass_on, list(self._checks))
        self.param.update(chosen)  # checking them needs the campaign

    def __setattr__(self, name: str, value: Any) -> None:
        if name in self._checks:
            check = partial(self._checks[name], self._actor.keeper)
            # What follows a widget is checked at each of its values.
            value = param.bind(check, value) if param.parameterized.resolve_ref(value) else check(value)
        super().__setattr__(name, value)

    def _join(self, view: View) -> None:
        view.param.update(selected=self.selected, turn=self.turn)
        view.param.watch(self._take, list(self._checks))
        self._maps.add(view)

    def _pass_on(self, *changes: param.parameterized.Event) -> None:
        for view in list(self._maps):
            view.param.update({each.name: getattr(self, each.name) for each in changes})

    def _take(self, *changes: param.parameterized.Event) -> None:
        # Setting the same value again would cut a param loose from a widget that it follows.
        new = {each.name: each.new for each in changes if each.new != getattr(self, each.name)}
        try:
            self.param.update(new)
        except Exception as error:  # a user's watcher
            changes[0].obj.visit.tab.complain(watcher_failed(error))

    def _still(self) -> str:
        return still(self._actor.keeper, self.turn)
