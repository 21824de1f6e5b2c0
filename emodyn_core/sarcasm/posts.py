"""Posts in their authors' order, without the tags that announce sarcasm."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from emodyn_core.corpus import Corpus
from emodyn_core.runs import Runs
from emodyn_core.sarcasm.profiles import profile_of
from emodyn_core.text.tokens import strings

_TAG = r"(?i)[#＃](?:sarcas[\pL\pN_]*|(?:not|irony|ironic)\b)"
_POSTS_AT_ONCE = 30_000


@dataclass(frozen=True, eq=False)
class Posts:
    """Each user's posts lie together, the earliest first."""

    texts: pa.Array
    tagged: np.ndarray
    users: Runs
    moment: np.ndarray  # Equal for posts at the same time, none of which is earlier than another.
    seconds: np.ndarray  # Since 1970. All 0 without the clock.
    profile: Mapping[str, np.ndarray]
    inputs: frozenset[str]  # What the file offers: “history”, “clock” and parts of the profile.

    @classmethod
    def of(cls, corpus: Corpus, clock: bool = True) -> "Posts":
        """Without a speaker column, every post stands alone."""
        written, time, count = strings(corpus.texts), corpus.time, len(corpus)
        has_clock = clock and time is not None and time.dtype.kind == "M"
        dates = time if has_clock else None
        profile = profile_of(corpus, dates)
        offered = {"history": bool(corpus.layout.speaker), "clock": has_clock}
        return cls(
            texts=without_tags(written),
            tagged=pc.match_substring_regex(written, _TAG).to_numpy(zero_copy_only=False),
            users=corpus.by_speaker if offered["history"] else Runs(np.ones(count, np.int64)),
            moment=np.arange(count) if time is None else pd.factorize(time)[0],
            seconds=(
                np.zeros(count, np.int64)
                if dates is None
                else dates.to_numpy("datetime64[s]").view(np.int64)
            ),
            profile=profile,
            inputs=frozenset(name for name, has_it in offered.items() if has_it).union(profile),
        )

    def __len__(self) -> int:
        return len(self.texts)

    @cached_property
    def first(self) -> np.ndarray:
        """Where each post's history starts."""
        return self.users.spread(self.users.starts)

    @cached_property
    def end(self) -> np.ndarray:
        """Where it ends: at the user's first post that is not earlier."""
        together = Runs.of(self.users.ids, self.moment)
        return together.spread(together.starts)

    @cached_property
    def count(self) -> np.ndarray:
        """How many earlier posts each has."""
        return self.end - self.first

    def past(self, values: np.ndarray, start: np.ndarray | None = None) -> np.ndarray:
        """Sum the rows of `values` over each post's history, or the part of it from `start`.

        Whole numbers sum exactly, so that no other user's or later post moves a last digit.
        """
        running = np.zeros((len(values) + 1, *values.shape[1:]), np.result_type(values, np.int64))
        np.cumsum(values, axis=0, out=running[1:])
        return running[self.end] - running[self.first if start is None else start]

    def previous(self, values: np.ndarray) -> np.ndarray:
        """The latest earlier post's value, or NaN."""
        return np.where(self.count > 0, values[self.end - 1], np.nan)

    def last_posts(self, count: int) -> np.ndarray:
        """Where each post's `count` latest earlier posts start."""
        return np.maximum(self.first, self.end - count)

    def last_minutes(self, minutes: int) -> np.ndarray:
        """Where the posts of the minutes before each post start."""
        line = self.users.ids * (np.ptp(self.seconds) + 1) + self.seconds
        return np.searchsorted(line, line - 60 * minutes).clip(self.first, self.end)

    def take(self, positions: np.ndarray, users: Runs) -> "Posts":
        return Posts(
            self.texts.take(positions),
            self.tagged[positions],
            users,
            self.moment[positions],
            self.seconds[positions],
            {name: values[positions] for name, values in self.profile.items()},
            self.inputs,
        )

    def with_history(self, wanted: np.ndarray, most: int) -> tuple["Posts", np.ndarray]:
        """The wanted posts, as if each had at most so many earlier ones, and their positions."""
        start = self.last_posts(most)[wanted]
        alone = Runs(self.end[wanted] - start + 1)
        positions = alone.count_from(start)
        positions[alone.ends - 1] = wanted
        return self.take(positions, alone), alone.ends - 1

    def batches(self, wanted: np.ndarray) -> Iterator[tuple["Posts", np.ndarray]]:
        """Whole users at a time, each batch with the places in it of the sorted `wanted` posts."""
        users = np.unique(self.users.ids[wanted])
        turns = Runs.of(np.cumsum(self.users.lengths[users]) // _POSTS_AT_ONCE)
        for batch in np.split(users, turns.starts[1:]):
            own = Runs(self.users.lengths[batch])
            positions = own.count_from(self.users.starts[batch])
            yield self.take(positions, own), np.flatnonzero(np.isin(positions, wanted))


def without_tags(texts: pa.Array) -> pa.Array:
    """White space is evened out too, or the gap would show where a tag had been."""
    bare = pc.replace_substring_regex(texts, _TAG, " ")
    return pc.utf8_trim_whitespace(pc.replace_substring_regex(bare, r"\s{2,}", " "))
