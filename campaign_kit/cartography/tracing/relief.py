"""A picture made ready for tracing. None of this depends on the taps, so it is kept for the next trace."""

import io
import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from PIL import Image, ImageFilter

from .rasters import Array, contacts, nearest, spread

_MOST_PIXELS = 2_400_000
_FEWEST_PIXELS = 250_000
_CELLS = 24_000
_SMALLEST_CELL = 6  # pixels across
_THICKEST_LINE = 5  # pixels from its middle to its edge


@dataclass(frozen=True)
class Relief:
    heights: Array  # for each pixel, how much it looks like a line or a change of colour
    cells: Array  # for each pixel, its cell: a small patch that no line crosses
    areas: Array  # for each cell
    colours: Array  # for each cell, summed over its pixels
    rims: Array  # for each cell, its share of the picture's edge
    walls: tuple[Array, Array, Array, Array]  # the `contacts` of the cells

    @property
    def size(self) -> tuple[int, int]:
        return self.heights.shape[1], self.heights.shape[0]


@lru_cache(maxsize=2)
def relief_of(contents: bytes) -> Relief:
    bands = _bands(contents)
    heights = _heights(bands)
    cells = nearest(_springs(heights), heights=heights)
    flat = cells.ravel()
    areas = np.bincount(flat)
    colours = np.stack([np.bincount(flat, np.asarray(band).ravel()) for band in bands], axis=1)
    rim = np.concatenate([cells[0], cells[-1], cells[:, 0], cells[:, -1]])
    rims = np.bincount(rim, minlength=len(areas)) / len(rim)
    return Relief(heights, cells, areas, colours, rims, contacts(cells, heights))


def _bands(contents: bytes) -> tuple[Image.Image, ...]:
    """Brightness, two of colour, and transparency if it has any, at a size that is quick to work on."""
    picture: Image.Image = Image.open(io.BytesIO(contents))
    clear = picture.has_transparency_data
    picture = picture.convert("RGBA" if clear else "RGB")
    pixels = picture.width * picture.height
    scale = math.sqrt(min(max(pixels, _FEWEST_PIXELS), _MOST_PIXELS) / pixels)
    size = max(16, round(picture.width * scale)), max(16, round(picture.height * scale))
    picture = picture.resize(size, Image.Resampling.BICUBIC)
    if not clear:
        return picture.convert("YCbCr").split()
    # A see-through pixel may hide any colour.
    seen = Image.alpha_composite(Image.new("RGBA", size, "grey"), picture)
    return (*seen.convert("RGB").convert("YCbCr").split(), picture.getchannel("A"))


def _heights(bands: tuple[Image.Image, ...]) -> Array:
    squares = np.zeros(bands[0].size[::-1], np.float32)
    for number, band in enumerate(bands):
        soft = np.asarray(band.filter(ImageFilter.GaussianBlur(0.7)))
        change = (spread(soft, 1, np.maximum) - spread(soft, 1, np.minimum)).astype(np.float32)
        if number in (0, 3):
            change = np.maximum(change, _ink(soft) * np.float32(1.3))
        squares += change**2
    # The root lets a faint line count for nearly as much as a bold one.
    heights: Array = (10 * np.sqrt(np.sqrt(squares))).clip(0, 255).astype(np.uint8)
    return heights


def _ink(band: Array) -> Array:
    """How far each pixel is from the ground around it. Without this the middle of a line is a valley."""
    closed = spread(spread(band, _THICKEST_LINE, np.maximum), _THICKEST_LINE, np.minimum)
    opened = spread(spread(band, _THICKEST_LINE, np.minimum), _THICKEST_LINE, np.maximum)
    dark, light = closed - band, band - opened
    # Where lines are dark, what is narrow and light is only the ground between two of them.
    is_dark = np.square(dark, dtype=np.float32).sum() >= np.square(light, dtype=np.float32).sum()
    return dark if is_dark else light


def _springs(heights: Array) -> Array:
    """A label at the lowest pixel of each square of a grid."""
    step = max(_SMALLEST_CELL, round(math.sqrt(heights.size / _CELLS)))
    rows, columns = heights.shape[0] // step, heights.shape[1] // step
    squares = heights[: rows * step, : columns * step].reshape(rows, step, columns, step).swapaxes(1, 2)
    down, across = np.divmod(squares.reshape(rows, columns, -1).argmin(axis=2), step)
    row, column = np.indices((rows, columns)) * step
    labels = np.zeros(heights.shape, np.int32)
    labels[row + down, column + across] = np.arange(1, rows * columns + 1).reshape(rows, columns)
    return labels
