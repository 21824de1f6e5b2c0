"""Compare groups or periods. The speaker is the unit."""

from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any, get_args

import numpy as np
import pandas as pd

from emodyn_core.corpus import Names, as_names
from emodyn_core.dynamics import emotions, timelines
from emodyn_core.dynamics.findings import comparison_findings
from emodyn_core.dynamics.group_tests import group_tests
from emodyn_core.dynamics.groups import Cells, Groups, labels_from_table, periods
from emodyn_core.dynamics.reliability import metrics_of
from emodyn_core.dynamics.shift import mean_of_arcs, word_shift
from emodyn_core.dynamics.timelines import Period
from emodyn_core.dynamics.trajectories import Trajectories, trace
from emodyn_core.dynamics.ued import Dynamics, ued
from emodyn_core.errors import EmodynError, require_choice
from emodyn_core.tables import Source, read_table


def compare(
    frame: pd.DataFrame,
    *,
    group: str | None = None,
    split: str | None = None,
    only: Names = (),
    speaker_table: Source | pd.DataFrame | None = None,
    metric: str | None = None,
    equal_length: bool = False,
    length: int | None = None,
    period: Period = "auto",
    **keywords: Any,
) -> "Comparison":
    """Compare the groups in a column, or the periods before and from `split`.

    It takes all the keywords of `ued`. With neither, only the tables that need no groups are made.
    """
    plan = Contrast(
        group,
        None if split is None else str(split),
        as_names(only),
        metric,
        equal_length,
        length,
        period,
    )
    return Comparison(ued(frame, **keywords), plan, speaker_table)


