"""Complexity: how hard the post is to read, also for this user."""

from collections.abc import Iterator

import pyarrow.compute as pc

from emodyn_core.runs import ratio
from emodyn_core.sarcasm.features.measures import (
    HISTORY,
    Measure,
    divergence,
    histogram,
    shares,
    summary,
)
from emodyn_core.sarcasm.features.reading import Reading

_LENGTHS = [*map(str, range(1, 12)), "12 or more"]
_LONGEST_WORD = 100
_VOWELS = r"[aeiouyà-æè-ïò-öø-ü]+"
_SILENT_END = r"[aeiouy].*(?:[^aeiouyl]e|[aeiouyl]les?|[^aeiouydt]ed|[^aeiouycghlsxz]es)$"


def measures(reading: Reading) -> Iterator[Measure]:
    words, vocabulary = reading.words, reading.tokens.vocabulary
    vowel_groups = pc.count_substring_regex(vocabulary, _VOWELS).to_numpy()
    syllables = (vowel_groups - reading.spelt(_SILENT_END)).clip(1)[reading.ids]
    total = words.sum(syllables)
    yield Measure("Words", "length", words.lengths)
    yield Measure("Syllables", "length", total)
    yield Measure("Syllables per word", "word length", ratio(total, words.lengths))
    yield Measure("Polysyllables", "word length", words.sum(syllables >= 3))

    lengths = pc.utf8_length(vocabulary).to_numpy().clip(1, _LONGEST_WORD)[reading.ids]
    counts = histogram(lengths.clip(max=len(_LENGTHS)) - 1, words, len(_LENGTHS))
    yield Measure("Share of words by length", "word length", shares(counts, _LENGTHS))
    yield Measure("Word length", "word length", summary(lengths, words))
    unlike = divergence(counts, reading.posts.past(counts))
    yield Measure("Word lengths unlike the past", "word length", unlike, HISTORY)
