"""Train a classifier, and test it on texts that it never saw."""

from dataclasses import asdict, dataclass, replace
from typing import Any, Literal, get_args

import numpy as np
import pandas as pd
import pyarrow as pa

from emodyn_core.classifiers.classifier import Balance, Classifier, decided, fit
from emodyn_core.classifiers.evaluation import Evaluation
from emodyn_core.classifiers.examples import FOLDS, Examples, learnable, read_examples
from emodyn_core.classifiers.features import USUAL_ENCODER, Features, Kind
from emodyn_core.corpus import Names
from emodyn_core.errors import EmodynError, listing, require_choice
from emodyn_core.model_files import Stored
from emodyn_core.progress import listening, report_progress
from emodyn_core.tables import Source, read_table, text_column
from emodyn_core.vectors.model import Method, Plan, Pooling, Vectors, load_vectors
from emodyn_core.vectors.training import fit_vectors

Protocol = Literal["cross-validation", "split"]
Sides = list[tuple[np.ndarray, np.ndarray]]
BASELINE = "majority baseline"
_EPOCHS_ON_LABELLED_TEXT = 30  # There is little of it.


@dataclass(frozen=True)
class Setup:
    features: Kind = "tfidf"
    method: Method = "skip-gram"
    pooling: Pooling = "sum"
    encoder: str = USUAL_ENCODER
    balance: Balance = "weights"
    evaluate: Protocol = "cross-validation"
    seed: int = 0

    def __post_init__(self) -> None:
        for name, choices in [
            ("features", Kind),
            ("method", Method),
            ("pooling", Pooling),
            ("balance", Balance),
            ("evaluate", Protocol),
        ]:
            require_choice(f"choice for {name}", getattr(self, name), get_args(choices))

    def fit(self, examples: Examples, rows: np.ndarray, vectors: Vectors | None) -> Classifier:
        """With no vectors given, they are trained on these rows."""
        features = Features(encoder=self.encoder if self.features == "encoder" else None)
        if self.features == "vectors":
            plan = Plan(self.method, min_count=2, epochs=_EPOCHS_ON_LABELLED_TEXT, seed=self.seed)
            vectors = vectors or fit_vectors([examples.texts.take(rows)], plan)
            features = Features(vectors=vectors, pooling=self.pooling)
        return fit(examples, rows, features, self.balance, self.seed)


@dataclass(frozen=True, eq=False, repr=False)
class Trained:
    classifier: Classifier
    evaluation: pd.DataFrame
    roc: pd.DataFrame
    confusion: pd.DataFrame
    mistakes: pd.DataFrame
    top_words: pd.DataFrame
    notes: list[str]

    @property
    def macro_f1(self) -> float:
        return self.evaluation["f1"].iloc[len(self.classifier.classes)]

    @property
    def files(self) -> dict[str, Any]:
        names = ("evaluation", "roc", "confusion", "mistakes", "top_words")
        return {f"{name}.csv": getattr(self, name) for name in names} | self.classifier.files


def train(
    frame: pd.DataFrame,
    *,
    text: str | None = None,
    label: Names | None = None,
    speaker: Names | None = None,
    vectors: Stored | Vectors | None = None,
    test: Source | pd.DataFrame | None = None,
    **choices: Any,
) -> Trained:
    """`choices` are the fields of `Setup`. The saved classifier learns from all of `frame`."""
    model = None if vectors is None else load_vectors(vectors)
    choices.setdefault("features", "vectors" if model else "tfidf")
    setup = Setup(**choices)
    if model and setup.features != "vectors":
        raise EmodynError(
            "Vectors are used only with the features “vectors”. Choose those, or leave them out."
        )
    examples = learnable(read_examples(frame, text, label, speaker))
    everything = np.arange(len(examples))
    if test is None:
        sides = sides_of(examples, setup)
    else:
        table = test if isinstance(test, pd.DataFrame) else read_table(test)
        examples, sides = _with_test_side(examples, read_examples(table, text, label, speaker))
    sides, notes = _unseen(examples, sides, model)
    found = tested(examples, sides, setup, model)
    with listening(lambda _: None):
        classifier = setup.fit(examples, everything, model)
        top_words = classifier.top_words()
    notes = [_described(examples, sides, setup, test is not None), *examples.notes, *notes]
    settings = {"text": text_column(frame, text), **asdict(setup), "notes": notes}
    baseline = majority(examples, sides).scores.iloc[[-2]].assign(**{"class": BASELINE})
    scores = pd.concat([found.scores, baseline], ignore_index=True)
    return Trained(
        replace(classifier, settings=settings),
        scores,
        found.roc,
        found.confusion,
        found.mistakes,
        top_words,
        notes,
    )


