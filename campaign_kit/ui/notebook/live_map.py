"""The map in a notebook: the dashboard's picture on ipyleaflet's flat plane, where users add their own."""

import threading
from collections.abc import Callable, Sequence
from functools import partial
from math import floor, log2
from typing import Any

import ipyleaflet
import polars as pl
import traitlets

from campaign_kit import drawing
from campaign_kit.errors import CampaignError, refusals_as_errors
from campaign_kit.keeper import Keeper
from campaign_kit.keeper.lookup import hex_named
from campaign_kit.looks import look_of
from campaign_kit.markup import data_url
from campaign_kit.rules.core import limits
from campaign_kit.rules.core.actions import Action, army_label
from campaign_kit.rules.core.agenda import prompt
from campaign_kit.rules.core.messages import Message
from campaign_kit.rules.core.state import State
from campaign_kit.storage.store import Author
from campaign_kit.ui.double_tap import DoubleTap
from campaign_kit.words import say, voice_of

from .card import ALARM, WIDTH, Card, Press
from .choices import hex_to_select, turn_to_show, watcher_failed
from .clicks import Clicks, is_on_map
from .shading import Shading
from .still import club_picture, still

_STACK = ("terrain", "empires", "shading", "legal", "buildings", "armies", "labels", "selected")
_ROOM = 580  # pixels that a laptop's cell has for the picture, beside the card
_DOUBLE_CLICK = 0.4  # seconds


