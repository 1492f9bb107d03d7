"""Bonuses and other effects, given or taken away by the organiser."""

from typing import Literal

from .. import limits
from ..actions import Edit
from ..draft import Draft
from ..effects.rows import queue_effects
from ..messages import Refusal, Text, message
from ..records import Lasting
from ..tables import Note
from ..vocabulary import Effect
from .fields import checked_effects

Until = Literal["once", "turn", "season", "never"]
RULING = Text("The organiser's ruling", "Решение организатора")


def _source(name: str, text: str) -> Note:
    title = Text(limits.clean_name(name)) if limits.clean_text(name) else RULING
    return Note(title, Text(limits.clean_text(text)))


class GrantEffects(Edit, frozen=True):
    """Effects of the vocabulary: "once" as if rolled on a table, or else held as a race's are.

    With a hero, "once" takes the injury table's effects too.
    """

    player: int
    effects: tuple[Effect, ...]
    name: str = ""
    text: str = ""
    until: Until = "once"
    hero: int | None = None

    def apply(self, draft: Draft) -> None:
        player, source = draft.find("players", self.player), _source(self.name, self.text)
        hero = None if self.hero is None else draft.find("heroes", self.hero)
        if hero and (hero.player != player.id or hero.status == "dead"):
            raise Refusal("not_own_hero", player=player.name)
        place = "races" if self.until != "once" else "injuries" if hero else "events"
        if not (effects := checked_effects(draft, self.effects, place)):
            raise Refusal("nothing_to_change")
        labels = tuple(message(f"effect.{effect.name}") for effect in effects)
        draft.log("effects_granted", player=player.name, name=source.name, effects=labels, text=source.text)
        if self.until == "once":
            queue_effects(draft, effects, source, player=player.id, hero=self.hero)
            return
        for effect in effects:
            draft.put(
                Lasting(draft.new_id(), effect, source, self.until, draft.turn, player.id, hero=self.hero)
            )


class RemoveEffect(Edit, frozen=True):
    """Any record of `state.lasting`: a bonus, a "next battle" effect, one of a site's."""

    lasting: int

    def apply(self, draft: Draft) -> None:
        lasting = draft.find("lasting", self.lasting)
        draft.drop(lasting)
        draft.log("effect_removed", who=draft.name(lasting.player) or lasting.hex, name=lasting.source.name)
