"""Train word2vec or doc2vec. The corpus passes through a file, so it may exceed memory."""

import os
import tempfile
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from emodyn_core.errors import EmodynError
from emodyn_core.progress import report_progress
from emodyn_core.text.fingerprints import traces
from emodyn_core.text.stopwords import StopWords, load_stopwords
from emodyn_core.text.tokens import tokenise
from emodyn_core.vectors.cleaning import Cleaning, Corpus, text_batches
from emodyn_core.vectors.model import Method, Plan, Vectors

_FEWEST_WORDS, _WORDS_PER_WORKER = 10, 200_000


def train(
    corpus: Corpus,
    *,
    text: str | None = None,
    encoding: str | None = None,
    method: Method = "cbow",
    size: int = 100,
    window: int = 5,
    min_count: int = 3,
    epochs: int = 5,
    seed: int = 0,
    stopwords: StopWords = "none",
    drop_numbers: bool = False,
    drop_obscene: bool = False,
) -> Vectors:
    """Vectors from a frame, or from files and folders. The keywords are the command's flags."""
    cleaning = Cleaning(load_stopwords(stopwords), drop_numbers, drop_obscene)
    plan = Plan(method, size, window, min_count, epochs, seed, cleaning)
    return fit_vectors(text_batches(corpus, text, encoding), plan)


def fit_vectors(
    batches: Iterable[pa.Array], plan: Plan, held_out: np.ndarray | tuple = ()
) -> Vectors:
    """Texts with a trace among `held_out` take no part."""
    model = plan.untrained()
    with tempfile.TemporaryDirectory() as folder:
        counts, seen, lines = _write_lines(
            batches, plan.cleaning, held_out, path := Path(folder, "lines.txt")
        )
        if sum(count >= plan.min_count for count in counts.values()) < _FEWEST_WORDS:
            raise EmodynError(
                f"Fewer than {_FEWEST_WORDS} words occur {plan.min_count} times or more. "
                "Use more text, or lower the least count."
            )
        model.workers = min(os.cpu_count() or 1, 1 + counts.total() // _WORDS_PER_WORKER)
        if plan.is_doc2vec:
            model.build_vocab(corpus_file=str(path))
        else:
            model.build_vocab_from_freq(counts)
        sizes = {"total_words": counts.total(), "total_examples": lines, "epochs": plan.epochs}
        model.train(corpus_file=str(path), callbacks=[_Progress(plan.epochs)], **sizes)
    words = model.wv.index_to_key
    arrays = {"vectors": model.wv.vectors, "seen": seen}
    if plan.is_doc2vec:
        arrays |= {"counts": np.array([counts[word] for word in words]), "output": model.syn1neg}
    return Vectors(words, arrays, plan)


def _write_lines(
    batches: Iterable[pa.Array], cleaning: Cleaning, held_out: Any, path: Path
) -> tuple[Counter[str], np.ndarray, int]:
    counts: Counter[str] = Counter()
    seen, lines = [np.empty(0, np.int64)], 0
    with path.open("w", encoding="utf-8", newline="\n") as stream:
        for batch in batches:
            tokens = tokenise(batch)
            prints, words = traces(batch, tokens), cleaning.words(tokens)
            kept = ~np.isin(prints, held_out).any(axis=0)
            kept &= pc.list_value_length(words).to_numpy() > 0
            words = words.filter(kept)
            stream.writelines(
                f"{line}\n"
                for line in pc.binary_join(words, pa.scalar(" ", pa.large_string())).to_pylist()
            )
            found = pc.value_counts(words.flatten())
            counts.update(
                dict(zip(found.field(0).to_pylist(), found.field(1).to_pylist(), strict=True))
            )
            seen.append(prints[:, kept].ravel())
            lines += len(words)
    return counts, np.unique(np.concatenate(seen)), lines


class _Progress:
    """A gensim callback."""

    def __init__(self, epochs: int) -> None:
        self.done, self.epochs = 0, epochs

    def on_epoch_end(self, _: object) -> None:
        self.done += 1
        report_progress(self.done / self.epochs)

    def on_train_begin(self, _: object) -> None:
        report_progress(self.done / self.epochs)

    on_epoch_begin = on_train_end = on_train_begin
