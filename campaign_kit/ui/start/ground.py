"""The new campaign's map: a generated one, a file's, or that of the set-up or campaign it starts from."""

from collections.abc import Callable
from random import SystemRandom
from secrets import token_hex
from typing import Any
from weakref import WeakKeyDictionary

import param

from campaign_kit.errors import CampaignError, refusals_as_errors
from campaign_kit.keeper.new import read_model
from campaign_kit.rules.core import limits
from campaign_kit.rules.core.hexes import MAX_COLUMNS, MAX_ROWS
from campaign_kit.rules.core.layouts import hexes_of
from campaign_kit.rules.core.maps import ROOMY, SHAPES, Country, generate_map
from campaign_kit.rules.core.members import members_of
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
_chosen: WeakKeyDictionary[object, dict[str, tuple[str, bytes | None]]] = WeakKeyDictionary()  # by server


class Ground(View):
    remembered = (
        "seed",
        "shape",
        "columns",
        "rows",
        "folder",
        "setup_name",
        "map_name",
        "ticket",
        "generated",
    )

    seed = param.Integer(0)
    shape = param.String(SHAPES[0])
    columns = param.Integer(None)
    rows = param.Integer(None)
    country = param.ClassSelector(class_=Country, default=ROOMY, doc="Set by the form around it.")
    model = param.ClassSelector(class_=setup_files.SetUp, doc="What `like` holds.")
    folder = param.String("", doc="That of an earlier campaign to start from.")
    setup_name = param.String("")
    map_name = param.String("")
    ticket = param.String("", doc="Under which the two files wait on the server, to outlive a reload.")
    generated = param.Boolean(False, doc="Whether she wants another map than that of `like`.")

    def __init__(self, visit: Visit, entrants: Entrants) -> None:
        super().__init__(visit, seed=SystemRandom().randrange(_SEEDS), ticket=token_hex(8))
        self._entrants = entrants
        self._known = {str(each.folder): each.name for each in known_campaigns(visit.server.home)}

    @property
    def like(self) -> str | bytes | None:
        return self._file("setup") or self.folder or None

    @property
    def upload(self) -> bytes | None:
        """A map file that has been read without fault."""
        return self._file("map")

    @property
    def earlier(self) -> State | None:
        return self.model.model if self.model else None

    @property
    def given(self) -> map_files.MapFile | None:
        return self.model.map if self.model and not self.generated else None

    @property
    def lost(self) -> str:
        """The name of a file that was chosen, and has gone with a restart."""
        names = {"setup": self.setup_name, "map": self.map_name}
        return next((name for kind, name in names.items() if name and not self._file(kind)), "")

    def _file(self, kind: str) -> bytes | None:
        ticket, data = _chosen.get(self.visit.server, {}).get(kind, ("", None))
        return data if ticket == self.ticket else None

    def _keep(self, kind: str, data: bytes | None) -> None:
        _chosen.setdefault(self.visit.server, {})[kind] = self.ticket, data

    def catch_up(self) -> None:
        """After a reload."""
        if self.model is None and (like := self.like):
            try:
                self.model = read_model(like)
            except CampaignError:
                self.folder = ""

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
            "teams": self._teams(),
            "largest": _LARGEST_FILE,
            "largest_setup": _LARGEST_SETUP,
        }

    def _teams(self) -> list[tuple[str, list[str]]]:
        """Those of the earlier campaign that are entered again."""
        earlier, names = self.earlier, {name for name, _ in self._entrants.filled.values()}
        return [
            (player.name, [each.name for each in team])
            for player in (earlier.players.values() if earlier else ())
            if earlier and player.name in names and (team := members_of(earlier, player.id))
        ]

    def map_file(self) -> bytes | None:
        """For `Campaign.create`. A generated map goes as a file too, so that its seed is not the dice's."""
        if self.upload:
            return self.upload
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
        self.generated = True
        self.seed = (self.seed + SystemRandom().randrange(1, _SEEDS)) % _SEEDS

    @host_handler
    def use_file(self, form: Form) -> None:
        upload = form.file("map", _LARGEST_FILE) if "map" in form else None
        with form.about("map"):
            if upload:
                map_files.read_map(upload.data)
        self._keep("map", bytes(upload.data) if upload else None)
        self.map_name = upload.name if upload else ""

    @host_handler
    def forget_file(self, form: Form) -> None:
        self.param.update({f"{kind}_name": "" for kind in ("setup", "map") if not self._file(kind)})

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
        self._keep("map", None)
        self.param.update(map_name="", seed=SystemRandom().randrange(_SEEDS))

    def _start_from(self, like: str | bytes | None, file_name: str = "") -> None:
        model = None if like is None else read_model(like)
        self._keep("setup", like if isinstance(like, bytes) else None)
        folder = like if isinstance(like, str) else ""
        self.param.update(folder=folder, setup_name=file_name, model=model, generated=False)

    @property
    def _players(self) -> int:
        return min(max(len(self._entrants.filled), 2), limits.PLAYERS)

    def _preview(self) -> tuple[State, bytes]:
        if not (file := map_files.read_map(self.upload) if self.upload else self.given):
            size = (self.columns, self.rows, self.shape)
            with refusals_as_errors():
                return State(hexes=generate_map(self._players, self.seed, *size, self.country)), b""
        return State(hexes=hexes_of(file.layout), about=About(picture=file.layout.picture)), file.picture
