"""Guessing which columns hold the text, the speaker, the time and groups."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from emodyn_core.errors import EmodynError, listing
from emodyn_core.tables.columns import as_text, find_column
from emodyn_core.tables.times import to_times


def _names(names: str) -> tuple[str, ...]:
    return tuple(names.split())


# Each list has the most telling names first.
TEXT_NAMES = _names(
    "text texts tweet tweets utterance utterances sentence sentences content body message "
    "messages comment comments review reviews post posts speech transcript dialogue response "
    "answer quote line document äußerung satz inhalt nachricht kommentar beitrag rede antwort"
)
_SPEAKER_NAMES = _names(
    "speaker character author user username screenname handle participant person sender "
    "president writer narrator respondent sprecher sprecherin redner rednerin figur autor autorin "
    "verfasser nutzer benutzer teilnehmer absender name who document doc dokument"
)
_TIME_NAMES = _names(
    "timestamp datetime createdat created time date turn offset position order sequence step "
    "start year zeitstempel zeitpunkt datum zeit uhrzeit reihenfolge jahr"
)
# Words that may go with a name without changing what it means, as in “user_id” or “full_text”.
_QUALIFIERS = _names(
    "id name full screen raw clean number no nr index utc at tweet post message data input"
)
_SAMPLE_ROWS = 2_000
_RESTART_ROWS = 50_000
_MAX_GROUPS = 50


@dataclass(frozen=True)
class Roles:
    """The columns that play each part. Several speaker columns together name one speaker."""

    text: str | None = None
    speaker: tuple[str, ...] = ()
    time: str | None = None
    groups: tuple[str, ...] = ()


def guess_roles(frame: pd.DataFrame) -> Roles:
    """Guess from names and a sample of rows, leaving speaker and time open unless clear."""
    frame = frame.loc[:, ~frame.columns.duplicated()]
    rows = np.random.default_rng(0).choice(len(frame), min(len(frame), _SAMPLE_ROWS), replace=False)
    sample = {name: as_text(column).str.strip() for name, column in frame.iloc[rows].items()}
    free = {name: cells[cells != ""] for name, cells in sample.items() if (cells != "").any()}

    text = _guess_text(free)
    free.pop(text, None)
    time = _guess_time(free)
    free.pop(time, None)
    speaker = tuple(_named(free, _SPEAKER_NAMES)[:1])
    if speaker and time is not None:
        others = [name for name in free if name not in speaker]
        speaker = _scope(frame.iloc[:_RESTART_ROWS], speaker[0], time, others) + speaker
    groups = tuple(name for name, cells in free.items() if name not in speaker and _is_group(cells))
    return Roles(text, speaker, time, groups)


def text_column(frame: pd.DataFrame, name: str | None = None) -> str:
    """The named column, or else the one that clearly holds the text."""
    if (name := name or guess_roles(frame).text) is None:
        raise unclear_text(frame)
    return find_column(frame, name)


def unclear_text(frame: pd.DataFrame) -> EmodynError:
    return EmodynError(
        f"It is not clear which column holds the text. Choose from {listing(frame.columns)}."
    )


def _named(columns: Iterable[str], names: tuple[str, ...]) -> list[str]:
    """The columns that bear one of the names, best first."""
    ranks: dict[str, tuple[int, int]] = {}
    for column in columns:
        words = re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(column)).lower())
        for word in ("".join(words), *words):
            rest = [other for other in words if other != word] if word in words else []
            if word in names and all(other in _QUALIFIERS for other in rest):
                rank = (names.index(word), len(rest))
                ranks[column] = min(rank, ranks.get(column, rank))
    return sorted(ranks, key=ranks.__getitem__)


def _guess_text(columns: dict[str, pd.Series]) -> str | None:
    """The wordiest column, unless one that is named as text comes near it."""
    words = {
        name: cells.iloc[:200].str.slice(0, 2000).str.count(r"\pL\pL+[^\pL\pN]*(\s|$)").mean()
        for name, cells in columns.items()
        if not cells.iloc[0].startswith(('[{"', '["', '{"'))
    }
    most = max(words.values(), default=0)
    for name in _named(words, TEXT_NAMES):
        if words[name] > most / 3 or str(name).strip().lower() == "text":
            return name
    others = set(_named(columns, _SPEAKER_NAMES + _TIME_NAMES))
    candidates = [name for name in words if words[name] >= (5 if name in others else 0.5)]
    return max(candidates, key=words.__getitem__, default=None)


def _guess_time(columns: dict[str, pd.Series]) -> str | None:
    """A column named as a time that reads as one, or else the only column of dates."""
    kinds = {name: _time_kind(columns[name]) for name in _named(columns, _TIME_NAMES)}
    # Beside a date, “time” is only the time of day.
    dated = "date" in kinds.values()
    for name, kind in kinds.items():
        if kind and not (dated and kind == "clock"):
            return name
    dates = [
        name
        for name, cells in columns.items()
        if re.search(r"\d[-/.]\d+[-/.]\d|\d:\d\d", cells.iloc[0][:40])
        and _time_kind(cells) == "date"
    ]
    return dates[0] if len(dates) == 1 else None


def _time_kind(cells: pd.Series) -> str | None:
    try:
        times = to_times(cells.iloc[:50])
    except EmodynError:  # Times, though the user will have to say how to read them.
        return "date"
    if times.notna().mean() < 0.6:
        return None
    if times.dtype.kind == "M":
        return "date"
    return "clock" if ":" in cells.iloc[0] else "number"


def _scope(frame: pd.DataFrame, speaker: str, time: str, others: list[str]) -> tuple[str, ...]:
    """The column, such as a novel, with which the turns restart, if a name recurs across it.

    Turns in two novels cannot be ordered against each other, so such a name is two speakers.
    """
    try:
        turns = to_times(frame[time], day_first=True)
    except EmodynError:
        return ()
    if turns.dtype.kind == "M":
        return ()
    restarts = np.diff(turns.to_numpy(dtype=float, na_value=np.nan)) < 0
    if not restarts.any():
        return ()
    speakers = pd.factorize(as_text(frame[speaker]))[0]
    for name in others:
        parts = pd.factorize(as_text(frame[name]))[0]
        changes = np.diff(parts) != 0
        in_blocks = changes.sum() == parts.max()
        if in_blocks and changes[restarts].all() and restarts.sum() * 2 >= changes.sum():
            pairs = len(pd.unique(parts * len(frame) + speakers))
            if pairs > max(speakers.max(), parts.max()) + 1:
                return (name,)
    return ()


def _is_group(cells: pd.Series) -> bool:
    """Whether a column has a few repeated labels, as opposed to measurements or prose."""
    distinct = cells.drop_duplicates()
    return bool(
        2 <= len(distinct) <= min(_MAX_GROUPS, len(cells) * 2 / 3)
        and not distinct.str.fullmatch(r"[-+]?\d*[.,]\d+").any()
        and distinct.str.len().mean() <= 60
    )
