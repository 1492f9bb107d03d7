"""The tools that make and mend a map's places and borders, for a sketch and a campaign alike."""

import math
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any, ClassVar

import param
from msgspec import structs

from campaign_kit.cartography import mending
from campaign_kit.drawing import extent
from campaign_kit.errors import CampaignError
from campaign_kit.looks import in_look
from campaign_kit.rules.core import limits
from campaign_kit.rules.core.actions import Edit
from campaign_kit.rules.core.boards import has_corners, with_corners
from campaign_kit.rules.core.edits.land import SetSite
from campaign_kit.rules.core.edits.maps import Redraw
from campaign_kit.rules.core.edits.places import AddPlace, SetLink, SetPlace
from campaign_kit.rules.core.geography import RADIUS
from campaign_kit.rules.core.graph import codes
from campaign_kit.rules.core.layouts import Layout, Plot, layout_of
from campaign_kit.rules.core.losses import doubt_of
from campaign_kit.rules.core.messages import Message, joined, message
from campaign_kit.rules.core.records import Picture, Point, Stroke
from campaign_kit.rules.core.state import State
from campaign_kit.ui.kit import FieldError, Form, View, Visit, go_on_anyway, organiser_handler
from campaign_kit.words import say, voice_of

from ..desk import Look
from .bench import Bench, Sketch, is_traced
from .terms import in_terms_of

# By what the map's places are. Each mode has the tool that the map is given for it: with none, a tap that
# just misses a small place still means that place.
_MODES: dict[str, dict[str, str | None]] = {
    "traced": {
        "region": "tap",
        "outside": "draw",
        "mend": "draw",
        "border": None,
        "pick": None,
        "rub": "tap",
    },
    "free": {"place": "drag", "route": "drag", "move": "drag", "pick": None},
    "grid": {"link": None},
    "cards": {"pick": None},
}
_ADDING = ("region", "place")
_PAIRING = ("border", "route", "link")
_THEN = {
    "mend": "mend_then",
    "move": "move_then",
    **dict.fromkeys(_PAIRING, "other_end"),
}  # once one is chosen
_SAME_DOT, _NEAR_DOT = 1 / 400, 1 / 25  # of the map's longer side
_NEAR_DISC = 75  # map units
_SHEET, _SHEET_STEP = (1400, 1000), 200  # map units
_MOST_NAMED = 8