@dataclass(frozen=True)
class Contrast:
    group: str | None = None
    split: str | None = None
    only: tuple[str, ...] = ()
    metric: str | None = None  # The one to lead with. All are tested.
    equal_length: bool = False
    length: int | None = None  # The scores to keep of each speaker. It implies `equal_length`.
    period: Period = "auto"

    def __post_init__(self) -> None:
        if self.group and self.split:
            raise EmodynError("Compare either groups or two periods, not both.")
        require_choice("period", self.period, get_args(Period))


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    dynamics: Dynamics
    contrast: Contrast
    speaker_table: Source | pd.DataFrame | None = None
    _tests: dict[str, pd.DataFrame] = field(default_factory=dict, init=False)

    @cached_property
    def grouping(self) -> Groups | None:
        corpus, plan, table = self.dynamics.corpus, self.contrast, self.speaker_table
        if plan.split:
            return periods(corpus, plan.split)
        if not plan.group:
            return None
        if table is None:
            return Groups.of(plan.group, corpus.column(plan.group), plan.only)
        table = table if isinstance(table, pd.DataFrame) else read_table(table, plain_text=False)
        return Groups.of(plan.group, labels_from_table(corpus, table, plan.group), plan.only)

    @cached_property
    def length(self) -> int | None:
        """How many scores each speaker is cut to, if any."""
        needed = self.dynamics.method.scores_needed(self.dynamics.only.series)
        if self.contrast.length is not None and self.contrast.length < needed:
            raise EmodynError(
                f"An arc needs {needed:,} scores here. Hold the length at that or more."
            )
        return self.contrast.length or (
            self._whole.common_length(needed) if self.contrast.equal_length else None
        )

    @cached_property
    def metric(self) -> str:
        metric = self.contrast.metric or self._metrics.columns[0]
        require_choice("metric", metric, self._metrics.columns)
        return metric

    @cached_property
    def speakers(self) -> pd.DataFrame:
        """A row per speaker and group."""
        cells = self._paths.speakers
        columns = {
            "group": self._groups.names[self._whole.group[cells]],
            "lexicon_words": self._paths.series.speakers.lengths[cells],
        }
        return self.dynamics.corpus.table(
            self._whole.speaker[cells], {**columns, **self._metrics.reset_index(drop=True)}
        )

    @cached_property
    def groups(self) -> pd.DataFrame:
        blocks = [
            self._by_group(m).agg(["count", "mean", "std", "median"]).T.assign(metric=m)
            for m in self._metrics
        ]
        table = (
            pd.concat(blocks)
            .rename_axis("group")
            .reset_index()
            .rename(columns={"count": "speakers", "std": "sd"})
        )
        return table[["metric", "group", "speakers", "mean", "sd", "median"]].astype(
            {"speakers": int}
        )

    def tests_of(self, metric: str) -> pd.DataFrame:
        if metric not in self._tests:
            self._tests[metric] = group_tests(self._by_group(metric))
            self._tests[metric].insert(0, "metric", metric)
        return self._tests[metric]

    @cached_property
    def tests(self) -> pd.DataFrame:
        return pd.concat(
            [self.tests_of(metric) for metric in self._metrics], ignore_index=True
        ).infer_objects()

    def shift_between(self, first: str, second: str) -> pd.DataFrame:
        """The words behind the difference between two groups' means."""
        names = self.speakers["group"].to_numpy()
        return word_shift(
            self._paths,
            *(mean_of_arcs(self._paths, np.flatnonzero(names == g)) for g in (first, second)),
        )

    @cached_property
    def present(self) -> list[str]:
        """The groups that have a speaker with an arc."""
        return list(self._groups.names[np.unique(self._whole.group[self._paths.speakers])])

    @cached_property
    def word_shift(self) -> pd.DataFrame:
        """Between the first two groups."""
        has_words = self.dynamics.lexicon is not None and not self.dynamics.joint
        is_possible = has_words and self.grouping and len(self.present) > 1
        return self.shift_between(*self.present[:2]) if is_possible else pd.DataFrame()

    @cached_property
    def group_arcs(self) -> pd.DataFrame:
        return timelines.group_arcs(
            self.dynamics.corpus, self.dynamics.only.series, self.grouping, self.contrast.period
        )

    @property
    def time_title(self) -> str:
        """What the periods of `group_arcs` are."""
        time = self.dynamics.corpus.layout.time
        return time if time and self.contrast.period != "narrative" else "Share of the way through"

    @cached_property
    def discordance(self) -> pd.DataFrame:
        return timelines.discordance(self.dynamics.corpus, self.dynamics.only)

    @cached_property
    def density(self) -> pd.DataFrame:
        return emotions.density_table(self.dynamics)

    @cached_property
    def granularity(self) -> pd.DataFrame:
        return emotions.granularity_table(self.dynamics)

    @cached_property
    def excluded(self) -> pd.DataFrame:
        """Who takes no part in a group that they have text in, or in any group."""
        corpus, cells = self.dynamics.corpus, self._whole
        short = np.delete(np.arange(len(cells.group)), self._paths.speakers)
        absent = np.setdiff1d(np.arange(len(corpus.speakers)), cells.speaker)
        needed = self.length or self.dynamics.method.scores_needed(cells.series)
        columns = {
            "group": [*self._groups.names[cells.group[short]], *[""] * len(absent)],
            "lexicon_words": np.r_[cells.lengths[short], np.zeros(len(absent), dtype=int)],
            "reason": [f"No arc in this group: it needs {needed:,} {cells.series.unit}."]
            * len(short)
            + [f"In none of the groups, or without {cells.series.unit} there."] * len(absent),
        }
        return corpus.table(np.r_[cells.speaker[short], absent], columns)

    @property
    def files(self) -> dict[str, pd.DataFrame]:
        """Those that apply."""
        names = ["speakers", "groups", "tests", "word_shift", "excluded"] * bool(self.grouping)
        names += ["group_arcs", "discordance"] * (not self.dynamics.joint)
        tables = {name: getattr(self, name) for name in [*names, "density", "granularity"]}
        tables["set_aside"] = self.dynamics.set_aside
        return {f"{name}.csv": table for name, table in tables.items() if len(table.columns)}

    @property
    def summary(self) -> str:
        return " ".join(comparison_findings(self)) if self.grouping else "No groups were named."

    @property
    def speaker_names(self) -> list[str]:
        """For each row of `speakers`."""
        return [
            self.dynamics.corpus.speaker_names[s] for s in self._whole.speaker[self._paths.speakers]
        ]

    @property
    def notes(self) -> list[str]:
        left_out = len(self.excluded) if self.grouping else 0
        note = f"Left out of a group: {left_out:,}. excluded.csv says who, and why."
        return [*self.dynamics.notes, *[note] * bool(left_out)]

    @property
    def keywords(self) -> dict[str, Any]:
        return (
            self.dynamics.keywords | asdict(self.contrast) | {"speaker_table": self.speaker_table}
        )

    @property
    def _groups(self) -> Groups:
        if self.grouping is None:
            raise EmodynError("Name a column of groups, or a time that splits two periods.")
        return self.grouping

    @cached_property
    def _whole(self) -> Cells:
        return Cells.of(self.dynamics.only.series, self._groups)

    @cached_property
    def _paths(self) -> Trajectories:
        cells = self._whole.cut_to(self.length) if self.length else self._whole
        return trace(cells.series, self.dynamics.method)

    @cached_property
    def _metrics(self) -> pd.DataFrame:
        return metrics_of(self._paths)

    def _by_group(self, metric: str) -> pd.DataFrame:
        cells = self._paths.speakers
        values = np.full((len(self.dynamics.corpus.speakers), len(self._groups.names)), np.nan)
        values[self._whole.speaker[cells], self._whole.group[cells]] = self._metrics[metric]
        return pd.DataFrame(values, columns=self._groups.names)
