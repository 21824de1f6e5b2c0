"""The one tokeniser. String work is done once per distinct piece of text, the rest on integers."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex

from emodyn_core.runs import Runs
from emodyn_core.text import words
from emodyn_core.text.words import BREAK, HYPHEN

TokenRule = Literal["words", "whitespace"]
_MOST_THREADS, _BYTES_AT_ONCE = 4, 4_000_000


@dataclass(frozen=True, eq=False)
class Tokens:
    """Many texts as one stream of positions in a vocabulary.

    Under the `words` rule the stream also holds marks where punctuation stood.
    """

    rule: TokenRule
    vocabulary: pa.Array
    ids: np.ndarray
    texts: Runs

    @property
    def is_mark(self) -> np.ndarray:
        """For each vocabulary entry, whether it is a mark and so no word."""
        return is_among(self.vocabulary, [BREAK, HYPHEN] if self.rule == "words" else [])

    def words_of(self, text: int) -> list[str]:
        ids = self.ids[self.texts.span(text)]
        return self.vocabulary.take(ids[~self.is_mark[ids]]).to_pylist()


def tokenise(texts: pa.Array | list[str], rule: TokenRule = "words") -> Tokens:
    """Split texts into lower-case tokens."""
    pieces, piece_ids, piece_texts = _split(strings(texts))
    found, in_piece = _words_in(pieces) if rule == "words" else _unspaced(pieces)
    encoded = found.dictionary_encode()
    stream = pa.ListArray.from_arrays(np.r_[0, in_piece.ends], encoded.indices).take(piece_ids)
    lengths = np.diff(stream.offsets.to_numpy()[piece_texts.ends].astype(np.int64), prepend=0)
    return Tokens(rule, encoded.dictionary, stream.values.to_numpy(), Runs(lengths))


def token_spans(text: str, rule: TokenRule) -> list[tuple[int, int]]:
    """Where each token of `text` stands in it, for highlighting."""
    if rule == "words":
        return words.word_spans(text)
    return [piece.span() for piece in regex.finditer(r"[^\s\x1c-\x1f]+", text)]


def as_tokens(entries: pa.Array, rule: TokenRule) -> pa.Array:
    """Spell the entries of a word list the way that `rule` spells tokens."""
    return _rewrite(entries, words.normalise if rule == "words" else str.lower)


def strings(values: object) -> pa.Array:
    """One contiguous Arrow array of text."""
    array = values if isinstance(values, pa.Array) else pa.array(values, pa.large_string())
    whole = array.combine_chunks() if isinstance(array, pa.ChunkedArray) else array
    return whole.cast(pa.large_string())


def is_among(values: pa.Array, wanted: object) -> np.ndarray:
    return pc.is_in(values, strings(wanted)).to_numpy(zero_copy_only=False)


def positions_in(values: pa.Array, known: pa.Array) -> np.ndarray:
    """Each value's first position in `known`, or -1."""
    return pc.index_in(values, known).fill_null(-1).to_numpy()


def _split(texts: pa.Array) -> tuple[pa.Array, pa.Array, Runs]:
    """Cut at ASCII white space: the distinct pieces, the stream of them, and each text's share."""
    count = max(min(pa.cpu_count(), _MOST_THREADS), texts.nbytes // _BYTES_AT_ONCE)
    size = len(texts) // count + 1
    with ThreadPoolExecutor(min(pa.cpu_count(), _MOST_THREADS)) as pool:  # Arrow frees the GIL.
        parts = list(pool.map(_split_part, (texts[i * size :][:size] for i in range(count))))
    encoded = pa.chunked_array([pieces for pieces, _ in parts]).combine_chunks()
    return encoded.dictionary, encoded.indices, Runs(np.concatenate([n for _, n in parts]))


def _split_part(texts: pa.Array) -> tuple[pa.DictionaryArray, np.ndarray]:
    lists = pc.ascii_split_whitespace(texts)
    return lists.values.dictionary_encode(), pc.list_value_length(lists).to_numpy()


def _unspaced(pieces: pa.Array) -> tuple[pa.Array, Runs]:
    """The tokens of each piece, cut at the rarer kinds of white space too."""
    lists = pc.utf8_split_whitespace(as_tokens(pieces, "whitespace"))
    filled = pc.not_equal(lists.values, "").to_numpy(zero_copy_only=False)
    lengths = Runs(pc.list_value_length(lists).to_numpy()).sum(filled)
    return lists.values.filter(filled), Runs(lengths)


def _words_in(pieces: pa.Array) -> tuple[pa.Array, Runs]:
    """The tokens and marks of each piece. Plain words in plain punctuation skip the pattern."""
    pieces = as_tokens(pieces, "words")
    opened = pc.utf8_ltrim(pieces, words.QUIET_BEFORE)
    core = pc.utf8_rtrim(pc.utf8_rtrim(opened, ":;"), words.QUIET_AFTER)
    plain = pc.utf8_is_alpha(core).to_numpy(zero_copy_only=False)
    size, opened_size, core_size = (pc.binary_length(a).to_numpy() for a in (pieces, opened, core))
    leads, trails = opened_size < size, core_size < opened_size

    others, in_other = _by_pattern(pieces.filter(~plain))
    lengths = 1 + leads.astype(np.int64) + trails
    lengths[~plain] = in_other.lengths
    in_piece = Runs(lengths)

    source = pa.concat_arrays([strings([BREAK]), core, others])
    picks = np.zeros(lengths.sum(), dtype=np.int64)
    picks[(in_piece.starts + leads)[plain]] = 1 + np.flatnonzero(plain)
    picks[in_other.count_from(in_piece.starts[~plain])] = 1 + len(core) + np.arange(len(others))
    return source.take(picks), in_piece


def _by_pattern(pieces: pa.Array) -> tuple[pa.Array, Runs]:
    found = strings([token or BREAK for token in words.TOKEN.findall(_as_lines(pieces))])
    is_end = pc.equal(found, "\n").to_numpy(zero_copy_only=False)
    return found.filter(~is_end), Runs(np.diff(np.flatnonzero(is_end), prepend=-1) - 1)


def _as_lines(pieces: pa.Array) -> str:
    if not len(pieces):
        return ""
    together = pa.LargeListArray.from_arrays([0, len(pieces)], pieces)
    return pc.binary_join(together, pa.scalar("\n", pa.large_string()))[0].as_py() + "\n"


def _rewrite(pieces: pa.Array, change: Callable[[str], str]) -> pa.Array:
    """Apply `change` to many one-line strings in a single call."""
    return pc.split_pattern(strings([change(_as_lines(pieces))]), "\n").values[:-1]
