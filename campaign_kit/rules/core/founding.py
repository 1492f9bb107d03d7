"""A new campaign, ready for its first roll."""

from collections.abc import Iterable, Mapping

from . import limits
from .dice import TableDice
from .draft import Draft
from .edits.maps import ReplaceMap
from .engine import Outcome, conclude
from .house_rules import HouseRules
from .layouts import Layout
from .maps import generate_map
from .margins import provide_table
from .messages import Refusal
from .own import Own
from .players import enrol
from .records import DEFAULT_LOOK, DEFAULT_SYSTEM, SETUP, About, Hex, LookName
from .setup import check_room
from .state import State
from .system import system_named
from .tables import Table
from .turns import begin


def found(
    name: str,
    players: Iterable[tuple[str, ...]],
    tables: Mapping[str, Table],
    *,
    system: str = DEFAULT_SYSTEM,
    rules: HouseRules | None = None,
    own: Own | None = None,
    look: LookName = DEFAULT_LOOK,
    seed: int | None = None,
    hexes: Mapping[str, Hex] | Layout | int,
) -> Outcome:
    """`players` are (name, race), and may add a bonus. `hexes` is a map, or the seed of one."""
    entrants = list(players)
    if len(entrants) < 2:
        raise Refusal("too_few_players")
    if len(entrants) > limits.PLAYERS:
        raise Refusal("too_many_players", limit=limits.PLAYERS)
    country = system_named(system).country
    ground = generate_map(len(entrants), hexes, country=country) if isinstance(hexes, int) else hexes
    about = About(limits.clean_name(name), seed, system=system, look=look)
    draft = Draft(State(about=about, rules=rules, own=own, tables=tables), TableDice(()))
    provide_table(draft)
    enrolled = [enrol(draft, *entrant) for entrant in entrants]
    if len(enrolled) == 2 and draft.has("allies"):
        for player, other in (enrolled, enrolled[::-1]):
            draft.edit(player, enemy=other.id)
    if isinstance(ground, Layout):
        ReplaceMap(ground).apply(draft)
        draft.lines.clear()
    else:
        draft.lay_out(dict(ground))
    if landless := sum(not draft.empire(player.id) for player in enrolled):
        check_room(draft, landless)
    draft.log("founded", name=about.name, players=tuple(player.name for player in enrolled))
    begin(draft, SETUP)
    return conclude(draft)
