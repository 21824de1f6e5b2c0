"""A study's items, from a table."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from emodyn_core.errors import EmodynError, listing
from emodyn_core.explanations.uploads import read_explanations
from emodyn_core.studies.design import MOST_ITEMS, Design, Explanation, Item, checked
from emodyn_core.studies.questions import Question, questions_for
from emodyn_core.tables import as_text, find_column, guess_roles

_USUAL_NAMES = {
    "key": ("item", "item_id", "text_id", "id", "document_id"),
    "text": ("rlf_sent", "sentence", "text"),
    "plain": ("rand_sent", "plain", "plain_sentence"),
    "lengthened": ("rlf", "word", "lengthened"),
    "known": ("label", "answer", "known", "gold"),
    "check": ("check", "is_check"),
}
_YES = ["1", "true", "yes", "y", "x", "ja", "wahr"]


@dataclass(frozen=True)
class Columns:
    text: str | None = None
    key: str | None = None
    plain: str | None = None
    lengthened: str | None = None
    known: str | None = None
    check: str | None = None


def item_columns(frame: pd.DataFrame, **named: str | None) -> Columns:
    """A role left as None is guessed, and an empty one has no column."""
    present = {str(column).lower(): column for column in frame.columns}
    found: dict[str, str | None] = {}
    for role, usual in _USUAL_NAMES.items():
        if (name := named.get(role)) is None:
            found[role] = next((present[n] for n in usual if n in present), None)
        else:
            found[role] = find_column(frame, name) if name else None
    found["text"] = found["text"] or guess_roles(frame).text
    if (
        named.get("key") is None
        and found["key"]
        and as_text(frame[found["key"]]).duplicated().any()
    ):
        found["key"] = None
    return Columns(**found)


def make_items(
    frame: pd.DataFrame,
    design: Design,
    columns: Columns,
    sample: int | None = None,
    checks: int = 0,
) -> tuple[list[Item], list[str]]:
    """The items in the table's order, and notes on what was left out.

    `sample` draws that many rows, and `checks` makes that many with a known answer check items.
    """
    if columns.text is None:
        raise EmodynError(
            f"It is not clear which column holds the text. Choose from {listing(frame.columns)}."
        )
    rows = np.flatnonzero(as_text(frame[columns.text]).str.strip() != "")
    notes = [f"Left out rows with no text: {len(frame) - len(rows):,}."] * (len(rows) < len(frame))
    if sample is not None and sample < len(rows):
        rows = np.sort(np.random.default_rng(0).choice(rows, sample, replace=False))
    if len(rows) > MOST_ITEMS:
        raise EmodynError(
            f"A study may have {MOST_ITEMS:,} items, not {len(rows):,}. Take a sample."
        )
    items = _read(frame.iloc[rows], rows, columns, design)
    asked = [item for item in items if questions_for(design, item)]
    if len(asked) < len(items):
        notes.append(f"Left out rows with no explanation to judge: {len(items) - len(asked):,}.")
    if columns.known and not any(item.known for item in asked):
        notes.append(
            f"“{columns.known}” holds no answers to this study’s questions, so it is not used."
        )
    return _with_checks(asked, checks), notes


def require_sound(items: Sequence[Item]) -> None:
    keys = pd.Series([item.key for item in items])
    if all(item.is_check for item in items):
        raise EmodynError("The study has no items to label. Give a table with a column of text.")
    if keys.duplicated().any():
        raise EmodynError(
            f"The item ids {listing(keys[keys.duplicated()].unique(), 5)} repeat. Change them."
        )
    if unknown := [item.key for item in items if item.is_check and not item.known]:
        raise EmodynError(
            f"The check items {listing(unknown, 5)} need an option as their known answer."
        )


def _read(frame: pd.DataFrame, rows: np.ndarray, columns: Columns, design: Design) -> list[Item]:
    cells = {
        role: as_text(frame[column]).tolist() if column else [""] * len(frame)
        for role, column in vars(columns).items()
    }
    explained = read_explanations(frame) if "reliability" in design.tasks else {}
    questions = questions_for(design, Item(key="any", text="any"))
    items = []
    for i, row in enumerate(rows.tolist()):
        scored = {model: found[i] for model, found in explained.items()}
        with checked(f"Row {row}"):
            items.append(
                Item(
                    key=cells["key"][i].strip() or f"row {row}",
                    text=cells["text"][i],
                    plain=cells["plain"][i] if cells["plain"][i].strip() else "",
                    lengthened=cells["lengthened"][i].strip(),
                    explanations={
                        m: Explanation(words=tuple(s[0]), scores=tuple(s[1]))
                        for m, s in scored.items()
                        if s
                    },
                    known=_known(cells["known"][i], questions),
                    is_check=cells["check"][i].strip().lower() in _YES,
                )
            )
    return items


def _known(cell: str, questions: list[Question]) -> dict[str, tuple[str, ...]]:
    """The cell as an answer to the first question that it fits."""
    cell = cell.strip().lower()
    for question in questions if cell else ():
        values = {
            name.lower(): value
            for value, label in question.options.items()
            for name in (value, label)
        }
        parts = (
            re.split(r"\s*[#|;,]\s*", cell) if question.several and cell not in values else [cell]
        )
        if question.several and cell == "none" and cell not in values:
            return {question.task: ()}
        if set(parts) <= set(values):
            return {
                question.task: tuple(v for v in question.options if v in map(values.get, parts))
            }
    return {}


def _with_checks(items: list[Item], checks: int) -> list[Item]:
    able = [i for i, item in enumerate(items) if item.known and not item.is_check]
    if checks > len(able):
        raise EmodynError(
            f"Only {len(able):,} items have a known answer, too few for {checks:,} checks."
        )
    chosen = set(np.random.default_rng(0).permutation(able)[:checks].tolist())
    return [
        item.model_copy(update={"is_check": True}) if i in chosen else item
        for i, item in enumerate(items)
    ]
