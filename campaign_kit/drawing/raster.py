"""SVG in, PNG out, as a program of its own: resvg holds the interpreter's lock, and would stall a server."""

import sys

import resvg_py

if __name__ == "__main__":
    width, font, fonts = sys.argv[1:]
    svg = sys.stdin.buffer.read().decode()
    png = resvg_py.svg_to_bytes(
        svg_string=svg, width=int(width), font_files=[font], skip_system_fonts=fonts == "own"
    )
    sys.stdout.buffer.write(png)
