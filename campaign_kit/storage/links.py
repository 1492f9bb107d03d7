"""The tokens in players' and organisers' links. They live in private/, which no export includes."""

import secrets
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import msgspec

from campaign_kit.errors import CampaignError, refusals_as_errors
from campaign_kit.rules.core.limits import clean_name

from .files import write_privately
from .folder import PRIVATE

TOKEN_BYTES = 16


class Link(msgspec.Struct, frozen=True, omit_defaults=True):
    """A player's, by id; a named organiser's; or, with neither, the one that watchers share."""

    token: str
    player: int | None = None
    organiser: str | None = None

    @property
    def only_watches(self) -> bool:
        return self.player is None and self.organiser is None

    def __repr__(self) -> str:
        return f"Link(player={self.player}, organiser={self.organiser!r})"


class Links:
    def __init__(self, folder: Path, on_change: Callable[[], None] = lambda: None) -> None:
        self._file = Path(folder) / PRIVATE / "links.json"
        self._on_change = on_change
        self._lock = threading.RLock()
        try:
            self._links = msgspec.json.decode(self._file.read_bytes(), type=tuple[Link, ...])
        except FileNotFoundError:
            self._links = ()
        except (OSError, ValueError, msgspec.MsgspecError):
            raise CampaignError("links.damaged", path=str(self._file)) from None

    @property
    def organisers(self) -> list[Link]:
        return [link for link in self._links if link.organiser is not None]

    def find(self, token: str) -> Link | None:
        found = [link for link in self._links if same_token(token, link.token)]
        return found[0] if found else None

    def for_player(self, player: int) -> Link:
        """The player's link, made if there is none: so revoking one gives him another."""
        with self._lock:
            known = next((link for link in self._links if link.player == player), None)
            return known or self._add(Link(secrets.token_urlsafe(TOKEN_BYTES), player=player))

    def for_watchers(self) -> Link:
        with self._lock:
            known = next((link for link in self._links if link.only_watches), None)
            return known or self._add(Link(secrets.token_urlsafe(TOKEN_BYTES)))

    def add_organiser(self, name: str) -> Link:
        with refusals_as_errors():
            name = clean_name(name)
        with self._lock:
            if any(name.casefold() == str(link.organiser).casefold() for link in self.organisers):
                raise CampaignError("links.name_taken", name=name)
            return self._add(Link(secrets.token_urlsafe(TOKEN_BYTES), organiser=name))

    def revoke(self, link: Link) -> None:
        with self._lock:
            self._save(tuple(other for other in self._links if other != link))

    def _add(self, link: Link) -> Link:
        self._save((*self._links, link))
        return link

    def _save(self, links: tuple[Link, ...]) -> None:
        write_privately(self._file, msgspec.json.encode(links))
        self._links = links
        self._on_change()


def same_token(given: str, known: str) -> bool:
    return bool(known) and secrets.compare_digest(given.encode(errors="replace"), known.encode())


def host_key(home: Path) -> str:
    """The token of the organiser at this machine. Where it cannot be kept, it lasts for this run."""
    file = home / PRIVATE / "host-key"
    with suppress(OSError, ValueError):
        if len(key := file.read_text(encoding="ascii").strip()) >= TOKEN_BYTES:
            return key
    key = secrets.token_urlsafe(TOKEN_BYTES)
    with suppress(CampaignError):
        write_privately(file, key.encode())
    return key
