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
_MOST_THREADS, _BYTES_FOR_A_THREAD, _BYTES_AT_ONCE = 4, 1_000_000, 4_000_000
_TEXT = pa.large_string()
_BLOCK = regex.compile(r"(?s).{1,500}+[^ \n]*+")  # A short stretch of text that cuts no token.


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


def tokenise(texts: pa.Array | list[str], rule: TokenRule = "words") -> Tokens:
    """Split texts into lower-case tokens."""
    pieces, piece_ids, piece_texts = _split(strings(texts))
    found, in_piece = _words_in(pieces) if rule == "words" else _unspaced(pieces)
    encoded = found.dictionary_encode()
    # Arrow strings each piece's ids together fastest if it takes them for bytes.
    ids = encoded.indices.to_numpy()
    packed = _cut(ids, np.r_[0, in_piece.ends] * ids.itemsize, pa.large_binary())
    stream, bounds = _bytes_of(packed.take(piece_ids))
    lengths = np.diff(bounds[piece_texts.ends], prepend=0) // ids.itemsize
    return Tokens(rule, encoded.dictionary, stream.view(ids.dtype), Runs(lengths))


def token_spans(text: str, rule: TokenRule) -> list[tuple[int, int]]:
    """Where each token of `text` stands in it, for highlighting."""
    if rule == "words":
        return words.word_spans(text)
    return [piece.span() for piece in regex.finditer(r"[^\s\x1c-\x1f]+", text)]


def spans_at(text: str, rule: TokenRule, wanted: np.ndarray) -> list[tuple[int, int]]:
    """The spans of the tokens with these numbers. Only the blocks that hold them are searched."""
    blocks = list(_BLOCK.finditer(text))
    tokens = tokenise([block[0] for block in blocks], rule)
    counts = Runs(tokens.texts.sum(~tokens.is_mark[tokens.ids]))
    spans: dict[int, list[int]] = {}
    for block in np.unique(np.searchsorted(counts.ends, wanted, side="right")):
        found = np.add(token_spans(blocks[block][0], rule), blocks[block].start())
        spans |= dict(enumerate(found.tolist(), counts.starts[block]))
    return [(spans[number][0], spans[number][1]) for number in wanted]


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
    """Cut at ASCII white space: the kinds of piece, the stream of them, and each text's share."""
    threads = min(pa.cpu_count(), _MOST_THREADS, 1 + texts.nbytes // _BYTES_FOR_A_THREAD)
    count = max(threads, texts.nbytes // _BYTES_AT_ONCE)
    size = len(texts) // count + 1
    with ThreadPoolExecutor(threads) as pool:  # Arrow frees the GIL.
        parts = list(pool.map(_split_part, (texts[i * size :][:size] for i in range(count))))
    encoded = pa.chunked_array([pieces for pieces, _ in parts]).combine_chunks()
    pieces = pc.ascii_trim_whitespace(encoded.dictionary)
    return pieces, encoded.indices, Runs(np.concatenate([n for _, n in parts]))


def _split_part(texts: pa.Array) -> tuple[pa.DictionaryArray, np.ndarray]:
    """Each piece keeps the white space after it, so that no text is copied."""
    data, bounds = _bytes_of(texts)
    is_space = (data == ord(" ")) | (data - ord("\t") < 5)  # From tab to carriage return.
    is_cut = np.zeros(len(data) + 1, dtype=bool)
    np.greater(is_space[:-1], is_space[1:], out=is_cut[1:-1])
    is_cut[bounds] = True
    cuts = np.flatnonzero(is_cut)
    return _cut(data, cuts).dictionary_encode(), np.diff(np.searchsorted(cuts, bounds))


def _bytes_of(cells: pa.Array) -> tuple[np.ndarray, np.ndarray]:
    """The bytes of large strings, and where each starts, with the end of the last."""
    _, offsets, data = cells.buffers()
    bounds = np.frombuffer(offsets, np.int64)[cells.offset :][: len(cells) + 1]
    used = np.frombuffer(data or b"", np.uint8)[bounds[0] : bounds[-1]]
    return used, bounds - bounds[0] if bounds[0] else bounds


def _cut(data: np.ndarray, bounds: np.ndarray, kind: pa.DataType = _TEXT) -> pa.Array:
    buffers = [None, pa.py_buffer(bounds.astype(np.int64, copy=False)), pa.py_buffer(data)]
    return pa.Array.from_buffers(kind, len(bounds) - 1, buffers)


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
    matched = words.TOKEN.findall(_as_lines(pieces), concurrent=False)  # Freeing the GIL is slow.
    found = strings([token or BREAK for token in matched])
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
