"""A page for each player to write the turn's orders on, with the land that their armies can reach."""

from pathlib import Path

from markupsafe import Markup

from campaign_kit.drawing import LAYERS, Box, bounds, centre, definitions, pieces
from campaign_kit.drawing.pieces import LAYER_STYLE
from campaign_kit.rules.hexes import distance
from campaign_kit.rules.records import Army
from campaign_kit.rules.state import State, numeral

from .phrases import day, when
from .templates import render_page

_SIGHT = 4  # hexes: the longest march without a tunnel
_WHOLE_MAP = 200  # up to so many hexes, all of it is legible


def order_form(state: State, language: str, picture: str | None) -> str:
    players = [player for player in state.players.values() if not player.left]
    ground = pieces(state, "terrain", picture).get("picture", "")
    return render_page(
        Path(__file__).with_suffix(".html"),
        language,
        state=state,
        when=when(state),
        deadline=day(state.about.deadline, language),
        definitions=Markup(definitions() + ground),
        pages=[(each, state.armies_of(each.id), _surroundings(state, each.id, picture)) for each in players],
        numeral=numeral,
        away=_away,
    )


def _away(army: Army) -> str:
    return "order_form.removed" if army.removed else "order_form.unplaced"


def _surroundings(state: State, player: int, picture: str | None) -> Markup:
    origins = {*state.empire(player), *(army.hex for army in state.in_field(player) if army.hex)}
    near = list(state.hexes)
    if origins and len(near) > _WHOLE_MAP:
        near = [name for name in near if any(distance(name, origin) <= _SIGHT for origin in origins)]
    box = bounds(near)
    hidden = {"picture", *(name for name in state.hexes if not _inside(box, name))}
    art = "".join(
        art for layer in LAYERS for key, art in pieces(state, layer, picture).items() if key not in hidden
    )
    view = " ".join(f"{length:g}" for length in box)
    size = f'x="{box.x:g}" y="{box.y:g}" width="{box.width:g}" height="{box.height:g}"'
    # The inner picture clips the borders and the club's picture, which reach beyond these hexes.
    clipped = f'<svg {size} viewBox="{view}" {LAYER_STYLE}>{art}</svg>'
    return Markup(f'<svg viewBox="{view}" aria-hidden="true">{clipped}</svg>')


def _inside(box: Box, name: str) -> bool:
    x, y = centre(name)
    return box.x <= x <= box.x + box.width and box.y <= y <= box.y + box.height
