"""A study's items, from a table."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from emodyn_core.errors import EmodynError, listing
from emodyn_core.explanations.uploads import explanation_columns, read_explanations
from emodyn_core.studies.design import MOST_ITEMS, Design, Explanation, Item, checked
from emodyn_core.studies.questions import Question, questions_for
from emodyn_core.tables import as_text, find_column, guess_roles, unclear_text
from emodyn_core.tables.columns import usual_columns
from emodyn_core.tables.flags import YES

_USUAL_NAMES = {
    "key": ("item", "item_id", "text_id", "id", "document_id"),
    "text": ("rlf_sent", "sentence", "text"),
    "plain": ("rand_sent", "plain", "plain_sentence"),
    "lengthened": ("rlf", "word", "lengthened"),
    "known": ("label", "answer", "known", "gold"),
    "check": ("check", "is_check"),
}
_YES = ["1", *YES, "x"]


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
    found: dict[str, str | None] = {}
    for role, usual in _USUAL_NAMES.items():
        if (name := named.get(role)) is None:
            found[role] = next(iter(usual_columns(frame, usual)), None)
        else:
            found[role] = find_column(frame, name) if name else None
    found["text"] = found["text"] or guess_roles(frame).text
    if named.get("plain") is None and found["plain"] == found["text"]:
        found["plain"] = None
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

    `sample` draws that many rows, besides those marked as check items. `checks` makes that many
    with a known answer check items.
    """
    if columns.text is None:
        raise unclear_text(frame)
    rows = np.flatnonzero(as_text(frame[columns.text]).str.strip() != "")
    if not len(rows):
        raise EmodynError(f"The column “{columns.text}” is empty. Choose the one with the texts.")
    notes = [f"Left out rows with no text: {len(frame) - len(rows):,}."] * (len(rows) < len(frame))
    if sample is not None:
        rows = _sampled(rows, _cells(frame, columns.check), sample)
    if len(rows) > MOST_ITEMS:
        raise EmodynError(
            f"A study may have {MOST_ITEMS:,} items, not {len(rows):,}. Take a sample."
        )
    frame = frame.iloc[rows]
    items = _read(frame, rows, columns, design)
    asked = [item for item in items if questions_for(design, item)]
    if len(asked) < len(items):
        notes.append(f"Left out rows with no explanation to judge: {len(items) - len(asked):,}.")
    if "reliability" in design.tasks:
        notes += _unpaired_notes(frame, asked)
    notes += _unfitting_notes(frame, columns.known, items)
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


def _cells(frame: pd.DataFrame, column: str | None) -> list[str]:
    return as_text(frame[column]).tolist() if column else [""] * len(frame)


def _simplified(cell: str) -> str:
    """A column of whole numbers that has gaps is often saved as 1.0 and 0.0."""
    return re.sub(r"^(-?\d+)[.,]0+$", r"\1", cell.strip().lower())


def _sampled(rows: np.ndarray, marks: list[str], size: int) -> np.ndarray:
    checks = np.flatnonzero([bool(mark) and _simplified(mark) in _YES for mark in marks])
    drawn = np.random.default_rng(0).permutation(np.setdiff1d(rows, checks))[:size]
    return np.union1d(drawn, np.intersect1d(rows, checks))


def _unpaired_notes(frame: pd.DataFrame, items: list[Item]) -> list[str]:
    return [
        f"Items where “{model}” lacks a score for each word, and is not judged: {count:,}."
        for model in explanation_columns(frame)
        if (count := sum(model not in item.explanations for item in items))
    ]


def _unfitting_notes(frame: pd.DataFrame, column: str | None, items: list[Item]) -> list[str]:
    cells = zip(_cells(frame, column), items, strict=True)
    unfit = [cell for cell, item in cells if cell.strip() and not item.known]
    return [
        f"Known answers in “{column}” that are no option of a question, and are not used: "
        f"{len(unfit):,}, such as {listing(dict.fromkeys(unfit), 3)}."
    ] * bool(unfit)


def _read(frame: pd.DataFrame, rows: np.ndarray, columns: Columns, design: Design) -> list[Item]:
    cells = {role: _cells(frame, column) for role, column in vars(columns).items()}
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
                    is_check=_simplified(cells["check"][i]) in _YES,
                )
            )
    return items


def _known(cell: str, questions: list[Question]) -> dict[str, tuple[str, ...]]:
    """The cell as an answer to the first question that it fits."""
    cell = _simplified(cell)
    for question in questions if cell else ():
        values = {
            _simplified(name): value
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
