"""The one corpus type: a table's utterances in speaker and time order."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any
from unicodedata import normalize

import numpy as np
import pandas as pd

from emodyn_core.errors import EmodynError, listing, require_choice
from emodyn_core.runs import Runs
from emodyn_core.tables import as_text, find_column, guess_roles, to_numbers, to_times, unclear_text
from emodyn_core.tables.flags import to_flags
from emodyn_core.text.tokens import TokenRule, Tokens, strings, tokenise
from emodyn_core.text.words import LINK

Names = str | Sequence[str]
Aliases = Mapping[str, str] | Sequence[Sequence[str]]
CLEANING = ("duplicates", "retweets", "links")


@dataclass(frozen=True)
class Layout:
    """Which column plays which role, and which rows to clean away."""

    text: str | None = None
    speaker: tuple[str, ...] = ()
    time: str | None = None
    score: tuple[str, ...] = ()
    day_first: bool | None = None
    drop: tuple[str, ...] = ()
    alias: tuple[tuple[str, str], ...] = ()  # A name in the last speaker column, and who it is.
    leave_out: str | None = None  # A column in which 1 sets the row aside.

    @property
    def columns(self) -> tuple[str, ...]:
        roles = (*self.speaker, self.time, *self.score, self.text, self.leave_out)
        return tuple(dict.fromkeys(column for column in roles if column is not None))

    @property
    def described(self) -> str:
        speaker = " + ".join(self.speaker) or "none (one speaker)"
        time = self.time or "none (file order)"
        return f"Columns: text = {self.text or 'none'}; speaker = {speaker}; time = {time}."

    @property
    def keywords(self) -> dict[str, Any]:
        return asdict(self) | {"text": self.text or "", "time": self.time or ""}


@dataclass(frozen=True, eq=False)
class Corpus:
    """Utterances sorted by speaker, then time. `rows` leads back to the rows of `frame`."""

    frame: pd.DataFrame
    layout: Layout
    rows: np.ndarray
    speakers: pd.DataFrame
    by_speaker: Runs
    time: pd.Series | None
    scores: Mapping[str, np.ndarray]
    set_aside: pd.DataFrame
    _tokens: dict[TokenRule, Tokens] = field(default_factory=dict, repr=False)

    def __len__(self) -> int:
        return len(self.rows)

    def column(self, name: str) -> pd.Series:
        """A column of the table as text, with a value per utterance."""
        values = as_text(self.frame[find_column(self.frame, name)])
        return values.take(self.rows).reset_index(drop=True)

    @cached_property
    def texts(self) -> pd.Series:
        if self.layout.text is None:
            raise EmodynError("This needs a column of text. Choose one.")
        return self.column(self.layout.text)

    def tokens(self, rule: TokenRule = "words") -> Tokens:
        if rule not in self._tokens:
            self._tokens[rule] = tokenise(strings(self.texts), rule)
        return self._tokens[rule]

    @cached_property
    def speaker_names(self) -> list[str]:
        """One distinct label per speaker."""
        columns = [as_text(column).tolist() for _, column in self.speakers.items()]
        names = pd.Series([" · ".join(parts) for parts in zip(*columns, strict=True)])
        repeat = names.groupby(names).cumcount() + 1
        return names.where(repeat == 1, names + " (" + repeat.astype(str) + ")").tolist()

    def table(self, speaker: np.ndarray, columns: Mapping[str, Any]) -> pd.DataFrame:
        """A result table that leads with the speaker columns."""
        leading = {
            f"speaker_{name}" if name in columns else name: values.array.take(speaker)
            for name, values in self.speakers.items()
        }
        return pd.DataFrame({**leading, **columns}, copy=False)

    def whereabouts(self, utterance: np.ndarray, prefix: str = "") -> dict[str, Any]:
        """The `row` of each utterance and, if there is one, its `time`."""
        columns = {f"{prefix}row": self.rows[utterance]}
        if self.time is not None:
            columns[f"{prefix}time"] = self.time.array.take(utterance)
        return columns

    @property
    def notes(self) -> list[str]:
        return [*self.set_aside_notes, *self.lookalikes]

    @cached_property
    def lookalikes(self) -> list[str]:
        """A note on names that may be one person's. They stay apart, since ids can differ so."""
        names = self.speakers.apply(as_text)
        folded = names.apply(lambda each: each.str.lower().str.rstrip("."))
        if not (alike := folded.duplicated(keep=False)).any():
            return []
        shown = names[alike].iloc[folded[alike].iloc[:, -1].argsort(kind="stable"), -1]
        return [
            f"These names look alike, and count as different speakers: {listing(shown, 6)}. "
            "If they are one person’s, merge them on the Compare page or with --alias."
        ]

    @property
    def set_aside_notes(self) -> list[str]:
        return set_aside_notes(self.set_aside["reason"].value_counts(sort=False), len(self.frame))


