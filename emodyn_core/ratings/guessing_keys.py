"""Guess which columns say who rated what, from the headers and the cells."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from emodyn_core.ratings import headers
from emodyn_core.ratings.evidence import Evidence
from emodyn_core.ratings.headers import called
from emodyn_core.tables import as_text

Columns = tuple[str, ...]
OFTEN = 0.25  # More repeated rows than this are the table's design, and not slips.
_ONE_ANSWER = (headers.ANSWER, headers.EMOTION, headers.FEELING)
_ANSWERING = (*_ONE_ANSWER, headers.ANNOTATORS_COLUMN, headers.QUESTION)


@dataclass
class KeyGuess:
    """Each role is the named one, or else is guessed from the roles above it."""

    table: Evidence
    named: Mapping[str, Columns]

    def free(self, *taken: Columns) -> list[str]:
        used = {column for role in (*self.named.values(), *taken) for column in role}
        return [column for column in self.table.frame.columns if column not in used]

    @cached_property
    def annotator(self) -> Columns:
        if "annotator" in self.named:
            return self.named["annotator"]
        free = self.free()
        if sure := called(free, headers.ANNOTATOR):
            # The reader numbers repeated headers: “rater”, “rater 2”.
            return () if any(f"{sure[0]} 2" == column for column in free) else sure[:1]
        likely = (*called(free, headers.PERSON), *called(free, headers.PERHAPS_PERSON))
        return tuple(filter(self._tells_ratings_apart, likely))[:1]

    def _tells_ratings_apart(self, column: str) -> bool:
        """Whether a column varies within an item, as its annotator does and its author does not."""
        others = self.free((column,))
        rated = self.named.get("item") or (*called(others, headers.TEXT), *self._ids(others))
        if not rated:
            return bool(called([column], headers.PERSON)) and self.table.repeats(column) > 0
        rated = called(rated, headers.TEXT) or rated  # Batches may reuse ids for other texts.
        finest = max(rated, key=lambda c: (self.table.repeats(c) > 0, self.table.groups(c)))
        # Annotators' files often share only a few items, while tweets recur under other users.
        is_own_file = column == "file" and called(others, *_ONE_ANSWER)
        least = 0 if is_own_file and not called(others, headers.ANNOTATORS_COLUMN) else 0.1
        return self.table.repeats(finest) - self.table.repeats(finest, column) > least

    @staticmethod
    def _ids(columns: Sequence[str]) -> list[str]:
        return [c for c in called(columns, headers.ITEM) if not called([c], headers.NO_ITEM)]

    @cached_property
    def text(self) -> Columns:
        if "text" in self.named:
            return self.named["text"]
        free = self.free(self.annotator)
        other = called(free, headers.NO_ANSWER, headers.ANNOTATORS_COLUMN)
        other += self.named_answers(free)
        if named := called([*free, *self.named.get("item", ())], headers.TEXT):
            return (max(named, key=lambda c: headers.plain_name(c) == "text"),)
        prose = [c for c in free if c not in other and self.table.is_prose(c)]
        return tuple(sorted(prose, key=self.table.groups, reverse=True)[:1])

    def named_answers(self, columns: Sequence[str]) -> Columns:
        """Beside a short “label”, a wordy “response” is what was rated."""
        named = called(columns, headers.ANSWER)
        return tuple(c for c in named if not self.table.is_prose(c)) or named

    @cached_property
    def item(self) -> Columns:
        if "item" in self.named:
            return self.named["item"]
        free = self.free(self.annotator, self.text)
        ids = self._ids(free)
        if self.annotator or self.table.repeats(*self.text) > OFTEN:
            # An id that never repeats numbers the rows, not the items.
            ids = [c for c in ids if self.table.repeats(c)] or ([] if self.text else ids)
        if not (ids or self.text):
            return self._rated_again(free) if self.annotator else self._first_column(free)
        item = self._finest(ids)
        return () if item and self.text and self._joins_texts(item) else item

    def _finest(self, ids: list[str]) -> Columns:
        """The id that tells most items apart, with any that it restarts in, such as a document."""

        def clashes(*columns: str) -> int:
            return len(self.table.frame) - self.table.groups(*columns, *self.annotator)

        if len(ids) < 2:
            return tuple(ids)
        best = min(ids, key=lambda c: (clashes(c), self.table.groups(c)))
        scopes = [c for c in ids if clashes(best, c) < 0.9 * clashes(best)]
        return tuple(c for c in ids if c in (best, *scopes[:1]))

    def _joins_texts(self, item: Columns) -> bool:
        """Whether an id, such as a batch's, stands for many different texts."""
        has_gaps = (as_text(self.table.frame[self.text[0]]) == "").mean() > OFTEN
        joined = self.table.groups(*item, *self.text) / self.table.groups(*item)
        return joined > 1.5 and not has_gaps

    def _rated_again(self, free: list[str]) -> Columns:
        """With no id and no text by name: what recurs across annotators, and least within one."""
        if len(free) < 2 or not self.table.repeats(*self.annotator):
            return ()
        recurring = [
            column
            for place, column in enumerate(free)
            if not called([column], *_ANSWERING)
            and (place < 2 or not called([column], headers.NO_ANSWER))
            and self.table.repeats(column) > 0
        ]
        finest = sorted(recurring, key=lambda c: -self.table.groups(c, *self.annotator))[:1]
        is_clear = (
            called(free, headers.QUESTION) or self.table.repeats(*finest, *self.annotator) < 0.5
        )
        return tuple(finest) if is_clear else ()

    def _first_column(self, free: list[str]) -> Columns:
        """With no annotator either, what was rated comes first, unless that too is an answer."""
        if len(free) < 2 or called(free[:1], *_ANSWERING):
            return ()
        is_key = self.table.counts_rows(free[0]) or not self.table.alike(*free[:2])
        return tuple(free[:1]) if is_key else ()

    @property
    def key(self) -> Columns:
        return self.item or self.text
