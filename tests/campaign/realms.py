"""A campaign in which results buy land, set out on open ground with the organiser's own powers."""

from campaign_kit.keeper.new import create_store
from campaign_kit.rules.core.counters import count_of
from campaign_kit.rules.core.forces import forces
from campaign_kit.words import say
from tests.helpers import campaign_in, keeper_of


def realms(folder, land, system="mighty_empires", gold=None, **house_rules):
    """`land` gives each player's hexes, such as "A1:capital A2 A3:mine:river"."""
    rules = {"placing": "chosen", **house_rules}
    campaign = campaign_in(
        create_store(folder, list(land), seed=1, system=system, house_rules=rules, durable=False)
    )
    organiser = campaign.organiser
    organiser.new_map(16, 10, seed=1)
    organiser.set_hex(
        list(campaign.state.hexes), owner=None, building=None, terrain="plains", impassable=False
    )
    for name, hexes in land.items():
        for place, building, terrain, *_ in ([*each.split(":"), "", ""] for each in hexes.split()):
            organiser.set_hex(place, owner=name, building=building or None, terrain=terrain or "plains")
    for name, amount in (gold or {}).items():
        organiser.add_effect(name, f"counter {amount} gold")
    organiser.set_house_rules(placing="drawn")
    organiser.go_to(1)
    return campaign


def key(campaign, name):
    return next(each.id for each in campaign.state.players.values() if each.name == name)


def holds(campaign, counter):
    return [count_of(campaign.state, player, counter) for player in campaign.state.players]


def sizes(campaign):
    return list(map(campaign.state.size, campaign.state.players))


def fielded(campaign):
    """Each of the turn's battles, as each player's points."""
    state = campaign.state
    return [
        {
            state.name(side.player): force.fielded
            for side, force in zip(each.sides, forces(state, each), strict=True)
        }
        for each in state.battles_of_turn()
    ]


def offered(campaign):
    """The labels of the first decision's options."""
    decision = keeper_of(campaign).pending[0]
    return [say(option.label(decision.state, decision.step)) for option in decision.options]