def set_aside_notes(reasons: Mapping[str, int], rows: int) -> list[str]:
    return [f"Set aside {count:,} of {rows:,} rows: {why}." for why, count in reasons.items()]


def require_usable(reasons: Mapping[str, int], rows: int) -> None:
    if sum(count for _, count in reasons.items()) == rows:
        raise EmodynError(
            f"None of the {rows:,} rows can be used, mostly because "
            f"{max(reasons.keys(), key=reasons.__getitem__)}. Check which column has which role."
        )


def resolve_layout(
    frame: pd.DataFrame,
    text: str | None = None,
    speaker: Names | None = None,
    time: str | None = None,
    score: Names = (),
    day_first: bool | None = None,
    drop: Names = (),
    alias: Aliases = (),
    leave_out: str | None = None,
) -> Layout:
    """Find the named columns. A role left as None is guessed, and an empty one has no column."""
    scores = _columns(frame, score)
    if text is None or speaker is None or time is None:
        named = [*scores, *(c for role in (text, speaker, time) for c in _columns(frame, role))]
        guess = guess_roles(frame)
        if text is None and guess.text not in named:
            text = guess.text
        if time is None and guess.time not in named:
            time = guess.time
        if speaker is None:
            speaker = [column for column in guess.speaker if column not in named]
    if not text and not scores:
        raise unclear_text(frame)
    for kind in as_names(drop):
        require_choice("kind of row to drop", kind, CLEANING)
    return Layout(
        text=find_column(frame, text) if text else None,
        speaker=_columns(frame, speaker),
        time=find_column(frame, time) if time else None,
        score=scores,
        day_first=day_first,
        drop=as_names(drop),
        alias=resolve_aliases(alias),
        leave_out=find_column(frame, leave_out) if leave_out else None,
    )


def make_corpus(frame: pd.DataFrame, layout: Layout) -> Corpus:
    """Order the usable rows, and set the others aside with the reason."""
    if frame.empty:
        raise EmodynError("The table has no rows. It needs one row per utterance.")
    corpus = arrange(frame, layout)
    require_usable(corpus.set_aside["reason"].value_counts(), len(frame))
    return corpus


def arrange(frame: pd.DataFrame, layout: Layout) -> Corpus:
    """A part of a larger corpus, which may have no usable row."""
    speakers, speaker = _number_speakers(frame, layout)
    time = to_times(frame[layout.time], day_first=layout.day_first) if layout.time else None
    scores = {name: to_numbers(frame[name]) for name in layout.score}
    reason, reasons = _first_faults(frame, layout, speaker, time, scores)

    rows = np.flatnonzero(reason < 0)
    if time is not None:
        rows = rows[time.array.take(rows).argsort(kind="stable")]
    rows = rows[np.argsort(speaker[rows], kind="stable")]
    aside = np.flatnonzero(reason >= 0)
    return Corpus(
        frame=frame,
        layout=layout,
        rows=rows,
        speakers=speakers,
        by_speaker=Runs(np.bincount(speaker[rows], minlength=len(speakers))),
        time=None if time is None else pd.Series(time.array.take(rows)),
        scores={name: values[rows] for name, values in scores.items()},
        set_aside=set_aside_table(frame, layout, aside, np.array(reasons)[reason[aside]]),
    )


def resolve_aliases(aliases: Aliases) -> tuple[tuple[str, str], ...]:
    """Pairs of an alias and its final name, where one alias may lead to another."""
    pairs = aliases.items() if isinstance(aliases, Mapping) else aliases
    names = {
        normalize("NFC", str(alias).strip()): normalize("NFC", str(name).strip())
        for alias, name in pairs
    }
    names = {alias: name for alias, name in names.items() if alias != name}
    for _ in range(len(names).bit_length()):
        names = {alias: names.get(name, name) for alias, name in names.items()}
    if circle := [alias for alias, name in names.items() if name in names]:
        raise EmodynError(f"The aliases {listing(circle)} lead to each other. Keep one name.")
    return tuple(names.items())


