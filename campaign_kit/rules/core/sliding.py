"""A map that grows past column A or row 1 slides, and every hex gets a new name."""

from msgspec import structs

from .dice import TableDice
from .draft import Draft
from .geography import link_id
from .hexes import is_label, label, position, tidy
from .state import State

Slid = tuple[int, int]


def slide(cell: tuple[int, int], right: int, down: int) -> tuple[int, int]:
    """`down` is in half hexes."""
    column, row = cell
    return column + right, (2 * row + column % 2 + down) // 2


def renamed_since(name: str, then: Slid, now: Slid) -> str | None:
    """None for a hex that was cut from the map, and has since slid off the grid, or a place's name."""
    if not is_label(name) or name != tidy(name):
        return None
    column, row = slide(position(name), now[0] - then[0], now[1] - then[1])
    return label(column, row) if row >= 0 else None


def realigned(past: State, now: Slid) -> State:
    """An earlier position, with its hexes called what they are called today."""
    if past.about.slid == now:
        return past
    draft = Draft(past, TableDice(()))
    rename_hexes(draft, {old: new for old in past.hexes if (new := renamed_since(old, past.about.slid, now))})
    draft.amend("about", slid=now)
    return draft.finish()


def rename_hexes(draft: Draft, renamed: dict[str, str]) -> None:
    """A past battle on a hex that has since been cut from the map is left with no hex."""
    hexes = {new: structs.replace(draft.hexes[old], id=new) for old, new in renamed.items()}
    links = (
        structs.replace(each, id=link_id(*(renamed[end] for end in each.ends)))
        for each in draft.links.values()
        if renamed.keys() >= set(each.ends)
    )
    draft.lay_out(hexes, links={each.id: each for each in links})
    for collection in ("armies", "lasting", "deeds", "battles", "steps"):
        for record in list(getattr(draft, collection).values()):
            if record.hex:
                draft.edit(record, hex=renamed.get(record.hex))
    for step in list(draft.steps.values()):
        if step.hexes:
            draft.edit(step, hexes=tuple(renamed[name] for name in step.hexes if name in renamed))
    for spoil in [each for each in draft.spoils.values() if each.hexes]:
        left = tuple(
            structs.replace(each, hex=renamed[each.hex]) for each in spoil.hexes if each.hex in renamed
        )
        draft.edit(spoil, hexes=left)
    draft.amend("clock", citadel=renamed.get(draft.clock.citadel or ""))
