"""Who is asking, and what that lets them do."""

from collections.abc import Callable
from dataclasses import dataclass, field
from ipaddress import ip_address
from typing import Self

from campaign_kit.campaign import Campaign
from campaign_kit.campaign.seat import Seat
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
    campaign: Campaign | None
    player: int | None = None
    organiser: str | None = None
    host: bool = False

    @property
    def watcher(self) -> bool:
        return self.player is None and self.organiser is None

    def seat(self, valid: Callable[[], bool]) -> Seat | None:
        if self.campaign is None:
            return None
        return Seat(self.campaign, player=self.player, organiser=self.organiser, valid=valid)


def rights_of(
    caller: Caller, campaign: Campaign | None, links: Links | None, *, host_key: str, lan: bool
) -> Rights:
    # The host's key shows in her address bar and in saved notebooks, so it is no use from elsewhere.
    if caller.local and (same_token(caller.key, host_key) or not (caller.key or lan)):
        return Rights(campaign, organiser="", host=True)
    link = links.find(caller.key) if links is not None and (lan or caller.local) else None
    if link is None or campaign is None:
        return Rights(campaign)
    if link.player is not None and link.player not in campaign.state.players:
        return Rights(campaign)
    return Rights(campaign, player=link.player, organiser=link.organiser)
