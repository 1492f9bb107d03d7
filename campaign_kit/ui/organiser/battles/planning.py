"""One form for a new battle of any shape, a finale, one played elsewhere, or a change to a declared one."""

from contextlib import suppress
from typing import Any, ClassVar

import param
from msgspec import Struct, structs

from campaign_kit.errors import CampaignError
from campaign_kit.publish.battle_sheet import as_battles_open, sum_of
from campaign_kit.rules.core import engine, limits
from campaign_kit.rules.core.actions import army_label, battle_label
from campaign_kit.rules.core.dice import TableDice
from campaign_kit.rules.core.forces import forces
from campaign_kit.rules.core.messages import Refusal
from campaign_kit.rules.core.records import Battle
from campaign_kit.rules.core.vocabulary import Effect
from campaign_kit.ui.kit import Form, Typed, Visit, organiser_handler

from ..effects import picked_effects
from ..section import Section
from .drafts import SHAPES, Fields, edit_of, fields_of

_NEW = ("extra", "finale", "recorded")


class _Plan(Struct, frozen=True):
    """The planner's parameters as they were when it was saved."""

    fields: Fields
    rewards: tuple[Effect, ...]
    purpose: str
    battle: int | None
    sheet: int


class Planner(Section):
    """The server keeps what is typed, since the preview, the armies on offer and the shapes hang on it."""

    remembered = ("fields", "rewards", "typed", "purpose", "battle", "sheet", "saved")
    remembered_as: ClassVar = {
        "fields": Fields,
        "rewards": tuple[Effect, ...],
        "saved": tuple[int, _Plan] | None,
    }

    fields = param.Dict({})
    rewards = param.Parameter(())
    typed = param.Boolean(False, doc="Whether there is anything to preview.")
    purpose = param.String("extra")
    battle = param.Integer(None, doc="The one that is being changed.")
    sheet = param.Integer(0, doc="Rises whenever the form starts afresh.")
    saved: Any = param.Parameter(None, doc="The last entry made here, and its plan, for an undo.")

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._start("extra")

    def change(self, battle: Battle) -> None:
        self._start("change")
        self.param.update(battle=battle.id, fields=fields_of(self.state, battle), rewards=battle.rewards)

    def catch_up(self) -> None:
        if self.saved and self.saved[0] in self.keeper.store.history.undone and not self.typed:
            self.param.update(structs.asdict(self.saved[1]), typed=True, saved=None)
        changing = self.state.battles.get(self.battle or 0)
        if self.purpose == "change" and (changing is None or changing.settled):
            self._start("extra")

    def context(self) -> dict[str, Any]:
        state = self.state
        changing = state.battles.get(self.battle or 0)
        fields = {name: "" if value is None else str(value) for name, value in self.fields.items()}
        return {
            "state": state,
            "fields": fields,
            "places": self.fields["places"],
            "purposes": [
                (name, self.say(f"plan_purpose.{name}", without=self.state.without)) for name in _NEW
            ],
            "shapes": SHAPES,
            "title": changing and battle_label(state, changing.id),
            "army_label": army_label,
            **self._preview(changing),
        }

    def _preview(self, changing: Battle | None) -> dict[str, Any]:
        """The battle as the rules would declare it, tried on a copy of the position."""
        state, warnings = self.state, []
        try:
            if self.typed:
                trial = engine.play(state, edit_of(Typed(self.fields), state), TableDice(()))
                warnings = [line.message for line in trial.lines if line.message.is_warning]
                state = trial.state
            elif not changing:
                raise CampaignError("plan.who_fights")
        except (CampaignError, Refusal) as error:
            return {"trouble": error.message}
        state = as_battles_open(state)
        battle = state.battles[changing.id if changing else max(state.battles)]
        fielded = forces(state, battle, battle.agreed or state.battle_points(battle.turn)) or ()
        return {
            "trouble": None,
            "warnings": warnings,
            "planned": battle,
            "label": battle_label(state, battle.id),
            "sums": [
                (side, sum_of(state, battle, side, force), force.fielded)
                for side, force in zip(battle.sides, fielded, strict=True)
            ],
        }

    @organiser_handler
    def start(self, form: Form) -> None:
        self._start(form.choice("tab", _NEW))

    @organiser_handler
    def preview(self, form: Form) -> None:
        if form.number("sheet") == self.sheet:
            self._keep(form)

    @organiser_handler
    def reshape(self, form: Form) -> None:
        self._keep(form, _sides(SHAPES[form.choice("shape", SHAPES)]))

    @organiser_handler
    def add_place(self, form: Form) -> None:
        places = min(self.fields["places"] + 1, limits.PLAYERS)
        self._keep(form, {"places": places, f"team-{places - 1}": places})

    @organiser_handler
    def save(self, form: Form) -> str:
        if form.number("sheet") != self.sheet:
            raise CampaignError("kit.screen_changed")
        told = self.send(edit_of(form, self.state), form)
        self._keep(form)
        assert self._made
        plan = _Plan(self.fields, self.rewards, self.purpose, self.battle, self.sheet)
        self.saved = (self._made.revision, plan)
        self._start("extra" if self.purpose == "change" else self.purpose)
        return told

    def _start(self, purpose: str) -> None:
        fields = _sides(SHAPES["teams" if purpose == "finale" else "duel"])
        self.param.update(
            purpose=purpose, fields=fields, rewards=(), typed=False, battle=None, sheet=self.sheet + 1
        )

    def _keep(self, form: Form, changes: Fields | None = None) -> None:
        fields: Fields = (
            {name: form.pasted(name) for name in form} | {"places": self.fields["places"]} | (changes or {})
        )
        fields |= {f"player-{place}": "" for place in range(fields["places"], self.fields["places"])}
        fields |= {name: form.texts(name) for name in form if name.endswith("-words")}
        with suppress(CampaignError):  # the preview says what is wrong
            self.rewards = picked_effects(form, "victor")
        self.param.update(fields=fields, typed=True)


def _sides(teams: tuple[int, ...]) -> Fields:
    return {"places": len(teams), **{f"team-{place}": team for place, team in enumerate(teams)}}
