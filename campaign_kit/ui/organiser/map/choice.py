"""Choosing a kind of map and making one of it, for a new campaign or in place of a campaign's map."""

from collections.abc import Callable
from random import SystemRandom
from secrets import token_hex
from typing import Any, ClassVar, cast
from weakref import WeakKeyDictionary

import param
from msgspec import structs

from campaign_kit.cartography.fresh import fresh
from campaign_kit.cartography.mending import listed_names
from campaign_kit.errors import CampaignError
from campaign_kit.looks import in_look
from campaign_kit.rules.core.boards import territories
from campaign_kit.rules.core.edits.maps import pieces_apart
from campaign_kit.rules.core.geography import RADIUS
from campaign_kit.rules.core.hexes import MAX_COLUMNS, MAX_ROWS
from campaign_kit.rules.core.layouts import Layout, bare_state, hexes_of
from campaign_kit.rules.core.messages import Message, Refusal
from campaign_kit.rules.core.records import MapKind, Picture
from campaign_kit.rules.core.state import State
from campaign_kit.storage import map_files, pictures
from campaign_kit.storage.map_files import MapFile
from campaign_kit.ui.kit import MEGABYTE, Form, View, Visit, derived, organiser_handler
from campaign_kit.ui.kit.uploads import LARGEST_PICTURE
from campaign_kit.words import say, voice_of

from .bench import Sketch
from .pens import Pens
from .previews import map_url
from .terms import in_terms_of

LARGEST_FILE = map_files.MEGABYTES * MEGABYTE
SEEDS = 100_000
_DRAWN_ON = 2000  # map units along a picture's longer side, until its places say how large it should be
_MOST_HELD = 12
_held: WeakKeyDictionary[object, dict[tuple[str, str], Any]] = WeakKeyDictionary()  # by server


def obstacle(game: State, kind: Any) -> Message | None:
    """Why this game, with its house rules, cannot be played on that kind of map."""
    try:
        game.system.check_map(State(about=structs.replace(game.about, kind=kind), rules=game.rules))
    except Refusal as refusal:
        return refusal.message
    return None


