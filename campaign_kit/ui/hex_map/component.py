"""The map's Python half. It remembers what the browser holds, and trusts nothing that the browser says."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, ClassVar
from uuid import uuid4

import param

from campaign_kit import drawing
from campaign_kit.drawing.geometry import extent, geometry_for, unplaced
from campaign_kit.drawing.guides import guides
from campaign_kit.drawing.pieces import Pieces, layer_style
from campaign_kit.looks import look_of
from campaign_kit.rules.core import limits
from campaign_kit.rules.core.records import Point, Stroke
from campaign_kit.rules.core.state import State
from campaign_kit.ui.kit.reads import whole
from campaign_kit.ui.kit.surface import Component
from campaign_kit.words import LANGUAGES, say, voice_of

_FILES = Path(__file__).parent
_MARKS = ("glow", "selected", "selected_army")
_GUIDES = ("borders", "dots", "crosses")
_LONGEST_STROKE = 20_000  # points


def _source(*names: str) -> str:
    return "\n".join((_FILES / name).read_text(encoding="utf-8") for name in names)


def _stamped(state: State) -> list[str]:
    """The layers whose art the browser puts on each place's centre. Only hexes have ground that repeats."""
    return ["terrain", "buildings"] if geometry_for(state).regular else ["buildings"]


def _stroke(sent: list[object]) -> Stroke:
    """Whole map units, or nothing if any of it is no point."""
    points = []
    for point in sent[:_LONGEST_STROKE]:
        match point:
            case [int(x) | float(x), int(y) | float(y)] if abs(x) <= limits.FURTHEST >= abs(y):
                points.append((round(x), round(y)))
            case _:
                return ()
    return tuple(points)


def _as_sent(state: State, layers: Pieces) -> Pieces:
    return layers | {
        layer: {key: unplaced(piece) if key in state.hexes else piece for key, piece in layers[layer].items()}
        for layer in _stamped(state)
        if layer in layers
    }


