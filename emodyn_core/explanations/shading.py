"""Lay word scores over a sentence, leaving its text exactly as it was written."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple


class Piece(NamedTuple):
    text: str
    shade: float  # From 0 for the least important word to 1 for the most.
    underlined: bool = False


def shade(
    sentence: str, words: Sequence[str], scores: Sequence[float], underline: str = ""
) -> tuple[list[Piece], list[Piece]]:
    """The sentence in pieces, and the scored words that are not in it."""
    least, span = min(scores), max(scores) - min(scores)
    shades, strays, reached = [0.0] * len(sentence), [], 0
    for word, score in zip(words, scores, strict=True):
        strength = round((score - least) / span, 2) if span else 0.5
        if found := _find(sentence, word.strip(), reached):
            shades[found.start() : found.end()] = [strength] * len(found[0])
            reached = found.end()
        elif word.strip():
            strays.append(Piece(word, strength))
    marked = range(*found.span()) if (found := _find(sentence, underline, 0)) else range(0)
    runs = groupby(range(len(sentence)), lambda i: (shades[i], i in marked))
    return [Piece("".join(sentence[i] for i in run), *key) for key, run in runs], strays


def _find(sentence: str, word: str, start: int) -> re.Match[str] | None:
    """The word as a whole, or else as the very next letters, as when a model splits “don't”."""
    if not word:
        return None
    letters = re.escape(word)
    ends = r"(?<!\w)" * word[0].isalnum() + letters + r"(?!\w)" * word[-1].isalnum()
    here = re.compile(letters, re.IGNORECASE).match(
        sentence, len(sentence) - len(sentence[start:].lstrip())
    )
    return here or re.compile(ends, re.IGNORECASE).search(sentence, start)
