"""Explain sentences with several models, and score how much each notices the lengthened word."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd

from emodyn_core.classifiers.metrics import macro_f1
from emodyn_core.corpus import Names, as_names
from emodyn_core.explanations.explainers import Explainer
from emodyn_core.explanations.occlusion import Explained
from emodyn_core.explanations.scores import explainability, importance_of
from emodyn_core.explanations.sentences import sampled, sentences_of
from emodyn_core.explanations.uploads import read_explanations
from emodyn_core.tables import to_numbers
from emodyn_core.wording import free_name

_OWN_COLUMNS = ["document", "sentence", "word", "style", "plain", "label"]


def explain(
    frame: pd.DataFrame,
    *,
    text: str | None = None,
    word: str | None = None,
    label: str | None = None,
    explainer: Names = (),
    endpoint: str | None = None,
    sample: int | None = None,
    cache: str | Path | None = None,
) -> "Explanations":
    """Word importances from each explainer, beside those that the table already has.

    With neither, the lexicon explains. An endpoint's key is read from EMODYN_API_KEY, and replies
    are kept in the file `cache`.
    """
    sentences = sampled(sentences_of(frame, text, word, label), sample)
    models = uploaded(sentences)
    key = os.environ.get("EMODYN_API_KEY", "")
    chosen = [
        Explainer.of(d, endpoint, key) for d in as_names(explainer) or ["lexicon"] * (not models)
    ]
    for each in chosen:
        models[free_name(each.name, models.__contains__)] = run(
            each, sentences, None if cache is None else Path(cache)
        )
    return Explanations(sentences, models)


def run(explainer: Explainer, sentences: pd.DataFrame, cache: Path | None = None) -> Explained:
    return explainer.explain(sentences["sentence"].tolist(), verdicts(sentences["label"]), cache)


def uploaded(sentences: pd.DataFrame) -> dict[str, Explained]:
    """The scores that came with the table, and any `<model>_prediction` beside them."""
    return {
        model: Explained(
            scored,
            verdicts(sentences.get(f"{model}_prediction", pd.Series(np.nan, sentences.index))),
        )
        for model, scored in read_explanations(sentences).items()
    }


@dataclass(frozen=True, eq=False, repr=False)
class Explanations:
    sentences: pd.DataFrame
    models: Mapping[str, Explained]

    @cached_property
    def explanations(self) -> pd.DataFrame:
        """In the layout that uploads and studies take. A failed reply has empty lists."""
        columns: dict[str, object] = {}
        for name, model in self.models.items():
            columns[f"{name}_word_list"] = [scored[0] if scored else [] for scored in model.scored]
            columns[f"{name}_wis"] = [scored[1] if scored else [] for scored in model.scored]
            columns[f"{name}_prediction"] = pd.array(model.predicted, "Int64")
        return self.sentences[_OWN_COLUMNS].join(pd.DataFrame(columns))

    @cached_property
    def summary(self) -> pd.DataFrame:
        """A row per model for all sentences, then one for each style."""
        rows = []
        for name, model in self.models.items():
            judged = self._judged(model)
            parts = {"all": judged} | dict(iter(judged.groupby("style")))
            rows += [
                {"model": name, "style": style, **_figures(part)} for style, part in parts.items()
            ]
        return pd.DataFrame(rows)

    @property
    def files(self) -> dict[str, pd.DataFrame | bytes]:
        return {
            "explanations.parquet": self.explanations.to_parquet(index=False),
            "summary.csv": self.summary,
        }

    def _judged(self, model: Explained) -> pd.DataFrame:
        pairs = list(zip(self.sentences["word"], model.scored, strict=True))
        return self.sentences.assign(
            usable=[scored is not None for _, scored in pairs],
            importance=[
                importance_of(word, *scored) if scored else np.nan for word, scored in pairs
            ],
            uniform=[1 / len(scored[0]) if scored else np.nan for _, scored in pairs],
            predicted=pd.array(model.predicted, "Int64"),
        )


def _figures(part: pd.DataFrame) -> dict[str, float]:
    """No verdict, from an unreadable reply or a neutral lexicon score, counts as wrong."""
    found = part.dropna(subset="importance")
    mean, low, high = explainability(found["importance"])
    judged = part.dropna(subset="label") if part["predicted"].notna().any() else part[:0]
    truth, predicted = (
        judged["label"].to_numpy(int),
        judged["predicted"].fillna(1 - judged["label"]).to_numpy(int),
    )
    return {
        "sentences": len(found),
        "explainability": mean,
        "ci_low": low,
        "ci_high": high,
        "uniform": found["uniform"].mean(),
        "missing": int((part["usable"] & (part["word"] != "")).sum() - len(found)),
        "failed": int((~part["usable"]).sum()),
        "usable": part["usable"].mean(),
        "accuracy": pd.Series(truth == predicted).mean(),
        "f1": macro_f1(truth, predicted),
    }


def verdicts(values: pd.Series) -> list[int | None]:
    """Each value as 1, 0 or None."""
    return [int(value) if value in (0, 1) else None for value in to_numbers(values)]
