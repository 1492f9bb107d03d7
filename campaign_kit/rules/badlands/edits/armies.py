"""Where armies stand, which there are and who leads them; and where the Citadel is."""

from collections.abc import Iterator

from ...core.actions import Aim, Edit
from ...core.agenda import steps_of, worded
from ...core.draft import Draft
from ...core.edits.fields import require
from ...core.limits import clean_name, clean_text
from ...core.messages import Refusal
from ...core.records import Army, Hero
from ...core.state import State
from ..movement import raise_army, warn_of_empty_home
from ..routs import take_refuge

MOST_ARMIES = 30


def _army(state: State, key: int) -> Army:
    army = state.find("armies", key)
    if army.member is not None:
        raise Refusal("only_a_roster", army=state.army_name(key))
    if army.disbanded:
        raise Refusal("army_disbanded", army=state.army_name(key))
    return army


def put_army(draft: Draft, army: Army, where: str) -> None:
    place, name = draft.find("hexes", where), draft.army_name(army.id)
    if draft.players[army.player].left:
        raise Refusal("player_has_left", player=draft.name(army.player))
    draft.edit(army, hex=place.id, removed=False)
    draft.log("moved" if army.hex else "placed", army=name, start=army.hex or "", hex=place.id)
    if place.impassable:
        draft.warn("impassable_in_use", hexes=place.id)


class PlaceArmy(Edit, frozen=True):
    """Place or move an army, or bring a removed one back. With no hex, its player chooses one at home."""

    army: int
    hex: str | None = None

    def aims(self, state: State) -> Iterator[Aim]:
        yield "armies", self.army

    def apply(self, draft: Draft) -> None:
        army = _army(draft, self.army)
        if self.hex is None:
            draft.edit(army, hex=None, removed=False)
            draft.log("army_recalled", army=draft.army_name(army.id))
            draft.then("place_army", player=army.player, army=army.id)
            return
        put_army(draft, army, self.hex)
        armies = draft.armies_of(army.player)
        if all(each.hex or each.removed for each in armies):
            warn_of_empty_home(draft, army.player)


class RemoveArmy(Edit, frozen=True):
    """Off the map until the next season, whatever the season or the race."""

    army: int

    def apply(self, draft: Draft) -> None:
        army = _army(draft, self.army)
        _stand_down(draft, army)
        draft.tell(worded(draft, "log.removed", army=draft.army_name(army.id)))


def _stand_down(draft: Draft, army: Army) -> None:
    draft.edit(army, hex=None, removed=True)
    for step in [step for step in steps_of(draft, take_refuge) if step.army == army.id]:
        draft.drop(step)


class RaiseArmy(Edit, frozen=True):
    """One more army. `leader` names a new Hero of Legend to lead it."""

    player: int
    hex: str | None = None
    leader: str = ""
    for_season: bool = False

    def apply(self, draft: Draft) -> None:
        require(draft, "armies")
        player = draft.find("players", self.player)
        if len(draft.armies_of(player.id)) >= MOST_ARMIES:
            raise Refusal("too_many_armies", limit=MOST_ARMIES)
        army = raise_army(draft, player.id, extra=self.for_season)
        draft.log("army_raised", player=player.name, army=draft.army_name(army.id))
        if clean_text(self.leader):
            require(draft, "heroes")
            hero = draft.put(Hero(draft.new_id(), player.id, clean_name(self.leader), "lieutenant"))
            SetLeader(army.id, hero.id).apply(draft)
        if self.hex is None:
            draft.then("place_army", player=player.id, army=army.id)
        else:
            put_army(draft, army, self.hex)


class DisbandArmy(Edit, frozen=True):
    """For good. Its heroes stay with their player, and its roster comes back if it is raised again."""

    army: int

    def apply(self, draft: Draft) -> None:
        army = _army(draft, self.army)
        _stand_down(draft, army)
        draft.edit(army, extra=True, hero=None)
        for hero in [
            each for each in draft.heroes.values() if each.army == army.id and each.status != "dead"
        ]:
            draft.edit(hero, army=None)
        draft.log("army_disbanded", army=draft.army_name(army.id))


class SetLeader(Edit, frozen=True):
    """If the hero leads another army, the two leaders change places."""

    army: int
    hero: int | None

    def apply(self, draft: Draft) -> None:
        army = _army(draft, self.army)
        if self.hero is None:
            draft.edit(army, hero=None)
            draft.log("leaderless", army=draft.army_name(army.id))
            return
        hero = draft.find("heroes", self.hero)
        if hero.player != army.player or hero.status == "dead":
            raise Refusal("bad_leader")
        for other in [each for each in draft.armies.values() if each.hero == hero.id and each.id != army.id]:
            _lead(draft, other, army.hero)
        _lead(draft, army, hero.id)


def _lead(draft: Draft, army: Army, hero: int | None) -> None:
    draft.edit(army, hero=hero)
    if hero is not None:
        draft.edit(draft.heroes[hero], army=army.id)
        for unit in [unit for unit in draft.units.values() if unit.hero == hero]:
            draft.edit(unit, army=army.id)
        draft.log("leads", hero=draft.heroes[hero].name, army=draft.army_name(army.id))


class SetCitadel(Edit, frozen=True):
    """With no hex it leaves the map, and appears again at the next turn's start."""

    hex: str | None

    def aims(self, state: State) -> Iterator[Aim]:
        yield "citadel", None

    def apply(self, draft: Draft) -> None:
        require(draft, "citadel")
        draft.amend("clock", citadel=None if self.hex is None else draft.find("hexes", self.hex).id)
        draft.log("citadel_set" if self.hex else "citadel_gone", hex=self.hex or "")
