"""Each terrain as a world or a sight in space, within about 42 of the origin and lit from the top left.

Nothing is clipped or blurred, since both are slow on a large map. The gradients are in signs.svg.
"""

import cmath
import math
from collections.abc import Callable
from random import Random

from campaign_kit.rules.core.records import Terrain

from ..shapes import at, blob, dots, polygon, rounded


def world(terrain: Terrain, variation: int) -> str:
    return _WORLDS[terrain](Random(f"{terrain} world {variation}"), variation)


def _sphere(radius: float, ground: str, surface: str, air: str = "") -> str:
    halo = air and f'<circle r="{radius * 1.3:.1f}" fill="url(#ck-air-{air})"/>'
    return (
        f'{halo}<circle r="{radius:g}" fill="{ground}"/>{surface}'
        f'<circle r="{radius + 0.2:g}" fill="url(#ck-night)"/>'
    )


def _patches(random: Random, radius: float, count: int, size: float, colour: str, flat: float = 0.8) -> str:
    """Lands or clouds. What would jut out follows the sphere's edge."""
    path, turn = "", random.uniform(0, math.tau)
    for n in range(count):
        middle = cmath.rect(radius * random.uniform(0.35, 0.8), turn + n * 2.4)
        reach = radius * size * random.uniform(0.7, 1.2)
        points = (middle + reach * complex(each.real, each.imag * flat) for each in blob(random, 13, 0.42))
        path += rounded([point * min(1, radius / abs(point)) for point in points])
    return f'<path d="{path}" fill="{colour}"/>'


def _band(radius: float, top: float, foot: float, colour: str) -> str:
    """Between two latitudes, from -1 to 1."""
    (x, y), (to_x, to_y) = ((radius * math.sqrt(1 - each**2), radius * each) for each in (top, foot))
    arc = f"A{radius:g} {radius:g} 0 0 1"
    return (
        f'<path d="M{-x:.1f} {y:.1f}Q0 {y + x * 0.3:.1f} {x:.1f} {y:.1f}{arc} {to_x:.1f} {to_y:.1f}'
        f'Q0 {to_y + to_x * 0.3:.1f} {-to_x:.1f} {to_y:.1f}{arc} {-x:.1f} {y:.1f}" fill="{colour}"/>'
    )


def _craters(random: Random, radius: float, count: int, floor: str, rim: str) -> str:
    art = ""
    for n in range(count):
        spot, size = cmath.rect(radius * (0.25 + 0.5 * n / count), n * 2.4 + random.random()), random.random()
        art += f'<circle cx="{spot.real:.1f}" cy="{spot.imag:.1f}" r="{radius * (0.07 + 0.1 * size):.1f}"/>'
    return f'<g fill="{floor}" stroke="{rim}" stroke-width=".7">{art}</g>'


def _moon(spot: complex, radius: float, colour: str = "#c3c7d4") -> str:
    return f'<g transform="translate({at(spot)})">{_sphere(radius, colour, "")}</g>'


def _rocks(random: Random, rocks: list[tuple[complex, float]], dark: str, light: str) -> str:
    outlines = [(spot, size, blob(random, 7, 0.25)) for spot, size in rocks]
    whole = "".join(polygon(spot + size * each for each in ring) for spot, size, ring in outlines)
    lit = "".join(
        polygon(spot + size * (0.68 * each - 0.2 - 0.2j) for each in ring) for spot, size, ring in outlines
    )
    return f'<path d="{whole}" fill="{dark}"/><path d="{lit}" fill="{light}"/>'


def _cloud(spot: complex, wide: float, high: float, turn: float, gas: str) -> str:
    where = f'transform="translate({at(spot)}) rotate({turn:.0f})"'
    return f'<ellipse rx="{wide:g}" ry="{high:g}" {where} fill="url(#ck-{gas})"/>'


def _glint(spot: complex, size: float) -> str:
    rays = [spot + cmath.rect(size * (0.16 if n % 2 else 1), n * math.tau / 8) for n in range(8)]
    return f'<path d="{polygon(rays)}" fill="#fff"/>'


