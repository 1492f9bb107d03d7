"""A new map of any kind that needs no file."""

import math
import re
from typing import Any, Literal, get_args

from msgspec import structs

from campaign_kit.rules.core import limits
from campaign_kit.rules.core.boards import has_corners, squares
from campaign_kit.rules.core.layouts import Layout, Plot
from campaign_kit.rules.core.maps import ROOMY, Country, countryside, generate_map
from campaign_kit.rules.core.messages import Refusal
from campaign_kit.rules.core.state import State

from .invented_names import Names

Kind = Literal["hexes", "squares", "routes"]
_OPTIONS = {
    "hexes": ("columns", "rows", "shape"),
    "squares": ("columns", "rows", "corners"),
    "routes": ("names", "language"),
}
_CHOICES = {"names": get_args(Names), "language": ("en", "ru"), "corners": (False, True)}
_SQUARES_A_PLAYER = 12


def check_options(kind: str, options: dict[str, object]) -> None:
    if kind not in get_args(Kind):
        raise Refusal("unknown_map_kind", kind=str(kind)[:40], known=get_args(Kind))
    for option, value in options.items():
        if option not in _OPTIONS[kind]:
            raise Refusal("not_for_kind", option=str(option)[:40], kind=kind, known=_OPTIONS[kind])
        if option in _CHOICES and value not in _CHOICES[option]:
            known = tuple(map(str, _CHOICES[option]))
            raise Refusal("bad_map_option", option=option, value=str(value)[:40], known=known)


def fresh(kind: str, players: int, seed: int, country: Country = ROOMY, /, **options: Any) -> Layout:
    """A size that is not among the `options` suits the players."""
    check_options(kind, options)
    if kind == "routes":
        from .networks import network  # it loads Shapely

        return network(players, seed, roomy=not country.close, **options)
    if kind == "squares":
        board = _board(max(48, _SQUARES_A_PLAYER * players), **options)
        terrain = countryside({each.hex for each in board.plots}, seed, country)
        plots = (structs.replace(each, terrain=terrain[each.hex]) for each in board.plots)
        return structs.replace(board, plots=tuple(plots))
    places = generate_map(players, seed, country=country, **options)
    return Layout(tuple(Plot(name, place.terrain, place.impassable) for name, place in places.items()))


def fresh_for(state: State, kind: str, seed: int, players: int = 0, /, **options: Any) -> Layout:
    """For the campaign's players and game, with names that suit its look and the names it has."""
    players = players or max(2, sum(not each.left for each in state.players.values()))
    if kind == "routes":
        russian = any(re.search("[а-яё]", each.name) for each in state.places.values())
        stars = state.about.look == "stars"
        options = {"names": "stars" if stars else "land", "language": "ru" if russian else "en"} | options
    return fresh(kind, players, seed, state.system.country, **options)


def companion(state: State, seed: int) -> Layout:
    """A small map that can lie beside the campaign's, such as a moon."""
    match state.about.kind:
        case "territories":
            raise Refusal("beside_no_map")
        case "hexes":
            small = state.system.country._replace(hexes_a_player=1, fewest_hexes=30, close=True)
            return fresh("hexes", 2, seed, small, shape="hexagon")
        case "squares":
            return squares(5, 5, has_corners(state.atlas.links))
    return fresh_for(state, "routes", seed, 2)


def _board(area: int, columns: int | None = None, rows: int | None = None, corners: bool = False) -> Layout:
    def across(side: int) -> int:
        return min(-(-area // limits.whole_number(side, 1, limits.PLACES)), 100)

    if columns is None:
        columns = round(math.sqrt(area * 1.4)) if rows is None else across(rows)
    return squares(columns, across(columns) if rows is None else rows, corners)
