"""Guess which column has which role, from the headers and the cells."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from emodyn_core.errors import EmodynError, listing
from emodyn_core.ratings import headers
from emodyn_core.ratings.evidence import Evidence
from emodyn_core.ratings.headers import called
from emodyn_core.ratings.labels import EMOTIONS, YES_NO, guess_separator
from emodyn_core.tables import as_text

Columns = tuple[str, ...]
_TICKS = {"0", "1", *YES_NO}
_OFTEN = 0.25  # More repeated rows than this are the table's design, and not slips.
_MOST_COMPARED = 200


@dataclass
class Guess:
    """Each role is the named one, or else is guessed from the roles above it."""

    table: Evidence
    named: Mapping[str, Columns]
    among: list[str] | None  # The only columns that can hold answers.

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
        return self.table.repeats(finest) - self.table.repeats(finest, column) > 0.1

    @staticmethod
    def _ids(columns: Sequence[str]) -> list[str]:
        return [c for c in called(columns, headers.ITEM) if not called([c], headers.NO_ITEM)]

    @cached_property
    def text(self) -> Columns:
        if "text" in self.named:
            return self.named["text"]
        free = self.free(self.annotator)
        other = called(free, headers.NO_ANSWER, headers.ANSWER, headers.ANNOTATORS_COLUMN)
        if named := called([*free, *self.named.get("item", ())], headers.TEXT):
            return (max(named, key=lambda c: headers.plain_name(c) == "text"),)
        prose = [c for c in free if c not in other and self.table.is_prose(c)]
        return tuple(sorted(prose, key=self.table.groups, reverse=True)[:1])

    @cached_property
    def item(self) -> Columns:
        if "item" in self.named:
            return self.named["item"]
        free = self.free(self.annotator, self.text)
        ids = self._ids(free)
        if self.annotator or self.table.repeats(*self.text) > _OFTEN:
            # An id that never repeats numbers the rows, not the items.
            ids = [c for c in ids if self.table.repeats(c)] or ([] if self.text else ids)
        if not (ids or self.text):
            return self._first_column(free)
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
        has_gaps = (as_text(self.table.frame[self.text[0]]) == "").mean() > _OFTEN
        joined = self.table.groups(*item, *self.text) / self.table.groups(*item)
        return joined > 1.5 and not has_gaps

    def _first_column(self, free: list[str]) -> Columns:
        """With no id and no text by name, what was rated usually comes first."""
        other = (headers.ANNOTATORS_COLUMN, headers.ANSWER, headers.QUESTION, headers.EMOTION)
        for column in free[:2]:
            if called([column], *other):
                break
            if self.annotator:
                if self.table.repeats(column) and self.table.repeats(*self.annotator):
                    return (column,)
                continue  # A row number.
            most = max((len(self.table.cells(c)) for c in free if c != column), default=0)
            is_key = len(self.table.cells(column)) > most or not self.table.repeats(column)
            is_long = len(free) == 2 and called(free[1:], headers.ANSWER, headers.FEELING)
            return (column,) if is_key or is_long else ()
        return ()

    @property
    def key(self) -> Columns:
        return self.item or self.text

    @cached_property
    def answers(self) -> list[str]:
        """The columns that could hold a question's name or an answer."""
        free = self.free(self.annotator, self.text, self.item)
        meant = called(free, headers.ANSWER, headers.ANNOTATORS_COLUMN, headers.QUESTION)
        ruled_out = set(called(free, headers.NO_ANSWER, headers.TEXT))
        ruled_out -= set(called(free, headers.QUESTION))
        return [
            column
            for column in free
            if column not in ruled_out
            and (self.among is None or column in self.among)
            and (column in meant or not self.table.is_prose(column))
            and not (called([column], r"column_\d+") and not self.table.repeats(column))
        ]

    @cached_property
    def question(self) -> Columns:
        """A column that tells apart rows which are otherwise of the same item and annotator."""
        if "question" in self.named:
            return self.named["question"]
        if len(self.answers) + len(self.named.get("label", ())) < 2:
            return ()
        named = called(self.answers, headers.QUESTION)
        return tuple(c for c in (*named, *self.answers[:2]) if self._asks(c, c in named))[:1]

    def _asks(self, column: str, is_named: bool) -> bool:
        if headers.plain_name(column) == "question" and not self.table.is_prose(column):
            return True
        key, names_emotions = (*self.key, *self.annotator), self.table.share_among(column, EMOTIONS)
        if self.table.repeats(*key, column) < self.table.repeats(*key) / 2:
            is_design = self.table.repeats(*key) > _OFTEN and names_emotions > 0.5
            return (is_named and bool(self.annotator or self._others_answer(column))) or (
                is_design and self._others_answer(column)
            )
        return (
            is_named and not self.annotator and names_emotions == 1 and self._others_answer(column)
        )

    def _others_answer(self, column: str) -> bool:
        """Whether the other columns answer about this one, and don't repeat its labels."""
        own = set(self.table.cells(column))
        others = [c for c in self.named.get("label", self.answers) if c != column]
        return any(self.table.share_among(c, own) < 0.5 for c in others)

    @cached_property
    def label(self) -> Columns:
        if "label" in self.named:
            return self.named["label"]
        answers = [c for c in self.answers if c not in self.question]
        if not self.annotator and (people := self._annotators_columns(answers)):
            return people
        filled = [c for c in answers if self.table.cells(c) or called([c], headers.EMOTION)]
        answers = filled or list(called(answers, headers.ANSWER))
        if len(emotions := called(answers, headers.EMOTION)) > 1:
            used = _TICKS.union(*map(self.table.cells, emotions))
            fitting = (c for c in answers if c in emotions or self.table.share_among(c, used) > 0.9)
            return tuple(c for c in fitting if not called([c], r"(is|has)_\w+", headers.ANSWER))
        if not self.annotator and self._has_row_per_unit and (people := self._alike(answers)):
            return people
        varying = self._varying(answers)
        if named := called(answers, headers.ANSWER):
            return tuple(c for c in answers if c in (*named, *called(varying, headers.FEELING)))
        return varying or called(answers, headers.FEELING) or tuple(answers)

    def _annotators_columns(self, answers: list[str]) -> Columns:
        """Columns named as a series, such as “rater 1” and “rater 2”."""
        series = headers.numbered_series(answers)
        if len(series) > 1:
            stems = [stem for stem in series if not called([stem], headers.ANNOTATOR)]
            if len(stems) > 1:
                raise EmodynError(
                    f"Each annotator seems to have several columns: {listing(answers, 6)}. "
                    "Choose the answer columns of one question at a time."
                )
            return tuple(series[next(iter(stems or series))])
        named = called(answers, headers.ANNOTATORS_COLUMN, headers.ANNOTATOR)
        return named if len(named) > 1 else ()

    def _alike(self, answers: list[str]) -> Columns:
        """The columns that share their labels, as annotators do, without a “label” that sums up."""
        words = {
            c: {word for cell in self.table.cells(c) for word in re.findall(r"[^\W_]+", cell)}
            for c in answers
        }
        uses = Counter(word for own in words.values() for word in own)
        alike = [c for c, own in words.items() if 3 * sum(uses[w] > 1 for w in own) >= len(own)]
        people = [c for c in alike if not called([c], headers.ANSWER, headers.FEELING)]
        return tuple(people) if len(people) > 1 else ()

    def _varying(self, answers: list[str]) -> Columns:
        """Leave out facts about the item or the annotator, unless they look like the answers."""
        keys = (self.key, self.annotator)
        varying = [c for c in answers if not any(self.table.describes(c, key) for key in keys)]
        used = set().union(*map(self.table.cells, varying))
        scales = called(answers, headers.FEELING) if varying else ()
        return tuple(
            c for c in answers if c in (*varying, *scales) or used >= set(self.table.cells(c))
        )

    @property
    def _has_row_per_unit(self) -> bool:
        return not self.key or self.table.repeats(*self.key, *self.question) <= _OFTEN

    @cached_property
    def has_column_per_annotator(self) -> bool:
        if self.annotator or len(self.label) < 2:
            return False
        if called(self.label, headers.ANNOTATORS_COLUMN):
            return True
        asked = called(self.label, headers.EMOTION, headers.FEELING)
        return len(asked) <= len(self.label) / 2 and self._has_row_per_unit

    @cached_property
    def separator(self) -> str | None:
        worded = [c for c in self.label if self.table.frame[c].dtype.kind not in "iufb"]
        return guess_separator(
            list({cell for c in worded[:_MOST_COMPARED] for cell in self.table.cells(c)})
        )
