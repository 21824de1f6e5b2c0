"""How a table of ratings is laid out, and a guess at it."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, get_args

import pandas as pd

from emodyn_core.corpus import as_names
from emodyn_core.errors import EmodynError, listing, require_choice
from emodyn_core.ratings.labels import EMOTIONS, guess_separator
from emodyn_core.tables import as_text, find_column

Shape = Literal["rows", "columns"]
Empty = Literal["missing", "none"]

_WHO = r"(annotat(or|er)|anno|rater|coder|worker|judge|labell?er|user|participant|reader|observer)"
_ANNOTATOR = rf"{_WHO}_?(id|name|no|nr)?|completed_by|bewerter(in)?|kodierer(in)?"
_ANNOTATORS_COLUMN = rf"({_WHO}|ann|label|rating|[arj])_?\d+|{_WHO}_\w+"
_ITEM = (
    r"(item|unit|subject|task|example|sample|document|doc|case)(_?(no|nr|number))?"
    r"|(\w+_|text|item|tweet|doc|hit)?id"
)
_TEXT = r"(\w+_)?(text|sentence|tweet|content|utterance|post|review|satz)(_content)?"
_QUESTION = r"question|emotion|dimension|category|aspect|criterion|task|variable"
_LABEL = r"labels?|answer|rating|value|response|choice|annotation|code|score|class|intensity"
_NO_ANSWER = (
    r"majority(_vote)?|gold(_label)?|(\w+_)?(time|date|timestamp|seconds|duration|at)|comments?"
    r"|notes?|feedback|confidence|votes|ratings|share|tie|decided|mean|column_\d+|unnamed_\d+|index|split"
)
_SAMPLE_ROWS, _MOST_LABELS = 20_000, 200


@dataclass(frozen=True)
class Layout:
    """With the shape `rows`, a row holds one annotator's answers, and `label` names a column per
    question. With `columns`, `label` names a column per annotator."""

    shape: Shape
    item: tuple[str, ...]
    text: str | None
    annotator: str | None
    question: str | None
    label: tuple[str, ...]
    separator: str | None  # Between several labels in a cell; or "list", or "rows".
    empty: Empty  # Where a cell may hold several labels, what none at all means.
    multi_label: bool | None = None


def resolve_layout(frame: pd.DataFrame, given: Mapping[str, Any]) -> Layout:
    """Find the named columns. A role left as None is guessed, and an empty one has no column."""
    named = {
        role: tuple(find_column(frame, name) for name in as_names(given[role]))
        for role in ("item", "text", "annotator", "question", "label")
        if given.get(role) is not None
    }
    guess = _Guess(frame.head(_SAMPLE_ROWS), named, given.get("among"))
    if not guess.label:
        raise EmodynError(
            f"It is not clear which columns hold the answers. Choose from {listing(frame.columns)}."
        )
    shape = given.get("shape") or guess.shape
    require_choice("shape", shape, get_args(Shape))
    empty: Any = given.get("empty") or (
        "missing" if shape == "columns" or guess.annotator == ("file",) else "none"
    )
    require_choice("meaning of an empty cell", empty, get_args(Empty))
    return Layout(
        shape=shape,
        item=guess.item,
        text=next(iter(guess.text), None),
        annotator=next(iter(guess.annotator), None) if shape == "rows" else None,
        question=next(iter(guess.question), None),
        label=guess.label,
        separator=(guess.separator if given.get("separator") is None else given["separator"])
        or None,
        empty=empty,
        multi_label=given.get("multi_label"),
    )


def _plain(name: object) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", str(name))
    return "_".join(re.findall(r"[^\W_]+", spaced.lower()))


def _called(columns: Iterable[str], pattern: str) -> tuple[str, ...]:
    return tuple(column for column in columns if re.fullmatch(pattern, _plain(column)))


@dataclass
class _Guess:
    """Each role is the named one, or else is guessed from the roles above it."""

    sample: pd.DataFrame
    named: Mapping[str, tuple[str, ...]]
    among: list[str] | None  # The only columns that can hold answers.

    def free(self, *taken: tuple[str, ...]) -> list[str]:
        used = {column for role in (*self.named.values(), *taken) for column in role}
        return [column for column in self.sample.columns if column not in used]

    def cells(self, column: str) -> pd.Series:
        """A column's distinct cells."""
        return as_text(self.sample[column]).drop_duplicates()

    def repeats(self, *columns: str) -> float:
        """The share of rows that repeat an earlier one in these columns."""
        return self.sample.duplicated(list(columns)).mean() if columns else 0

    def is_prose(self, column: str) -> bool:
        if _called([column], _ANNOTATORS_COLUMN) or self.sample[column].dtype.kind in "iufb":
            return False
        cells = self.cells(column).head(_MOST_LABELS)
        words = cells[~cells.str.startswith(("[", "{"))].str.count(r"[^\s,;|#]\s+\S") + 1
        return bool(words.mean() >= 4) if len(words) else False

    @cached_property
    def annotator(self) -> tuple[str, ...]:
        if "annotator" in self.named:
            return self.named["annotator"]
        return _called(self.free(), _ANNOTATOR)[:1] or _called(self.free(), "file")[:1]

    @cached_property
    def text(self) -> tuple[str, ...]:
        if "text" in self.named:
            return self.named["text"]
        free = [*self.free(self.annotator), *self.named.get("item", ())]
        wordy = (c for c in self.free(self.annotator) if not _called([c], f"{_NO_ANSWER}|{_LABEL}"))
        return _called(free, _TEXT)[:1] or tuple(filter(self.is_prose, wordy))[:1]

    @cached_property
    def item(self) -> tuple[str, ...]:
        if "item" in self.named:
            return self.named["item"]
        free = self.free(self.annotator, self.text)
        ids = [
            c for c in _called(free, _ITEM) if not _called([c], r"(label|annotation|rating)_?id")
        ]
        if self.annotator:  # An id that never repeats numbers the ratings, not the items.
            ids = [c for c in ids if self.repeats(c)] or ([] if self.text else ids)
        if ids or self.text:
            return tuple(ids[:1])
        first = [
            c for c in free[:1] if not _called([c], f"{_ANNOTATORS_COLUMN}|{_LABEL}|{_QUESTION}")
        ]
        others = max((len(self.cells(c)) for c in free[1:]), default=0)
        return tuple(c for c in first if self.annotator or len(self.cells(c)) > others)

    @cached_property
    def answers(self) -> list[str]:
        """The columns that could hold a question's name or an answer."""
        free = self.free(self.annotator, self.text, self.item)
        ruled_out = _called(free, rf"{_NO_ANSWER}|(\w+_)?id|file")
        return [
            column
            for column in free
            if column not in ruled_out
            and (self.among is None or column in self.among)
            and (_called([column], _LABEL) or not self.is_prose(column))
        ]

    @cached_property
    def question(self) -> tuple[str, ...]:
        """A column that tells apart rows which are otherwise of the same item and annotator."""
        if "question" in self.named:
            return self.named["question"]
        key = [*(self.item or self.text), *self.annotator]
        if len(self.answers) + len(self.named.get("label", ())) < 2:
            return ()
        return tuple(
            column
            for column in _called(self.answers, _QUESTION)
            if _plain(column) == "question"
            or (self.repeats(*key, column) < self.repeats(*key) / 2)
            or (not self.annotator and self.cells(column).str.lower().isin(EMOTIONS).all())
        )[:1]

    @cached_property
    def label(self) -> tuple[str, ...]:
        if "label" in self.named:
            return self.named["label"]
        answers = [column for column in self.answers if column not in self.question]
        for pattern, least in [(_ANNOTATORS_COLUMN, 2), (_LABEL, 1)]:
            if len(called := _called(answers, pattern)) >= least:
                return called
        filled = [column for column in answers if (self.cells(column) != "").any()]
        return tuple(column for column in filled if not self.describes_item(column)) or tuple(
            filled
        )

    def describes_item(self, column: str) -> bool:
        """Whether a column, such as a topic, holds words that never vary within an item."""
        key = list(self.item or self.text)
        is_words = self.cells(column).str.contains(r"\pL").all() and _plain(column) not in EMOTIONS
        return bool(is_words and 0 < self.repeats(*key) == self.repeats(*key, column))

    @cached_property
    def shape(self) -> Shape:
        if self.annotator or len(self.label) < 2:
            return "rows"
        if _called(self.label, _ANNOTATORS_COLUMN):
            return "columns"
        are_emotions = (
            sum(_plain(column) in EMOTIONS for column in self.label) > len(self.label) / 2
        )
        key = [*(self.item or self.text), *self.question]
        return "rows" if are_emotions or self.repeats(*key) > 0.25 else "columns"

    @cached_property
    def separator(self) -> str | None:
        worded = [column for column in self.label if self.sample[column].dtype.kind not in "iufb"]
        return guess_separator(
            list(
                {
                    c
                    for column in worded[:_MOST_LABELS]
                    for c in self.cells(column).head(_MOST_LABELS)
                }
            )
        )
