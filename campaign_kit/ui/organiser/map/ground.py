"""Painting terrain, barriers, fixed starts and holes."""

from campaign_kit.rules.core.edits.maps import AddHexes, RemoveHexes
from campaign_kit.rules.core.hexes import MAX_COLUMNS, MAX_ROWS, label, position
from campaign_kit.rules.core.messages import message
from campaign_kit.rules.core.records import Hex
from campaign_kit.rules.core.state import State

from ..brushes import TERRAIN_BRUSHES, Brush, Painter
from ..desk import Look

_CUT = Brush("exists", False, message("brush.cut"))
_MEND = Brush("exists", True, message("brush.mend"))


class Ground(Painter):
    def groups(self) -> dict[str, list[Brush]]:
        return {
            "terrain": TERRAIN_BRUSHES,
            "passage": [
                Brush("impassable", True, message("brush.impassable")),
                Brush("impassable", False, message("brush.passable")),
            ],
            "starts": [
                Brush("start", True, message("map.start")),
                Brush("start", False, message("brush.no_start")),
            ],
            "outline": {"hexes": [_CUT, _MEND], "squares": [_CUT]}.get(self.state.about.kind, []),
        }

    def look(self) -> Look:
        if self.brush != _MEND:
            return super().look()
        whole = _with_gaps_filled(self.state)
        gaps = [name for name in whole.hexes if name not in self.state.hexes]
        return Look(whole, message("brush.mend_hint"), glow=gaps, painting=True)

    def paint(self, names: list[str]) -> None:
        if self.brush == _CUT:
            self.send(RemoveHexes(tuple(names)))
        elif self.brush != _MEND:
            super().paint(names)
        elif gaps := tuple(name for name in names if name not in self.state.hexes):
            self.send(AddHexes(gaps))


def _with_gaps_filled(state: State) -> State:
    """Missing hexes have to be drawn to be tapped, and so has one more column and row."""
    if (key := "gaps filled") not in state.memo:
        columns, rows = (max(axis) + 2 for axis in zip(*map(position, state.hexes), strict=True))
        cells = ((column, row) for column in range(columns) for row in range(rows))
        names = (label(column, row) for column, row in cells if column < MAX_COLUMNS and row < MAX_ROWS)
        hexes = {name: state.hexes.get(name) or Hex(name) for name in names}
        state.memo[key] = State(**{**state.parts(), "hexes": hexes})
    return state.memo[key]
