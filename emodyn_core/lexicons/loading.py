"""Load a lexicon by name or from a file, zipped or not."""

import re
from dataclasses import replace
from functools import cache
from importlib.resources import files
from pathlib import Path, PurePosixPath

import numpy as np
import pandas as pd

from emodyn_core.errors import EmodynError, listing
from emodyn_core.lexicons import catalogue
from emodyn_core.lexicons.formats import COLLISION_RULE, VAD, Entries, lower_cased, recognise
from emodyn_core.lexicons.lexicon import Lexicon, Scale
from emodyn_core.tables import File, Source, read_table, unpack
from emodyn_core.text.tokens import strings

_TABLE = re.compile(r"\.(txt|csv|tsv|xlsx|parquet|jsonl?|gz|zip)$", re.IGNORECASE)
_BESIDE_THE_LEXICON = re.compile(r"read.?me|licen[cs]e|languages|senselevel", re.IGNORECASE)
_TRANSLATION = re.compile(r"OneFilePerLanguage/([^/]+?)(?:-[a-z]{2})?-NRC[^/]*$")
_UNNAMED = {"val", "value", "score"}


def load_lexicon(source: Source | Lexicon = "vader", *, language: str | None = None) -> Lexicon:
    """Load `vader`, `starter` or a file. `language` picks a translation from one of NRC's zips."""
    if isinstance(source, Lexicon):
        return source
    if isinstance(source, str) and source.lower() in catalogue.BUILT_IN:
        if language:
            raise EmodynError(f"The lexicon “{source}” is in English only. Use one of NRC’s zips.")
        return _built_in(source.lower())
    if not isinstance(source, File) and not Path(source).expanduser().exists():
        raise EmodynError(f"There is no lexicon “{source}”. Give a file, or vader or starter.")
    found = unpack(source, pick=lambda names: _choose_member(names, language))[0]
    if language and not _TRANSLATION.search(found.name):
        raise EmodynError(f"“{found.name}” holds no translations. Use one of NRC’s zips.")
    path = source.name if isinstance(source, File) else str(Path(source).expanduser().resolve())
    lexicon = replace(_read(found), source=path, language=language)
    return replace(lexicon, name=f"{lexicon.name} ({language})") if language else lexicon


def languages_in(source: Source) -> list[str]:
    """The translations that a zip offers."""
    names: list[str] = []

    def only_look(members: list[str]) -> list[str]:
        names.extend(members)
        return []

    unpack(source, pick=only_look)
    return sorted(_translations(names))


@cache
def _built_in(key: str) -> Lexicon:
    if key == "vader":
        lexicon = _read(
            File("vader.txt", (files("vaderSentiment") / "vader_lexicon.txt").read_bytes())
        )
    else:
        lexicon = _read(File("starter.csv", (files(__package__) / "starter.csv").read_bytes()))
        lexicon = lexicon.on_scale(VAD, 1, 9)
    published = catalogue.BUILT_IN[key]
    return replace(lexicon, name=published.name, credit=published.credit, source=key, notes=())


def _translations(names: list[str]) -> dict[str, str]:
    return {found[1]: name for name in names if (found := _TRANSLATION.search(name))}


def _choose_member(names: list[str], language: str | None) -> list[str]:
    """The lexicon itself lies highest in an archive. Variants of it lie in folders below."""
    if language:
        offered = _translations(names)
        chosen = [name for key, name in offered.items() if key.lower() == language.lower()]
        if not chosen:
            others = f"It offers {listing(offered, 200)}." if offered else "It has no translations."
            raise EmodynError(f"The lexicon has no translation into “{language}”. {others}")
        return chosen
    tables = [
        name
        for name in names
        if _TABLE.search(name) and not _BESIDE_THE_LEXICON.search(PurePosixPath(name).name)
    ]
    top = min((name.count("/") for name in tables), default=0)
    highest = [name for name in tables if name.count("/") == top]
    if len(highest) != 1:
        raise EmodynError(
            f"It is not clear which of {listing(highest or names)} is the lexicon. "
            "Unpack the archive and choose one file."
        )
    return highest


def _read(file: File) -> Lexicon:
    entries = recognise(read_table(file, header=False, plain_text=False), file.name)
    words, rows, notes = _distinct(entries)
    scores = {name: column[rows] for name, column in entries.scores.items()}
    scores = {name: column for name, column in scores.items() if not np.isnan(column).all()}
    if not scores:
        raise EmodynError(f"“{file.name}” has no word with a score. Add a row for each word.")
    stem = PurePosixPath(file.name).stem
    return Lexicon(
        name=entries.published.name if entries.published else stem,
        entries=strings(words),
        scores=scores,
        scales={name: entries.scale or Scale.guess(column) for name, column in scores.items()},
        credit=entries.published.credit if entries.published else "",
        notes=(*entries.notes, *notes),
    )


def _distinct(entries: Entries) -> tuple[pd.Series, np.ndarray, list[str]]:
    """Lower-case the words. Of two that collide, the lower-case one wins, else the first."""
    ranked = lower_cased(entries.words)
    ranked = ranked[ranked != ""]
    lost = ranked.duplicated()
    winners = ranked[~lost].sort_index()
    examples = listing(ranked[lost].unique(), 5)
    note = f"{lost.sum():,} entries repeat another once lower-cased ({examples}). {COLLISION_RULE}"
    return winners, winners.index.to_numpy(), [note] if lost.any() else []


def under_name(lexicon: Lexicon, wanted: tuple[str, ...]) -> Lexicon:
    """Let the one column of a `word,val` table answer to valence, or to its file's name."""
    if len(wanted) != 1 or len(lexicon.scores) != 1 or lexicon.dimensions[0] not in _UNNAMED:
        return lexicon
    old, new = lexicon.dimensions[0], wanted[0].strip().lower()
    if new != "valence" and new not in re.split(r"[\W_]+", lexicon.name.lower()):
        return lexicon
    return replace(lexicon, scores={new: lexicon.scores[old]}, scales={new: lexicon.scales[old]})
