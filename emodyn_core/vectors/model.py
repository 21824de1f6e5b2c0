"""Trained vectors: words, their neighbours, and sentences' vectors."""

import tempfile
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, get_args

import numpy as np
import pandas as pd
import pyarrow.compute as pc
from scipy.sparse import csr_array

from emodyn_core.errors import EmodynError, listing, require_choice
from emodyn_core.extras import require_extra
from emodyn_core.model_files import Arrays, Stored, model_files, opened
from emodyn_core.progress import report_progress
from emodyn_core.runs import Runs
from emodyn_core.tables import File, unpack
from emodyn_core.text.tokens import Tokens, positions_in, strings
from emodyn_core.text.words import normalise
from emodyn_core.vectors.cleaning import Cleaning

Method = Literal["cbow", "skip-gram", "dm", "dbow"]
Pooling = Literal["sum", "mean"]
METHODS = {
    "cbow": "word2vec CBOW",
    "skip-gram": "word2vec skip-gram",
    "dm": "doc2vec DM",
    "dbow": "doc2vec DBOW",
}
_INFERENCE_EPOCHS = 20


@dataclass(frozen=True)
class Plan:
    method: Method = "cbow"
    size: int = 100
    window: int = 5
    min_count: int = 3
    epochs: int = 5
    seed: int = 0
    cleaning: Cleaning = field(default_factory=Cleaning)

    def __post_init__(self) -> None:
        require_choice("method", self.method, get_args(Method))
        if (
            min(self.size, self.window, self.min_count, self.epochs, self.seed + 1) < 1
            or self.size > 5000
        ):
            raise EmodynError(
                "The size (up to 5,000), window, least count and epochs must be 1 or more."
            )

    @property
    def is_doc2vec(self) -> bool:
        return self.method in ("dm", "dbow")

    def untrained(self, workers: int = 1) -> Any:
        require_extra("vectors")
        from gensim.models import Doc2Vec, Word2Vec

        shared = {"vector_size": self.size, "window": self.window, "min_count": self.min_count}
        shared |= {"epochs": self.epochs, "seed": self.seed, "workers": workers}
        if self.is_doc2vec:  # DBOW also learns word vectors here, so that it can be explored.
            return Doc2Vec(
                dm=int(self.method == "dm"), dbow_words=int(self.method == "dbow"), **shared
            )
        return Word2Vec(sg=int(self.method == "skip-gram"), **shared)