def sides_of(examples: Examples, setup: Setup) -> Sides:
    """The training and test rows of each fold. A split is one fold of five."""
    folds = examples.folds(setup.seed)
    count = FOLDS if setup.evaluate == "cross-validation" else 1
    return [(np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)) for fold in range(count)]


def tested(
    examples: Examples, sides: Sides, setup: Setup, vectors: Vectors | None = None
) -> Evaluation:
    probabilities = []
    for done, (training, test) in enumerate(sides):
        report_progress(done / (len(sides) + 1))
        with listening(lambda _: None):
            probabilities.append(
                setup.fit(examples, training, vectors).probabilities(examples.texts.take(test))
            )
    return Evaluation(
        examples, np.concatenate([test for _, test in sides]), np.vstack(probabilities)
    )


def majority(examples: Examples, sides: Sides) -> Evaluation:
    """Always the commonest class in training, or with several labels, those over half.

    It is one class for all folds. Folds that guessed different ones would raise the macro F1.
    """
    training, test = (np.concatenate(side) for side in zip(*sides, strict=True))
    shares = np.tile(examples.truth[training].mean(axis=0), (len(test), 1))
    return Evaluation(examples, test, decided(shares, examples.multi_label).astype(float))


def _with_test_side(examples: Examples, test: Examples) -> tuple[Examples, Sides]:
    places = (
        pd.Index(examples.classes).str.lower().get_indexer([name.lower() for name in test.classes])
    )
    truth = np.zeros((len(test), len(examples.classes)), dtype=bool)
    truth[:, places[places >= 0]] = test.truth[:, places >= 0]
    unknown = [
        f"Left out test classes that training lacks: {listing(np.array(test.classes)[places < 0])}."
    ] * bool((places < 0).any())
    joined = replace(
        examples,
        texts=pa.concat_arrays([examples.texts, test.texts]),
        truth=np.vstack([examples.truth, truth]),
        speakers=np.r_[examples.speakers, test.speakers],
    )
    tested_rows = len(examples) + np.flatnonzero(examples.multi_label | truth.any(axis=1))
    training = np.flatnonzero(~np.isin(joined.groups[: len(examples)], joined.groups[tested_rows]))
    if not len(tested_rows) or len(training) < 2 * FOLDS:
        raise EmodynError(
            "The test file needs the same classes as the training file, "
            "and other texts and speakers."
        )
    shared = len(examples) - len(training)
    notes = [
        f"Not learnt from for the test, for sharing a text or speaker with its file: {shared:,}."
    ] * bool(shared)
    return replace(joined, notes=(*examples.notes, *test.notes, *unknown, *notes)), [
        (training, tested_rows)
    ]


def _unseen(examples: Examples, sides: Sides, vectors: Vectors | None) -> tuple[Sides, list[str]]:
    """Texts that the vectors were trained on are not tested."""
    known: np.ndarray = np.empty(0, np.int64) if vectors is None else vectors.arrays["seen"]
    seen = np.logical_or(*np.isin(examples.traces, known))
    kept = [(training, test[~seen[test]]) for training, test in sides if not seen[test].all()]
    if sum(len(test) for _, test in kept) < min(FOLDS, sum(len(test) for _, test in sides)):
        raise EmodynError(
            "These vectors were trained on the labelled texts, so no test would be fair. "
            "Use other vectors, or none, so that new ones are trained on the training side."
        )
    return kept, [
        f"Not tested, because the vectors were trained on them: {seen.sum():,} texts."
    ] * bool(seen.any())


def _described(examples: Examples, sides: Sides, setup: Setup, has_file: bool) -> str:
    how = (
        "from a separate file"
        if has_file
        else "by an 80/20 split"
        if setup.evaluate == "split"
        else "by five-fold cross-validation"
    )
    apart = (
        "Duplicates and each speaker’s texts" if (examples.speakers != "").any() else "Duplicates"
    )
    count = sum(len(test) for _, test in sides)
    return f"Tested on {count:,} texts, {how}. {apart} stayed on one side."
