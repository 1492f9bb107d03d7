"""The new campaign's map: a generated one, a file's, or that of the set-up or campaign it starts from."""

from collections.abc import Callable
from random import SystemRandom
from typing import Any

import param

from campaign_kit.errors import CampaignError, refusals_as_errors
from campaign_kit.keeper.new import read_model
from campaign_kit.rules.core import limits
from campaign_kit.rules.core.edits.maps import hexes_of
from campaign_kit.rules.core.hexes import MAX_COLUMNS, MAX_ROWS
from campaign_kit.rules.core.maps import ROOMY, SHAPES, Country, generate_map
from campaign_kit.rules.core.records import About
from campaign_kit.rules.core.state import State
from campaign_kit.storage import map_files, setup_files
from campaign_kit.ui.kit import MEGABYTE, Form, View, Visit, host_handler

from .entrants import Entrants
from .pictures import map_url
from .places import known_campaigns

_SEEDS = 100_000
_LARGEST_FILE = map_files.MEGABYTES * MEGABYTE
_LARGEST_SETUP = setup_files.MEGABYTES * MEGABYTE


class Ground(View):
    remembered = ("seed", "shape", "columns", "rows")

    seed = param.Integer(0)
    shape = param.String(SHAPES[0])
    columns = param.Integer(None)
    rows = param.Integer(None)
    country = param.ClassSelector(class_=Country, default=ROOMY, doc="Set by the form around it.")
    earlier = param.ClassSelector(class_=State, doc="What `like` holds.")
    upload = param.Parameter(None, doc="A map file that has been read without fault.")
    like: Any = param.Parameter(None, doc="An earlier campaign's folder, or the bytes of a set-up file.")
    setup_name = param.String("")
    given = param.ClassSelector(class_=map_files.MapFile, doc="The map of `like`, until she wants another.")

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
            "largest_setup": _LARGEST_SETUP,
        }

    def map_file(self) -> bytes | None:
        """For `Campaign.create`. A generated map goes as a file too, so that its seed is not the dice's."""
        if self.upload:
            return bytes(self.upload.data)
        return None if self.given else map_files.write_map(self._preview()[0], self.visit.server.home)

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
        self.given = None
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
        with form.about("like"):
            self._start_from(folder)
        if self.earlier and not self._entrants.filled:
            self._entrants.add_all((p.name, p.race) for p in self.earlier.players.values() if not p.left)

    @host_handler
    def use_setup(self, form: Form) -> None:
        upload = form.file("setup", _LARGEST_SETUP) if "setup" in form else None
        with form.about("setup"):
            self._start_from(bytes(upload.data) if upload else None, upload.name if upload else "")

    def clear(self) -> None:
        self._start_from(None)
        self.param.update(upload=None, seed=SystemRandom().randrange(_SEEDS))

    def _start_from(self, like: str | bytes | None, file_name: str = "") -> None:
        earlier, given = (None, None) if like is None else read_model(like)
        self.param.update(like=like, setup_name=file_name, earlier=earlier, given=given)

    @property
    def _players(self) -> int:
        return min(max(len(self._entrants.filled), 2), limits.PLAYERS)

    def _preview(self) -> tuple[State, bytes]:
        if not (file := map_files.read_map(self.upload.data) if self.upload else self.given):
            size = (self.columns, self.rows, self.shape)
            with refusals_as_errors():
                return State(hexes=generate_map(self._players, self.seed, *size, self.country)), b""
        return State(hexes=hexes_of(file.layout), about=About(picture=file.layout.picture)), file.picture
