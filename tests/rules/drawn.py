"""A small map of each drawn kind, with the same twelve names, lying four across and three down.

    Ashford      Old Ruins   St. John's Wood   Dunmore
    Eastmarch    Fallow      Grey Hills        High Pass
    Île Noire    Северный Предел   Keep        Keep Valley

As regions, each borders those beside, above and below it. Fallow has a lake in it, Dunmore has an island,
and a ferry joins Ashford and Keep Valley. As routes they have the same links, and no shapes.
"""

from random import Random

import pytest

from campaign_kit.keeper import Keeper
from campaign_kit.keeper.new import as_shipped, create_store, founded
from campaign_kit.rules.core.boards import squares, territories
from campaign_kit.rules.core.geography import Link, link_id
from campaign_kit.rules.core.layouts import Layout, Plot
from campaign_kit.rules.core.records import TERRAINS
from campaign_kit.storage.map_files import MapFile

NAMES = (
    "Ashford", "Old Ruins", "St. John's Wood", "Dunmore", "Eastmarch", "Fallow", "Grey Hills", "High Pass",
    "Île Noire", "Северный Предел", "Keep", "Keep Valley",
)  # fmt: skip
KINDS = ("regions", "routes", "squares", "territories")
# Every game on every kind that it runs on, with the house rules that this takes.
GAMES = [(kind, system, {}) for kind in KINDS for system in ("conquest", "mighty_empires")]
GAMES += [(kind, "badlands", {"citadel": False}) for kind in KINDS[:3]]
PLAYERS = (("Ann", "Dwarfs"), ("Boris", "Skaven"), ("Clara", "Empire"))


def _corner(across, down):
    """On a lattice twice as fine as the regions, shaken so that neighbours share a ragged edge."""
    lots = Random(f"{across} {down}")
    return 100 * across + 40 + lots.randint(-28, 28), 85 * down + 40 + lots.randint(-24, 24)


def _shape(name, column, row):
    steps = ((0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2), (0, 1))
    edge = tuple(_corner(2 * column + across, 2 * row + down) for across, down in steps)
    if name == "Fallow":
        return ((edge, ((385, 305), (410, 310), (400, 335), (380, 328))),)
    if name == "Dunmore":
        return ((edge,), (((900, 60), (950, 70), (940, 120), (895, 105)),))
    return ((edge,),)


def layout(kind):
    if kind == "squares":
        return squares(6, 4)
    if kind == "territories":
        return territories(NAMES)
    cells = {(at % 4, at // 4): f"R{at + 1}" for at in range(len(NAMES))}
    plots = [
        Plot(
            code,
            TERRAINS[at % 7],
            name=NAMES[at],
            point=_corner(2 * column + 1, 2 * row + 1),
            shape=_shape(NAMES[at], column, row) if kind == "regions" else (),
        )
        for at, ((column, row), code) in enumerate(cells.items())
    ]
    links = [
        Link(link_id(code, cells[beside]), touching=kind == "regions")
        for (column, row), code in cells.items()
        for beside in ((column + 1, row), (column, row + 1))
        if beside in cells
    ]
    return Layout(tuple(plots), kind=kind, links=(*links, Link(link_id("R1", "R12"))))


def games(*quick):
    """GAMES as a test's parameters, of which all but these, such as "regions-badlands", are long."""
    ids = (f"{kind}-{system}" for kind, system, _ in GAMES)
    return [
        pytest.param(*game, id=name, marks=() if name in quick else pytest.mark.long)
        for name, game in zip(ids, GAMES, strict=True)
    ]


def founded_on(ground, system="conquest", players=PLAYERS, seed=1, **house_rules):
    """The first position. `ground` is a kind, or a layout."""
    ground = layout(ground) if isinstance(ground, str) else ground
    return founded("Drawn", players, as_shipped(system), house_rules, ground, seed).state


def keeper_on(folder, kind, system="conquest", players=PLAYERS, **house_rules):
    return Keeper(store_on(folder, kind, system, players, **house_rules))


def store_on(folder, ground, system="conquest", players=PLAYERS, seed=1, **house_rules):
    return create_store(
        folder,
        players,
        seed=seed,
        system=system,
        house_rules=house_rules,
        map=MapFile(layout(ground) if isinstance(ground, str) else ground),
        durable=False,
    )
