import random

import numpy as np
import pytest

from emodyn_core.text.phrases import find_phrases
from emodyn_core.text.tokens import tokenise


def leftmost_longest(texts, phrases):
    hits, offset = [], 0
    for text in texts:
        at = 0
        while at < len(text):
            length = max((len(p) for p in phrases if text[at : at + len(p)] == p), default=1)
            if length > 1:
                hits.append((offset + at, text[at : at + length]))
            at += length
        offset += len(text)
    return hits


@pytest.mark.parametrize("seed", range(40))
def test_phrases_equal_a_naive_loop(seed):
    rng = random.Random(seed)
    texts = [rng.choices("aabbc.", k=rng.randint(1, 25)) for _ in range(8)]
    phrases = [rng.choices("aabbcd", k=rng.randint(2, 4)) for _ in range(rng.randint(1, 12))]
    wanted = np.array([rng.random() < 0.8 for _ in phrases])
    hits = find_phrases(*(tokenise([" ".join(t) for t in ts]) for ts in (texts, phrases)), wanted)
    found = [(start, phrases[p]) for start, p in zip(hits.start, hits.phrase, strict=True)]
    assert found == leftmost_longest(texts, [phrases[i] for i in np.flatnonzero(wanted)])
