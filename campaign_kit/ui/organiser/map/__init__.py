"""The club's own map."""

from typing import ClassVar

from campaign_kit.ui.kit import Visit

from ..desk import Desk, Tool
from .files import MapFiles
from .ground import Ground
from .picture import OwnPicture
from .places import Links, Places
from .sites import Sites
from .size import Size


class MapSection(Desk):
    one_row = True
    kinds: ClassVar[dict[str, type[Tool]]] = {
        "places": Places,
        "size": Size,
        "ground": Ground,
        "sites": Sites,
        "links": Links,
        "picture": OwnPicture,
        "files": MapFiles,
    }

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit, "places")
