"""One player's standing answers."""

from typing import Any

from campaign_kit.errors import CampaignError
from campaign_kit.keeper import Actor
from campaign_kit.rules.badlands.standing import HABITS, ROLES, standing_words
from campaign_kit.rules.core import limits
from campaign_kit.rules.core.members import members_of, traits_in
from campaign_kit.rules.core.messages import Message, message
from campaign_kit.rules.core.records import Side
from campaign_kit.ui.kit import Form, View, Visit, handler


class StandingForm(View):
    """Like the sheet of orders, it reads only through the seat that it is handed."""

    template = "standing.html"

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.owner: Actor = self.actor
        self.written = 0  # the revision of the last change made here

    def context(self) -> dict[str, Any]:
        state, player = self.keeper.state, self.owner.commander
        given, ask = self.keeper.standing.of(player), ("", self.say("standing.ask"))

        def worded(key: str, **values: object) -> str:
            words = self.say(f"standing.{key}", **values)
            return words[:1].upper() + words[1:]

        rivals = [
            (each, worded("points_against", player=state.name(each))) for each in state.opponents(player)
        ]
        sides = [Side(player, 0), *(Side(player, 0, member=each.name) for each in members_of(state, player))]
        return {
            "state": state,
            "player": player,
            "given": given,
            "said": standing_words(state, given),
            "retreats": [ask, ("home", worded("retreat_home"))]
            + [(name, worded("retreat_towards", hex=name)) for name in self._goals(player, given.retreat)],
            "battles": [ask, *((role, worded(f"points_{role}")) for role in ROLES), *rivals],
            "swaps": [ask, *((habit, worded(f"swap_{habit}")) for habit in HABITS)],
            "rerolls": [ask, *((habit, worded(f"reroll_{habit}")) for habit in HABITS)],
            "may_reroll": bool(given.reroll)
            or any(traits_in(state, side, "reroll_injury") for side in sides),
        }

    def _goals(self, player: int, chosen: str | None) -> list[str]:
        """His own land first."""
        state = self.keeper.state
        others = (name for name in state.hexes if state.passable(name) or name == chosen)
        return list(dict.fromkeys((*state.empire(player), *others)))

    @handler
    def keep_answers(self, form: Form) -> Message:
        state, player = self.keeper.state, self.owner.commander
        if form.number("player") != player:
            raise CampaignError("kit.screen_changed")
        among: dict[str, tuple[Any, ...]] = {
            "retreat": ("home", *state.hexes),
            "points": (*ROLES, *state.players),
            "swap": HABITS,
            "reroll": HABITS,
        }
        answers = {topic: form.choice(topic, (None, *among[topic])) for topic in among if topic in form}
        if "ransom" in form:
            answers["ransom"] = form.optional_number("ransom", 0, limits.RELICS)
        self.keeper.standing.put(player, by=self.actor.author, **answers)
        self.written = self.keeper.standing.of(player).entry
        return message("standing.kept")
