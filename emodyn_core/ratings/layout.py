"""How a table of ratings is laid out."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, Literal, get_args

import pandas as pd

from emodyn_core.corpus import as_names
from emodyn_core.errors import EmodynError, listing, require_choice
from emodyn_core.ratings.evidence import Evidence
from emodyn_core.ratings.guessing_answers import Guess
from emodyn_core.tables import find_column

Shape = Literal["rows", "columns"]
Empty = Literal["missing", "none"]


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

    @property
    def roles(self) -> dict[str, tuple[str, ...]]:
        """The columns in each role that has any."""
        single = {"text": self.text, "annotator": self.annotator, "question": self.question}
        roles = {
            "item": self.item,
            **{role: (column,) for role, column in single.items() if column is not None},
            "answers" if self.shape == "rows" else "annotators": self.label,
        }
        return {role: columns for role, columns in roles.items() if columns}

    @property
    def keywords(self) -> dict[str, Any]:
        """An absent column is spelt out, since it would otherwise be guessed."""
        absent = {
            role: "" for role in ("text", "annotator", "question") if getattr(self, role) is None
        }
        return asdict(self) | absent | {"empty": self.empty if self.separator else None}

    @property
    def description(self) -> str:
        roles = (f"{role} = {listing(columns)}" for role, columns in self.roles.items())
        return f"Columns: {'; '.join(roles)}."


def resolve_layout(frame: pd.DataFrame, given: Mapping[str, Any]) -> Layout:
    """Find the named columns. A role left as None is guessed, and an empty one has no column."""
    named = {
        role: tuple(find_column(frame, name) for name in as_names(given[role]))
        for role in ("item", "text", "annotator", "question", "label")
        if given.get(role) is not None
    }
    _refuse_double_roles(named)
    guess = Guess(Evidence(frame), named, given.get("among"))
    if not guess.label:
        raise EmodynError(
            f"It is not clear which columns hold the answers. Choose from {listing(frame.columns)}."
        )
    shape: Any = given.get("shape") or ("columns" if guess.has_column_per_annotator else "rows")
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


def _refuse_double_roles(named: Mapping[str, tuple[str, ...]]) -> None:
    """Only the text may also be the item."""
    uses = Counter(column for role in named if role != "text" for column in named[role])
    if double := [column for column, count in uses.items() if count > 1]:
        raise EmodynError(f"The column {listing(double)} was chosen twice. Give it one role.")
