"""Questions about a campaign, put to its flat tables."""

from collections.abc import Callable, Mapping, Sequence

import polars as pl

from .intervals import die_interval, share_interval

Frames = Mapping[str, pl.DataFrame]
FAIR_DIE = 3.5
_RECENT_TURNS = 3
_EDGES = ("small", "medium", "large", "any")


def with_interval(frame: pl.DataFrame, of: Callable[..., tuple], *columns: str) -> pl.DataFrame:
    """Adds `low` and `high`, wide enough to hold for all the frame's rows together."""
    bounds: Sequence[tuple] = [of(*row, frame.height) for row in frame.select(columns).iter_rows()]
    return frame.with_columns(
        pl.Series(name, [each[index] for each in bounds], pl.Float64)
        for index, name in enumerate(("low", "high"))
    )


def growth(frames: Frames) -> pl.DataFrame:
    """Of those who still play. Turns may have been jumped over, so the gain goes by turn and not by row."""
    playing = frames["players"].filter(~pl.col("left"))["player"].to_list()
    start = (
        frames["beginning"]
        .group_by("turn", player="owner")
        .agg(hexes=pl.len().cast(pl.Int64), score=pl.col("worth").sum())
        .filter(pl.col("player").is_in(frames["standings"]["player"].to_list()))
        .join(frames["standings"], on=["turn", "player"], how="anti")
    )
    standings = pl.concat([frames["standings"], start], how="diagonal")
    standings = standings.filter(pl.col("player").is_in(playing)).sort("turn", "place", "player")
    score = pl.col("score")
    later = standings.select("player", turn=pl.col("turn") + _RECENT_TURNS, earlier=score)
    earlier = pl.col("earlier").fill_null(score.first().over("player"))
    joined = standings.join_asof(later, on="turn", by="player", check_sortedness=False)
    return joined.select("turn", "player", "hexes", "relics", gain=score - earlier, score=score)


def _fought(frames: Frames) -> pl.DataFrame:
    return frames["battles"].filter(pl.col("status") == "fought")


def head_to_head(frames: Frames) -> pl.DataFrame:
    result = pl.col("result")
    sides = _fought(frames).select("battle", "team", "player", "result")
    return (
        sides.join(sides.select("battle", other="team", opponent="player"), on="battle")
        .filter(pl.col("team") != pl.col("other"))
        # Two sides that both lost to a third did not beat each other.
        .join(sides.select("battle", opponent="player", theirs="result"), on=["battle", "opponent"])
        .filter((result != "loss") | (pl.col("theirs") != "loss"))
        .group_by("player", "opponent")
        .agg(wins=(result == "win").sum(), draws=(result == "draw").sum(), losses=(result == "loss").sum())
        .cast({"wins": pl.Int64, "draws": pl.Int64, "losses": pl.Int64})
        .sort("player", "opponent")
    )


def members(frames: Frames) -> pl.DataFrame:
    played = frames["members"].filter(pl.col("played") > 0).drop("race", "left")
    return played.sort("won", "drawn", "lost", "member", descending=[True, True, False, False])


def points_edge(frames: Frames) -> pl.DataFrame:
    """Battles of two teams that fielded different points, and had a winner."""
    points, edge = pl.col("points"), pl.col("edge")
    battles = (
        _fought(frames)
        .filter(pl.col("result") != "draw", pl.col("fielded").is_not_null().all().over("battle"))
        .group_by("battle", "team")
        .agg(points=pl.col("fielded").sum(), won=pl.col("result").first() == "win")
        .filter(pl.len().over("battle") == 2)
        .group_by("battle")
        .agg(edge=(points.max() - points.min()) / points.min(), won=pl.col("won").sort_by(points).last())
        .filter(edge > 0)
    )
    size = pl.when(edge <= 0.05).then(0).when(edge <= 0.15).then(1).otherwise(2)
    counted = (
        pl.concat([battles.with_columns(edge=each.cast(pl.Int64)) for each in (size, pl.lit(3))])
        .group_by("edge")
        .agg(
            battles=pl.len().cast(pl.Int64),
            wins=pl.col("won").sum().cast(pl.Int64),
            share=pl.col("won").mean(),
        )
        .sort("edge")
        .with_columns(edge.replace_strict(dict(enumerate(_EDGES)), return_dtype=pl.String))
    )
    return with_interval(counted, share_interval, "share", "battles")


def contested_hexes(frames: Frames) -> pl.DataFrame:
    owner = pl.col("owner")
    battles = _fought(frames).drop_nulls("hex").unique("battle").select("hex", battles=1, conquests=0)
    first = (
        frames["beginning"].drop("worth").unique("hex", keep="first", maintain_order=True)
    )  # no latecomers
    maps = pl.concat([first, frames["ownership"]]).drop_nulls("hex")
    conquests = maps.sort("turn", maintain_order=True).filter(owner != owner.shift().over("hex"))
    return (
        pl.concat([battles, conquests.select("hex", battles=0, conquests=1)])
        .group_by("hex")
        .agg(pl.col("battles", "conquests").sum().cast(pl.Int64))
        .filter(pl.col("hex").is_in(frames["hexes"]["hex"].to_list()))
        .with_columns(total=pl.col("battles") + pl.col("conquests"))
        .sort("total", "battles", "hex", descending=[True, True, False])
    )


def mine_yields(frames: Frames) -> pl.DataFrame:
    return (
        frames["mines"]
        .drop_nulls("player")
        .group_by("player")
        .agg(pl.col("points", "relics").sum(), rolls=pl.len().cast(pl.Int64))
        .sort("points", "player", descending=[True, False])
    )


def dice_luck(frames: Frames) -> pl.DataFrame:
    """Undone dice count too: leaving out the rolls that somebody disliked would bias the average."""
    dice = pl.col("dice")
    means = (
        frames["rolls"]
        .drop_nulls("player")
        .group_by("player")
        .agg(dice=dice.list.len().sum().cast(pl.Int64), mean=dice.list.sum().sum() / dice.list.len().sum())
        .filter(dice > 0)
        .sort("mean", "player")
    )
    verdict = (
        pl.when(pl.col("high") < FAIR_DIE).then(pl.lit("low"))
        .when(pl.col("low") > FAIR_DIE).then(pl.lit("high"))
        .otherwise(pl.lit("fair"))
    )  # fmt: skip
    return with_interval(means, die_interval, "mean", "dice").with_columns(verdict=verdict)
