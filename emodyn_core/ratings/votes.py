"""Gold labels by vote."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from emodyn_core.corpus import Names
from emodyn_core.counting import tally
from emodyn_core.ratings.labels import NO_EMOTION
from emodyn_core.ratings.reading import read_ratings
from emodyn_core.ratings.rules import Rule, Voting, emotion_outcomes, label_outcomes
from emodyn_core.ratings.table import Ratings
from emodyn_core.tables import as_text

MOST_ANNOTATOR_COLUMNS = 50
Decision = tuple[str, str, str]  # Item, question, and the label; for an emotion, "0" or "1".


def vote(
    frame: pd.DataFrame,
    *,
    item: Names | None = None,
    annotator: str | None = None,
    label: Names | None = None,
    rule: Rule = "majority",
    min_votes: int | None = None,
    min_mean: float | None = None,
    strict: bool = False,
    decisions: Sequence[Decision] = (),
    **layout: Any,
) -> "EmotionVotes | LabelVotes":
    """Gold labels from ratings. The keywords are the command's flags."""
    voting = Voting(rule, min_votes, min_mean, strict)
    ratings = read_ratings(frame, item=item, annotator=annotator, label=label, **layout)
    return count_votes(ratings, voting, tuple(decisions))


def count_votes(
    ratings: Ratings, voting: Voting, decisions: tuple[Decision, ...] = ()
) -> "EmotionVotes | LabelVotes":
    return (EmotionVotes if ratings.multi_label else LabelVotes)(ratings, voting, decisions)


@dataclass(frozen=True, eq=False, repr=False)
class _Votes:
    ratings: Ratings
    voting: Voting
    decisions: tuple[Decision, ...]

    @cached_property
    def outcomes(self) -> pd.DataFrame:
        """A row for each rated item and question, indexed by unit."""
        raise NotImplementedError

    @property
    def notes(self) -> list[str]:
        made = {(str(item), question) for item, question, _ in self.decisions}
        unfit = len(made) - self.outcomes["decided"].sum()
        note = f"Left out decisions that fit no item, question or label: {unfit:,}."
        return [*self.ratings.notes, *[note] * bool(unfit)]

    @property
    def keywords(self) -> dict[str, Any]:
        return self.ratings.layout.keywords | asdict(self.voting) | {"decisions": self.decisions}

    def _settled(self, outcomes: pd.DataFrame, column: str, labels: pd.Index) -> pd.DataFrame:
        """Put the researcher's decisions in place of the rule's, and mark them."""
        item, question = np.divmod(outcomes.index.to_numpy(), len(self.ratings.questions))
        outcomes = outcomes.assign(item=item, question=question, decided=False)
        if not self.decisions:
            return outcomes
        names = (pd.Index(as_text(self.ratings.items.to_series())), self.ratings.questions, labels)
        item, question, label = (
            known.get_indexer([str(part) for part in parts])
            for known, parts in zip(names, zip(*self.decisions, strict=True), strict=True)
        )
        unit = item * len(self.ratings.questions) + question
        found = (np.min([item, question, label], axis=0) >= 0) & np.isin(unit, outcomes.index)
        outcomes.loc[unit[found], column] = label[found].astype(outcomes[column].dtype)
        outcomes.loc[unit[found], "decided"] = True
        return outcomes


