"""The data sets in the workspace, as corpora."""

from dataclasses import dataclass, field
from typing import Any

import pandas as pd
import streamlit as st

from emodyn_core import examples
from emodyn_core.corpus import Corpus, Layout, as_names, make_corpus, resolve_aliases
from emodyn_core.errors import EmodynError
from emodyn_core.tables import File, csv_bytes, guess_roles, read_table
from emodyn_core.workspace import Entry
from pages.common import shelves
from pages.common.cache import cached
from pages.common.state import workspace

SHELF = "corpora"
_ROLES = ("text", "speaker", "time", "groups", "score")


@dataclass(frozen=True)
class _Upload:
    """A cache key that an entry's copies share, so that a demo reads each example once."""

    id: str
    entry: Entry = field(compare=False)


def add_corpus(name: str, files: list[File], encoding: str | None = None, **settings: Any) -> Entry:
    """Keep a readable table, with its guessed roles."""
    guessed = {
        **_guessed_roles(read_table(files, encoding=encoding)),
        "encoding": encoding,
        "lexicon": workspace().settings.get("lexicons", "vader"),
    }
    return workspace().add(SHELF, name, files, guessed | settings)


def open_example() -> None:
    if shelves.reopen_example(SHELF, "addresses"):
        return
    add_corpus(
        examples.ADDRESSES_NAME,
        [File("state_of_the_union.csv", csv_bytes(examples.addresses()))],
        example="addresses",
        speaker=["president_full"],
        groups=["party", "delivery"],
        lexicon="vader",
        window=100,
        shown=["Franklin D. Roosevelt"],
    )


def example_button(
    label: str = "Open the example", page: str | None = None, **options: Any
) -> None:
    if st.button(label, icon=":material/play_arrow:", **options):
        with st.spinner("Opening the example…"):
            open_example()
        st.switch_page(page) if page else st.rerun()


def current_entry() -> Entry:
    """The chosen data set, with its box in the sidebar. With none, offer to get one, and stop."""
    if workspace().current(SHELF) is None:
        st.info("There is no text here yet. Upload your own, or start with the example.")
        with st.container(horizontal=True, vertical_alignment="center"):
            example_button(type="primary")
            st.page_link("pages/corpus/upload.py", label="Upload a file", icon=":material/upload:")
        st.stop()
    with st.sidebar:
        entry = shelves.choose(SHELF, "Data set")
    assert entry is not None
    return entry


def frame_of(entry: Entry) -> pd.DataFrame:
    frame = _frame(_Upload(entry.id, entry), entry.settings.get("encoding"))
    _replace_lost_roles(entry, frame)
    return frame


def _replace_lost_roles(entry: Entry, frame: pd.DataFrame) -> None:
    """Guess again where a chosen column is gone, as when another encoding respells its name."""
    settings, columns = entry.settings, set(frame.columns)
    if lost := [role for role in _ROLES if not columns.issuperset(as_names(settings.get(role)))]:
        guessed = _guessed_roles(frame)
        entry.update({role: guessed.get(role, []) for role in lost})


def _guessed_roles(frame: pd.DataFrame) -> dict[str, Any]:
    roles = guess_roles(frame)
    return {role: getattr(roles, role) for role in _ROLES if role != "score"}


def corpus_of(entry: Entry, score: tuple[str, ...] = ()) -> Corpus:
    frame_of(entry)  # Puts stale roles right.
    settings = entry.settings
    if not settings["text"] and not score:
        raise EmodynError("Choose the column that holds the text, on the Upload page.")
    layout = Layout(
        text=settings["text"],
        speaker=tuple(settings["speaker"]),
        time=settings["time"],
        score=score,
        day_first=settings.get("day_first"),
        drop=tuple(settings.get("drop", ())),
        alias=resolve_aliases(settings.get("alias", ())),
    )
    return _corpus(_Upload(entry.id, entry), settings.get("encoding"), layout)


@cached(3)
def _frame(upload: _Upload, encoding: str | None) -> pd.DataFrame:
    return read_table(upload.entry.files, encoding=encoding)


@cached(3)
def _corpus(upload: _Upload, encoding: str | None, layout: Layout) -> Corpus:
    return make_corpus(_frame(upload, encoding), layout)
