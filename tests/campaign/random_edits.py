"""Edits made up at random, for the position at hand. Most make sense and some do not."""

from msgspec import UNSET, structs

from campaign_kit.rules.badlands import BADLANDS
from campaign_kit.rules.badlands.edits import armies, heroes, items, paper  # fmt: skip
from campaign_kit.rules.badlands.edits.fates import (  # fmt: skip
    GrantItem,
    RemoveMark,
    SetHeroStatus,
    SetItemLost,
)
from campaign_kit.rules.badlands.house_rules import BadlandsRules
from campaign_kit.rules.badlands.orders import ArmyOrders, Plan
from campaign_kit.rules.badlands.tasks import TASKS
from campaign_kit.rules.core.actions import Report
from campaign_kit.rules.core.edits import (  # fmt: skip
    battles,
    calendar,
    corrections,
    grants,
    land,
    lateness,
    maps,
    members,
    own,
    own_tables,
    people,
    places,
    post,
    rolls,
    rosters,
    stories,
    tables,
    tasks,
)
from campaign_kit.rules.core.edits.languages import SetLanguage
from campaign_kit.rules.core.edits.sides import Entrant
from campaign_kit.rules.core.hexes import label
from campaign_kit.rules.core.layouts import Layout, layout_of
from campaign_kit.rules.core.listings import Listing
from campaign_kit.rules.core.messages import Text
from campaign_kit.rules.core.own import WHENS
from campaign_kit.rules.core.records import BUILDINGS, TERRAINS
from campaign_kit.rules.core.tables import OWN_DICE, ROLLS, Row
from campaign_kit.rules.core.vocabulary import VOCABULARY, allowed_words, parse_effects
from campaign_kit.storage.table_files import shipped_tables


