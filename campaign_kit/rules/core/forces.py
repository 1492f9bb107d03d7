"""What each side of a battle fields, and why."""

from math import ceil

from .members import traits_in
from .messages import Message, message
from .records import Battle, Bonus, Cap, Force, Item, Lasting, Side, Unit
from .state import State


def bearing_on(state: State, battle: Battle, side: Side) -> tuple[Lasting, ...]:
    """The lumps of points and "next battle" effects that a side has in this battle."""
    if battle.settled:
        return side.spent
    mine = (each for each in state.lasting.values() if each.battle == battle.id)
    return tuple(each for each in mine if each.player == side.player)


def carried(
    state: State, battle: Battle, side: Side, bearers: dict[int, int] | None = None
) -> list[tuple[int, Item]]:
    """Found items and their bearers, the same whichever of the turn's other battles have been reported.

    `bearers` gives each item's hero at an earlier time, for a battle that is past.
    """
    if bearers is None:
        bearers = {each.id: each.hero for each in state.items.values() if each.hero and not each.lost}
    bearers = bearers | {item: hero for hero, item in side.parted}
    borne = [(hero, state.items[key]) for key, hero in sorted(bearers.items()) if hero in side.heroes]
    if battle.kind == "finale":
        return borne
    return [(hero, item) for hero, item in borne if item.turn != battle.turn or not _is_spoil(state, item)]


def _is_spoil(state: State, item: Item) -> bool:
    return any(
        deed.battle for deed in state.deeds.values() if (deed.item, deed.kind) == (item.id, "item_found")
    )


def must_take_part(state: State, side: Side) -> list[Unit]:
    """The army's Named Regiments, and the roster's entries for those of its heroes who are fit."""
    named = (unit for unit in state.roster(side.army or 0) if unit.named)
    return [unit for unit in named if unit.hero is None or unit.hero in side.heroes]


def over_size(state: State, battle: Battle, side: Side) -> Message | None:
    """The warning that those who must take part cost more than the agreed points, which pay for them."""
    cost = ceil(sum(unit.points for unit in must_take_part(state, side)))
    size = side.agreed or battle.agreed or state.usual_size(battle.turn)
    if side.army is None or not size or cost <= size:
        return None
    return message("warning.named_over_size", army=state.army_name(side.army), cost=cost, points=size)


def forces(state: State, battle: Battle, agreed: int | None = None) -> tuple[Force, ...] | None:
    """One Force for each side, or None while the size is not agreed. `agreed` tries a size out."""
    written = tuple(side.force for side in battle.sides if side.force)
    if len(written) == len(battle.sides):
        return written
    return forces_afresh(state, battle, agreed)


def cap_on(state: State, battle: Battle) -> Cap:
    if battle.settled and battle.cap:
        return battle.cap
    if not (battle.capped and state.rules.cap_percent):
        return Cap()
    counted = battle.sides if state.rules.caps_items else ()
    worths = (sum(item.worth for _, item in carried(state, battle, side)) for side in counted)
    return Cap(state.rules.cap_percent, tuple(worths))


def forces_afresh(state: State, battle: Battle, agreed: int | None = None) -> tuple[Force, ...] | None:
    """Works out what follows from the size. A settled battle keeps its bonuses and the terms of its cap."""
    usual = None if battle.settled else state.usual_size(battle.turn)
    sizes = [side.agreed or agreed or battle.agreed or usual or 0 for side in battle.sides]
    if not all(sizes):
        return None
    bonuses = [bonuses_of(state, battle, side) for side in battle.sides]
    totals = [size + sum(bonus.points for bonus in each) for size, each in zip(sizes, bonuses, strict=True)]
    adjustments: list[tuple[Bonus, ...]] = [() for _ in battle.sides]

    def adjust(team: int, label: Message, points: int) -> None:
        for index, share in _shares(battle, team, totals, points):
            totals[index] += share
            adjustments[index] += (Bonus(label, share),)

    if (cap := cap_on(state, battle)).percent:
        counted = _team_totals(battle, totals, cap.items)
        most = min(counted.values()) * (100 + cap.percent) // 100
        for team, total in counted.items():
            if total > most:
                items = total - _team_totals(battle, totals)[team]
                adjust(team, _why_cut(cap.percent, battle, team, total, most, items), most - total)
    if larger := _outnumbering(state, battle):
        team, lasting = larger
        teams = _team_totals(battle, totals)
        own = teams.pop(team)
        wanted = max(teams.values()) * (100 + lasting.effect.amount) // 100
        key = "bonus.team_larger" if _has_partners(battle, team) else "bonus.larger"
        adjust(team, message(key, name=lasting.source.name, percent=lasting.effect.amount), wanted - own)
    return tuple(map(Force, sizes, bonuses, adjustments, totals))


def _has_partners(battle: Battle, team: int) -> bool:
    return sum(side.team == team for side in battle.sides) > 1


def _why_cut(percent: int, battle: Battle, team: int, total: int, most: int, items: int) -> Message:
    """A partner's bonus, or a found item, can take a side below the size that it agreed."""
    why = message("bonus.capped", most=most, percent=percent)
    if _has_partners(battle, team):
        why = message("bonus.team_capped", most=most, total=total, percent=percent)
    return message("bonus.with_items", why=why, worth=items) if items else why


def bonuses_of(state: State, battle: Battle, side: Side) -> tuple[Bonus, ...]:
    if battle.settled and side.force:
        return side.force.bonuses
    found = [
        Bonus(
            message(f"bonus.{'mine' if lump.source.table == 'mines' else 'row'}", name=lump.source.name),
            points,
        )
        for lump in bearing_on(state, battle, side)
        if lump.effect.name == "points" and (points := lump.effect.amount)
    ]
    # A past battle that gets its first result now must not have what was given since.
    past = state.lasting.values() if battle.settled else ()
    since = [
        (each.effect, each.source) for each in past if each.player == side.player and each.turn > battle.turn
    ]
    for effect, source in traits_in(state, side, "points_each_battle"):
        if (effect, source) not in since:
            found.append(Bonus(message("bonus.row", name=source.name), effect.amount))
    return (*found, Bonus(message("bonus.organiser"), side.bonus)) if side.bonus else tuple(found)


def _team_totals(battle: Battle, totals: list[int], items: tuple[int, ...] = ()) -> dict[int, int]:
    teams: dict[int, int] = {}
    for side, total, worth in zip(battle.sides, totals, items or (0,) * len(totals), strict=True):
        teams[side.team] = teams.get(side.team, 0) + total + worth
    return teams


def _shares(battle: Battle, team: int, totals: list[int], points: int) -> list[tuple[int, int]]:
    """A team's gain or cut, split between its sides by their size."""
    members = [index for index, side in enumerate(battle.sides) if side.team == team]
    whole = sum(totals[index] for index in members) or 1
    shares = [points * totals[index] // whole for index in members]
    shares[0] += points - sum(shares)
    return [(index, share) for index, share in zip(members, shares, strict=True) if share]


def _outnumbering(state: State, battle: Battle) -> tuple[int, Lasting] | None:
    """The one team that is made larger than its opponent. Two such effects cancel."""
    teams = {
        side.team: lasting
        for side in battle.sides
        for lasting in bearing_on(state, battle, side)
        if lasting.effect.name == "outnumber"
    }
    return next(iter(teams.items())) if len(teams) == 1 else None
