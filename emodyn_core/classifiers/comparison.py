"""The four vector models from each of several corpora, beside TF-IDF and the majority."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from emodyn_core.classifiers.evaluation import MACRO
from emodyn_core.classifiers.examples import learnable, read_examples
from emodyn_core.classifiers.training import BASELINE, Setup, majority, sides_of, tested
from emodyn_core.corpus import Names
from emodyn_core.progress import listening, report_progress
from emodyn_core.vectors.cleaning import Corpus, text_batches
from emodyn_core.vectors.model import METHODS, Plan
from emodyn_core.vectors.training import fit_vectors


@dataclass(frozen=True, eq=False, repr=False)
class Compared:
    comparison: pd.DataFrame  # Each model's macro averages.
    roc: pd.DataFrame

    @property
    def files(self) -> dict[str, pd.DataFrame]:
        return {"comparison.csv": self.comparison, "roc.csv": self.roc}


def compare(
    frame: pd.DataFrame,
    corpora: Mapping[str, Corpus],
    *,
    text: str | None = None,
    label: Names | None = None,
    speaker: Names | None = None,
    epochs: int = 5,
    **choices: Any,
) -> Compared:
    """Every model is tested on the same texts, and no labelled text helps to train any vectors."""
    choices.setdefault("evaluate", "split")
    setup = Setup(**choices)
    examples = learnable(read_examples(frame, text, label, speaker))
    sides = sides_of(examples, setup)
    found = {BASELINE: majority(examples, sides), "TF-IDF": tested(examples, sides, setup)}
    models = [(name, method) for name in corpora for method in METHODS]
    for done, (name, method) in enumerate(models):
        report_progress(done / len(models))
        with listening(lambda _: None):
            plan = Plan(method, epochs=epochs, seed=setup.seed)  # type: ignore[arg-type]
            vectors = fit_vectors(text_batches(corpora[name]), plan, examples.traces)
            found[f"{METHODS[method]}, {name}"] = tested(
                examples, sides, replace(setup, features="vectors"), vectors
            )

    def macro(part: str) -> pd.DataFrame:
        tables = pd.concat(
            {name: getattr(each, part) for name, each in found.items()}, names=["model"]
        )
        return (
            tables[tables["class"] == MACRO]
            .drop(columns="class")
            .reset_index("model")
            .reset_index(drop=True)
        )

    return Compared(macro("scores"), macro("roc"))
