"""Finding the regions of a club's own picture, from a tap in each.

`relief` finds the picture's lines and cuts it into small cells along them. `joining` gathers the cells
around the taps, and `regions` settles each pixel. `outlines` and `borders` turn that into shapes and links.
`mends` changes a part of a map that has been traced.
"""

from .layouts import Progress, retrace, trace
from .mends import mend
from .placing import Placing, is_on, size_of

__all__ = ["Placing", "Progress", "is_on", "mend", "retrace", "size_of", "trace"]
