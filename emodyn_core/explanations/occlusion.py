"""Occlusion: a word's importance is how much the loss changes without it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import log_expit

from emodyn_core.explanations.uploads import Scored
from emodyn_core.lexicons.lexicon import Lexicon
from emodyn_core.lexicons.matching import Scoring, match
from emodyn_core.text.tokens import tokenise

# From texts to a row each: the log-probabilities of negative and of positive.
Scorer = Callable[[list[str]], np.ndarray]
Labels = Sequence[int | None]
_LOG_ODDS_AT_SCALE_END = 3
_NEUTRAL_LOG_ODDS = 1e-9  # Words that cancel out leave rounding error.


@dataclass(frozen=True)
class Explained:
    """For each sentence, its scored words and the predicted sentiment. None where there is none."""

    scored: list[Scored | None]
    predicted: list[int | None]


def occlude(scorer: Scorer, sentences: Sequence[str], labels: Labels) -> Explained:
    """The absolute change in cross-entropy, on the true label or else the predicted one.

    All the variants go to the scorer together, and each distinct one once. An exactly neutral
    sentence has no prediction, and without a label its loss is taken on positive.
    """
    split = [sentence.split() for sentence in sentences]
    numbers: dict[str, int] = {}
    variants = [
        [
            numbers.setdefault(" ".join(words[:i] + words[i + 1 :]), len(numbers))
            for i in range(len(words) + 1)
        ]
        for words in split
    ]
    log_probabilities = scorer(list(numbers))
    result = Explained([], [])
    for words, rows, label in zip(split, variants, labels, strict=True):
        whole = log_probabilities[rows[-1]]
        is_neutral = abs(whole[1] - whole[0]) < _NEUTRAL_LOG_ODDS
        predicted = int(is_neutral or whole[1] > whole[0])
        target = predicted if label is None else label
        result.scored.append(
            (words, np.abs(log_probabilities[rows[:-1], target] - whole[target]).tolist())
        )
        result.predicted.append(None if is_neutral else predicted)
    return result


def lexicon_scorer(lexicon: Lexicon) -> Scorer:
    """The log-odds of positive are the sum of the words' distances from neutral."""
    dimension = lexicon.choose(())[:1]

    def score(texts: list[str]) -> np.ndarray:
        matches = match(tokenise(texts), lexicon, dimension, Scoring(skip_negated=True))
        scale = matches.scales[0]
        pull = np.nan_to_num(matches.values[0] - scale.neutral) / (scale.high - scale.neutral)
        odds = _LOG_ODDS_AT_SCALE_END * matches.tokens.texts.sum(pull[matches.ids])
        return log_expit(np.c_[-odds, odds])

    return score
