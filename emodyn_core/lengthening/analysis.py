"""How common lengthening is, and whether it carries a document's sentiment."""

import random
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import regex

from emodyn_core.explanations.explainers import Explainer
from emodyn_core.intervals import mean_interval, wilson
from emodyn_core.lengthening.finding import find_lengthened, lengthened_words, words_of
from emodyn_core.lengthening.labels import find_label_column, read_sentiments
from emodyn_core.tables import as_text, find_column, text_column
from emodyn_core.text.parts_of_speech import parts_of_speech
from emodyn_core.text.roots import INTERJECTIONS
from emodyn_core.text.sentences import split_sentences

_EDGES = regex.compile(r"^[^\p{L}\p{N}]+|[^\p{L}\p{M}\p{N}]+$")
_LETTER = regex.compile(r"\p{L}")


def lengthening(
    frame: pd.DataFrame,
    *,
    text: str | None = None,
    label: str | None = None,
    group: str | None = None,
    scorer: str = "lexicon",
    seed: int = 0,
) -> "Lengthening":
    """Find lengthened words in a table with a row per document. The keywords are the flags."""
    grouping = find_column(frame, group) if group else None
    return Lengthening(
        frame, text_column(frame, text), find_label_column(frame, label), grouping, scorer, seed
    )


@dataclass(frozen=True, eq=False, repr=False)
class Lengthening:
    frame: pd.DataFrame
    text: str
    label: str | None = None
    group: str | None = None
    scorer: str = "lexicon"
    seed: int = 0

    @cached_property
    def found(self) -> pd.DataFrame:
        """`lengthened` without the parts of speech, which take longer than all the rest."""
        return find_lengthened(self._texts)

    @cached_property
    def lengthened(self) -> pd.DataFrame:
        parts = [
            part
            for sentence, words in self.found.groupby(["row", "sentence"], sort=False)["word"]
            for part in _parts(sentence[1], words)
        ]
        order = self.found.groupby(["row", "sentence"], sort=False).ngroup().argsort(kind="stable")
        return self.found.assign(pos=pd.Series(parts, order.to_numpy(), dtype="str"))

    @cached_property
    def sentences(self) -> pd.DataFrame:
        """Each lengthened sentence, a random plain one from its document if any, and the label."""
        table = self.found.drop_duplicates(["row", "sentence"])[
            ["row", "sentence", "word", "style"]
        ]
        rows, plain = table["row"].to_numpy(), []
        lengthened = set(table["sentence"].tolist())
        for row, count in table.groupby("row").size().items():
            text = self._texts.iloc[row]
            others = [s for s in split_sentences(text) if s not in lengthened and _LETTER.search(s)]
            seed = f"{self.seed} {' '.join(text.split())}"
            plain += random.Random(seed).choices(others or [""], k=count)
        labels = (
            read_sentiments(self.frame[self.label]).take(rows)
            if self.label
            else pd.array([None] * len(rows), "Int64")
        )
        return table.assign(plain=pd.array(plain, "str"), label=labels).reset_index(drop=True)

    @cached_property
    def pairs(self) -> pd.DataFrame:
        """Those with a plain sentence and, where there are labels, a label."""
        table = self.sentences
        return table[
            (table["plain"] != "") & (table["label"].notna() | (self.label is None))
        ].reset_index(drop=True)

    @cached_property
    def prevalence(self) -> pd.DataFrame:
        """The share of documents with a lengthened word, overall and in each group."""
        has = pd.Series(np.isin(np.arange(len(self.frame)), self.found["row"]))[
            (self._texts.str.strip() != "").to_numpy()
        ]
        blocks = [has.groupby(np.full(len(has), "all")).agg(["size", "sum"])]
        if self.group:
            blocks.append(
                has.groupby(as_text(self.frame[self.group]).str.strip().to_numpy()[has.index]).agg(
                    ["size", "sum"]
                )
            )
        table = (
            pd.concat(blocks)
            .set_axis(["documents", "lengthened"], axis=1)
            .rename_axis("group")
            .reset_index()
        )
        return with_shares(table)

    def counts(self, column: str) -> pd.DataFrame:
        """How often each style, pos, root or pattern occurs. Case makes no difference."""
        values = (self.lengthened if column == "pos" else self.found)[column].str.lower()
        if column == "root":
            values = values.map(lambda root: _EDGES.sub("", root) or root)
        table = values.value_counts().reset_index()
        return table.assign(share=table["count"] / len(values))

    @cached_property
    def prediction(self) -> pd.DataFrame:
        """How often each kind of sentence gives its document's label. The document is the unit."""
        return accuracies(self.verdicts)

    @cached_property
    def verdicts(self) -> pd.DataFrame:
        """For each document with a pair, the share of each kind of sentence that gives its label.

        A sentence that the scorer finds exactly neutral counts as half right.
        """
        pairs = self.pairs.dropna(subset="label")
        if pairs.empty:
            return pd.DataFrame()
        scored = Explainer.of(self.scorer).scorer()([*pairs["sentence"], *pairs["plain"]])
        leaning = np.sign(scored[:, 1] - scored[:, 0]).reshape(2, -1)
        right = (1 + leaning * (2 * pairs["label"].to_numpy(int) - 1)) / 2
        table = pd.DataFrame(
            {"lengthened": right[0], "plain": right[1], "difference": right[0] - right[1]}
        )
        return table.groupby(pairs["row"].to_numpy()).mean()

    @property
    def described(self) -> str:
        return f"Columns: text = {self.text}; label = {self.label or 'none'}."

    @property
    def notes(self) -> list[str]:
        return unpaired_notes(self.unpaired)

    @property
    def unpaired(self) -> dict[str, int]:
        """How many sentences have no pair, by the reason."""
        alone = (self.sentences["plain"] == "").sum()
        return {
            "their document has no plain sentence": alone,
            "their document is neutral or has no label": len(self.sentences)
            - len(self.pairs)
            - alone,
        }

    @property
    def files(self) -> dict[str, pd.DataFrame]:
        names = ["lengthened", "pairs", "prevalence"] + ["prediction"] * bool(len(self.prediction))
        return {f"{name}.csv": getattr(self, name) for name in names}

    @cached_property
    def _texts(self) -> pd.Series:
        return as_text(self.frame[self.text])


