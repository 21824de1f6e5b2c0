"""From cells as people typed them to labels."""

import json
import re
from collections import Counter
from dataclasses import dataclass

import numpy as np
import pandas as pd

from emodyn_core.errors import listing
from emodyn_core.tables import as_text, to_numbers
from emodyn_core.tables.flags import MISSING, NO, YES

LIST, ROWS = "list", "rows"
NO_EMOTION = {"neutral", "none", "no emotion", "no_emotion"}
_EMOTION_NAMES = """happy happiness joy sad sadness anger angry fear surprise disgust trust
anticipation love optimism pessimism contempt shame guilt pride amusement admiration
freude trauer wut ärger angst furcht überraschung ekel"""
EMOTIONS = NO_EMOTION | set(_EMOTION_NAMES.split())
_FEW, _WHOLE = 1000, re.compile(r"0|-?[1-9][0-9]{0,8}")
_DASHES = {"", "–", "—"}
_NO_NUMBER = {*MISSING, "-", ".", "?"}
YES_NO = dict.fromkeys([*YES, "x", "on"], "1") | dict.fromkeys([*NO, "off"], "0")


@dataclass(frozen=True, eq=False)
class Labels:
    """The distinct labels, numbers first and in order, and each cell's position there, or -1."""

    names: pd.Index
    values: np.ndarray
    of_cell: np.ndarray
    notes: list[str]


def read_labels(cells: pd.Index, counts: np.ndarray, yes_is_one: bool = False) -> Labels:
    """Settle distinct cells. Padding, case and a final full stop don't matter, and 1.0 is 1.

    `NA` and `None` are labels, except that among numbers alone `NA` can only mean no answer.
    """
    if len(cells) <= _FEW and counts.all() and all(map(_WHOLE.fullmatch, cells.tolist())):
        # Nothing to settle, and settling would take a quarter of a large table's alpha.
        values, first, of_cell = np.unique(np.array(cells.tolist(), float), True, True)
        return Labels(cells[first], values, of_cell, [])
    text = as_text(cells.to_series()).str.strip().reset_index(drop=True)
    if yes_is_one:
        text = text.str.lower().map(YES_NO).fillna(text).astype("str")
    key = text.str.normalize("NFKC").str.lower().where(counts > 0, "")
    numbers = to_numbers(key.where(key.str.contains(r"^[-+−]?[\d.,]*\d(?:e[-+]?\d+)?$"), ""))
    is_number, missing, notes = np.isfinite(numbers), key.isin(_DASHES).to_numpy(), []
    no_number = key.isin(_NO_NUMBER).to_numpy()
    if is_number.any() and no_number.any() and (is_number | missing | no_number).all():
        notes.append(f"Among numbers, {listing(text[no_number])} was read as no answer.")
        missing = missing | no_number

    spelt = as_text(pd.Series(numbers + 0.0)).where(is_number, text)
    key = spelt.where(is_number, key.str.replace(r"(\pL)\.$", r"\1", regex=True))
    found = pd.DataFrame({"key": key, "name": spelt, "value": numbers, "n": counts})
    usual = found[~missing].sort_values(["n", "name"], ascending=False)
    usual = usual.drop_duplicates("key").sort_values(["value", "key"])
    if len(merged := found["name"][~missing & ~found["name"].isin(usual["name"])]):
        notes.append(f"Labels that differ only in form were merged: {listing(merged.unique(), 5)}.")
    of_cell = np.where(missing, -1, pd.Index(usual["key"]).get_indexer(found["key"]))
    return Labels(pd.Index(usual["name"]), usual["value"].to_numpy(), of_cell, notes)


def split_labels(cell: str, separator: str) -> list[str]:
    """The labels in a cell: between separators, or in a list as JSON or Python writes it."""
    cell = cell.strip()
    if separator == LIST and cell.startswith(("[", "{")):
        parts = _listed(cell)
    else:
        parts = [cell] if separator in (LIST, ROWS) else cell.split(separator)
    return [label for part in parts if (label := part.strip())]


def guess_separator(cells: list[str]) -> str | None:
    """What stands between several labels in these distinct cells, if anything does."""
    if any(re.fullmatch(r'\[.*\]|\{"choices".*', cell.strip(), re.DOTALL) for cell in cells):
        return LIST
    for separator in "#|;,":
        split = [[part.lower() for part in split_labels(cell, separator)] for cell in cells]
        parts = Counter(part for labels in split if len(labels) > 1 for part in labels)
        if parts and (separator != "," or _are_labels(parts, split)):
            return separator
    return None


def _are_labels(parts: Counter[str], split: list[list[str]]) -> bool:
    """A comma also stands inside labels, as in “Yes, somewhat” and “2,5”."""
    known = EMOTIONS | {labels[0] for labels in split if len(labels) == 1}
    if all(part.lstrip("-").isdigit() for part in parts) or not known & set(parts):
        return False
    return sum(part in known or n > 1 for part, n in parts.items()) >= 0.8 * len(parts)


def _listed(cell: str) -> list[str]:
    try:
        parsed = json.loads(cell)
    except (ValueError, RecursionError):
        return [a or b for a, b in re.findall(r"'([^']*)'|([^,'\[\]]+)", cell)]
    parsed = parsed.get("choices", [cell]) if isinstance(parsed, dict) else parsed
    return [str(part) for part in parsed]
