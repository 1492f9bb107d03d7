"""The chronicle's maps: a large one that steps through the turns, and a sketch for each chapter."""

from collections.abc import Sequence
from itertools import pairwise

from markupsafe import Markup
from msgspec import structs

from campaign_kit.drawing import LAYERS, Box, captions, changes, definitions, extent, geometry_for, pieces
from campaign_kit.drawing.emblems import arms
from campaign_kit.drawing.legend import key_svg
from campaign_kit.drawing.pieces import Pieces, layer_style
from campaign_kit.drawing.routes import routes
from campaign_kit.looks import Look, look_of
from campaign_kit.rules.core.records import TERRAINS, About
from campaign_kit.rules.core.state import State
from campaign_kit.words import Voice, say

from .story import Chapter

_SKETCH_WIDTH = 300  # about as many pixels as it is shown at

Frame = tuple[State, Pieces]  # a position, and the layer of its battlefields


class Atlas:
    """The page holds the last chapter's map. `steps` lead back from it, so the ground is stored once."""

    def __init__(self, chapters: Sequence[Chapter], about: About, picture: str | None, voice: Voice) -> None:
        self._about = about
        last = _as_today(chapters[-1].state, about)
        self.look = look_of(last)
        frames = [(_as_today(each.state, about), _swords(self.look, each)) for each in reversed(chapters)]
        shown = _drawn(frames[0], picture)
        self._box = Box.around(extent(state) for state, _ in frames)
        self._last = geometry_for(last)
        self.view = self._box.view
        land = f'<defs><path id="land" d="{self._last.outline(last.hexes)}"/></defs>'
        words = max(captions(state, voice) for state, _ in frames)
        self.definitions = Markup(definitions(self.look) + words + land)
        self.layers = Markup(
            "".join(
                f'<g data-layer="{name}" {layer_style(self.look)}>{"".join(art.values())}</g>'
                for name, art in shown.items()
            )
        )
        self.steps = {
            "keys": {name: list(art) for name, art in shown.items()},
            "back": [_step(later, earlier, picture) for later, earlier in pairwise(frames)],
        }
        renamed = {say("map.battle", voice): say("chronicle.battlefield", voice)}
        unseen = {say(f"terrain.{terrain}", voice) for terrain in TERRAINS if picture}
        key = (entry for entry in key_svg(last, voice) if entry[1] not in unseen)
        self.key = [(Markup(art), renamed.get(name, name)) for art, name in key]

    def sketch(self, chapter: Chapter) -> Markup:
        """Who held what, and where they fought. It is all that paper, or a page without scripts, can show."""
        state, pixel = _as_today(chapter.state, self._about), self._box.width / _SKETCH_WIDTH
        geometry = geometry_for(state)
        ground = 'use href="#land"' if geometry is self._last else f'path d="{geometry.outline(state.hexes)}"'
        art = f'<{ground} style="fill: var(--shade); stroke: var(--edge)" stroke-width="{pixel:.1f}"/>'
        art += routes(state)
        coats = ""
        for player in filter(state.empire, state.players):
            coat, land = arms(state, player), state.empire(player)
            art += (
                f'<path d="{geometry.outline(land)}" fill="{coat.colour}" fill-opacity=".6" '
                f'stroke="{self.look.palette.edge}" stroke-width="{0.7 * pixel:.1f}"/>'
            )
            coats += _at(state, state.capital(player) or land[0], max(2, 0.4 * pixel), coat.emblem())
        swords = (
            _at(state, name, max(1.6, 0.3 * pixel), self.look.sign("battle"))
            for name in _battlefields(chapter)
        )
        return Markup(f'<svg viewBox="{self.view}" aria-hidden="true">{art}{coats}{"".join(swords)}</svg>')


def _at(state: State, name: str, scale: float, art: str) -> str:
    x, y = geometry_for(state).centre(name)
    return f'<g transform="translate({x:g} {y:g}) scale({scale:.2g})">{art}</g>'


def _battlefields(chapter: Chapter) -> list[str]:
    fought = (battle.hex for battle, _ in chapter.battles if battle.status == "fought")
    return [name for name in dict.fromkeys(fought) if name and name in chapter.state.hexes]


def _as_today(state: State, about: About) -> State:
    """Every turn lies on today's picture, in today's look. Another map's picture would not fit it."""
    then, now = state.about.picture, about.picture
    fits = state.about.kind == about.kind and not (state.is_drawn and then and now and then.file != now.file)
    today = structs.replace(state.about, picture=now if fits else None, look=about.look)
    return state if today == state.about else State(**{**state.parts(), "about": today})


def _swords(look: Look, chapter: Chapter) -> Pieces:
    return {
        "battles": {
            name: geometry_for(chapter.state).placed(name, look.sign("battle", 'x="29" y="-22"'))
            for name in _battlefields(chapter)
        }
    }


def _drawn(frame: Frame, picture: str | None) -> Pieces:
    state, swords = frame
    return {layer: pieces(state, layer, picture) for layer in LAYERS} | swords


def _step(shown: Frame, wanted: Frame, picture: str | None) -> Pieces:
    if (changed := changes(shown[0], wanted[0], picture)) is None:
        return _difference(_drawn(shown, picture), _drawn(wanted, picture))
    return changed | _difference(shown[1], wanted[1])


def _difference(shown: Pieces, wanted: Pieces) -> Pieces:
    """An empty piece is one that goes."""
    found = {
        layer: {key: "" for key in shown[layer] if key not in art}
        | {key: piece for key, piece in art.items() if shown[layer].get(key) != piece}
        for layer, art in wanted.items()
    }
    return {layer: changed for layer, changed in found.items() if changed}
