"""A picture made ready for tracing. None of this depends on the taps, so it is kept for the next trace."""

import io
import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from PIL import Image, ImageFilter

from .rasters import Array, blots, contacts, nearest, spread

_MOST_PIXELS = 1_800_000
_FEWEST_PIXELS = 60_000
_CELLS = 24_000
_SMALLEST_CELL = 6  # pixels across
_THICKEST_LINE = 4  # pixels from its middle to its edge
_THICKEST_MARKER = 16  # the same, of a black line
_MARKER_HEIGHT = 160
_INKY = 100  # a height
_FAINT, _BOLD = 20, 80  # of 255, from the ground
_LETTER = 26  # pixels across, at most, on a small picture
_FADED = 0.4
_BARE = 14  # above the ground


@dataclass(frozen=True)
class Relief:
    heights: Array  # for each pixel, how much it looks like a line or a change of colour
    ground: int  # the height of bare paper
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
    heights, ink = _heights(bands)
    ground = int(np.median(heights[::4, ::4]))
    heights[_marker_lines(bands)] = _MARKER_HEIGHT
    # Lettering is lowered but not wiped out, since a dotted border looks just like it.
    faded = _lettering(ink) & (heights > ground)
    heights[faded] = ground + (heights[faded] - ground) * _FADED
    cells = nearest(_springs(heights, ground), heights=heights)
    flat = cells.ravel()
    areas = np.bincount(flat)
    colours = np.stack([np.bincount(flat, np.asarray(band).ravel()) for band in bands], axis=1)
    rim = np.concatenate([cells[0], cells[-1], cells[:, 0], cells[:, -1]])
    rims = np.bincount(rim, minlength=len(areas)) / len(rim)
    return Relief(heights, ground, cells, areas, colours, rims, contacts(cells, heights))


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


def _heights(bands: tuple[Image.Image, ...]) -> tuple[Array, Array]:
    """And how much ink each pixel has."""
    squares = np.zeros(bands[0].size[::-1], np.float32)
    ink = np.zeros(squares.shape, np.uint8)
    for number, band in enumerate(bands):
        soft = np.asarray(band.filter(ImageFilter.GaussianBlur(0.7)))
        change = (spread(soft, 1, np.maximum) - spread(soft, 1, np.minimum)).astype(np.float32)
        if number in (0, 3):
            ink = np.maximum(ink, own := _ink(soft))
            change = np.maximum(change, own * np.float32(1.3))
        squares += change**2
    # The root lets a faint line count for nearly as much as a bold one.
    return (10 * np.sqrt(np.sqrt(squares))).clip(0, 255).astype(np.uint8), ink


def _ink(band: Array) -> Array:
    """How far each pixel is from the ground around it. Without this the middle of a line is a valley."""
    around = np.asarray(Image.fromarray(band).filter(ImageFilter.BoxBlur(_THICKEST_MARKER)))
    apart = band[::2, ::2].astype(np.float32) - around[::2, ::2]
    # Lines are rarer than the ground, and so stand further from the mean. Light ones are made dark.
    if (apart * apart * apart).sum() > 0:
        band = 255 - band
    ink: Array = spread(spread(band, _THICKEST_LINE, np.maximum), _THICKEST_LINE, np.minimum) - band
    return ink


def _marker_lines(bands: tuple[Image.Image, ...]) -> Array:
    """Black strips, which may be too broad for `_ink`. In another colour they might be straits."""
    light, blue, red = map(np.asarray, bands[:3])
    black = (light < 60) & (np.minimum(blue, red) > 108) & (np.maximum(blue, red) < 148)
    if black.mean() > 0.3:  # it is the ground
        return np.zeros_like(black)
    broad = spread(spread(black, _THICKEST_MARKER, np.minimum), _THICKEST_MARKER, np.maximum)
    strips: Array = black & ~broad
    return strips


def _lettering(ink: Array) -> Array:
    """The pixels in and around bold marks that are too short to be borders: letters, words, trees, stars."""
    peak = spread(ink, 2, np.maximum)
    bold = (ink > _FAINT) & (ink > peak // 3)
    width, height, area = blots(bold)
    short, long = np.minimum(width, height), np.maximum(width, height)
    letter = max(_LETTER, max(ink.shape) / 40)
    is_word = (short < letter) & (long < 8 * short) & (area > 0.3 * width * height)
    marks = np.zeros_like(bold)
    marks[bold] = (long < letter) | is_word
    marks &= peak > _BOLD
    around: Array = spread(marks, 3, np.maximum) & ~spread(bold & ~marks, 1, np.maximum)
    return around


def _springs(heights: Array, ground: int) -> Array:
    """A label at the lowest pixel of each square of a grid. On bare paper one square in nine is enough."""
    step = max(_SMALLEST_CELL, round(math.sqrt(heights.size / _CELLS)))
    rows, columns = heights.shape[0] // step, heights.shape[1] // step
    grid = heights[: rows * step, : columns * step].reshape(rows, step, columns, step).swapaxes(1, 2)
    squares = grid.reshape(rows, columns, -1)
    down, across = np.divmod(squares.argmin(axis=2), step)
    row, column = np.indices((rows, columns))
    is_busy = spread(squares.max(axis=2) > ground + _BARE, 1, np.maximum)
    kept = is_busy | ((row % 3 == 0) & (column % 3 == 0))
    # Cells of pure ink would join into a region of their own, along every line.
    lowest = squares.min(axis=2)
    kept &= lowest < max(_INKY, int(lowest[kept].min()) + 1)
    labels = np.zeros(heights.shape, np.int32)
    labels[(row * step + down)[kept], (column * step + across)[kept]] = np.arange(1, kept.sum() + 1)
    return labels
