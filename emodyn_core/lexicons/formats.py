"""Recognise how a lexicon's table is laid out, and bring it to one shape."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from emodyn_core.errors import EmodynError, listing
from emodyn_core.lexicons import catalogue
from emodyn_core.lexicons.catalogue import Published
from emodyn_core.lexicons.lexicon import Scale
from emodyn_core.tables import to_numbers
from emodyn_core.text.tokens import as_tokens, strings

VAD = ("valence", "arousal", "dominance")
MOST_DIMENSIONS = 200
COLLISION_RULE = "The one written in lower case is used, else the first."
_WORD_HEADERS = (
    "word",
    "words",
    "term",
    "terms",
    "token",
    "entry",
    "lemma",
    "wort",
    "english word",
)
_NO_SCORE_HEADERS = {"", "id", "index", "no", "nr", "#", "rank", "unnamed: 0"}
_BLANKS = ["", "na", "n/a", "nan", "null", "-", "#n/a"]
_WARRINER = dict(zip(VAD, ("v.mean.sum", "a.mean.sum", "d.mean.sum"), strict=True))
_GLASGOW = dict(zip(VAD, ("val", "arou", "dom"), strict=True))
_NRC_EMOTIONS = {"anger", "anticipation", "disgust", "fear", "joy", "sadness", "surprise", "trust"}
_LIKE_A_NUMBER = r"[-+−–(]?[\d.,]*\d\.?(e[-+]?\d+)?[-)]?"
_SAMPLE = 200


@dataclass(frozen=True, eq=False)
class Entries:
    """A lexicon's rows as they stand, before case and repeats are settled."""

    words: pd.Series
    scores: dict[str, np.ndarray]
    published: Published | None = None
    scale: Scale | None = None
    notes: list[str] = field(default_factory=list)


def recognise(grid: pd.DataFrame, name: str) -> Entries:
    """Read a table of text whose first row may or may not be a header."""
    first = [cell.strip().lower() for cell in grid.iloc[0]]
    numeric = [_is_numeric(column.iloc[1:]) for _, column in grid.items()]
    if not _is_header(first, numeric):
        return _without_header(grid, name)
    body = grid.iloc[1:].set_axis(first, axis=1).reset_index(drop=True)
    if body.empty:
        raise EmodynError(f"“{name}” has a header and no words. Add a row for each word.")
    kept = ~body.columns.duplicated()
    numbers = [c for c, yes in zip(body.columns[kept], np.array(numeric)[kept], strict=True) if yes]
    return _with_header(body.loc[:, kept], numbers, name)


def lower_cased(words: pd.Series) -> pd.Series:
    """The words by position, in the order in which they win a collision: lower-case ones first."""
    written = pc.replace_substring_regex(pc.utf8_trim_whitespace(strings(words)), r"\s+", " ")
    lowered = as_tokens(written, "whitespace")
    order = np.argsort(pc.not_equal(written, lowered).to_numpy(zero_copy_only=False), kind="stable")
    return lowered.to_pandas().take(order)


def _is_header(first: list[str], numeric: list[bool]) -> bool:
    """Text above the numbers makes a header, unless it is one faulty score beside sound ones."""
    above = [cell for cell, yes in zip(first, numeric, strict=True) if yes and cell not in _BLANKS]
    is_text = [not _is_numeric(pd.Series([cell])) for cell in above]
    if any(is_text):
        return all(is_text) or any(cell in _WORD_HEADERS for cell in first)
    return first[0] in _WORD_HEADERS and not _is_numeric(pd.Series(first[-1:]))


def _with_header(table: pd.DataFrame, numbers: list[str], name: str) -> Entries:
    columns = list(table.columns)
    if "word" in columns and _WARRINER["valence"] in columns:
        return _norms(table, "word", _WARRINER, catalogue.WARRINER, name)
    if {"words", *_GLASGOW.values()} <= set(columns):
        # A second header row says M, SD and N. Senses such as “bank (river)” can't be told in text.
        plain = (table["words"] != "") & ~table["words"].str.contains("(", regex=False)
        return _norms(table[plain], "words", _GLASGOW, catalogue.GLASGOW, name)

    labels = [c for c in columns if c not in numbers]
    translated = [c for c in labels if c.endswith(" word") and c != "english word"]
    if len(translated) > 1:
        raise EmodynError(
            f"“{name}” holds many languages. Use one file from the folder OneFilePerLanguage."
        )
    word = next(iter(translated + [c for c in _WORD_HEADERS if c in columns] + labels), None)
    if word is None:
        raise _not_a_lexicon(name)
    numbers = [c for c in numbers if c not in _NO_SCORE_HEADERS and c != word]
    labels = [c for c in labels if c not in (word, "english word", *_NO_SCORE_HEADERS)]
    if translated:
        table = table[table[word].str.upper() != "NO TRANSLATION"]
    if not numbers and word not in _WORD_HEADERS:
        raise _not_a_lexicon(name)

    category = [
        c for c in labels if c.startswith(("emotion", "affect", "sentiment", "categ", "dim"))
    ]
    if category and len(numbers) <= 1:
        value = table[numbers[0]] if numbers else None
        return _long(table[word], table[category[0]], value, name)
    if not numbers and labels:
        raise _not_a_lexicon(name)
    if word not in _WORD_HEADERS and table[word].head(_SAMPLE).str.count(" ").median() > 3:
        raise _not_a_lexicon(name)
    return _wide(table[word], {c: table[c] for c in numbers}, name)


