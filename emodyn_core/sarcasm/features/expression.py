"""Written expression: what stands in for tone of voice, and how the post is built."""

from collections.abc import Iterator

import numpy as np
from vaderSentiment.vaderSentiment import BOOSTER_DICT

from emodyn_core.runs import ratio
from emodyn_core.sarcasm.features.measures import Measure, shares
from emodyn_core.sarcasm.features.reading import PARTS, Reading

_CAPITALS = {
    "letters": r"\p{Lu}",
    "whole words": r"\b\p{Lu}{2,}\b",
    "capitalised words": r"\b\p{Lu}\p{Ll}+",
    "capitalised hashtags": r"#[\pL\pN_]*\p{Lu}",
}
_PUNCTUATION = {
    "exclamation marks": r"!",
    "question marks": r"\?",
    "full stops": r"\.",
    "ellipses": r"\.{2,}|…",
    "commas": r",",
    "quotation marks": r'["“”„«»]|&quot;',
    "asterisks": r"\*",
    "at the very end": r"[.!?…]$",
}
_PRONOUNS = {
    "first person singular": "i me my mine myself i'm i've i'll i'd im",
    "first person plural": "we us our ours ourselves we're we've we'll we'd",
    "second person": "you your yours yourself you're you've you'll you'd u ur",
    "third person": "he him his she her hers they them their theirs he's she's they're",
}
_PLACES = {"First": 0, "Second": 1, "Third": 2, "Third last": -3, "Second last": -2, "Last": -1}
_INTENSIFIERS = [word for word, boost in BOOSTER_DICT.items() if boost > 0]
_REPEATED = "|".join(letter * 3 for letter in "abcdefghijklmnopqrstuvwxyz")
_CONTENT = [PARTS.index(part) for part in ("noun", "verb", "adjective", "adverb")]


def measures(reading: Reading) -> Iterator[Measure]:
    yield from _tone(reading)
    yield from _structure(reading)


def _tone(reading: Reading) -> Iterator[Measure]:
    is_repeated, sentiment = reading.spelt(_REPEATED), reading.sentiment
    repeats = {
        "in any word": reading.count_tokens(is_repeated),
        "in sentiment words": sentiment.posts.sum(
            is_repeated[reading.tokens.ids[sentiment.positions]]
        ),
    }
    yield Measure("Repeated letters", "repeated letters", repeats)
    for name, patterns in [("Capitals", _CAPITALS), ("Punctuation", _PUNCTUATION)]:
        counts = {part: reading.count_in_text(pattern) for part, pattern in patterns.items()}
        yield Measure(name, name.lower(), counts)
    is_picture = ~reading.is_word & ~reading.tokens.is_mark
    is_typed = reading.spelt(r"^[[:ascii:]]+$")
    yield Measure("Emoticons", "emoticons and emoji", reading.count_tokens(is_picture & is_typed))
    yield Measure("Emoji", "emoticons and emoji", reading.count_tokens(is_picture & ~is_typed))


def _structure(reading: Reading) -> Iterator[Measure]:
    counts, words = reading.part_counts, reading.words
    yield Measure("Parts of speech", "parts of speech", shares(counts, PARTS))
    density = ratio(counts[:, _CONTENT].sum(axis=1), words.lengths)
    yield Measure("Lexical density", "parts of speech", density)
    intensifiers = reading.count_tokens(reading.listed(_INTENSIFIERS))
    yield Measure("Intensifiers", "intensifiers", intensifiers)
    pronouns = {
        name: reading.count_tokens(reading.listed(listed.split()))
        for name, listed in _PRONOUNS.items()
    }
    yield Measure("Pronouns", "pronouns", pronouns)
    padded = np.append(reading.parts, -1)
    for name, place in _PLACES.items():
        position = (words.starts if place >= 0 else words.ends) + place
        part = padded[np.where((words.starts <= position) & (position < words.ends), position, -1)]
        is_each = {each: part == number for number, each in enumerate(PARTS)}
        yield Measure(f"{name} word", "parts of speech", is_each)
