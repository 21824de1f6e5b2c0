"""Apply a lexicon to tokens: which are scored, which are unknown, and which are dropped."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, get_args

import numpy as np
import pyarrow as pa

from emodyn_core.errors import require_choice
from emodyn_core.lexicons.lexicon import Lexicon, Part, Scale
from emodyn_core.runs import Runs
from emodyn_core.text.negation import after_negators
from emodyn_core.text.phrases import find_phrases
from emodyn_core.text.roots import candidate_roots, may_be_lengthened, root_among
from emodyn_core.text.stopwords import BUILT_IN
from emodyn_core.text.tokens import TokenRule, Tokens, as_tokens, is_among, positions_in, strings

Unknown = Literal["skip", "neutral"]


@dataclass(frozen=True)
class Scoring:
    """How words become scores."""

    tokens: TokenRule = "words"
    stopwords: tuple[str, ...] = BUILT_IN["default"]
    exclude: tuple[str, ...] = ()
    part: Part = "whole"
    unknown: Unknown | None = None
    scale: tuple[float, float] | None = None
    skip_negated: bool = False

    def __post_init__(self) -> None:
        require_choice("token rule", self.tokens, get_args(TokenRule))
        require_choice("lexicon part", self.part, get_args(Part))
        if self.unknown is not None:
            require_choice("rule for unknown words", self.unknown, get_args(Unknown))


@dataclass(frozen=True, eq=False)
class Matches:
    """A token stream read through a lexicon.

    `ids` lines up with `tokens.ids` and points into `terms`: the tokens' vocabulary, then the
    phrases, then one filler for the tokens that a phrase took in, and perhaps one that stands for
    every negated word. The other arrays describe terms.
    """

    tokens: Tokens
    dimensions: tuple[str, ...]
    scales: tuple[Scale, ...]
    unknown: Unknown
    ids: np.ndarray
    terms: pa.Array
    values: np.ndarray  # Dimensions × terms; NaN where the term is not a lexicon word.
    is_word: np.ndarray
    is_dropped: np.ndarray
    is_recovered: np.ndarray  # Lengthened, and scored as its root.
    negated: int | None = None  # The lexicon words skipped after a negator, if that was asked for.

    @cached_property
    def is_known(self) -> np.ndarray:
        return ~np.isnan(self.values[0])

    @cached_property
    def is_missing(self) -> np.ndarray:
        return self.is_word & ~self.is_dropped & ~self.is_known

    @cached_property
    def counts(self) -> np.ndarray:
        return np.bincount(self.ids, minlength=len(self.terms))

    @property
    def notes(self) -> list[str]:
        return [] if self.negated is None else [negation_note(self.negated)]

    def scored(self, unknown: Unknown) -> tuple[np.ndarray, np.ndarray]:
        """Which terms get a score under a rule for unknown words, and the scores."""
        if unknown == "skip":
            return self.is_known, self.values
        neutral = np.array([[scale.neutral] for scale in self.scales])
        return self.is_known | self.is_missing, np.where(self.is_missing, neutral, self.values)

    def locate(self, wanted: np.ndarray) -> tuple[np.ndarray, Runs]:
        """The stream positions of the wanted terms, and how they divide among the texts."""
        positions = np.flatnonzero(wanted[self.ids])
        ends = np.searchsorted(positions, self.tokens.texts.ends)
        return positions, Runs(np.diff(ends, prepend=0))


def match(
    tokens: Tokens, lexicon: Lexicon, dimensions: tuple[str, ...], scoring: Scoring
) -> Matches:
    """Score on one dimension, or jointly on several, where an entry needs a score on each."""
    if scoring.scale:
        lexicon = lexicon.on_scale(dimensions, *scoring.scale)
    scales = tuple(lexicon.scales[name] for name in dimensions)
    scores = np.array([lexicon.scores[name] for name in dimensions])
    in_part = [scale.in_part(row, scoring.part) for scale, row in zip(scales, scores, strict=True)]
    active = np.any(in_part, axis=0) & ~np.isnan(scores).any(axis=0)
    only_lists = all(scale.binary for scale in scales) and (scores[:, active] == 1).all()
    dropped = as_tokens(strings(scoring.stopwords + scoring.exclude), tokens.rule)

    ids, terms, entries = tokens.ids, tokens.vocabulary, lexicon.entries
    is_word, is_root = ~tokens.is_mark, np.zeros(len(terms), dtype=bool)
    if tokens.rule == "words":
        entries = lexicon.entries_as_words
        terms, is_root = _rooted(terms, entries)
        ids, phrases = _with_phrases(tokens, lexicon, active)
        terms = pa.concat_arrays([terms, phrases, strings([""])])
        is_word = np.concatenate([is_word, np.ones(len(phrases), dtype=bool), [False]])
        is_root = np.pad(is_root, (0, len(phrases) + 1))

    entry = positions_in(terms, entries)
    is_dropped = is_among(terms, dropped)
    known = is_word & ~is_dropped & (entry >= 0) & active[entry]
    matches = Matches(
        tokens=tokens,
        dimensions=dimensions,
        scales=scales,
        unknown=scoring.unknown or ("neutral" if only_lists else "skip"),
        ids=ids,
        terms=terms,
        values=np.where(known, scores[:, entry], np.nan),
        is_word=is_word,
        is_dropped=is_dropped,
        is_recovered=is_root & known,
    )
    return _without_negated(matches) if scoring.skip_negated else matches


def _without_negated(matches: Matches) -> Matches:
    """Turn each word in a negator's reach into one that is counted but dropped."""
    reached = after_negators(matches.tokens, matches.ids, matches.terms)
    reached = reached[matches.is_word[matches.ids[reached]]]
    ids = matches.ids.copy()
    ids[reached] = len(matches.terms)
    return replace(
        matches,
        ids=ids,
        terms=pa.concat_arrays([matches.terms, strings([""])]),
        values=np.pad(matches.values, ((0, 0), (0, 1)), constant_values=np.nan),
        is_word=np.append(matches.is_word, True),
        is_dropped=np.append(matches.is_dropped, True),
        is_recovered=np.append(matches.is_recovered, False),
        negated=int(matches.is_known[matches.ids[reached]].sum()),
    )


