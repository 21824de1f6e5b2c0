"""Why a lexicon covers so little of a text, and what to do about it."""

import numpy as np
import pyarrow.compute as pc

from emodyn_core.lexicons.lexicon import Lexicon
from emodyn_core.lexicons.matching import Matches
from emodyn_core.text.stopwords import BUILT_IN
from emodyn_core.text.tokens import is_among

# VADER knows 7% to 14% of the words of English prose and tweets, and 0.9% of German posts once
# look-alike function words such as “die” and “war” are left out. Warriner knows 3.0% of those.
LOW_COVERAGE = 0.05
_FUNCTION_WORD_SHARE = 0.2  # Running text in a language is 39% to 56% function words.
_UNSPLIT_BYTES = 24

_TRANSLATIONS = "NRC’s VAD v1 and EmoLex zips hold translations into over 100 languages."


def diagnose(matches: Matches, lexicon: Lexicon) -> str | None:
    """The likely cause and remedy where coverage is very low, else None."""
    counts = matches.counts * matches.is_word
    total, known = counts.sum(), counts[matches.is_known].sum()

    def share(terms: np.ndarray) -> float:
        return counts[terms].sum() / max(total, 1)

    german = is_among(matches.terms, BUILT_IN["german"])
    looks_german = share(german) > _FUNCTION_WORD_SHARE
    # All entries count, since the user may have chosen a small part of a lexicon that fits.
    listed = matches.is_known | is_among(matches.terms, lexicon.entries)
    if known and share(listed & ~(german & looks_german)) >= LOW_COVERAGE:
        return None
    amount = f"only {known / total:.1%}" if known else "none"
    finding = f"“{lexicon.name}” scores {amount} of the {total:,} words."
    lettered = pc.match_substring_regex(matches.terms, r"\pL").to_numpy(zero_copy_only=False)
    if share(lettered) < 0.5:
        return f"{finding} The text column holds few words. Check that it is the right column."
    if looks_german and (lexicon.language or "").lower() == "german":
        return f"{finding} A translation lists base forms, so reduce the text to its lemmas first."
    if looks_german:
        return (
            f"{finding} The text looks German. Use a German lexicon and stop words. {_TRANSLATIONS}"
        )
    if share(is_among(matches.terms, BUILT_IN["default"])) > _FUNCTION_WORD_SHARE:
        return (
            f"{finding} The text looks English, so the lexicon may be small or in another "
            "language, or the settings may leave its words out. Try a larger English lexicon."
        )
    if share(pc.binary_length(matches.terms).to_numpy() > _UNSPLIT_BYTES) > 0.25:
        return (
            f"{finding} The text seems to have no spaces between its words, as in Chinese, "
            "Japanese or Thai. Split it into words first, and use a lexicon in its language."
        )
    return (
        f"{finding} The text may be in another language than the lexicon, or the text column "
        f"may be the wrong one. {_TRANSLATIONS}"
    )
