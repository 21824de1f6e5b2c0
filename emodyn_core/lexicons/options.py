"""Turn the lexicon keywords that `coverage` and `ued` share into a lexicon and its `Scoring`."""

from dataclasses import asdict
from typing import Any

from emodyn_core.corpus import Names, as_names
from emodyn_core.errors import EmodynError
from emodyn_core.lexicons.lexicon import Lexicon, Part
from emodyn_core.lexicons.loading import load_lexicon, under_name
from emodyn_core.lexicons.matching import Scoring, Unknown
from emodyn_core.tables import Source
from emodyn_core.text.stopwords import BUILT_IN, StopWords, load_stopwords
from emodyn_core.text.tokens import TokenRule


def resolve_lexicon(source: Source | Lexicon, dimension: Names) -> tuple[Lexicon, tuple[str, ...]]:
    lexicon = under_name(load_lexicon(source), as_names(dimension))
    return lexicon, lexicon.choose(as_names(dimension))


def resolve_scoring(
    tokens: TokenRule,
    stopwords: StopWords,
    exclude: Names,
    drop_neutral: bool,
    part: Part,
    unknown: Unknown | None,
    scale: tuple[float, float] | None,
    skip_negated: bool = False,
) -> Scoring:
    if scale is not None and len(scale) != 2:
        raise EmodynError("A scale is its two ends, such as 1 and 9.")
    return Scoring(
        tokens=tokens,
        stopwords=load_stopwords(stopwords),
        exclude=as_names([" ".join(word.lower().split()) for word in as_names(exclude)]),
        part="polar" if drop_neutral and part == "whole" else part,
        unknown=unknown,
        scale=None if scale is None else (float(scale[0]), float(scale[1])),
        skip_negated=skip_negated,
    )


def lexicon_keywords(
    lexicon: Lexicon, dimensions: tuple[str, ...], scoring: Scoring
) -> dict[str, Any]:
    """The keywords that lead back to these settings."""
    names = {words: name for name, words in BUILT_IN.items()}
    return {
        "lexicon": lexicon.source,
        "language": lexicon.language,
        "dimension": dimensions,
        **asdict(scoring),
        "stopwords": names.get(scoring.stopwords, scoring.stopwords),
    }
