"""Parts of speech of English words, by textblob's pattern tagger, which needs no download."""

import warnings
from functools import cache
from typing import Any

import regex

_OTHER_SCRIPT = regex.compile(r"(?!\p{Latin})\p{L}")
_NAMES = {
    "NN": "noun",
    "VB": "verb",
    "MD": "verb",
    "JJ": "adjective",
    "RB": "adverb",
    "PR": "pronoun",
    "WP": "pronoun",
    "UH": "interjection",
}


def parts_of_speech(words: list[str]) -> list[str]:
    """For one sentence's words, without their punctuation. Other scripts are “unknown”."""
    return [
        "unknown" if _OTHER_SCRIPT.search(word) else _NAMES.get(tag[:2], "other")
        for word, tag in _parser().find_tags(words)
    ]


@cache
def _parser() -> Any:
    from textblob.en import parser

    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ResourceWarning)  # It leaves its word list open.
        parser.find_tags(["warm", "up"])
    return parser
