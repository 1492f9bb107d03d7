"""Answering decisions from code, in names and hex labels. A campaign and a seat both have these methods."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec import structs

from campaign_kit.errors import CampaignError, refusals_as_errors
from campaign_kit.keeper import OpenDecision
from campaign_kit.keeper.lookup import (
    army_among,
    hero_among,
    hex_named,
    mapping,
    margin_of,
    members_among,
    person,
    player_id,
    scores_of,
    several,
)
from campaign_kit.rules.badlands.actions import (
    AcceptSuggestions,
    Build,
    Challenge,
    Claim,
    GiveItem,
    Move,
    NameHero,
    NameRegiment,
    Ransom,
    Seize,
    StandOff,
    Stay,
)
from campaign_kit.rules.core import actions
from campaign_kit.rules.core.actions import Action
from campaign_kit.rules.core.agenda import who
from campaign_kit.rules.core.edits.battles import ChangeBattle
from campaign_kit.rules.core.margins import check_grade
from campaign_kit.rules.core.own import among
from campaign_kit.rules.core.records import Building
from campaign_kit.rules.core.state import State
from campaign_kit.rules.core.subjects import battle_of

from .choosing import CHOICES, about, labels, options_named
from .decision import Decision
from .handles import Battle, Roll, rolls_in
from .rosters import Source, import_all, import_one
from .voiced import Voiced

BattleRef = Battle | int | str | tuple[str, ...]


class Commands(Voiced):
    """An army is its name ("Ann II") or its hex. A battle is its number, or one or more of its players.

    Nothing is guessed: words that fit two open decisions, or two armies, are refused.
    """

    def do(self, action: Action, dice: Iterable[int] | None = None, reason: str = "") -> None:
        """Carry out an action and save it, or raise CampaignError. `dice` are faces thrown at the table."""
        state, place = self._actor.keeper.state, getattr(action, "hex", None)
        if state.is_drawn and isinstance(place, str) and place not in state.hexes:
            action = structs.replace(action, hex=hex_named(state, place))
        self._actor.do(action, dice, reason)

    def import_roster(self, army: str, file: Source) -> list[str]:
        """Give an army, such as "Ann I", the list in this file or frame. Returns warnings and flagged units.

        Of a table like `frames["rosters"]`, only that army's rows are taken.
        """
        return import_one(self._actor, army, file)

    def import_rosters(self, frame: Source) -> list[str]:
        """Make each army in a table like `frames["rosters"]` as it is given there, in one action.

        It is a polars or pandas frame, or a Parquet, CSV or .xlsx file. Returns warnings and flagged units.
        """
        return import_all(self._actor, frame)

    @property
    def system(self) -> str:
        """The game, as `Campaign.create` names it."""
        return self._actor.keeper.state.about.system

    @property
    def pending(self) -> list[Decision]:
        """The open decisions; on a seat, those that it may answer. Empty when the campaign is over."""
        return [Decision(decision, self._actor.keeper.language) for decision in self._actor.pending]

    def roll(self, dice: Iterable[int] | None = None, *, player: str | None = None) -> Roll:
        """Make the next roll, or `player`'s next. `dice` are faces thrown at the table."""
        waiting = self._open(actions.RollDice, player)
        if dice is not None and len({each.step.player for each in waiting}) > 1:
            raise _which(waiting, "player")
        return self._rolled(waiting[0].address(actions.RollDice()), dice)[0]

    def roll_all(self) -> list[Roll]:
        """Make the rest of this phase's rolls (a seat, its own), until only choices are left."""
        return self._rolled(self._open(actions.RollDice)[0].address(actions.RollForEveryone()), None)

    def reroll(self, *, player: str | None = None) -> None:
        """Give up a result that may be rolled again. `choose` keeps it."""
        self._answer(actions.Reroll(), player)

    def choose(self, what: str | int | Battle, *, player: str | None = None) -> None:
        """Pick a hex, army, player, hero or unit by name, a battle, or a table's result by roll or name."""
        waiting = self._open(CHOICES, player)
        fitting = [each for each in waiting if options_named(each, what)]
        if not fitting and len(waiting) == 1 and isinstance(waiting[0].options[0], actions.ChooseHex):
            return self.do(waiting[0].address(actions.ChooseHex(hex_named(waiting[0].state, what))))
        if not fitting:
            raise CampaignError("command.no_such_option", name=str(what)[:100], options=labels(waiting))
        decision = _only(fitting, "player")
        found = options_named(decision, what)
        if len(found) > 1:
            raise CampaignError("command.which_option", options=labels([decision], found))
        return self.do(found[0])

    def introduce(
        self,
        player: str | None = None,
        *,
        ally: str | None = None,
        enemy: str | None = None,
        heroes: Sequence[str] | Mapping[str, str] = (),
    ) -> None:
        """Name an ally, an enemy and the leaders (names, or names with stories). The rest is as suggested."""
        decision = _only(self._open(actions.Introduce, player), "player")
        state, offer = decision.state, decision.options[0]
        assert isinstance(offer, actions.Introduce)
        friend = offer.ally if ally is None else player_id(state, ally)
        foe = offer.enemy if enemy is None else player_id(state, enemy)
        if friend == foe:  # a suggestion gives way to what was asked for
            friend, foe = (offer.enemy if ally is None else friend), (offer.ally if enemy is None else foe)
        named = list(heroes.items()) if isinstance(heroes, Mapping) else [(n, "") for n in several(heroes)]
        if len(named) > len(offer.heroes):
            raise CampaignError("command.too_many_leaders", count=len(offer.heroes))
        self.do(structs.replace(offer, ally=friend, enemy=foe, heroes=tuple(named)))

    def move(self, army: str, to: str, *, tunnel: bool = False) -> None:
        """`campaign.move("C3", "E5")`. Of several armies on one hex, name the one that goes."""
        decision, key = self._with_army(Move, army)
        self.do(decision.address(Move(key, hex_named(decision.state, to), tunnel)))

    def stay(self, *, player: str | None = None) -> None:
        """The armies that have not yet moved, or made an expedition, do nothing."""
        self._answer(Stay(), player)

    def challenge(
        self, opponent: str, at: str | None = None, *, army: str | None = None, for_ally: bool = False
    ) -> None:
        """`at` and `army` are needed only where there is a choice. `for_ally` takes up an ally's quarrel."""
        decision = _only(self._open(Challenge), "player")
        state = decision.state
        other, place = player_id(state, opponent), at and hex_named(state, at)
        key = army and army_among(state, army, [each.id for each in state.in_field(who(decision.step))])
        offered = [
            each
            for each in decision.options
            if isinstance(each, Challenge)
            and (each.opponent, each.for_ally) == (other, for_ally)
            and (not key or key == each.army or (each.army is None and each.hex == state.armies[key].hex))
        ]
        there = [each for each in offered if each.hex == place]
        # A quarrel that must be fought is meant before an open challenge to the same player.
        fitting = [each for each in there or offered if each.army is None] or there or offered
        if len(fitting) > 1:
            raise CampaignError("command.which_challenge", options=labels([decision], fitting))
        anywhere = next(iter(state.hexes))  # the rules then say why this opponent will not do
        meant = fitting[0] if fitting else Challenge(other, anywhere, key or None, for_ally)
        self.do(decision.address(structs.replace(meant, hex=place or meant.hex)))

    def decline(self) -> None:
        """Issue no challenge."""
        decision = _only(self._open(Challenge), "player")
        if not any(isinstance(each, actions.Pass) for each in decision.options):
            raise CampaignError("refusal.bound_to_challenge", options=labels([decision]))
        self.do(decision.address(actions.Pass()))

    def agree(self, points: int, *, battle: BattleRef | None = None, storm: bool = False) -> None:
        """Settle a battle's size, or where the club has a usual size, change it for this battle."""
        sized = self._of_usual_size(battle)
        decision = _only(self._own_first(sized or self._of_battle(actions.Agree, battle)), "battle")
        state = decision.state
        if not sized:
            return self.do(
                decision.address(actions.Agree(points, storm, members_among(state, _names_in(battle))))
            )
        if storm and not state.system.storms(state, state.turn):
            raise CampaignError("refusal.no_storm")
        return self.do(ChangeBattle(battle_of(state, decision.step).id, points, storm))

    def report(
        self,
        winner: str | None = None,
        *,
        draw: bool = False,
        battle: BattleRef | None = None,
        heroes_lost: Iterable[str] = (),
        duels_lost: Iterable[str] = (),
        forfeit: bool = False,
        story: str = "",
        scores: Mapping[str, int] | None = None,
        grade: str | None = None,
    ) -> None:
        """A battle's result: a `winner`, or `draw=True`. Heroes are given by name, and `scores` by player.

        With no scores, `grade` names the win's row in the table of margins.
        A member's name stands for his empire, and says that the game was his.
        """
        if (winner is None) != draw:
            raise CampaignError("command.winner_or_draw")
        waiting = self._of_battle(actions.Report, battle)
        state, scored = waiting[0].state, tuple(mapping({} if scores is None else scores))
        won = None if winner is None else person(state, winner)[0]
        if winner is not None and not (waiting := about(waiting, winner)):
            raise CampaignError("refusal.winner_not_in_battle")
        decision = _only(self._own_first(about(waiting, scored) or waiting), "battle")
        members = members_among(state, [*_names_in(battle), *_names_in(winner), *scored])
        present = [hero for side in battle_of(state, decision.step).sides for hero in side.heroes]
        lost, duels = (
            tuple(hero_among(state, name, present) for name in several(names))
            for names in (heroes_lost, duels_lost)
        )
        margin = 0 if grade is None else margin_of(state, grade)
        report = actions.Report(won, forfeit, lost, duels, story=story, margin=margin, members=members)
        report = structs.replace(report, scores=scores_of(state, scores or {}))
        self.do(decision.address(report))
        if grade is not None:
            _warn_of_grade(self._actor.keeper.state, battle_of(state, decision.step).id, margin)

    def claim(self, army: str) -> None:
        """Take the unowned hex that this army stands on."""
        decision, key = self._with_army(Claim, army)
        self.do(decision.address(Claim(key)))

    def seize(self, army: str) -> None:
        """Try to take the hex that this army stands on from its owner."""
        decision, key = self._with_army(Seize, army)
        self.do(decision.address(Seize(key)))

    def build(self, army: str, building: Building) -> None:
        """Put up a "fortress", "mine", "tower" or "city" where this army stands."""
        known = self._actor.keeper.state.buildings
        if not (name := among(str(building), known)):
            raise CampaignError("command.no_such_building", name=str(building)[:40], known=known[1:])
        decision, key = self._with_army(Build, army)
        self.do(decision.address(Build(key, name)))

    def stand_off(self, army: str, against: str | None = None) -> None:
        """Face down another player's army on the same hex."""
        decision, key = self._with_army(StandOff, army)
        state = decision.state
        foes = [each.against for each in decision.options if type(each) is StandOff and each.army == key]
        other = army_among(state, against or state.armies[key].hex or "", foes)
        self.do(decision.address(StandOff(key, other)))

    def accept_suggestions(self) -> None:
        """Each army makes the expedition that is suggested for it."""
        self._answer(AcceptSuggestions(), None)

    def ransom(self, relics: int) -> None:
        """Pay so many relics, or 0, before the roll to keep a hex."""
        self._answer(Ransom(relics), None)

    def give_item(self, hero: str | None, name: str = "", *, player: str | None = None) -> None:
        """Name a found item and give it to a hero, or with None to nobody yet."""
        decision = _only(self._open(GiveItem, player), "player")
        bearers = [each.hero for each in decision.options if type(each) is GiveItem and each.hero]
        bearer = None if hero is None else hero_among(decision.state, hero, bearers)
        self.do(decision.address(GiveItem(bearer, name)))

    def name_hero(self, name: str, story: str = "", *, player: str | None = None) -> None:
        """Name a dead hero's successor."""
        self._answer(NameHero(name, story), player)

    def name_regiment(self, title: str, unit: str | None = None, *, player: str | None = None) -> None:
        """Give a unit a name of its own. With no `unit`, a new line is added to the roster."""
        decision = _only(self._open(NameRegiment, player), "player")
        found: Sequence[Any] = [NameRegiment(None, title)]
        if unit is not None and not (found := options_named(decision, unit)):
            raise CampaignError("command.no_such_option", name=str(unit)[:100], options=labels([decision]))
        if len(found) > 1:
            raise CampaignError("command.which_option", options=labels([decision], found))
        self.do(decision.address(NameRegiment(found[0].unit, title)))

    def _open(self, kinds: type | tuple[type, ...], player: str | None = None) -> list[OpenDecision]:
        """Decisions that take such an action: the seat's own, or else others', for `do` to refuse."""
        everyones = self._actor.keeper.pending
        if not everyones:
            raise CampaignError("refusal.campaign_over")
        key = player and player_id(everyones[0].state, player)
        theirs = [each for each in everyones if not key or key in each.players]
        fitting = [each for each in theirs if any(isinstance(option, kinds) for option in each.options)]
        if not fitting:
            raise CampaignError("refusal.not_now", now=(theirs or everyones)[0].prompt)
        own = self._actor.pending
        return [each for each in fitting if each in own] or fitting

    def _answer(self, action: Action, player: str | None) -> None:
        self.do(_only(self._open(type(action), player), "player").address(action))

    def _with_army(self, kind: type, army: str) -> tuple[OpenDecision, int]:
        """The decision in which this army may act, and the army's id."""
        waiting = self._open(kind)
        decisions = {key: each for each in waiting for key in each.step.armies}
        # Which of a player's armies on one hex claims, seizes or builds makes no difference.
        alike = kind in (Claim, Seize, Build)
        able = [getattr(o, "army", 0) for each in waiting for o in each.options if type(o) is kind]
        key = army_among(waiting[0].state, army, list(decisions), preferred=able if alike else ())
        return decisions[key], key

    def _of_battle(self, kind: type, battle: BattleRef | None) -> list[OpenDecision]:
        waiting = self._open(kind)
        if fitting := (waiting if battle is None else about(waiting, battle)):
            return fitting
        raise CampaignError("command.no_such_battle", open=tuple(each.prompt for each in waiting))

    def _own_first(self, waiting: list[OpenDecision]) -> list[OpenDecision]:
        """Of his team's battles, a member means his own."""
        member = waiting[0].state.members.get(self._actor.member or 0)
        return (member and about(waiting, member.name)) or waiting

    def _of_usual_size(self, battle: BattleRef | None) -> list[OpenDecision]:
        """The battles that needed no agreeing. Those that nobody has resized are meant first."""
        pending, state = self._actor.pending or self._actor.keeper.pending, self._actor.keeper.state
        waiting = [each for each in pending if each.step.battle and not battle_of(state, each.step).settled]
        if not waiting or state.usual_size() is None:
            return []
        waiting = waiting if battle is None else about(waiting, battle)
        return [each for each in waiting if battle_of(state, each.step).usual] or waiting

    def _rolled(self, action: Action, dice: Iterable[int] | None) -> list[Roll]:
        keeper = self._actor.keeper
        return rolls_in([self._actor.do(action, dice)], frozenset(), keeper.language, keeper.state)


def _names_in(battle: object) -> list[str]:
    return [each for each in several(battle) if isinstance(each, str)]


def _only(decisions: list[OpenDecision], keyword: str) -> OpenDecision:
    """One player's decisions of one kind are answered in order; battles must be told apart."""
    if len({each.step.player if keyword == "player" else each for each in decisions}) > 1:
        raise _which(decisions, keyword)
    return decisions[0]


def _which(decisions: list[OpenDecision], keyword: str) -> CampaignError:
    return CampaignError(f"command.which_{keyword}", open=tuple(each.prompt for each in decisions))


def _warn_of_grade(state: State, battle: int, margin: int) -> None:
    """It is no error, since programs have always been allowed to pass one."""
    try:
        with refusals_as_errors():
            check_grade(state, state.battles[battle], margin)
    except CampaignError as error:
        warnings.warn(str(error), stacklevel=4)  # past the command and its wrapper
