"""Why a lexicon covers so little of a text, and what to do about it."""

import numpy as np
import pyarrow.compute as pc

from emodyn_core.lexicons.lexicon import Lexicon
from emodyn_core.lexicons.matching import Matches
from emodyn_core.text.stopwords import BUILT_IN
from emodyn_core.text.tokens import is_among

# VADER knows 8% to 12% of the words of English prose and tweets, and about 1% of German.
LOW_COVERAGE = 0.03
_FUNCTION_WORD_SHARE = 0.2  # Running text in a language is 35% to 55% function words.
_UNSPLIT_LENGTH = 12

_TRANSLATIONS = "NRC’s VAD v1 and EmoLex zips hold translations into over 100 languages."


def diagnose(matches: Matches, lexicon: Lexicon) -> str | None:
    """The likely cause and remedy where coverage is very low, else None."""
    counts = matches.counts * matches.is_word
    total, known = counts.sum(), counts[matches.is_known].sum()
    if known and known >= LOW_COVERAGE * total:
        return None

    def share(terms: np.ndarray) -> float:
        return counts[terms].sum() / max(total, 1)

    if known and share(is_among(matches.terms, lexicon.entries)) >= LOW_COVERAGE:
        return None  # The lexicon fits, and the user chose a small part of it.
    amount = f"only {known / total:.1%}" if known else "none"
    finding = f"“{lexicon.name}” scores {amount} of the {total:,} words."
    lettered = pc.match_substring_regex(matches.terms, r"\pL").to_numpy(zero_copy_only=False)
    if share(lettered) < 0.5:
        return f"{finding} The text column holds few words. Check that it is the right column."
    if share(is_among(matches.terms, BUILT_IN["german"])) > _FUNCTION_WORD_SHARE:
        return (
            f"{finding} The text looks German. Use a German lexicon and stop words. {_TRANSLATIONS}"
        )
    if share(is_among(matches.terms, BUILT_IN["default"])) > _FUNCTION_WORD_SHARE:
        return (
            f"{finding} The text looks English, so the lexicon may be small or in another "
            "language, or the settings may leave its words out. Try a larger English lexicon."
        )
    if share(pc.binary_length(matches.terms).to_numpy() > 2 * _UNSPLIT_LENGTH) > 0.25:
        return (
            f"{finding} The text seems to have no spaces between its words, as in Chinese, "
            "Japanese or Thai. Split it into words first, and use a lexicon in its language."
        )
    return (
        f"{finding} The text may be in another language than the lexicon, or the text column "
        f"may be the wrong one. {_TRANSLATIONS}"
    )
