"""Contrast: within the post, and with the post before it."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from emodyn_core.runs import ratio
from emodyn_core.sarcasm.features.measures import HISTORY, Measure
from emodyn_core.sarcasm.features.reading import UNIT, Reading

RULE = "Positive phrase before a negative situation"
_TRANSITIONS = [f"{a} to {b}" for a, b in product(("negative", "neutral", "positive"), repeat=2)]
_UNPLEASANT_BELOW = 4.5 * UNIT


def measures(reading: Reading) -> Iterator[Measure]:
    for name, scored in [("affect", reading.affect), ("sentiment", reading.sentiment)]:
        spread = scored.summary["maximum"] - scored.summary["minimum"]
        yield Measure(f"Range of {name}", name, np.nan_to_num(spread))
    for size, name in [(2, "Bigrams"), (3, "Trigrams")]:
        yield Measure(name, "sentiment", _phrases(reading, size))
    yield Measure(RULE, "sentiment", _follows_rule(reading))
    yield from _transitions(reading)


def _phrases(reading: Reading, size: int) -> dict[str, np.ndarray]:
    """A phrase's sentiment is the sum of its words'."""
    words = reading.words
    padded = np.pad(reading.signed[reading.word_positions], (0, size))
    score = sum(padded[offset:][: len(reading.ids)] for offset in range(size))
    score = score * (words.count_from(-words.lengths) <= -size)
    return {
        "positive count": words.sum(score > 0),
        "negative count": words.sum(score < 0),
        "positive sum": words.sum(score.clip(0)) / UNIT,
        "negative sum": words.sum((-score).clip(0)) / UNIT,
    }


def _follows_rule(reading: Reading) -> np.ndarray:
    """After Riloff and others (2013), with lexicon words in place of their learnt phrases."""
    texts, affect = reading.tokens.texts, reading.affect
    is_negative = (reading.signed < 0) | affect.in_stream(affect.scores < _UNPLEASANT_BELOW)
    last_negative = texts.spread(texts.max(texts.count_from() * is_negative))
    return texts.sum((reading.signed > 0) & (texts.count_from() < last_negative)) > 0


def _transitions(reading: Reading) -> Iterator[Measure]:
    posts, state = reading.posts, np.sign(reading.post_sentiment) + 1
    made = (3 * posts.previous(state) + state)[:, None] == np.arange(len(_TRANSITIONS))
    before = posts.past(made)
    rates = ratio(before, before.sum(axis=1, keepdims=True))
    has_previous = np.where(posts.count > 0, 1, np.nan)
    for name, values in [
        ("Transition from the previous post", made * has_previous[:, None]),
        ("Past transition rate", rates),
    ]:
        yield Measure(name, "transitions", dict(zip(_TRANSITIONS, values.T, strict=True)), HISTORY)
    yield Measure(
        "Past rate of this transition", "transitions", (rates * made).sum(axis=1), HISTORY
    )