def _farm_world(random: Random, variation: int) -> str:
    radius = (25, 22, 24, 21)[variation]
    sea, land = (
        ("#2f7fd1", "#8fc160"),
        ("#2a69b8", "#cdbd6a"),
        ("#2c97c4", "#a9c766"),
        ("#3a74c9", "#79b56c"),
    )[variation]
    surface = _patches(random, radius, 4, 0.46, land) + _band(radius, -1, -0.88, "#f2f8ff")
    surface += _patches(random, radius, 5, 0.4, "#ffffffb0", 0.17)
    return _sphere(radius, sea, surface, "blue") + (_moon(30 - 15j, 4) if variation % 2 else "")


def _gas_giant(random: Random, variation: int) -> str:
    ground, dark, light, ring = (
        ("#dfa968", "#b06f3e", "#f6deb0", "#e8d3a6"),
        ("#6fb7d6", "#3f82b5", "#c5ecf2", "#b5d8ea"),
        ("#d98c6a", "#a3513f", "#f5d2b5", "#dcb79c"),
        ("#ab8fdc", "#7659b3", "#e0d0f7", "#cbbfe8"),
    )[variation]
    edges = [-0.85 + 0.21 * n + random.uniform(-0.06, 0.06) for n in range(9)]
    bands = "".join(_band(23, edges[n], edges[n + 1], dark if n % 3 else light) for n in (0, 1, 3, 4, 6, 7))

    def rings(side: int) -> str:
        return "".join(
            f'<path d="M-{wide} 0A{wide} {wide * 0.27:.1f} 0 0 {side} {wide} 0" fill="none" stroke="{ring}" '
            f'stroke-width="{thick}" stroke-opacity="{opacity}" stroke-linecap="butt"/>'
            for wide, thick, opacity in ((33, 3.2, 0.9), (41, 1.5, 0.6))
        )

    turn = (-20, 16, -12, 22)[variation]
    globe = _sphere(23, ground, f'<g transform="rotate({turn})">{bands}</g>')
    return f'<g transform="rotate({turn})">{rings(1)}</g>{globe}<g transform="rotate({turn})">{rings(0)}</g>'


def _asteroids(random: Random, variation: int) -> str:
    tilt = cmath.rect(1, (-0.4, 0.35, -0.2, 0.5)[variation])

    def orbit(angle: float, spread: float) -> complex:
        return (
            complex(34 * math.cos(angle), 19 * math.sin(angle))
            * tilt
            * random.uniform(1 - spread, 1 + spread)
        )

    angles = [math.tau * n / 13 + random.uniform(-0.1, 0.1) for n in range(13)]
    rocks = [(orbit(angle, 0.1), random.uniform(2.6, 5) + 1.6 * math.sin(angle)) for angle in angles]
    dust = dots((orbit(random.uniform(0, math.tau), 0.25) for _ in range(40)), 1.2, "#a99c8c", 0.75)
    return dust + _rocks(random, [*rocks, (-1 - 2j, 11)], "#544b49", "#a6988a")


def _jungle_world(random: Random, variation: int) -> str:
    radius = (26, 23, 25, 22)[variation]
    surface = _patches(random, radius, 5, 0.42, "#1c6e3d") + _patches(random, radius, 4, 0.2, "#9ad654")
    surface += _patches(random, radius, 2, 0.2, "#1d8f9c") + _patches(
        random, radius, 3, 0.4, "#eaffe680", 0.15
    )
    return _sphere(radius, "#3fa548", surface, "green") + ("" if variation % 2 else _moon(-31 + 15j, 3.6))


def _nebula(random: Random, variation: int) -> str:
    turn = random.uniform(-40, 40)
    art = _cloud(0j, 48, 38, turn, "violet")
    for n, gas in enumerate(("rose", "teal" if variation % 2 else "blue", "rose", "violet", "rose")):
        spot = cmath.rect(random.uniform(9, 17), n * 2.4 + variation)
        art += _cloud(spot, 27 - n * 2, 14 - n, turn + random.uniform(-50, 50), gas)
    young = [cmath.rect(random.uniform(8, 28), n * 2.4) for n in range(8)]
    art += _cloud(0j, 13, 10, turn, "white") + dots(young[2:], 1.4, "#fff", 0.9)
    return art + _glint(0j, 8) + _glint(young[0], 4) + _glint(young[1], 3)