def _without_header(grid: pd.DataFrame, name: str) -> Entries:
    words, *others = (column for _, column in grid.items())
    numeric = [_is_numeric(column) for column in others]
    if numeric == [False, True]:
        return _long(words, others[0], others[1], name)
    if numeric == [True, True, False] and others[2].iloc[0].startswith("["):
        return _wide(words, {"valence": others[0]}, name, catalogue.VADER, Scale(-4, 4))
    if numeric == [True] * 3:
        return _wide(words, dict(zip(VAD, others, strict=True)), name)
    if numeric == [True]:
        return _wide(words, {"score": others[0]}, name)
    if not others and _is_list(words.head(_SAMPLE)):
        return _wide(words, {}, name)
    raise _not_a_lexicon(name)


def _is_list(lines: pd.Series) -> bool:
    """Whether single cells are entries, and neither sentences nor rows that were not split."""
    return lines.str.count(" ").median() <= 3 and not lines.str.contains(r"\S\t\S").any()


def _norms(
    table: pd.DataFrame, word: str, columns: dict[str, str], published: Published, name: str
) -> Entries:
    cells = {dimension: table[c] for dimension, c in columns.items() if c in table.columns}
    return _wide(table[word], cells, name, published, Scale(1, 9))


def _wide(
    words: pd.Series,
    cells: dict[str, pd.Series],
    name: str,
    published: Published | None = None,
    scale: Scale | None = None,
) -> Entries:
    """A row per word. With no scores it is a list, in which every word scores 1."""
    _limit_dimensions(len(cells), name)
    scores = {d: _scores(column, words, name) for d, column in cells.items()}
    if published is None and tuple(scores) == VAD:
        least, most = np.nanmin([*scores.values()]), np.nanmax([*scores.values()])
        is_nrc = "nrc" in name.lower()
        if least < 0 and max(-least, most) <= 1:
            scale = Scale(-1, 1)
        if is_nrc and max(-least, most) <= 1:
            is_second = words.name == "term" and least < 0
            published = catalogue.NRC_VAD_2 if is_second else catalogue.NRC_VAD_1
    elif set(scores) == _NRC_EMOTIONS | {"negative", "positive"}:
        published = catalogue.EMOLEX
    return Entries(words, scores or {"score": np.ones(len(words))}, published, scale)


def _long(words: pd.Series, category: pd.Series, value: pd.Series | None, name: str) -> Entries:
    """A row per word and emotion. With no value, a row means 1."""
    ranked = lower_cased(words)
    ranked = ranked[(category.str.strip() != "").to_numpy()[ranked.index]]
    scores = (np.ones(len(words)) if value is None else _scores(value, words, name))[ranked.index]
    word, distinct = pd.factorize(ranked)
    emotion, emotions = pd.factorize(category.take(ranked.index).str.strip().str.lower(), sort=True)
    _limit_dimensions(len(emotions), name)
    table = np.full((len(emotions), len(distinct)), np.nan)
    cells, first = np.unique(emotion * len(distinct) + word, return_index=True)
    table.flat[cells] = scores[first]
    repeats = len(word) - len(cells)
    notes = [f"{repeats:,} rows repeat a word and emotion. {COLLISION_RULE}"]
    published = None
    if set(emotions) >= _NRC_EMOTIONS:
        published = catalogue.EMOLEX if np.isin(scores, (0, 1)).all() else catalogue.NRC_INTENSITY
    by_emotion = dict(zip(emotions, table, strict=True))
    return Entries(pd.Series(distinct), by_emotion, published, notes=notes if repeats else [])


def _scores(cells: pd.Series, words: pd.Series, name: str) -> np.ndarray:
    scores = to_numbers(cells)
    unread = np.flatnonzero(~np.isfinite(scores))
    wrong = unread[~cells.iloc[unread].str.strip().str.lower().isin(_BLANKS).to_numpy()]
    if len(wrong):
        raise EmodynError(
            f"In “{name}”, the score of {listing([words.iloc[wrong[0]]])} is "
            f"{listing([cells.iloc[wrong[0]]])}, which is not a number. Correct it or empty it."
        )
    return scores


def _is_numeric(cells: pd.Series) -> bool:
    """Whether most of the first filled cells look like numbers."""
    filled = cells[cells != ""].head(_SAMPLE).str.normalize("NFKC").str.strip().str.lower()
    filled = filled[~filled.isin(_BLANKS)]
    return bool(len(filled)) and filled.str.fullmatch(_LIKE_A_NUMBER).mean() >= 0.5


def _limit_dimensions(count: int, name: str) -> None:
    if count > MOST_DIMENSIONS:
        raise EmodynError(
            f"“{name}” has {count:,} dimensions, and a lexicon may have {MOST_DIMENSIONS}. "
            "Check that it is a lexicon, and keep the dimensions that you need."
        )


def _not_a_lexicon(name: str) -> EmodynError:
    return EmodynError(
        f"“{name}” does not look like a lexicon. It needs a header with a column called “word”, "
        "and a column of numbers for each dimension, such as “valence”."
    )
