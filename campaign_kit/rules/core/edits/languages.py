"""The language that somebody is written to in."""

from typing import ClassVar

from ..actions import Edit
from ..draft import Draft
from ..messages import Refusal, Text, message
from ..state import State


class SetLanguage(Edit, frozen=True):
    """A player's, or with `member` that of one of his team. With "" he reads what the club reads."""

    player: int
    language: str
    member: int | None = None

    is_ruling: ClassVar[bool] = False

    def open_to(self, state: State, player: int) -> bool:
        return player == self.player

    def members_of(self, state: State) -> set[int | None]:
        return {self.member}

    def apply(self, draft: Draft) -> None:
        known = Text.__struct_fields__
        if self.language not in ("", *known):
            raise Refusal("unknown_language", language=self.language[:40], known=known)
        reader = draft.find("players", self.player)
        if self.member is not None:
            reader = draft.find("members", self.member)
            if reader.player != self.player:
                raise Refusal("unknown_members", name=reader.name)
        draft.edit(reader, language=self.language)
        draft.log("language_set", player=reader.name, language=message(f"language.{self.language or 'club'}"))