class LiveMap(ipyleaflet.Map):
    """Follows the campaign until either is closed. Clicks act with the organiser's rights."""

    selected = traitlets.Any(None, allow_none=True, help="The hex that was clicked last, or None.")
    turn = traitlets.Any(None, allow_none=True, help="The turn whose end is on show, or None for now.")

    def __init__(
        self,
        keeper: Keeper,
        colour_by: pl.DataFrame | pl.LazyFrame | None,
        column: str | None,
        height: int,
    ) -> None:
        with refusals_as_errors():
            limits.whole_number(height, 200, 10_000)
        shading = None if colour_by is None else Shading(colour_by, column, keeper.state)
        language = keeper.language
        voice = voice_of(keeper.state, language)
        overlays = {
            name: ipyleaflet.ImageOverlay(
                name=say(f"map_layer.{name}" if name in drawing.LAYERS else f"notebook.{name}", voice)
            )
            for name in _STACK
            if shading or name != "shading"
        }
        super().__init__(
            crs=ipyleaflet.projections.Simple, layers=list(overlays.values()), min_zoom=-6, max_zoom=3,
            zoom_snap=0.05, zoom_delta=0.5, attribution_control=False, double_click_zoom=False,
            layout={"height": f"{height}px"},
        )  # fmt: skip
        self._keeper, self._shading, self._overlays = keeper, shading, overlays
        self._language, self._height = language, height
        self._lock = threading.RLock()  # a writer waits for it, so it is never held while acting
        self._drawn: State | None = None
        self._box: drawing.Box | None = None
        self._marks: dict[str, object] = {}
        self._turns: list[int] = []
        self._clicks: Clicks | None = None
        self._step: int | None = None  # the decision and the army that were picked, where there are several
        self._army: int | None = None
        self._watcher: Any = None
        self._double_click, self._double_press = DoubleTap(_DOUBLE_CLICK), DoubleTap(_DOUBLE_CLICK)
        self._painting = False
        self._card = Card(height, self._say("notebook.restarted"))
        self._card.write(self._card.legend, shading.legend if shading else "")
        self.add(ipyleaflet.LayersControl(position="topleft"))
        self.add(ipyleaflet.WidgetControl(widget=self._card, position="topright"))
        self.on_interaction(self._interacted)
        self._card.slider.observe(self._slid, "value")
        # A cell that is run again leaves its old map alive in the kernel, with no view.
        self._view_count = 0
        self.observe(lambda change: self._follow(bool(change.new)), "_view_count")
        self._follow(True)

    def location(self, hex: str) -> tuple[float, float]:
        """The centre of a hex, for markers and layers of your own."""
        state = self._keeper.state
        x, y = drawing.geometry_for(state).centre(hex_named(state, hex))
        return -y, x

    @traitlets.validate("selected")
    def _known_hex(self, proposal: Any) -> str | None:
        return hex_to_select(self._keeper, proposal.value)

    @traitlets.validate("turn")
    def _ended_turn(self, proposal: Any) -> int | None:
        return turn_to_show(self._keeper, proposal.value)

    @traitlets.observe("selected", "turn")
    def _chosen(self, change: Any) -> None:
        self._repaint()

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """The still is for readers that have no kernel, such as GitHub."""
        return super()._repr_mimebundle_(**options) | {
            "text/html": still(self._keeper, self.turn),
            "text/plain": self._say("notebook.no_kernel"),
        }

    def close(self) -> None:
        if getattr(self, "comm", None) is not None and hasattr(self, "_card"):
            self._follow(False)
            for part in (*self._overlays.values(), *self.controls, self._card):
                part.close()
        super().close()

    def _follow(self, on: bool) -> None:
        with self._lock:
            if on and self._watcher is None:
                self._watcher = self._keeper.param.watch(lambda _: self._repaint(), "revision")
                self._keeper.on_close.append(self._campaign_closed)
                self._repaint()
            elif not on and self._watcher is not None:
                self._keeper.param.unwatch(self._watcher)
                self._keeper.on_close.remove(self._campaign_closed)
                self._watcher = None

    def _campaign_closed(self, _: Keeper) -> None:
        self._follow(False)
        self._repaint()

    # Acting

    def _interacted(self, **event: Any) -> None:
        if event.get("type") != "click":
            return
        down, across = event["coordinates"]
        with self._lock:
            if self._drawn is None or not (name := drawing.geometry_for(self._drawn).at(across, -down)):
                return
            if self._double_click.repeats(name):
                return
            clicks, about = self._clicks, drawing.describe(self._drawn, name, self._language)
            army = clicks.other_army_on(name) if clicks else None
            action = clicks.at_once(name) if clicks and army is None else None
            offered = clicks.by_hex.get(name, ()) if clicks else ()
            self._army = self._army if army is None else army
        again = name == self.selected and army is None and not (action or offered)
        problem = self._set("selected", None if again or name not in self._keeper.state.hexes else name)
        if action:
            self._do(action)
            self._double_click.acted(None if self._keeper.state.about.kind == "territories" else name)
        else:
            self._repaint(about, offered)
        if problem:
            self._complain(problem)

    def _set(self, trait: str, value: object) -> Message | None:
        """For a change that no cell made, so that there is nowhere to raise a user's observer's error."""
        try:
            setattr(self, trait, value)
        except Exception as error:
            return watcher_failed(error)
        return None

    def _pressed(self, action: Action) -> None:
        if not self._double_press.repeats(None):
            self._do(action)
            self._double_press.acted(None)

    def _do(self, action: Action) -> None:
        try:
            self._keeper.act(Author(), action)
        except CampaignError as error:
            self._complain(error.message)

    def _complain(self, problem: Message) -> None:
        self._card.write(self._card.remark, self._say(problem), ALARM)

    def _pick(self, step: int, army: int | None) -> None:
        self._step, self._army = step, army
        self._repaint()

    def _slid(self, change: Any) -> None:
        with self._lock:
            if self._painting:
                return
            turn = self._turns[change.new] if change.new < len(self._turns) else None
        if problem := self._set("turn", turn):
            self._complain(problem)

    # Drawing

    def _repaint(self, remark: str = "", offered: Sequence[Action] = ()) -> None:
        with self._lock:
            store = self._keeper.store
            waiting = [] if store.closed else self._keeper.pending
            now = waiting[0].state if waiting else store.state  # another thread may have moved on
            # An undo or a smaller map may have taken either away.
            if self.turn not in now.standings:
                self._set("turn", None)
            if self.selected not in now.hexes:
                self._set("selected", None)
            self._set_slider(list(now.standings))
            state = now if self.turn is None else store.turn_ends()[self.turn]
            choices = [each for each in waiting if is_on_map(each)] or waiting[:1]
            chosen = next((each for each in choices if each.step.id == self._step), next(iter(choices), None))
            self._clicks = Clicks(chosen, self._army) if chosen and self.turn is None else None
            self._draw(state)
            heading, hint, presses = "", "", []
            if clicks := self._clicks:
                step = clicks.decision.step
                heading = self._say(prompt(state, step))
                hint = "notebook.click" if clicks.by_hex else "" if clicks.buttons else "notebook.elsewhere"
                presses = self._presses(clicks, offered) + [
                    (self._say(each.prompt), partial(self._pick, each.step.id, None), False)
                    for each in choices
                    if each is not chosen
                ]
            else:
                hint = (
                    "notebook.past"
                    if self.turn
                    else "notebook.closed"
                    if store.closed
                    else "refusal.campaign_over"
                )
            self._card.write(self._card.heading, heading, "font-weight: 700; font-size: 15px")
            self._card.write(self._card.remark, remark or self._last_roll() or (hint and self._say(hint)))
            self._card.offer(presses)

    def _last_roll(self) -> str:
        entry = self._keeper.store.entries[-1]
        throws = [n for n, line in enumerate(entry.lines) if line.throw]
        if self._clicks is None or not throws:
            return ""
        roll, *led_to = entry.lines[throws[-1] :]
        faces = self._say("kit.dice", faces=roll.throw.dice if roll.throw else ())
        return " ".join(
            [f"{self._say(roll.message)}. {faces}.", *(self._say(each.message) for each in led_to)]
        )

    def _presses(self, clicks: Clicks, offered: Sequence[Action]) -> list[Press]:
        state, step = clicks.decision.state, clicks.decision.step
        armies: list[Press] = [
            (self._say(army_label(state, key)), partial(self._pick, step.id, key), key == clicks.army)
            for key in clicks.armies
        ]
        answers = (*offered, *clicks.buttons)
        return armies + [
            (self._say(each.label(state, step)), partial(self._pressed, each), False) for each in answers
        ]

    def _set_slider(self, turns: list[int]) -> None:
        card, self._turns, self._painting = self._card, turns, True
        try:
            card.slider.max = card.player.max = len(turns)
            card.slider.value = card.player.value = (
                len(turns) if self.turn is None else turns.index(self.turn)
            )
        finally:
            self._painting = False
        card.history.layout.display = None if turns else "none"
        when = self._say("notebook.after_turn" if self.turn else "notebook.now", turn=self.turn)
        card.write(card.when, when if turns else "")

    def _draw(self, state: State) -> None:
        picture = club_picture(self._keeper, state)
        changed = drawing.changes(self._drawn, state, picture) if self._drawn else None
        if changed is None:
            self._marks.clear()
            self._frame(drawing.extent(state))
        if self._drawn and self._drawn.about.picture != state.about.picture:
            changed = None
        svg: Callable[..., str] = partial(
            drawing.map_svg, state, self._language, legend=False, picture=picture
        )
        for layer in drawing.LAYERS if changed is None else changed:
            self._overlays[layer].url = data_url("svg+xml", svg(layers=[layer]).encode())
        marks: dict[str, dict[str, Any]] = {"legal": {"glow": self._clicks.glow if self._clicks else []}}
        if self._shading:
            blank = look.palette.paper if (look := look_of(state)).dark else "white"
            veil = dict.fromkeys(state.hexes, blank)  # so that no land is mistaken for a value
            marks["shading"] = {"shade": veil | self._shading.colours(self.turn)}
        for layer, mark in marks.items():
            if self._marks.get(layer) != mark:
                self._overlays[layer].url = data_url("svg+xml", svg(layers=[], **mark).encode())
        self._overlays["selected"].url = data_url("svg+xml", _ring(state, self.selected).encode())
        self._drawn, self._marks = state, dict(marks)

    def _frame(self, box: drawing.Box) -> None:
        if box == self._box:
            return
        self._box = box
        for overlay in self._overlays.values():
            overlay.bounds = ((-box.y - box.height, box.x), (-box.y, box.x + box.width))
        self.zoom = floor(20 * log2(min(_ROOM / box.width, (self._height - 16) / box.height))) / 20
        self.center = (-box.y - box.height / 2, box.x + box.width / 2 + (WIDTH - 40) / 2 / 2**self.zoom)

    def _say(self, what: Any, **values: object) -> str:
        return say(what, voice_of(self._keeper.state, self._language), **values)


def _ring(state: State, name: str | None) -> str:
    box, ring = drawing.extent(state), ""
    if name in state.hexes:
        geometry = drawing.geometry_for(state)
        circle = 'circle cx="{:g}" cy="{:g}" r="42.5"'.format(*geometry.centre(name))
        line = circle if geometry.regular else f'path d="{geometry.outline([name])}" stroke-linejoin="round"'
        ring = "".join(
            f'<{line} stroke="{ink}" stroke-width="{width}"/>'
            for ink, width in (("#271e14", 11), ("#fff", 6))
        )
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box.view}" fill="none">{ring}</svg>'
