"""People come and go, and make deals."""

import re
from collections.abc import Iterator
from typing import Any, ClassVar, Literal

from msgspec import UNSET, UnsetType, structs

from .. import limits
from ..accounts import is_provisional
from ..actions import Aim, Edit, Introduce, Report
from ..agenda import takes
from ..draft import Draft
from ..fighting import conclude_battle, edit_side
from ..messages import Refusal, message
from ..players import check_bonds, checked_bonus, checked_race, enrol, set_free, unused_name
from ..records import Holder, Player
from ..setup import join_roll_off
from ..state import State
from .fields import given
from .land import PlaceCapital
from .post import settle_reported

Lands = Literal["kept", "freed", "given"]


class AddPlayer(Edit, frozen=True):
    """With no capital, the newcomer chooses one."""

    name: str
    race: str
    capital: str | None = None
    colour: str | None = None
    bonus: str | None = None

    def apply(self, draft: Draft) -> None:
        player = enrol(draft, self.name, self.race, self.bonus)
        draft.log("joined" if player.race else "came", player=player.name, race=draft.race(player.id))
        _warn_of_race(draft, player)
        if self.colour is not None:
            _recolour(draft, player, self.colour)
        if self.capital is not None:
            PlaceCapital(player.id, self.capital).apply(draft)
        join_roll_off(draft, player.id)
        if not draft.clock.over:
            if self.capital is None:
                draft.system.settle(draft, player.id)
            draft.queue_next(None)
            for kind in draft.system.on_joining:
                draft.aside(kind, player=player.id)


def _warn_of_race(draft: Draft, player: Player) -> None:
    if player.bonus is not None:
        row = draft.race_row(player.id)
        draft.log("bonus_set" if row else "no_bonus", player=player.name, race=row.name if row else "")
    elif draft.system.needs_race and not draft.race_row(player.id):
        draft.warn("race_not_listed", race=player.race)


def _recolour(draft: Draft, player: Player, typed: str) -> None:
    colour = typed.strip().lower()
    if not re.fullmatch("#[0-9a-f]{6}", colour):
        raise Refusal("bad_colour", value=typed[:40])
    for other in draft.players.values():
        if other.colour == colour and other.id != player.id and not other.left:
            draft.warn("colour_shared", player=player.name, other=other.name)
    draft.edit(player, colour=colour)


def _change_race(draft: Draft, player: Player, typed: str | UnsetType, bonus: str | None) -> None:
    player = draft.edit(player, bonus=checked_bonus(draft, bonus))
    if typed is not UNSET:
        player = draft.edit(player, race=checked_race(draft, player.name, typed))
        draft.log(
            "race_changed" if player.race else "no_race", player=player.name, race=draft.race(player.id)
        )
    _warn_of_race(draft, player)


class SetPlayer(Edit, frozen=True):
    """A field that is not given stays as it is."""

    player: int
    name: str | UnsetType = UNSET
    race: str | UnsetType = UNSET
    colour: str | UnsetType = UNSET
    relics: int | UnsetType = UNSET
    ally: int | UnsetType | None = UNSET
    enemy: int | UnsetType | None = UNSET
    ally_story: str | UnsetType = UNSET
    enemy_story: str | UnsetType = UNSET
    bonus: str | None = None  # as a `Player` has it; None keeps it, unless the race changes

    def apply(self, draft: Draft) -> None:
        player = draft.find("players", self.player)
        bonds = given(self, "ally", "enemy", "ally_story", "enemy_story")
        if not bonds and self.bonus is None and not given(self, "name", "race", "colour", "relics"):
            raise Refusal("nothing_to_change")
        if self.name is not UNSET:
            old, player = player, draft.edit(player, name=unused_name(draft, self.name, but=player.id))
            draft.log("player_renamed", old=old.name, player=player.name)
        if self.race is not UNSET or self.bonus is not None:
            _change_race(draft, player, self.race, self.bonus)
        if self.colour is not UNSET:
            draft.log("colour_changed", player=player.name)
            _recolour(draft, player, self.colour)
        if self.relics is not UNSET:
            draft.edit(player, relics=limits.whole_number(self.relics, 0, limits.RELICS))
            draft.log("relics_set", player=player.name, count=self.relics, old=player.relics)
        if bonds:
            _redraw(draft, draft.players[player.id], bonds)


def _redraw(draft: Draft, old: Player, changes: dict[str, Any]) -> None:
    for bond, opposite in (("ally", "enemy"), ("enemy", "ally")):
        if changes.get(bond) and changes[bond] == getattr(old, opposite):
            changes.setdefault(opposite, None)  # yesterday's enemy is today's ally, and no longer both
    for bond in ("ally", "enemy"):
        kept = changes.get(bond, getattr(old, bond)) == getattr(old, bond)
        story = changes.get(f"{bond}_story", getattr(old, f"{bond}_story") if kept else "")
        changes[f"{bond}_story"] = limits.clean_text(story)
    player = structs.replace(old, **changes)
    check_bonds(draft, player.id, player.ally, player.enemy)
    draft.put(player)
    nobody = message("game.nobody")
    ally, enemy = draft.name(player.ally) or nobody, draft.name(player.enemy) or nobody
    draft.log("bonds_set", player=player.name, ally=ally, enemy=enemy)
    if {"ally", "enemy"} <= changes.keys() or (player.ally and player.enemy):
        for step in list(draft.steps.values()):
            if takes(step, Introduce) and step.player == player.id:
                draft.drop(step)