def with_aliases(names: pd.Series, aliases: tuple[tuple[str, str], ...]) -> pd.Series:
    return names.map(dict(aliases)).astype(names.dtype).fillna(names)


def who_speaks(frame: pd.DataFrame, layout: Layout) -> dict[str, pd.Series]:
    """The speaker columns, spelt so that one speaker's rows are equal in them."""
    names = {column: _composed(as_text(frame[column]).str.strip()) for column in layout.speaker}
    if layout.alias and names:
        names[layout.speaker[-1]] = with_aliases(names[layout.speaker[-1]], layout.alias)
    return names


def as_names(names: Names | None) -> tuple[str, ...]:
    """One name, several or none, as a tuple without repeats."""
    several = isinstance(names, Iterable) and not isinstance(names, str)
    listed: Iterable[Any] = names if several else [names]  # type: ignore[assignment]
    return tuple(dict.fromkeys(name for name in listed if name not in ("", None)))


def _composed(names: pd.Series) -> pd.Series:
    """A Mac may write “ë” as two characters."""
    if names.str.isascii().all():
        return names
    kind, kinds = pd.factorize(names)
    return pd.Series(kinds.str.normalize("NFC").array.take(kind), names.index, name=names.name)


def _columns(frame: pd.DataFrame, names: Names | None) -> tuple[str, ...]:
    return as_names([find_column(frame, name) for name in as_names(names)])


def _number_speakers(frame: pd.DataFrame, layout: Layout) -> tuple[pd.DataFrame, np.ndarray]:
    """The speakers in order of name, and each row's position among them, or -1 for nobody."""
    number = np.zeros(len(frame), dtype=np.int64)
    if not layout.speaker:
        return pd.DataFrame({"speaker": ["all"]}), number
    names = who_speaks(frame, layout)
    for name in names.values():
        codes, distinct = pd.factorize(name, sort=True)
        number, _ = pd.factorize(number * len(distinct) + codes, sort=True)
    if all(name.iloc[number.argmin()] == "" for name in names.values()):
        number -= 1  # The nameless speaker sorts first.
    named = np.flatnonzero(number >= 0)
    example = np.empty(number.max() + 1, dtype=np.int64)
    example[number[named]] = named
    speakers = {
        column: (
            frame[column] if frame[column].dtype.kind in "iu" and not layout.alias else name
        ).array.take(example)
        for column, name in names.items()
    }
    return pd.DataFrame(speakers), number


def _first_faults(
    frame: pd.DataFrame,
    layout: Layout,
    speaker: np.ndarray,
    time: pd.Series | None,
    scores: Mapping[str, np.ndarray],
) -> tuple[np.ndarray, list[str]]:
    """Each row's first fault, as a position in the list of reasons, or -1."""
    faults = {"the speaker is empty": speaker < 0}
    if time is not None:
        faults[f"the time in “{layout.time}” is empty or unreadable"] = time.isna().to_numpy()
    for name, values in scores.items():
        faults[f"the score in “{name}” is empty or not a number"] = ~np.isfinite(values)
    if layout.leave_out is not None:
        faults[f"it is marked in “{layout.leave_out}”"] = to_flags(frame[layout.leave_out]) == 1
    if layout.text is not None:
        text = as_text(frame[layout.text])
        if not scores:
            faults["the text is empty"] = ((text == "") | text.str.isspace()).to_numpy()
        if "retweets" in layout.drop:
            faults["it is a retweet"] = text.str.contains(r"^\s*RT:? @", case=False).to_numpy()
        if "links" in layout.drop:
            faults["it has a link"] = text.str.contains(rf"\b{LINK}", case=False).to_numpy()
        if "duplicates" in layout.drop:
            usable = ~np.any(list(faults.values()), axis=0)
            said = pd.DataFrame({"by": speaker, "text": text.str.strip().array, "usable": usable})
            earliest_first = said if time is None else said.take(time.array.argsort(kind="stable"))
            repeated = earliest_first.duplicated().sort_index().to_numpy()
            faults["the speaker wrote the same text earlier"] = repeated
    return np.select(list(faults.values()), range(len(faults)), -1), list(faults)


def set_aside_table(
    frame: pd.DataFrame, layout: Layout, rows: np.ndarray, reasons: np.ndarray
) -> pd.DataFrame:
    own = {"row": rows, "reason": reasons}
    cells = {f"{c}_cell" if c in own else c: frame[c].array.take(rows) for c in layout.columns}
    return pd.DataFrame(own | cells)
