"""The post that runs the campaign between club nights: what is due, from whom and by when."""

from collections.abc import Iterator

from campaign_kit.replies.writing import for_chat
from campaign_kit.rules.core import agenda
from campaign_kit.rules.core.actions import battle_label
from campaign_kit.rules.core.dates import when
from campaign_kit.rules.core.forces import bonuses_of, forces
from campaign_kit.rules.core.league import Alliance, League, record_words
from campaign_kit.rules.core.messages import Message, Text
from campaign_kit.rules.core.own_tables import drawn_words
from campaign_kit.rules.core.records import Battle, Deed, Force, Score, Side
from campaign_kit.rules.core.state import State
from campaign_kit.rules.core.tables import Note, own_title
from campaign_kit.rules.core.vocabulary import VOCABULARY
from campaign_kit.words import say, voice_of

from .battle_sheet import as_battles_open
from .phrases import capitalised, day, mine_result, outcome
from .post_styles import STYLES, Item, Post, Section, written


def status_post(state: State, language: str, style: str) -> str:
    """`style` is one of STYLES."""
    post = written(_Writer(state, language).post(), STYLES[style])
    return for_chat(post) if style == "txt" else post


class _Writer:
    def __init__(self, state: State, language: str) -> None:
        self.state, self.language, self.voice = state, language, voice_of(state, language)
        self.league = League(state)
        self.steps = agenda.open_steps(state)
        sources = {"event": ("events", "picks"), "mine": ("mines", "revenue")}
        kinds = ["own_table", *(kind for kind, parts in sources.items() if any(map(state.has, parts)))]
        rolls = [deed for deed in state.deeds.values() if deed.kind in kinds and deed.source]
        turns = {deed.turn for deed in rolls}
        # Until a turn has rolls of its own, the news is still the last turn's.
        self.news_turn = state.turn - (state.turn not in turns and state.turn - 1 in turns)
        self.rolls = [deed for deed in rolls if deed.turn == self.news_turn]

    def say(self, what: Message | Text | str, /, **values: object) -> str:
        return say(what, self.voice, **values)

    def post(self) -> Post:
        state = self.state
        battles = state.battles_of_turn() or [b for b in state.battles.values() if b.turn == state.turn - 1]
        due = [
            battle
            for battle in state.battles.values()
            if not battle.settled and (battle.postponed or battle.turn) <= state.turn
        ]
        settled = [battle for battle in battles if battle.settled]
        ahead = as_battles_open(state) if due else state
        empires = "post.empires" if self.news_turn == state.turn else "post.empires_last_turn"
        sections = [
            Section(self.say("post.to_do"), self._to_do()),
            Section(self.say("post.missing", count=len(due)), [self._pairing(ahead, each) for each in due]),
            Section(
                self.say("post.results", turn=settled[0].turn if settled else 0),
                [Item(self._label(each), self.say(outcome(state, each))) for each in settled],
            ),
            Section(
                self.say(empires, turn=self.news_turn, without=state.without),
                [self._empire(each) for each in self.league.scores],
            ),
            Section(self.say("teams.alliances"), [self._alliance(each) for each in self.league.alliances]),
            Section(self.say("teams.members"), list(self._members())),
            Section(self.say("post.effects"), [] if state.clock.over else list(self._effects())),
            Section(self.say("post.absent"), list(self._absent())),
        ]
        return Post(f"{state.about.name} — {self.say(when(state))}", list(self._opening()), sections)

    def _opening(self) -> Iterator[Item]:
        state = self.state
        if state.clock.over:
            yield Item(self.say("log.victory", winners=tuple(map(state.name, state.clock.winners))))
            return
        yield Item(self.say("post.phase"), self.say(f"phase.{state.clock.phase}"))
        if state.about.deadline:
            yield Item(self.say("post.deadline"), day(state.about.deadline, self.language))
        names = [name or self.say("game.organiser") for name in agenda.waited_for(state)]
        yield Item(self.say("post.waiting"), ", ".join(names))
        if state.clock.citadel:
            yield Item(f"{self.say('game.citadel')}:", state.clock.citadel)
        if not state.setting_up and (season := state.season()).text:
            yield Item(f"{self.say(season.name)}:", self.say(season.text))

    def _to_do(self) -> list[Item]:
        """Sizes and results that are due stand with their battles."""
        steps = (step for step in self.steps if not agenda.is_battle(step))
        return [Item("", self.say(agenda.prompt(self.state, step))) for step in steps]

    def _label(self, battle: Battle) -> str:
        label = self.say(battle_label(self.state, battle.id))
        return f"{capitalised(label) if battle.kind == 'finale' else label}:"

    def _pairing(self, state: State, battle: Battle) -> Item:
        fielded = forces(state, battle)
        terms = [] if fielded else [self.say("post.unagreed")]
        if points := battle.agreed or state.usual_size(battle.turn):
            terms.append(self.say("game.points", count=points))
        terms += map(self.say, drawn_words(battle))
        if battle.storm:
            terms.append(self.say("post.storm"))
        if battle.postponed:
            terms.append(self.say("absence.carried_over", turn=battle.postponed))
        if battle.planned:
            terms.append(self.say("absence.planned_for", day=day(battle.planned, self.language)))
        pairs = zip(battle.sides, fielded or (None,) * len(battle.sides), strict=True)
        sides = "; ".join(self._side(state, battle, side, force) for side, force in pairs)
        sentences = (", ".join(terms), sides if fielded else self.say("post.armies", sides=sides))
        return Item(self._label(battle), " ".join(f"{each}." for each in sentences if each))

    def _side(self, state: State, battle: Battle, side: Side, force: Force | None) -> str:
        who = self.say("log.garrison_of", player=state.name(side.player))
        if side.army is not None and state.has("armies"):
            who = state.army_name(side.army)
        elif not state.has("armies") or state.before(state.system.bonus_phase):  # they are picked later
            who = state.name(side.player)
        if side.member:
            who = f"{side.member} ({who})"
        if side.stand_in:
            who = self.say("post.stand_in", who=who, stand_in=side.stand_in)
        if force:
            who = self.say("post.fields", who=who, points=force.fielded)
        parts = (*force.bonuses, *force.adjustments) if force else bonuses_of(state, battle, side)
        why = ", ".join(f"{each.points:+} {self.say(each.label)}" for each in parts)
        return f"{who} ({why})" if why else who

    def _empire(self, score: Score) -> Item:
        state, player = self.state, score.player
        race, holdings = self.say(state.race(player)), ", ".join(map(self.say, self.league.holdings(score)))
        parts = [f"({race}) — {holdings}" if race else f"— {holdings}"]
        if (record := self.league.record(player)).played:
            parts.append(self.say(record_words(record)))
        named = ((state.hexes[name].site, state.atlas.called(name)) for name in state.empire(player))
        if sites := [site if site == place else f"{site} ({place})" for site, place in named if site]:
            parts.append(self.say("post.sites", sites=sites))
        if not state.setting_up:
            parts += [
                self._mines(player),
                self._event(player),
                *self._own_rolls(player),
                self._unspent(player),
            ]
        return Item(f"{score.place}. {state.name(player)}", " ".join(f"{part}." for part in parts if part))

    def _alliance(self, alliance: Alliance) -> Item:
        totals = (self.say(column.phrase(alliance.total(column))) for column in self.league.columns)
        names = (self.state.name(each.player) for each in alliance.scores)
        return Item(alliance.name, f"({', '.join(names)}) — {', '.join(totals)}.")

    def _members(self) -> Iterator[Item]:
        for member, race, record in self.league.members():
            about = ", ".join(filter(None, (self.state.name(member.player), self.say(race))))
            games = f" — {self.say(record_words(record))}." if record.played else ""
            yield Item(member.name, f"({about}){games}")

    def _rolled(self, kind: str, player: int) -> list[Deed]:
        return [deed for deed in self.rolls if deed.kind == kind and deed.player == player]

    def _mines(self, player: int) -> str:
        if results := [self.say(mine_result(deed)) for deed in self._rolled("mine", player)]:
            return self.say("post.mines" if results[1:] else "post.mine", results="; ".join(results))
        if not self.state.has("mines"):
            return ""
        return self.say("post.mine_unrolled" if self.state.built(player, "mine") else "post.no_mine")

    def _event(self, player: int) -> str:
        names = [deed.source.name for deed in self._rolled("event", player) if deed.source]
        return self.say("post.event", names=names) if names else ""

    def _own_rolls(self, player: int) -> Iterator[str]:
        for row in (deed.source for deed in self._rolled("own_table", player) if deed.source):
            yield self.say("own_things.drawn", table=own_title(row.table), name=row.name)

    def _unspent(self, player: int) -> str:
        lumps = [
            each.effect.amount
            for each in self.state.lasting.values()
            if (each.effect.name, each.player, each.battle, each.turn)
            == ("points", player, None, self.state.turn)
        ]
        return self.say("post.unspent", lumps=lumps) if lumps else ""

    def _effects(self) -> Iterator[Item]:
        """What players must still bear in mind, each told once. Points stand with their battles."""
        state = self.state
        lasting = (each for each in state.in_force() if each.until != "never")
        found: list[tuple[Note, int | None]] = []
        for each in lasting:
            if phrase := VOCABULARY[each.effect.name].told_as:
                names = {"player": state.name(each.player), "other": state.name(each.other)}
                yield Item(f"{self.say(each.source.name)}:", self.say(phrase, **names))
            elif each.effect.name != "points":
                found.append((each.source, each.player))
        for deed in self.rolls if self.news_turn == state.turn else ():
            # A row with no effect is for the club to carry out.
            if (
                deed.kind == "event"
                and deed.source
                and deed.roll
                and not state.tables["events"].rolled(deed.roll).effects
            ) or (deed.kind == "own_table" and deed.source and deed.turn == state.turn):
                found.append((deed.source, deed.player))
        bearers: dict[Note, list[str]] = {}
        for note, player in dict.fromkeys(found):
            if state.plays(player):
                bearers.setdefault(note, []).append(state.name(player))
        for note, players in bearers.items():
            if note.text:
                yield Item(f"{self.say(note.name)} ({', '.join(players)}):", self.say(note.text))

    def _absent(self) -> Iterator[Item]:
        state = self.state
        for hero in state.heroes.values() if state.has("heroes") else ():
            if hero.status in ("captured", "recovering") and not state.players[hero.player].left:
                key = "held" if hero.captor is not None else hero.status
                why = self.say(f"fate.{key}", captor=state.name(hero.captor), turn=hero.back)
                yield Item(hero.name, f"({state.name(hero.player)}) — {why}")
