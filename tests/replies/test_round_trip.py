"""Whatever the program writes for a player, it reads back as what he chose."""

from random import Random

import pytest

from campaign_kit.analysis.simulation import bot_players
from campaign_kit.keeper import Actor, Keeper, OpenDecision
from campaign_kit.keeper.new import create_store
from campaign_kit.publish.dispatch import Dispatch, send_out
from campaign_kit.replies.intake import Intake
from campaign_kit.replies.reading.answers import read_answer
from campaign_kit.replies.reading.finding import find_replies
from campaign_kit.replies.receipt import take, written
from campaign_kit.replies.writing import (
    BETWEEN,
    army_opening,
    battle_opening,
    heading,
    opening,
    option_words,
    part,
)
from campaign_kit.rules.badlands.tasks import TASKS
from campaign_kit.rules.core.agenda import holding_steps, is_battle, options
from campaign_kit.rules.core.questions import is_a_choice
from campaign_kit.words import LANGUAGES
from tests.helpers import refusal
from tests.replies.apps import APPS
from tests.rules.invariants import broken_invariants
from tests.rules.wars import examples


def decision(kind):
    return OpenDecision(*examples()[0][kind], 0)


def test_every_option_of_every_kind_of_choice_is_read_back():
    choices = [decision(kind) for kind, found in examples()[0].items() if is_a_choice(*found)]
    assert len(choices) > 25
    for each in choices:
        for option in options(each.state, each.step)[:8]:
            for language in LANGUAGES:
                words = option_words(each, option, language)
                for typed in (words, words.upper() + "."):
                    assert option_words(each, read_answer(each, typed), language) == words


def test_names_and_sums_are_typed():
    item, heir, ransom, bonds = map(decision, ("give_item", "successor", "ransom", "introduce"))
    bearer = item.state.heroes[item.options[0].hero]
    given = read_answer(item, f"{bearer.name}, named “Fell, the <Blade>”")
    assert (given.hero, given.name) == (bearer.id, "Fell, the <Blade>")
    assert read_answer(heir, "The Son of Won").name == "The Son of Won"
    assert [read_answer(ransom, each).relics for each in ("1", "no", "pay 1")] == [1, 0, 1]
    assert refusal(read_answer, ransom, "900") == "command.no_such_option"
    offer = bonds.options[0]
    introduced = read_answer(bonds, f"ally {bonds.state.name(offer.enemy)}; heroes Big Al, Бор")
    assert (introduced.ally, introduced.enemy) == (offer.enemy, offer.ally)
    assert [name for name, _ in introduced.heroes] == ["Big Al", "Бор", offer.heroes[2][0]]


def reply_of(keeper, player, winners, random):
    state, language = keeper.state, random.choice(LANGUAGES)
    lines = [heading(state.name(player), state.turn, language)]
    for battle in (state.battles[key] for key in winners if player in state.battles[key].players):
        winner = winners[battle.id]
        result = (
            "draw"
            if winner is None
            else "won"
            if battle.side(winner).team == battle.side(player).team
            else "lost"
        )
        parts = [part(result, language), part("points", language, 1500)]
        parts += [
            part("fallen", language, state.heroes[hero].name) for hero in battle.side(player).heroes[:1]
        ]
        if result != "lost" or len(battle.teams) == 2:
            lines.append(battle_opening(state, battle, player, language) + BETWEEN.join(parts))
    for question in keeper.post.questions(player):
        chosen = option_words(question.decision, random.choice(question.decision.options), language)
        lines.append(opening("question", language, question.number) + chosen)
    for army in state.armies_of(player) if keeper.post.wants_orders(player) else ():
        goal = random.choice(state.within(army.hex or state.empire(player)[0], 2))
        foe = state.name(random.choice(state.opponents(player)))
        parts = [("to", goal), ("challenge", foe), (random.choice(TASKS), ""), ("else", ""), ("stay", "")]
        lines.append(
            army_opening(army, language, state.turn) + BETWEEN.join(part(k, language, v) for k, v in parts)
        )
    return "\n".join(lines)


@pytest.mark.parametrize("system", ["badlands", "conquest", "mighty_empires"])
def test_a_campaign_is_played_from_its_set_up_by_written_replies(tmp_path, system):
    keeper, random = (
        Keeper(create_store(tmp_path, bot_players(4, 1), seed=3, system=system, durable=False)),
        Random(3),
    )
    her = Actor(keeper, organiser="")
    for _ in range(60):
        send_out(her)
        state = keeper.state
        due = (state.battles[step.battle] for step in holding_steps(state) if is_battle(step))
        winners = {battle.id: random.choice((None, *battle.players)) for battle in due}
        chat = [(each.name, reply_of(keeper, each.id, winners, random)) for each in state.players.values()]
        sent = Dispatch(keeper, random.choice(LANGUAGES))
        quoted = [("Her", text) for text in (*sent.news, *(letter.text for letter in sent.letters))]
        assert not Intake(keeper, find_replies(random.choice(list(APPS.values()))(quoted))).verdicts
        replies = find_replies(random.choice(list(APPS.values()))(quoted + chat + quoted))
        assert [each for each in written(take(her, replies), "en") if each.startswith("✗")] == []
        revision = keeper.revision
        take(her, replies)
        assert keeper.revision == revision
        if keeper.state == state:
            keeper.post.answer_for_absent(her.author)
        assert not list(broken_invariants(keeper.state))
        if keeper.state.turn > 3:
            break
    assert keeper.state.turn > 3
    assert any(each.played for each in keeper.state.battles.values())
    keeper.close()
