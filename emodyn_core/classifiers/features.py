"""From texts to the numbers that a classifier learns from."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Literal

import numpy as np
import pyarrow as pa

from emodyn_core.classifiers.tfidf import Tfidf
from emodyn_core.model_files import Arrays
from emodyn_core.text.tokens import Tokens, tokenise
from emodyn_core.vectors.model import Pooling, Vectors

Kind = Literal["tfidf", "vectors", "encoder"]
USUAL_ENCODER = "intfloat/e5-small-v2"
_MOST_TOKENS, _MOST_REMEMBERED = 256, 100_000


@dataclass(frozen=True, eq=False)
class Features:
    """TF-IDF alone or with a sentence encoder, or else word or document vectors."""

    tfidf: Tfidf | None = None
    encoder: str | None = None
    vectors: Vectors | None = None
    pooling: Pooling = "sum"
    spread: np.ndarray | None = None  # The mean and the scale of the training side's vectors.

    def fitted(self, texts: pa.Array) -> tuple["Features", list[Any]]:
        """Fitted on the training side, and that side's blocks of columns."""
        tokens = tokenise(texts)
        tfidf = Tfidf.fit(tokens) if self.vectors is None else None
        blocks = tfidf.transform(tokens) if tfidf else []
        if (dense := self._dense(texts, tokens)) is None:
            return replace(self, tfidf=tfidf), blocks
        # A typical row gets length 1, as in TF-IDF. An encoder's dimensions keep their proportions.
        variance = dense.var(axis=0)
        if self.encoder:
            variance[:] = variance.mean()
        spread = np.array([dense.mean(axis=0), np.sqrt(variance * len(variance)).clip(1e-8)])
        return replace(self, tfidf=tfidf, spread=spread), [*blocks, (dense - spread[0]) / spread[1]]

    def transform(self, texts: pa.Array) -> list[Any]:
        tokens = tokenise(texts)
        blocks = self.tfidf.transform(tokens) if self.tfidf else []
        if self.spread is None:
            return blocks
        return [*blocks, (self._dense(texts, tokens) - self.spread[0]) / self.spread[1]]

    @property
    def stored(self) -> tuple[dict[str, Any], Arrays]:
        arrays = {} if self.spread is None else {"spread": self.spread}
        if self.vectors is not None:
            arrays |= {name: array for name, array in self.vectors.arrays.items() if name != "seen"}
            return {"vectors": self.vectors.record, "pooling": self.pooling}, arrays
        assert self.tfidf is not None
        record = {"words": self.tfidf.words, "grams": self.tfidf.grams, "encoder": self.encoder}
        return record, arrays | {"pairs": self.tfidf.pairs, "idf": self.tfidf.idf}

    @classmethod
    def restored(cls, record: dict[str, Any], arrays: Arrays) -> "Features":
        if "vectors" in record:
            vectors = Vectors.restored(record["vectors"], {**arrays, "seen": np.empty(0, np.int64)})
            return cls(vectors=vectors, pooling=record["pooling"], spread=arrays["spread"])
        spread = arrays["spread"] if record["encoder"] else None
        return cls(Tfidf.restored(record, arrays), record["encoder"], spread=spread)

    def _dense(self, texts: pa.Array, tokens: Tokens) -> np.ndarray | None:
        if self.vectors is not None:
            return self.vectors.of_texts(tokens, self.pooling)
        return _encoder(self.encoder).encode(texts.to_pylist()) if self.encoder else None


class _Encoder:
    """A pretrained model's mean token vector. It learns nothing here, so folds share its work."""

    def __init__(self, name: str) -> None:
        from emodyn_core.explanations.hub import load

        self.model, self.tokeniser = load(name, "AutoModel")
        self.known: dict[str, np.ndarray] = {}

    def encode(self, texts: list[str]) -> np.ndarray:
        import torch

        from emodyn_core.explanations.hub import same_length_batches

        if len(self.known) > _MOST_REMEMBERED:
            self.known.clear()
        if new := [text for text in dict.fromkeys(texts) if text not in self.known]:
            ids = self.tokeniser(new, truncation=True, max_length=_MOST_TOKENS)["input_ids"]
            for rows in same_length_batches(ids):
                with torch.inference_mode():
                    batch = torch.tensor([ids[row] for row in rows], device=self.model.device)
                    pooled = torch.nn.functional.normalize(
                        self.model(batch).last_hidden_state.mean(1)
                    )
                self.known |= zip([new[row] for row in rows], pooled.cpu().numpy(), strict=True)
        return np.array([self.known[text] for text in texts])


_encoder = lru_cache(1)(_Encoder)
