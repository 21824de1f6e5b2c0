"""Explanations: which words matter to each model, and whether it notices lengthening."""

import shlex
from html import escape

import pandas as pd
import streamlit as st

from emodyn_core import demo
from emodyn_core.charts.statistical import intervals
from emodyn_core.explanations.explaining import Explanations, explain, uploaded
from emodyn_core.explanations.instructions import instruction_examples, json_lines
from emodyn_core.explanations.scores import importance_of
from emodyn_core.explanations.sentences import has_sentences, sampled, sentences_of
from emodyn_core.explanations.shading import Piece, shade
from emodyn_core.studies.building import plan_study
from emodyn_core.studies.items import item_columns
from emodyn_core.studies.store import create_study
from emodyn_core.workspace import Entry
from pages.common import corpora, explainers, studies
from pages.common.cache import cached
from pages.common.display import chart, choose_page, download, lazy_tabs, table
from pages.common.documents import current_documents, show_recipe
from pages.common.state import kept, kept_choice, workspace
from pages.common.text import heading

AT_ONCE, USUAL_SAMPLE = 5, 200
STYLES = {"all": "All", "letter": "Letters", "punctuation": "Punctuation"}
MEANINGS = {
    "explainability": "The lengthened word’s mean share of the importance.",
    "uniform": "What it would be if every word mattered equally.",
    "missing": "Sentences whose lengthened word is not in the explanation.",
    "failed": "Replies that could not be used. They are never filled in.",
    "accuracy": "How often the model’s sentiment matches the label. No verdict counts as wrong.",
    "f1": "The mean of the F1 for positive and for negative.",
}


@cached(3)
def all_sentences(
    entry: Entry, encoding: str | None, text: str | None, label: str | None
) -> pd.DataFrame:
    return sentences_of(corpora.frame_of(entry), text, label=label)


def marked(piece: Piece) -> str:
    kind = "shaded lengthened" if piece.underlined else "shaded"
    return f'<span class="{kind}" style="--strength: {piece.shade}">{escape(piece.text)}</span>'


def show_sentence(result: Explanations, row: int) -> None:
    sentence, word = result.sentences.loc[row, ["sentence", "word"]]
    lines = []
    for name, model in result.models.items():
        text, about = "<em>No usable reply</em>", []
        if scored := model.scored[row]:
            pieces, strays = shade(sentence, *scored, word)
            text = "".join(
                map(marked, pieces)
            ) + f" <small>also: {' '.join(map(marked, strays))}</small>" * bool(strays)
            if len(set(scored[1])) == 1 < len(scored[1]):
                about.append("no word stands out")
            elif not pd.isna(share := importance_of(word, *scored)):
                about.append(f"{share:.0%}")
        if (predicted := model.predicted[row]) is not None:
            about.append("positive" if predicted else "negative")
        cells = f'<td dir="auto">{text}</td><td>{" · ".join(about)}</td>'
        lines.append(f"<tr><th>{escape(name)}</th>{cells}</tr>")
    st.container(border=True).html(f'<table class="explained">{"".join(lines)}</table>')


def show_sentences(_: Entry, result: Explanations) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        page = choose_page(len(result.sentences), AT_ONCE)
        st.caption("Darker words matter more. The percentage is the underlined word’s share.")
    for row in result.sentences.index[page]:
        show_sentence(result, row)


def show_scores(entry: Entry, result: Explanations) -> None:
    summary = result.summary
    styles = {key: label for key, label in STYLES.items() if (summary["style"] == key).any()}
    rows = summary[
        summary["style"]
        == kept_choice(entry, "style", st.segmented_control, "Lengthening by", styles)
    ]
    if len(
        drawn := rows.dropna(subset="explainability").sort_values("explainability", ascending=False)
    ):
        st.caption(
            "The lengthened word’s share of the importance. The line is what equal scores give."
        )
        ends = (drawn["ci_low"], drawn["ci_high"])
        chart(
            intervals(
                drawn["model"],
                drawn["explainability"],
                "Explainability score",
                ends,
                [drawn["uniform"].median()],
            ),
            "explainability",
        )
    st.caption("For accuracy, a sentence that a model finds neutral counts as wrong.")
    table(rows, "summary.csv", MEANINGS, hide=("style", "usable"), saved=summary)
    download(
        "Download explanations.parquet",
        "explanations.parquet",
        lambda: result.files["explanations.parquet"],
    )


def show_typed(entry: Entry, _: Explanations) -> None:
    if (
        typed := kept(entry, "typed", "I loooove this little book!", st.text_input, "A sentence")
    ).strip():
        sentences = sentences_of(pd.DataFrame({"sentence": [typed]}))
        show_sentence(
            Explanations(sentences, explainers.explained(entry, sentences, {}, "typed")), 0
        )


def show_tuning(entry: Entry, result: Explanations) -> None:
    st.markdown(
        "Teach a language model to notice lengthening, from one model’s word scores and the "
        "labels. Each sentence gives two examples: its word scores, and its sentiment."
    )
    teacher = kept_choice(
        entry,
        "teacher",
        st.selectbox,
        "Learn the scores of",
        {name: name for name in result.models},
        width=320,
    )
    with st.container(horizontal=True, gap="medium"):
        download(
            "The examples as chat JSON Lines",
            "instructions.jsonl",
            lambda: json_lines(instruction_examples(result.sentences, result.models[teacher])),
        )
        download(
            "The file for the command below",
            "explanations.parquet",
            lambda: result.files["explanations.parquet"],
        )
    flags = ["--teacher", teacher, "--model", explainers.USUAL_MODELS["prompt"], "--out", "tuned"]
    st.code(f"emodyn tune explanations.parquet {shlex.join(flags)}", "bash", wrap_lines=True)
    if not demo.is_on():
        st.caption("Afterwards, add that folder as a model in the sidebar.")


def make_study(entry: Entry, result: Explanations) -> None:
    frame = result.explanations.drop(columns="document")
    design, items, _ = plan_study(
        frame, item_columns(frame), name=f"Explanations of {entry.name}"[:200]
    )
    workspace().update({"study": create_study(studies.database(), design, items).id})
    st.switch_page("pages/annotation/studies.py")


heading("Explanations", "Which words matter to each model, and whether it notices lengthening.")
data = current_documents()
settings = data.settings
with st.spinner("Explaining…"):
    label_column = (settings["sentiment"] or "") if "sentiment" in settings else None
    text_column = None if has_sentences(corpora.frame_of(data)) else settings["text"]
    found = all_sentences(data, settings.get("encoding"), text_column, label_column)
    with st.sidebar:
        about = f"A random sample of the {len(found):,} sentences. Empty it to use them all."
        count = kept(
            data,
            "explained",
            USUAL_SAMPLE,
            st.number_input,
            "Sentences, at most",
            min_value=1,
            value=None,
            step=50,
            help=about,
        )
        explainers.choose_explainers(data)
    chosen = sampled(found, count)
    explanations = Explanations(chosen, explainers.explained(data, chosen, uploaded(chosen), "all"))
if st.button(
    "Ask people to judge these", icon=":material/groups:", help="This makes a labelling study."
):
    make_study(data, explanations)
views = {
    "Side by side": show_sentences,
    "Scores": show_scores,
    "Try a sentence": show_typed,
    "Tune a model": show_tuning,
}
lazy_tabs(views, data, explanations)
sample = count if len(chosen) < len(found) else None
keywords = {"text": text_column, "label": label_column, "sample": sample}
show_recipe(data, explain, **keywords, **explainers.as_keywords(data))
