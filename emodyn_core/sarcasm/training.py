"""Check for leaks, test the models on users that they never saw, and train the chosen one."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from emodyn_core.classifiers.examples import FOLDS, Examples
from emodyn_core.corpus import Corpus, Names, make_corpus, resolve_layout
from emodyn_core.errors import EmodynError, require_choice
from emodyn_core.lexicons.lexicon import Lexicon
from emodyn_core.lexicons.options import resolve_lexicon
from emodyn_core.progress import report_progress
from emodyn_core.sarcasm import comparisons, leaks, trials
from emodyn_core.sarcasm.detector import Detector, Encoder
from emodyn_core.sarcasm.evidence import POST_WORDS, RECENT_WORDS, Evidence
from emodyn_core.sarcasm.features.table import available, catalogue, features_of
from emodyn_core.sarcasm.labels import label_column, read_labels
from emodyn_core.sarcasm.learners import MODELS, Model, learn
from emodyn_core.sarcasm.missing import missing_notes
from emodyn_core.sarcasm.posts import Posts
from emodyn_core.tables import Source

MOST_OF_A_CLASS = 25_000
_TABLES = ("evaluation", "families", "top_features", "history", "leaks")


@dataclass(frozen=True, eq=False, repr=False)
class Trained:
    detector: Detector
    evaluation: pd.DataFrame
    families: pd.DataFrame
    top_features: pd.DataFrame
    history: pd.DataFrame
    leaks: pd.DataFrame

    @property
    def notes(self) -> list[str]:
        return [*self.detector.settings["notes"], *self.detector.settings["warnings"]]

    @property
    def headline(self) -> pd.Series:
        """The chosen model's scores at 1:1."""
        title = MODELS[self.detector.settings["model"]]
        return self.evaluation[self.evaluation["model"] == title].iloc[0]

    @property
    def files(self) -> dict[str, Any]:
        return {f"{name}.csv": getattr(self, name) for name in _TABLES} | self.detector.files


@dataclass(frozen=True, eq=False)
class _Labelled:
    """The posts to learn from, as `rows` among all posts."""

    posts: Posts
    rows: np.ndarray
    truth: np.ndarray
    affect: Lexicon

    def evidence(self) -> Evidence:
        return Evidence.of(self.posts, self.rows, features_of(self.posts, self.rows, self.affect))

    def limited(self, sample: np.ndarray, most: int) -> Evidence:
        posts, rows = self.posts.with_history(self.rows[sample], most)
        return _Labelled(posts, rows, self.truth[sample], self.affect).evidence()

    def examples(self, sample: np.ndarray) -> Examples:
        rows, truth = self.rows[sample], self.truth[sample]
        users = self.posts.users.ids[rows].astype(str).astype(object)
        classes, both = ["not sarcastic", trials.SARCASTIC], np.column_stack([~truth, truth])
        return Examples(self.posts.texts.take(rows), both, classes, False, users)


def train(
    frame: pd.DataFrame,
    *,
    text: str | None = None,
    speaker: Names | None = None,
    time: str | None = None,
    day_first: bool | None = None,
    label: str | None = None,
    lexicon: Source | Lexicon = "starter",
    model: Model = "default",
    no_clock: bool = False,
    keep_leaks: bool = False,
    seed: int = 0,
) -> Trained:
    """`label=""` takes the labels from the authors' tags. `lexicon` gives words their affect."""
    require_choice("model", model, MODELS)
    label = label_column(frame, label)
    corpus = make_corpus(frame, resolve_layout(frame, text, speaker, time, (), day_first))
    posts = Posts.of(corpus, clock=not no_clock)
    labels = read_labels(corpus, label) if label else posts.tagged.astype(float)
    rows = _learnable(labels, label, seed)
    labelled = _Labelled(posts, rows, labels[rows] == 1, resolve_lexicon(lexicon, ("valence",))[0])
    evidence = labelled.evidence()
    report_progress(0.15)

    names = [*available(posts), POST_WORDS, *[RECENT_WORDS] * ("history" in posts.inputs)]
    single, found = _check(labelled, evidence, seed)
    names = names if keep_leaks else leaks.without_leaks(names, found)
    tables, skipped = _compare(labelled, evidence, model, names, seed)

    encoder = Encoder.fit(evidence, comparisons.inputs_of(model, names))
    options = {"class_weight": "balanced", "random_state": seed}
    learner = learn(model, encoder.columns(evidence), labelled.truth, **options)
    settings = {
        **{role: corpus.layout.keywords[role] for role in ("text", "speaker", "time", "day_first")},
        **{"label": label, "model": model, "no_clock": no_clock, "keep_leaks": keep_leaks},
        "seed": seed,
        "notes": [*_notes(corpus, labelled, labels, label, no_clock), *skipped],
        "warnings": leaks.leak_warnings(found, keep_leaks),
    }
    detector = Detector(encoder, learner, labelled.affect, settings)
    return Trained(detector, **tables, top_features=_top_ten(single, names), leaks=found)


