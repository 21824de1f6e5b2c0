"""Made-up corpora of awkward shapes, from the words of real tweets."""

import string
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.timing import reference
from emodyn_core import read_table

_CYRILLIC = str.maketrans(string.ascii_lowercase, "абцдефгхийклмнопщрстувшжыз")
_WORDS_A_POST, _LEXICON_ENTRIES = 14, 55_000


@dataclass(frozen=True)
class Shape:
    posts_a_row: int = 1
    posts_a_speaker: int = 1000
    is_cyrillic: bool = False
    has_phrases: bool = False


SHAPES = {
    "short speakers": Shape(posts_a_speaker=10),
    "one speaker": Shape(posts_a_speaker=10**9),
    "long documents": Shape(posts_a_row=700, posts_a_speaker=3500),
    "Cyrillic": Shape(is_cyrillic=True),
    "55,000 entries": Shape(has_phrases=True),
}


def write(shape: Shape, words: int, folder: Path) -> tuple[Path, Path]:
    """The corpus and its lexicon."""
    random = np.random.default_rng(words)
    tweets = _tweets()
    drawn = tweets.take(random.integers(len(tweets), size=words // _WORDS_A_POST))
    posts = drawn.reset_index(drop=True) + " @u" + np.arange(len(drawn)).astype(str)
    texts = (
        posts.groupby(posts.index // shape.posts_a_row).agg(" ".join)
        if shape.posts_a_row > 1
        else posts
    )
    user = random.permutation(len(texts)) * shape.posts_a_row // shape.posts_a_speaker
    lexicon = _lexicon(shape.has_phrases, random)
    if shape.is_cyrillic:
        texts = texts.str.lower().str.translate(_CYRILLIC)
        lexicon["word"] = lexicon["word"].str.translate(_CYRILLIC)
    corpus = {
        "user": np.char.add("u", user.astype(str)),
        "time": np.datetime64("2021-01-01", "s") + random.integers(365 * 86_400, size=len(texts)),
        "city": np.where(user % 2, "north", "south"),
        "label": np.where(texts.str.len() % 2, "positive", "negative"),
        "text": texts,
    }
    pd.DataFrame(corpus).to_csv(folder / "corpus.csv", index=False)
    lexicon.to_csv(folder / "lexicon.csv", index=False)
    return folder / "corpus.csv", folder / "lexicon.csv"


@cache
def _tweets() -> pd.Series:
    return read_table(reference() / "sarcasm/timelines.csv.gz")["text"]


def _lexicon(has_phrases: bool, random: np.random.Generator) -> pd.DataFrame:
    """Warriner's words, and then the commonest pairs and triples, with random scores."""
    words = read_table(reference() / "dynamics/Ratings_Warriner_et_al.csv")["Word"].str.lower()
    if has_phrases:
        run = _tweets().head(40_000).str.lower().str.findall("[a-z]+").explode().dropna()
        pairs = run + " " + run.shift(-1)
        common = pd.concat([pairs, pairs + " " + run.shift(-2)]).value_counts().index.to_series()
        words = pd.concat([words, common]).drop_duplicates().head(_LEXICON_ENTRIES)
    words = words.drop_duplicates()
    return pd.DataFrame(
        {"word": words.array, "valence": random.uniform(-1, 1, len(words)).round(3)}
    )
