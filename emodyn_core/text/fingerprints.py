"""Tell which texts are the same, whatever their case, punctuation, links and mentions."""

import numpy as np
import pandas as pd

from emodyn_core.runs import Runs
from emodyn_core.text.tokens import Tokens


def word_ids(tokens: Tokens, dropped: np.ndarray | bool = False) -> tuple[np.ndarray, Runs]:
    """The stream without its marks and dropped terms, and each text's share of it."""
    kept = ~(tokens.is_mark | dropped)[tokens.ids]
    return tokens.ids[kept], Runs(tokens.texts.sum(kept))


def fingerprints(tokens: Tokens) -> np.ndarray:
    """A 64-bit number per text, the same in every run."""
    ids, texts = word_ids(tokens)
    words = pd.util.hash_array(np.array(tokens.vocabulary.to_pylist(), dtype=object))
    placed = pd.util.hash_array(words[ids] + texts.count_from().astype(np.uint64))
    return texts.sum(placed.view(np.int64))
