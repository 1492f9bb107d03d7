"""Standing answers: what a player wants whenever a certain question comes up."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from ..core.actions import Action, ChooseArmy, ChooseBattle, ChooseHex
from ..core.agenda import options, sensible
from ..core.caution import from_home
from ..core.effects.treasure import assign_points
from ..core.members import members_of, traits_in
from ..core.messages import Message, message
from ..core.orders import Slot, commanded
from ..core.records import Side, Step
from ..core.state import State, numeral
from ..core.subjects import battle_of, place_of, rival_of
from .actions import Ransom
from .aftermath import keep_or_reroll
from .challenges import pick_army
from .events import swap_dice, take_rolled
from .routs import retreat, take_refuge
from .seizing import keep_chance, pay_ransom
from .tasks import rule_of

HABITS = ("never", "if_bad", "always")


def _ransom_words(state: State, most: int) -> Message:
    return message("standing.ransom_up_to" if most else "standing.no_ransom", count=most)


def _retreat_words(state: State, goal: str) -> Message:
    return message("standing.retreat_home" if goal == "home" else "standing.retreat_towards", hex=goal)


def _points_words(state: State, wish: int | str) -> Message:
    if isinstance(wish, str):
        return message(f"standing.points_{wish}")
    return message("standing.points_against", player=state.name(wish))


def _defender_words(state: State, number: int) -> Message:
    return message("standing.defends", army=numeral(number))


def _habit_words(topic: str, state: State, habit: str) -> Message:
    return message(f"standing.{topic}_{habit}")


def _may_reroll(state: State, player: int) -> bool:
    sides = [Side(player, 0), *(Side(player, 0, member=each.name) for each in members_of(state, player))]
    return state.has("injuries") and any(traits_in(state, side, "reroll_injury") for side in sides)


STANDING = (
    Slot(
        "ransom",
        "number",
        "ransom",
        label=_ransom_words,
        offered=lambda state, _: state.has("relics"),
        announced=True,
    ),
    Slot("retreat", "place", "retreat", lambda _: ("home",), _retreat_words, announced=True),
    Slot("points", "rival", "mine_points", lambda _: ("attack", "defence"), _points_words, announced=True),
    Slot(
        "defender",
        "army",
        "defender",
        label=_defender_words,
        offered=lambda state, own: commanded(state, own)[1:],
        announced=True,
    ),
    Slot(
        "swap",
        "word",
        "swap",
        lambda _: HABITS,
        partial(_habit_words, "swap"),
        lambda state, _: state.has("events"),
    ),
    Slot(
        "reroll",
        "word",
        "reroll",
        lambda _: HABITS,
        partial(_habit_words, "reroll"),
        _may_reroll,
        announced=True,
    ),
)


def topic_of(step: Step) -> str | None:
    return _TOPIC_OF[rule_of(step)][0] if rule_of(step) in _TOPIC_OF else None


def pick(state: State, step: Step, wish: Any) -> Action | None:
    return _TOPIC_OF[rule_of(step)][1](state, step, options(state, step), wish)


def _ransom(state: State, step: Step, offered: Sequence[Ransom], most: int) -> Action:
    """No relic is paid that would not better his chance."""
    place, attacker = place_of(state, step).id, rival_of(step)
    return max(offered[: most + 1], key=lambda offer: keep_chance(state, place, attacker, offer.relics))


def _retreat(state: State, step: Step, offered: Sequence[ChooseHex], goal: str) -> Action:
    def away(option: ChooseHex) -> tuple[object, ...]:
        return state.atlas.distance(option.hex, goal) if goal in state.hexes else 0, from_home(
            state, step, option
        )

    return min(offered, key=away)


def _battle(state: State, step: Step, offered: Sequence[ChooseBattle], wish: int | str) -> Action | None:
    """Where no battle fits, he is asked."""
    for option in offered:
        players = state.battles[option.battle].players
        if wish in (*players, "attack" if players[0] == step.player else "defence"):
            return option
    return None


def _defender(state: State, step: Step, offered: Sequence[ChooseArmy], number: int) -> Action | None:
    is_challenged = battle_of(state, step).players[0] != step.player
    return next(
        (each for each in offered if is_challenged and state.armies[each.army].number == number), None
    )


def _habit(state: State, step: Step, offered: Sequence[Action], habit: str) -> Action | None:
    return sensible(state, step) if habit == "if_bad" else offered[habit == "always"]


_TOPIC_OF: dict[Callable[..., None], tuple[str, Callable[[State, Step, Any, Any], Action | None]]] = {
    pay_ransom: ("ransom", _ransom),
    retreat: ("retreat", _retreat),
    take_refuge: ("retreat", _retreat),
    assign_points: ("points", _battle),
    pick_army: ("defender", _defender),
    swap_dice: ("swap", _habit),
    take_rolled: ("swap", _habit),
    keep_or_reroll: ("reroll", _habit),
}
