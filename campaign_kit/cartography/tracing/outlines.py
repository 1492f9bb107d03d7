"""From labelled pixels to shapes. Each edge is smoothed once for both its sides, so neighbours fit."""

from collections import defaultdict

import numpy as np
import shapely
from shapely.affinity import affine_transform
from shapely.geometry.base import BaseGeometry

from .placing import Placing
from .rasters import Array

_SMOOTHING = 3  # passes


def outlines_of(labels: Array, placing: Placing, tolerance: float, most: int) -> dict[int, BaseGeometry]:
    """Each label's shape in map units, true to within `tolerance` pixels if `most` points allow."""
    edges = _smoothed(_edges(labels), placing.size)
    simple = shapely.simplify(edges, tolerance)
    while 2 * shapely.get_num_coordinates(simple) > most and tolerance < max(placing.size):
        simple = shapely.simplify(edges, tolerance := tolerance * 1.5)
    lines = shapely.union_all(shapely.get_parts(affine_transform(simple, placing.matrix)), grid_size=1)
    faces = defaultdict(list)
    for face in shapely.get_parts(shapely.polygonize(shapely.get_parts(lines))):
        x, y, *_ = shapely.maximum_inscribed_circle(face, face.length / 400).coords[0]
        x, y = placing.to_pixel((x, y))
        row, column = np.clip((int(y), int(x)), 0, np.array(labels.shape) - 1)
        faces[int(labels[row, column])].append(face)
    return {label: shapely.union_all(parts) for label, parts in faces.items()}


def _edges(labels: Array) -> Array:
    """The lines between unlike pixels, each from one meeting of three to the next."""
    padded = np.pad(labels, 1)
    upright = np.argwhere(padded[1:-1, 1:] != padded[1:-1, :-1])[:, ::-1]
    level = np.argwhere(padded[1:, 1:-1] != padded[:-1, 1:-1])[:, ::-1]
    starts = np.concatenate([upright, level])
    steps = np.repeat([(0, 1), (1, 0)], [len(upright), len(level)], axis=0)
    pieces = shapely.linestrings(np.stack([starts, starts + steps], axis=1).astype(float))
    return shapely.get_parts(shapely.line_merge(shapely.multilinestrings(pieces)))


def _smoothed(edges: Array, size: tuple[int, int]) -> BaseGeometry:
    """Without the pixels' steps. Their ends, and the picture's own edge, stay where they are."""
    points, edge = shapely.get_coordinates(edges, return_index=True)
    within = ((points > 0) & (points < size)).all(axis=1)
    free = np.flatnonzero((edge[:-2] == edge[2:]) & within[1:-1]) + 1
    for _ in range(_SMOOTHING):
        points[free] = (points[free - 1] + points[free] + points[free + 1]) / 3
    return shapely.MultiLineString(list(np.asarray(shapely.linestrings(points, indices=edge))))
