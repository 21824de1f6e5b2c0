"""The root of a lengthened word: *loooove* is *love*."""

import re
from collections.abc import Container, Mapping
from functools import cache
from itertools import product

import numpy as np
import pyarrow as pa

_RUN = re.compile(r"([^\W\d_])\1{2,}")
_SPELT_SO = re.compile(r"www|x{0,3}v?iii|xxx[iv]*")
_MOST_RUNS = 6  # Candidates double with each run.

# Writers stretch a double letter more readily than a single one: *sooon* is *soon*, not *son*.
_DOUBLE_LETTER_ODDS = 5


def may_be_lengthened(words: pa.Array) -> np.ndarray:
    """The positions of the words with one character three times in a row."""
    lines = "\n".join(words.to_pylist())
    points = np.frombuffer(lines.encode("utf-32-le"), dtype=np.uint32)
    triples = np.flatnonzero((points[2:] == points[1:-1]) & (points[2:] == points[:-2]))
    return np.unique(np.searchsorted(np.flatnonzero(points == ord("\n")), triples))


def candidate_roots(word: str) -> list[str]:
    """Every spelling with each run of three or more letters cut to two or one, longest first."""
    parts = _RUN.split(word)
    if not 0 < len(parts) // 2 <= _MOST_RUNS or _SPELT_SO.fullmatch(word):
        return []
    options = [(part * 2, part) if i % 2 else (part,) for i, part in enumerate(parts)]
    return sorted(("".join(choice) for choice in product(*options)), key=len, reverse=True)


def root_among(word: str, known: Container[str]) -> str | None:
    """The root of `word`, if `known` has it.

    The most frequent English spelling is the root. For slang and other languages, which the
    frequency list lacks, it is the longest spelling in `known`.
    """
    candidates = candidate_roots(word)
    listed = [candidate for candidate in candidates if candidate in known]
    if not listed:
        return None
    frequency = _english_frequencies()
    best = max(
        listed + candidates,
        key=lambda root: frequency.get(root, 0) * _DOUBLE_LETTER_ODDS ** len(root),
    )
    return best if best in known else None


@cache
def _english_frequencies() -> Mapping[str, int]:
    from spellchecker import SpellChecker

    return SpellChecker().word_frequency.dictionary
