"""The object that a notebook, a script and every open page share."""

from __future__ import annotations

import logging
import os
import weakref
from collections.abc import Iterable, Mapping
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Self

import param

from campaign_kit.rules.core.actions import Action
from campaign_kit.rules.core.agenda import open_steps
from campaign_kit.rules.core.state import State
from campaign_kit.storage.folder import JOURNAL, located
from campaign_kit.storage.store import Store
from campaign_kit.words import LANGUAGES

from . import display
from .commands import Commands
from .handles import Battle, Roll, rolls_in
from .inside import store_of
from .keeper import Keeper
from .lookup import player_id
from .new import Players, create_store
from .organiser import Organiser
from .question import Question
from .seat import Seat

if TYPE_CHECKING:
    import polars as pl

    from campaign_kit.ui.notebook.live_map import LiveMap
    from campaign_kit.ui.notebook.serving import Addresses, DashboardFrame

_log = logging.getLogger(__name__)
_live: weakref.WeakValueDictionary[Path, Campaign] = weakref.WeakValueDictionary()


class Campaign(Commands, param.Parameterized):
    """A campaign in a folder. Make one with `create` or `open`; `do` acts as the organiser."""

    revision = param.Integer(0, doc="Rises with every change, undo included.")
    language: Any = param.Selector(objects=list(LANGUAGES), doc="Of cards, maps and charts in a notebook.")

    def __init__(self, store: Store) -> None:
        super().__init__(name=store.state.about.name, revision=store.revision)
        self._keeper = Keeper(store, self._changed)
        self._seat = Seat(self, organiser="")
        self._lent = False  # `open` has just handed it out a second time
        self._borrowed: list[bool] = []  # for each `with` that it is in
        if not store.read_only:
            _live[store.folder] = self
            self._keeper.resume()

    @classmethod
    def create(
        cls,
        folder: str | os.PathLike[str],
        players: Players | None = None,
        *,
        seed: int | None = None,
        name: str | None = None,
        house_rules: Mapping[str, object] | None = None,
        map: str | os.PathLike[str] | bytes | None = None,
        like: str | os.PathLike[str] | Campaign | None = None,
    ) -> Campaign:
        """A new campaign in a new or empty folder. `players` maps names to races.

        With `seed`, the map and all the dice follow from it; without, dice come from the system.
        `map` is a saved map file. `like` is an earlier campaign, whose map, tables, house rules and players
        are taken wherever others are not given.
        """
        model = like.folder if isinstance(like, Campaign) else like
        return cls(
            create_store(folder, players, seed=seed, name=name, house_rules=house_rules, map=map, like=model)
        )

    @classmethod
    def open(cls, folder: str | os.PathLike[str], read_only: bool = False) -> Campaign:
        """If this process has the folder open already, this is that same live campaign."""
        path = located(folder)
        live = None if read_only else _live.get(path)
        if live and not store_of(live).closed and (path / JOURNAL).exists():
            live._lent = True  # noqa: SLF001  (one of this class)
            return live
        return cls(Store.open(path, read_only))

    def close(self) -> None:
        with self._keeper.lock:
            self._keeper.store.close()
        # Outside the lock, for which a server's thread may be waiting.
        for closed in list(self._keeper.on_close):
            closed(self)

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
        self._catch_up()
        state = self.state
        return [Battle(state, battle, self.language) for battle in state.battles.values()]

    @property
    def rolls(self) -> list[Roll]:
        """Every roll so far, oldest first. Undone ones stay, marked."""
        self._catch_up()
        now = self._keeper.store.history
        return rolls_in(now.entries, now.undone, self.language)

    @property
    def frames(self) -> Mapping[str, pl.DataFrame]:
        """The flat tables by name, as in the folder's Parquet files."""
        self._catch_up()
        return MappingProxyType(self._keeper.store.frames)

    # Acting

    def do(self, action: Action, dice: Iterable[int] | None = None, reason: str = "") -> None:
        """Carry out an action and save it, or raise CampaignError. `dice` are faces thrown at the table."""
        self._seat.do(action, dice, reason)

    def import_roster(self, army: str, file: str | os.PathLike[str]) -> list[str]:
        """Give an army, such as "Ann I", the list in this file. Returns warnings and flagged units."""
        return self._seat.import_roster(army, file)

    def undo(self, count: int = 1) -> None:
        self._seat.undo(count)

    def redo(self, count: int = 1) -> None:
        self._seat.redo(count)

    @property
    def organiser(self) -> Organiser:
        """The organiser's powers: anything that a rule can change, and more."""
        return Organiser(self._seat)

    def seat(self, player: str) -> Seat:
        """The campaign with this player's rights."""
        return Seat(self, player=player_id(self.state, player))

    # Showing. These alone import `ui`, so that the package loads without Panel.

    def dashboard(self, *, height: int = 820) -> DashboardFrame:
        """The organiser's dashboard, as a cell's value or in a Panel layout."""
        from campaign_kit.ui.notebook.serving import DashboardFrame, server_for

        return DashboardFrame(server_for(self), height)

    def serve(self, lan: bool = False, port: int | None = None) -> Addresses:
        """Serve in the background, until the campaign is closed. `lan` lets phones in, or shuts them out."""
        from campaign_kit.ui.notebook.serving import Addresses, server_for

        return Addresses(server_for(self, lan, port), self)

    def map(
        self,
        colour_by: pl.DataFrame | pl.LazyFrame | None = None,
        column: str | None = None,
        *,
        height: int = 560,
    ) -> LiveMap:
        """A live ipyleaflet map. `colour_by` has a `hex` column, and one (or this `column`) to shade by."""
        from campaign_kit.ui.notebook.live_map import LiveMap

        return LiveMap(self, colour_by, column, height)

    def export(self, path: str | os.PathLike[str], language: str = "en") -> Path:
        """By its ending: the chronicle (.html), map (.svg, .png), tables (.xlsx), status post (.txt, .md,
        .bbcode) or order forms (.orders.html).
        """
        from campaign_kit.publish.export import export

        self._catch_up()
        return export(self, path, language)

    def _repr_html_(self) -> str:
        self._catch_up()
        return display.card("campaign", self.language, state=self.state)

    @property
    def _campaign(self) -> Campaign:
        return self

    def _questions(self) -> list[Question]:
        self._catch_up()
        now = self._keeper.store.history
        return [Question(now.state, step, now.stamps[step.id]) for step in open_steps(now.state)]

    def _catch_up(self) -> None:
        if self.read_only and self._keeper.store.refresh():
            self._changed()

    def _changed(self) -> None:
        if self.name != self.state.about.name:
            with param.edit_constant(self):
                self.name = self.state.about.name
        try:
            self.revision = self._keeper.store.revision
        except Exception:  # the action is saved, so a watcher's fault must not look like its failure
            _log.exception("A watcher of the campaign's revision failed")

    def __repr__(self) -> str:
        clock = self.state.clock
        return f"<Campaign {self.name!r}: turn {clock.turn}, {'over' if clock.over else clock.phase}>"

    __str__ = __repr__
