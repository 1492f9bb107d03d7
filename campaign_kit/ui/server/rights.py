"""Who is asking, and what that lets them do."""

from collections.abc import Callable
from dataclasses import dataclass, field
from ipaddress import ip_address
from typing import Self

from campaign_kit.keeper import Actor, Keeper
from campaign_kit.storage.links import Links, same_token


@dataclass(frozen=True)
class Caller:
    local: bool
    key: str = field(repr=False)

    @classmethod
    def at(cls, address: str | None, key: str = "") -> Self:
        try:
            return cls(ip_address(address or "").is_loopback, key)
        except ValueError:
            return cls(False, key)


@dataclass(frozen=True)
class Rights:
    keeper: Keeper | None
    player: int | None = None
    organiser: str | None = None
    host: bool = False

    @property
    def watcher(self) -> bool:
        return self.player is None and self.organiser is None

    def actor(self, valid: Callable[[], bool]) -> Actor | None:
        if self.keeper is None:
            return None
        return Actor(self.keeper, player=self.player, organiser=self.organiser, valid=valid)


def rights_of(
    caller: Caller, keeper: Keeper | None, links: Links | None, *, host_key: str, lan: bool
) -> Rights:
    # The host's key shows in her address bar and in saved notebooks, so it is no use from elsewhere.
    if caller.local and (same_token(caller.key, host_key) or not (caller.key or lan)):
        return Rights(keeper, organiser="", host=True)
    link = links.find(caller.key) if links is not None and (lan or caller.local) else None
    if link is None or keeper is None:
        return Rights(keeper)
    if link.player is not None and link.player not in keeper.state.players:
        return Rights(keeper)
    return Rights(keeper, player=link.player, organiser=link.organiser)