@dataclass(frozen=True, eq=False, repr=False)
class Vectors:
    """The commonest words come first. `arrays` has `vectors`, the traces of the texts `seen`
    in training, and for doc2vec the `counts` and `output` weights that inference needs."""

    words: list[str]
    arrays: Arrays
    plan: Plan

    @classmethod
    def restored(cls, record: dict[str, Any], arrays: Arrays) -> "Vectors":
        cleaning = record["plan"]["cleaning"]
        cleaning = Cleaning(**cleaning | {"stopwords": tuple(cleaning["stopwords"])})
        plan, words = Plan(**record["plan"] | {"cleaning": cleaning}), record["words"]
        shapes: dict[str, tuple[int, ...]] = {"vectors": (len(words), plan.size)}
        if plan.is_doc2vec:
            shapes |= {"counts": (len(words),), "output": (len(words), plan.size)}
        if any(arrays[name].shape != shape for name, shape in shapes.items()):
            raise ValueError("The arrays don't fit the words.")
        return cls(words, {name: arrays[name] for name in (*shapes, "seen")}, plan)

    @property
    def record(self) -> dict[str, Any]:
        return {"plan": asdict(self.plan), "words": self.words}

    @property
    def files(self) -> dict[str, bytes]:
        return model_files("vectors", self.record, self.arrays)

    @cached_property
    def place(self) -> dict[str, int]:
        """By lower-case word. Of several spellings, the commonest stands."""
        return {normalise(word): i for i, word in reversed(list(enumerate(self.words)))}

    @cached_property
    def usual_places(self) -> np.ndarray:
        """For each word, the place of its commonest spelling. Imported files keep capitals."""
        return np.array([self.place[normalise(word)] for word in self.words])

    @cached_property
    def unit(self) -> np.ndarray:
        vectors = self.arrays["vectors"]
        return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)

    def places_of(self, words: Sequence[str]) -> list[int]:
        if unknown := [word for word in words if normalise(word) not in self.place]:
            raise EmodynError(f"These vectors don’t know {listing(unknown)}. Try commoner words.")
        return [self.place[normalise(word)] for word in words]

    def nearest(
        self, plus: Sequence[str], minus: Sequence[str] = (), count: int = 10
    ) -> pd.DataFrame:
        """The words closest to a sum and difference of words, such as king + woman − man."""
        added, taken = self.places_of(plus), self.places_of(minus)
        target = self.unit[added].sum(axis=0) - self.unit[taken].sum(axis=0)
        similarity = pd.Series(self.unit @ target / max(np.linalg.norm(target), 1e-12))
        best = similarity.drop(added + taken).nlargest(count)
        return pd.DataFrame(
            {"word": [self.words[i] for i in best.index], "similarity": best.to_numpy()}
        )

    def of_texts(self, tokens: Tokens, pooling: Pooling = "sum") -> np.ndarray:
        """A row per text: its words' sum or mean, or for doc2vec the inferred vector."""
        require_choice("pooling", pooling, get_args(Pooling))
        lists = self.plan.cleaning.words(tokens)
        if self.plan.is_doc2vec:
            return self._inferred(lists.to_pylist())
        found = positions_in(lists.values, strings(list(self.place)))
        texts = Runs(pc.list_value_length(lists).to_numpy())
        columns = np.array([*self.place.values()])[found[found >= 0]]
        counts = csr_array(
            (np.ones(len(columns), np.float32), (texts.ids[found >= 0], columns)),
            (len(texts), len(self.words)),
        )
        total = counts @ self.arrays["vectors"]
        return total / np.maximum(counts.sum(axis=1), 1)[:, None] if pooling == "mean" else total

    def word2vec_bytes(self, binary: bool) -> bytes:
        keyed = _keyed_vectors()(self.arrays["vectors"].shape[1])
        keyed.add_vectors(self.words, self.arrays["vectors"])
        keyed.expandos["count"] = np.arange(len(self.words), 0, -1)
        with tempfile.TemporaryDirectory() as folder:
            keyed.save_word2vec_format(str(path := Path(folder, "vectors")), binary=binary)
            return path.read_bytes()

    def _inferred(self, texts: list[list[str]]) -> np.ndarray:
        """As gensim's `infer_vector`, but from zero: its start differs from process to process."""
        model = self._doc2vec()
        from gensim.models.doc2vec_inner import train_document_dbow, train_document_dm

        step = train_document_dm if self.plan.method == "dm" else train_document_dbow
        rates = np.linspace(model.alpha, model.min_alpha, _INFERENCE_EPOCHS).tolist()
        fixed = {"learn_words": False, "learn_hidden": False, "doctags_lockf": np.ones(1, "f4")}
        result = np.zeros((len(texts), self.plan.size), np.float32)
        for row, words in enumerate(texts):
            model.random.seed(self.plan.seed)  # So that a text's vector depends on no other's.
            for rate in rates:
                step(model, words, [0], rate, doctag_vectors=result[row : row + 1], **fixed)
            if row % 500 == 0:
                report_progress(row / len(texts))
        return result

    def _doc2vec(self) -> Any:
        model = self.plan.untrained()
        model.sorted_vocab, model.min_count = 0, 0  # Every word keeps its row.
        counts = self.arrays["counts"].tolist()
        model.build_vocab_from_freq(dict(zip(self.words, counts, strict=True)))
        model.wv.vectors, model.syn1neg = (
            np.ascontiguousarray(self.arrays[name], np.float32) for name in ("vectors", "output")
        )
        return model


def load_vectors(stored: "Stored | Vectors") -> Vectors:
    """A folder or zip that emodyn wrote, or a word2vec file: binary if it ends in .bin."""
    if isinstance(stored, Vectors):
        return stored
    files = unpack(stored) if isinstance(stored, str | Path | File) else stored
    if len(files) == 1:
        return _from_word2vec(files[0])
    with opened("vectors", files) as (record, arrays):
        return Vectors.restored(record, arrays)


def _from_word2vec(file: File) -> Vectors:
    header = file.data[:50].partition(b"\n")[0].split()
    is_sized = len(header) == 2 and all(map(bytes.isdigit, header))
    try:
        if not is_sized or not 0 < int(header[0]) * int(header[1]) <= len(file.data):
            raise ValueError("The first line must give the numbers of words and dimensions.")
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder, "vectors")).write_bytes(file.data)
            keyed = _keyed_vectors().load_word2vec_format(
                str(path), binary=file.name.lower().endswith(".bin")
            )
    except (ValueError, EOFError, IndexError) as error:
        raise EmodynError(
            f"“{file.name}” is not a word2vec file. Its first line gives the numbers of words and "
            "dimensions, and a binary one’s name ends in .bin."
        ) from error
    words = [word for word in keyed.index_to_key if word is not None]
    arrays = {"vectors": np.nan_to_num(keyed.vectors[: len(words)]), "seen": np.empty(0, np.int64)}
    return Vectors(words, arrays, Plan(size=keyed.vector_size))


def _keyed_vectors() -> Any:
    require_extra("vectors")
    from gensim.models import KeyedVectors

    return KeyedVectors
