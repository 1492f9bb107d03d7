"""Starting a campaign in a folder."""

from collections.abc import Iterable, Mapping
from contextlib import closing, suppress
from pathlib import Path
from random import SystemRandom

from msgspec import structs

from campaign_kit.cartography.fresh import fresh
from campaign_kit.errors import CampaignError, refusals_as_errors
from campaign_kit.looks import in_look
from campaign_kit.rules.core import limits
from campaign_kit.rules.core.actions import Edit
from campaign_kit.rules.core.dice import TableDice
from campaign_kit.rules.core.edits.members import AddMember, SetAlliance
from campaign_kit.rules.core.edits.people import SetPlayer
from campaign_kit.rules.core.engine import Outcome, play
from campaign_kit.rules.core.founding import found
from campaign_kit.rules.core.layouts import Layout
from campaign_kit.rules.core.members import members_of
from campaign_kit.rules.core.messages import Refusal
from campaign_kit.rules.core.records import DEFAULT_SYSTEM, About, Player
from campaign_kit.rules.core.state import State
from campaign_kit.storage.folder import PICTURES, TABLES, Folder, located
from campaign_kit.storage.map_files import MapFile, MapSource, map_of, read_map
from campaign_kit.storage.setup_files import SetUp, read_setup
from campaign_kit.storage.store import Store
from campaign_kit.storage.table_files import shipped_tables, write_table

from .lookup import mapping, several

Players = Mapping[str, str] | Iterable[tuple[str, ...] | str]


def create_store(
    folder: Folder,
    players: Players | None,
    *,
    seed: int | None = None,
    name: str | None = None,
    house_rules: Mapping[str, object] | None = None,
    map: MapSource | None = None,
    like: Folder | bytes | None = None,
    system: str | None = None,
    look: str | None = None,
    durable: bool = True,
) -> Store:
    """Players whom `like` has, by name, keep their colours, members and alliances."""
    path = located(folder)
    check_seed(seed)
    model, own = model_and_map(system, like)
    model = in_look(model, look) if look else model
    entered = entrants(players, model)
    map_seed = SystemRandom().randrange(10**9) if seed is None else seed
    own = own if map is None else given_map(map, model, len(entered), map_seed)
    with refusals_as_errors():
        start = founded(
            name or path.name[: limits.NAME],
            entered,
            model,
            house_rules or {},
            own.layout if own else map_seed,
            seed,
        )
        state = as_before(start.state, model)
    files = {f"{TABLES}/{table.id}.csv": write_table(table) for table in state.tables.values()}
    if own and own.layout.picture:
        files[f"{PICTURES}/{own.layout.picture.file}"] = own.picture
    return Store.create(path, state, start.lines, files=files, durable=durable)


def check_seed(seed: object) -> None:
    if seed is not None and (isinstance(seed, bool) or not isinstance(seed, int) or abs(seed) >= 10**18):
        raise CampaignError("seat.bad_seed")


def model_and_map(system: str | None, like: Folder | bytes | None) -> tuple[State, MapFile | None]:
    model, own = (as_shipped(system or DEFAULT_SYSTEM), None) if like is None else read_model(like)
    check_game(model, system)
    return model, own


def given_map(map: MapSource, model: State, players: int, seed: int) -> MapFile:
    """What `read_map` takes, or a map to generate, such as {"kind": "squares", "columns": 14, "rows": 9}."""
    if not isinstance(map, Mapping) or "type" in map:
        return read_map(map)
    options = {str(key): value for key, value in map.items()}
    with refusals_as_errors():
        kind, room_for = options.pop("kind", "hexes"), min(max(players, 2), limits.PLAYERS)
        return MapFile(fresh(kind, room_for, seed, model.system.country, **options))


def check_game(model: State, system: str | None) -> None:
    if system not in (None, model.about.system):
        raise CampaignError("setup_file.other_game", has=model.about.system, asked=str(system)[:40])


def founded(
    name: str,
    players: Iterable[tuple[str, ...]],
    model: State,
    house_rules: Mapping[str, object],
    ground: Layout | int,
    seed: int | None = None,
) -> Outcome:
    """The first position, with the model's game, look and the rest. `ground` is a map, or its seed."""
    return found(
        name,
        players,
        model.tables,
        system=model.about.system,
        rules=model.rules.changed(**{str(key): value for key, value in mapping(house_rules).items()}),
        own=model.own,
        look=model.about.look,
        seed=seed,
        hexes=ground,
    )


def as_shipped(system: str) -> State:
    with refusals_as_errors():
        return State(about=About(system=system), tables=shipped_tables(system))


def read_model(like: Folder | bytes) -> SetUp:
    """From a set-up file, or from an earlier campaign's folder, which has players too."""
    if isinstance(like, bytes) or _is_a_file(located(like)):
        return read_setup(like)
    with closing(Store.open(like, read_only=True)) as earlier:
        return SetUp(earlier.state, map_of(earlier.state, earlier.folder))


def _is_a_file(path: Path) -> bool:
    return path.is_file() or (path.suffix == ".json" and not path.exists())


def _entrant(player: Player) -> tuple[str, ...]:
    return (player.name, player.race, *(() if player.bonus is None else (player.bonus,)))


def as_before(state: State, model: State) -> State:
    """Players whom the model has, by name, get their colours, members and alliances back."""
    keys = {each.name: each.id for each in state.players.values()}
    veterans = {each.name.casefold(): each for each in model.players.values() if not each.left}
    old = [
        structs.replace(veterans[name.casefold()], name=name) for name in keys if name.casefold() in veterans
    ]
    edits: list[Edit] = [
        SetPlayer(keys[each.name], colour=each.colour) for each in old if len(old) == len(keys)
    ]
    edits += [
        AddMember(keys[player.name], each.name, each.race)
        for player in old
        for each in members_of(model, player.id)
    ]
    for name in dict.fromkeys(each.alliance for each in old if each.alliance):
        edits.append(SetAlliance(name, tuple(keys[each.name] for each in old if each.alliance == name)))
    for edit in edits:
        with suppress(Refusal):  # a member may now be a player, and an alliance may have lost its others
            state = play(state, edit, TableDice(())).state
    return state


def entrants(players: Players | None, model: State) -> list[tuple[str, ...]]:
    """With no `players`, the model's own."""
    if players is None:
        return [_entrant(each) for each in model.players.values() if not each.left]
    try:
        pairs = several(players.items() if isinstance(players, Mapping) else players)
        if not model.system.needs_race and not isinstance(players, str):
            pairs = [(pair, "") if isinstance(pair, str) else pair for pair in pairs]
        if not any(isinstance(pair, str) or len(pair) > 3 for pair in pairs):
            return [(name, race, *(str(each or "") for each in bonus)) for name, race, *bonus in pairs]
    except (TypeError, ValueError):
        pass
    raise CampaignError("seat.bad_players")
