"""Whole campaigns, varied by a seed over the number of players, their races and every house rule."""

from functools import cache
from random import Random

from campaign_kit.rules import conquest
from campaign_kit.rules.badlands.house_rules import BadlandsRules
from campaign_kit.rules.core.actions import Skip
from campaign_kit.rules.core.agenda import KINDS, open_steps, options
from campaign_kit.rules.core.dice import RandomDice, TableDice
from campaign_kit.rules.core.draft import Draft
from campaign_kit.rules.core.edits.grants import GrantEffects
from campaign_kit.rules.core.edits.own import SetFeature, SetSizes
from campaign_kit.rules.core.edits.own_tables import AddTable
from campaign_kit.rules.core.edits.post import SendOut
from campaign_kit.rules.core.edits.rolls import RollOnTable
from campaign_kit.rules.core.engine import play
from campaign_kit.rules.core.founding import found
from campaign_kit.rules.core.records import Unit
from campaign_kit.rules.core.vocabulary import parse_effects
from campaign_kit.storage.table_files import shipped_tables
from tests.rules import conquests
from tests.rules.scenario import War

CALENDARS = ((3, 4), (1, 4), (3, 4), (1, 5), (3, 4), (2, 4), (3, 4), (2, 2))  # turns to a season, seasons


PARTS = BadlandsRules.declared().groups["parts"]
CHOICES = {name: among for name, among in BadlandsRules.declared().choices.items() if name not in PARTS}


def founded(seed, players=None, **parts):
    random = Random(f"war {seed}")
    rows = shipped_tables()["races"].rows
    races = [row.name.en for row in rows for _ in range(3 if row.effects else 1)] + ["Our own race"]
    entrants = [(f"Player {number}", random.choice(races)) for number in range(players or 2 + seed % 11)]
    turns, seasons = CALENDARS[seed % len(CALENDARS)]
    rules = BadlandsRules().changed(
        turns_per_season=turns,
        seasons=seasons,
        victory_hexes=random.randint(10, 20),
        **{name: random.choice(values) for name, values in CHOICES.items()},
        **parts,
    )
    return found("War", entrants, shipped_tables(), rules=rules, seed=seed, hexes=seed).state


def at_random(state, seed, skips=0.0):
    """(state, step, outcome) for any legal answer to any open decision, until the campaign is over."""
    random = Random(f"anything {seed}")
    dice = RandomDice(random)
    while steps := open_steps(state):
        step = random.choice(steps)
        action = Skip() if random.random() < skips else random.choice(options(state, step))
        outcome = play(state, action, dice, step=step)
        yield state, step, outcome
        state = outcome.state


@cache
def examples():
    """A real position for each kind of step that needs somebody, and a real line for each log key."""
    positions, lines = rare_positions(), {}
    for seed, start in enumerate(conquests.samples()):
        for state, step, outcome in at_random(start, seed, skips=0.05):
            if KINDS[step.kind].run.__module__.startswith(conquest.__name__):
                positions.setdefault(step.kind, (state, step))
            lines.update({line.message.key: line.message for line in outcome.lines})
    for seed in range(0, 480, 8):  # these have the full calendar
        if seed >= 96 and set(ASKED) <= set(positions):
            break
        for state, step, outcome in at_random(with_rosters(founded(seed, players=6)), seed):
            positions.setdefault(step.kind, (state, step))
            lines.update({line.message.key: line.message for line in outcome.lines})
    return positions, lines


def with_rosters(state):
    draft = Draft(state, TableDice(()))
    for army in state.armies:
        for name in ("Spears", "Bows"):
            draft.put(Unit(draft.new_id(), army, name, 20, 200))
    return draft.finish()


def rare_positions():
    """Those that chance seldom brings, or only an organiser does. A kind that `examples` lacks goes here."""
    heir = War().rewrite("injuries", "hero_dies").clash().report(None, lost=["Ann I"]).roll(1)
    thief = War(3).rewrite("events", "steal_relic").set("Boris", relics=1).set("Clara", relics=1).event(11)
    miner = War().begin("events")
    miner.state = play(
        miner.state, RollOnTable(table="mines", player=miner.id("Ann")), RandomDice(Random(1))
    ).state
    posted = play(War().begin("events").state, SendOut(1, 1), RandomDice(Random(1))).state
    return {
        "rolled_event": (posted, open_steps(posted)[0]),
        "successor": (heir.state, heir.step("successor")),
        "steal_relic": (thief.state, thief.step()),
        "prospect": (miner.state, miner.step("prospect")),
        **own_positions(),
    }


def own_positions():
    state, dice = War().clash().state, RandomDice(Random(1))
    ann, found = next(iter(state.players)), {}
    edits = [SetFeature("buildings", "monument"), SetFeature("marks", "razed"), SetSizes(((1, 500),))]
    edits += [AddTable(when, ("Rain", "Sun"), when=when) for when in ("battle", "player", "turn")]
    edits += [RollOnTable("player (D6)"), RollOnTable("turn (D6)")]
    edits += [
        GrantEffects(ann, parse_effects(cell, "")) for cell in ("gain_building monument", "mark_hex razed")
    ]
    for edit in edits:
        state = play(state, edit, dice).state
    for step in open_steps(state):
        found[step.kind] = state, step
    return found


ASKED = sorted(name for name, kind in KINDS.items() if kind.roll or kind.options)
