"""Whole campaigns of the games in which results buy land, varied by a seed over every house rule."""

from functools import cache
from random import Random

from campaign_kit.rules.conquest.actions import DrawPairs
from campaign_kit.rules.core.actions import Skip
from campaign_kit.rules.core.dice import TableDice
from campaign_kit.rules.core.edits.land import SetHexes
from campaign_kit.rules.core.engine import play
from campaign_kit.rules.core.founding import found
from campaign_kit.rules.core.system import SYSTEMS
from campaign_kit.storage.table_files import shipped_tables

PRESETS = ("conquest", "mighty_empires")
NAMES = ("Ann", "Boris", "Clara", "Dmitri", "Eve", "Felix", "Greta", "Hugo", "Irina", "Jonas", "Katya", "Leo")


def founded(system, players=4, seed=1, hexes=None, **house_rules):
    names = NAMES[:players] if isinstance(players, int) else players
    return found(
        "War",
        [(name, "") for name in names],
        shipped_tables(system),
        system=system,
        rules=SYSTEMS[system].options().changed(**house_rules),
        seed=seed,
        hexes=hexes or seed,
    ).state


@cache
def varied(seed):
    random, system = Random(f"conquest {seed}"), PRESETS[seed % 2]
    choices = SYSTEMS[system].options.declared().choices
    options = {name: random.choice(values) for name, values in choices.items() if random.random() < 0.5}
    numbers = {
        "victory_size": (0, 8, 18), "homeland": (1, 2, 4, 7), "first_gold": (0, 300), "points_kept": (0, 1),
        "leader_bonus": (0, 100), "unplayed_points": (0, 1),
    }  # fmt: skip
    options |= {name: random.choice(values) for name, values in numbers.items()}
    return founded(system, 2 + seed % 7, seed, rounds=random.randint(3, 6), **options)


def samples():
    """Between them they ask every kind of question."""
    rich = {"first_gold": 100, "rounds": 8, "victory_size": 0, "knock_out": "never"}
    return (
        founded("conquest", pairing="open", rounds=1),
        founded("conquest", 5, rounds=3),
        unplayed(),
        play(small := founded("conquest", 2), SetHexes(tuple(small.hexes), None), TableDice(())).state,
        founded("mighty_empires", 7, order_ties="dice", **rich),
        founded("mighty_empires", 5, gold_paid="each", homeland=7, **rich),
    )


def unplayed():
    """A round that went on without its one battle."""
    state = founded("conquest", 2, unplayed="dice")
    for action in (DrawPairs(), Skip()):
        state = play(state, action, TableDice(())).state
    return state
