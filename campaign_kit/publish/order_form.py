"""A page for each player to write the turn's orders on, with the map of their part of the land."""

from functools import partial
from pathlib import Path
from statistics import median

from markupsafe import Markup

from campaign_kit.drawing import LAYERS, Box, captions, definitions, extent, geometry_for, pieces
from campaign_kit.drawing.pieces import layer_style
from campaign_kit.errors import CampaignError
from campaign_kit.looks import look_of, on_paper
from campaign_kit.markup import render_page
from campaign_kit.rules.core.dates import when
from campaign_kit.rules.core.messages import Message, message
from campaign_kit.rules.core.orders import Slot, rules_for
from campaign_kit.rules.core.records import Army
from campaign_kit.rules.core.state import State, numeral
from campaign_kit.words import voice_of

from .phrases import day

_WIDEST, _TALLEST = 1400, 1000  # about 18 hexes by 11: any more, and their labels cannot be read


def order_form(state: State, language: str, picture: str | None) -> str:
    state = on_paper(state)
    if state.system.orders is None:
        raise CampaignError("parts.no_orders")
    players = [player for player in state.players.values() if not player.left]
    ground = pieces(state, "terrain", picture).get("picture", "")
    return render_page(
        Path(__file__).with_suffix(".html"),
        voice_of(state, language),
        state=state,
        when=when(state),
        deadline=day(state.about.deadline, language),
        definitions=Markup(definitions(look_of(state)) + captions(state, voice_of(state, language)) + ground),
        pages=[(each, state.armies_of(each.id), _surroundings(state, each.id, picture)) for each in players],
        slots=[each for each in state.system.orders.slots if each.takes != "flag"],
        ticks=partial(_ticks, state),
        numeral=numeral,
        away=_away,
    )


def _ticks(state: State, slot: Slot) -> list[Message]:
    """A blank is the slot's default."""
    usual = getattr(rules_for(state).plan(), slot.name)
    words = (each for each in slot.words(state) if each != usual)
    return [
        message(f"building.{each}" if each in state.buildings else f"order_form.{each}") for each in words
    ]


def _away(army: Army) -> str:
    return "order_form.removed" if army.removed else "order_form.unplaced"


def _surroundings(state: State, player: int, picture: str | None) -> Markup:
    box = _window(state, player)
    geometry = geometry_for(state)
    hidden = {"picture", *(name for name in state.hexes if not box.meets(geometry.bounds([name])))}
    art = "".join(
        art for layer in LAYERS for key, art in pieces(state, layer, picture).items() if key not in hidden
    )
    size = f'x="{box.x:g}" y="{box.y:g}" width="{box.width:g}" height="{box.height:g}"'
    # The inner picture clips the borders and the club's picture, which reach beyond these hexes.
    clipped = f'<svg {size} viewBox="{box.view}" {layer_style(look_of(state))}>{art}</svg>'
    return Markup(f'<svg viewBox="{box.view}" aria-hidden="true">{clipped}</svg>')


def _window(state: State, player: int) -> Box:
    whole = extent(state)
    posts = [army.hex for army in state.in_field(player) if army.hex] or state.empire(player) or state.hexes
    xs, ys = zip(*map(geometry_for(state).centre, posts), strict=True)
    width, height = min(whole.width, _WIDEST), min(whole.height, _TALLEST)
    x = min(max(median(xs) - width / 2, whole.x), whole.x + whole.width - width)
    y = min(max(median(ys) - height / 2, whole.y), whole.y + whole.height - height)
    return Box(x, y, width, height)
