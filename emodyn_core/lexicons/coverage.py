"""How much of a text a lexicon covers, and which words carry its scores."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from emodyn_core.corpus import Aliases, Corpus, Names, make_corpus, resolve_layout
from emodyn_core.lexicons.diagnosis import diagnose
from emodyn_core.lexicons.lexicon import Lexicon, Part
from emodyn_core.lexicons.matching import Matches, Scoring, Unknown, match
from emodyn_core.lexicons.options import lexicon_keywords, resolve_lexicon, resolve_scoring
from emodyn_core.periods import periods_of
from emodyn_core.runs import ratio
from emodyn_core.tables import Source
from emodyn_core.text.stopwords import StopWords
from emodyn_core.text.tokens import TokenRule

COLUMNS = {
    "utterances": "How many rows of text there are.",
    "words": "Every token, stop words included.",
    "lexicon_words": "The words that the lexicon scores.",
    "coverage": "Lexicon words as a share of all words.",
    "score": "The mean score of the lexicon words.",
    "with_lexicon_word": "The share of utterances with at least one lexicon word.",
    "with_low_word": "The share of utterances with a word in the bottom third of the scale.",
    "with_high_word": "The share of utterances with a word in the top third of the scale.",
    "density": "The share of all words that are high, or that carry the emotion.",
    "recovered_words": "Lengthened words, such as “loooove”, that were scored as their root.",
    "weight": "How far the word pulls the mean score from neutral. The weights add up to that gap.",
}
Tally = dict[str, np.ndarray]


def coverage(
    frame: pd.DataFrame,
    *,
    text: str | None = None,
    speaker: Names | None = None,
    time: str | None = None,
    day_first: bool | None = None,
    drop: Names = (),
    alias: Aliases = (),
    leave_out: str | None = None,
    lexicon: Source | Lexicon = "vader",
    dimension: Names = (),
    tokens: TokenRule = "words",
    stopwords: StopWords = "default",
    exclude: Names = (),
    drop_neutral: bool = False,
    part: Part = "whole",
    unknown: Unknown | None = None,
    scale: tuple[float, float] | None = None,
    skip_negated: bool = False,
) -> "Coverage":
    """Count lexicon words by utterance, speaker and word. The keywords are the command's flags."""
    scoring = resolve_scoring(
        tokens, stopwords, exclude, drop_neutral, part, unknown, scale, skip_negated
    )
    corpus = make_corpus(
        frame, resolve_layout(frame, text, speaker, time, (), day_first, drop, alias, leave_out)
    )
    return Coverage(corpus, *resolve_lexicon(lexicon, dimension), scoring)


