"""SVG in, PNG out, as a program of its own: resvg holds the interpreter's lock, and would stall a server.

Two packages wrap it, and draw the same pixels. `resvg` is three times as quick, but has no build for every
Python, as `resvg_py` has.
"""

import math
import sys
from importlib.util import find_spec


def by_resvg(svg: str, size: tuple[float, float], width: int, font: str, other_fonts: bool) -> bytes:
    from resvg import render, usvg

    options = usvg.Options.default()
    options.load_font_file(font)
    if other_fonts:
        options.load_system_fonts()
    across, down = (int(length + 0.5) for length in size)
    height = math.ceil(width * down / across)
    scale = (width / across, 0, 0, 0, height / down, 0)
    return render(usvg.Tree.from_str(svg, options), scale, bg_size=(width, height))


def by_resvg_py(svg: str, size: tuple[float, float], width: int, font: str, other_fonts: bool) -> bytes:
    from resvg_py import svg_to_bytes

    return svg_to_bytes(svg_string=svg, width=width, font_files=[font], skip_system_fonts=not other_fonts)


if __name__ == "__main__":
    across, down, width, font, fonts = sys.argv[1:]
    draw = by_resvg if find_spec("resvg") else by_resvg_py
    svg = sys.stdin.buffer.read().decode()
    sys.stdout.buffer.write(draw(svg, (float(across), float(down)), int(width), font, fonts == "all"))
