"""The object that a notebook or a script holds."""

from __future__ import annotations

import logging
import os
import weakref
from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Self

import param
import polars as pl

from campaign_kit.keeper import Actor, Keeper
from campaign_kit.keeper.lookup import person
from campaign_kit.keeper.new import Players, create_store
from campaign_kit.keeper.watched import Watched
from campaign_kit.rules.core.state import State
from campaign_kit.storage.backups import restorable
from campaign_kit.storage.frames import StandingsNow
from campaign_kit.storage.map_files import MapSource
from campaign_kit.storage.moments import Moment
from campaign_kit.storage.restoring import restore
from campaign_kit.words import LANGUAGES

from . import display
from .following import follow_writer
from .handles import Battle, Roll, rolls_in
from .organiser import Organiser
from .rounds import RoundCommands
from .seat import Seat

if TYPE_CHECKING:
    from campaign_kit.ui.embedded import CampaignView
    from campaign_kit.ui.notebook.live_map import LiveMap
    from campaign_kit.ui.notebook.serving import Addresses, DashboardFrame

_log = logging.getLogger(__name__)
_held: weakref.WeakValueDictionary[int, Campaign] = weakref.WeakValueDictionary()  # by its keeper's id


def campaign_of(keeper: Keeper) -> Campaign:
    """A keeper has one `Campaign`, so that everybody's watchers are on the same params."""
    return _held.get(id(keeper)) or Campaign(keeper)


