"""Hexes, armies, heroes, items and effects."""

from collections.abc import Iterable
from typing import get_args

from campaign_kit.errors import CampaignError
from campaign_kit.keeper.lookup import army_id, effects_in, word
from campaign_kit.rules.badlands.edits import armies
from campaign_kit.rules.badlands.edits.fates import GrantItem, RemoveMark, SetHeroStatus, SetItemLost, Status
from campaign_kit.rules.core.edits import grants, land
from campaign_kit.rules.core.messages import Text
from campaign_kit.rules.core.records import TERRAINS
from campaign_kit.rules.core.tables import plain_name

from .powers import KEEP, Powers, Warnings, read


class PositionPowers(Powers):
    def set_hex(
        self,
        hex: str | Iterable[str],
        *,
        owner: str | None = KEEP,
        building: str | None = KEEP,
        terrain: str = KEEP,
        impassable: bool = KEEP,
        start: bool = KEEP,
        reason: str = "",
    ) -> Warnings:
        """Change one hex or many. None clears an owner or a building; `start` marks a place for a capital."""
        edit = land.SetHexes(
            self._hexes(hex),
            read(owner, self._player),
            read(building, lambda typed: word(typed, self._state.buildings, "building")),
            read(terrain, lambda typed: word(typed, TERRAINS, "terrain")),
            impassable,
            start,
        )
        return self._do(edit, reason)

    def set_site(
        self,
        hex: str,
        name: str | None,
        *,
        note: str = "",
        effects: str = "",
        worth: int | None = None,
        reason: str = "",
    ) -> Warnings:
        """Name a special site, or with None clear it. `effects` such as "defence 3" hold for its owner.

        `worth` is what its hex counts for in the standings, where a plain one counts 1. A named place
        keeps its own.
        """
        place = self._state.find("hexes", self._hex(hex)) if worth is None and self._state.is_drawn else None
        if place and self._state.places[place.id].name:
            worth = place.worth
        site = land.SetSite(self._hex(hex), name or "", note, effects_in(effects, "sites"), worth)
        return self._do(site, reason)

    def set_capital(self, player: str, hex: str, *, reason: str = "") -> Warnings:
        """Place a capital anywhere. It takes its unowned neighbours."""
        return self._do(land.PlaceCapital(self._player(player), self._hex(hex)), reason)

    def set_citadel(self, hex: str | None, *, reason: str = "") -> Warnings:
        """Move the Flying Citadel. With None it leaves the map until the next turn."""
        return self._do(armies.SetCitadel(read(hex, self._hex)), reason)

    def place_army(self, army: str, hex: str | None = None, *, reason: str = "") -> Warnings:
        """Place or move an army, or bring a removed one back. With no hex, its player chooses one."""
        return self._do(armies.PlaceArmy(army_id(self._state, army), read(hex, self._hex)), reason)

    def add_army(
        self,
        player: str,
        hex: str | None = None,
        *,
        leader: str = "",
        for_season: bool = False,
        reason: str = "",
    ) -> Warnings:
        """Raise one more army. `leader` names a new hero for it."""
        return self._do(
            armies.RaiseArmy(self._player(player), read(hex, self._hex), leader, for_season), reason
        )

    def remove_army(self, army: str, *, for_good: bool = False, reason: str = "") -> Warnings:
        """Take an army off the map until the next season, or disband it."""
        key = army_id(self._state, army)
        return self._do(armies.DisbandArmy(key) if for_good else armies.RemoveArmy(key), reason)

    def set_leader(self, army: str, hero: str | None, *, reason: str = "") -> Warnings:
        """Put a hero at an army's head. If he leads another, the two leaders change places."""
        return self._do(armies.SetLeader(army_id(self._state, army), read(hero, self._hero)), reason)

    def set_hero(
        self, hero: str, status: str, *, captor: str | None = None, back: int | None = None, reason: str = ""
    ) -> Warnings:
        """Make any hero "active", "recovering" (until the turn `back`), "captured" or "dead"."""
        status_ = word(status, get_args(Status), "hero_status")
        return self._do(SetHeroStatus(self._hero(hero), status_, read(captor, self._player), back), reason)

    def add_item(
        self, player: str, name: str, worth: int, *, hero: str | None = None, reason: str = ""
    ) -> Warnings:
        """Give a player a magic item, and one of his heroes to carry it."""
        return self._do(GrantItem(self._player(player), worth, name, read(hero, self._hero)), reason)

    def remove_item(self, player: str, name: str, *, reason: str = "") -> Warnings:
        """Take a magic item away."""
        owner = self._player(player)
        items = {
            key: Text(each.name)
            for key, each in self._state.items.items()
            if each.player == owner and not each.lost
        }
        return self._do(SetItemLost(_named(name, items)), reason)

    def add_effect(
        self,
        player: str,
        effects: str,
        *,
        name: str = "",
        text: str = "",
        until: str = "once",
        hero: str | None = None,
        reason: str = "",
    ) -> Warnings:
        """Effects as a table's cell has them: "points 200" is a bonus for a battle.

        "once" carries them out as if rolled. "turn", "season" and "never" say until when they hold as a
        race's do ("move 1"). With a hero, the injury table's effects may be used ("hero_scar").
        """
        span = word(until, get_args(grants.Until))
        parsed = effects_in(effects, "races" if span != "once" else "injuries" if hero else "events")
        edit = grants.GrantEffects(self._player(player), parsed, name, text, span, read(hero, self._hero))
        return self._do(edit, reason)

    def remove_effect(self, player: str, name: str, *, hero: str | None = None, reason: str = "") -> Warnings:
        """End a player's latest bonus, lasting effect, scar or honour with this name or of this effect."""
        state, owner, bearer = self._state, self._player(player), read(hero, self._hero)
        lasting = {k: e for k, e in state.lasting.items() if e.player == owner and bearer in (None, e.hero)}
        marks = (e for e in state.deeds.values() if e.player == owner and bearer in (None, e.hero))
        names = {e.id: e.source.name for e in marks if e.kind in ("scar", "honour") and e.source}
        names |= {key: each.source.name for key, each in lasting.items()}
        key = max((key for key, each in lasting.items() if each.effect.name == name), default=0) or _named(
            name, names
        )
        return self._do(grants.RemoveEffect(key) if key in lasting else RemoveMark(key), reason)


def _named(typed: str, names: dict[int, Text]) -> int:
    wanted = plain_name(str(typed))
    found = [
        key for key, name in names.items() if wanted in (plain_name(name.en), plain_name(name.ru or name.en))
    ]
    if not found:
        raise CampaignError(
            "organiser.unknown_word", word=str(typed)[:100], known=tuple(names.values()) or "—"
        )
    return max(found)
