"""The links of a traced map: what the picture shows, and what the organiser has said otherwise."""

from collections.abc import Collection, Mapping

import shapely
from shapely.geometry.base import BaseGeometry

from campaign_kit.rules.core.geography import Link, link_id
from campaign_kit.rules.core.layouts import Layout, Plot

from ..shapes import geometry_of


def links_of(before: Layout, plots: Collection[Plot], touching: set[str]) -> tuple[Link, ...]:
    """`touching` has the id of each border that was found. `before` has the old shapes and links."""
    traced = {plot.hex for plot in plots if plot.taps}
    ground, old_ground = _ground(plots), _ground(before.plots)
    old = [each for each in before.links if set(each.ends) <= ground.keys()]
    bordered = {end for each in before.links if each.touching for end in each.ends}
    islands = {plot.hex for plot in before.plots if plot.taps and plot.shape} - bordered
    # An island's route to its nearest is the program's own, and is worked out again, unless she took it away.
    given = {key: _route(key, old_ground) for key in islands}
    left_alone = {key for key, route in given.items() if route not in {each.id for each in old}}
    links = {key: Link(key, touching=True) for key in touching}
    for each in old:
        if not set(each.ends) <= traced:
            links[each.id] = each
        elif each.cut:
            links[each.id] = Link(each.id, each.id in touching, cut=True)
        elif not each.touching and each.id not in given.values():
            links.setdefault(each.id, each)
    linked = {end for each in links.values() if each.touching or not each.cut for end in each.ends}
    for key in traced - linked - (left_alone - _bereft(before, ground)):
        if route := _route(key, ground):
            links.setdefault(route, Link(route))
    return tuple(links[key] for key in sorted(links))


def links_after(
    before: Layout, layout: Layout, plots: Collection[Plot], gained: set[str], lost: set[str]
) -> tuple[Link, ...]:
    """The links of `layout` after a mend, which has gained and lost these borders."""
    ground, old_ground = _ground(plots), _ground(before.plots)
    old = {each.id: each for each in layout.links if set(each.ends) <= ground.keys()}
    links = {key: each for key, each in old.items() if each.cut or not (each.touching and key in lost)}
    for key in gained | (lost & links.keys()):
        links[key] = Link(key, key in gained, cut=key in old and old[key].cut)
    # An island that has got a border no longer needs its route to the nearest.
    islands = old_ground.keys() - {end for each in before.links if each.touching for end in each.ends}
    for key in islands & {end for each in gained for end in links[each].ends}:
        if links.get(route := _route(key, old_ground)) == Link(route):
            del links[route]
    was_linked, linked = ({end for k in each.values() for end in k.ends} for each in (old, links))
    needy = was_linked | _bereft(before, ground) | (ground.keys() - old_ground.keys())
    for key in (needy - linked) & {plot.hex for plot in plots if plot.taps}:
        if route := _route(key, ground):
            links[route] = Link(route)
    return tuple(links[key] for key in sorted(links))


def _bereft(before: Layout, ground: Collection[str]) -> set[str]:
    """Those that were linked to a place which is gone."""
    return {end for each in before.links if not all(end in ground for end in each.ends) for end in each.ends}


def _ground(plots: Collection[Plot]) -> dict[str, BaseGeometry]:
    return {plot.hex: geometry_of(plot.shape) if plot.shape else shapely.Point(plot.point) for plot in plots}


def _route(key: str, ground: Mapping[str, BaseGeometry]) -> str:
    """The id of the link to its nearest, if there is any other place."""
    others = [each for each in ground if each != key]
    if not others:
        return ""
    return link_id(key, others[shapely.distance(ground[key], [ground[each] for each in others]).argmin()])
