"""Averages over trials, with intervals."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import polars as pl

from campaign_kit.errors import CampaignError
from campaign_kit.sheets.frames import as_frame, polars_errors_as_ours, require_columns
from campaign_kit.words import LANGUAGES, say, voice_for

from . import charts
from .charts import Chart, Row, number
from .intervals import mean_interval, share_interval
from .queries import with_interval


def compare(
    trials: pl.DataFrame | pl.LazyFrame,
    value: str | pl.Expr,
    by: str | pl.Expr | Sequence[str | pl.Expr],
    *,
    baseline: object = None,
    language: str = "en",
) -> Chart:
    """The average of a column for each kind in another. Its frame has `by`, campaigns, mean, low and high.

    Either may be an expression, and `by` may be several, whose `baseline` is then a tuple.
    Players of one campaign are not independent, so each campaign counts once. With `baseline`, it is the
    difference from that kind within the same campaigns, which is the fair test of a house rule.
    """
    if language not in LANGUAGES:
        raise CampaignError("export.unknown_language", language=str(language)[:40], known=LANGUAGES)
    trials = as_frame(trials)
    require_columns(trials, "campaign")
    # Each run numbers its campaigns from 1, and only those of one seed are the same campaigns.
    campaign = trials.select(
        pl.struct(pl.col("^(seed|campaign)$")).rank("dense").alias("campaign")
    ).to_series()
    groups = by if isinstance(by, list | tuple) else [by]
    require_columns(trials, *(str(each) for each in (value, *groups) if not isinstance(each, pl.Expr)))
    with polars_errors_as_ours():
        values = trials.select(value)
        keys = trials.with_columns(groups).select(_schema(trials, groups).names())
        shares = values.dtypes == [pl.Boolean]
        sums_up = values.height == 1 != trials.height  # as a mean does
        if isinstance(value, pl.Expr) and keys.width and sums_up:
            values = trials.select(value.over(*map(pl.lit, (campaign, *keys))))
            summed = _schema(trials, value.meta.undo_aliases().meta.pop()[:1])
            shares |= summed.dtypes() == [pl.Boolean] and values.dtypes == [pl.Float64]
    if values.shape != (trials.height, 1) or not keys.width:
        raise CampaignError("trials.one_value")
    averaged = values.to_series()
    if not (shares or averaged.dtype.is_numeric()):
        raise CampaignError("trials.not_numbers", column=averaged.name)
    numbers = averaged.cast(pl.Float64).fill_nan(None)
    if numbers.is_infinite().any():
        raise CampaignError("trials.infinite", count=int(numbers.is_infinite().sum()))
    if trials.height and numbers.is_null().all():
        raise CampaignError("trials.no_values")
    is_of_wins = set(value.meta.root_names() if isinstance(value, pl.Expr) else [value]) == {"won"}
    shares |= is_of_wins and bool(numbers.is_between(0, 1).all())
    # Yes and no may be written as 1 or 100, and 0. They are still a share.
    whole = (
        1 if shares else next((top for top in (1, 100) if numbers.drop_nulls().is_in([0.0, top]).all()), 0)
    )
    kinds = ["kind" + str(n or "") for n in range(keys.width)]
    each = (
        keys.rename(dict(zip(keys.columns, kinds, strict=True)))
        .with_columns(campaign, value=numbers)
        .drop_nulls("value")
        .group_by("campaign", *kinds)
        .agg(pl.col("value").mean())
    )
    words = {"value": _called(trials, [value]), "by": _called(trials, groups)}
    title = say("chart.compared", language, **words)
    if baseline is not None:
        usual = tuple(baseline) if isinstance(baseline, list | tuple) else (baseline,)
        is_usual = pl.Series([kind == usual for kind in each.select(kinds).iter_rows()], dtype=pl.Boolean)
        if not is_usual.any():
            raise CampaignError("trials.no_baseline", by=words["by"], baseline=str(baseline)[:100])
        each = each.filter(~is_usual).join(
            each.filter(is_usual).select("campaign", usual="value"), "campaign"
        )
        if each.is_empty() and not is_usual.all():
            raise CampaignError("trials.no_twins", by=words["by"], baseline=str(baseline)[:100])
        each = each.with_columns(value=pl.col("value") - pl.col("usual"))
        title = say("chart.compared_with", language, **words, baseline=_label(usual, language))
    frame = (
        each.sort("campaign")  # sums of floats depend on their order
        .group_by(kinds)
        .agg(campaigns=pl.len().cast(pl.Int64), mean=pl.col("value").mean(), spread=pl.col("value").std())
        .sort("mean", *kinds, descending=[True, *[False] * len(kinds)])
    )
    if whole and baseline is None:
        frame = with_interval(frame, partial(_share_of, whole), "mean", "campaigns")
    else:
        interval = partial(_interval, baseline is not None)
        frame = with_interval(frame, interval, "mean", "spread", "campaigns")
    frame = frame.drop("spread")
    form = ("" if baseline is None else "+") + (".0%" if shares else ".2f")
    rows = [
        Row(
            _label(kind, language),
            (mean, low, high),
            number(mean, language, form),
            say("chart.campaigns", language, count=n),
        )
        for *kind, n, mean, low, high in frame.iter_rows()
    ]
    shape = charts.ranges(
        rows,
        None if baseline is None else 0,
        lambda tick: f"{number(100 * tick, language)}%" if shares else number(tick, language),
    )
    names = zip(kinds, keys.columns, strict=True)
    named = frame.rename({kind: name for kind, name in names if name not in frame.columns})
    return charts.draw(
        "ranges", title, say("chart.compared_note", language), named, voice_for(language), "", **shape
    )


def _schema(trials: pl.DataFrame, wanted: Sequence[Any]) -> pl.Schema:
    """Without working anything out."""
    return trials.lazy().select(wanted).collect_schema()


def _called(trials: pl.DataFrame, wanted: Sequence[Any]) -> str:
    """Polars names an expression after its first column, which a title must not pass it off as."""
    names = []
    for each in wanted:
        is_worked_out = isinstance(each, pl.Expr) and not each.meta.is_column_selection(allow_aliasing=True)
        for name in _schema(trials, [each]):
            is_nameless = is_worked_out and each.meta.undo_aliases().meta.eq(each)
            names.append(f"f({name})" if is_nameless else name)
    return ", ".join(names)


def _share_of(whole: int, mean: float, count: int, looks: int) -> tuple[float, float]:
    low, high = share_interval(mean / whole, count, looks)
    return low * whole, high * whole


def _interval(
    of_twins: bool, mean: float, spread: float, count: int, looks: int
) -> tuple[float | None, float | None]:
    """A few values that are all alike say nothing of their spread, but twins may truly not differ."""
    return mean_interval(mean, spread, count, looks) if count > 1 and (spread or of_twins) else (None, None)


def _label(kind: Sequence[object], language: str) -> str:
    return ", ".join(_word(each, language) for each in kind)


def _word(kind: object, language: str) -> str:
    if kind is None:
        return "—"
    return say("chart.yes" if kind else "chart.no", language) if isinstance(kind, bool) else str(kind)
