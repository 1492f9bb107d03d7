"""The new campaign's map: of any kind, from a file, or that of the set-up or campaign it starts from."""

from collections.abc import Callable
from random import SystemRandom
from typing import Any

import param

from campaign_kit.cartography.fresh import fresh
from campaign_kit.errors import CampaignError
from campaign_kit.keeper.new import read_model
from campaign_kit.looks import LOOKS
from campaign_kit.rules.core import limits
from campaign_kit.rules.core.layouts import Layout
from campaign_kit.rules.core.maps import ROOMY, SHAPES, Country
from campaign_kit.rules.core.members import members_of
from campaign_kit.rules.core.records import DEFAULT_LOOK, MapKind
from campaign_kit.rules.core.state import State
from campaign_kit.storage import setup_files
from campaign_kit.storage.map_files import ENDINGS, MapFile, read_map
from campaign_kit.ui.kit import MEGABYTE, Form, Visit, derived, host_handler
from campaign_kit.ui.organiser.map.choice import LARGEST_FILE, SEEDS, MapChoice

from .entrants import Entrants
from .places import known_campaigns

_LARGEST_SETUP = setup_files.MEGABYTES * MEGABYTE


class Ground(MapChoice):
    template = "ground.html"
    remembered = (*MapChoice.remembered, "shape", "folder", "look")

    shape = param.String(SHAPES[0])
    look: Any = param.Selector(objects=list(LOOKS), default=DEFAULT_LOOK)
    country = param.ClassSelector(class_=Country, default=ROOMY, doc="Set by the form around it.")
    model = param.ClassSelector(class_=setup_files.SetUp, doc="What `like` holds.")
    folder = param.String("", doc="That of an earlier campaign to start from.")

    def __init__(self, visit: Visit, entrants: Entrants) -> None:
        super().__init__(visit)
        self._entrants = entrants
        self._known = {str(each.folder): each.name for each in known_campaigns(visit.server.home)}

    @property
    def kinds(self) -> tuple[str, ...]:
        *maps, no_map = super().kinds
        return (*(("given",) if self.model and self.model.map else ()), *maps, "file", no_map)

    @derived
    def players(self) -> int:
        return min(max(len(self._entrants.filled), 2), limits.PLAYERS)

    @property
    def look_name(self) -> str:
        return str(self.look)

    @property
    def like(self) -> str | bytes | None:
        return self.held("setup") or self.folder or None

    @property
    def earlier(self) -> State | None:
        return self.model.model if self.model else None

    @property
    def map_kind(self) -> MapKind:
        if self.kind not in ("file", "given"):
            return super().map_kind
        return self._ready_made.layout.kind if self._ready_made else "hexes"

    @property
    def _ready_made(self) -> MapFile | None:
        if self.kind == "given" and self.model:
            return self.model.map
        return self.held("file") if self.kind == "file" else None

    def catch_up(self) -> None:
        """After a reload."""
        if self.model is None and (like := self.like):
            try:
                self.model = read_model(like)
            except CampaignError:
                self.folder = ""
        super().catch_up()

    def context(self) -> dict[str, Any]:
        return {
            **super().context(),
            "shapes": [(shape, self.say(f"map_shape.{shape}")) for shape in SHAPES],
            "known": [("", self.say("start.like_nothing")), *self._known.items()],
            "teams": self._teams(self.earlier) if self.earlier else [],
            "largest": LARGEST_FILE,
            "endings": ENDINGS,
            "largest_setup": _LARGEST_SETUP,
        }

    def _teams(self, earlier: State) -> list[tuple[str, list[str]]]:
        """Those of the earlier campaign that are entered again."""
        names = {name for name, _ in self._entrants.filled.values()}
        return [
            (player.name, [each.name for each in team])
            for player in earlier.players.values()
            if player.name in names and (team := members_of(earlier, player.id))
        ]

    def chosen(self) -> MapFile:
        if self.kind == "file" and not self._ready_made:
            raise CampaignError("map_choice.file_needed")
        return self._ready_made or super().chosen()

    @host_handler
    def another(self, form: Form) -> None:
        if self.kind == "given":
            self.kind = "hexes"
        super().another(form)

    @host_handler
    def use_file(self, form: Form) -> None:
        if "map" not in form:
            self.hold("file", None)
            return
        upload = form.file("map", LARGEST_FILE)
        with form.about("map"):
            self.hold("file", read_map(upload.data, self.visit.language), upload.name)
        self.kind = "file"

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
        for use in self.files:
            self.hold(use, None)
        self.param.update(kind="hexes", names="", look=DEFAULT_LOOK, seed=SystemRandom().randrange(SEEDS))

    def _start_from(self, like: str | bytes | None, file_name: str = "") -> None:
        """Its map and look are taken, unless she has chosen another map already."""
        model = None if like is None else read_model(like)
        self.hold("setup", like if isinstance(like, bytes) else None, file_name)
        self.param.update(folder=like if isinstance(like, str) else "", model=model)
        if model:
            self.look = model.model.about.look
        if self.kind in ("hexes", "given"):
            self.kind = "given" if model and model.map else "hexes"

    @property
    def _has_preview(self) -> bool:
        return bool(self.kind == "hexes" or self._ready_made or super()._has_preview)

    def _readers(self, form: Form) -> dict[str, Callable[[], object]]:
        return super()._readers(form) | {"shape": lambda: form.choice("shape", SHAPES)}

    def _made(self) -> Layout:
        if self.kind != "hexes":
            return super()._made()
        size = {"columns": self.columns, "rows": self.rows, "shape": self.shape}
        return fresh("hexes", self.players, self.seed, self.country, **size)
