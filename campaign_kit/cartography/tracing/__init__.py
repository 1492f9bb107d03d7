"""Finding the regions of a club's own picture, from a tap in each.

`relief` finds the picture's lines and cuts it into small cells along them. `regions` joins the cells
around the taps, `outlines` turns the result into shapes, and `layouts` makes a map of those.
"""

from .layouts import Progress, retrace, trace
from .placing import Placing, size_of

__all__ = ["Placing", "Progress", "retrace", "size_of", "trace"]
