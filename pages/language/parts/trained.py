"""A saved classifier: how good it is, and putting it to use."""

from functools import partial

import pandas as pd
import streamlit as st

from emodyn_core.charts.classifiers import roc_chart
from emodyn_core.charts.coverage import bars
from emodyn_core.charts.statistical import heat_map, intervals
from emodyn_core.classifiers.classifier import Classifier, predict
from emodyn_core.jobs import Job
from emodyn_core.tables import File, csv_bytes
from emodyn_core.text.tokens import strings
from emodyn_core.workspace import Entry
from pages.common import corpora, jobs, models, shelves
from pages.common.display import chart, figures, lazy_tabs, number, table
from pages.common.state import kept, kept_choice, workspace
from pages.common.text import remark

MEANINGS = {
    "precision": "Of the texts given this class, the share that have it.",
    "recall": "Of the texts that have this class, the share that were found.",
    "f1": "Precision and recall in one number. Macro is the mean over the classes.",
    "auc": "The chance that a text of this class scores above one that isn’t. Guessing gives 0.5.",
}


def show_trained(entry: Entry) -> None:
    model = models.classifier_of(entry)
    macro, _, baseline = (row for _, row in models.table_of(entry, "evaluation").tail(3).iterrows())
    shown = {
        "Macro F1": number(macro["f1"]),
        "95% interval": f"{macro['ci_low']:.2f} to {macro['ci_high']:.2f}",
    }
    figures(
        shown | {"AUC": number(macro["auc"]), "Majority baseline": number(baseline["f1"])},
        {"Macro F1": MEANINGS["f1"], "AUC": MEANINGS["auc"]},
    )
    remark(model.settings["notes"])
    views = {
        "Scores": _scores,
        "Mistakes": _mistakes,
        "Top words": _top_words,
        "Try it": _typed,
        "Score a data set": _score,
    }
    lazy_tabs(views, entry, model)


def _scores(entry: Entry, _: Classifier) -> None:
    scores = models.table_of(entry, "evaluation")
    left, right = st.columns(2, gap="large")
    with left:
        chart(
            intervals(
                scores["class"],
                scores["f1"],
                "F1, with its 95% interval",
                (scores["ci_low"], scores["ci_high"]),
            ),
            "f1",
        )
    with right:
        chart(roc_chart(models.table_of(entry, "roc"), "class"), "roc")
    table(scores, "evaluation.csv", MEANINGS)


def _mistakes(entry: Entry, _: Classifier) -> None:
    counts = models.table_of(entry, "confusion")
    st.caption("A row is the true label, and a column the prediction.")
    chart(
        heat_map(counts["label"], counts["prediction"], counts["texts"], "Texts", ",d"), "confusion"
    )
    if (counts["texts"][counts["label"] != counts["prediction"]] > 0).any():
        st.subheader("The worst mistakes", anchor=False)
        table(
            models.table_of(entry, "mistakes"),
            "mistakes.csv",
            {"error": "How far off the probability was."},
        )


def _top_words(entry: Entry, _: Classifier) -> None:
    words = models.table_of(entry, "top_words")
    st.caption("The words that, said alone, lean most towards each class.")
    wide = words.assign(rank=words.groupby("class").cumcount()).pivot(
        index="rank", columns="class", values="word"
    )
    table(wide, "top_words.csv", saved=words, height="content")


def _typed(entry: Entry, model: Classifier) -> None:
    if (
        typed := kept(entry, "typed", "", st.text_input, "A text", placeholder="Type something")
    ).strip():
        chances = pd.Series(model.probabilities(strings([typed]))[0], model.classes).sort_values(
            ascending=False
        )
        chart(bars(chances.index.to_series(), chances, "Probability", ".0%"), "prediction")


def _score(entry: Entry, model: Classifier) -> None:
    def keep(files: list[File]) -> None:
        training = workspace().settings.get(corpora.SHELF)
        entry.update({"scored": corpora.add_corpus(shelves.name_for(files), files).id})
        workspace().update({corpora.SHELF: training})

    offered = dict(reversed(workspace().entries(corpora.SHELF).items()))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        names = {key: each.name for key, each in offered.items()}
        data = offered[kept_choice(entry, "scored", st.selectbox, "Data set to score", names)]
        asked = (data, data.settings["text"], data.settings.get("encoding"))
        if st.button("Score it", type="primary"):
            st.session_state[entry.id] = asked
    if st.session_state.get(entry.id) == asked:
        work = partial(Job, partial(predict, text=asked[1]), model, corpora.frame_of(data))
        if (scored := jobs.in_background((entry, "scores"), asked, "Scoring…", work)) is not None:
            _show_scored(data, model, scored)
    shelves.uploader("Or upload new texts to score", "scored", keep)


def _show_scored(data: Entry, model: Classifier, scored: pd.DataFrame) -> None:
    leading = [name for name in ("prediction", data.settings["text"]) if name in scored]
    chances = [f"probability_{name}" for name in model.classes]
    table(scored[[*leading, *chances]], "predictions.csv", saved=scored)
    about = "Each class becomes a dimension, in a new data set."
    if st.button("Open its trajectories", icon=":material/show_chart:", help=about):
        _open_scored(data, model, scored)


def _open_scored(data: Entry, model: Classifier, scored: pd.DataFrame) -> None:
    names = {
        f"probability_{name}": f"{name} (score)" if name in scored else name
        for name in model.classes
    }
    carried = ("text", "speaker", "time", "groups", "day_first", "alias", "drop")
    roles = {role: value for role, value in data.settings.items() if role in carried}
    file = File("scored.csv", csv_bytes(scored.rename(columns=names)))
    corpora.add_corpus(f"{data.name}, scored", [file], score=list(names.values()), **roles)
    st.switch_page("pages/dynamics/trajectories.py")
