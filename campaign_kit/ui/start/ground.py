"""The new campaign's map: a generated one, a file's, or an earlier campaign's."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from random import SystemRandom
from typing import Any

import param

from campaign_kit.errors import CampaignError, refusals_as_errors
from campaign_kit.rules.core import limits
from campaign_kit.rules.core.edits.maps import hexes_of, layout_of
from campaign_kit.rules.core.hexes import MAX_COLUMNS, MAX_ROWS
from campaign_kit.rules.core.maps import ROOMY, SHAPES, Country, generate_map
from campaign_kit.rules.core.records import About
from campaign_kit.rules.core.state import State
from campaign_kit.storage import map_files
from campaign_kit.storage.pictures import picture_bytes
from campaign_kit.storage.store import Store
from campaign_kit.ui.kit import MEGABYTE, Form, View, Visit, host_handler

from .entrants import Entrants
from .pictures import map_url
from .places import known_campaigns

_SEEDS = 100_000
_LARGEST_FILE = map_files.MEGABYTES * MEGABYTE


class Ground(View):
    remembered = ("seed", "shape", "columns", "rows")

    seed = param.Integer(0)
    shape = param.String(SHAPES[0])
    columns = param.Integer(None)
    rows = param.Integer(None)
    country = param.ClassSelector(class_=Country, default=ROOMY, doc="Set by the form around it.")
    earlier = param.ClassSelector(class_=State, doc="What `like` holds.")
    upload = param.Parameter(None, doc="A map file that has been read without fault.")
    like = param.ClassSelector(class_=Path, doc="The earlier campaign's folder.")

    def __init__(self, visit: Visit, entrants: Entrants) -> None:
        super().__init__(visit, seed=SystemRandom().randrange(_SEEDS))
        self._entrants = entrants
        self._known = {str(each.folder): each.name for each in known_campaigns(visit.server.home)}

    def context(self) -> dict[str, Any]:
        try:
            state, picture = self._preview()
            preview = {"image": map_url(state, picture), "hexes": len(state.hexes), "problem": None}
        except CampaignError as error:
            preview = {"problem": error.message}
        return {
            **preview,
            "shapes": [(shape, self.say(f"map_shape.{shape}")) for shape in SHAPES],
            "known": [("", self.say("start.like_nothing")), *self._known.items()],
            "largest": _LARGEST_FILE,
        }

    def map_file(self) -> bytes | None:
        """For `Campaign.create`. A generated map goes as a file too, so that its seed is not the dice's."""
        if self.upload:
            return bytes(self.upload.data)
        return None if self.like else map_files.write_map(self._preview()[0], self.visit.server.home)

    @host_handler
    def set_map(self, form: Form) -> None:
        """Whichever of the generator's fields the form has."""
        read: dict[str, Callable[[], object]] = {
            "shape": lambda: form.choice("shape", SHAPES),
            "columns": lambda: form.optional_number("columns", 3, MAX_COLUMNS),
            "rows": lambda: form.optional_number("rows", 3, MAX_ROWS),
            "seed": lambda: form.number("seed", 0, 10**9),
        }
        self.param.update({field: read[field]() for field in form if field in read})

    @host_handler
    def another(self, form: Form) -> None:
        self.seed = (self.seed + SystemRandom().randrange(1, _SEEDS)) % _SEEDS

    @host_handler
    def use_file(self, form: Form) -> None:
        upload = form.file("map", _LARGEST_FILE) if "map" in form else None
        with form.about("map"):
            if upload:
                map_files.read_map(upload.data)
        self.upload = upload

    @host_handler
    def start_like(self, form: Form) -> None:
        folder = form.choice("like", [None, *self._known])
        if folder is None:
            self.earlier = self.like = None
            return
        with form.about("like"), closing(Store.open(folder, read_only=True)) as store:
            self.earlier, self.like = store.state, store.folder
        if not self._entrants.filled:
            self._entrants.add_all((p.name, p.race) for p in store.state.players.values() if not p.left)

    @property
    def _players(self) -> int:
        return min(max(len(self._entrants.filled), 2), limits.PLAYERS)

    def _preview(self) -> tuple[State, bytes]:
        if self.upload:
            layout, picture = map_files.read_map(self.upload.data)
        elif self.earlier and self.like:
            layout = layout_of(self.earlier)
            picture = picture_bytes(self.like, layout.picture.file) if layout.picture else b""
        else:
            with refusals_as_errors():
                hexes = generate_map(
                    self._players, self.seed, self.columns, self.rows, self.shape, self.country
                )
            return State(hexes=hexes), b""
        return State(hexes=hexes_of(layout), about=About(picture=layout.picture)), picture
