"""Split informal text into sentences."""

import regex

from emodyn_core.text.words import ADDRESS, LINK

_ABBREVIATION = r"\b(?:(?i:mrs?|ms|dr|prof|st|vs|approx|e\.g|i\.e|z\.b|bzw)|(?!I\.)\p{Lu})\.(?!\.)"
_WORDS_WITHOUT_A_STOP = r"(?<!\S)[^.!?…\n]*(?:[^\S\n]|\Z)"  # Passed over in one step.
_CLOSING = r"""["'”’)\]]*+"""
_BREAK = regex.compile(
    rf"""(?: {_WORDS_WITHOUT_A_STOP} | (?i:{LINK}|{ADDRESS}) | {_ABBREVIATION} ) (*SKIP)(*FAIL)
    | [.!?…]++ {_CLOSING} (?: (?<=[!?]{{3}}|\.{{4}}) (?=[\p{{L}}\s])  # good!!!and
                            | (?<!\.\.|…) (?=\s)
                            | (?=\s*\p{{Lu}}) )                       # stop.YUM
    | \n""",
    regex.VERBOSE,
)


def split_sentences(text: str) -> list[str]:
    """Also after `good!!!`, and where no space follows the stop. Links stay whole."""
    ends = [found.end() for found in _BREAK.finditer(text)]
    parts = (
        text[start:end].strip() for start, end in zip([0, *ends], [*ends, len(text)], strict=True)
    )
    return [part for part in parts if part]
