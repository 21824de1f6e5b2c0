"""Tell which texts are the same, whatever their case, punctuation, links and mentions."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from emodyn_core.runs import Runs
from emodyn_core.text.tokens import Tokens, tokenise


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


def traces(texts: pa.Array, tokens: Tokens) -> np.ndarray:
    """Two rows of fingerprints: of the texts as they stand, and without their hashtags.

    The second recognises a post after the hashtags that labelled it have been removed.
    """
    found = np.tile(fingerprints(tokens), (2, 1))
    tagged = pc.match_substring(texts, "#").to_numpy(zero_copy_only=False)
    if tagged.any():
        bare = pc.replace_substring_regex(texts.filter(tagged), r"#[\pL\pM\pN_]+", " ")
        found[1, tagged] = fingerprints(tokenise(bare))
    return found