def _rooted(vocabulary: pa.Array, entries: pa.Array) -> tuple[pa.Array, np.ndarray]:
    """Put its root in the place of each lengthened word that the lexicon lacks."""
    places = may_be_lengthened(vocabulary)
    words = vocabulary.take(places).to_pylist()
    spellings = strings([*words, *(root for word in words for root in candidate_roots(word))])
    known = set(entries.filter(is_among(entries, spellings)).to_pylist())
    roots = [None if word in known else root_among(word, known) for word in words]
    changed = places[np.array([root is not None for root in roots], dtype=bool)]
    picks = np.arange(len(vocabulary))
    picks[changed] = len(vocabulary) + np.arange(len(changed))
    both = pa.concat_arrays([vocabulary, strings([root for root in roots if root])])
    return both.take(picks), picks >= len(vocabulary)


def _with_phrases(
    tokens: Tokens, lexicon: Lexicon, active: np.ndarray
) -> tuple[np.ndarray, pa.Array]:
    """The stream with each phrase as one term, and the phrases that were found."""
    positions, phrases = lexicon.phrases
    hits = find_phrases(tokens, phrases, active[positions])
    if not len(hits.start):
        return tokens.ids, strings([])
    found, which = np.unique(hits.phrase, return_inverse=True)
    ids = tokens.ids.copy()
    ids[Runs(hits.length).count_from(hits.start)] = len(tokens.vocabulary) + len(found)
    ids[hits.start] = len(tokens.vocabulary) + which
    return ids, lexicon.entries_as_words.take(positions[found])


def negation_note(skipped: int) -> str:
    return f"Skipped lexicon words that follow a negator: {skipped:,}."
