"""A lexicon: entries, their scores on each dimension, and each dimension's scale."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from emodyn_core.errors import EmodynError, listing
from emodyn_core.text.tokens import Tokens, as_tokens, tokenise

Part = Literal["whole", "polar", "low", "high"]

_USUAL_SCALES = [(0, 1), (-1, 1), (1, 5), (1, 7), (1, 9), (-4, 4), (-5, 5), (0, 100)]
_LOW_UP_TO, _HIGH_FROM = 0.33, 0.67
_ROUNDING = 1e-12


@dataclass(frozen=True)
class Scale:
    """The ends of a dimension. A binary scale holds only 0 and 1."""

    low: float
    high: float
    binary: bool = False

    @classmethod
    def guess(cls, scores: np.ndarray) -> "Scale":
        """The first usual scale that holds every score, else the scores' own range."""
        scores = scores[~np.isnan(scores)]
        least, most = float(scores.min()), float(scores.max())
        fitting = ((low, high) for low, high in _USUAL_SCALES if low <= least and most <= high)
        low, high = next(fitting, (least, most))
        return cls(low, high, binary=bool(np.isin(scores, (0, 1)).all()))

    @property
    def neutral(self) -> float:
        return 0.0 if self.binary else (self.low + self.high) / 2

    def is_low(self, scores: np.ndarray) -> np.ndarray:
        return scores <= self.low + (_LOW_UP_TO + _ROUNDING) * (self.high - self.low)

    def is_high(self, scores: np.ndarray) -> np.ndarray:
        return scores >= self.low + (_HIGH_FROM - _ROUNDING) * (self.high - self.low)

    def in_part(self, scores: np.ndarray, part: Part) -> np.ndarray:
        low, high = self.is_low(scores), self.is_high(scores)
        return {"whole": ~np.isnan(scores), "polar": low | high, "low": low, "high": high}[part]

    def __str__(self) -> str:
        return "0 or 1" if self.binary else f"{self.low:g} to {self.high:g}"


@dataclass(frozen=True, eq=False, repr=False)
class Lexicon:
    """Distinct lower-case entries. A score is NaN where a dimension does not rate the entry."""

    name: str
    entries: pa.Array
    scores: Mapping[str, np.ndarray]
    scales: Mapping[str, Scale]
    source: str = ""
    language: str | None = None
    credit: str = ""
    notes: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.entries)

    def __repr__(self) -> str:
        return f"Lexicon({self.name!r}, {len(self):,} entries, {', '.join(self.dimensions)})"

    @property
    def dimensions(self) -> tuple[str, ...]:
        return tuple(self.scores)

    def choose(self, names: Sequence[str]) -> tuple[str, ...]:
        """The named dimensions. With no names: valence if there is one, else all."""
        if not names:
            return ("valence",) if "valence" in self.scores else self.dimensions
        chosen = tuple(dict.fromkeys(name.strip().lower() for name in names))
        for name in chosen:
            if name not in self.scores:
                raise EmodynError(
                    f"The lexicon “{self.name}” has no dimension “{name}”. "
                    f"It has {listing(self.dimensions)}."
                )
        return chosen

    def on_scale(self, dimensions: Sequence[str], low: float, high: float) -> "Lexicon":
        """The same scores, with these ends for the dimensions' scale."""
        for name in dimensions:
            least, most = np.nanmin(self.scores[name]), np.nanmax(self.scores[name])
            if not (low < high and low <= least and most <= high):
                raise EmodynError(
                    f"The scale {low:g} to {high:g} does not hold the {name} scores of "
                    f"“{self.name}”, which run from {least:g} to {most:g}. Widen it."
                )
        return replace(self, scales={**self.scales, **dict.fromkeys(dimensions, Scale(low, high))})

    @cached_property
    def entries_as_words(self) -> pa.Array:
        return as_tokens(self.entries, "words")

    @cached_property
    def phrases(self) -> tuple[np.ndarray, Tokens]:
        """The positions of the entries with a space or a hyphen, and their tokens."""
        several = pc.match_substring_regex(self.entries_as_words, r".[ -].")
        return pc.indices_nonzero(several).to_numpy(), tokenise(self.entries.filter(several))
