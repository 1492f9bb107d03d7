"""Whatever the program writes for a player, it reads back as what he chose."""

from collections import Counter
from random import Random

import pytest

from campaign_kit.analysis.simulation import bot_players
from campaign_kit.keeper.new import create_store
from campaign_kit.publish.dispatch import Dispatch
from campaign_kit.replies.reading import answers
from campaign_kit.replies.writing import (
    BETWEEN,
    army_opening,
    battle_opening,
    heading,
    opening,
    option_words,
    part,
    place_words,
)
from campaign_kit.rules.badlands.orders import marching
from campaign_kit.rules.badlands.tasks import TASKS
from campaign_kit.rules.core.agenda import holding_steps, is_battle, options
from campaign_kit.rules.core.orders import wants_orders
from campaign_kit.rules.core.questions import Choice, is_a_choice
from campaign_kit.words import LANGUAGES
from tests.helpers import campaign_in, keeper_of, refusal
from tests.replies.apps import APPS
from tests.replies.posting import questions, send_out
from tests.rules.drawn import games, store_on
from tests.rules.invariants import broken_invariants
from tests.rules.wars import examples

MOST_EXCHANGES = {"badlands": 3, "conquest": 1, "mighty_empires": 5}  # in one turn


def decision(kind):
    return Choice.of(*examples()[0][kind])


def read_answer(choice, typed):
    (action,) = answers.read_answer(choice, typed)
    return action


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
    assert refusal(read_answer, ransom, "900") == "replies.not_offered"
    offer = bonds.options[0]
    introduced = read_answer(bonds, f"ally {bonds.state.name(offer.enemy)}; heroes Big Al, Бор")
    assert (introduced.ally, introduced.enemy) == (offer.enemy, offer.ally)
    assert [name for name, _ in introduced.heroes] == ["Big Al", "Бор", offer.heroes[2][0]]


def reply_of(campaign, player, winners, random):
    state, language = campaign.state, random.choice(LANGUAGES)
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
    for question in questions(campaign, state.name(player)):
        chosen = option_words(question.choice, random.choice(question.choice.options), language)
        lines.append(opening("question", language, question.number) + chosen)
    for army in marching(state, player, state.turn) if wants_orders(state, player) else ():
        goal = random.choice(state.within(army.hex or state.empire(player)[0], 2))
        goal = place_words(state, goal, language)
        foe = state.name(random.choice(state.opponents(player)))
        parts = [
            ("to", place_words(state, goal, language)),
            ("challenge", foe),
            (random.choice(TASKS), ""),
            ("else", ""),
            ("stay", ""),
        ]
        lines.append(
            army_opening(army, language, state.turn) + BETWEEN.join(part(k, language, v) for k, v in parts)
        )
    return "\n".join(lines)


@pytest.mark.parametrize(
    ("system", "seed", "players", "silent", "turns"),
    [
        ("badlands", 1, 8, 0, 4),
        ("badlands", 3, 5, 1, 12),
        ("conquest", 3, 4, 0, 6),
        ("mighty_empires", 3, 4, 0, 4),
    ],
)
def test_a_campaign_is_played_from_its_set_up_by_written_replies(
    tmp_path, system, seed, players, silent, turns
):
    store = create_store(tmp_path, bot_players(players, seed), seed=seed, system=system, durable=False)
    play_by_post(store, seed, silent, turns)


@pytest.mark.parametrize(("kind", "system", "rules"), games("routes-conquest"))
def test_and_to_its_end_on_a_drawn_map(tmp_path, kind, system, rules):
    short = {"seasons": 1} if system == "badlands" else {"rounds": 4}
    assert play_by_post(store_on(tmp_path, kind, system, **rules, **short), 1, 0, 99).clock.over


def play_by_post(store, seed, silent, turns):
    random, exchanges = Random(seed), Counter()
    with campaign_in(store) as campaign:
        organiser, system, players = campaign.organiser, campaign.system, len(campaign.state.players)
        while campaign.turn <= turns and not campaign.state.clock.over:
            send_out(campaign)
            state = campaign.state
            exchanges[0 if state.setting_up else state.turn] += 1
            assert exchanges[state.turn] <= MOST_EXCHANGES[system], holding_steps(state)
            due = (state.battles[step.battle] for step in holding_steps(state) if is_battle(step))
            winners = {battle.id: random.choice((None, *battle.players)) for battle in due}
            writers = random.sample(list(state.players.values()), players - silent)
            chat = [(each.name, reply_of(campaign, each.id, winners, random)) for each in writers]
            sent = Dispatch(keeper_of(campaign), random.choice(LANGUAGES))
            quoted = [("Her", text) for text in (*sent.news, *(letter.text for letter in sent.letters))]
            app = random.choice(list(APPS.values()))
            assert organiser.take_replies(app(quoted))[0].startswith("There is no reply here")
            receipt = organiser.take_replies(app(quoted + chat + quoted), play=bool(seed % 3))
            assert [each for each in receipt if each[0] in "✗⏳" and "Still to" not in each] == []
            revision = campaign.revision
            organiser.take_replies(app(quoted + chat + [("Her", "\n".join(receipt))]), play=False)
            assert campaign.revision == revision
            organiser.play_replies()
            assert not list(broken_invariants(campaign.state))
        assert all(each.played for each in campaign.state.battles.values() if each.turn <= turns)
        assert sum(exchanges.values()) <= (turns + 1) * (
            MOST_EXCHANGES[system] - 0.5 * (system != "conquest")
        )
        said = {line.message.key for entry in store.entries for line in entry.lines}
        assert {"log.by_reply", "log.won"} <= said and ("log.answered_for_absent" in said) == bool(silent)
        return campaign.state
