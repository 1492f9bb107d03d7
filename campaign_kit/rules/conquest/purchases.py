"""The price list: empire points buy hexes, buildings and whatever else a row gives."""

from collections.abc import Iterator, Sequence
from typing import Any

from ..core.actions import Action, ChooseHex
from ..core.agenda import choice, least, who
from ..core.caution import from_home
from ..core.counters import change_counter, count_of
from ..core.draft import Draft
from ..core.effects.land import raze
from ..core.effects.rows import queue_effects
from ..core.messages import Message, Text, message
from ..core.records import Building, Hex, Step
from ..core.state import State
from ..core.tables import Note, Row
from ..core.vocabulary import ROLLED, VOCABULARY, Effect
from . import land
from .actions import Buy, Finish
from .house_rules import rules_of
from .order import ask_everyone
from .picks import held
from .spending import beaten_in, give_up, rounds_in_hand, spending
from .treasury import EMPIRE_POINTS

_MARKET = Note(
    Text("Purchases", "Покупки"), Text("Prices are in empire points.", "Цены указаны в очках империи.")
)
# What is built, and what it may stand in place of.
_BUILDS: dict[str, tuple[Building, tuple[str | None, ...]]] = {
    "build_city": ("city", ("fortress",)),
    "build_mine": ("mine", (None, "fortress")),
    "build_fortress": ("fortress", (None, "mine")),
}
_BEST_FIRST = ("build_city", "claim_hex", "conquer_hex", "build_mine", "build_fortress", "plunder_hex")


def open_market(draft: Draft) -> None:
    if draft.has("purchases"):
        ask_everyone(draft, "buy", source=_MARKET)


def go_shopping(draft: Draft, player: int) -> None:
    """Out of turn, after a late game or a correction."""
    is_waiting = any((step.kind, step.player) == ("buy", player) for step in draft.steps.values())
    if draft.has("purchases") and not is_waiting:
        draft.aside("buy", "spoils", player=player, source=_MARKET)


def _on_hex(row: Row) -> Effect | None:
    return next((effect for effect in row.effects if effect.name in _BEST_FIRST), None)


def _targets(state: State, step: Step, effect: Effect) -> list[str]:
    player = who(step)
    if effect.name in _BUILDS:
        plots = state.built(player, *_BUILDS[effect.name][1])
        return [name for name in plots if land.suits(effect, state.hexes[name])]
    if effect.name == "claim_hex":
        return land.bordering(state, player, land.unowned(state))
    theirs = land.forfeit_land(state, beaten_in(state, player, rounds_in_hand(state, player)))
    if effect.name == "conquer_hex":
        return land.bordering(state, player, theirs)
    return [
        name for name in theirs if rules_of(state).plunder and state.hexes[name].building in (None, "mine")
    ]


def _surcharge(state: State, place: Hex) -> int:
    """Hard ground is dearer to claim or conquer, and a building only where somebody defends it."""
    total = 0
    for effect in (each for row in state.tables["purchases"].rows for each in row.effects):
        if effect.name == "surcharge":
            walls = {"capital", "city", "fortress", "mine"}.intersection(effect.words)
            defended = not walls or (place.owner is not None and place.building in walls)
            total += effect.amount * (defended and land.suits(effect, place))
    return total


def _price(state: State, player: int, listed: int, effect: Effect, name: str) -> int:
    if effect.name == "claim_hex":
        listed = max(listed - sum(each.effect.amount for each in held(state, player, "cheap_claim")), 0)
    return listed + (
        _surcharge(state, state.hexes[name]) if effect.name in ("claim_hex", "conquer_hex") else 0
    )


def _offers(state: State, step: Step) -> Iterator[Buy]:
    for index, row in enumerate(state.tables["purchases"].rows if state.plays(step.player) else ()):
        if not (listed := sum(effect.amount for effect in row.effects if effect.name == "price")):
            continue
        if effect := _on_hex(row):
            for name in _targets(state, step, effect):
                yield Buy(index, name, _price(state, who(step), listed, effect, name))
        else:
            yield Buy(index, None, listed)


def _affordable(state: State, step: Step) -> list[Action]:
    points = count_of(state, who(step), EMPIRE_POINTS)
    return [*(offer for offer in _offers(state, step) if offer.price <= points), Finish()]


def regret(state: State, step: Step, option: Buy | Finish) -> tuple[object, ...]:
    """Points that are not spent are lost, so growth comes first, and stopping before only what does harm."""
    if isinstance(option, Finish):
        return (2,)
    row = state.tables["purchases"].rows[option.row]
    if not option.hex or not (effect := _on_hex(row)):
        return (3,) if any(each.name == "empire_points" for each in row.effects) else (1, option.price)
    replaces = effect.name in ("build_mine", "build_fortress") and state.hexes[option.hex].building
    if replaces or effect.name == "plunder_hex":
        return (3,)
    return 0, _BEST_FIRST.index(effect.name), option.price, from_home(state, step, ChooseHex(option.hex))


