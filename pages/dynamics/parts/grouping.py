"""The Compare page's choice of what to compare."""

import pandas as pd
import streamlit as st

from emodyn_core.corpus import Corpus
from emodyn_core.dynamics.groups import MOST_GROUPS
from emodyn_core.tables import File, read_table
from emodyn_core.wording import moment
from emodyn_core.workspace import Entry
from pages.common import shelves
from pages.common.cache import cached
from pages.common.state import kept, kept_choice, workspace

_MOST_OFFERED = 5_000
_KINDS = {"groups": "Groups", "periods": "Two periods", "table": "Groups from another table"}


def choose_groups(entry: Entry, corpus: Corpus) -> tuple[dict, File | None]:
    """The fields of a `Contrast` that say who is compared, and any table of speakers."""
    kinds = {k: label for k, label in _KINDS.items() if k != "periods" or corpus.time is not None}
    row = st.container(horizontal=True, vertical_alignment="bottom")
    with row:
        kind = kept_choice(entry, "compare", st.segmented_control, "Compare", kinds)
        if kind == "periods":
            split = kept(entry, "split", _middle(corpus), st.text_input, "The second begins at")
            return {"split": split or None}, None
        if kind == "groups":
            columns = [column for column in corpus.frame.columns if column != corpus.layout.text]
            usual = next(iter(entry.settings["groups"]), None)
            return _choose_column(entry, corpus.frame, columns, usual, "group"), None
    if (table := _speaker_table(entry)) is None:
        return {}, None
    columns = list((frame := _read(table)).columns)
    with row:
        return _choose_column(entry, frame, columns, columns[-1], "table_group"), table


def merge_aliases(entry: Entry, corpus: Corpus) -> None:
    """The merges hold on every page."""
    if not corpus.layout.speaker:
        return
    merged = entry.settings.get("alias", [])
    title = "Merge a speaker’s names" + f" ({len(merged)} merged)" * bool(merged)
    with st.expander(title, key="aliases"):
        if pair := _ask_for_alias(corpus):
            entry.update({"alias": [*(old for old in merged if old[0] not in pair), pair]})
            st.rerun()
        if merged:
            st.text("\n".join(f"{alias} → {name}" for alias, name in merged))
            st.button("Undo the last", on_click=entry.update, args=({"alias": merged[:-1]},))


def _ask_for_alias(corpus: Corpus) -> list[str] | None:
    names = list(corpus.speakers.iloc[:, -1].astype(str).unique()[:_MOST_OFFERED])
    with (
        st.form("alias", clear_on_submit=True, border=False),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        alias, name = (
            st.selectbox(label, names, None, accept_new_options=True)
            for label in ("This name", "is really")
        )
        if st.form_submit_button("Merge") and alias and name and alias != name:
            return [alias, name]
    return None


def _choose_column(
    entry: Entry, frame: pd.DataFrame, columns: list[str], usual: str | None, setting: str
) -> dict:
    offer = {"options": columns, "index": None, "placeholder": "Choose a column", "width": 220}
    if (group := kept(entry, setting, usual, st.selectbox, "By", **offer)) is None:
        return {}
    values = sorted(filter(None, frame[group].str.strip().unique()[:_MOST_OFFERED]))
    if len(values) <= 2:
        return {"group": group}
    offer = {"options": values, "placeholder": "All of them", "max_selections": MOST_GROUPS}
    only = kept(entry, f"only {group}", [], st.multiselect, "Only these", **offer)
    return {"group": group, "only": tuple(only) if len(only) > 1 else ()}


def _middle(corpus: Corpus) -> str:
    assert corpus.time is not None
    middle = corpus.time.sort_values().iloc[len(corpus) // 2]
    if isinstance(middle, pd.Timestamp) and middle.normalize() > corpus.time.min():
        middle = middle.normalize()
    return moment(middle)


def _speaker_table(entry: Entry) -> File | None:
    """It lies inside its data set's folder, and is deleted with it."""
    shelf = f"{entry.path.parent.relative_to(workspace().folder).as_posix()}/speakers"

    def keep(files: list[File]) -> None:
        read_table(files, plain_text=False)
        for earlier in workspace().entries(shelf).values():
            earlier.delete()
        workspace().add(shelf, files[0].name, files)

    shelves.uploader(
        "A table with a row for each speaker: their name, and their group",
        "speakers",
        keep,
        several=False,
    )
    stored = workspace().current(shelf)
    return stored.files[0] if stored else None


@cached(2)
def _read(table: File) -> pd.DataFrame:
    return read_table(table, plain_text=False)
