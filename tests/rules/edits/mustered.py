"""Positions with rosters, for the tests of rosters, cards and battle sheets."""

from campaign_kit.rosters.matching import matched
from campaign_kit.rules.badlands.edits.heroes import MakeRegiment, TieHero
from campaign_kit.rules.core.comparison import unit_name
from campaign_kit.rules.core.edits.rosters import ImportRoster
from campaign_kit.rules.core.listings import Listing
from campaign_kit.storage.store import Store
from tests.helpers import campaign_in
from tests.rules.scenario import War

THANE = Listing("Thane", 1, 150, "Characters", "Shield, Great weapon")
SMALL = Listing("Warriors", 20, 200, "Core", "Shields, Musician")
LARGE = Listing("Warriors", 30, 300, "Core", "Shields")
CANNON = Listing("Cannon", 1, 120, "Special")
HOSTILE = ("<img src=x onerror=alert(1)>", "=1+1")


class Muster(War):
    """Ann I has its leader, the Thane; Old Guard, a Named Regiment of 20 Warriors; 30 more; and a Cannon."""

    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        self.bring(THANE, SMALL, LARGE, CANNON)
        thane, small, *_ = self.roster()
        self.change(self.hero("Ann I"), name="Grim")
        self.do(TieHero(thane.id, self.hero("Ann I").id)).do(MakeRegiment(small.id, "Old Guard"))

    def bring(self, *listings, army="Ann I", overrule=()):
        listings = matched(self.state, self.army(army).id, listings)
        return self.do(ImportRoster(self.army(army).id, listings, tuple(self.unit(n).id for n in overrule)))

    def roster(self, army="Ann I"):
        return self.state.roster(self.army(army).id)

    def listed(self, army="Ann I"):
        return [(unit_name(self.state, unit), unit.models) for unit in self.roster(army)]

    def unit(self, name):
        return next(unit for unit in self.state.units.values() if unit_name(self.state, unit) == name)

    def blooded(self):
        """Ann I has fought, and Boris still has a roll to make, so the turn goes on."""
        return self.clash().report("Ann")

    def saved(self, folder):
        return campaign_in(Store.create(folder, self.state, self.lines, durable=False))
