"""What the dice usually decide: a hero's fate, items, bonuses and other effects."""

from typing import Literal

from .. import limits
from ..actions import Edit
from ..effects.heroes import die, set_free
from ..effects.rows import queue_effects
from ..effects.treasure import give_item, item_name
from ..game import Game
from ..messages import Refusal, Text, message
from ..records import Hero, Item, Lasting
from ..tables import Note
from ..vocabulary import Effect
from .fields import checked_effects

Status = Literal["active", "recovering", "captured", "dead"]
Until = Literal["once", "turn", "season", "never"]
_RULING = Text("The organiser's ruling", "Решение организатора")


def _source(name: str, text: str) -> Note:
    title = Text(limits.clean_name(name)) if limits.clean_text(name) else _RULING
    return Note(title, Text(limits.clean_text(text)))


class SetHeroStatus(Edit, frozen=True):
    """Kill, capture, wound, heal or revive. `back` is the turn in which a recovering hero returns."""

    hero: int
    status: Status
    captor: int | None = None
    back: int | None = None

    def apply(self, game: Game) -> None:
        hero = game.find("heroes", self.hero)
        if self.status == hero.status and self.status in ("active", "dead"):
            raise Refusal("nothing_to_change")
        if hero.status == "dead":
            _revive(game, hero)
        if self.status == "dead":
            die(game, hero)
        elif self.status == "captured":
            captor = None if self.captor is None else game.find("players", self.captor).id
            if captor == hero.player:
                raise Refusal("own_captor")
            game.edit(hero, status="captured", captor=captor, back=0)
            game.remember("captured", hero.player, hero=hero.id, other=captor)
            game.log("captured" if captor else "vanished", hero=hero.name, other=game.name(captor))
        elif self.status == "recovering":
            back = game.turn + 2 if self.back is None else self.back
            limits.whole_number(back, game.turn + 1, limits.TURNS + 2)
            game.edit(hero, status="recovering", captor=None, back=back)
            game.log("recovering", hero=hero.name, turn=back)
        elif hero.status == "captured":
            set_free(game, hero)
        elif hero.status == "recovering":
            game.edit(hero, status="active", back=0)
            game.log("recovered", hero=hero.name)


def _revive(game: Game, hero: Hero) -> None:
    """The successor, or his, hands back the army and the roster entry, and stays on with no army."""
    heir = hero
    while heir.successor is not None:
        heir = game.heroes[heir.successor]
    game.edit(hero, status="active", successor=None, army=heir.army)
    for deed in [deed for deed in game.deeds.values() if deed.kind == "died" and deed.hero == hero.id]:
        game.drop(deed)
    game.log("revived", hero=hero.name)
    if heir.id == hero.id:
        return
    game.edit(heir, army=None, rank="hero")
    for army in [army for army in game.armies.values() if army.hero == heir.id]:
        game.edit(army, hero=hero.id)
    for unit in [unit for unit in game.units.values() if unit.hero == heir.id]:
        game.edit(unit, hero=hero.id)
    game.log("heir_steps_down", hero=heir.name)


class RemoveMark(Edit, frozen=True):
    """Heal a scar, or strike off an honour."""

    deed: int

    def apply(self, game: Game) -> None:
        deed = game.find("deeds", self.deed)
        if deed.kind not in ("scar", "honour"):
            raise Refusal("not_a_mark")
        game.drop(deed)
        bearer = game.name(deed.player) if deed.hero is None else game.heroes[deed.hero].name
        game.log("effect_removed", who=bearer, name=deed.source.name if deed.source else _RULING)


class GrantItem(Edit, frozen=True):
    """A new magic item. With no hero, its player gives it to one later."""

    player: int
    worth: int
    name: str = ""
    hero: int | None = None

    def apply(self, game: Game) -> None:
        player, worth = game.find("players", self.player), limits.whole_number(self.worth, 0, limits.POINTS)
        item = game.put(Item(game.new_id(), player.id, "", worth, game.turn))
        game.remember("item_found", player.id, item=item.id, source=Note(_RULING))
        game.log("found_item", player=player.name, worth=worth)
        give_item(game, item, self.hero, self.name)


class SetItemLost(Edit, frozen=True):
    """Take an item away, or give a lost one back to its player."""

    item: int
    lost: bool = True

    def apply(self, game: Game) -> None:
        item = game.find("items", self.item)
        if item.lost == self.lost:
            raise Refusal("nothing_to_change")
        bearer = game.heroes.get(item.hero)
        game.edit(item, lost=self.lost, hero=bearer.id if bearer and bearer.status != "dead" else None)
        key = "item_taken" if self.lost else "item_restored"
        game.log(key, player=game.name(item.player), item=item_name(item))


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

    def apply(self, game: Game) -> None:
        player, source = game.find("players", self.player), _source(self.name, self.text)
        hero = None if self.hero is None else game.find("heroes", self.hero)
        if hero and (hero.player != player.id or hero.status == "dead"):
            raise Refusal("not_own_hero", player=player.name)
        place = "races" if self.until != "once" else "injuries" if hero else "events"
        if not (effects := checked_effects(self.effects, place)):
            raise Refusal("nothing_to_change")
        labels = tuple(message(f"effect.{effect.name}") for effect in effects)
        game.log("effects_granted", player=player.name, name=source.name, effects=labels, text=source.text)
        if self.until == "once":
            queue_effects(game, effects, source, player=player.id, hero=self.hero)
            return
        for effect in effects:
            game.put(Lasting(game.new_id(), effect, source, self.until, game.turn, player.id, hero=self.hero))


class RemoveEffect(Edit, frozen=True):
    """Any record of `state.lasting`: a bonus, a "next battle" effect, one of a site's."""

    lasting: int

    def apply(self, game: Game) -> None:
        lasting = game.find("lasting", self.lasting)
        game.drop(lasting)
        game.log("effect_removed", who=game.name(lasting.player) or lasting.hex, name=lasting.source.name)
