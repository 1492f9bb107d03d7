"""What an edit would destroy, found by rehearsing it, so that a screen can ask first."""

from collections.abc import Callable, Iterable, Iterator
from random import Random

from .actions import Aim, Edit, army_label, battle_label
from .agenda import holding_steps, prompt
from .dice import RandomDice
from .draft import Draft
from .edits.calendar import nothing_played
from .edits.land import hex_list
from .edits.maps import NewMap, ReplaceMap
from .messages import Message, Refusal, Text, joined, message
from .orders import orders_of
from .records import Hex, Step
from .repair import repair
from .state import State

_MOST_NAMED = 8
Things = tuple[str | int | Text | Message, ...]
Lost = Iterator[tuple[str, Things]]


def doubt_of(state: State, edit: Edit) -> Message | None:
    """None also for an edit that the rules refuse: they will say why."""
    if edit.is_play:
        return None
    draft = Draft(state, RandomDice(Random(0)))
    try:
        edit.apply(draft)
        repair(draft)
    except Refusal:
        return None
    after = draft.finish()
    if after.about.slid != state.about.slid:
        return None  # the map has grown, and its hexes only have new names
    lost = [*_play(state, after)]
    # What ends with a turn or a season would have ended anyway.
    same_time = (after.turn, after.clock.phase) == (state.turn, state.clock.phase)
    if not same_time:
        return told([*lost, *_time(state, after)])
    aims = set(edit.aims(state))
    lost += [*_empires(state, after, aims), *_land(state, after, aims), *_holdings(state, after, aims)]
    if isinstance(edit, ReplaceMap | NewMap):
        lost += _groundwork(state, after)
    return told(lost)


def told(lost: Iterable[tuple[str, Things]]) -> Message | None:
    """A sentence for each kind of loss that has anything in it."""
    parts = [message(f"loss.{kind}", what=_some(things)) for kind, things in lost if things]
    return joined("loss.and", parts) if parts else None


def _some(things: Things) -> Things:
    named = things[:_MOST_NAMED]
    more = len(things) - len(named)
    return (*named, message("loss.more", count=more)) if more else named


def _closed(before: State, after: State) -> set[str]:
    return {
        name
        for name, each in after.hexes.items()
        if each.impassable and name in before.hexes and not before.hexes[name].impassable
    }


def _empires(before: State, after: State, aims: set[Aim]) -> Lost:
    def left_with(player: int) -> list[str]:
        return [
            name
            for name in before.empire(player)
            if name in after.hexes and after.hexes[name].owner == player
        ]

    def whose(kind: str, names: Callable[[int], Iterable[str]]) -> tuple[str, Things]:
        found = {each: [name for name in names(each) if (kind, name) not in aims] for each in before.players}
        return kind, tuple(
            message("loss.whose", name=before.name(player), hexes=hex_list(before, hexes))
            for player, hexes in found.items()
            if hexes
        )

    def at(player: int, name: str) -> Message:
        return message("loss.at", name=before.name(player), hex=name)

    closed = _closed(before, after)
    seats = [(player, name) for player in before.players for name in before.built(player, "capital")]
    gone = [(player, name) for player, name in seats if name not in after.built(player, "capital")]
    yield "capitals", tuple(at(player, name) for player, name in gone if ("capitals", name) not in aims)
    yield "capitals_closed", tuple(at(*each) for each in seats if each[1] in closed and each not in gone)
    yield whose("hexes", lambda player: set(before.empire(player)).difference(left_with(player)))
    yield whose("hexes_closed", lambda player: closed.intersection(left_with(player)))


