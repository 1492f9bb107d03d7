"""A position set out by hand on the pure engine, and played with fixed dice and the words on the buttons.

The map is plains from A1 to L9. Each empire is a capital and its six neighbours, with all three armies
in the capital and no other building, so the players act in this order:

    Ann     B2: A2 A3 B1 B3 C2 C3    Boris F2: E2 E3 F1 F3 G2 G3    Clara J2: I2 I3 J1 J3 K2 K3
    Dmitri  B6: A6 A7 B5 B7 C6 C7

D2 is unowned, and borders both Ann (C2, C3) and Boris (E2, E3). The Citadel is over H7.
"""

from contextlib import contextmanager

import pytest

from campaign_kit.rules.badlands.house_rules import BadlandsRules
from campaign_kit.rules.core import turns
from campaign_kit.rules.core.actions import Agree, Report, RollDice, Skip
from campaign_kit.rules.core.agenda import open_steps, options
from campaign_kit.rules.core.dice import TableDice
from campaign_kit.rules.core.draft import Draft
from campaign_kit.rules.core.engine import conclude, play
from campaign_kit.rules.core.forces import bearing_on, forces
from campaign_kit.rules.core.hexes import label
from campaign_kit.rules.core.messages import Refusal, Text
from campaign_kit.rules.core.players import enrol
from campaign_kit.rules.core.records import Clock, Hex, Item, Lasting, Unit
from campaign_kit.rules.core.setup import found_capital
from campaign_kit.rules.core.state import State
from campaign_kit.rules.core.tables import ROLLS, Note, Row, Table
from campaign_kit.rules.core.vocabulary import parse_effects
from campaign_kit.storage.table_files import shipped_tables
from campaign_kit.words import say
from tests.rules.invariants import broken_invariants

CAPITALS = {"Ann": "B2", "Boris": "F2", "Clara": "J2", "Dmitri": "B6"}
SPRING, SUMMER, AUTUMN, WINTER = 2, 5, 8, 11  # the middle turn of each


def plains(columns=12, rows=9):
    names = (label(column, row) for column in range(columns) for row in range(rows))
    return {name: Hex(name) for name in names}


@contextmanager
def refused(key):
    with pytest.raises(Refusal) as refusal:
        yield
    assert refusal.value.message.key == f"refusal.{key}"
    assert say(refusal.value.message, "en") != say(refusal.value.message, "ru")


