"""Colours for hexes, from a column of the user's own frame."""

import polars as pl
from markupsafe import Markup

from campaign_kit.errors import CampaignError
from campaign_kit.keeper.lookup import hex_named
from campaign_kit.rules.core.colours import COLOURS
from campaign_kit.rules.core.state import State
from campaign_kit.sheets.frames import as_frame, is_frame

# Lightness falls all the way, so the order shows in grey and to a colour-blind reader.
_RAMP = ("#ffe680", "#f7b543", "#e0612f", "#a01d45", "#3d1054")


class Shading:
    """Numbers get a ramp and anything else a colour each. With a `turn` column, it follows the slider."""

    def __init__(self, frame: pl.DataFrame | pl.LazyFrame, column: str | None, state: State) -> None:
        if not is_frame(frame) or "hex" not in (frame := as_frame(frame)).columns or frame.width < 2:
            raise CampaignError("notebook.not_a_frame")
        others = [name for name in frame.columns if name != "hex"]
        values = [name for name in others if name != "turn"] or others
        if (column is None and len(values) > 1) or (column is not None and column not in others):
            raise CampaignError("notebook.which_column", columns=tuple(others))
        self._column = column or values[0]
        kind = frame.schema[self._column]
        if kind.is_nested():
            raise CampaignError("notebook.nested_column", column=self._column)
        by_turn = "turn" in others and self._column != "turn" and frame.schema["turn"].is_integer()
        rows = frame.select(
            pl.col("hex").cast(pl.String),
            turn=pl.col("turn") if by_turn else 0,
            value=pl.col(self._column).cast(pl.Float64 if kind.is_numeric() else pl.String),
        ).drop_nulls()
        places = {name: hex_named(state, name) for name in rows["hex"].unique(maintain_order=True)}
        rows = rows.with_columns(pl.col("hex").replace(places))
        if repeated := rows.filter(pl.len().over("hex", "turn") > 1)["hex"].to_list():
            raise CampaignError("notebook.repeated_hex", hex=repeated[0])
        if kind.is_numeric():
            rows = rows.filter(pl.col("value").is_finite())
        kinds = rows["value"].unique().sort().to_list()
        colours, key = _ramp(kinds) if kind.is_numeric() and kinds else self._palette(kinds, state)
        self.legend = Markup("<b>{}</b>{}").format(self._column, key)
        self._by_turn = by_turn
        self._turns: dict[int, dict[str, str]] = {}
        for name, turn, value in rows.iter_rows():
            self._turns.setdefault(turn, {})[name] = colours[value]

    def colours(self, turn: int | None) -> dict[str, str]:
        """After a turn; or for now, the latest that the frame has."""
        if turn is None or not self._by_turn:
            turn = max(self._turns, default=0)
        return self._turns.get(turn, {})

    def _palette(self, kinds: list[str], state: State) -> tuple[dict, Markup]:
        if len(kinds) > len(COLOURS):
            raise CampaignError(
                "notebook.too_many_kinds", column=self._column, count=len(kinds), limit=len(COLOURS)
            )
        players = {player.name: player.colour for player in state.players.values()}
        colours = players if players.keys() >= set(kinds) else dict(zip(kinds, COLOURS, strict=False))
        entry = Markup(
            '<div><i style="display: inline-block; width: 11px; height: 11px; border: 1px solid; '
            'background: {}"></i> {}</div>'
        )
        return colours, Markup().join(entry.format(colours[kind], kind) for kind in kinds)


def _ramp(values: list[float]) -> tuple[dict, Markup]:
    low, high = values[0], values[-1]
    colours = {value: _blend((value - low) / (high - low) if high > low else 0.5) for value in values}
    key = Markup(
        '<div style="height: 12px; border: 1px solid; background: linear-gradient(90deg, {})"></div>'
        '<div style="display: flex; justify-content: space-between"><span>{:g}</span><span>{:g}</span></div>'
    )
    return colours, key.format(", ".join(_RAMP if high > low else [_blend(0.5)] * 2), low, high)


def _blend(share: float) -> str:
    index = min(int(along := share * (len(_RAMP) - 1)), len(_RAMP) - 2)
    ends = zip(*(bytes.fromhex(colour[1:]) for colour in _RAMP[index : index + 2]), strict=True)
    return "#" + bytes(round(one + (other - one) * (along - index)) for one, other in ends).hex()
