"""Every player's standing answers: kept out of sight, like orders."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from msgspec import structs

from campaign_kit.errors import CampaignError, refusals_as_errors
from campaign_kit.rules.badlands.standing import TOPICS, StandingAnswers, check_standing
from campaign_kit.rules.core.hexes import moved_like
from campaign_kit.rules.core.messages import message
from campaign_kit.storage.order_files import read_standing, write_standing
from campaign_kit.storage.store import Author

from .arguments import well_formed

if TYPE_CHECKING:
    from .keeper import Keeper


class StandingBook:
    """Each change has a line in the log that tells nothing of it, and is undone with that line."""

    def __init__(self, keeper: Keeper) -> None:
        self._keeper, self._store = keeper, keeper.store
        self._all = () if self._store.read_only else read_standing(self._store.folder)

    def __bool__(self) -> bool:
        return bool(self._all)

    def of(self, player: int) -> StandingAnswers:
        """Whoever asks has checked the right to them. An heir does not get those of the one before him."""
        holder = self._store.holders().get(player, "")
        own = (each for each in reversed(self._all) if (each.player, each.holder) == (player, holder))
        given = next((each for each in own if self._store.history.stands(each.entry)), None)
        if given is None:
            return StandingAnswers(player, holder=holder)
        for slide in self._keeper.orders.slides(given.entry) if given.retreat else ():
            if given.retreat and given.retreat != "home":
                given = structs.replace(given, retreat=moved_like(given.retreat, *slide))
        return given

    def put(self, player: int, *, by: Author, **answers: Any) -> bool:
        """Changes those that are named; None has him asked again. False if they were so already."""
        with self._keeper.lock:
            state, old = self._store.state, self.of(player)
            if unknown := [name for name in answers if name not in TOPICS]:
                raise CampaignError("organiser.unknown_word", word=unknown[0][:40], known=TOPICS)
            if not state.has("orders"):
                raise CampaignError("absence.no_standing")
            new = well_formed(structs.replace(old, **answers))
            with refusals_as_errors():
                name = state.find("players", player).name
                check_standing(state, new)
            if new == old:
                return False
            self._store.require_writable()
            kept = (*self._all, structs.replace(new, entry=self._store.revision + 1))
            write_standing(self._store.folder, kept)
            try:
                self._keeper.announce(by, message("log.standing_set", player=name), undoable=True)
            except CampaignError:
                self.save()
                raise
            self._all = kept
            self._keeper.changes += 1
            self._keeper.go_on()
            return True

    def save(self) -> None:
        write_standing(self._store.folder, self._all)
