"""The sentences to explain, from a table of them or from the lengthened ones in documents."""

import numpy as np
import pandas as pd

from emodyn_core.errors import EmodynError
from emodyn_core.explanations.uploads import explanation_columns, read_explanations
from emodyn_core.lengthening.analysis import lengthening
from emodyn_core.lengthening.finding import lengthened_words
from emodyn_core.lengthening.labels import find_label_column, read_sentiments
from emodyn_core.tables import as_text, find_column, text_column
from emodyn_core.tables.columns import usual_columns

MOST_WORDS = 400  # Occlusion's work grows with the square of a sentence's length.
_SENTENCE, _WORD = ("rlf_sent", "sentence"), ("rlf", "word", "lengthened")
_PLAIN, _DOCUMENT = ("rand_sent", "plain"), ("document_id", "document", "row")


def sentences_of(
    frame: pd.DataFrame, text: str | None = None, word: str | None = None, label: str | None = None
) -> pd.DataFrame:
    """The columns document, sentence, word, style, plain and label, and any uploaded scores.

    A table with no column of sentences or of lengthened words is taken as documents.
    """

    def column(named: str | None, usual: tuple[str, ...]) -> str | None:
        return find_column(frame, named) if named else next(iter(usual_columns(frame, usual)), None)

    sentence, word = column(text, _SENTENCE), column(word, _WORD)
    uploaded = [name for pair in explanation_columns(frame).values() for name in pair]
    if not (word or uploaded or sentence in usual_columns(frame, _SENTENCE)):
        return _from_documents(frame, text, label)
    sentence = text_column(frame, sentence)

    read_explanations(frame)  # To refuse bad scores while the rows have their own numbers.
    frame = frame.reset_index(drop=True)

    def cells(name: str | None) -> pd.Series:
        return as_text(frame[name]) if name else pd.Series("", frame.index)

    labelled = find_label_column(frame, label)
    table = pd.DataFrame(
        {
            "document": cells(column(None, _DOCUMENT) or sentence).factorize()[0],
            "sentence": cells(sentence),
            "word": cells(word).str.strip(),
            "plain": cells(column(None, _PLAIN)),
            "label": read_sentiments(frame[labelled])
            if labelled
            else pd.array([None] * len(frame), "Int64"),
        }
    )
    predictions = [c for c in frame.columns if str(c).endswith("_prediction")]
    return _completed(table.join(frame[uploaded + predictions]), find_words=word is None)


def has_sentences(frame: pd.DataFrame) -> bool:
    """Whether a column's name says that it holds single sentences."""
    return bool(usual_columns(frame, _SENTENCE))


def sampled(sentences: pd.DataFrame, count: int | None) -> pd.DataFrame:
    if count is not None and count < 1:
        raise EmodynError("The sample must be 1 sentence or more.")
    if count is None or count >= len(sentences):
        return sentences
    return sentences.iloc[
        np.sort(np.random.default_rng(0).permutation(len(sentences))[:count])
    ].reset_index(drop=True)


def _from_documents(frame: pd.DataFrame, text: str | None, label: str | None) -> pd.DataFrame:
    found = lengthening(frame, text=text, label=label).sentences
    if found.empty:
        raise EmodynError(
            "No sentence has a lengthened word. "
            "Name a column of sentences “sentence” to explain them all."
        )
    return _completed(found.rename(columns={"row": "document"}), find_words=False)


def _completed(table: pd.DataFrame, find_words: bool) -> pd.DataFrame:
    lengths = np.array([len(sentence.split()) for sentence in table["sentence"]])
    if not lengths.any():
        raise EmodynError("There are no sentences to explain. Check which column holds them.")
    if lengths.max() > MOST_WORDS:
        raise EmodynError(
            f"Row {lengths.argmax()} has {lengths.max():,} words, "
            f"and a sentence may have {MOST_WORDS}. Split it."
        )
    table = table[lengths > 0].reset_index(drop=True)
    found = [
        next(iter(lengthened_words(text)), None)
        for text in table["sentence" if find_words else "word"]
    ]
    if find_words:
        table["word"] = [each.word if each else "" for each in found]
    return table.assign(style=[each.style if each else "other" for each in found])
