"""Finding the regions of a club's own picture, from a tap in each.

`relief` finds the picture's lines and cuts it into small cells along them. `joining` gathers the cells
around the taps, and `regions` settles each pixel. `outlines` and `borders` turn that into shapes and links.
"""

from .layouts import Progress, retrace, trace
from .placing import Placing, size_of

__all__ = ["Placing", "Progress", "retrace", "size_of", "trace"]
