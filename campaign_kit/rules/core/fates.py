"""Every line gets an upshot: as its decision passes, whoever answers that, or once its chance has gone."""

from msgspec import structs

from . import tray
from .accounts import account_of, agrees
from .actions import Action, Agree
from .agenda import KINDS, answerer
from .draft import Draft
from .messages import Message, message
from .orders import TurnOrders, orders_for
from .post import OF_ARMY, OF_BATTLE, Slip, Upshot
from .records import Step
from .state import State
from .wishes import as_wish, option_for, why_not, wishes_for


def passing(draft: Draft, step: Step, action: Action | None) -> None:
    """The step is about to pass, with this action or with none."""
    if draft.slips and KINDS[step.kind].options:
        _review_wishes(draft, step, action)
    if asked := draft.post.question_for(step, draft.turn):
        questions = (structs.replace(q, done=True) if q is asked else q for q in draft.post.questions)
        draft.amend("post", questions=tuple(questions))
    rules = draft.system.orders
    if not (draft.slips and rules and rules.covers(step)) or draft.setting_up:
        return
    player = answerer(draft, step)
    if draft.plays(player) and (orders := orders_for(draft, player, draft.turn)):
        for army, upshot in list(rules.review(draft, step, orders, action)):
            _note_order(draft, orders.slips[army], upshot)


def _note_order(draft: Draft, slip: Slip, upshot: Upshot) -> None:
    tray.note(draft, slip, upshot)
    if upshot.what and upshot.why:
        draft.tell(upshot.what)
        draft.warn("orders_why", why=upshot.why)


def _review_wishes(draft: Draft, step: Step, action: Action | None) -> None:
    upshots = []
    for slip, place, wish in wishes_for(draft, step):
        if action and as_wish(step, wish) == as_wish(step, action):
            upshots.append((slip, Upshot("played", wish_label(draft, step, action), part=str(place))))
            break
        why = (
            message("order_reason.overruled") if option_for(draft, step, wish) else why_not(draft, step, wish)
        )
        upshots.append((slip, Upshot("lapsed", wish_label(draft, step, wish), why, str(place))))
    for slip, upshot in upshots:
        tray.note(draft, slip, upshot, done=not KINDS[step.kind].series)


def wish_label(state: State, step: Step, wish: Action) -> Message:
    """What it names may have gone since."""
    try:
        return wish.echo(state, step)
    except LookupError:
        return message("action.plain", name="?")


def phase_ends(draft: Draft) -> None:
    """Orders that nobody was asked about get their upshots too."""
    for player in draft.players if draft.slips and not draft.setting_up else ():
        if orders := orders_for(draft, player, draft.turn):
            _close_orders(draft, orders, last=draft.clock.phase == draft.system.phase_names[-1])


def _close_orders(draft: Draft, orders: TurnOrders, *, last: bool) -> None:
    assert draft.system.orders
    for order in orders.armies:
        if tray.is_open(draft, slip := orders.slips[order.army]):
            told = {each.part for each in tray.fate_of(draft, slip).upshots}
            for upshot in list(draft.system.orders.overdue(draft, orders, order, told, slip.kind == "task")):
                _note_order(draft, slip, upshot)
    for slip in orders.lines if last else ():
        tray.note(draft, slip, done=True)


def sweep(draft: Draft) -> None:
    """After any action: closes the lines whose subject has gone."""
    for player in draft.players:
        for slip in tray.latest_of(draft, player):
            if slip.status == "read" and tray.is_open(draft, slip):
                _sweep(draft, slip)


def _sweep(draft: Draft, slip: Slip) -> None:
    if slip.kind not in ("sheet", *OF_ARMY, *OF_BATTLE, "question"):
        return
    if draft.players[slip.player].left:
        tray.lapse(draft, slip, message("refusal.player_has_left", player=draft.name(slip.player)), void=True)
    elif slip.kind in OF_BATTLE:
        _sweep_battle(draft, slip)
    elif slip.kind == "question":
        if not _is_to_come(draft, slip):
            tray.note(draft, slip, *_unplayed_answer(draft, slip), done=True)
    elif slip.turn < draft.turn or draft.clock.over:
        tray.note(draft, slip, *_unplayed_order(draft, slip), done=True)


def _unplayed_answer(state: State, slip: Slip) -> list[Upshot]:
    if slip.id in state.fates:
        return []
    is_replaced = tray.in_force(state, slip.player, slip.subject) not in (None, slip)
    return [Upshot("lapsed", why=message("upshot.team_mates")) if is_replaced else Upshot("unneeded")]


def _unplayed_order(state: State, slip: Slip) -> list[Upshot]:
    orders = orders_for(state, slip.player, slip.turn)
    if slip.key not in state.armies or state.armies[slip.key].disbanded:
        why: Message = message("order_reason.off_map")
    elif orders and slip in orders.lines:
        why = message("refusal.campaign_over" if state.clock.over else "order_reason.passed_over")
    else:
        return []
    return [Upshot("lapsed", why=why, part="rest")]


def _is_to_come(state: State, slip: Slip) -> bool:
    question = next((each for each in state.post.questions if each.number == slip.key), None)
    if question is None:
        return False
    if question.step and not KINDS[question.kind].series:
        return question.step in state.to_come
    if battle := state.battles.get(question.battle):
        return not battle.settled or any(step.battle == battle.id for step in state.to_come.values())
    return state.post.turn == state.turn and not state.clock.over


def _sweep_battle(draft: Draft, slip: Slip) -> None:
    battle = draft.battles.get(slip.key)
    if battle is None or slip.player not in battle.players:
        tray.lapse(draft, slip, message("upshot.battle_gone"))
    elif not battle.settled:
        return
    elif not battle.played:
        tray.lapse(draft, slip, message("replies.not_played"))
    elif slip.kind == "result":
        if not slip.meaning:
            tray.note(draft, slip, Upshot("unneeded"), done=True)
        elif agrees(battle, account_of(draft, slip)):
            tray.played(draft, slip)
        else:
            tray.lapse(draft, slip, message("upshot.other_result"))
    elif slip.kind == "size" and tray.read(slip.meaning, Agree).points == battle.agreed:
        tray.played(draft, slip)
    elif slip.kind == "size" and battle.agreed:
        tray.lapse(draft, slip, message("upshot.other_size", points=battle.agreed))
    elif slip.kind in ("size", "date"):
        tray.lapse(draft, slip, message("upshot.fought_already"))