class MapChoice(View):
    template = "choice.html"
    remembered: ClassVar[tuple[str, ...]] = (
        *("kind", "seed", "columns", "rows", "corners", "names"),
        *("drawing", "files", "ticket"),
    )
    remembered_as: ClassVar[dict[str, Any]] = {"files": dict[str, str]}

    kind = param.String("hexes")
    seed = param.Integer(0)
    columns = param.Integer(None)
    rows = param.Integer(None)
    corners = param.Boolean(False)
    names = param.String("", doc="Of territories, as they were pasted.")
    drawing = param.Boolean(False, doc="Whether the sketch is open.")
    files = param.Dict({}, doc="The names of the files and sketches that wait on the server, by their use.")
    ticket = param.String("", doc="Under which they wait, to outlive a reload.")

    def __init__(self, visit: Visit, **params: object) -> None:
        super().__init__(visit, seed=SystemRandom().randrange(SEEDS), ticket=token_hex(8), **params)
        self.tools = Pens(visit, lambda: self.sketch, lambda: self.look_name, self._put_down)

    @property
    def kinds(self) -> tuple[str, ...]:
        return ("hexes", "regions", "routes", "squares", "territories")

    @derived
    def players(self) -> int:
        return max(2, sum(not each.left for each in self.state.players.values()))

    @property
    def look_name(self) -> str:
        return self.state.about.look

    @property
    def sketch(self) -> Sketch | None:
        """Regions and routes have one each, so that a look at the other kind loses nothing."""
        return self.held(self.kind) if self.kind in ("regions", "routes") else None

    @property
    def at_work(self) -> bool:
        return self.drawing and self.sketch is not None

    @property
    def lost(self) -> str:
        """The name of a file or a sketch that has gone with a restart."""
        wanted = (use for use in self.files if use == self.kind or use not in self.kinds)
        return next((self.files[use] for use in wanted if self.held(use) is None), "")

    @derived
    def _waiting(self) -> dict[tuple[str, str], Any]:
        return _held.get(self.visit.server, {})

    def held(self, use: str) -> Any:
        return self._waiting.get((self.ticket, use)) if use in self.files else None

    def hold(self, use: str, thing: object, name: str = "") -> None:
        """With None, let it go."""
        key, others = (self.ticket, use), {each: n for each, n in self.files.items() if each != use}
        kept = [pair for pair in self._waiting.items() if pair[0] != key][-_MOST_HELD:]
        _held[self.visit.server] = dict(kept if thing is None else [*kept, (key, thing)])
        self.files = others if thing is None else others | {use: name}

    def catch_up(self) -> None:
        if self.kind not in self.kinds:
            self.kind = "hexes"
        if sketch := self.sketch:
            sketch.tab = self.visit.tab  # after a reload

    def context(self) -> dict[str, Any]:
        return {
            "kinds": [(kind, self.say(f"map_kind.{kind}")) for kind in self.kinds],
            "largest_picture": LARGEST_PICTURE,
            "preview": self._preview() if self._has_preview and not self.at_work else {},
        }

    def chosen(self) -> MapFile:
        """The map as it now stands, or an error that says what it still needs."""
        if sketch := self.sketch:
            return sketch.finished()
        if self.kind == "regions":
            raise CampaignError("map_choice.picture_needed")
        with in_terms_of(self.shown(MapFile(Layout((), kind=self.map_kind))), self.visit.language):
            return MapFile(self._made())

    @property
    def map_kind(self) -> MapKind:
        return cast(MapKind, self.kind)

    def shown(self, file: MapFile) -> State:
        return in_look(bare_state(file.layout), self.look_name)

    @organiser_handler
    def set_map(self, form: Form) -> None:
        """Whichever of its fields the form has."""
        read = self._readers(form)
        self.param.update({field: read[field]() for field in form if field in read})

    @organiser_handler
    def set_corners(self, form: Form) -> None:
        self.corners = form.flag("corners")

    @organiser_handler
    def another(self, form: Form) -> None:
        self.seed = (self.seed + SystemRandom().randrange(1, SEEDS)) % SEEDS

    @organiser_handler
    def use_picture(self, form: Form) -> None:
        with form.about("picture"):
            upload = form.file("picture", LARGEST_PICTURE)
            file, contents = pictures.prepared_picture(upload.picture)
        size = pictures.upright_size(contents)
        width, height = (round(side / max(size) * _DRAWN_ON / RADIUS, 3) for side in size)
        layout = Layout((), Picture(file, width=width, height=height), self.map_kind)
        self._take_up(MapFile(layout, contents), upload.name)

    @organiser_handler
    def draw(self, form: Form) -> None:
        """Go on with the sketch. With none, start from the routes on show, or on a blank sheet."""
        if self.sketch:
            self.drawing = True
        elif self.kind == "routes":
            start = MapFile(Layout((), kind="routes")) if form.flag("blank") else self.chosen()
            self._take_up(start, self.say("map_choice.own_drawing"))

    @organiser_handler
    def discard(self, form: Form) -> None:
        if (sketch := self.sketch) and sketch.past:
            form.confirm(Message("map_choice.sure_discard"))
        self.hold(self.kind, None)

    @organiser_handler
    def forget_file(self, form: Form) -> None:
        self.files = {use: name for use, name in self.files.items() if self.held(use) is not None}

    @property
    def _has_preview(self) -> bool:
        return bool(self.sketch or self.kind in ("routes", "squares") or self._listed)

    @property
    def _listed(self) -> bool:
        return self.kind == "territories" and bool(self.names.strip())

    def _readers(self, form: Form) -> dict[str, Callable[[], object]]:
        return {
            "kind": lambda: form.choice("kind", self.kinds),
            "columns": lambda: form.optional_number("columns", 3, MAX_COLUMNS),
            "rows": lambda: form.optional_number("rows", 3, MAX_ROWS),
            "seed": lambda: form.number("seed", 0, 10**9),
            "names": lambda: form.pasted("names"),
        }

    def _made(self) -> Layout:
        if self.kind == "territories":
            if not (names := listed_names(self.names)):
                raise CampaignError("map_choice.names_needed")
            hexes_of(layout := territories(names))
            return layout
        options: dict[str, object] = {"columns": self.columns, "rows": self.rows, "corners": self.corners}
        if self.kind == "routes":
            names_of = "stars" if self.look_name == "stars" else "land"
            options = {"names": names_of, "language": self.visit.language}
        return fresh(self.kind, self.players, self.seed, **options)

    def _preview(self) -> dict[str, object]:
        try:
            file = self.chosen()
        except CampaignError as error:
            return {"problem": error.message}
        state, language = self.shown(file), self.visit.language
        count = say("game.hexes", voice_of(state, language), count=len(state.hexes))
        apart = (warning := pieces_apart(state)) and say(warning, voice_of(state, language))
        return {"image": map_url(state, file.picture, language), "count": count, "apart": apart}

    def _take_up(self, start: MapFile, name: str) -> None:
        if self.kind not in ("regions", "routes"):
            raise CampaignError("kit.screen_changed")
        self.hold(self.kind, Sketch(self.visit.tab, start), name)
        self.tools.param.update(picked="", chosen=None, refused={})
        self.drawing = True

    def _put_down(self) -> None:
        self.drawing = False
