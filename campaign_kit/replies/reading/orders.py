"""What an army's line says, and a standing answer's."""

from copy import copy
from typing import Any, NamedTuple

from campaign_kit.errors import CampaignError
from campaign_kit.rules.badlands.orders import ArmyOrders, Plan
from campaign_kit.rules.badlands.tasks import TASKS, tasks_in
from campaign_kit.rules.core.messages import message
from campaign_kit.rules.core.records import BUILDINGS, Army
from campaign_kit.rules.core.state import State, numeral

from ..lexicon import Scanner, words_of
from .finding import Written
from .people import Person, player_in
from .results import battle_meant

_BUILT = [task for task in TASKS if task in BUILDINGS]


class ArmyLine(NamedTuple):
    """`turn` is that of the move, where the line names it. `stays` is whether it says so."""

    orders: ArmyOrders
    turn: int | None
    stays: bool

    @property
    def has_no_move(self) -> bool:
        plan = self.orders.plan
        return plan.to is None and not plan.fights and not (self.stays and plan == Plan())


def read_army(state: State, writer: Person, line: Written) -> ArmyLine:
    army, words = _army_meant(state, writer, line.subject), Scanner(line.body)
    _skip_start(army, words)
    plan, stays = _plan(state, words)
    fallback = Plan()
    if words.word("else"):
        fallback, _ = _plan(state, words)
        if words or plan.to is None:
            raise CampaignError("replies.else_needs_a_move")
    hint = Scanner(line.hint)
    hint.until("turn")
    return ArmyLine(ArmyOrders(army.id, plan, fallback), hint.number() if hint.word("turn") else None, stays)


def _army_meant(state: State, writer: Person, subject: str) -> Army:
    """By its number or its hex. An only army needs neither."""
    armies = state.armies_of(writer.player) if state.has("orders") else []
    if not armies:
        raise CampaignError("replies.no_armies")
    *owner, last = words_of(subject) or ("",)
    last = last.replace("l", "i") if last.isalpha() else last
    found = [
        army
        for army in armies
        if not last or last in (numeral(army.number).lower(), str(army.number), (army.hex or "").lower())
    ]
    if len(found) != 1 or tuple(owner) not in ((), words_of(state.name(writer.player))):
        listed = tuple(numeral(army.number) for army in armies)
        raise CampaignError("replies.which_army", armies=listed)
    return found[0]


def _skip_start(army: Army, words: Scanner) -> None:
    """Of "from B2 to C3" or "B2 → C3"."""
    ahead = copy(words)
    ahead.word("from")
    if army.hex and ahead.hex() == army.hex:
        after = copy(ahead)
        while after and not after.sees("to") and after.skip():
            pass
        if after.sees("to") or after.hex():
            words.word("from")
            words.hex()


def _plan(state: State, words: Scanner) -> tuple[Plan, bool]:
    said: dict[str, Any] = {}

    def note(**parts: Any) -> None:
        if any(said.setdefault(key, value) != value for key, value in parts.items()):
            raise CampaignError("replies.said_twice")

    own = [(name, name) for name in state.own.buildable]
    while words and not words.sees("else"):
        if building := words.name(own, loosely=False):
            note(expedition=building)
        elif where := words.hex():
            note(to=where)
        elif words.word("no_challenge"):
            note(challenge=False)
        elif (key := words.word("to", "tunnel", "stay", "challenge", "build", *TASKS)) in TASKS:
            if key in BUILDINGS and key not in state.buildings:
                raise CampaignError("replies.not_built_here")
            note(expedition=key)
        elif key == "stay":
            note(to=None)
        elif key == "challenge":
            note(**_challenge(state, words))
        elif key == "tunnel":
            note(tunnel=True)
            if where := words.hex(spaced=True):
                note(to=where)
        elif key == "to":
            if not (where := words.hex(spaced=True)) and not words.sees("stay"):
                raise CampaignError("replies.hex_needed")
            note(to=where)
        elif key == "build":
            while not (words.sees(*TASKS) or words.sees_name(state.own.buildable)) and words.skip():
                pass
            if building := words.name(own, loosely=not words.sees(*_BUILT)):
                note(expedition=building)
            elif not words.sees(*_BUILT):
                known = (message(f"building.{each}") for each in tasks_in(state) if each in state.buildings)
                raise CampaignError("replies.building_needed", buildings=tuple(known))
        else:
            words.pass_over()
    return Plan(**said), said.get("to", "") is None


def _challenge(state: State, words: Scanner) -> dict[str, Any]:
    if not words.sees_name(each.name for each in state.players.values()):
        if words.word("nobody"):
            return {"challenge": False}
        if not words or words.word("anyone") or words.sees("else", "build", *TASKS):
            return {"challenge": True}
    return {"challenge": True, "opponent": player_in(state, words)}


def read_standing(state: State, writer: Person, line: Written, turn: int) -> dict[str, Any]:
    """As the keeper's standing answers take it."""
    words = Scanner(line.body)
    value: object
    if line.kind == "ransom":
        words.word("up_to")
        value = 0 if words.word("never", "nothing", "nobody") else words.number()
        if value is not None and len(words.left) == 1 and words.next.isalpha():
            words.rest()  # whatever the club calls its relics
    elif line.kind == "retreat":
        value = words.word("home")
        if value is None:
            words.word("to", "towards")
            value = words.word("home") or words.hex(spaced=True)
    elif line.kind == "mine_points":
        value = words.word("attack", "defence") or _opponent(state, writer, words, turn)
    else:
        value = words.word("always", "never", "if_bad")
    if value is None:
        raise CampaignError(f"replies.expected_{line.kind}")
    while words:
        words.pass_over()
    return {"points" if line.kind == "mine_points" else line.kind: value}


def _opponent(state: State, writer: Person, words: Scanner, turn: int) -> int:
    words.word("battle", "against")
    if (number := words.number()) is None:
        return player_in(state, words)
    battle = battle_meant(state, writer, str(number), turn)
    return next(team[0] for team in battle.teams if writer.player not in team)
