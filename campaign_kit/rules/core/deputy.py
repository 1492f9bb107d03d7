"""Who answers a decision for a player: his reply, else his standing answer, else his orders."""

from . import engine, tray
from .actions import Action
from .agenda import KINDS, answerer, chosen_for, options, sensible
from .draft import Draft
from .messages import message
from .orders import Answer, orders_for, refused, standing_slips, standing_value
from .questions import objection, rehearsal
from .records import Step
from .state import State
from .wishes import answer_to, option_for, wishes_for


def answer(state: State, step: Step) -> Answer | None:
    """None if he has left no word. Where no wish of his can be played, the program chooses."""
    player = answerer(state, step)
    if player is None or not state.slips:
        return None
    if (
        told := _by_reply(state, step, player)
        or standing_answer(state, step)
        or _by_orders(state, step, player)
    ):
        return told
    question = state.post.question_for(step, state.turn)
    if question and (slip := answer_to(state, question)) and (action := default(state, step)):
        return Answer(action, (chosen_for(state, step, action),), (slip,))
    return None


def default(state: State, step: Step) -> Action | None:
    """The sensible answer, of those that leave possible what he has asked for at his later choices."""
    usual = action = sensible(state, step)
    wanted = _asked_for_later(state, step) if KINDS[step.kind].options and state.slips else {}
    left = list(options(state, step)) if wanted else []
    while action and action in left:
        engine.answer(draft := rehearsal(state), step, action)
        after = draft.finish()
        if all(option_for(after, after.to_come[key], wanted[key]) for key in wanted if key in after.to_come):
            return action
        left.remove(action)
        narrowed = rehearsal(state)
        narrowed.memo[step.id] = left
        action = sensible(narrowed, step) if left else None
    return usual


def _asked_for_later(state: State, step: Step) -> dict[int, Action]:
    """By step, the option that his reply would take there now."""
    player = answerer(state, step)
    later = (each for each in state.to_come.values() if each.id != step.id and each.player == player)
    told = ((each, _by_reply(state, each, player)) for each in later if player)
    return {each.id: said.action for each, said in told if said and said.action in options(state, each)}


def follow(draft: Draft, step: Step) -> bool:
    """Answers as the step's player asked beforehand. False if he did not."""
    if told := answer(draft, step):
        draft.phase = step.phase
        for note in told.notes:
            draft.tell(note)
        engine.answer(draft, step, told.action)
    return told is not None


def _by_reply(state: State, step: Step, player: int) -> Answer | None:
    for slip, _, wish in wishes_for(state, step) if KINDS[step.kind].options else ():
        action = option_for(state, step, wish)
        if action is None and type(wish) in KINDS[step.kind].free and not objection(state, step, wish):
            action = wish
        if action:
            return Answer(action, (message("log.by_reply", player=state.name(player)),), (slip,))
    return None


def standing_answer(state: State, step: Step) -> Answer | None:
    rules, player = state.system.orders, answerer(state, step)
    if not (rules and player and (topic := rules.topic_of(step))) or len(options(state, step)) < 2:
        return None
    slip = standing_slips(state, player).get(topic)
    wish = standing_value(state, slip) if slip else None
    if slip is None or wish is None or (action := rules.pick(state, step, wish)) is None:
        return None
    return Answer(action, (message("log.by_standing_answer", player=state.name(player)),), (slip,))


def _by_orders(state: State, step: Step, player: int) -> Answer | None:
    orders = orders_for(state, player, state.turn) if state.plays(player) else None
    told = orders and state.system.orders and state.system.orders.answer(state, step, orders)
    if not (orders and told):
        return None
    note = message("log.by_orders", player=state.name(player))
    if orders.entered_by is not None:
        by = orders.entered_by or message("game.organiser")
        note = message("log.by_entered_orders", by=by, **note.values)
    return Answer(told.action, (note, *told.notes), tuple(orders.lines))


def is_free_to_play(state: State, told: Answer) -> bool:
    """Not before the organiser's press, nor while he has yet to mend a line of these very orders."""
    first = told.slips[0]
    if first.kind in ("sheet", "army") and state.before(state.system.battle_phase):
        to_mend = refused(state, first.player, first.turn).values()
        if any(each.kind == "army" and each.id > state.post.last_slip for each in to_mend):
            return False
    return all(tray.is_released(state, each) for each in told.slips)
