"""The story of a Hero of Legend or a Named Regiment, gathered from deeds, battles, items and effects."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from campaign_kit.publish.battle_sheet import Remark, culprit
from campaign_kit.rules.badlands.edits.heroes import line_of
from campaign_kit.rules.badlands.effects.items import item_name
from campaign_kit.rules.core.actions import battle_label
from campaign_kit.rules.core.holders import name_at
from campaign_kit.rules.core.messages import Message, Value, message
from campaign_kit.rules.core.records import Battle, Deed, Hero, Item, Lasting, Side, Unit
from campaign_kit.rules.core.state import State

_TOLD = ("named", "honour", "injury", "captured", "freed", "died", "succeeded", "item_given", "item_lost")
IsOwn = Callable[[Deed | Lasting], bool]


@dataclass(frozen=True)
class Entry:
    turn: int
    words: list[Message]
    battle: int | None = None


@dataclass(frozen=True)
class Card:
    hero: Hero | None
    unit: Unit | None
    marks: list[Remark]
    items: list[Item]
    history: list[Entry]
    record: Counter[str | None]
    gone: bool  # dead or disbanded


def cards_of(state: State, player: int) -> list[Card]:
    """Heroes, then regiments, each army by army."""
    heroes = sorted((h for h in state.heroes.values() if h.player == player), key=lambda hero: hero.army or 0)
    named = (unit for unit in state.units.values() if unit.named and unit.hero is None)
    regiments = sorted(
        (u for u in named if state.armies[u.army].player == player), key=lambda u: (u.army, u.place)
    )
    past = _Past(state, player)
    return [
        *(_card(state, past, h, line_of(state, h)) for h in heroes if state.has("heroes")),
        *(_card(state, past, None, u) for u in regiments),
    ]


class _Past:
    """What a player's cards are made from, picked out once for them all."""

    def __init__(self, state: State, player: int) -> None:
        heroes = {hero.id for hero in state.heroes.values() if hero.player == player}
        units = {unit.id for unit in state.units.values() if state.armies[unit.army].player == player}
        self.deeds = [deed for deed in state.deeds.values() if deed.hero in heroes or deed.unit in units]
        fought = (battle for battle in state.battles.values() if battle.status == "fought")
        self.battles = [(battle, side) for battle in fought for side in battle.sides if side.player == player]
        self._first_deeds = {deed.battle: deed.id for deed in reversed(state.deeds.values())}
        self._end = state.last_id + 1

    def moment(self, battle: Battle) -> float:
        """Where a battle stands among its turn's deeds: just before the first that it caused, or last."""
        return self._first_deeds.get(battle.id, self._end) - 0.5


def _card(state: State, past: _Past, hero: Hero | None, unit: Unit | None) -> Card:
    def is_own(record: Deed | Lasting) -> bool:
        return bool((hero and record.hero == hero.id) or (unit and record.unit == unit.id))

    def was_there(side: Side) -> bool:
        return hero.id in side.heroes if hero else bool(unit and unit.id in side.units)

    deeds = [deed for deed in past.deeds if is_own(deed)]
    fought = [(battle, side) for battle, side in past.battles if was_there(side)]
    items = [item for item in state.items.values() if hero and item.hero == hero.id and not item.lost]
    entries = [(past.moment(b), _battle_entry(state, b, side, hero, is_own)) for b, side in fought]
    entries += [
        (deed.id, Entry(deed.turn, [_deed_words(state, deed)])) for deed in deeds if deed.kind in _TOLD
    ]
    history = [entry for _, entry in sorted(entries, key=lambda pair: (pair[1].turn, pair[0]))]
    record: Counter[str | None] = Counter(side.result for _, side in fought)
    disbanded = bool(unit and (unit.retired or state.armies[unit.army].disbanded))
    gone = hero.status == "dead" if hero else disbanded
    return Card(hero, unit, list(_marks(state, deeds, is_own)), items, history, record, gone)


def _battle_entry(state: State, battle: Battle, side: Side, hero: Hero | None, is_own: IsOwn) -> Entry:
    words = [message(f"legend_deed.{side.result or 'fought'}", battle=battle_label(state, battle.id))]
    words += [message("legend_deed.setback", source=each.source.name) for each in side.spent if is_own(each)]
    if hero and hero.id in side.duels_lost:
        words.append(message("legend_deed.lost_duel"))
    if hero and hero.id in side.heroes_lost:
        words.append(message("legend_deed.fell"))
    return Entry(battle.turn, words, battle.id)


def _deed_words(state: State, deed: Deed) -> Message:
    values: dict[str, Value] = {
        "other": "" if deed.other is None else name_at(state.players[deed.other], deed),
        "source": deed.source.name if deed.source else "—",
    }
    if deed.kind in ("item_given", "item_lost"):
        item = state.items.get(deed.item or 0)
        values["item"] = item_name(item) if item else message("legend_deed.an_item")
    if deed.kind == "succeeded":
        values["predecessor"] = next((h.name for h in state.heroes.values() if h.successor == deed.hero), "—")
    by = "_by" if deed.kind in ("captured", "died") and deed.other is not None else ""
    return message(f"legend_deed.{deed.kind}{by}", **values)


def _marks(state: State, deeds: list[Deed], is_own: IsOwn) -> Iterator[Remark]:
    for deed in deeds:
        if deed.kind in ("honour", "scar") and deed.source:
            yield Remark(deed.source.name, deed.source.text, culprit(state, deed.other))
    for lasting in filter(is_own, state.lasting.values()):
        when = message("legend_card.next_battle") if lasting.until == "battle" else ""
        yield Remark(lasting.source.name, lasting.source.text, when)
