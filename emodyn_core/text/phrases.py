"""Find entries of several words in a token stream."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from emodyn_core.runs import Runs
from emodyn_core.text.tokens import Tokens, is_among, positions_in
from emodyn_core.text.words import BREAK


@dataclass(frozen=True, eq=False)
class Hits:
    """Where phrases start in the stream, how many tokens each covers, and which phrase it is."""

    start: np.ndarray
    length: np.ndarray
    phrase: np.ndarray


def find_phrases(tokens: Tokens, phrases: Tokens, wanted: np.ndarray) -> Hits:
    """Match the `wanted` phrases from left to right, the longest first, within one text."""
    words = positions_in(phrases.vocabulary, tokens.vocabulary).astype(np.int64)
    words[is_among(phrases.vocabulary, [BREAK])] = -1
    words = words[phrases.ids]
    possible = wanted & (phrases.texts.lengths > 1) & (phrases.texts.sum(words < 0) == 0)
    start, phrase = _longest_at_each_start(tokens, phrases, words, np.flatnonzero(possible))
    length = phrases.texts.lengths[phrase]
    kept = _without_overlaps(start, start + length)
    return Hits(start[kept], length[kept], phrase[kept])


def _longest_at_each_start(
    tokens: Tokens, phrases: Tokens, words: np.ndarray, live: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Walk the phrases and the stream one word deeper at a time, numbering shared beginnings."""
    size = len(tokens.vocabulary)
    begun = words[phrases.texts.starts[live]]
    opens = np.zeros(size, dtype=bool)
    opens[begun] = True
    start = np.flatnonzero(opens[tokens.ids])
    texts = Runs(np.diff(np.searchsorted(start, tokens.texts.ends), prepend=0))
    room = texts.spread(tokens.texts.ends) - start
    state = tokens.ids[start].astype(np.int64)
    best = np.full(len(start), -1)
    walking = np.arange(len(start))
    for depth in range(1, phrases.texts.lengths[live].max(initial=0)):
        begun, known = pd.factorize(begun * size + words[phrases.texts.starts[live] + depth])
        fits = (state >= 0) & (room[walking] > depth)
        walking, state = walking[fits], state[fits]
        state = pd.Index(known).get_indexer(state * size + tokens.ids[start[walking] + depth])

        done = phrases.texts.lengths[live] == depth + 1
        completes = np.full(len(known) + 1, -1)
        ended, first = np.unique(begun[done], return_index=True)
        completes[ended] = live[done][first]
        phrase = completes[state]
        best[walking[phrase >= 0]] = phrase[phrase >= 0]
        live, begun = live[~done], begun[~done]
    return start[best >= 0], best[best >= 0]


def _without_overlaps(start: np.ndarray, end: np.ndarray) -> np.ndarray:
    """Drop each match that begins inside an earlier one that was kept."""
    kept = np.ones(len(start), dtype=bool)
    kept[1:] = start[1:] >= np.maximum.accumulate(end)[:-1]
    reach = 0
    for i in np.flatnonzero(~kept).tolist():
        if kept[i - 1]:
            reach = end[i - 1]
        kept[i] = start[i] >= reach
    return kept
