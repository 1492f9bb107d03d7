"""A map of regions, found on the club's own picture."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any

from campaign_kit.errors import CampaignError
from campaign_kit.rules.core.edits.maps import ReplaceMap
from campaign_kit.storage import pictures
from campaign_kit.storage.files import read_limited

from .powers import Powers, Warnings

Pixel = tuple[float, float]


class TracingPowers(Powers):
    def trace_map(
        self,
        file: str | os.PathLike[str] | bytes,
        places: Mapping[str, Pixel | Iterable[Pixel]],
        *,
        outside: Pixel | Iterable[Pixel] = (),
        reason: str = "",
    ) -> Warnings:
        """Replace the map with the regions of a picture, given a point or several inside each.

        Points are in the picture's own pixels, from its top left corner. `outside` has points on what is no
        part of the map, such as the sea. Empires and armies stay in the places whose names both maps have.
        """
        from campaign_kit.cartography import tracing  # Shapely is slow to load

        if not isinstance(places, Mapping):
            raise CampaignError("tracing.not_places")
        data = file if isinstance(file, bytes) else read_limited(file, pictures.MEGABYTES)
        name, contents = pictures.prepared_picture(data)
        (width, height), kept = pictures.upright_size(data), tracing.size_of(contents)

        def taps(given: object) -> list[list[Pixel]]:
            return [[(x * kept[0] / width, y * kept[1] / height)] for x, y in _points(given)]

        layout = tracing.trace(
            name, contents, {key: taps(each) for key, each in places.items()}, taps(outside)
        )
        self._actor.keep_map_picture(name, contents)
        return self._do_telling_losses(ReplaceMap(layout), reason)


def _points(given: object) -> list[Pixel]:
    """One point, or several."""
    parts = _parts(given)
    points = [parts] if any(isinstance(each, Real | str) for each in parts) else list(map(_parts, parts))
    for point in points:
        if len(point) != 2 or not all(isinstance(each, Real) for each in point):
            raise CampaignError("tracing.not_a_point", value=str(tuple(point))[:40])
    return [(float(x), float(y)) for x, y in points]


def _parts(given: object) -> list[Any]:
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise CampaignError("tracing.not_a_point", value=str(given)[:40])
    return list(given)
