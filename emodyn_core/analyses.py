"""Every kind of result, with the function that makes it."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from emodyn_core.recipes import Recipe
from emodyn_core.tables import File, Source, read_table

# By the result's class: the function to call, then those whose keywords it passes on.
_MADE_BY = {
    "Coverage": ("coverage",),
    "Dynamics": ("ued",),
    "Trust": ("trust", "ued"),
    "Comparison": ("compare", "ued"),
    "Shift": ("shift", "ued"),
    "Agreement": ("agreement",),
    "EmotionVotes": ("vote",),
    "LabelVotes": ("vote",),
}
TRUST_DEFAULTS: dict[str, Any] = {"shuffles": 200, "intervals": True}
ON_RATINGS = ("agreement", "vote")


def command_of(result: object) -> str:
    return _MADE_BY[type(result).__name__][0]


def function_of(command: str) -> Callable[..., Any]:
    import emodyn_core

    return getattr(emodyn_core, command)


def read_input(command: str, sources: Sequence[Source], encoding: str | None) -> pd.DataFrame:
    return read_table(sources, encoding=encoding, plain_text=command not in ON_RATINGS)


def keywords_of(result: Any, name_file: Callable[[Any], str]) -> dict[str, Any]:
    """The keywords that give this result again, with its further files as `name_file` has them."""
    keywords = dict(result.keywords)
    if "separator" in keywords:
        keywords["separator"] = keywords["separator"] or ""  # Left out, it would be guessed.
    if (table := keywords.get("speaker_table")) is not None:
        is_frame = isinstance(table, pd.DataFrame)
        keywords["speaker_table"] = "speaker_table.csv" if is_frame else name_file(table)
    return keywords


def recipe_of(result: Any, sources: Sequence[Source], encoding: str | None = None) -> Recipe:
    """Files are named without their folders, so that a report gives away no paths."""
    functions = [function_of(name) for name in _MADE_BY[type(result).__name__]]
    keywords = keywords_of(result, _name)
    if "lexicon" in keywords:
        keywords["lexicon"] = _name(keywords["lexicon"])
    if "other_lexicon" in keywords:
        keywords["other_lexicon"] = tuple(map(_name, keywords["other_lexicon"]))
    defaults = TRUST_DEFAULTS if command_of(result) == "trust" else {}
    return Recipe.of(functions, [*map(_name, sources)], keywords, encoding, defaults)


def _name(source: Source) -> str:
    return source.name if isinstance(source, File) else Path(source).name
