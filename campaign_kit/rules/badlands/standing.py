"""Standing answers: what a player wants whenever a certain question comes up. They are never in the state."""

from collections.abc import Callable, Sequence
from typing import Any, Literal

from ..core import limits
from ..core.actions import Action, ChooseBattle, ChooseHex
from ..core.agenda import options, sensible
from ..core.caution import from_home
from ..core.deputy import Answer
from ..core.effects.treasure import assign_points
from ..core.hexes import distance
from ..core.messages import Message, Refusal, message
from ..core.records import Record, Step
from ..core.state import State
from ..core.subjects import place_of, rival_of
from .actions import Ransom
from .aftermath import keep_or_reroll
from .events import swap_dice, take_rolled
from .routs import retreat, take_refuge
from .seizing import keep_chance, pay_ransom
from .tasks import rule_of

Habit = Literal["never", "always", "if_bad"]
HABITS: tuple[Habit, ...] = ("never", "if_bad", "always")
ROLES = ("attack", "defence")


class StandingAnswers(Record, frozen=True):
    """With None he is asked. `entry` is the revision at which they were given."""

    player: int
    ransom: int | None = None  # the most relics for one hex
    retreat: str | None = None  # towards this hex, or "home"
    points: int | Literal["attack", "defence"] | None = None  # against this player, or where he does that
    swap: Habit | None = None
    reroll: Habit | None = None
    entry: int = 0
    holder: str = ""  # the person whose they are


TOPICS = ("ransom", "retreat", "points", "swap", "reroll")


def check_standing(state: State, given: StandingAnswers) -> None:
    if given.ransom is not None:
        limits.whole_number(given.ransom, 0, limits.RELICS)
    if given.retreat not in (None, "home"):
        state.find("hexes", given.retreat)
    if isinstance(given.points, int) and state.find("players", given.points).id == given.player:
        raise Refusal("challenge_self")


def standing_words(state: State, given: StandingAnswers) -> tuple[Message, ...]:
    """Each answer, said back to its player."""
    said = []
    if given.ransom is not None:
        said.append(
            message("standing.ransom_up_to" if given.ransom else "standing.no_ransom", count=given.ransom)
        )
    if given.retreat:
        way = "home" if given.retreat == "home" else "towards"
        said.append(message(f"standing.retreat_{way}", hex=given.retreat))
    if isinstance(given.points, str):
        said.append(message(f"standing.points_{given.points}"))
    elif given.points in state.players:
        said.append(message("standing.points_against", player=state.name(given.points)))
    habits = (("swap", given.swap), ("reroll", given.reroll))
    return (*said, *(message(f"standing.{topic}_{habit}") for topic, habit in habits if habit))


def may_stand(step: Step) -> bool:
    """Whether a standing answer could settle it."""
    return rule_of(step) in _TOPIC_OF


def standing_answer(state: State, step: Step, given: StandingAnswers) -> Answer | None:
    topic, pick = _TOPIC_OF.get(rule_of(step), ("", None))
    if pick is None or (wish := getattr(given, topic)) is None or len(offered := options(state, step)) < 2:
        return None
    action = pick(state, step, offered, wish)
    if action is None:
        return None
    return Answer(action, (message("log.by_standing_answer", player=state.name(given.player)),))


def _ransom(state: State, step: Step, offered: Sequence[Ransom], most: int) -> Action:
    """No relic is paid that would not better his chance."""
    place, attacker = place_of(state, step).id, rival_of(step)
    return max(offered[: most + 1], key=lambda offer: keep_chance(state, place, attacker, offer.relics))


def _retreat(state: State, step: Step, offered: Sequence[ChooseHex], goal: str) -> Action:
    def away(option: ChooseHex) -> tuple[object, ...]:
        return distance(option.hex, goal) if goal in state.hexes else 0, from_home(state, step, option)

    return min(offered, key=away)


def _battle(state: State, step: Step, offered: Sequence[ChooseBattle], wish: int | str) -> Action | None:
    """Where no battle fits, he is asked."""
    for option in offered:
        players = state.battles[option.battle].players
        if wish in (*players, "attack" if players[0] == step.player else "defence"):
            return option
    return None


def _habit(state: State, step: Step, offered: Sequence[Action], habit: Habit) -> Action | None:
    return sensible(state, step) if habit == "if_bad" else offered[habit == "always"]


_TOPIC_OF: dict[Callable[..., None], tuple[str, Callable[[State, Step, Any, Any], Action | None]]] = {
    pay_ransom: ("ransom", _ransom),
    retreat: ("retreat", _retreat),
    take_refuge: ("retreat", _retreat),
    assign_points: ("points", _battle),
    swap_dice: ("swap", _habit),
    take_rolled: ("swap", _habit),
    keep_or_reroll: ("reroll", _habit),
}
