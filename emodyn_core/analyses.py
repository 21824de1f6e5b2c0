"""Every kind of result, with the function that makes it."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from emodyn_core.recipes import Recipe
from emodyn_core.tables import File, Source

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
TRUST_DEFAULTS = {"shuffles": 200, "intervals": True}


def command_of(result: object) -> str:
    return _MADE_BY[type(result).__name__][0]


def function_of(command: str) -> Callable[..., Any]:
    import emodyn_core

    return getattr(emodyn_core, command)


def recipe_of(result: Any, sources: Sequence[Source], encoding: str | None = None) -> Recipe:
    """Files are named without their folders, so that a report gives away no paths."""
    functions = [function_of(name) for name in _MADE_BY[type(result).__name__]]
    keywords = dict(result.keywords)
    for name in {"lexicon", "speaker_table"} & set(keywords):
        keywords[name] = _name(keywords[name])
    if "other_lexicon" in keywords:
        keywords["other_lexicon"] = tuple(map(_name, keywords["other_lexicon"])) or None
    defaults = TRUST_DEFAULTS if command_of(result) == "trust" else {}
    return Recipe.of(functions, [*map(_name, sources)], keywords, encoding, defaults)


def _name(source: Any) -> Any:
    if isinstance(source, str | Path):
        return Path(source).name
    return source.name if isinstance(source, File) else None if source is None else "speakers.csv"
