"""Read word scores that were computed elsewhere."""

import json
import math
import re

import pandas as pd

from emodyn_core.errors import EmodynError
from emodyn_core.tables import as_text

Scored = tuple[list[str], list[float]]
_QUOTED = re.compile(r"""'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)\"""", re.DOTALL)
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}


def explanation_columns(frame: pd.DataFrame) -> dict[str, tuple[str, str]]:
    """By model: `<model>_word_list` and `<model>_wis`, or `word_list` and `imp_score`."""
    names = {str(column).lower(): column for column in frame.columns}
    found = {}
    for name, column in names.items():
        prefix = name.removesuffix("word_list")
        scores = [names[prefix + end] for end in ("wis", "imp_score") if prefix + end in names]
        if prefix != name and scores:
            found[column[: len(prefix)].strip("_") or "uploaded"] = (column, scores[0])
    return found


def read_explanations(frame: pd.DataFrame) -> dict[str, list[Scored | None]]:
    """For each model and row, its words and their scores. None where they don't pair up."""
    return {
        model: [
            _scored(words, scores, f"row {row} of “{columns[1]}”")
            for row, words, scores in zip(
                frame.index, *(as_text(frame[c]) for c in columns), strict=True
            )
        ]
        for model, columns in explanation_columns(frame).items()
    }


def _scored(words: str, scores: str, where: str) -> Scored | None:
    try:
        numbers = [
            float(part) for part in re.findall(r"[^\s,\[\]'\"]+", scores.replace("null", "nan"))
        ]
    except ValueError as error:
        raise EmodynError(
            f"The scores in {where} are not a list of numbers. Correct them."
        ) from error
    listed = _words(words)
    is_sound = listed and len(listed) == len(numbers) and all(map(math.isfinite, numbers))
    return (listed, numbers) if is_sound else None


def _words(cell: str) -> list[str]:
    """A list as JSON, Python or NumPy writes it. NumPy's has no commas."""
    try:
        parsed = json.loads(cell)
    except (ValueError, RecursionError):
        quoted = (single or double for single, double in _QUOTED.findall(cell))
        return [re.sub(r"\\(.)", lambda m: _ESCAPES.get(m[1], m[1]), word) for word in quoted]
    return [str(word) for word in parsed] if isinstance(parsed, list) else []
