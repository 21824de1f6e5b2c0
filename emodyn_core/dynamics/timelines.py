"""Emotion on a shared time axis: group arcs, and how far speakers' arcs lie apart."""

from itertools import combinations
from typing import Literal, get_args

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from emodyn_core.corpus import Corpus
from emodyn_core.dynamics.groups import Groups
from emodyn_core.dynamics.series import Series
from emodyn_core.dynamics.trajectories import Trajectories
from emodyn_core.errors import EmodynError, require_choice
from emodyn_core.periods import periods_of
from emodyn_core.runs import Runs, ratio

Period = Literal["auto", "day", "week", "month", "year", "narrative"]
MOST_PER_TIMELINE, MOST_TIMELINES = 20, 200
_CALENDAR = {"day": "D", "week": "W", "month": "M", "year": "Y"}
_STRETCHES, _GRID, _FEWEST_MOMENTS = 20, 200, 5
_FEWEST_SPEAKERS, _FEWEST_UTTERANCES = 3, 8


def period_of_scores(corpus: Corpus, series: Series, period: Period) -> pd.Series:
    """Narrative time is the share of the way through each speaker's scores, in twentieths."""
    require_choice("period", period, get_args(Period))
    if period in _CALENDAR and (corpus.time is None or corpus.time.dtype.kind != "M"):
        raise EmodynError(f"Arcs by {period} need a time column of dates. Use narrative time.")
    if period == "narrative" or corpus.time is None:
        runs = series.speakers
        return pd.Series(
            (_STRETCHES * runs.count_from() // runs.spread(runs.lengths) + 0.5) / _STRETCHES
        )
    starts = (
        corpus.time.dt.to_period(_CALENDAR[period]).dt.start_time
        if period in _CALENDAR
        else periods_of(corpus.time)
    )
    return pd.Series(starts.array.take(series.utterances.ids))


def group_arcs(
    corpus: Corpus, series: Series, groups: Groups | None, period: Period
) -> pd.DataFrame:
    """The mean of the speakers' means in each period, with a 95% interval.

    `band` says what the interval is across: three speakers or more, or else their utterances.
    """
    cells = _speakers_by_period(corpus, series, groups, period)
    table = cells.groupby(["group", "period"], as_index=False).agg(
        mean=("mean", "mean"),
        speakers=("mean", "size"),
        lexicon_words=("scores", "sum"),
        between=("mean", "sem"),
        within=("squared_error", "sum"),
        utterances=("utterances", "min"),
    )
    between, within, utterances = map(table.pop, ["between", "within", "utterances"])
    is_crowd = table["speakers"] >= _FEWEST_SPEAKERS
    units = table["speakers"].where(is_crowd, utterances.where(utterances >= _FEWEST_UTTERANCES))
    error = between.where(is_crowd, np.sqrt(within) / table["speakers"])
    reach = error * stdtrit(units - 1, 0.975)
    names = pd.Index(["all"]) if groups is None else groups.names
    return table.assign(
        group=names[table["group"]],
        ci_low=table["mean"] - reach,
        ci_high=table["mean"] + reach,
        band=np.select([reach.isna(), is_crowd], ["", "speakers"], "utterances"),
    )


def _speakers_by_period(
    corpus: Corpus, series: Series, groups: Groups | None, period: Period
) -> pd.DataFrame:
    """Each speaker's mean in each group and period, and its error across their utterances.

    `utterances` is their effective number, which is lower where a few hold most of the words.
    """
    group = np.zeros(len(corpus), dtype=int) if groups is None else groups.of_utterance
    keys = {
        "group": series.utterances.spread(group),
        "period": period_of_scores(corpus, series, period).to_numpy(),
        "speaker": series.speakers.ids,
    }
    pieces = Runs.of(series.utterances.ids, keys["period"])
    said = pd.DataFrame({name: values[pieces.starts] for name, values in keys.items()})
    said = said.assign(total=pieces.sum(series.values[0]), scores=pieces.lengths)
    said = said[said["group"] >= 0]
    whole = said.groupby([*keys]).transform("sum")
    share = said["scores"] / whole["scores"]
    pull = (said["total"] - share * whole["total"]) / whole["scores"]
    # Dividing by what is left of the text makes up for a long utterance's hold on the mean.
    said = said.assign(squared_error=ratio(pull**2, 1 - share), crowding=share**2)
    cells = said.groupby([*keys], as_index=False).sum()
    return cells.assign(mean=cells["total"] / cells["scores"], utterances=1 / cells["crowding"])


def discordance(corpus: Corpus, paths: Trajectories) -> pd.DataFrame:
    """For each two speakers, their arcs' mean distance and correlation over the time both cover.

    With several speaker columns, such as novel and character, each novel is a timeline.
    """
    names, rows = corpus.speaker_names, []
    leading = corpus.speakers.iloc[paths.speakers, :-1].reset_index(drop=True)
    timeline = (
        leading.astype(str).agg(" · ".join, axis=1)
        if leading.size
        else pd.Series("all", leading.index)
    )
    by_size = timeline.iloc[paths.by_size]
    for name in by_size.unique()[:MOST_TIMELINES]:
        arcs = {
            arc: _on_timeline(corpus, paths, arc)
            for arc in by_size.index[by_size == name][:MOST_PER_TIMELINE]
        }
        for first, second in combinations(arcs, 2):
            if apart := _apart(arcs[first], arcs[second]):
                rows.append(
                    (name, names[paths.speakers[first]], names[paths.speakers[second]], *apart)
                )
    return pd.DataFrame(rows, columns=["timeline", "first", "second", "discordance", "correlation"])


def _on_timeline(corpus: Corpus, paths: Trajectories, arc: int) -> tuple[np.ndarray, np.ndarray]:
    """The arc's distinct moments, and its mean at each. Without a time column they are rows."""
    steps = paths.arcs.speakers.span(arc)
    utterance = paths.utterance(steps)
    time = (
        corpus.rows[utterance]
        if corpus.time is None
        else np.asarray(corpus.time.array.take(utterance))
    )
    moments = Runs.of(time)
    return time[moments.starts].astype(float), moments.mean(paths.arcs.values[0, steps])


def _apart(*arcs: tuple[np.ndarray, np.ndarray]) -> tuple[float, float] | None:
    start, end = max(time[0] for time, _ in arcs), min(time[-1] for time, _ in arcs)
    if min(((time >= start) & (time <= end)).sum() for time, _ in arcs) < _FEWEST_MOMENTS:
        return None
    a, b = (np.interp(np.linspace(start, end, _GRID), *arc) for arc in arcs)
    spread = a.std() * b.std()
    return np.abs(a - b).mean(), float(
        ratio(np.cov(a, b, bias=True)[0, 1], spread * (spread > 1e-20))
    )
