"""The root of a lengthened word: *loooove* is *love*."""

import re
from collections.abc import Container, Mapping
from functools import cache
from itertools import product

import numpy as np
import pyarrow as pa

_RUN = re.compile(r"([^\W\d_])\1{2,}")
_SPELT_SO = re.compile(r"(?:(?i:www|x{0,3}v?iii|xxx[ivx]*)|AAA|BBB|CCC|KKK|PPP|IEEE|WWIII)(?:'?s)?")
_COMPOUND = re.compile(r"(\w{1,20}(\w)\2)(\2\w{2,20})")
_MOST_RUNS = 6  # Candidates double with each run.

# Writers stretch a double letter more readily than a single one: *sooon* is *soon*, not *son*.
_DOUBLE_LETTER_ODDS = 5

# Common in informal writing, and missing from the frequency list or too rare in it.
_LISTED = """ah aw ew oh ooh hmm mm um uh ugh argh gr brr shh oops yay yum wow whoa woo boo
ha haha hehe lol lmao omg wtf meh yeah yep nope yo hey"""
INTERJECTIONS = frozenset(_LISTED.split())
_INTERJECTION_FREQUENCY = 100_000


def may_be_lengthened(words: pa.Array) -> np.ndarray:
    """The positions of the words with one character three times in a row."""
    lines = "\n".join(words.to_pylist())
    points = np.frombuffer(lines.encode("utf-32-le"), dtype=np.uint32)
    triples = np.flatnonzero((points[2:] == points[1:-1]) & (points[2:] == points[:-2]))
    return np.unique(np.searchsorted(np.flatnonzero(points == ord("\n")), triples))


def candidate_roots(word: str) -> list[str]:
    """Every spelling with each run of three or more letters cut to two or one, longest first."""
    parts = _RUN.split(word)
    if not 0 < len(parts) // 2 <= _MOST_RUNS:
        return []
    options = [(part * 2, part) if i % 2 else (part,) for i, part in enumerate(parts)]
    return sorted(("".join(choice) for choice in product(*options)), key=len, reverse=True)


def is_spelt_so(word: str) -> bool:
    """Roman numerals, a few abbreviations, and German compounds such as *Schifffahrt*."""
    if _SPELT_SO.fullmatch(word):
        return True
    parts = _COMPOUND.fullmatch(word.lower())
    if (
        not parts
        or re.search(r"(.)\1{3}", word.lower())
        or _commonest(candidate_roots(word.lower()))
    ):
        return False
    german = _frequencies("de")
    return parts[0] in german or (
        parts[3] in german and any(parts[1][i:] in german for i in range(len(parts[1]) - 2))
    )


def kept_letters(word: str) -> list[int]:
    """How many letters of each run its root keeps: 1, unless a known word has 2."""
    candidates = candidate_roots(word)
    root = _commonest(candidates) or ""
    stretched = (
        re.fullmatch(
            "".join(
                f"({re.escape(p)}{{1,2}})" if i % 2 else re.escape(p)
                for i, p in enumerate(_RUN.split(word))
            ),
            root,
        )
        if root
        else None
    )
    return [len(run) for run in stretched.groups()] if stretched else []


def root_among(word: str, known: Container[str]) -> str | None:
    """The root of `word`, if `known` has it.

    The most frequent English spelling is the root. For other languages, which the frequency list
    lacks, it is the longest spelling in `known`.
    """
    candidates = candidate_roots(word)
    listed = [candidate for candidate in candidates if candidate in known]
    if not listed or is_spelt_so(word):
        return None
    best = _commonest(candidates) or listed[0]
    return best if best in known else None


def _commonest(spellings: list[str]) -> str | None:
    def weight(spelling: str) -> float:
        listed = _INTERJECTION_FREQUENCY * (spelling in INTERJECTIONS)
        return max(_frequencies("en").get(spelling, 0), listed) * _DOUBLE_LETTER_ODDS ** (
            len(spelling) - len(spellings[-1])
        )

    best = max(spellings, key=weight, default=None)
    return best if best and weight(best) else None


@cache
def _frequencies(language: str) -> Mapping[str, int]:
    from spellchecker import SpellChecker

    return SpellChecker(language).word_frequency.dictionary