class EmotionVotes(_Votes):
    """The votes on multi-label ratings."""

    @cached_property
    def outcomes(self) -> pd.DataFrame:
        table = emotion_outcomes(self.ratings, self.voting)
        return self._settled(table, "chosen", pd.Index(["0", "1"]))

    @cached_property
    def votes(self) -> pd.DataFrame:
        ratings, outcomes = self.ratings, self.outcomes
        item = outcomes["item"].to_numpy()
        leading = {
            "text_id": ratings.items.array.take(item),
            "text_content": ratings.text_of(item),
            "emotion": ratings.questions.array.take(outcomes["question"].to_numpy()),
            **self._by_annotator(),
            "majority_vote": outcomes["chosen"].to_numpy().astype(int),
        }
        counts = outcomes.drop(columns=["item", "question", "chosen"]).reset_index(drop=True)
        return pd.DataFrame(leading).join(counts)

    @cached_property
    def single_label(self) -> pd.DataFrame:
        unanimous = self._is_emotion & (self.outcomes["share"] == 1).to_numpy()
        alone = self._per_row(unanimous) == 1
        if self.voting.strict:
            alone &= self._per_row(self._is_emotion) == 1
        return self.votes[unanimous & alone].reset_index(drop=True)

    @cached_property
    def multi_label(self) -> pd.DataFrame:
        return self.votes[self._is_emotion & (self._per_row(self._is_emotion) > 1)].reset_index(
            drop=True
        )

    @cached_property
    def gold(self) -> pd.DataFrame:
        """A row per text, with a 0/1 column per emotion."""
        ratings, everything = self.ratings, np.arange(len(self.ratings.items))
        wide = self.outcomes.pivot(index="item", columns="question", values="chosen")
        wide = wide.astype("Int64").set_axis(ratings.questions, axis=1).reset_index(drop=True)
        leading = pd.DataFrame(
            {"text_id": ratings.items, "text_content": ratings.text_of(everything)}
        )
        decided = pd.Series(self._per_text(self.outcomes["decided"].to_numpy()) > 0, name="decided")
        return pd.concat([leading, wide, decided], axis=1)

    @cached_property
    def annotator_columns(self) -> pd.DataFrame:
        names = self.ratings.annotators[: MOST_ANNOTATOR_COLUMNS * self._has_columns]
        return pd.DataFrame(
            {"column": [f"annotator_{n + 1}" for n in range(len(names))], "annotator": names}
        )

    @cached_property
    def counts(self) -> dict[str, int]:
        emotions = self._per_text(self._is_emotion)
        open_ties = (self.outcomes["tie"] & ~self.outcomes["decided"]).to_numpy()
        return {
            "texts": len(emotions),
            "single_label": len(self.single_label),
            "multi_label": int((emotions > 1).sum()),
            "neutral": int(((emotions == 0) & (self._per_text(open_ties) == 0)).sum()),
            "open_ties": int(open_ties.sum()),
        }

    @property
    def files(self) -> dict[str, pd.DataFrame]:
        names = ["votes", "single_label", "multi_label", "gold"] + [
            "annotator_columns"
        ] * self._has_columns
        return {f"{name}.csv": getattr(self, name) for name in names}

    @property
    def _has_columns(self) -> bool:
        return len(self.ratings.annotators) <= MOST_ANNOTATOR_COLUMNS

    @cached_property
    def _is_emotion(self) -> np.ndarray:
        """Which rows are chosen, and of a real emotion."""
        is_real = ~self.ratings.questions.str.lower().isin(NO_EMOTION)
        return self.outcomes["chosen"].to_numpy() & is_real[self.outcomes["question"]]

    def _per_text(self, rows: np.ndarray) -> np.ndarray:
        return np.bincount(self.outcomes["item"], rows, len(self.ratings.items))

    def _per_row(self, rows: np.ndarray) -> np.ndarray:
        return self._per_text(rows)[self.outcomes["item"]]

    def _by_annotator(self) -> dict[str, Any]:
        if not self._has_columns:
            return {}
        ratings = self.ratings
        answers = np.full((len(ratings.annotators), len(self.outcomes)), np.nan)
        answers[ratings.annotator, self.outcomes.index.get_indexer(ratings.unit)] = ratings.values[
            ratings.answer
        ]
        kind = "Int64" if (ratings.values == ratings.values.round()).all() else "Float64"
        columns = (pd.array(row, dtype=kind) for row in answers)
        return dict(zip(self.annotator_columns["column"], columns, strict=True))


class LabelVotes(_Votes):
    """The votes on ratings with one label per item and question."""

    @cached_property
    def outcomes(self) -> pd.DataFrame:
        ratings = self.ratings
        table = self._settled(label_outcomes(ratings, self.voting), "label", ratings.labels)
        if len(decided := table[table["decided"]]):
            table.loc[decided.index, "votes"] = self._tally[decided.index, decided["label"]].astype(
                int
            )
        return table

    @cached_property
    def labels(self) -> pd.DataFrame:
        """`label` is empty for a tie, and where the rule is not met."""
        outcomes = self.outcomes.reset_index(drop=True)
        label = self.ratings.labels.array.take(outcomes["label"].to_numpy(), allow_fill=True)
        rest = outcomes.drop(columns=["item", "question"]).assign(label=label)
        table = self._named(outcomes["item"].to_numpy(), outcomes["question"].to_numpy()).join(rest)
        has_text = self.ratings.texts is not None
        return (
            table.assign(text=self.ratings.text_of(outcomes["item"].to_numpy()))
            if has_text
            else table
        )

    @cached_property
    def shares(self) -> pd.DataFrame:
        """A row for each label that an item got."""
        counts = self._tally.tocoo()
        return self._named(*np.divmod(counts.row, len(self.ratings.questions))).assign(
            label=self.ratings.labels.array.take(counts.col),
            votes=counts.data.astype(int),
            share=counts.data / self._tally.sum(axis=1)[counts.row],
        )

    @cached_property
    def counts(self) -> dict[str, int]:
        outcomes = self.outcomes
        return {
            "items": len(self.ratings.items),
            "labelled": int((outcomes["label"] >= 0).sum()),
            "unanimous": int((outcomes["votes"] == outcomes["ratings"]).sum()),
            "open_ties": int((outcomes["tie"] & ~outcomes["decided"]).sum()),
        }

    @property
    def files(self) -> dict[str, pd.DataFrame]:
        return {"labels.csv": self.labels, "shares.csv": self.shares}

    @cached_property
    def _tally(self) -> Any:
        ratings = self.ratings
        return tally(ratings.unit, ratings.answer, (ratings.unit.max() + 1, len(ratings.labels)))

    def _named(self, item: np.ndarray, question: np.ndarray) -> pd.DataFrame:
        table = pd.DataFrame({"item": self.ratings.items.array.take(item)})
        questions = self.ratings.questions
        return (
            table.assign(question=questions.array.take(question)) if len(questions) > 1 else table
        )