class RetirePlayer(Edit, frozen=True):
    """A player leaves. His unfought battles are not played, or with `forfeit` lost."""

    player: int
    lands: Lands = "kept"
    heir: int | None = None
    forfeit: bool = False

    def aims(self, state: State) -> Iterator[Aim]:
        if self.lands == "given":
            yield from (("hexes", name) for name in state.empire(self.player))

    def apply(self, draft: Draft) -> None:
        player = draft.find("players", self.player)
        if (self.lands == "given") != (self.heir is not None) or self.heir == player.id:
            raise Refusal("bad_heir")
        if player.left and self.lands == "kept":
            raise Refusal("player_has_left", player=player.name)
        heir = None if self.heir is None else draft.find("players", self.heir).id
        draft.log(f"left_lands_{self.lands}", player=player.name, other=draft.name(heir))
        for battle in [each for each in draft.battles_of_turn() if player.id in each.players]:
            settle_reported(draft, battle)
        for battle in draft.battles_of_turn() if self.forfeit else ():
            if not battle.settled and player.id in battle.players:
                others = [side for side in battle.sides if side.player != player.id]
                if len({side.team for side in others}) == 1:
                    conclude_battle(draft, battle, Report(others[0].player, forfeit=True))
        draft.edit(player, left=True)
        crowned = heir is None or draft.capital(heir)
        for name in draft.empire(player.id) if self.lands != "kept" else ():
            building = draft.hexes[name].building
            draft.edit(
                draft.hexes[name],
                owner=heir,
                building="city" if crowned and building == "capital" else building,
            )
        for hero in [each for each in draft.heroes.values() if each.captor == player.id]:
            set_free(draft, hero)
        bound = (each for each in draft.players.values() if player.id in (each.ally, each.enemy))
        if names := tuple(each.name for each in bound if not each.left):
            draft.warn("bond_with_leaver", player=player.name, others=names)


class ReturnPlayer(Edit, frozen=True):
    """A player who left, or lost all his land, plays again. With no land or capital, he chooses a capital."""

    player: int
    capital: str | None = None

    def apply(self, draft: Draft) -> None:
        player = draft.find("players", self.player)
        if draft.plays(player.id):
            raise Refusal("still_playing", player=player.name)
        draft.edit(player, left=False)
        draft.log("came_back", player=player.name)
        _resume(draft, player, self.capital)


def _resume(draft: Draft, player: Player, capital: str | None = None) -> None:
    landless = not draft.empire(player.id)
    had_land = not landless and not draft.setting_up
    if capital is not None:
        PlaceCapital(player.id, capital).apply(draft)
    if draft.clock.over:
        return
    if not had_land:
        if capital is None or not landless:  # placing a first capital asks for the rest
            draft.system.settle(draft, player.id)
        return
    draft.system.resettle(draft, player.id, False)


class HandOver(Edit, frozen=True):
    """Somebody else takes over an empire, with its armies and heroes. Games stay with whoever played them."""

    player: int
    name: str
    race: str | None = None
    bonus: str | None = None

    def apply(self, draft: Draft) -> None:
        old = draft.find("players", self.player)
        name = unused_name(draft, self.name, but=old.id)
        for battle in [each for each in draft.battles_of_turn() if old.id in each.players]:
            if not is_provisional(draft, battle):
                settle_reported(draft, battle)
        former = (*old.former, Holder(old.name, old.race, draft.turn, draft.last_id))
        former = former if name != old.name else old.former
        player = draft.edit(old, name=name, left=False, former=former, hand_overs=old.hand_overs + 1)
        if name != old.name:
            player = draft.edit(player, language="")
        for battle in list(draft.battles.values()) if name != old.name else ():
            if battle.settled and old.id in battle.players and not battle.side(old.id).member:
                edit_side(draft, battle.id, old.id, member=old.name)
        if draft.post.revision:
            draft.amend("post", heirs=(*draft.post.heirs, old.id))
        draft.log("handed_over", old=old.name, player=player.name)
        if self.race is not None:
            _change_race(draft, player, self.race, self.bonus)
        if old.left:
            _resume(draft, player)


class TransferRelics(Edit, frozen=True):
    """A player may give his own."""

    giver: int
    receiver: int
    count: int = 1

    def open_to(self, state: State, player: int) -> bool:
        return player == self.giver

    def apply(self, draft: Draft) -> None:
        giver, receiver = draft.find("players", self.giver), draft.find("players", self.receiver)
        count = limits.whole_number(self.count, 1, limits.RELICS)
        if giver.id == receiver.id:
            raise Refusal("relics_to_self")
        if count > giver.relics:
            raise Refusal("too_few_relics", player=giver.name, count=giver.relics)
        draft.edit(giver, relics=giver.relics - count)
        draft.edit(receiver, relics=receiver.relics + count)
        draft.log("relics_given", player=giver.name, other=receiver.name, count=count)


class FreePrisoner(Edit, frozen=True):
    """`relics` go from the hero's player to the captor. A captor may free one, but not take a ransom."""

    hero: int
    relics: int = 0

    def open_to(self, state: State, player: int) -> bool:
        return not self.relics and self.hero in state.heroes and state.heroes[self.hero].captor == player

    def apply(self, draft: Draft) -> None:
        hero = draft.find("heroes", self.hero)
        if hero.status != "captured":
            raise Refusal("not_a_prisoner", hero=hero.name)
        if self.relics:
            if hero.captor is None:
                raise Refusal("no_captor", hero=hero.name)
            TransferRelics(hero.player, hero.captor, self.relics).apply(draft)
        set_free(draft, hero)


class WriteNote(Edit, frozen=True):
    """Any player may add one to the log."""

    text: str

    is_ruling: ClassVar[bool] = False

    def open_to(self, state: State, player: int) -> bool:
        return True

    def apply(self, draft: Draft) -> None:
        if not (text := limits.clean_text(self.text)):
            raise Refusal("empty_note")
        draft.log("note", author=draft.author or message("game.organiser"), text=text)
