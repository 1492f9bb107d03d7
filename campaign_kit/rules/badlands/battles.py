"""Battles: the weather before one, and what duels and a Storm of Magic do at once."""

from ..core.actions import battle_label
from ..core.agenda import roll
from ..core.dice import Roll, Rolled
from ..core.draft import Draft
from ..core.effects.treasure import change_relics
from ..core.forces import carried
from ..core.records import Battle, Step
from ..core.state import State
from ..core.subjects import battle_of, out_of_battle
from .effects.items import lose_item


def _weather(state: State, step: Step) -> Roll | None:
    weather = state.season_effect("weather")
    if weather is None or battle_of(state, step).weather:
        return None
    return Roll(bands=(("foul_weather", 1), ("fair_weather", weather.amount + 1)))


@roll("weather_roll", of=_weather, shared=True, orphaned=out_of_battle)
def roll_weather(draft: Draft, step: Step, rolled: Rolled) -> None:
    battle = draft.edit(battle_of(draft, step), weather=rolled.total)
    draft.log(rolled.outcome, battle=battle_label(draft, battle.id), text=draft.season().text)


def storm_prize(state: State, battle: Battle) -> int:
    citadel = state.clock.citadel
    return 2 if citadel and battle.hex and state.atlas.distance(citadel, battle.hex) <= 1 else 1


def toll(draft: Draft, battle: Battle) -> None:
    for side in battle.sides:
        for hero, item in carried(draft, battle, side) if side.duels_lost else ():
            if hero in side.duels_lost and not item.lost:
                lose_item(draft, item, hero, battle.id)
    for player in battle.players if battle.storm and battle.status == "fought" else ():
        change_relics(draft, player, storm_prize(draft, battle))
