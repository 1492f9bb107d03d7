"""Effects that name a counter, or one of a club's own buildings or marks."""

from ..actions import ChooseHex
from ..agenda import automatic, choice, least, who
from ..caution import from_home
from ..counters import change_counter, count_of
from ..draft import Draft
from ..messages import message
from ..own import among
from ..records import Step
from ..state import State
from ..subjects import effect_of, source_of
from ..tables import Note
from ..vocabulary import VOCABULARY, Effect


def thing_of(state: State, effect: Effect) -> str | None:
    """What the effect names, if the campaign has it."""
    return among(effect.words[0], state.things(VOCABULARY[effect.name].names))


def _pay(draft: Draft, player: int, effect: Effect, source: Note) -> None:
    counter = thing_of(draft, effect)
    if counter and (change := change_counter(draft, player, counter, effect.amount)):
        draft.log(
            "counted",
            player=draft.name(player),
            counter=message(f"counter.{counter}"),
            change=f"{change:+}".replace("-", "−"),
            total=count_of(draft, player, counter),
            source=source.name,
        )
    else:
        draft.log("no_target", source=source.name)


@automatic("counter")
def counter(draft: Draft, step: Step) -> None:
    _pay(draft, who(step), effect_of(step), source_of(step))


def pay_incomes(draft: Draft) -> None:
    for player in draft.smallest_first():
        for effect, source in draft.traits(player.id, "income"):
            _pay(draft, player.id, effect, source)


def _to_build_on(state: State, step: Step) -> list[ChooseHex]:
    bare = state.built(who(step), None) if thing_of(state, effect_of(step)) else ()
    return [ChooseHex(name) for name in bare]


@choice("gain_building", among=_to_build_on, sensible=least(from_home))
def gain_building(draft: Draft, step: Step, action: ChooseHex) -> None:
    name = draft.edit(draft.hexes[action.hex], building=thing_of(draft, effect_of(step))).building
    draft.log("built", player=draft.name(step.player), building=message(f"building.{name}"), hex=action.hex)


def _to_mark(state: State, step: Step) -> list[ChooseHex]:
    mark = thing_of(state, effect_of(step))
    return [
        ChooseHex(name) for name in state.empire(who(step)) if mark and mark not in state.hexes[name].marks
    ]


@choice("mark_hex", among=_to_mark, sensible=least(from_home))
def mark_hex(draft: Draft, step: Step, action: ChooseHex) -> None:
    place, mark = draft.hexes[action.hex], thing_of(draft, effect_of(step)) or ""
    draft.edit(place, marks=(*place.marks, mark))
    draft.log("marked", hexes=(place.id,), mark=mark)