def _land(before: State, after: State, aims: set[Aim]) -> Lost:
    def loses(kind: str, place: Hex, field: str) -> bool:
        was, now = getattr(place, field), after.hexes.get(place.id)
        return bool(was) and not (now and getattr(now, field)) and (kind, place.id) not in aims

    def is_razed(place: Hex) -> bool:
        """Or built over. One of the club's own may only have been renamed."""
        now = after.hexes[place.id].building if place.id in after.hexes else None
        is_replaced = now != place.building and place.building in after.buildings
        return (not now or is_replaced) and not puts_by(place.id) and ("buildings", place.id) not in aims

    def puts_by(name: str) -> bool:
        return name in after.hexes and len(after.hexes[name].shelved) > len(before.hexes[name].shelved)

    places, citadel = before.hexes.values(), before.clock.citadel
    yield (
        "buildings",
        tuple(
            message("loss.at", name=message(f"building.{each.building}"), hex=each.id)
            for each in places
            if each.building not in (None, "capital") and is_razed(each)
        ),
    )
    yield (
        "sites",
        tuple(
            message("loss.at", name=each.site, hex=each.id) for each in places if loses("sites", each, "site")
        ),
    )
    yield (
        "notes",
        tuple(before.atlas.called(each.id) for each in places if loses("notes", each, "note")),
    )
    if citadel and not (after.clock.citadel or puts_by(citadel) or ("citadel", None) in aims):
        yield "citadel", (citadel,)
    if before.about.picture and not (after.about.picture or ("picture", None) in aims):
        yield "things", (message("loss.picture"),)


def _groundwork(before: State, after: State) -> Lost:
    """What a whole new map takes with it. A grid of hexes is drawn again and again for its terrain."""

    def without(field: str, plain: object) -> Things:
        return tuple(
            before.atlas.called(key)
            for key, place in before.hexes.items()
            if getattr(place, field) not in (plain, getattr(after.hexes.get(key), field, plain))
        )

    yield "worth", without("worth", None)
    yield "terrain", without("terrain", "plains") if before.is_drawn else ()
    links, kept = before.atlas.links, set(after.atlas.links)
    made = (each for each in links if each.cut or not each.touching)
    yield "links", tuple(message("map.pair", hex=k.ends[0], hexes=k.ends[1]) for k in made if k not in kept)


def _holdings(before: State, after: State, aims: set[Aim]) -> Lost:
    armies = [
        (each, after.armies[each.id]) for each in before.armies.values() if ("armies", each.id) not in aims
    ]
    closed = _closed(before, after)
    yield (
        "armies_closed",
        tuple(army_label(before, old.id) for old, new in armies if old.hex == new.hex in closed),
    )
    yield "disbanded", tuple(before.army_name(old.id) for old, new in armies if new.disbanded > old.disbanded)
    yield (
        "places",
        tuple(
            army_label(before, old.id) for old, new in armies if old.hex and not (new.hex or new.disbanded)
        ),
    )
    # A site's effects go with it.
    sources = [
        each.source for each in before.lasting.values() if each.player and each.id not in after.lasting
    ]
    sources += [each.source for each in before.deeds.values() if each.source and each.id not in after.deeds]
    yield "things", tuple(dict.fromkeys(each.name for each in sources))


def _play(before: State, after: State) -> Lost:
    yield (
        "battles",
        tuple(
            battle_label(before, each.id)
            for each in before.battles.values()
            if not each.settled and after.battles[each.id].status == "not_played"
        ),
    )

    def is_lost(step: Step) -> bool:
        of_open_battle = step.battle is not None and not before.battles[step.battle].settled
        return bool(step.player) and step.id not in after.steps and not of_open_battle

    if not before.setting_up and not nothing_played(before):
        asked = [each for each in holding_steps(before) if is_lost(each)]
        waiting = {each.player for each in before.to_come.values() if is_lost(each)}
        waiting -= {each.player for each in asked}
        yield "decisions", tuple(prompt(before, each) for each in asked)
        yield "waiting", tuple(each.name for each in before.players.values() if each.id in waiting)


def _time(before: State, after: State) -> Lost:
    yield "standings", tuple(turn for turn in before.standings if turn not in after.standings)
    if rules := before.system.orders:
        yield (
            "orders",
            tuple(
                player.name
                for player in before.players.values()
                if any(
                    any(rules.passed_over(before, each, after.turn, after.clock.phase))
                    for each in orders_of(before, player.id)
                )
            ),
        )
