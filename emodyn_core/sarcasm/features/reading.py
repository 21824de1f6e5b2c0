"""The words of a batch of posts, with what the families need to know about each."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from emodyn_core.lexicons.lexicon import Lexicon
from emodyn_core.lexicons.loading import load_lexicon
from emodyn_core.lexicons.matching import Matches, Scoring, match
from emodyn_core.runs import Runs
from emodyn_core.sarcasm.features.measures import histogram, summary
from emodyn_core.sarcasm.posts import Posts
from emodyn_core.text.negation import after_negators
from emodyn_core.text.parts_of_speech import parts_of_speech
from emodyn_core.text.tokens import Tokens, is_among, positions_in, strings, tokenise

UNIT = 1000  # Scores are whole thousandths, so that their sums are exact.
PARTS = ("noun", "verb", "adjective", "adverb", "pronoun", "interjection", "other")
SENTIMENTS, AFFECTS = range(-5, 6), range(1, 10)


@dataclass(frozen=True, eq=False)
class Scored:
    """The tokens that a lexicon knows, on the scale of `points`."""

    matches: Matches
    points: range

    @cached_property
    def _found(self) -> tuple[np.ndarray, Runs]:
        return self.matches.locate(self.matches.is_known)

    @property
    def positions(self) -> np.ndarray:
        return self._found[0]

    @property
    def posts(self) -> Runs:
        return self._found[1]

    @cached_property
    def scores(self) -> np.ndarray:
        scale, values = self.matches.scales[0], self.matches.values[0]
        own = values[self.matches.ids[self.positions]]
        rescaled = np.interp(own, (scale.low, scale.high), (self.points[0], self.points[-1]))
        return np.rint(UNIT * rescaled).astype(np.int64)

    @cached_property
    def summary(self) -> dict[str, np.ndarray]:
        return summary(self.scores, self.posts, UNIT)

    @cached_property
    def counts(self) -> np.ndarray:
        """Posts × points, each score at its nearest point."""
        nearest = np.rint(self.scores / UNIT).astype(np.int64)
        return histogram(nearest - self.points[0], self.posts, len(self.points))

    def in_stream(self, values: np.ndarray) -> np.ndarray:
        """A value for every token, which is 0 for those with no score."""
        stream = np.zeros(len(self.matches.ids), values.dtype)
        stream[self.positions] = values
        return stream


@dataclass(frozen=True, eq=False)
class Reading:
    """A *word* here is a token with a letter or digit that is no emoticon."""

    posts: Posts
    affect_lexicon: Lexicon

    @cached_property
    def tokens(self) -> Tokens:
        return tokenise(self.posts.texts)

    @cached_property
    def is_word(self) -> np.ndarray:
        """For each entry of the vocabulary."""
        return self.spelt(r"^[\pL\pN]") & ~self.spelt(r"^(?:o[._]o|t_t|x-[dp])$")

    @cached_property
    def word_positions(self) -> np.ndarray:
        return np.flatnonzero(self.is_word[self.tokens.ids])

    @cached_property
    def ids(self) -> np.ndarray:
        """The stream of words."""
        return self.tokens.ids[self.word_positions]

    @cached_property
    def words(self) -> Runs:
        """Each post's share of that stream."""
        return Runs(self.tokens.texts.sum(self.is_word[self.tokens.ids]))

    @cached_property
    def sentiment(self) -> Scored:
        return Scored(self._matches(load_lexicon("vader")), SENTIMENTS)

    @cached_property
    def affect(self) -> Scored:
        return Scored(self._matches(self.affect_lexicon), AFFECTS)

    @cached_property
    def signed(self) -> np.ndarray:
        """Every token's sentiment, turned round after a negator."""
        stream, matches = self.sentiment.in_stream(self.sentiment.scores), self.sentiment.matches
        stream[after_negators(self.tokens, matches.ids, matches.terms)] *= -1
        return stream

    @cached_property
    def post_sentiment(self) -> np.ndarray:
        return self.tokens.texts.sum(self.signed)

    @cached_property
    def parts(self) -> np.ndarray:
        """Each word's place in PARTS. The tagger reads no context, so it sees each word once."""
        named = parts_of_speech(self.tokens.vocabulary.to_pylist())
        places = positions_in(strings(named), strings(PARTS))
        return np.where(places < 0, PARTS.index("other"), places)[self.ids]

    @cached_property
    def part_counts(self) -> np.ndarray:
        return histogram(self.parts, self.words, len(PARTS))

    def spelt(self, pattern: str) -> np.ndarray:
        """Which entries of the vocabulary match."""
        return _numpy(pc.match_substring_regex(self.tokens.vocabulary, pattern))

    def listed(self, words: Iterable[str]) -> np.ndarray:
        return is_among(self.tokens.vocabulary, list(words))

    def count_tokens(self, wanted: np.ndarray) -> np.ndarray:
        """How often each post uses the wanted entries of the vocabulary."""
        return self.tokens.texts.sum(wanted[self.tokens.ids])

    def count_in_text(self, pattern: str) -> np.ndarray:
        """How often each post, as it was written, matches."""
        return _numpy(pc.count_substring_regex(self.posts.texts, pattern))

    def _matches(self, lexicon: Lexicon) -> Matches:
        return match(self.tokens, lexicon, ("valence",), Scoring(stopwords=(), unknown="skip"))


def _numpy(values: pa.Array) -> np.ndarray:
    return values.to_numpy(zero_copy_only=False)