class Campaign(RoundCommands, Watched):
    """A campaign in a folder. Make one with `create` or `open`; `do` acts as the organiser."""

    revision = param.Integer(0, constant=True, doc="Rises with every change, undo included.")
    turn = param.Integer(0, constant=True, doc="The turn that is being played.")
    phase = param.String(constant=True, doc="The phase that is being played.")
    waiting_for = param.List(item_type=str, constant=True, doc="Players who have a decision to make.")
    standings: Any = param.Parameter(constant=True, doc="A polars frame of the places as they are now.")
    language: Any = param.Selector(objects=list(LANGUAGES), doc="Of cards, maps and charts in a notebook.")

    def __init__(self, keeper: Keeper) -> None:
        Watched.__init__(self, name=keeper.name)
        RoundCommands.__init__(self, Actor(keeper, organiser=""))
        self._keeper = keeper
        self._lent = False  # `open` has just handed it out a second time
        self._borrowed: list[bool] = []  # for each `with` that it is in
        self._standings = StandingsNow()
        _held[id(keeper)] = self
        self._follow()
        keeper.param.watch(self._follow, "revision")
        self.param.watch(lambda change: setattr(keeper, "language", change.new), "language")
        if self.read_only:
            follow_writer(keeper)

    @classmethod
    def create(
        cls,
        folder: str | os.PathLike[str],
        players: Players | None = None,
        *,
        seed: int | None = None,
        name: str | None = None,
        house_rules: Mapping[str, object] | None = None,
        map: MapSource | None = None,
        like: str | os.PathLike[str] | bytes | Campaign | None = None,
        system: str | None = None,
    ) -> Campaign:
        """A new campaign in a new or empty folder. `players` maps names to races.

        `system` is the game: "badlands" by default, or "conquest" or "mighty_empires", which take bare names.
        With `seed`, the map and all the dice follow from it; without, dice come from the system.
        `map` is what `load_map` takes, or `new_map`'s arguments, such as {"kind": "squares", "columns": 14}.
        `like` is an earlier campaign or a set-up file, whose game, map, tables, house rules
        and any players are taken wherever others are not given.
        """
        model = like.folder if isinstance(like, Campaign) else like
        store = create_store(
            folder, players, seed=seed, name=name, house_rules=house_rules, map=map, like=model, system=system
        )
        return cls(Keeper(store))

    @classmethod
    def open(cls, folder: str | os.PathLike[str], read_only: bool = False) -> Campaign:
        """If this process has the folder open already, this is that same live campaign."""
        if read_only or not (live := Keeper.live(folder)):
            return cls(Keeper.open(folder, read_only))
        campaign = campaign_of(live)
        campaign._lent = True  # noqa: SLF001  (one of this class)
        return campaign

    @staticmethod
    def backups(folder: str | os.PathLike[str]) -> list[Moment]:
        """What `restore` takes, each with a `name`, `turn` and `at`: histories that differ, then backups."""
        if live := Keeper.live(folder, lost=True):
            live.watch_folder()
        return restorable(folder, live.store.choices if live else None)

    @classmethod
    def restore(cls, folder: str | os.PathLike[str], name: str | Moment) -> Campaign:
        """Opens the campaign at one of its `backups`, such as "turn-3". No other history is thrown away."""
        name = name.name if isinstance(name, Moment) else str(name)
        if live := Keeper.live(folder, lost=True):
            live.restore(name)
        else:
            restore(folder, name)
        return cls.open(folder)

    def close(self) -> None:
        self._keeper.close()

    def __enter__(self) -> Self:
        self._borrowed.append(self._lent)
        self._lent = False
        return self

    def __exit__(self, *error: object) -> None:
        # A `with` that only borrowed the live campaign must not shut it on its owner.
        if not self._borrowed.pop():
            self.close()

    # Reading

    @property
    def folder(self) -> Path:
        return self._keeper.store.folder

    @property
    def read_only(self) -> bool:
        return self._keeper.store.read_only

    @property
    def state(self) -> State:
        """The position, as frozen records by id."""
        return self._keeper.store.state

    @property
    def battles(self) -> list[Battle]:
        """Every battle so far, oldest first."""
        self._keeper.catch_up()
        state = self.state
        return [Battle(state, battle, self.language) for battle in state.battles.values()]

    @property
    def rolls(self) -> list[Roll]:
        """Every roll so far, oldest first. Undone ones stay, marked."""
        self._keeper.catch_up()
        now = self._keeper.store.history
        return rolls_in(now.entries, now.undone, self.language, now.state)

    @property
    def frames(self) -> Mapping[str, pl.DataFrame]:
        """The flat tables by name, as in the folder's Parquet files."""
        return MappingProxyType(self._keeper.frames)

    # Acting

    def undo(self, count: int = 1) -> None:
        self._actor.undo(count)

    def redo(self, count: int = 1) -> None:
        self._actor.redo(count)

    @property
    def organiser(self) -> Organiser:
        """The organiser's powers: anything that a rule can change, and more."""
        return Organiser(self._actor)

    def seat(self, player: str) -> Seat:
        """The campaign with the rights of this player, or of this member of a team."""
        key, member = person(self.state, player)
        return Seat(self, Actor(self._keeper, key, member=member))

    # Showing. These alone import `ui`, so that the package loads without Panel.

    def view(self, name: str, *, height: int | None = None) -> CampaignView:
        """A live Panel component with the organiser's rights: "dashboard", "map", "now", "standings",
        "battles", "armies", "tables", "charts" or "log". The map has the params `selected` and `turn`.
        """
        from campaign_kit.ui.embedded import campaign_view

        return campaign_view(self._actor, name, height)

    def dashboard(self, *, height: int = 820) -> CampaignView | DashboardFrame:
        """The organiser's dashboard, as a cell's value or in a Panel layout."""
        from campaign_kit.ui.notebook.extension import can_show_panel
        from campaign_kit.ui.notebook.serving import DashboardFrame, server_for

        if can_show_panel():
            return self.view("dashboard", height=height)
        return DashboardFrame(server_for(self._keeper), height)

    def serve(
        self, lan: bool = False, port: int | None = None, *, public_url: str | None = None
    ) -> Addresses:
        """Serve in the background, until the campaign is closed. `lan` lets phones in, or shuts them out.

        `public_url` is the HTTPS address at which a proxy or a tunnel shows it to the internet.
        """
        from campaign_kit.ui.notebook.serving import Addresses, server_for

        return Addresses(server_for(self._keeper, lan, port, public_url), self._keeper)

    def map(
        self,
        colour_by: pl.DataFrame | pl.LazyFrame | None = None,
        column: str | None = None,
        *,
        height: int = 560,
    ) -> LiveMap:
        """A live ipyleaflet map. `colour_by` has a `hex` column, and one (or this `column`) to shade by."""
        from campaign_kit.ui.notebook.extension import refuse_served_page
        from campaign_kit.ui.notebook.live_map import LiveMap

        refuse_served_page(self.language)
        return LiveMap(self._keeper, colour_by, column, height)

    def export(self, path: str | os.PathLike[str], language: str = "en") -> Path:
        """By its ending: the chronicle (.html), map (.svg, .png, .geojson), tables (.xlsx), status post
        (.txt, .md, .bbcode) or order forms (.orders.html).
        """
        from campaign_kit.publish.export import export

        self._keeper.catch_up()
        return export(self._keeper, path, language)

    def dispatch(self, folder: str | os.PathLike[str], language: str = "en") -> Path:
        """Send the month out by post: post.txt and map.png, and NAME.txt and NAME.html for each player.

        It makes the rolls that are due. Until more is played, another call writes the same dispatch.
        """
        from campaign_kit.publish.export import dispatch

        self._keeper.catch_up()
        return dispatch(self._actor, folder, language)

    def _repr_html_(self) -> str:
        self._keeper.catch_up()
        return display.campaign_card(self.state, self.language)

    def __panel__(self) -> CampaignView:
        """Its card, as a live view. Panel would otherwise make a form of the params."""
        from campaign_kit.ui.embedded import CardView

        return CardView(self._actor, display.campaign_card)

    def _follow(self, *_: object) -> None:
        """Sets the params that have changed, all of them before any watcher is called."""
        keeper = self._keeper
        waiting, state = list(keeper.waiting_for), self.state  # in this order, since asking catches up
        now = {
            "name": keeper.name, "revision": keeper.revision, "turn": state.turn,
            "phase": state.clock.phase, "waiting_for": waiting,
        }  # fmt: skip
        changed: dict[str, object] = {
            name: value for name, value in now.items() if getattr(self, name) != value
        }
        if (standings := self._standings.frame(state)) is not self.standings:
            changed["standings"] = standings
        try:
            with param.parameterized.batch_call_watchers(self), param.edit_constant(self):
                self.param.update(changed)
        except Exception:  # a user's watcher must not keep the open pages from hearing of the change
            _log.exception("A watcher of the campaign failed")

    def __repr__(self) -> str:
        clock = self.state.clock
        return f"<Campaign {self.name!r}: turn {clock.turn}, {'over' if clock.over else clock.phase}>"

    __str__ = __repr__
