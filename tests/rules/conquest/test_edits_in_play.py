"""Whatever the organiser changes, and whenever, play can go on."""

from random import Random

import pytest

from campaign_kit.rules.core.agenda import open_steps, options, prompt, rule_text, sensible
from campaign_kit.rules.core.bots import choose
from campaign_kit.rules.core.dice import RandomDice
from campaign_kit.rules.core.edits import battles, calendar, grants, land, lateness, maps, people, tables
from campaign_kit.rules.core.edits.corrections import CorrectBattle
from campaign_kit.rules.core.edits.sides import Entrant
from campaign_kit.rules.core.engine import play
from campaign_kit.rules.core.messages import Refusal
from campaign_kit.rules.core.vocabulary import Effect
from campaign_kit.words import say
from tests.rules.conquests import varied
from tests.rules.invariants import broken_invariants


def any_edit(state, random):
    one, other = (random.choice(list(state.players)) for _ in range(2))
    hexes = tuple(random.sample(list(state.hexes), 3))
    battle = random.choice(list(state.battles)[-4:] or [0])
    option, values = random.choice(list(state.rules.declared().choices.items()))
    effect, term = random.choice([each for each in state.system.effects.items() if each[1].fits("events")])
    sides = (Entrant(one), Entrant(other))
    return random.choice(
        [
            people.RetirePlayer(one, random.choice(("kept", "freed")), forfeit=random.random() < 0.5),
            people.ReturnPlayer(one),
            people.AddPlayer(f"Newcomer {state.last_id}", ""),
            land.SetHexes(hexes, owner=random.choice((one, None)), building=random.choice(("mine", None))),
            land.SetHexes(state.empire(one), owner=None),
            land.PlaceCapital(one, hexes[0]),
            maps.RemoveHexes(hexes[:1]),
            calendar.SetHouseRules({option: random.choice(values)}),
            calendar.ClosePhase(state.turn, state.clock.phase, random.random() < 0.5),
            calendar.GoTo(state.turn, random.choice(state.system.phase_names)),
            battles.AddBattle(sides, finale=random.random() < 0.2),
            battles.ChangeBattle(battle, entrants=sides),
            battles.CallOffBattle(battle),
            lateness.PostponeBattle(battle),
            CorrectBattle(battle, "won", one, roll=random.random() < 0.5),
            grants.GrantEffects(one, (Effect(effect, term.default),)),
            tables.RemoveRow(random.choice(("picks", "purchases", "revenue", "margins")), 0),
        ]
    )


@pytest.mark.parametrize("seed", range(40))
def test_edits_at_any_moment_leave_no_dead_end(seed):
    state, random = varied(seed), Random(seed)
    for count in range(5000):
        if not (steps := open_steps(state)):
            break
        step = random.choice(steps)
        assert say(prompt(state, step)) and say(rule_text(state, step))
        assert sensible(state, step) in (None, *options(state, step))
        if count < 200 and random.random() < 0.25:
            try:
                outcome = play(state, any_edit(state, random), RandomDice(random))
            except Refusal:
                continue
        else:
            outcome = play(state, choose(state, step, random), RandomDice(random), step=step)
        state = outcome.state
        assert all(say(line.message) for line in outcome.lines)
        assert not list(broken_invariants(state))
    assert state.clock.over and not state.to_come
