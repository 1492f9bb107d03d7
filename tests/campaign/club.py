"""A club's campaign, set up with the organiser's own powers."""

import polars as pl

from campaign_kit.keeper.new import create_store
from campaign_kit.words import say
from tests.helpers import campaign_in, store_of

CAPITALS = ("B2", "F2", "J2", "N2", "B7", "F7", "J7", "N7")
NAMES = ("Ann", "Boris", "Clara", "Dmitri", "Eve", "Felix", "Greta", "Hugo")


def club(folder, players=3, turn=1, phase="citadel", **house_rules):
    """Empires far apart on open ground, with no racial bonus, no mines, and all armies at the capital."""
    entrants = dict.fromkeys(NAMES[:players], "Dwarfs")
    campaign = campaign_in(create_store(folder, entrants, seed=1, house_rules=house_rules, durable=False))
    organiser = campaign.organiser
    organiser.new_map(16, 10, seed=1)
    organiser.set_hex(list(campaign.state.hexes), terrain="plains", impassable=False)
    for name, capital in zip(NAMES[:players], CAPITALS, strict=False):
        organiser.set_capital(name, capital)
        for number in (1, 2, 3):
            organiser.place_army(f"{name} {number}", capital)
    organiser.set_citadel("H5")
    organiser.go_to(turn, phase)
    return campaign


def rows(campaign, table, *columns, **where):
    frame = campaign.frames[table]
    return frame.filter(*(pl.col(key) == value for key, value in where.items()), True).select(columns).rows()


def cell(campaign, table, column, **where):
    ((value,),) = rows(campaign, table, column, **where)
    return value


def log(campaign, since=0):
    return [say(line.message) for entry in store_of(campaign).entries[since:] for line in entry.lines]


def prompts(campaign):
    return [decision.prompt for decision in campaign.pending]


def clock(campaign):
    return campaign.state.turn, campaign.state.clock.phase


def play_until(campaign, stop):
    """Takes the first option of each decision."""
    for _ in range(3000):
        if stop():
            return
        campaign.do(campaign.pending[0].options[0])
    raise AssertionError("It never came")


def quiet_tables(campaign):
    """So that no roll but a mine's changes anything."""
    for table, rolls in (("events", "11 to 66"), ("victor", "1 to 6"), ("loser", "1 to 6")):
        campaign.organiser.set_row(table, rolls, name=f"Nothing ({table})")
