"""Bots play a turn, a scribe writes down what the grid has cells for, and the grid must play it again."""

from collections import defaultdict, deque
from contextlib import suppress
from random import Random

import pytest

from campaign_kit.analysis.simulation import bot_players
from campaign_kit.rules.badlands.actions import AcceptSuggestions, Challenge, Expedition, Move
from campaign_kit.rules.badlands.edits.paper import EnterPaper, GoOnWithPaper
from campaign_kit.rules.badlands.edits.paper_sheet import PaperResult, PaperRow, questions
from campaign_kit.rules.badlands.expeditions import suggestions
from campaign_kit.rules.badlands.tasks import task_of
from campaign_kit.rules.core.actions import Agree, Pass, Report
from campaign_kit.rules.core.agenda import open_steps, options
from campaign_kit.rules.core.bots import choose
from campaign_kit.rules.core.dice import RandomDice, TableDice
from campaign_kit.rules.core.engine import play
from campaign_kit.rules.core.founding import found
from campaign_kit.rules.core.messages import Refusal
from campaign_kit.storage.table_files import shipped_tables
from campaign_kit.words import say


class Scribe:
    """`answers` are the decisions with no cell, as (the action, its label)."""

    def __init__(self, state):
        self.armies = {army.id for army in state.armies.values() if not army.disbanded}
        self.rows = defaultdict(lambda: {"dice": defaultdict(tuple), "places": {}})
        self.results, self.answers = [], defaultdict(deque)

    def note(self, state, step, action, lines):
        row, army = self.rows[step.player], getattr(action, "army", step.army)
        for line in lines:
            if line.throw:
                row["dice"][step.phase] += line.throw.dice
                return
        has_cell = army is None or army in self.armies
        if step.kind == "place_army" and has_cell:
            row["places"][army] = action.hex
        elif step.kind == "move_armies" and has_cell:
            row.setdefault("moves", {}).update({army: action.to} if isinstance(action, Move) else {})
            row.update({"tunnel": army} if getattr(action, "tunnel", False) else {})
        elif step.kind == "expedition" and has_cell:
            task = {army: task_of(action) or "best"} if isinstance(action, Expedition) else {}
            row.setdefault("expeditions", {}).update(task)
        elif isinstance(action, Challenge):
            row.update(challenge=action.opponent, hex=action.hex, army=army if has_cell else None)
        elif isinstance(action, Pass):
            row["challenge"] = None
        elif step.kind == "report" and not action.heroes_lost:
            first, second = state.battles[step.battle].players
            result = {first: "win", second: "loss", None: "draw"}[action.winner]
            self.results.append(PaperResult(first, second, result=result))
        self.answers[key_of(state, step)].append((action, action.label(state, step)))

    def paper(self):
        rows = (
            PaperRow(player, **cells | {"dice": dict(cells["dice"])}) for player, cells in self.rows.items()
        )
        return EnterPaper(tuple(rows), tuple(self.results))

    def answer(self, state, step):
        """Ids differ between the two games, so an option is known by its words."""
        waiting = self.answers[key_of(state, step)]
        offered = {say(each.label(state, step)): each for each in options(state, step)}
        while say(waiting[0][1]) not in offered:  # a cell has given this one
            waiting.popleft()
        action, label = waiting.popleft()
        return action if isinstance(action, Report) else offered[say(label)]


def key_of(state, step):
    army, battle = step.army and state.army_name(step.army), step.battle and state.battles[step.battle].number
    return step.kind, step.player, army, battle


def bots_turn(state, random):
    scribe, turn, dice = Scribe(state), state.turn, RandomDice(random)
    while state.turn == turn:
        step = open_steps(state)[0]
        action = choose(state, step, random)
        if isinstance(action, AcceptSuggestions):
            action = next(suggestions(state, step))
        elif isinstance(action, Agree):
            action = options(state, step)[0]
        outcome = play(state, action, dice, step=step)
        scribe.note(state, step, action, outcome.lines)
        state = outcome.state
    return scribe, state


def position(state):
    return (
        state.turn,
        state.hexes,
        [(army.hex, army.removed) for army in state.armies.values()],
        [player.relics for player in state.players.values()],
        sorted((hero.player, hero.status) for hero in state.heroes.values()),
        [
            (battle.hex, [(side.army and state.army_name(side.army), side.result) for side in battle.sides])
            for battle in state.battles.values()
        ],
    )


@pytest.mark.parametrize("seed", range(12))
def test_a_bots_turn_is_entered_in_one_press_and_its_few_questions(seed):
    random, no_dice = Random(seed), RandomDice(Random(0))
    no_dice.throw = None  # the program throws none of its own
    start = found("War", list(bot_players(6, seed).items()), shipped_tables(), seed=seed, hexes=seed).state
    while start.clock.phase == "setup":
        step = open_steps(start)[0]
        start = play(start, choose(start, step, random), RandomDice(random), step=step).state
    asked = 0
    for _ in range(5):
        scribe, end = bots_turn(start, random)
        outcome = play(start, scribe.paper(), no_dice)
        state, lines = outcome.state, outcome.lines
        while state.turn == start.turn:
            step, asked = (questions(state) or open_steps(state))[0], asked + 1
            state = play(state, scribe.answer(state, step), TableDice(()), step=step).state
            with suppress(Refusal):
                outcome = play(state, GoOnWithPaper(), no_dice)
                state, lines = outcome.state, lines + outcome.lines
        assert [
            line.message
            for line in lines
            if line.message.key in ("warning.paper_stopped", "warning.paper_lapsed")
        ] == []
        assert position(state) == position(end) and not state.about.paper
        start = end
    assert asked
