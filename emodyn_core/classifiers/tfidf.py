"""Word and character TF-IDF. Characters are cut up once per distinct word, not once per use."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_array, hstack

from emodyn_core.counting import tally
from emodyn_core.lexicons.loading import load_lexicon
from emodyn_core.lexicons.matching import Scoring, match
from emodyn_core.model_files import Arrays
from emodyn_core.text.fingerprints import word_ids
from emodyn_core.text.tokens import Tokens, positions_in, strings

_GRAM_SIZES, _LONGEST_WORD, _FEWEST_TEXTS = (2, 3, 4, 5), 40, 2
_LEXICON_WEIGHT = 0.3


@dataclass(frozen=True, eq=False)
class Tfidf:
    """Words and pairs of words, runs of 2 to 5 characters within words, and lexicon totals."""

    words: list[str]
    grams: list[str]
    pairs: np.ndarray  # First word's position × the number of words + the second's.
    idf: np.ndarray

    @classmethod
    def fit(cls, tokens: Tokens) -> "Tfidf":
        ids, texts = word_ids(tokens)
        words = tokens.vocabulary.take(pd.unique(ids)).to_pylist()
        grams = list(dict.fromkeys(gram for word in words for gram in _grams(word)))
        pairs = np.unique(_pairs(pd.factorize(ids)[0], texts.ids, len(words))[1])
        counts = hstack(cls(words, grams, pairs, np.empty(0))._counts(tokens), "csr")
        found_in = np.bincount(counts.indices, minlength=counts.shape[1])
        kept = (found_in >= _FEWEST_TEXTS) | (np.arange(len(found_in)) < len(words))
        _, keep_pairs, keep_grams = np.split(kept, np.cumsum([len(words), len(pairs)]))
        idf = inverse_frequency(found_in[kept], len(texts))
        return cls(
            words,
            [g for g, keep in zip(grams, keep_grams, strict=True) if keep],
            pairs[keep_pairs],
            idf,
        )

    @classmethod
    def restored(cls, record: dict[str, Any], arrays: Arrays) -> "Tfidf":
        if len(arrays["idf"]) != len(record["words"]) + len(record["grams"]) + len(arrays["pairs"]):
            raise ValueError("The weights don't fit the terms.")
        return cls(record["words"], record["grams"], arrays["pairs"], arrays["idf"])

    def transform(self, tokens: Tokens) -> list[Any]:
        """Blocks of columns. The first begins with the words, in their order."""
        idfs = np.split(self.idf, [len(self.words) + len(self.pairs)])
        blocks = map(weighted, self._counts(tokens), idfs)
        return [*blocks, _lexicon_totals(tokens)]

    @cached_property
    def _gram_places(self) -> dict[str, int]:
        return {gram: i for i, gram in enumerate(self.grams)}

    @cached_property
    def _known_grams(self) -> dict[str, list[int]]:
        return {}

    def _counts(self, tokens: Tokens) -> list[csr_array]:
        ids, texts = word_ids(tokens)
        word = positions_in(tokens.vocabulary, strings(self.words)).astype(np.int64)[ids]
        pair_text, pair = _pairs(word, texts.ids, len(self.words))
        pair = pd.Index(self.pairs).get_indexer(pair)
        rows = np.r_[texts.ids[word >= 0], pair_text[pair >= 0]]
        columns = np.r_[word[word >= 0], len(self.words) + pair[pair >= 0]]
        by_word = tally(rows, columns, (len(texts), len(self.words) + len(self.pairs)))
        used = tally(texts.ids, ids, (len(texts), len(tokens.vocabulary)))
        return [by_word, used @ self._grams_of(tokens.vocabulary.to_pylist())]

    def _grams_of(self, vocabulary: list[str]) -> csr_array:
        known, places = self._known_grams, self._gram_places
        if len(known) > 500_000:
            known.clear()
        for word in vocabulary:
            if word not in known:
                known[word] = [places[gram] for gram in _grams(word) if gram in places]
        found = [known[word] for word in vocabulary]
        rows = np.repeat(np.arange(len(found)), [len(each) for each in found])
        return tally(
            rows,
            np.fromiter((i for each in found for i in each), np.int64),
            (len(found), len(self.grams)),
        )


def inverse_frequency(found_in: np.ndarray, texts: int) -> np.ndarray:
    return 1 + np.log((1 + texts) / (1 + found_in))


def weighted(counts: csr_array, idf: np.ndarray) -> csr_array:
    """Turn counts, in place, into dampened TF-IDF rows of length 1."""
    counts.data = (1 + np.log(counts.data)) * idf[counts.indices]
    squares = csr_array((counts.data**2, counts.indices, counts.indptr), counts.shape)
    counts.data /= np.repeat(np.sqrt(squares.sum(axis=1)), np.diff(counts.indptr))
    return counts


def _grams(word: str) -> list[str]:
    padded = f" {word[:_LONGEST_WORD]} "
    return [padded[i : i + size] for size in _GRAM_SIZES for i in range(len(padded) - size + 1)]


def _pairs(word: np.ndarray, text: np.ndarray, words: int) -> tuple[np.ndarray, np.ndarray]:
    """The text and the key of each two known words in a row."""
    joined = (text[1:] == text[:-1]) & (word[1:] >= 0) & (word[:-1] >= 0)
    return text[1:][joined], (word[:-1] * words + word[1:])[joined]


def _lexicon_totals(tokens: Tokens) -> np.ndarray:
    """How much high and how much low each text has on each built-in dimension.

    They let a small training set learn from English emotion words that it never contained.
    """
    totals = []
    for lexicon in map(load_lexicon, ("vader", "starter")):
        found = match(tokens, lexicon, lexicon.dimensions, Scoring())
        positions, texts = found.locate(found.is_known)
        for scale, values in zip(found.scales, found.values, strict=True):
            pull = (values[found.ids[positions]] - scale.neutral) / (scale.high - scale.neutral)
            totals += [texts.sum(np.maximum(side, 0)) for side in (pull, -pull)[: 2 - scale.binary]]
    return _LEXICON_WEIGHT * np.sqrt(np.column_stack(totals))
