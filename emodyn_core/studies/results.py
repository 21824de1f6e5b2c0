"""What a study found about sentiment and about the models' explanations."""

import numpy as np
import pandas as pd

from emodyn_core.classifiers.metrics import macro_f1
from emodyn_core.explanations.scores import explainability, importance_of
from emodyn_core.intervals import wilson
from emodyn_core.ratings.agreement import alpha
from emodyn_core.ratings.votes import vote
from emodyn_core.studies.questions import PLAIN, RELIABILITY
from emodyn_core.studies.report import Report


def sentiment_labels(report: Report) -> pd.DataFrame:
    """Each sentence's majority sentiment, beside its known label."""
    known = {item.key: item.known.get("sentiment", [None])[0] for item in report.records.items}
    blocks = [
        vote(rows, item="item", annotator="annotator", label="label", text="text", question="")
        .files["labels.csv"]
        .assign(sentence=kind)
        for kind, rows in _sentiment(report).items()
    ]
    if not blocks:
        return pd.DataFrame()
    table = pd.concat(blocks, ignore_index=True)
    table["known"] = table["item"].map(known)
    return table[["item", "sentence", "text", "label", "votes", "ratings", "tie", "known"]]


def sentiment_summary(report: Report) -> pd.DataFrame:
    """Accuracy and macro F1 are of the majority, where it is no tie and the label is known."""
    labels, rows = sentiment_labels(report), []
    for kind, answers in _sentiment(report).items():
        own = labels[labels["sentence"] == kind]
        judged = own.dropna(subset=["label", "known"])
        rows.append(
            {
                "sentence": kind,
                "items": len(own),
                "positive": (own["label"].dropna() == "1").mean(),
                "ties": own["tie"].sum(),
                "alpha": _alpha(answers),
                "known": len(judged),
                "accuracy": (judged["label"] == judged["known"]).mean(),
                "f1": macro_f1(judged["known"], judged["label"]),
            }
        )
    return pd.DataFrame(rows)


def reliability(report: Report) -> pd.DataFrame:
    """Each model's share of Agree, averaged over items. The interval counts each item once.

    Beside it is the model's explainability score on the same items.
    """
    rows = []
    for key, answers in _answers(report, "reliability").groupby("question"):
        per_item = (answers["label"] == "1").groupby(answers["item"]).mean()
        low, high = map(float, wilson(per_item.mean(), len(per_item)))
        model = key.removeprefix(RELIABILITY)
        counts = {"model": model, "items": len(per_item), "ratings": len(answers)}
        rows.append(
            counts
            | {
                "reliability": per_item.mean(),
                "ci_low": low,
                "ci_high": high,
                "alpha": _alpha(answers),
            }
            | _explainability(report, model, set(per_item.index))
        )
    return pd.DataFrame(rows)


def result_files(report: Report) -> dict[str, pd.DataFrame]:
    tables = {
        "sentiment.csv": sentiment_summary(report),
        "sentiment_labels.csv": sentiment_labels(report),
        "reliability.csv": reliability(report),
    }
    return {name: table for name, table in tables.items() if len(table)}


def _explainability(report: Report, model: str, keys: set[str]) -> dict[str, float]:
    scored = [(i.lengthened, i.explanations[model]) for i in report.records.items if i.key in keys]
    mean, low, high = explainability(importance_of(word, e.words, e.scores) for word, e in scored)
    return {"explainability": mean, "explainability_low": low, "explainability_high": high}


def _answers(report: Report, task: str) -> pd.DataFrame:
    rows = report.analysed[report.analysed["task"] == task]
    return rows[["item", "text", "annotator", "question"]].assign(
        label=[a[0] for a in rows["answer"]]
    )


def _sentiment(report: Report) -> dict[str, pd.DataFrame]:
    rows = _answers(report, "sentiment")
    is_paired = any(item.plain or item.lengthened for item in report.records.items)
    kind = np.where(rows["question"] == PLAIN, "plain", "lengthened" if is_paired else "all")
    return dict(iter(rows.groupby(kind)))


def _alpha(answers: pd.DataFrame) -> float:
    return alpha(answers[["item", "annotator", "label"]], "nominal")
