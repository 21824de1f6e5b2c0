"""All that a model may know about a post: its features, its words and its author's recent ones."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy.sparse import csr_array

from emodyn_core.counting import tally
from emodyn_core.runs import Runs
from emodyn_core.sarcasm.features.table import catalogue
from emodyn_core.sarcasm.posts import Posts
from emodyn_core.text.fingerprints import word_ids
from emodyn_core.text.tokens import Tokens, strings, tokenise

POST_WORDS, RECENT_WORDS = "Words of the post", "Words of the recent posts"
RECENT_POSTS = 80


@dataclass(frozen=True, eq=False)
class Bags:
    """How often each post has each word."""

    words: pa.Array
    counts: csr_array

    @classmethod
    def of(cls, tokens: Tokens) -> "Bags":
        ids, texts = word_ids(tokens)
        return cls(tokens.vocabulary, tally(texts.ids, ids, (len(texts), len(tokens.vocabulary))))


@dataclass(frozen=True, eq=False)
class Evidence:
    features: pd.DataFrame
    texts: pa.Array
    recent: Bags

    @classmethod
    def of(cls, posts: Posts, rows: np.ndarray, features: pd.DataFrame) -> "Evidence":
        """With no earlier post, what rests on history is unknown, and not extremely low."""
        of_history = ["history" in needs for needs in catalogue()["needs"]]
        known = features.mask(np.outer(posts.count[rows] == 0, of_history))
        return cls(known, posts.texts.take(rows), _recent_words(posts, rows))

    @classmethod
    def blank(cls) -> "Evidence":
        """One post of which nothing is known."""
        features, texts = pd.DataFrame(np.nan, [0], catalogue().index), strings([""])
        return cls(features, texts, Bags.of(tokenise(texts)))

    def __len__(self) -> int:
        return len(self.texts)

    @cached_property
    def tokens(self) -> Tokens:
        return tokenise(self.texts)

    def take(self, rows: np.ndarray) -> "Evidence":
        recent = Bags(self.recent.words, self.recent.counts[rows])
        return Evidence(self.features.iloc[rows], self.texts.take(rows), recent)


def _recent_words(posts: Posts, rows: np.ndarray) -> Bags:
    start = posts.last_posts(RECENT_POSTS)[rows]
    windows = Runs(posts.end[rows] - start)
    which, needed = pd.factorize(windows.count_from(start))
    own = Bags.of(tokenise(posts.texts.take(needed)))
    return Bags(own.words, tally(windows.ids, which, (len(rows), len(needed))) @ own.counts)
