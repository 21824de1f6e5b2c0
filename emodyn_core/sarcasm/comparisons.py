"""The tables that say how good the models are, and what makes them so."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pandas as pd

from emodyn_core.sarcasm.evidence import POST_WORDS, Evidence
from emodyn_core.sarcasm.features.contrast import RULE
from emodyn_core.sarcasm.features.familiarity import PAST_TAGS
from emodyn_core.sarcasm.features.table import FAMILIES, catalogue
from emodyn_core.sarcasm.learners import MODELS, Model
from emodyn_core.sarcasm.trials import Trial

HISTORY_LIMITS = (0, 1, 3, 10, 30)


def inputs_of(model: Model, names: list[str]) -> list[str]:
    """Only the default reads n-grams."""
    return names if model == "default" else [name for name in names if name in catalogue().index]


def compare_models(trial: Trial, names: list[str]) -> pd.DataFrame:
    found = {title: trial.predicted(key, inputs_of(key, names)) for key, title in MODELS.items()}
    untagged = [
        name for name in inputs_of("logistic", names) if catalogue()["kind"][name] != PAST_TAGS
    ]
    rule = trial.evidence.features[RULE].to_numpy(float)
    found["SCUBA without past sarcastic tags"] = trial.predicted("logistic", untagged)
    if POST_WORDS in names:
        found["N-grams"] = trial.predicted("default", [POST_WORDS])
        found["Contrast rule or n-grams"] = np.maximum(found["N-grams"], rule)
    found["Contrast rule"] = rule
    found["Majority"] = np.zeros(len(rule))  # At no ratio are the sarcastic posts more.
    found["Random"] = np.random.default_rng(trial.seed).random(len(rule))
    return trial.table("model", found)


def compare_families(trial: Trial, names: list[str]) -> pd.DataFrame:
    """L1 logistic regression on each family alone, and on all the others."""
    family = catalogue()["family"][inputs_of("logistic", names)]
    sets = {"alone": family.eq, "without": family.ne}
    tables = [
        trial.table(
            "family",
            {
                name: trial.predicted("logistic", list(family.index[chosen(name)]))
                for name in FAMILIES
                if family.eq(name).any() and chosen(name).any()
            },
        ).assign(features=how)
        for how, chosen in sets.items()
    ]
    table = pd.concat(tables, ignore_index=True)
    return table[["family", "features", *table.columns[1:-1]]]


def compare_history(
    trial: Trial, model: Model, names: list[str], limited: Callable[[int], Evidence], longest: int
) -> pd.DataFrame:
    """The model, trained and tested again on only so many earlier posts."""
    found, names = {}, inputs_of(model, names)
    for most in (limit for limit in HISTORY_LIMITS if limit < longest):
        evidence = limited(most)
        shorter = replace(trial, folds=[fold.with_history(evidence) for fold in trial.folds])
        found[str(most)] = shorter.predicted(model, names)
    return trial.table("earlier_posts", found | {"all": trial.predicted(model, names)})
