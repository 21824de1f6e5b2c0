"""Lexicon coverage: how much of the text is scored, and by which words."""

from dataclasses import replace

import pandas as pd
import streamlit as st

from emodyn_core.charts import coverage as charts
from emodyn_core.lexicons.coverage import COLUMNS, Coverage, coverage_summary
from emodyn_core.workspace import Entry
from pages.common import corpora, lexicons
from pages.common.analysis import coverage_of
from pages.common.display import chart, download, figures, lazy_tabs, number, plot, table
from pages.common.state import kept_choice
from pages.common.takeaway import take_away
from pages.common.text import heading, remark, title_of, warn

BARS = 20
MEASURES = {
    name: title_of(name)
    for name in ("coverage", "score", "with_low_word", "with_high_word", "density")
}


def show_overall(result: Coverage) -> None:
    overall = result.overall.iloc[0]
    shown = {
        "coverage": ".1%",
        "lexicon_words": ",",
        "score": ".3f",
        "with_low_word": ".0%",
        "with_high_word": ".0%",
    }
    figures({name: number(overall[name], form) for name, form in shown.items()}, COLUMNS)
    summary = coverage_summary(result.lexicon, overall)
    if recovered := overall["recovered_words"]:
        summary += f" Lengthened words like “loooove” count as their root: {recovered:,} here."
    remark([summary])
    remark(result.matches[result.dimensions[0]].notes)
    warn(result.warnings)
    if result.warnings:
        st.page_link("pages/corpus/lexicons.py", label="Get another lexicon", icon=":material/add:")


def choose_measure(entry: Entry) -> str:
    return kept_choice(entry, "coverage_measure", st.segmented_control, "Show", MEASURES)


def show_units(entry: Entry, result: Coverage) -> None:
    with st.container(horizontal=True):
        measure = choose_measure(entry)
        units = {"": "Speaker"} | {column: column for column in entry.settings["groups"]}
        group = kept_choice(entry, "coverage_by", st.selectbox, "By", units, width=220)
    rows = result.by(group) if group else result.speakers
    labels = (
        rows["group"].replace("", "(empty)") if group else pd.Series(result.corpus.speaker_names)
    )
    largest = rows.nlargest(BARS, "words").sort_values(measure, ascending=False)
    if len(rows) > BARS:
        st.caption(f"The {BARS} with the most words. The table has all {len(rows):,}.")
    form = "" if measure == "score" else ".1~%"
    chart(charts.bars(labels[largest.index], largest[measure], MEASURES[measure], form), "coverage")
    table(rows, "groups.csv" if group else "speakers.csv", COLUMNS, hide=("dimension",))
    download("Download utterances.csv", "utterances.csv", lambda: result.utterances)


def show_over_time(entry: Entry, result: Coverage) -> None:
    measure = choose_measure(entry)
    time = result.corpus.layout.time or "Row"
    plot(charts.over_time(result.over_time, measure, MEASURES[measure], time), "over_time")
    table(result.over_time, "over_time.csv", COLUMNS, hide=("dimension",))


def show_weights(entry: Entry, result: Coverage) -> None:
    words, dimension = result.words, result.dimensions[0]
    if words.empty:
        st.info("No word of this text is in the lexicon.")
        return

    def exclude() -> None:
        word = words["word"].iloc[st.session_state["exclude-click"]["row"]]
        entry.update({"exclude": [*entry.settings.get("exclude", []), word]})

    st.caption(
        "These words pull the mean score furthest from neutral. If one means something else here, "
        "such as *miss* in a title, exclude it. That holds for every page."
    )
    drawn, listed = st.columns([2, 3])
    top = words.head(BARS)
    with drawn:
        chart(charts.bars(top["word"], top["weight"], "Pull on the mean score"), "weights")
    button = st.column_config.ButtonColumn(
        "", type="tertiary", on_click=exclude, key="exclude-click"
    )
    with listed:
        offered = words.assign(action="Exclude")
        table(
            offered,
            "words.csv",
            COLUMNS,
            {"action": button},
            hide=("dimension",),
            height=460,
            lazy=False,
        )
    st.subheader("The spread of scores", anchor=False)
    chart(charts.score_spread(words, result.matches[dimension].scales[0], dimension), "spread")


def show_missing(_: Entry, result: Coverage) -> None:
    missing = result.missing_words
    st.caption("The most frequent words without a score. Stop words are left out.")
    drawn, listed = st.columns([2, 3])
    top = missing.head(BARS)
    with drawn:
        chart(charts.bars(top["word"], top["count"], "Times used", "~s"), "missing_words")
    with listed:
        table(missing, "missing_words.csv", COLUMNS, hide=("dimension",), height=460)


def show_lexicons(entry: Entry, result: Coverage) -> None:
    blocks, language = [], entry.settings.get("language")
    for key, name in lexicons.lexicon_names().items():
        translated = language in lexicons.languages_of(key)
        lexicon = lexicons.lexicon_of(key, language if translated else None)
        is_current = lexicon is result.lexicon
        dimension = (
            result.dimensions if result.dimensions[0] in lexicon.scores else lexicon.choose(())[:1]
        )
        scoring = result.scoring if is_current else replace(result.scoring, scale=None)
        other = coverage_of(result.corpus, lexicon, dimension, scoring)
        scale = str(other.matches[dimension[0]].scales[0])
        label = f"{name} ({language})" if translated else name
        blocks.append(pd.DataFrame({"lexicon": [label], "scale": scale}).join(other.overall))
    rows = pd.concat(blocks, ignore_index=True)
    st.caption(
        "Scores are on each lexicon’s own scale, so compare their coverage, not their means."
    )
    chart(charts.bars(rows["lexicon"], rows["coverage"], "Coverage", ".1~%"), "lexicons")
    table(rows, "lexicons.csv", COLUMNS)
    st.page_link("pages/corpus/lexicons.py", label="Add a lexicon", icon=":material/add:")


VIEWS = {
    "Speakers and groups": show_units,
    "Over time": show_over_time,
    "Words that weigh most": show_weights,
    "Missing words": show_missing,
    "Lexicons side by side": show_lexicons,
}

heading("Lexicon coverage", "How much of your text the lexicon scores, and which words matter.")
data = corpora.current_entry()
with st.sidebar:
    choice = lexicons.choose_lexicon(data)
    chosen_scoring = lexicons.choose_scoring(data, choice)
with st.spinner("Counting words…"):
    covered = coverage_of(
        corpora.corpus_of(data), choice.lexicon, (choice.dimension,), chosen_scoring
    )
    covered.overall  # noqa: B018
show_overall(covered)
lazy_tabs(VIEWS, data, covered)
take_away(data, covered)
