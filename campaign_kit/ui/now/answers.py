"""From what a decision's form sent to the action that it means."""

from collections.abc import Callable

import msgspec

from campaign_kit.errors import CampaignError
from campaign_kit.rules.badlands.actions import GiveItem, NameHero, NameRegiment
from campaign_kit.rules.conquest.actions import DrawPairs, Hire, Meet
from campaign_kit.rules.core import actions, limits
from campaign_kit.rules.core.actions import Action, Agree, Introduce, Report
from campaign_kit.ui.kit import Form

from .sides import picked_members, typed_scores

_ACTIONS = {kind.__name__: kind for kind in actions.answers()}


def button(form: Form) -> Action:
    """The action that `DecisionCard.values` put on a button."""
    try:
        return msgspec.json.decode(form.text("fields"), type=_ACTIONS[form.choice("kind", _ACTIONS)])
    except msgspec.MsgspecError:
        raise CampaignError("kit.screen_changed") from None


def _introduce(form: Form) -> Action:
    count = sum(1 for field in form if field.startswith("hero_"))
    heroes = tuple((form.name(f"hero_{n}"), form.text(f"story_{n}")) for n in range(count))
    ally, enemy = form.optional_number("ally"), form.optional_number("enemy")
    return Introduce(ally, enemy, heroes, form.text("ally_story"), form.text("enemy_story"))


def _report(form: Form) -> Action:
    return Report(
        None if form.text("winner") == "draw" else form.number("winner"),
        forfeit=form.flag("forfeit"),
        heroes_lost=tuple(form.numbers("lost")),
        duels_lost=tuple(form.numbers("duel")),
        date=form.text("date"),
        story=form.text("story"),
        scores=typed_scores(form, needed=not form.flag("forfeit")),
        margin=form.optional_number("margin", 0, limits.POINTS) or 0,
        members=picked_members(form),
    )


FORMS: dict[str, Callable[[Form], Action]] = {
    "introduce": _introduce,
    "agree": lambda form: Agree(
        form.number("points", 1, limits.POINTS), form.flag("storm"), picked_members(form)
    ),
    "report": _report,
    "give_item": lambda form: GiveItem(form.optional_number("hero"), form.text("item")),
    "name_regiment": lambda form: NameRegiment(form.optional_number("unit"), form.name("title")),
    "draw_pairs": lambda form: DrawPairs(tuple(set(form.numbers("listed")) - set(form.numbers("present")))),
    "open_round": lambda form: Meet(form.number("player"), form.number("opponent")),
    "hire": lambda form: Hire(form.number("gold", 0, limits.POINTS)),
    "successor": lambda form: NameHero(form.name("hero"), form.text("story")),
}