def _desert_world(random: Random, variation: int) -> str:
    radius = (23, 25, 20, 22)[variation]
    ground, dark, light = (("#dc9552", "#b0622f", "#f3cb8a"), ("#c9603c", "#8f3a26", "#eba06c"))[
        variation // 2
    ]
    surface = _patches(random, radius, 5, 0.5, dark, 0.35) + _patches(random, radius, 4, 0.42, light, 0.2)
    globe = _sphere(radius, ground, surface + _craters(random, radius, 3, dark, light), "amber")
    return globe + (_moon(29 + 14j, 3.4, "#d9bfa0") + _moon(35 + 5j, 2) if variation == 2 else "")


def _dead_world(random: Random, variation: int) -> str:
    heart, cracks = complex(random.uniform(-4, 8), random.uniform(-4, 6)), ""
    for n in range(5):
        end = cmath.rect(22, variation + n * 1.26 + random.uniform(-0.3, 0.3))
        steps = (heart + (end - heart) * complex(k / 4, random.uniform(-0.14, 0.14)) for k in (1, 2, 3))
        cracks += f"M{' '.join(map(at, (heart, *steps, end)))}"
    fire = "".join(
        f'<path d="{cracks}" fill="none" stroke="{colour}" stroke-width="{wide}"/>'
        for colour, wide in (("#ff4a1c55", 3.6), ("#ff8a3d", 1.1))
    )
    rubble = [
        (cmath.rect(random.uniform(28, 35), variation * 1.7 - 0.9 + n * 0.3), 4.4 - n * 0.6) for n in range(5)
    ]
    globe = _sphere(23, "#7d7f8c", _craters(random, 23, 7, "#565866", "#a0a2ad"))
    return globe + fire + _rocks(random, rubble, "#44454f", "#8f919d")


def _ion_storm(random: Random, variation: int) -> str:
    way, arms = (1 if variation % 2 else -1), ""
    for arm in range(4):
        spine = [
            (4 + 3 * n, way * (variation + arm * math.tau / 4 + 0.3 * n), n * (12 - n) / 15)
            for n in range(13)
        ]
        outer = [cmath.rect(reach + thick, angle) for reach, angle, thick in spine]
        inner = [cmath.rect(reach - thick, angle) for reach, angle, thick in spine]
        arms += rounded([complex(each.real, each.imag * 0.75) for each in (*outer, *inner[::-1])])
    bolt = " ".join(
        at(complex(5 * n, random.uniform(-4, 4)) * cmath.rect(1, variation * 1.6)) for n in range(1, 8)
    )
    return (
        _cloud(0j, 48, 38, 0, "blue")
        + f'<path d="{arms}" fill="#62c9ff" fill-opacity=".55"/>'
        + _cloud(0j, 15, 12, 0, "white")
        + f'<path d="M0 0 {bolt}" fill="none" stroke="#eafaff"/>'
    )


def _star_stream(random: Random, variation: int) -> str:
    """A comet. On a grid the stream's course is drawn over it."""
    turn = (-30, 200, -15, 215)[variation]
    tail = (
        _cloud(6 + 0j, 38, 15, 0, "blue")
        + _cloud(-2 + 0j, 28, 8, 0, "teal")
        + _cloud(-13 + 0j, 16, 9, 0, "white")
    )
    sparks = dots((complex(n * 4 - 8, random.uniform(-n, n)) for n in range(12)), 1.3, "#d6f3ff", 0.9)
    return f'<g transform="rotate({turn})">{tail}{sparks}{_moon(-17 + 0j, 7, "#e3f6ff")}</g>'


_WORLDS: dict[Terrain, Callable[[Random, int], str]] = {
    "plains": _farm_world,
    "hills": _gas_giant,
    "mountains": _asteroids,
    "forest": _jungle_world,
    "marsh": _nebula,
    "wastes": _desert_world,
    "ruins": _dead_world,
    "water": _ion_storm,
    "river": _star_stream,
}
