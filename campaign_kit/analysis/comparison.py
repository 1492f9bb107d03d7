"""Averages over trials, with intervals."""

import polars as pl

from campaign_kit.errors import CampaignError
from campaign_kit.words import say

from . import charts
from .charts import Chart, Row, number
from .intervals import mean_interval, share_interval
from .queries import with_interval


def compare(
    trials: pl.DataFrame, value: str, by: str, *, baseline: object = None, language: str = "en"
) -> Chart:
    """The average of a column for each kind in another. Its frame has `by`, campaigns, mean, low and high.

    Players of one campaign are not independent, so each campaign counts once. With `baseline`, it is the
    difference from that kind within the same campaigns, which is the fair test of a house rule.
    """
    if not isinstance(trials, pl.DataFrame):
        raise CampaignError("argument.frame", value=repr(trials)[:60])
    for column in ("campaign", value, by):
        if column not in trials.columns:
            raise CampaignError("trials.no_column", column=str(column)[:100], columns=tuple(trials.columns))
    shares = trials.schema[value] == pl.Boolean
    if not (shares or trials.schema[value].is_numeric()):
        raise CampaignError("trials.not_numbers", column=value)
    each = (
        trials.select("campaign", kind=by, value=pl.col(value).cast(pl.Float64).fill_nan(None))
        .drop_nulls()
        .group_by("campaign", "kind")
        .agg(pl.col("value").mean())
    )
    title = say("chart.compared", language, value=value, by=by)
    if baseline is not None:
        if baseline not in each["kind"].to_list():
            raise CampaignError("trials.no_baseline", by=by, baseline=str(baseline)[:100])
        usual = each.filter(pl.col("kind") == baseline).select("campaign", usual="value")
        each = each.filter(pl.col("kind") != baseline).join(usual, on="campaign")
        each = each.with_columns(value=pl.col("value") - pl.col("usual"))
        title = say("chart.compared_with", language, value=value, by=by, baseline=_word(baseline, language))
    frame = (
        each.sort("campaign")  # sums of floats depend on their order
        .group_by("kind")
        .agg(campaigns=pl.len().cast(pl.Int64), mean=pl.col("value").mean(), spread=pl.col("value").std())
        .sort("mean", "kind", descending=[True, False])
    )
    if shares and baseline is None:
        frame = with_interval(frame, share_interval, "mean", "campaigns")
    else:
        frame = with_interval(frame, _interval, "mean", "spread", "campaigns")
    frame = frame.drop("spread")
    form = ("" if baseline is None else "+") + (".0%" if shares else ".2f")
    rows = [
        Row(
            _word(kind, language),
            ends,
            number(ends[0], language, form),
            say("chart.campaigns", language, count=n),
        )
        for kind, n, *ends in frame.iter_rows()
    ]
    shape = charts.ranges(
        rows,
        None if baseline is None else 0,
        lambda tick: f"{number(100 * tick, language)}%" if shares else number(tick, language),
    )
    named = frame if by in frame.columns else frame.rename({"kind": by})
    return charts.draw("ranges", title, say("chart.compared_note", language), named, language, "", **shape)


def _interval(mean: float, spread: float, count: int, looks: int) -> tuple[float | None, float | None]:
    return mean_interval(mean, spread, count, looks) if count > 1 else (None, None)


def _word(kind: object, language: str) -> str:
    return say("chart.yes" if kind else "chart.no", language) if isinstance(kind, bool) else str(kind)
