"""The things that a campaign is made of. Ids are permanent; a name is only a label.

These records are the saved format: a new field needs a default, and anything else needs a migration.
"""

from typing import Literal, get_args

from msgspec import Struct

from .messages import Message
from .tables import Note, Row
from .vocabulary import Effect

SETUP = "setup"  # the phase before any game's first turn
DEFAULT_SYSTEM = "badlands"  # the game of a campaign that names none

Terrain = Literal["plains", "hills", "mountains", "forest", "marsh", "wastes", "ruins", "water", "river"]
Building = str  # one of BUILDINGS, or a club's own
Result = Literal["win", "loss", "draw"]
MapKind = Literal["hexes", "squares", "regions", "routes", "territories"]
LookName = Literal["parchment", "stars", "plain"]
Point = tuple[int, int]  # in map units, of which a hex is 100 across
Stroke = tuple[Point, ...]  # a line drawn on a picture; a tap is one point

TERRAINS: tuple[Terrain, ...] = get_args(Terrain)
LOOK_NAMES: tuple[LookName, ...] = get_args(LookName)
DEFAULT_LOOK: LookName = "parchment"
BUILDINGS = ("capital", "city", "fortress", "mine", "tower")
USUAL_RECOVERY = 2  # turns until a wounded hero is back, where the organiser names none
EARLIER = 0  # the turn of what happened on paper, before the campaign was brought in


class Record(Struct, frozen=True, omit_defaults=True, gc=False):
    pass


Part = tuple[float, float, float, float]  # left, top, right and bottom, as shares of a picture


class Picture(Record, frozen=True):
    """A club's own picture under the grid. Lengths are in hex radii, from the grid's top left corner."""

    file: str
    x: float = 0.0
    y: float = 0.0
    width: float = 10.0
    height: float = 10.0
    rotation: float = 0.0
    opacity: float = 1.0
    outside: tuple[Stroke, ...] = ()  # on what is no part of the map, where regions were traced
    parts: tuple[Part, ...] = ()  # the pictures that were joined in it; what lies between them is blank


class About(Record, frozen=True):
    name: str = ""
    seed: int | None = None
    picture: Picture | None = None
    deadline: str = ""
    system: str = DEFAULT_SYSTEM
    slid: tuple[int, int] = (0, 0)  # columns right and half hexes down, as the map grew past A1
    paper: str = ""  # the cells of a turn from paper that wait to be entered, as its game writes them
    kind: MapKind = "hexes"
    look: LookName = DEFAULT_LOOK


class Halt(Record, frozen=True):
    """Where an early victory stopped play, since the result that brought it may be corrected."""

    phase: str
    fallen: int | None = None  # whose knock-out it was
    battles: tuple[tuple[int, str], ...] = ()  # that were called off, and the status of each
    effects: tuple[tuple[int, int], ...] = ()  # (lasting effect, the battle that it was for)
    deadline: str = ""


class Clock(Record, frozen=True):
    turn: int = 1
    phase: str = SETUP
    citadel: str | None = None
    over: bool = False
    winners: tuple[int, ...] = ()
    decreed: bool = False  # the organiser named the winners, whatever the standings
    halt: Halt | None = None


class Holder(Record, frozen=True):
    """Somebody who played an empire and handed it over. Records with ids up to `last_id` are of that time."""

    name: str
    race: str
    turn: int
    last_id: int


class Player(Record, frozen=True):
    id: int
    name: str
    race: str
    colour: str
    order: int  # from the set-up roll-off
    relics: int = 0
    ally: int | None = None
    enemy: int | None = None
    ally_story: str = ""
    enemy_story: str = ""
    replaced: bool = False  # has replaced a building this season
    left: bool = False
    former: tuple[Holder, ...] = ()  # earliest first
    hand_overs: int = 0  # a namesake's too, who leaves no `former`
    homeless: bool = False  # is still owed a capital, and what goes with one
    counters: tuple[tuple[str, int], ...] = ()  # such as gold, by name
    # The race whose bonus he has, or "" for none. With None, `race` is looked up in the table of races.
    bonus: str | None = None
    alliance: str = ""
    language: str = ""  # of what is sent to him, where it is not the club's


class Member(Record, frozen=True):
    """One of the people who play an empire together. His battles know him by his name."""

    id: int
    player: int
    name: str
    race: str = ""  # where it is not the empire's
    left: bool = False
    language: str = ""


class Hex(Record, frozen=True):
    id: str
    terrain: Terrain = "plains"
    owner: int | None = None
    building: Building | None = None
    impassable: bool = False
    site: str = ""  # a special site's name; its effects are Lasting records
    note: str = ""
    start: bool = False  # if a map has these, capitals go on them
    worth: int | None = None  # of its site
    marks: tuple[str, ...] = ()
    shelved: tuple[str, ...] = ()  # a building, or the Citadel, that was here when its part was switched off


