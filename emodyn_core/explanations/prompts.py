"""The two prompts for language models, their ideal replies, and how real replies are read."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

import numpy as np

from emodyn_core.explanations.uploads import Scored

Chat = list[dict[str, str]]
_ROLE = "You analyse sentiment."
_SCORE = (
    "Step 1: split the sentence into words, keeping punctuation. "
    "Step 2: score each from 1 to 5 for the sentiment it carries. "
    'Step 3: reply in order, one "- word: score" a line.'
)
_JUDGE = "Reply 1 if the sentence is positive, or 0 if it is negative."
_PAIR = re.compile(r"(?m)(\S+?)[\"'*]*\s*[:=,|–-]\s+\**([1-5](?:\.\d+)?)(?![\w.]\w|\d|:)")
_VERDICT = re.compile(r"(?<![\w.])[01](?!\w|\.\d)|\bpositive\b|\bnegative\b")


def scoring_chat(sentence: str) -> Chat:
    return _chat(_SCORE, sentence)


def sentiment_chat(sentence: str) -> Chat:
    return _chat(_JUDGE, sentence)


def scoring_reply(words: Sequence[str], scores: Sequence[float]) -> str:
    """Scores that are not on 1 to 5 already are stretched to it.

    After a dash and a space, a word has the same tokens as in the sentence, and is easier to copy.
    """
    values = np.asarray(scores, dtype=float)
    if values.min() < 1 or values.max() > 5:
        values = 1 + 4 * (values - values.min()) / (np.ptp(values) or 1)
    return "\n".join(f"- {word}: {score:.0f}" for word, score in zip(words, values, strict=True))


def read_sentiment(reply: str) -> int | None:
    """None unless the reply gives one verdict and not the other."""
    verdicts = {int(found in ("1", "positive")) for found in _VERDICT.findall(reply.lower())}
    return verdicts.pop() if len(verdicts) == 1 else None


def read_scores(reply: str, sentence: str) -> Scored | None:
    """The sentence's own words with the reply's scores, or None if any word got none.

    A word that the reply split takes its highest part's score. Bare punctuation that the reply
    passed over is left out.
    """
    pairs = [
        (word.lower(), float(score)) for word, score in _PAIR.findall(reply) if float(score) <= 5
    ]
    words = sentence.split()
    given = np.repeat([score for _, score in pairs], [len(word) for word, _ in pairs])
    letters = ["".join(character.lower()[0] for character in word) for word in words]
    matcher = SequenceMatcher(None, "".join(letters), "".join(w for w, _ in pairs), autojunk=False)
    by_letter = np.full(sum(map(len, words)), np.nan)
    for ours, theirs, size in matcher.get_matching_blocks():
        by_letter[ours : ours + size] = given[theirs : theirs + size]

    kept, scores = [], []
    for word, own in zip(
        words, np.split(by_letter, np.cumsum([len(w) for w in words])), strict=False
    ):
        found = {c for c, score in zip(word, own, strict=True) if not np.isnan(score)}
        wanted = {c for c in word if c.isalnum()}
        if len(wanted & found) < 0.75 * len(wanted):
            return None
        if found:
            kept.append(word)
            scores.append(float(np.nanmax(own)))
    return (kept, scores) if kept else None


def _chat(instruction: str, sentence: str) -> Chat:
    request = f"{instruction}\nSentence: {' '.join(sentence.split())}"
    return [{"role": "system", "content": _ROLE}, {"role": "user", "content": request}]