def _learnable(labels: np.ndarray, column: str, seed: int) -> np.ndarray:
    """The labelled posts; of a class that dwarfs the other, only as many as any ratio needs."""
    classes = [np.flatnonzero(labels == each) for each in (1, 0)]
    fewest = min(map(len, classes))
    if fewest < FOLDS:
        source = f"“{column}” marks" if column else "Tags such as #sarcasm and #not mark"
        raise EmodynError(
            f"{source} {len(classes[0]):,} posts as sarcastic, and {len(classes[1]):,} as not. "
            f"Training needs at least {FOLDS} of each. Add more, or choose other labels."
        )
    most = min(max(trials.RATIOS.values()) * fewest, MOST_OF_A_CLASS)
    random = np.random.default_rng(seed)
    return np.sort(np.concatenate([random.permutation(rows)[:most] for rows in classes]))


def _check(labelled: _Labelled, evidence: Evidence, seed: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """What each feature tells alone, and the leaks. The date is checked, but is never a feature."""
    sample = trials.sample_at("1:1", labelled.truth, seed)
    evidence, truth = evidence.take(sample), labelled.truth[sample]
    features = evidence.features[available(labelled.posts)]
    if "clock" in labelled.posts.inputs:
        days = labelled.posts.seconds[labelled.rows[sample]] // 86_400
        features = features.assign(**{leaks.DATE: days})
    single = leaks.alone(features, truth, labelled.examples(sample).folds(seed))
    return single, leaks.find_leaks(single, evidence, truth)


def _compare(
    labelled: _Labelled, evidence: Evidence, model: Model, names: list[str], seed: int
) -> tuple[dict[str, pd.DataFrame], list[str]]:
    """The tables, and a note for each skewed ratio that too few posts are left for."""

    def trial_of(sample: np.ndarray) -> trials.Trial:
        return trials.Trial.of(evidence.take(sample), labelled.examples(sample), names, seed)

    even, *skewed = trials.RATIOS
    sample = trials.sample_at(even, labelled.truth, seed)
    trial = trial_of(sample)
    report_progress(0.3)
    scores, skipped = {even: comparisons.compare_models(trial, names)}, []
    report_progress(0.4)
    tables = {"families": comparisons.compare_families(trial, names)}
    report_progress(0.5)
    longest, limited = labelled.posts.count[labelled.rows].max(), partial(labelled.limited, sample)
    tables["history"] = comparisons.compare_history(trial, model, names, limited, longest)
    for done, ratio in enumerate(skewed):
        report_progress(0.75 + done / 10)
        try:
            trial = trial_of(trials.sample_at(ratio, labelled.truth, seed))
            scores[ratio] = comparisons.compare_models(trial, names)
        except EmodynError:
            skipped.append(f"There are too few labelled posts to test at {ratio}.")
    evaluation = pd.concat(scores, names=["ratio"]).reset_index("ratio").reset_index(drop=True)
    return tables | {"evaluation": evaluation}, skipped


def _top_ten(single: pd.DataFrame, names: list[str]) -> pd.DataFrame:
    top = single[single["feature"].isin(names)].nlargest(10, "information_gain")
    return top.assign(family=top["feature"].map(catalogue()["family"])).reset_index(drop=True)


def _notes(
    corpus: Corpus, labelled: _Labelled, labels: np.ndarray, column: str, no_clock: bool
) -> list[str]:
    source = f"the column “{column}”" if column else "their authors’ tags"
    known, used = int(np.count_nonzero(~np.isnan(labels))), len(labelled.rows)
    drawn = f", drawn at random from {known:,}" * (used < known)
    apart = "each user’s posts and repeated texts" if corpus.layout.speaker else "repeated texts"
    return [
        f"Learnt from {used:,} posts{drawn}, labelled by {source}: {labelled.truth.sum():,} are "
        f"sarcastic. Tested in five folds, with {apart} on one side.",
        f"Word affect comes from {labelled.affect.name}.",
        *corpus.notes,
        *["Everything that uses the clock for more than order was left out."] * no_clock,
        *missing_notes(corpus, labelled.posts, catalogue()["needs"], no_clock),
    ]