class Army(Record, frozen=True):
    """With no hex and not removed, an army is placed in the next movement phase."""

    id: int
    player: int
    number: int
    hero: int | None = None
    hex: str | None = None
    removed: bool = False
    extra: bool = False  # disbands when the season ends
    retreated: bool = False
    tunnelled: bool = False
    faced: tuple[int, ...] = ()  # armies it has had a stand-off with this turn
    member: int | None = None  # it is only this member's roster, and is never on the map

    @property
    def post(self) -> str:
        """Its hex, for an army that is known to be on the map."""
        assert self.hex
        return self.hex

    @property
    def disbanded(self) -> bool:
        """Gone for good. The record stays, since past battles point at it."""
        return self.extra and self.removed


class Hero(Record, frozen=True):
    id: int
    player: int
    name: str
    rank: Literal["general", "lieutenant", "hero"]
    army: int | None = None
    story: str = ""
    status: Literal["active", "recovering", "captured", "dead"] = "active"
    captor: int | None = None
    back: int = 0  # the turn in which a recovering hero returns
    successor: int | None = None


class Unit(Record, frozen=True):
    """A line of a roster. A named one is a Named Regiment, or with `hero` a Hero of Legend's entry."""

    id: int
    army: int
    name: str
    models: int = 1
    points: int | float = 0
    role: str = ""
    equipment: str = ""
    notes: str = ""
    place: int = 0
    named: bool = False
    title: str = ""
    story: str = ""
    hero: int | None = None
    locked: bool = False  # named, and has fought
    retired: bool = False  # out of the roster, and kept because battles or deeds point at it


class Item(Record, frozen=True):
    id: int
    player: int
    name: str  # empty until the player names it
    worth: int
    turn: int
    hero: int | None = None
    lost: bool = False


class Lasting(Record, frozen=True):
    """An effect that is still in force: on a player, or for a site on whoever owns `hex`."""

    id: int
    effect: Effect
    source: Note
    until: Literal["turn", "battle", "season", "never"]
    turn: int = 0  # the turn it is for, where `until` is "turn"
    player: int | None = None
    hex: str | None = None
    army: int | None = None
    hero: int | None = None
    unit: int | None = None
    other: int | None = None  # a second player
    battle: int | None = None


class Deed(Record, frozen=True):
    """A line of a player's, hero's or unit's story. Honours and scars also go on battle sheets."""

    id: int
    turn: int
    kind: Literal[
        "event", "mine", "victor", "loser", "injury", "honour", "scar", "named", "captured", "freed", "died",
        "succeeded", "item_found", "item_given", "item_lost", "own_table",
    ]  # fmt: skip
    player: int
    source: Note | None = None
    roll: int = 0
    amount: int = 0  # points that a mine or a victory paid
    relics: int = 0
    hex: str | None = None
    army: int | None = None
    hero: int | None = None
    unit: int | None = None
    item: int | None = None
    other: int | None = None  # the opponent or captor
    battle: int | None = None


class Bonus(Record, frozen=True):
    label: Message
    points: int


class Force(Record, frozen=True):
    """What a side fields: agreed + bonuses + adjustments (the cap's cut, being made larger) = fielded."""

    agreed: int
    bonuses: tuple[Bonus, ...]
    adjustments: tuple[Bonus, ...]
    fielded: int

    @property
    def bonus(self) -> int:
        return sum(bonus.points for bonus in self.bonuses)


class Cap(Record, frozen=True):
    """The limit on the larger side, as it stood when a battle was fought."""

    percent: int = 0  # none, if 0
    items: tuple[int, ...] = ()  # the worth of each side's found items, where that counts


class Grade(Record, frozen=True):
    """What the table of margins made of a side's result, copied so that a later change leaves it be."""

    row: Row | None = None
    told: bool = False  # the club told one kind of win from another, or the row gives something
    picked: bool = False  # reports named a grade, in place of a score


class Reckoning(Record, frozen=True):
    """The terms on which a player's results of a round were added up."""

    several: str
    unplayed: int
    stakes: tuple[int, ...] = ()


class Side(Record, frozen=True):
    player: int
    team: int
    army: int | None = None  # None is a garrison
    heroes: tuple[int, ...] = ()
    agreed: int | None = None  # where it differs from the battle's
    bonus: int = 0  # the organiser's
    stand_in: str = ""
    member: str = ""  # whose game it is, where the empire's present name does not say
    parted: tuple[tuple[int, int], ...] = ()  # (hero, item): borne here, though gone in another battle
    # The rest is written with the result.
    result: Result | None = None
    force: Force | None = None
    units: tuple[int, ...] = ()
    spent: tuple[Lasting, ...] = ()
    heroes_lost: tuple[int, ...] = ()
    duels_lost: tuple[int, ...] = ()
    rout: Literal["retreat", "removal"] | None = None  # until it is carried out
    score: int | None = None
    routed: Literal["retreat", "removal"] | None = None  # the same, kept for a correction to tell
    grade: Grade | None = None  # an earlier release kept none
    reckoning: Reckoning | None = None  # once its round is tallied


