"""Whole campaigns by post alone, with replies made by seeded bots."""

from random import Random

import pytest

from campaign_kit.analysis.simulation import bot_move, bot_players
from campaign_kit.keeper import Keeper
from campaign_kit.keeper.new import create_store
from campaign_kit.rules.badlands.orders import ArmyOrders, Plan
from campaign_kit.rules.badlands.standing import HABITS
from campaign_kit.rules.core.agenda import holding_steps, is_battle
from campaign_kit.rules.core.post import Account
from campaign_kit.storage.store import Author
from tests.rules.invariants import broken_invariants

HER = Author()


def set_up(folder, seed, players, system="badlands"):
    keeper = Keeper(create_store(folder, bot_players(players, seed), seed=seed, system=system, durable=False))
    random = Random(seed)
    while keeper.state.setting_up:
        bot_move(keeper, random)
    return keeper, random


def orders_of(state, player, random):
    for army in state.armies_of(player):
        near = state.within(army.hex or state.empire(player)[0], 2) or [None]
        yield ArmyOrders(army.id, Plan(random.choice(near), challenge=random.random() < 0.5))


def reply(keeper, player, random, winners):
    """To all that the dispatch asks of him."""
    state, post = keeper.state, keeper.post
    for question in post.questions(player):
        post.answer(HER, question.number, random.choice(question.decision.options))
    if post.wants_orders(player):
        keeper.orders.put(player, orders_of(state, player, random), by=HER, pasted=True)
        if random.random() < 0.2:
            habits = {"swap": random.choice(HABITS), "reroll": random.choice(HABITS)}
            keeper.standing.put(player, by=HER, ransom=2, retreat="home", points="attack", **habits)
    for battle in (state.battles[key] for key in winners if player in state.battles[key].players):
        fallen = tuple(hero for hero in battle.side(player).heroes if random.random() < 0.4)
        post.report(HER, Account(battle.id, player, winners[battle.id], fallen=fallen))


def exchange(keeper, random, silent=()):
    """Returns the numbers that were asked."""
    keeper.post.send_out(HER)
    state, asked = keeper.state, keeper.post.questions()
    due = (state.battles[step.battle] for step in holding_steps(state) if is_battle(step))
    winners = {battle.id: random.choice((None, *battle.players)) for battle in due}
    with keeper.together():
        for player in [key for key in state.players if key not in silent]:
            reply(keeper, player, random, winners)
        keeper.post.play_on(HER)
    if silent:
        keeper.post.answer_for_absent(HER)
    assert not list(broken_invariants(keeper.state))
    return {each.number: (each.player, each.decision.step.kind) for each in asked}


@pytest.mark.parametrize(("seed", "players", "silent"), [(1, 8, 0), (2, 5, 0), (3, 6, 1), (4, 4, 1)])
def test_a_badlands_turn_takes_at_most_two_exchanges(tmp_path, seed, players, silent):
    keeper, random = set_up(tmp_path / "war", seed, players)
    numbers = {}
    while not keeper.state.clock.over:
        turn = keeper.state.turn
        for _ in range(2):
            if keeper.state.turn == turn:
                asked = exchange(keeper, random, random.sample(list(keeper.state.players), silent))
                assert all(numbers.setdefault(number, what) == what for number, what in asked.items())
        assert keeper.state.turn > turn or keeper.state.clock.over, holding_steps(keeper.state)

    said = {line.message.key for entry in keeper.store.entries for line in entry.lines}
    assert {"log.by_reply", "log.moved", "log.won"} <= said
    assert ("log.answered_for_absent" in said) == bool(silent)
    events = [deed for deed in keeper.state.deeds.values() if deed.kind == "event"]
    throws = [line.throw for entry in keeper.store.entries for line in entry.lines if line.throw]
    assert len(events) == sum(throw.table == "events" for throw in throws)


@pytest.mark.parametrize("system", ["conquest", "mighty_empires"])
def test_other_games_are_played_by_post_too(tmp_path, system):
    keeper, random = set_up(tmp_path / "war", 1, 4, system)
    for _ in range(4 * keeper.state.rules.turns):
        if not keeper.state.clock.over:
            exchange(keeper, random, silent=[0])
    assert keeper.state.clock.over
    assert all(battle.played for battle in keeper.state.battles.values())