@dataclass(frozen=True, eq=False, repr=False)
class Coverage:
    """The coverage tables, each worked out on first use, with a block of rows per dimension."""

    corpus: Corpus
    lexicon: Lexicon
    dimensions: tuple[str, ...]
    scoring: Scoring

    @cached_property
    def matches(self) -> dict[str, Matches]:
        tokens = self.corpus.tokens(self.scoring.tokens)
        return {d: match(tokens, self.lexicon, (d,), self.scoring) for d in self.dimensions}

    @cached_property
    def utterances(self) -> pd.DataFrame:
        """In the order of the file."""
        corpus, order = self.corpus, np.argsort(self.corpus.rows)

        def table(name: str) -> pd.DataFrame:
            tally = {key: values[order] for key, values in self._tallies[name].items()}
            columns = {
                **corpus.whereabouts(order),
                "text": corpus.texts.array.take(order),
                "dimension": name,
                **_usage(tally),
                "low_words": tally["low_words"],
                "high_words": tally["high_words"],
            }
            return corpus.table(corpus.by_speaker.ids[order], columns)

        return self._stack(table)

    @cached_property
    def speakers(self) -> pd.DataFrame:
        corpus, everyone = self.corpus, np.arange(len(self.corpus.speakers))
        return self._stack(
            lambda d: corpus.table(everyone, self._summary(d, corpus.by_speaker.ids, len(everyone)))
        )

    @cached_property
    def overall(self) -> pd.DataFrame:
        together = np.zeros(len(self.corpus), dtype=np.intp)
        return self._stack(lambda name: pd.DataFrame(self._summary(name, together, 1)))

    def by(self, column: str) -> pd.DataFrame:
        """A row per `group`: each value of a column of the table."""
        return self._grouped("group", self.corpus.column(column).str.strip())

    @cached_property
    def over_time(self) -> pd.DataFrame:
        """A row per `period`, named by its start. Without a time column, by stretches of rows."""
        time = pd.Series(self.corpus.rows) if self.corpus.time is None else self.corpus.time
        return self._grouped("period", periods_of(time))

    @cached_property
    def words(self) -> pd.DataFrame:
        """The lexicon words in the text, the weightiest first."""

        def table(name: str) -> pd.DataFrame:
            found = self.matches[name]
            words = _counted(found, found.is_known, name).assign(
                score=found.values[0, found.is_known & (found.counts > 0)]
            )
            return weighed_words(words, found.scales[0].neutral)

        return self._stack(table)

    @cached_property
    def missing_words(self) -> pd.DataFrame:
        """The words without a score, the most frequent first. Stop words are not among them."""
        found = self.matches
        return self._stack(lambda d: ranked_words(_counted(found[d], found[d].is_missing, d)))

    @property
    def set_aside(self) -> pd.DataFrame:
        return self.corpus.set_aside

    @cached_property
    def warnings(self) -> list[str]:
        """Very low coverage, with its likely cause."""
        found = (diagnose(matches, self.lexicon) for matches in self.matches.values())
        return list(dict.fromkeys(filter(None, found)))[:1]

    @property
    def notes(self) -> list[str]:
        return [
            *self.corpus.notes,
            *self.lexicon.notes,
            *self.warnings,
            *self.matches[self.dimensions[0]].notes,
        ]

    @property
    def keywords(self) -> dict[str, Any]:
        layout = {k: v for k, v in self.corpus.layout.keywords.items() if k != "score"}
        return layout | lexicon_keywords(self.lexicon, self.dimensions, self.scoring)

    @property
    def files(self) -> dict[str, pd.DataFrame]:
        names = ("utterances", "speakers", "words", "missing_words", "set_aside")
        return {f"{name}.csv": getattr(self, name) for name in names}

    @cached_property
    def _tallies(self) -> dict[str, Tally]:
        unknown = self.scoring.unknown or "skip"
        return {name: _tally(matches, unknown) for name, matches in self.matches.items()}

    def _stack(self, table: Callable[[str], pd.DataFrame]) -> pd.DataFrame:
        return pd.concat([table(name) for name in self.dimensions], ignore_index=True)

    def _grouped(self, label: str, values: pd.Series) -> pd.DataFrame:
        group, groups = pd.factorize(values, sort=True)
        return self._stack(
            lambda name: pd.DataFrame({label: groups, **self._summary(name, group, len(groups))})
        )

    def _summary(self, dimension: str, group: np.ndarray, groups: int) -> dict[str, object]:
        tally, utterances = self._tallies[dimension], np.bincount(group, minlength=groups)
        totals = {
            name: np.bincount(group, values, groups).astype(values.dtype)
            for name, values in tally.items()
        }
        shares = {
            f"with_{kind}_word": ratio(
                np.bincount(group, tally[f"{kind}_words"] > 0, groups), utterances
            )
            for kind in ("lexicon", "low", "high")
        }
        return {
            "dimension": dimension,
            "utterances": utterances,
            **_usage(totals),
            **shares,
            "density": ratio(totals["high_words"], totals["words"]),
            "recovered_words": totals["recovered_words"],
        }


def coverage_summary(lexicon: Lexicon, totals: Mapping[str, Any]) -> str:
    return f"{lexicon.name} scores {totals['lexicon_words']:,} of {totals['words']:,} words."


def weighed_words(counts: pd.DataFrame, neutral: float) -> pd.DataFrame:
    """Add up one dimension's rows for each word, and put the weightiest first."""
    words = counts.groupby(["dimension", "word"], as_index=False).agg(
        count=("count", "sum"), score=("score", "first")
    )
    words["weight"] = words["count"] * (words["score"] - neutral) / words["count"].sum()
    return words.sort_values("weight", key=abs, ascending=False, kind="stable")


def ranked_words(counts: pd.DataFrame) -> pd.DataFrame:
    """Add up one dimension's rows for each word, and put the most frequent first."""
    words = counts.groupby(["dimension", "word"], as_index=False)["count"].sum()
    return words.sort_values("count", ascending=False, kind="stable")


def _tally(matches: Matches, unknown: Unknown) -> Tally:
    """Counts and score sums for each utterance."""
    is_scored, scores = matches.scored(unknown)
    positions, utterances = matches.locate(is_scored)
    terms, scale = matches.ids[positions], matches.scales[0]
    per_term = {
        "lexicon_words": matches.is_known,
        "low_words": scale.is_low(matches.values[0]),
        "high_words": scale.is_high(matches.values[0]),
        "recovered_words": matches.is_recovered,
        "score_sum": scores[0],
    }
    return {
        "words": matches.tokens.texts.sum(matches.is_word[matches.ids]),
        "scores": utterances.lengths,
        **{name: utterances.sum(values[terms]) for name, values in per_term.items()},
    }


def _usage(tally: Tally) -> Tally:
    return {
        "words": tally["words"],
        "lexicon_words": tally["lexicon_words"],
        "coverage": ratio(tally["lexicon_words"], tally["words"]),
        "score": ratio(tally["score_sum"], tally["scores"]),
    }


def _counted(matches: Matches, wanted: np.ndarray, dimension: str) -> pd.DataFrame:
    """A row per wanted term. A root can stand more than once, for each lengthened spelling."""
    present = wanted & (matches.counts > 0)
    words = matches.terms.filter(present).to_pandas()
    return pd.DataFrame({"dimension": dimension, "word": words, "count": matches.counts[present]})
