"""Find lengthened words, with their roots and patterns."""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow.compute as pc
import regex

from emodyn_core.progress import report_progress
from emodyn_core.text.roots import is_spelt_so, kept_letters
from emodyn_core.text.sentences import split_sentences
from emodyn_core.text.tokens import strings
from emodyn_core.text.words import ADDRESS, LINK

_TEXTS_AT_ONCE = 20_000
_ALPHABETIC = r"(?![\p{Han}\p{Hiragana}\p{Katakana}\p{Yi}가-힣ー])\p{L}"
_LETTER_RUN = regex.compile(rf"(?i)({_ALPHABETIC})\1{{2,}}")
_PUNCTUATION_RUN = regex.compile(r"([!?,])\1{2,}|(\.)\.{3,}")
_ANY_TRIPLE = re.compile(r"(?i)(\S)\1\1")  # A sieve, at which `re` is the quicker.
_UNSPACED = regex.compile(r"(?<=,,,|\.\.)(?=\p{L})")
_MENTION_OR_MAIL = r"(?<!\w)@\w|@[\w-]+\.\w"
_NUMBER_OR_SUM = r"^\P{L}*\d\P{L}*$|\p{Sc}\d"
_NO_WORD = regex.compile(rf"(?i){LINK}|{ADDRESS}|{_MENTION_OR_MAIL}|{_NUMBER_OR_SUM}")


class Lengthened(NamedTuple):
    word: str
    root: str
    pattern: str
    style: str


def find_lengthened(texts: pd.Series) -> pd.DataFrame:
    """A row per lengthened word: its text's `row`, its sentence, root, pattern and style."""
    rows = []
    for start in range(0, len(texts), _TEXTS_AT_ONCE):
        batch = strings(texts.iloc[start : start + _TEXTS_AT_ONCE])
        suspects = _with_triples(batch)
        for row, text in zip(
            (suspects + start).tolist(), batch.take(suspects).to_pylist(), strict=True
        ):
            rows += [
                (row, s, *found) for s in split_sentences(text) for found in lengthened_words(s)
            ]
        report_progress(min((start + _TEXTS_AT_ONCE) / len(texts), 1))
    table = pd.DataFrame(rows, columns=["row", "sentence", *Lengthened._fields])
    return table.astype({"row": int} | dict.fromkeys(table.columns[1:], "str"))


def lengthened_words(sentence: str) -> list[Lengthened]:
    """A word is what stands between spaces, with its punctuation."""
    if not _ANY_TRIPLE.search(sentence):
        return []
    return [found for word in words_of(sentence) if (found := _analysed(word))]


def words_of(sentence: str) -> list[str]:
    """Cut at white space, and after an ellipsis or commas that no space follows."""
    is_unspaced = ".." in sentence or ",,," in sentence
    return (_UNSPACED.sub(" ", sentence) if is_unspaced else sentence).split()


@lru_cache(1 << 17)
def _analysed(word: str) -> Lengthened | None:
    if not _ANY_TRIPLE.search(word) or _NO_WORD.search(word):
        return None
    by_letters = regex.sub(r"\p{L}[\p{L}\p{M}']*", lambda part: _marked(part[0]), word)
    marked = _PUNCTUATION_RUN.sub(lambda run: (run[1] or "...") + "\0", by_letters)
    if marked == word:
        return None
    style = "punctuation" if by_letters == word else "letter"
    return Lengthened(word, marked.replace("\0", ""), marked.replace("\0", "+"), style)


def _marked(letters: str) -> str:
    """Each run cut to the root's one or two letters, with a NUL where it was stretched."""
    if not _LETTER_RUN.search(letters) or is_spelt_so(letters):
        return letters
    kept = iter(kept_letters(letters.lower()))
    return _LETTER_RUN.sub(lambda run: run[0][: next(kept, 1)] + "\0", letters)


def _with_triples(texts: object) -> np.ndarray:
    """The texts with a run that could be lengthening: a quick sieve on the characters' numbers."""
    lowered = pc.utf8_lower(texts)
    points = np.frombuffer(
        "".join(lowered.to_pylist()).encode("utf-32-le") + bytes(4), dtype=np.uint32
    )
    same = points[1:] == points[:-1]
    at = np.flatnonzero(same[1:] & same[:-1])
    point = points[at]
    is_fourth_stop = (point == ord(".")) & (points[np.minimum(at + 3, len(points) - 1)] == point)
    at = at[(point >= ord("a")) | np.isin(point, [*b"!?,"]) | is_fourth_stop]
    return np.unique(
        np.searchsorted(np.cumsum(pc.utf8_length(lowered).to_numpy()), at, side="right")
    )
