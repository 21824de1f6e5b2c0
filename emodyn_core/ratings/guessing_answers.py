"""Guess which columns hold the questions and the answers."""

from dataclasses import dataclass
from functools import cached_property

from emodyn_core.errors import EmodynError, listing
from emodyn_core.ratings import headers
from emodyn_core.ratings.guessing_keys import OFTEN, Columns, KeyGuess
from emodyn_core.ratings.headers import called
from emodyn_core.ratings.labels import EMOTIONS, YES_NO, guess_separator

_TICKS = {"0", "1", *YES_NO}
_MOST_COMPARED = 20


@dataclass
class Guess(KeyGuess):
    """The roles that follow from knowing who rated what."""

    among: list[str] | None  # The only columns that can hold answers.

    @cached_property
    def answers(self) -> list[str]:
        """The columns that could hold a question's name or an answer."""
        free = self.free(self.annotator, self.text, self.item)
        meant = called(free, headers.ANNOTATORS_COLUMN, headers.QUESTION) + self.named_answers(free)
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
        key = (*self.key, *self.annotator)
        before, after = self.table.repeats(*key), self.table.repeats(*key, column)
        emotions = self.table.share_among(column, EMOTIONS)
        if not is_named:
            fits = before > OFTEN > 10 * after and emotions > 0.5
        elif self.annotator:
            return after < before / 2
        else:
            fits = after < before / 2 or emotions == 1
        return fits and self._others_answer(column)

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
        return self._questions(answers)

    def _questions(self, answers: list[str]) -> Columns:
        """A column called “label” or the like, with any others that answer as it does."""
        varying = self._varying(answers)
        named = called(answers, headers.ANSWER)
        named = tuple(c for c in named if not called([c], r"\w+_id")) or named
        if not named:
            return varying or called(answers, headers.FEELING) or tuple(answers)
        peers = [
            c for c in varying if called([c], headers.FEELING) or self.table.alike(c, named[0])
        ]
        chosen = [c for c in answers if c in (*named, *peers)]
        # A label that all of an item's rows share, beside one that they don't, came with the item.
        return tuple(
            c
            for c in chosen
            if called([c], headers.FEELING) or not self.table.describes(c, self.key)
        ) or tuple(chosen)

    def _annotators_columns(self, answers: list[str]) -> Columns:
        """Columns named as a series, such as “rater 1” and “rater 2”."""
        series = headers.series_of(answers)
        if len(series) > 1:
            stems = [stem for stem in series if not called([stem], headers.ANNOTATOR)]
            if len(stems) > 1:
                raise EmodynError(
                    f"Each annotator seems to have several columns: {listing(answers, 6)}. "
                    "Choose the answer columns of one question at a time."
                )
            return tuple(series[next(iter(stems or series))])
        named = called(answers, headers.ANNOTATORS_COLUMN, headers.ANNOTATOR)
        unnumbered = [c for members in series.values() if members[-1] in named for c in members]
        named = tuple(c for c in answers if c in named or c in unnumbered)
        return named if len(named) > 1 else ()

    def _alike(self, answers: list[str]) -> Columns:
        """The columns that share their labels, as annotators do, without a “label” that sums up."""
        people = [
            c
            for c in answers
            if not called([c], headers.ANSWER, headers.FEELING) and not self._is_vad
        ]
        groups = (
            [c for c in people if self.table.alike(c, model)]
            for model in reversed(people[-_MOST_COMPARED:])
        )
        largest = max(groups, key=len, default=[])
        return tuple(largest) if len(largest) > 1 else ()

    @cached_property
    def _is_vad(self) -> bool:
        """Whether V, A and D are valence, arousal and dominance, and not three people."""
        names = set(map(headers.plain_name, self.table.frame.columns))
        return {"v", "a"} <= names and "b" not in names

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
        return not self.key or self.table.repeats(*self.key, *self.question) <= OFTEN

    @cached_property
    def has_column_per_annotator(self) -> bool:
        if self.annotator or len(self.label) < 2 or self._is_vad:
            return False
        if called(self.label, headers.ANNOTATORS_COLUMN):
            return True
        asked = called(self.label, headers.EMOTION, headers.FEELING)
        return len(asked) <= len(self.label) / 2 and self._has_row_per_unit

    @cached_property
    def separator(self) -> str | None:
        worded = [c for c in self.label if self.table.frame[c].dtype.kind not in "iufb"]
        return guess_separator(list({cell for c in worded for cell in self.table.cells(c)}))