def with_shares(counts: pd.DataFrame) -> pd.DataFrame:
    low, high = wilson(share := counts["lengthened"] / counts["documents"], counts["documents"])
    return counts.assign(share=share, ci_low=low, ci_high=high)


def accuracies(verdicts: pd.DataFrame) -> pd.DataFrame:
    rows = [(name, len(values), *mean_interval(values)) for name, values in verdicts.items()]
    return pd.DataFrame(rows, columns=["sentence", "documents", "accuracy", "ci_low", "ci_high"])


def summary_of(words: int, pairs: int) -> str:
    return f"Found {words:,} lengthened words, and made {pairs:,} pairs."


def unpaired_notes(reasons: Mapping[str, int]) -> list[str]:
    return [f"Sentences with no pair, because {why}: {n:,}." for why, n in reasons.items() if n]


def _parts(sentence: str, words: pd.Series) -> list[str]:
    """The lengthened words' parts of speech, tagged as their roots in the sentence."""
    roots = {found.word: _EDGES.sub("", found.root).lower() for found in lengthened_words(sentence)}
    pieces = words_of(sentence)
    bare = [roots.get(piece) or _EDGES.sub("", piece) or piece for piece in pieces]
    tags = dict(zip(bare, parts_of_speech(bare), strict=True)) | dict.fromkeys(
        INTERJECTIONS, "interjection"
    )
    return [tags.get(roots[word], "other") for word in words]