class RandomEdits:
    def __init__(self, state, random):
        self.state, self.random = state, random

    def one(self, *values):
        return self.random.choice(values)

    def maybe(self, value, otherwise=UNSET):
        return value if self.random.random() < 0.4 else otherwise

    def key(self, collection, wanted=lambda record: True):
        records = getattr(self.state, collection)
        return self.one(*[key for key in records if wanted(records[key])] or [999_999])

    def player(self):
        return self.key("players")

    def hex(self):
        """As often as not, one where something is going on."""
        busy = [each.hex for each in (*self.state.armies.values(), *self.state.steps.values()) if each.hex]
        return self.maybe(self.one(*busy or ["A1"]), self.key("hexes"))

    def hexes(self):
        return self.maybe(self.state.empire(self.player()), (self.hex(), self.hex()))

    def flag(self):
        return self.one(True, False)

    def name(self):
        return f"{self.one('Kai', 'Ёж', '<b>{x}')} {self.random.randrange(999)}"

    def effects(self, place):
        names = [name for name, term in VOCABULARY.items() if term.fits(place)]
        chosen = self.random.sample(names, self.one(1, 2))
        words = [self.maybe(self.one("", *allowed_words(name, place)), "") for name in chosen]
        things = [self.thing(kind) if (kind := VOCABULARY[name].names) else "" for name in chosen]
        return parse_effects("; ".join(map(" ".join, zip(chosen, things, words, strict=True))), place)

    def thing(self, kind):
        return self.one(*self.state.things(kind) or ["nothing"])

    def entrants(self, points=None):
        players = self.random.sample(
            list(self.state.players), min(len(self.state.players), self.one(2, 2, 3, 4))
        )
        return tuple(
            Entrant(key, self.maybe(self.one(0, 1), None), self.maybe(None), points or self.maybe(500, None))
            for key in players
        )

    def battle(self, settled):
        key = self.key("battles", lambda each: each.settled == settled and each.turn >= self.state.turn - 1)
        battle = self.state.battles.get(key)
        return key, self.one(*battle.players) if battle else 0

    def plan(self, army):
        near = self.state.within(army.hex, 2) if army.hex else ()
        to = self.one(None, *[name for name in near if self.state.passable(name)])
        foe = self.maybe(self.one(None, *self.state.opponents(army.player)), None)
        return Plan(to, foe or self.one(None, "anyone"), self.one(*TASKS), self.flag())

    def orders(self, player):
        return [
            ArmyOrders(each.id, self.plan(each), self.plan(each)) for each in self.state.armies_of(player)
        ]

    def paper(self):
        player = self.player()
        plans = {army.id: self.plan(army) for army in self.state.in_field(player)}
        row = paper.PaperRow(
            player,
            dice=self.one(
                None, None, {self.one("events", "movement", "mines"): self.one((3,), (4, 2), (6, 6, 6))}
            ),
            moves=self.maybe({army: plan.to for army, plan in plans.items() if plan.to}, None),
            challenge=self.maybe(self.one(None, self.player())),
            expeditions=self.maybe(dict.fromkeys(plans, self.one("best", "best", "take", "nothing")), None),
        )
        results = tuple(
            paper.PaperResult(
                *each.players[:2], self.maybe(900, None), self.one("win", "draw", "not_played", None)
            )
            for each in self.state.battles_of_turn()
            if not each.settled and self.flag()
        )
        return paper.EnterPaper((row,), results, self.one(True, True, False))

    def row(self):
        table = self.one(*tuple(BADLANDS.tables))
        rolled = (self.one(*ROLLS[table]),) if table in ROLLS else ()
        row = Row(Text(self.name()), effects=self.effects(table), rolls=rolled)
        return tables.SetRow(table, row, None if rolled else self.maybe(0, None))

    def correction(self):
        key, player = self.battle(settled=True)
        verdict = self.one("won", "won", "drawn", "forfeit", "not_played", UNSET)
        present = [hero for side in self.state.battles[key].sides for hero in side.heroes] if player else []
        return corrections.CorrectBattle(
            key,
            verdict,
            player if verdict in ("won", "forfeit") else None,
            self.maybe(1500),
            self.maybe({player: 1234}),
            self.one(UNSET, UNSET, (), tuple(present[:1])),
            roll=self.flag(),
        )

    def grant(self):
        until, player = self.one("once", "once", "turn", "season", "never"), self.player()
        hero = self.maybe(self.key("heroes", lambda each: each.player == player), None)
        place = "races" if until != "once" else "injuries" if hero else "events"
        return grants.GrantEffects(player, self.effects(place), self.maybe("Gift", ""), "", until, hero)

    def leader(self):
        if (hero := self.state.heroes.get(self.key("heroes"))) is None:
            return armies.SetLeader(self.key("armies"), None)
        return armies.SetLeader(
            self.key("armies", lambda a: a.player == hero.player), self.one(hero.id, hero.id, None)
        )

    def retirement(self):
        lands = self.one("kept", "freed", "given")
        return people.RetirePlayer(
            self.player(), lands, self.player() if lands == "given" else None, self.flag()
        )

    def house_rule(self):
        name = self.one(*BadlandsRules.declared().choices)
        numbers = {self.one("turns_per_season", "seasons"): self.one(1, 2, 3)}
        return calendar.SetHouseRules(
            self.one({name: self.one(*BadlandsRules.declared().choices[name])}, numbers)
        )

    def listing(self):
        return Listing(self.one("Spears", "Bows", "Lord"), self.one(1, 20), self.one(0, 99.5, 1500))

    def roster_makers(self):
        w, state = self, self.state
        fighting = [side.army for each in state.battles_of_turn() for side in each.sides if side.army]
        army = w.one(*fighting, w.key("armies"))
        unit, named = (
            w.key("units", lambda u: not u.named),
            w.maybe(w.key("units"), w.key("units", lambda u: u.named)),
        )
        home = state.units[unit].army if unit in state.units else army
        item = w.key("items", lambda each: not each.lost)

        def sister():
            player = state.armies[state.units[named].army].player if named in state.units else None
            return w.key("armies", lambda each: each.player == player)

        def bearer():
            player = state.items[item].player if item in state.items else None
            return w.maybe(None, w.key("heroes", lambda each: each.player == player))

        return {
            rosters.AddUnit: lambda: rosters.AddUnit(army, w.listing()),
            rosters.EditUnit: lambda: rosters.EditUnit(
                named, *w.one(("models", 7), ("points", 0), ("title", w.name()), ("story", "Once"))
            ),
            rosters.RemoveUnit: lambda: rosters.RemoveUnit(named),
            rosters.ShiftUnit: lambda: rosters.ShiftUnit(named, w.one(-2, 1)),
            rosters.TransferUnit: lambda: rosters.TransferUnit(named, sister()),
            rosters.ImportRoster: lambda: rosters.ImportRoster(
                army,
                tuple(w.listing() for _ in range(w.one(0, 2, 4))),
                w.maybe(tuple(each.id for each in state.roster(army)), ()),
            ),
            rosters.ImportRosters: lambda: rosters.ImportRosters(
                (rosters.ImportRoster(army, tuple(w.listing() for _ in range(w.one(0, 2))), exact=True),),
                w.maybe((rosters.TransferUnit(named, sister()),), ()),
            ),
            heroes.MakeRegiment: lambda: heroes.MakeRegiment(unit, w.name()),
            heroes.MakeHero: lambda: heroes.MakeHero(home, w.name(), unit=w.maybe(unit, None)),
            heroes.TieHero: lambda: heroes.TieHero(unit, w.key("heroes", lambda each: each.army == home)),
            heroes.UnnameUnit: lambda: heroes.UnnameUnit(named),
            heroes.EditHero: lambda: heroes.EditHero(w.key("heroes"), w.one("name", "story"), w.name()),
            heroes.DismissHero: lambda: heroes.DismissHero(w.key("heroes", lambda each: each.rank == "hero")),
            items.NameItem: lambda: items.NameItem(w.key("items"), w.name()),
            items.HandItem: lambda: items.HandItem(item, bearer()),
        }

    def post_makers(self):
        (unsettled, fighter), (settled, loser) = self.battle(settled=False), self.battle(settled=True)
        return {
            post.SendOut: lambda: post.SendOut(1, self.state.last_id * 100),
            post.Release: post.Release,
            post.TakeReport: lambda: post.TakeReport(unsettled, fighter),
            post.SettleReports: lambda: post.SettleReports(unsettled),
            post.PutOff: lambda: post.PutOff(self.key("steps")),
            lateness.PostponeBattle: lambda: lateness.PostponeBattle(unsettled),
            lateness.PlanBattle: lambda: lateness.PlanBattle(unsettled, self.one("", "2027-03-14", "soon")),
            lateness.DisputeResult: lambda: lateness.DisputeResult(settled, loser, self.one("", "I won")),
            lateness.EndDispute: lambda: lateness.EndDispute(settled, self.one(loser, None)),
        }

    def makers(self):
        """One for each kind of edit."""
        w, state = self, self.state
        unsettled, fighter = w.battle(settled=False)
        picture = structs.replace(maps.fitted(state, f"{'0' * 24}.png"), rotation=5.0)
        return {
            land.SetHexes: lambda: land.SetHexes(
                w.hexes(),
                w.maybe(w.one(None, w.player())),
                w.maybe(w.one(None, *BUILDINGS)),
                w.maybe(w.one(*TERRAINS)),
                w.maybe(w.flag()),
                w.maybe(w.flag()),
            ),
            land.PlaceCapital: lambda: land.PlaceCapital(w.player(), w.hex()),
            land.SetSite: lambda: land.SetSite(w.hex(), w.name(), "A note", w.effects("sites")),
            armies.SetCitadel: lambda: armies.SetCitadel(w.one(None, w.hex())),
            maps.AddHexes: lambda: maps.AddHexes((label(w.random.randrange(14), w.random.randrange(12)),)),
            maps.RemoveHexes: lambda: maps.RemoveHexes(w.hexes()),
            maps.ResizeMap: lambda: maps.ResizeMap(w.one("north", "south", "west", "east"), w.one(-1, 1, 2)),
            maps.NewMap: lambda: maps.NewMap(w.random.randrange(9), 9, 7, w.one("rectangle", "hexagon")),
            maps.Redraw: lambda: maps.Redraw(layout_of(state)),
            maps.ReplaceMap: lambda: maps.ReplaceMap(Layout(layout_of(state).plots[3:])),
            places.AddPlace: lambda: places.AddPlace(w.name(), (w.random.randrange(900), 40)),
            places.SetPlace: lambda: places.SetPlace(w.hex(), w.name()),
            places.SetLink: lambda: places.SetLink(w.hex(), w.hex(), w.flag()),
            maps.SetPicture: lambda: maps.SetPicture(w.one(None, picture)),
            armies.PlaceArmy: lambda: armies.PlaceArmy(w.key("armies"), w.one(None, w.hex(), w.hex())),
            armies.RemoveArmy: lambda: armies.RemoveArmy(w.key("armies")),
            armies.RaiseArmy: lambda: armies.RaiseArmy(
                w.player(), w.one(None, w.hex()), w.one("", "Gor"), w.flag()
            ),
            armies.DisbandArmy: lambda: armies.DisbandArmy(w.key("armies")),
            armies.SetLeader: w.leader,
            SetHeroStatus: lambda: SetHeroStatus(
                w.maybe(w.key("heroes", lambda hero: hero.status != "active"), w.key("heroes")),
                w.one("active", "recovering", "captured", "dead"),
                w.one(None, w.player(), w.player()),
            ),
            RemoveMark: lambda: RemoveMark(w.key("deeds", lambda d: d.kind in ("scar", "honour"))),
            GrantItem: lambda: GrantItem(w.player(), 50, w.one("", "Sword")),
            SetItemLost: lambda: SetItemLost(w.key("items"), w.flag()),
            grants.GrantEffects: w.grant,
            grants.RemoveEffect: lambda: grants.RemoveEffect(w.key("lasting")),
            people.AddPlayer: lambda: people.AddPlayer(
                w.name(), w.one("Skaven", "Gnomes"), w.one(None, w.hex())
            ),
            people.SetPlayer: lambda: people.SetPlayer(
                w.player(),
                w.maybe(w.name()),
                w.maybe(w.one("Skaven", "Orcs & Goblins", "Vampire Counts")),
                w.maybe("#102030"),
                w.maybe(3),
                w.maybe(w.player()),
                w.maybe(w.one(None, w.player())),
            ),
            people.RetirePlayer: w.retirement,
            people.ReturnPlayer: lambda: people.ReturnPlayer(
                w.key("players", lambda each: not state.plays(each.id)), w.maybe(w.hex(), None)
            ),
            people.HandOver: lambda: people.HandOver(w.player(), w.name(), w.maybe("Lizardmen", None)),
            people.TransferRelics: lambda: people.TransferRelics(
                w.key("players", lambda p: p.relics), w.player()
            ),
            people.FreePrisoner: lambda: people.FreePrisoner(
                w.key("heroes", lambda h: h.captor), w.one(0, 0, 1)
            ),
            people.WriteNote: lambda: people.WriteNote(w.name()),
            members.AddMember: lambda: members.AddMember(w.player(), w.name(), w.one("", "Skaven")),
            members.SetMember: lambda: members.SetMember(w.key("members"), w.maybe(w.name()), w.maybe("")),
            members.RemoveMember: lambda: members.RemoveMember(w.key("members")),
            members.AssignMember: lambda: members.AssignMember(w.key("battles"), w.key("members")),
            members.SetAlliance: lambda: members.SetAlliance(w.one("North", "South"), (w.player(),)),
            SetLanguage: lambda: SetLanguage(w.player(), w.one("", "ru")),
            calendar.GoTo: lambda: calendar.GoTo(
                max(1, state.turn + w.one(-2, -1, 0, 0, 1, 3)), w.one(*BADLANDS.phase_names)
            ),
            calendar.ClosePhase: lambda: calendar.ClosePhase(state.turn, state.clock.phase, w.flag()),
            calendar.EndCampaign: lambda: calendar.EndCampaign(w.maybe((w.player(),), ())),
            calendar.SetAbout: lambda: calendar.SetAbout(w.maybe(w.name()), w.one("", "1 May")),
            calendar.SetHouseRules: w.house_rule,
            rolls.RollOnTable: lambda: rolls.RollOnTable(
                w.one(*ROLLS, *state.table_names[-2:], "citadel"),
                w.maybe(w.player(), None),
                w.one(None, None, w.key("heroes")),
                now=w.flag(),
            ),
            battles.AddBattle: lambda: battles.AddBattle(
                w.entrants(),
                w.maybe(w.hex(), None),
                w.maybe(1250, None),
                w.flag(),
                w.flag(),
                w.flag(),
                w.maybe(w.effects("victor"), ()),
                w.one(None, None, state.turn + 1),
            ),
            battles.ChangeBattle: lambda: battles.ChangeBattle(
                unsettled,
                w.maybe(w.one(None, 750)),
                w.maybe(w.flag()),
                w.maybe(w.hex()),
                w.maybe(w.flag()),
                w.maybe(w.effects("victor")),
                w.maybe(w.entrants()),
            ),
            battles.SetStandIn: lambda: battles.SetStandIn(unsettled, fighter, w.one("", "Sam")),
            battles.SettleBattle: lambda: battles.SettleBattle(unsettled, Report(fighter, w.flag())),
            battles.CallOffBattle: lambda: battles.CallOffBattle(unsettled),
            stories.AddStory: lambda: stories.AddStory(
                w.battle(settled=True)[0], w.one("", "A rout."), w.one((), ("a.jpg",), ("a.jpg", "b.jpg"))
            ),
            stories.ChangePhoto: lambda: stories.ChangePhoto(
                w.battle(settled=True)[0], "a.jpg", w.one("", "c.jpg")
            ),
            battles.RecordBattle: lambda: battles.RecordBattle(
                w.entrants(900), w.maybe(w.player(), None), w.flag()
            ),
            corrections.CorrectBattle: w.correction,
            tasks.ReturnSpoils: lambda: tasks.ReturnSpoils(w.key("tasks")),
            tasks.TickTask: lambda: tasks.TickTask(w.key("tasks")),
            tables.ReplaceTable: lambda: tables.ReplaceTable(
                shipped_tables()[w.one(*tuple(BADLANDS.tables))], "shipped"
            ),
            tables.SetRow: w.row,
            tables.RemoveRow: lambda: tables.RemoveRow(w.one(*tuple(BADLANDS.tables)), w.one(0, 1, 2)),
            paper.EnterPaper: w.paper,
            paper.GoOnWithPaper: paper.GoOnWithPaper,
            **w.post_makers(),
            **w.roster_makers(),
            **w.own_makers(),
        }

    def own_makers(self):
        w, kind = self, self.one("buildings", "marks")
        table = w.one(*[each.name for each in w.state.own.tables] or ["Nothing"])
        title = w.one("Omens", "Погода", "{x}", "a/b")
        return {
            own.SetCounter: lambda: own.SetCounter(w.name(), w.maybe(w.thing("counters"), None)),
            own.SetFeature: lambda: own.SetFeature(
                kind, w.name(), w.maybe(w.thing(kind), None), w.maybe("gem"), w.maybe(2), w.flag()
            ),
            own.RemoveThing: lambda: own.RemoveThing(kind, w.thing(kind)),
            own.SetCount: lambda: own.SetCount(w.player(), w.thing("counters"), w.one(-5, 20), w.flag()),
            own.MarkHexes: lambda: own.MarkHexes(w.hexes(), w.thing("marks"), w.flag()),
            own.SetNaming: lambda: own.SetNaming("citadel", w.maybe((w.name(),), ())),
            own.SetSizes: lambda: own.SetSizes(w.maybe(((w.state.turn, 500), (9, 1500)), ())),
            own_tables.AddTable: lambda: own_tables.AddTable(
                title, (w.name(), w.name()), w.one(*OWN_DICE), w.one(*WHENS)
            ),
            own_tables.ChangeTable: lambda: own_tables.ChangeTable(table, w.maybe(title), w.one(*WHENS)),
            own_tables.RemoveTable: lambda: own_tables.RemoveTable(table),
        }
