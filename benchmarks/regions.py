"""A club's picture of three hundred ragged regions, traced as a club's would be."""

import io
from itertools import product

import numpy as np
from PIL import Image

from campaign_kit.cartography import tracing
from campaign_kit.storage.map_files import MapFile
from campaign_kit.storage.pictures import prepared_picture

COLUMNS, ROWS, STEP = 20, 15, 80  # of the lattice that the regions' seeds are shaken from, in pixels


def traced(seed: int) -> MapFile:
    random = np.random.default_rng(seed)
    cells = np.array(list(product(range(COLUMNS), range(ROWS))))
    seeds = (cells + 0.5 + random.uniform(-0.3, 0.3, cells.shape)) * STEP
    name, contents = prepared_picture(_picture(seeds, random))
    scale = tracing.size_of(contents)[0] / (COLUMNS * STEP)
    taps = {f"Region {number}": [[(x * scale, y * scale)]] for number, (x, y) in enumerate(seeds.tolist(), 1)}
    return MapFile(tracing.trace(name, contents, taps, []), contents)


def _picture(seeds: np.ndarray, random: np.random.Generator) -> bytes:
    """Each pixel goes to the nearest seed, after a shake that makes the borders wander."""
    size = (COLUMNS * STEP, ROWS * STEP)

    def shake() -> np.ndarray:
        coarse = Image.fromarray(random.uniform(-8, 8, (ROWS * 6, COLUMNS * 6)).astype("float32"))
        return np.asarray(coarse.resize(size, Image.Resampling.BICUBIC))

    down, across = np.indices(size[::-1], dtype="float32")
    across, down = across + shake(), down + shake()
    region, nearest = np.zeros(across.shape, int), np.full(across.shape, np.inf)
    for number, (x, y) in enumerate(seeds.astype(int)):
        near = np.s_[max(y - 2 * STEP, 0) : y + 2 * STEP, max(x - 2 * STEP, 0) : x + 2 * STEP]
        away = np.hypot(across[near] - x, down[near] - y)
        region[near][away < nearest[near]] = number
        nearest[near] = np.minimum(away, nearest[near])
    pixels = random.integers(190, 240, (len(seeds), 3), dtype="uint8")[region]
    pixels[(region != np.roll(region, 2, 0)) | (region != np.roll(region, 2, 1))] = 40
    Image.fromarray(pixels).save(file := io.BytesIO(), "PNG")
    return file.getvalue()