class War:
    """Players go by name, and armies and their leaders by names such as "Ann II"."""

    def __init__(self, players=2, turn=SPRING, races=None, **house_rules):
        self.lines = []
        self.state = State(
            hexes=plains(),
            tables=shipped_tables(),
            rules=BadlandsRules().changed(**house_rules),
            clock=Clock(turn, citadel="H7"),
        )
        with self.editing() as draft:
            for name, capital in list(CAPITALS.items())[:players]:
                player = enrol(draft, name, (races or {}).get(name, "Dwarfs"))
                found_capital(draft, player.id, capital)
                for army in draft.armies_of(player.id):
                    draft.edit(army, hex=capital)

    # Setting out

    @contextmanager
    def editing(self):
        draft = Draft(self.state, TableDice(()))
        yield draft
        self.state = draft.finish()

    def change(self, record, **changes):
        with self.editing() as draft:
            draft.edit(record, **changes)
        return self

    def place(self, armies):
        """An army placed at None is removed."""
        for name, where in armies.items():
            self.change(self.army(name), hex=where, removed=where is None)
        return self

    def land(self, name, owner, building=None):
        return self.change(self.hex(name), owner=self.id(owner), building=building)

    def set(self, name, relics=0, ally=None, enemy=None):
        return self.change(self.player(name), relics=relics, ally=self.id(ally), enemy=self.id(enemy))

    def allies(self, one, other):
        return self.set(one, ally=other).set(other, ally=one)

    def grant(self, name, cell):
        """An effect that the player rolled earlier this turn."""
        (effect,) = parse_effects(cell, "events")
        until = "battle" if effect.name in ("battle_note", "outnumber") else "turn"
        with self.editing() as draft:
            draft.put(Lasting(draft.new_id(), effect, Note(Text(cell)), until, draft.turn, self.id(name)))
        return self

    def enlist(self, army, name, **details):
        with self.editing() as draft:
            draft.put(Unit(draft.new_id(), self.army(army).id, name, **details))
        return self

    def arm(self, army, worth):
        hero = self.hero(army)
        with self.editing() as draft:
            draft.put(Item(draft.new_id(), hero.player, "Sword", worth, draft.turn, hero.id))
        return self

    def rewrite(self, table, cell):
        """A club's table, in which every roll has these effects."""
        row = Row(Text("Our row"), Text("Our text."), parse_effects(cell, table), rolls=ROLLS[table])
        with self.editing() as draft:
            draft.put(Table(table, (row,)))
        return self

    def begin(self, phase):
        """Start a phase of this turn, whatever was open."""
        draft = Draft(self.state, TableDice(()))
        for step in list(draft.steps.values()):
            draft.drop(step)
        turns.begin(draft, phase)
        return self._reach(conclude(draft))

    # Playing

    def do(self, action, *dice, step=None):
        return self._reach(play(self.state, action, TableDice(dice), step=step))

    def roll(self, *dice, of=None, by=None):
        return self.do(RollDice(), *dice, step=self.step(of, by))

    def choose(self, *labels):
        for wanted in labels:
            buttons = {
                say(option.label(self.state, step)): (option, step)
                for step in reversed(open_steps(self.state))
                for option in options(self.state, step)
            }
            assert wanted in buttons, (self.asked, list(buttons))
            option, step = buttons[wanted]
            self.do(option, step=step)
        return self

    def skip(self, of=None, by=None):
        return self.do(Skip(), step=self.step(of, by))

    def skip_to(self, stop):
        """Skip decisions until one of this kind or phase is open."""
        while not any(stop in (step.kind, step.phase) for step in open_steps(self.state)):
            self.skip()
        return self

    def finish_turn(self):
        turn = self.state.turn
        while self.state.turn == turn and not self.state.clock.over:
            self.skip()
        return self

    def event(self, roll):
        """Ann, who must be the smallest, rolls this event."""
        return self.begin("events").roll(*divmod(roll, 10), of="event", by="Ann")

    def clash(self, where="D2"):
        """Ann I and Boris I meet, nobody else challenges, and the battle's size is to be agreed."""
        return self.place({"Ann I": where, "Boris I": where}).begin("challenges").skip_to("agree")

    def report(self, winner, *, challenger=None, lost=(), duels=(), forfeit=False):
        """Agree 2,000 points, if that is still to do, and enter the result."""
        if ("agree", challenger or self.asked[1]) in self.open:
            self.do(Agree(2000), step=self.step("agree", challenger))
        heroes_lost, duels_lost = (tuple(self.hero(army).id for army in each) for each in (lost, duels))
        report = Report(self.id(winner), forfeit, heroes_lost, duels_lost)
        return self.do(report, step=self.step("report", challenger))

    def rout(self, die):
        """Roll for the beaten army, and pass over the victor's and loser's tables."""
        return self.roll(die, of="rout").skip("victor").skip("loser")

    def _reach(self, outcome):
        self.state = outcome.state
        self.lines += outcome.lines
        assert not list(broken_invariants(self.state))
        return self

    # Looking

    def step(self, kind=None, player=None):
        steps = [each for each in open_steps(self.state) if kind in (None, each.kind)]
        steps = [each for each in steps if player in (None, self.state.name(each.player))]
        assert steps, f"No {kind} for {player} among {self.open}"
        return steps[0]

    @property
    def open(self):
        return [(step.kind, self.state.name(step.player)) for step in open_steps(self.state)]

    @property
    def asked(self):
        return self.open[0]

    @property
    def offered(self):
        step = self.step()
        return [say(option.label(self.state, step)) for option in options(self.state, step)]

    @property
    def log(self):
        return [say(line.message) for line in self.lines]

    def logged(self, key):
        return [line.message.values for line in self.lines if line.message.key == key]

    def id(self, name):
        return name and self.player(name).id

    def player(self, name):
        return next(each for each in self.state.players.values() if each.name == name)

    def army(self, name):
        return next(each for each in self.state.armies.values() if self.state.army_name(each.id) == name)

    def hero(self, army):
        return self.state.heroes[self.army(army).hero]

    def hex(self, name):
        return self.state.hexes[name]

    def holding(self, name):
        return self.state.name(self.hex(name).owner) or None, self.hex(name).building

    def battle(self, number=1):
        return next(each for each in self.state.battles.values() if each.number == number)

    @property
    def battles(self):
        """(challenger, opponent, hex) in the order declared."""
        return [(*map(self.state.name, each.players), each.hex) for each in self.state.battles.values()]

    def armies_in(self, number=1):
        return [side.army and self.state.army_name(side.army) for side in self.battle(number).sides]

    def fielded(self, number=1, agreed=2000):
        return [force.fielded for force in forces(self.state, self.battle(number), agreed)]

    def effects_in(self, number, name):
        battle = self.battle(number)
        return [say(each.source.name) for each in bearing_on(self.state, battle, battle.side(self.id(name)))]

    @property
    def winners(self):
        return [self.state.name(player) for player in self.state.clock.winners]
