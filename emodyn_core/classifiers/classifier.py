"""A fitted classifier: logistic regression, one class against the rest."""

from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy.sparse import csr_array, hstack
from scipy.special import expit

from emodyn_core.classifiers.examples import Examples
from emodyn_core.classifiers.features import Features
from emodyn_core.model_files import Stored, model_files, opened
from emodyn_core.progress import report_progress
from emodyn_core.tables import as_text, text_column
from emodyn_core.text.tokens import strings

Balance = Literal["weights", "undersample", "none"]
_INVERSE_PENALTY, _CLUSTERS, _TEXTS_AT_ONCE = 3, 8, 20_000


@dataclass(frozen=True, eq=False, repr=False)
class Classifier:
    features: Features
    classes: list[str]
    multi_label: bool
    weights: np.ndarray  # Features × classes, with the intercepts as the last row.
    settings: dict[str, Any] = field(default_factory=dict)

    def probabilities(self, texts: pa.Array) -> np.ndarray:
        """A row per text. With one label a text, they add up to 1."""
        result = np.empty((len(texts), len(self.classes)))
        for start in range(0, len(texts), _TEXTS_AT_ONCE):
            blocks = self.features.transform(texts[start:][:_TEXTS_AT_ONCE])
            parts = np.split(self.weights, np.cumsum([block.shape[1] for block in blocks]))
            odds = parts[-1] + sum(block @ part for block, part in zip(blocks, parts, strict=False))
            result[start : start + _TEXTS_AT_ONCE] = expit(odds)
            if len(texts) > _TEXTS_AT_ONCE:
                report_progress(start / len(texts))
        return result if self.multi_label else result / result.sum(axis=1, keepdims=True)

    def top_words(self, count: int = 15) -> pd.DataFrame:
        """The known words that, said alone, lean most towards each class."""
        source = self.features.tfidf or self.features.vectors
        assert source is not None
        words = source.words[:20_000]
        if self.features.tfidf is not None:  # A word that few texts have says little of a class.
            words = [
                words[i] for i in np.argsort(self.features.tfidf.idf[: len(words)], kind="stable")
            ]
        words = words[: 500 if self.features.encoder else 3000]
        leaning = pd.DataFrame(self.probabilities(strings(words)), words, self.classes)
        tops = [
            leaning[name].nlargest(count).rename_axis("word").reset_index(name="probability")
            for name in self.classes
        ]
        return (
            pd.concat(tops, keys=self.classes, names=["class"])
            .reset_index("class")
            .reset_index(drop=True)
        )

    @property
    def files(self) -> dict[str, bytes]:
        features, arrays = self.features.stored
        record = {
            "classes": self.classes,
            "multi_label": self.multi_label,
            "settings": self.settings,
        }
        return model_files(
            "classifier", record | {"features": features}, {**arrays, "weights": self.weights}
        )


def load_classifier(stored: Stored | Classifier) -> Classifier:
    if isinstance(stored, Classifier):
        return stored
    with opened("classifier", stored) as (record, arrays):
        features = Features.restored(record["features"], arrays)
        model = Classifier(
            features,
            record["classes"],
            record["multi_label"],
            arrays["weights"],
            record["settings"],
        )
        if not features.encoder:
            model.probabilities(strings(["parts that don't fit fail here"]))
        return model


def predict(
    model: Stored | Classifier, frame: pd.DataFrame, *, text: str | None = None
) -> pd.DataFrame:
    """The rows in order, with `prediction` and `probability_<class>`. Empty texts get neither."""
    model = load_classifier(model)
    usual = model.settings.get("text")
    texts = as_text(frame[text_column(frame, text or (usual if usual in frame.columns else None))])
    probabilities = model.probabilities(strings(texts))
    empty = (texts.str.strip() == "").to_numpy()
    columns = {
        "prediction": np.where(
            empty, "", named(decided(probabilities, model.multi_label), model.classes)
        )
    }
    columns |= {
        f"probability_{name}": np.where(empty, np.nan, p)
        for name, p in zip(model.classes, probabilities.T, strict=True)
    }
    return frame.rename(columns={name: f"earlier_{name}" for name in columns}).assign(**columns)


def decided(probabilities: np.ndarray, multi_label: bool) -> np.ndarray:
    return (
        probabilities >= 0.5
        if multi_label
        else np.eye(probabilities.shape[1], dtype=bool)[probabilities.argmax(axis=1)]
    )


def named(chosen: np.ndarray, classes: list[str]) -> np.ndarray:
    """Each row's classes, joined by #."""
    packed = np.packbits(chosen, axis=1)
    _, first, which = np.unique(packed.view(f"V{packed.shape[1]}").ravel(), True, True)
    return np.array(["#".join(np.array(classes)[row]) for row in chosen[first]], dtype=object)[
        which
    ]


def fit(
    examples: Examples, rows: np.ndarray, features: Features, balance: Balance, seed: int
) -> Classifier:
    """On these rows alone, features and balancing included."""
    features, blocks = features.fitted(examples.texts.take(rows))
    table, truth = hstack([csr_array(block) for block in blocks], "csr"), examples.truth[rows]
    if balance == "undersample" and not examples.multi_label:
        kept = undersampled(table, truth.argmax(axis=1), seed)
        table, truth, balance = table[kept], truth[kept], "weights"
    weights = [_one_class(table, has_it, balance, seed) for has_it in truth.T]
    return Classifier(features, examples.classes, examples.multi_label, np.column_stack(weights))


def undersampled(table: csr_array, classes: np.ndarray, seed: int) -> np.ndarray:
    """As many rows of each class as the smallest has, drawn evenly from its k-means clusters."""
    from sklearn.cluster import MiniBatchKMeans

    random, kept = np.random.default_rng(seed), []
    members = [random.permutation(np.flatnonzero(classes == each)) for each in np.unique(classes)]
    wanted = min(map(len, members))
    for rows in members:
        clusters = MiniBatchKMeans(min(_CLUSTERS, wanted), n_init=1, random_state=seed).fit_predict(
            table[rows]
        )
        turn = pd.Series(clusters).groupby(clusters).cumcount()
        kept.append(rows[np.argsort(turn.to_numpy(), kind="stable")[:wanted]])
    return np.sort(np.concatenate(kept))


def _one_class(table: csr_array, has_it: np.ndarray, balance: Balance, seed: int) -> np.ndarray:
    from sklearn.linear_model import LogisticRegression

    if has_it.all() or not has_it.any():  # All of a rare class lies on the test side.
        return np.r_[np.zeros(table.shape[1]), 10 if has_it.any() else -10]
    if balance == "undersample":
        kept = undersampled(table, has_it, seed)
        table, has_it = table[kept], has_it[kept]
    weighting = "balanced" if balance == "weights" else None
    model = LogisticRegression(
        C=_INVERSE_PENALTY, class_weight=weighting, solver="liblinear", random_state=seed
    )
    model.fit(table, has_it)
    return np.r_[model.coef_[0], model.intercept_]