class Pens(View):
    remembered = ("picked", "chosen", "refused")
    remembered_as: ClassVar[dict[str, Any]] = {"refused": dict[str, tuple[str, str]]}

    picked = param.String("", doc="The mode, if it is one of this map's.")
    chosen = param.String(None, allow_None=True, doc="The place that is being worked on.")
    refused = param.Dict({}, doc="What was typed and why it was not taken, by place and field: `R4 name`.")
    pastes = param.Integer(0, doc="Rises with each pasted list, so that its box is empty again.")

    def __init__(
        self,
        visit: Visit,
        bench: Callable[[], Bench | None],
        look: Callable[[], str],
        done: Callable[[], object] | None = None,
    ) -> None:
        super().__init__(visit)
        self._bench, self._look, self._done = bench, look, done

    @property
    def bench(self) -> Bench:
        if (bench := self._bench()) is None:
            raise CampaignError("kit.screen_changed")
        return bench

    @property
    def family(self) -> str:
        state = self.bench.state
        if state.about.kind in ("regions", "routes"):
            return "traced" if is_traced(state) else "free"
        return "cards" if state.about.kind == "territories" else "grid"

    @property
    def modes(self) -> dict[str, str | None]:
        """A second map may have brought discs to a map of traced regions."""
        state = self.bench.state
        has_discs = self.family == "traced" and not all(state.places[key].taps for key in state.hexes)
        return _MODES[self.family] | ({"move": "drag"} if has_discs else {})

    @property
    def mode(self) -> str:
        """In a campaign it starts as one in which a stray tap changes nothing."""
        modes = self.modes
        if self.picked in modes:
            return self.picked
        return "pick" if "pick" in modes and not isinstance(self.bench, Sketch) else next(iter(modes))

    @property
    def place(self) -> str | None:
        return self.chosen if self.chosen in self.bench.state.hexes else None

    def look(self) -> Look:
        bench, mode, place = self.bench, self.mode, self.place
        # Of a trial only the dots are shown, since its new regions have no shapes yet.
        state, picture = in_look(bench.kept(), self._look()), bench.picture_url
        if self.family == "free" and not state.about.picture:
            state, picture = _on_a_sheet(state), ""
        dots = list(mending.dots_of(self._layout)) if self.family == "traced" and mode != "border" else []
        step = (place and _THEN.get(mode)) or mode
        hint = self._said(f"map_hint.{step}", name=bench.state.atlas.called(place or ""))
        return Look(
            state,
            message("map_choice.said", words=hint),
            ring=place if place in state.hexes else None,
            tool=self.modes[mode],
            borders=mode == "border",
            dots=[stroke for key, stroke in dots if key],
            crosses=[stroke for key, stroke in dots if not key],
            picture=picture,
        )

    def context(self) -> dict[str, Any]:
        bench, state, family = self.bench, self.bench.state, self.family
        alone = [key for key in state.hexes if not state.atlas.neighbours(key)] if family != "cards" else []
        return {
            "modes": self.modes,
            "state": state,
            "adding": self.mode in _ADDING,
            "refusals": self._refusals(),
            "said": self._said,
            "is_sketch": isinstance(bench, Sketch),
            "place": state.hexes.get(self.place or "") if family != "grid" else None,
            "has_outside": bool(state.about.picture and state.about.picture.outside),
            "corners": has_corners(state.atlas.links) if state.about.kind == "squares" else None,
            "alone": tuple(map(state.atlas.called, alone[:_MOST_NAMED])) if len(state.hexes) > 1 else (),
        }

    def tap(self, name: str) -> None:
        if self.mode in _PAIRING and self.place not in (None, name):
            self._toggle(self.place or "", name)
        else:
            self.chosen = None if name == self.place and self.mode != "pick" else name

    def point(self, stroke: Stroke, name: str | None) -> None:
        """A tap or a stroke, and the place on which it began."""
        at = stroke[0]
        if self.mode in _ADDING:
            self.chosen = None  # if the tap is refused, the name that follows it is not the last place's
        match self.mode:
            case "region":
                self._add_region(at)
            case "outside":
                self._add_dot(None, stroke)
            case "mend":
                self._mend(stroke, name)
            case "rub":
                self._rub_out(at)
            case "place" if near := name or self._disc_near(at):
                self.chosen = near
            case "place":
                self._add_place(at)
            case "move" if self.place and not name:
                self._do(SetPlace(self.place, point=at))
                self.chosen = None
            case "move" | "route" if near := name or self._disc_near(at):
                self.tap(near)

    def drag(self, name: str, other: str | None, to: Point) -> None:
        if self.mode == "move":
            self._do(SetPlace(name, point=to))
            self.chosen = None
        elif (other := other or self._disc_near(to)) == name:
            self.tap(name)
        elif other:
            self._toggle(name, other)

    @organiser_handler
    def pick_mode(self, form: Form) -> None:
        self.param.update(picked=form.choice("mode", self.modes), chosen=None)

    @organiser_handler
    def rename(self, form: Form) -> None:
        self._rename(form.choice("hex", self.bench.state.hexes), form)

    @organiser_handler
    def name_chosen(self, form: Form) -> None:
        """What she typed before the field for it had come."""
        if "name" in form and self.place:
            self._rename(self.place, form)

    @organiser_handler
    def set_worth(self, form: Form) -> None:
        state = self.bench.state
        place = state.hexes[form.choice("hex", state.hexes)]
        effects = tuple(each.effect for each in state.site_effects(place.id))
        with self._noting_refusal(place.id, "worth", form):
            if (worth := form.optional_number("worth", 0, limits.WORTH)) != place.worth:
                self._do(SetSite(place.id, place.site, place.note, effects, worth))

    @organiser_handler
    def correct(self, form: Form) -> None:
        mode = self.mode if self.mode in _ADDING else "pick"
        self.param.update(picked=mode, chosen=form.choice("hex", self.bench.state.hexes))

    @organiser_handler
    def drop_refused(self, form: Form) -> None:
        self.refused = {at: each for at, each in self.refused.items() if at != form.text("at")}

    @organiser_handler
    def remove(self, form: Form) -> None:
        layout = mending.without_plot(self._layout, form.choice("hex", self.bench.state.hexes))
        form.confirm(go_on_anyway(self._loss(layout)))
        self._do(Redraw(layout))

    @organiser_handler
    def paste_names(self, form: Form) -> Message:
        """With no map they are new territories. Otherwise they name the places, oldest first."""
        field, layout = f"names_{self.pastes}", self._layout
        with form.about(field), self._terms():
            if not (names := mending.listed_names(form.pasted(field))):
                raise FieldError(field, "map_choice.names_needed")
            if self.family == "cards":
                keys = codes(self.bench.state.places.keys())
                layout = mending.with_plots(layout, (Plot(next(keys), name=name) for name in names))
            else:
                layout = mending.named_in_order(layout, names)
            self.bench.do(Redraw(layout))
        if self.family != "cards":
            named = {f"{plot.hex} name" for plot in layout.plots[: len(names)]}
            self.refused = {at: each for at, each in self.refused.items() if at not in named}
        self.pastes += 1
        return message("map_editor.names_read", count=len(names))

    @organiser_handler
    def set_corners(self, form: Form) -> None:
        if self.bench.state.about.kind == "squares":
            self._do(Redraw(with_corners(self._layout, form.flag("corners"))))

    @organiser_handler
    def undo(self, form: Form) -> None:
        if isinstance(self.bench, Sketch):
            self.bench.undo()

    @organiser_handler
    def done(self, form: Form) -> None:
        if refusals := self._refusals():
            form.confirm(go_on_anyway(joined("loss.and", list(refusals.values()))))
        self.refused = {}
        if self._done:
            self._done()

    @property
    def _layout(self) -> Layout:
        return layout_of(self.bench.state)

    def _said(self, key: Message | str, **values: Any) -> str:
        return say(key, voice_of(in_look(self.bench.state, self._look()), self.visit.language), **values)

    def _terms(self) -> AbstractContextManager[None]:
        return in_terms_of(in_look(self.bench.state, self._look()), self.visit.language)

    def _do(self, edit: Edit) -> None:
        with self._terms():
            self.bench.do(edit)

    def _rename(self, key: str, form: Form) -> None:
        with self._noting_refusal(key, "name", form):
            if "name" in form and form.name("name") != self.bench.state.atlas.called(key):
                self._do(SetPlace(key, form.name("name")))

    @contextmanager
    def _noting_refusal(self, key: str, field: str, form: Form) -> Iterator[None]:
        """A field is sent as she leaves it, so a message beside it would go with her next tap."""
        at = f"{key} {field}"
        refused = {each: noted for each, noted in self.refused.items() if each != at}
        try:
            yield
        except CampaignError as error:
            refused[at] = (form.pasted(field)[: limits.NAME], self.say(error.message))
        self.refused = refused
        if refusal := self._refusals().get(at):
            self.visit.tab.complain(refusal)

    def _refusals(self) -> dict[str, Message]:
        state = self.bench.state
        return {
            at: message("map_editor.refused", name=state.atlas.called(key), typed=typed, why=why)
            for at, (typed, why) in self.refused.items()
            if (key := at.partition(" ")[0]) in state.hexes
        }

    def _loss(self, layout: Layout) -> Message | None:
        return None if isinstance(self.bench, Sketch) else doubt_of(self.bench.state, Redraw(layout))

    def _toggle(self, one: str, other: str) -> None:
        self._do(SetLink(one, other, other not in self.bench.state.atlas.neighbours(one)))
        self.chosen = None

    def _new_place(self) -> tuple[str, str]:
        """Its id, and a numbered name."""
        name = mending.unused_name(self._layout, self._said("map_editor.unnamed"))
        return next(codes(self.bench.state.places.keys())), name

    def _add_place(self, at: Point) -> None:
        key, name = self._new_place()
        self._do(AddPlace(name, at))
        self.chosen = key

    def _add_region(self, at: Point) -> None:
        if (dot := self._dot_near(at, _SAME_DOT)) and dot[0]:  # a double tap
            self.chosen = dot[0]
            return
        key, name = self._new_place()
        self._add_dot(key, (at,), Plot(key, name=name, point=at))
        self.chosen = key

    def _mend(self, stroke: Stroke, name: str | None) -> None:
        state = self.bench.state
        if self.place:
            self._add_dot(self.place, stroke)
        elif name is None or name not in state.hexes:
            raise CampaignError("map_editor.start_inside")
        elif not state.places[name].taps:
            raise CampaignError("map_editor.not_traced", name=state.atlas.called(name))
        elif stroke[1:]:
            self._add_dot(name, stroke)
        else:
            self.chosen = name

    def _add_dot(self, key: str | None, stroke: Stroke, *new: Plot) -> None:
        """A tap on an earlier tap is a change of mind, unless that is all a region has."""
        layout = mending.with_plots(self._layout, new)
        if not any(_is_on(layout.picture, point) for point in stroke):
            raise CampaignError("map_editor.off_the_picture")
        if not stroke[1:] and (old := self._dot_near(stroke[0], _SAME_DOT)) and not old[1][1:]:
            if old[0] == key:
                return
            if len((rubbed := mending.without_dot(layout, old)).plots) < len(layout.plots):
                raise CampaignError("map_editor.dot_taken", name=self.bench.state.atlas.called(old[0] or ""))
            layout = rubbed
        self._do(Redraw(mending.with_dot(layout, (key, stroke))))

    def _rub_out(self, at: Point) -> None:
        if not (dot := self._dot_near(at, _NEAR_DOT)):
            raise CampaignError("map_editor.no_dot")
        if self._loss(layout := mending.without_dot(self._layout, dot)):  # a tap has no way to ask first
            self.param.update(picked="pick", chosen=dot[0])
            raise CampaignError("map_editor.last_dot", name=self.bench.state.atlas.called(dot[0] or ""))
        self._do(Redraw(layout))

    def _dot_near(self, at: Point, share: float) -> mending.Dot | None:
        box = extent(self.bench.state)
        return mending.dot_near(self._layout, at, share * max(box.width, box.height))

    def _disc_near(self, at: Point) -> str | None:
        state = self.bench.state
        away = {key: math.dist(at, state.places[key].point) for key in state.hexes}
        return min((key for key in away if away[key] <= _NEAR_DISC), key=away.__getitem__, default=None)


def _is_on(picture: Picture | None, point: Point) -> bool:
    from campaign_kit.cartography.tracing import is_on  # it loads Shapely

    return picture is not None and is_on(picture, point)


def _on_a_sheet(state: State) -> State:
    """A blank picture leaves room for new places, and keeps the view still while they are added."""
    points = [state.places[key].point for key in state.hexes]
    across, down = zip((_SHEET_STEP,) * 2, [side - _SHEET_STEP for side in _SHEET], *points, strict=True)
    left, top = (math.floor(min(axis) / _SHEET_STEP - 0.5) * _SHEET_STEP for axis in (across, down))
    right, bottom = (math.ceil(max(axis) / _SHEET_STEP + 0.5) * _SHEET_STEP for axis in (across, down))
    sheet = Picture("", *(length / RADIUS for length in (left, top, right - left, bottom - top)))
    return State(**{**state.parts(), "about": structs.replace(state.about, picture=sheet)})
