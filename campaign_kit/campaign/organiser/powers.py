"""What the organiser's methods share."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from msgspec import UNSET

from campaign_kit.errors import CampaignError
from campaign_kit.keeper.lookup import hero_among, hex_label, hex_labels, player_id
from campaign_kit.rules.core.actions import Edit
from campaign_kit.rules.core.losses import doubt_of
from campaign_kit.rules.core.messages import Message
from campaign_kit.rules.core.state import State
from campaign_kit.words import say, voice_of

from ..voiced import Voiced

KEEP: Any = UNSET  # the default of an argument for which None means something
Warnings = list[str]


def read(value: Any, reader: Callable[[Any], Any]) -> Any:
    """An argument as the rules take it, unless it is None or was not given."""
    return value if value is None or value is KEEP else reader(value)


class Powers(Voiced):
    @property
    def _state(self) -> State:
        return self._actor.keeper.state

    def _player(self, name: str) -> int:
        return player_id(self._state, name)

    def _hex(self, name: str) -> str:
        return hex_label(self._state, name)

    def _hexes(self, names: str | Iterable[str]) -> tuple[str, ...]:
        return hex_labels(self._state, names)

    def _hero(self, name: str) -> int:
        """Of namesakes, the living are meant before the dead."""
        heroes = self._state.heroes
        try:
            return hero_among(self._state, name, [key for key in heroes if heroes[key].status != "dead"])
        except CampaignError:
            return hero_among(self._state, name, list(heroes))

    def _do(self, edit: Edit, reason: str, dice: Iterable[int] | None = None) -> Warnings:
        entry = self._actor.do(edit, dice, reason)
        return self._said(line.message for line in entry.lines if line.message.is_warning)

    def _do_telling_losses(self, edit: Edit, reason: str) -> Warnings:
        """What a screen would have asked about is told afterwards, in the old map's names."""
        lost = self._said(filter(None, [doubt_of(self._state, edit)]))
        return [*self._do(edit, reason), *lost]

    def _said(self, messages: Iterable[Message]) -> list[str]:
        voice = voice_of(self._state, self._actor.keeper.language)
        return [say(each, voice) for each in messages]