class Battle(Record, frozen=True):
    id: int
    number: int
    turn: int
    sides: tuple[Side, ...]  # the challenger first
    hex: str | None = None
    kind: Literal["challenge", "extra", "finale", "recorded"] = "challenge"
    status: Literal["declared", "agreed", "fought", "forfeit", "not_played"] = "declared"
    agreed: int | None = None
    capped: bool = True
    storm: bool = False
    weather: int = 0  # the season's roll before the battle
    for_ally: int | None = None  # whose quarrel the challenger took up
    rewards: tuple[Effect, ...] = ()  # for each winner
    date: str = ""
    story: str = ""
    photo: str = ""  # the first
    reported_by: str = ""
    more_photos: tuple[str, ...] = ()
    margin: int = 0  # the winner's lead, from the scores or from the grade that was named
    usual: bool = False  # it is of the club's usual size, which its sides have not changed
    drawn: tuple[tuple[int, Note], ...] = ()  # (roll, row) of the club's tables, such as its scenario
    planned: str = ""  # the day on which its players mean to fight
    postponed: int = 0  # the turn from which it was carried over
    disputes: tuple[tuple[int, str], ...] = ()  # (player, why) against its result
    signed: tuple[tuple[str, int], ...] = ()  # who wrote each part of the story, and where it ends
    cap: Cap | None = None  # written with the result

    @property
    def signatures(self) -> tuple[tuple[str, int], ...]:
        """Where no authors were kept, a single paragraph is taken for the reporter's."""
        author = "" if "\n\n" in self.story or "," in self.reported_by else self.reported_by
        return self.signed or (((author, len(self.story)),) if self.story else ())

    @property
    def stories(self) -> list[tuple[str, str]]:
        """(author, words). The organiser's have none."""
        signed = self.signatures
        starts = (0, *(end for _, end in signed))
        return [(by, self.story[at:end].strip()) for at, (by, end) in zip(starts, signed, strict=False)]

    @property
    def photos(self) -> tuple[str, ...]:
        return (self.photo, *self.more_photos) if self.photo else self.more_photos

    @property
    def players(self) -> tuple[int, ...]:
        return tuple([side.player for side in self.sides])

    @property
    def settled(self) -> bool:
        return self.status not in ("declared", "agreed")

    @property
    def played(self) -> bool:
        return self.status in ("fought", "forfeit")

    @property
    def teams(self) -> list[list[int]]:
        teams: dict[int, list[int]] = {}
        for side in self.sides:
            teams.setdefault(side.team, []).append(side.player)
        return list(teams.values())

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(side.player for side in self.sides if side.result == "win")

    @property
    def shown_status(self) -> str:
        """A battle that was written down as fielded, but with no winner or draw, is not called unplayed."""
        return "no_result" if (self.kind, self.status) == ("recorded", "not_played") else self.status

    def beaten_by(self, player: int) -> tuple[int, ...]:
        return tuple(side.player for side in self.sides if side.result == "loss" and player in self.winners)

    def side(self, player: int) -> Side:
        return next(side for side in self.sides if side.player == player)


class Score(Record, frozen=True):
    player: int
    hexes: int
    relics: int
    place: int
    worth: int | None = None  # of its hexes, where that is not their number
    counters: tuple[tuple[str, int], ...] = ()

    @property
    def score(self) -> int:
        return self.hexes if self.worth is None else self.worth


class Standing(Record, frozen=True):
    """The position after the turn `id`, best first."""

    id: int
    scores: tuple[Score, ...]


class Step(Record, frozen=True):
    """Something that has yet to happen. The lowest rank of each lane is open; lanes run side by side."""

    id: int
    kind: str
    phase: str
    lane: int
    rank: int
    player: int | None = None  # who decides; None is the organiser
    other: int | None = None
    army: int | None = None
    hero: int | None = None
    item: int | None = None
    lasting: int | None = None
    deed: int | None = None
    battle: int | None = None
    hex: str | None = None
    armies: tuple[int, ...] = ()
    players: tuple[int, ...] = ()
    hexes: tuple[str, ...] = ()
    numbers: tuple[int, ...] = ()  # dice so far
    word: str = ""
    effect: Effect | None = None
    source: Note | None = None
    put_off: bool = False  # by post, so that play goes on until its player can be asked
    spoil: int | None = None  # on which what it does is noted
    halted: bool = False  # by an early victory: it is not open, but a correction still reckons with it