def _stop(draft: Draft, step: Step) -> None:
    unspent = count_of(draft, who(step), EMPIRE_POINTS)
    give_up(draft, who(step), lost := max(unspent - rules_of(draft).points_kept, 0))
    if lost:
        draft.log("unspent", player=draft.name(step.player), count=lost)


def _at_any_price(option: Action) -> Action:
    return Buy(option.row, option.hex, 0) if isinstance(option, Buy) else option


def _on_sale_later(state: State, step: Step, hexes: Sequence[str]) -> list[Buy]:
    rows = enumerate(state.tables["purchases"].rows)
    priced = [(index, row) for index, row in rows if any(each.name == "price" for each in row.effects)]
    return [Buy(index, name, 0) for index, row in priced for name in (hexes if _on_hex(row) else [None])]


def _not_on_sale(state: State, step: Step, wish: Action) -> Message | None:
    if not isinstance(wish, Buy):
        return None
    offers = (each for each in _offers(state, step) if (each.row, each.hex) == (wish.row, wish.hex))
    if offer := next(offers, None):
        return message("wish.too_dear", price=offer.price, count=count_of(state, who(step), EMPIRE_POINTS))
    row, place = wish.table_row(state, step), state.hexes.get(wish.hex or "")
    if place and place.owner and any(each.name == "claim_hex" for each in row.effects):
        key = "wish.yours_already" if place.owner == step.player else "wish.held_by"
        return message(key, hex=place.id, player=state.name(place.owner))
    return message("wish.not_on_sale", name=row.name, text=row.text)


_BUYING: dict[str, Any] = {"sensible": least(regret), "form": "buy", "wish": _at_any_price, "ranked": True}


@choice(
    "buy",
    among=_affordable,
    skipped=_stop,
    skip_warning="conquest.stop_sure",
    series=True,
    stops=(Finish,),
    later=_on_sale_later,
    denies=_not_on_sale,
    **_BUYING,
)
def buy(draft: Draft, step: Step, action: Buy | Finish) -> None:
    if isinstance(action, Finish):
        _stop(draft, step)
        return
    name = draft.tables["purchases"].rows[action.row].name
    draft.log("bought", player=draft.name(step.player), name=name, count=action.price)
    with spending(draft, who(step), action.price, name):
        change_counter(draft, who(step), EMPIRE_POINTS, -action.price)
        _deliver(draft, who(step), action)
    draft.then("buy", player=step.player, source=_MARKET)


def _deliver(draft: Draft, player: int, action: Buy) -> None:
    table = draft.tables["purchases"]
    row = table.rows[action.row]
    if action.hex and (effect := _on_hex(row)):
        _work_on(draft, player, effect, draft.hexes[action.hex], table.note(row))
    extras = tuple(each for each in row.effects if ROLLED[0] in VOCABULARY[each.name].places)
    queue_effects(draft, extras, table.note(row), player=player)


def _work_on(draft: Draft, player: int, effect: Effect, place: Hex, bought: Note) -> None:
    if effect.name in _BUILDS:
        building = _BUILDS[effect.name][0]
        draft.edit(place, building=building)
        draft.log("built", player=draft.name(player), building=message(f"building.{building}"), hex=place.id)
        draft.then("claim_victory", player=player)
        return
    plunder = effect.name == "plunder_hex"
    if place.building == "mine" and (plunder or "raze_mine" in effect.words):
        raze(draft, place.id, bought)
    if not (plunder and place.building):
        land.take(draft, player, place.id, bought if plunder else None)
    for lasting in held(draft, player, "cheap_claim") if effect.name == "claim_hex" else ():
        draft.drop(lasting)


def _buildings(state: State, step: Step) -> list[Buy | Finish]:
    """He may decline where he could only knock one building down for another."""
    effects = enumerate(map(_on_hex, state.tables["purchases"].rows))
    offers = [
        Buy(index, name, 0)
        for index, effect in effects
        if effect and effect.name in _BUILDS
        for name in _targets(state, step, effect)
    ]
    is_forced = offers and all(each.doubt(state, step) for each in offers)
    return [*offers, Finish()] if is_forced else [*offers]


@choice("free_building", among=_buildings, may_follow="phase", **_BUYING)
def free_building(draft: Draft, step: Step, action: Buy | Finish) -> None:
    if isinstance(action, Buy):
        _deliver(draft, who(step), action)