class HexMap(Component):
    """Fills its container, or the `height` that it is given. Call `show` with each new state."""

    glow = param.List(default=[], item_type=str, doc="The hexes that may be chosen.")
    selected = param.String(default=None, allow_None=True, doc="The hex to ring.")
    selected_army = param.Integer(default=None, allow_None=True, doc="The army whose banner is raised.")
    painting = param.Boolean(default=False, doc="A drag reports the hexes it crosses, and does not pan.")
    tool: Any = param.Selector(
        default=None,
        objects=[None, "tap", "draw", "drag"],
        doc="With any, a tap is reported as a point. A drag pans, draws a stroke, or leads from a place.",
    )
    borders = param.Boolean(default=False, doc="Whether to draw a line between places that border.")
    dots = param.List(default=[], doc="Taps and strokes to show, each a sequence of points.")
    crosses = param.List(default=[], doc="The same, for those on what is no part of the map.")
    buttons = param.Boolean(default=True, doc="Whether to show the zoom buttons.")
    language: Any = param.Selector(default="en", objects=list(LANGUAGES))
    words = param.Dict(default={}, doc="The controls' labels, which follow `language`.")
    identity = param.String(doc="What the page remembers this map's zoom by.")

    _esm = _source("camera.js", "layers.js", "board.js", "gestures.js", "hands.js", "hex_map.js")
    _stylesheets: ClassVar[list[str]] = [_source("hex_map.css")]
    # These change at every move, and a message costs far less than a parameter that Panel keeps in step.
    _rename: ClassVar[Mapping[str, str | None]] = dict.fromkeys((*_MARKS, *_GUIDES))

    def __init__(self, **params: Any) -> None:
        if "sizing_mode" not in params:
            params["sizing_mode"] = "stretch_width" if "height" in params else "stretch_both"
        super().__init__(identity=uuid4().hex, **params)
        self.resolve: Callable[[str], str | None] = lambda url: url  # for a page that lacks our routes
        self._state: State | None = None
        self._picture: str | None = None
        self._version = 0
        self._seen = False  # until a browser asks for the map, there is nobody to draw for
        self._taps: list[Callable[[str, int | None], object]] = []
        self._strokes: list[Callable[[list[str]], object]] = []
        self._points: list[Callable[[Stroke, str | None], object]] = []
        self._drags: list[Callable[[str, str | None, Point], object]] = []
        self._translate()

    def show(self, state: State, picture: str | None = None) -> None:  # type: ignore[override]
        """Any state, earlier or later. `picture` is the URL of the club's own picture, if it has one."""
        state, before, same_picture = whole(state), self._state, picture == self._picture
        self._state, self._picture = state, picture
        if before is None or voice_of(before, self.language) is not voice_of(state, self.language):
            self._translate()
        if not self._seen or (before is state and same_picture):
            return
        changed = drawing.changes(before, state, picture) if before and same_picture else None
        if changed is None:
            self._send_whole()
        elif changed:
            self._send(changed=_as_sent(state, changed))

    def on_tap(self, callback: Callable[[str, int | None], object]) -> None:
        """Calls back with a hex of the state on show, and the army on it whose banner was tapped, if any."""
        self._taps.append(callback)

    def on_paint(self, callback: Callable[[list[str]], object]) -> None:
        """Calls back with the hexes of one stroke, each once, in the order they were crossed."""
        self._strokes.append(callback)

    def on_points(self, callback: Callable[[Stroke, str | None], object]) -> None:
        """With a `tool`, calls back with a tap's one point or a stroke's many, and the place at the first."""
        self._points.append(callback)

    def on_drag(self, callback: Callable[[str, str | None, Point], object]) -> None:
        """With the tool "drag", calls back with the place it led from, and the place and point it came to."""
        self._drags.append(callback)

    @param.depends("language", watch=True)
    def _reword(self) -> None:
        self._translate()
        if self._seen and self._state and drawing.captions(self._state, voice_of(self._state, self.language)):
            self._send_whole()

    def _translate(self) -> None:
        voice = voice_of(self._state, self.language) if self._state else self.language
        self.words = {key: say(f"map.{key}", voice) for key in ("keys", "zoom_in", "zoom_out", "fit")}

    @param.depends(*_MARKS, watch=True)
    def _send_marks(self) -> None:
        if self._seen:
            self._send(marks=self._marks())

    @param.depends(*_GUIDES, watch=True)
    def _send_guides(self) -> None:
        if self._seen and self._state:
            self._send(guides=guides(self._state, self.borders, self.dots, self.crosses))

    def _marks(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in _MARKS}

    def _send_whole(self) -> None:
        if (state := self._state) is None:
            return
        picture = self._picture and self.resolve(self._picture)
        layers = {layer: drawing.pieces(state, layer, picture) for layer in drawing.LAYERS}
        everything = {
            "definitions": drawing.definitions(look_of(state))
            + drawing.captions(state, voice_of(state, self.language)),
            "style": layer_style(look_of(state)),
            "bounds": list(extent(state)),
            "shapes": geometry_for(state).forms(),
            "regular": geometry_for(state).regular,
            "stamped": _stamped(state),
            "layers": _as_sent(state, layers),
        }
        self._send(
            whole=everything, marks=self._marks(), guides=guides(state, self.borders, self.dots, self.crosses)
        )

    def _send(self, **news: object) -> None:
        """Numbered, so that a browser that has missed any knows to ask for the whole map."""
        self._version += 1
        self._send_msg({"version": self._version, **news})

    def _handle_msg(self, data: Any) -> None:
        state = self._state
        match data:
            case {"kind": "draw"}:
                self._seen = True
                self._send_whole()
            case {"kind": "tap", "hex": str(name)} if state and name in state.hexes:
                claimed = data.get("army")
                army = next((army.id for army in state.armies_at(name) if str(army.id) == claimed), None)
                for tapped in self._taps:
                    tapped(name, army)
            case {"kind": "describe", "hex": str(name)} if state and name in state.hexes:
                legal = f", {say('map.legal', self.language)}" if name in self.glow else ""
                self._send_msg({"spoken": drawing.describe(state, name, self.language) + legal})
            case {"kind": "paint", "hexes": list(names)} if state and self.painting:
                named = (name for name in names[: limits.HEXES] if isinstance(name, str))
                if stroke := [name for name in dict.fromkeys(named) if name in state.hexes]:
                    for painted in self._strokes:
                        painted(stroke)
            case {"kind": "points", "points": list(sent)} if state and self.tool and (line := _stroke(sent)):
                for pointed in self._points:
                    pointed(line, geometry_for(state).at(*line[0]))
            case {"kind": "drag", "points": [_, _] as sent} if (
                state and self.tool and (line := _stroke(sent))
            ):
                start, end = (geometry_for(state).at(*point) for point in line)
                if start:
                    for dragged in self._drags:
                        dragged(start, end, line[1])
