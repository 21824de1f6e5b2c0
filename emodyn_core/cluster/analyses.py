"""What each command does with a partition, and how the partitions' results come together."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial, reduce
from typing import Any

import pandas as pd

from emodyn_core.analyses import function_of
from emodyn_core.corpus import (
    Layout,
    arrange,
    as_names,
    require_usable,
    resolve_layout,
    set_aside_notes,
    set_aside_table,
)
from emodyn_core.dynamics.frames import arcs_summary
from emodyn_core.dynamics.ued import Dynamics
from emodyn_core.lengthening import analysis as stretching
from emodyn_core.lengthening.labels import label_notes, read_sentiments
from emodyn_core.lexicons.coverage import Coverage, coverage_summary, ranked_words, weighed_words
from emodyn_core.lexicons.diagnosis import diagnose
from emodyn_core.lexicons.matching import negation_note
from emodyn_core.tables import to_numbers, to_times

Tables = dict[str, pd.DataFrame]
Parts = Callable[[str], Iterator[pd.DataFrame]]
_ROLES = ("text", "speaker", "time", "score", "day_first", "drop", "alias", "leave_out")


@dataclass
class Account:
    """What a partition has to report. Accounts add up."""

    counts: Counter[str] = field(default_factory=Counter)
    reasons: Counter[str] = field(default_factory=Counter)
    warnings: list[str] = field(default_factory=list)

    def __add__(self, other: "Account") -> "Account":
        return Account(self.counts + other.counts, self.reasons + other.reasons, self.warnings)


@dataclass(frozen=True, eq=False)
class OfSpeakers:
    """`coverage` or `ued`: a result with all its settings, whose corpus each partition replaces."""

    model: Coverage | Dynamics

    @classmethod
    def of(cls, command: str, first: pd.DataFrame, keywords: Mapping[str, Any]) -> "OfSpeakers":
        roles = {name: value for name, value in keywords.items() if name in _ROLES}
        layout = resolve_layout(first, **roles)
        stand_in = pd.DataFrame("0", [0], list(layout.columns))
        found = {"text": layout.text or "", "speaker": layout.speaker, "time": layout.time or ""}
        return cls(function_of(command)(stand_in, **{**keywords, **found}))

    @property
    def layout(self) -> Layout:
        return self.model.corpus.layout

    @property
    def columns(self) -> tuple[str, ...]:
        return self.layout.columns

    @property
    def keywords(self) -> dict[str, Any]:
        return self.model.keywords

    @property
    def readers(self) -> dict[str, Callable[[pd.Series], Any]]:
        """For the columns whose cells are read in the light of the whole column."""
        time = {self.layout.time: partial(to_times, day_first=self.layout.day_first)}
        return dict.fromkeys(self.layout.score, to_numbers) | {c: f for c, f in time.items() if c}

    def analyse(self, frame: pd.DataFrame, read: Mapping[str, Any]) -> tuple[Tables, Account]:
        corpus = arrange(frame.assign(**read), self.layout)
        result = replace(self.model, corpus=corpus)
        tables = {name.removesuffix(".csv"): table for name, table in result.files.items()}
        rows, why = (corpus.set_aside[name].to_numpy() for name in ("row", "reason"))
        as_written = set_aside_table(frame, self.layout, rows, why)
        tables["set_aside"] = as_written.astype({"reason": "str"})
        counts = Counter(rows=len(frame), speakers=len(corpus.speakers))
        if isinstance(result, Dynamics):
            counts["followed"], matches = result.followed, result.trajectories[0].series.matches
            counts["flat"] = (result.metrics["variability"] == 0).sum()
        else:
            counts.update(result.overall.iloc[0][["lexicon_words", "words"]].to_dict())
            matches = result.matches[result.dimensions[0]]
        counts["negated"] = (matches and matches.negated) or 0
        reasons = Counter(corpus.set_aside["reason"].value_counts(sort=False).to_dict())
        lexicon = result.lexicon
        warning = diagnose(matches, lexicon) if matches and lexicon else None
        return tables, Account(counts, reasons, [warning] if warning else [])

    def combine(self, parts: Parts) -> Tables:
        """The tables that are sums over all speakers."""
        if not isinstance(model := self.model, Coverage):
            return {}
        totals = {name: _added_up(parts(name)) for name in ("words", "missing_words")}
        blocks: dict[str, list[pd.DataFrame]] = {name: [] for name in totals}
        for dimension, matches in model.matches.items():
            words, missing = (each[each["dimension"] == dimension] for each in totals.values())
            blocks["words"].append(weighed_words(words, matches.scales[0].neutral))
            blocks["missing_words"].append(ranked_words(missing))
        return {name: pd.concat(each, ignore_index=True) for name, each in blocks.items()}

    def tell(self, account: Account) -> tuple[list[str], str]:
        counts, lexicon = account.counts, self.model.lexicon
        require_usable(account.reasons, counts["rows"])
        notes = [
            self.layout.described,
            *set_aside_notes(account.reasons, counts["rows"]),
            *(lexicon.notes if lexicon else ()),
            *(f"In the largest partition: {warning}" for warning in account.warnings),
            *[f"Arcs that are flat: {counts['flat']:,}."] * bool(counts["flat"]),
            *[negation_note(counts["negated"])] * self.model.scoring.skip_negated,
        ]
        if lexicon and isinstance(self.model, Coverage):
            return notes, coverage_summary(lexicon, counts)
        return notes, arcs_summary(counts["followed"], counts["speakers"])


@dataclass(frozen=True, eq=False)
class OfDocuments:
    """`lengthening`, in which each row stands alone."""

    model: stretching.Lengthening
    about_labels: list[str]
    layout = None

    @classmethod
    def of(cls, _: str, first: pd.DataFrame, keywords: Mapping[str, Any]) -> "OfDocuments":
        model = replace(stretching.lengthening(first, **keywords), frame=pd.DataFrame())
        return cls(model, label_notes(first, keywords.get("label")))

    @property
    def columns(self) -> tuple[str, ...]:
        return as_names([self.model.text, self.model.label or "", self.model.group or ""])

    @property
    def keywords(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self.model).items() if name != "frame"}

    @property
    def readers(self) -> dict[str, Callable[[pd.Series], Any]]:
        return {self.model.label: read_sentiments} if self.model.label else {}

    def analyse(self, frame: pd.DataFrame, read: Mapping[str, Any]) -> tuple[Tables, Account]:
        result = replace(self.model, frame=frame)
        if self.model.label:  # Under a name that no file has, and that does not promise stars.
            result = replace(result, frame=frame.assign(**{" ": read[self.model.label]}), label=" ")
        tables = {n: getattr(result, n) for n in ("lengthened", "pairs", "prevalence", "verdicts")}
        counts = Counter(words=len(result.found), pairs=len(result.pairs))
        return tables, Account(counts, Counter(result.unpaired))

    def combine(self, parts: Parts) -> Tables:
        counts = pd.concat(parts("prevalence"))
        totals = counts.groupby([counts.index > 0, "group"])[["documents", "lengthened"]].sum()
        prediction = stretching.accuracies(pd.concat(parts("verdicts")))
        return {
            "prevalence": stretching.with_shares(totals.droplevel(0).reset_index()),
            "prediction": prediction if len(prediction) else pd.DataFrame(),
            "verdicts": pd.DataFrame(),
        }

    def tell(self, account: Account) -> tuple[list[str], str]:
        notes = [
            self.model.described,
            *self.about_labels,
            *stretching.unpaired_notes(account.reasons),
        ]
        return notes, stretching.summary_of(account.counts["words"], account.counts["pairs"])


Analysis = OfSpeakers | OfDocuments
ANALYSES: dict[str, type[Analysis]] = {
    "coverage": OfSpeakers,
    "ued": OfSpeakers,
    "lengthening": OfDocuments,
}


def _added_up(parts: Iterator[pd.DataFrame]) -> pd.DataFrame:
    """One part at a time, so that memory holds each word only once."""

    def add(total: pd.DataFrame, part: pd.DataFrame) -> pd.DataFrame:
        keys = [column for column in part if column not in ("count", "weight")]
        return pd.concat([total, part]).groupby(keys, as_index=False, sort=False)["count"].sum()

    return reduce(add, parts)
