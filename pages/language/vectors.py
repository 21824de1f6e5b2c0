"""Word vectors: train them, explore them and test them."""

from functools import partial
from pathlib import Path

import numpy as np
import streamlit as st

from emodyn_core.charts.classifiers import vector_map
from emodyn_core.classifiers.classifier import named
from emodyn_core.classifiers.examples import guess_labels, read_examples
from emodyn_core.extras import require_extra
from emodyn_core.jobs import Job
from emodyn_core.tables import File
from emodyn_core.text.stopwords import split_words
from emodyn_core.text.tokens import tokenise
from emodyn_core.vectors.maps import Projection, project
from emodyn_core.vectors.model import METHODS, Vectors, load_vectors
from emodyn_core.vectors.questions import evaluate
from emodyn_core.vectors.training import train
from emodyn_core.workspace import Entry
from pages.common import corpora, models, shelves
from pages.common.cache import cached
from pages.common.display import chart, download, lazy_tabs, table
from pages.common.state import kept, kept_choice, workspace
from pages.common.text import heading

SLOT, MOST_SENTENCES = "training vectors", 600
PROJECTIONS = {"pca": "PCA", "tsne": "t-SNE"}
STOPWORDS = {"none": "Keep them", "default": "Drop English ones", "german": "Drop German ones"}
MEANINGS = {
    "unknown": "Questions with a word that the vectors lack.",
    "accuracy": "Among the other questions.",
}


def start(data: Entry, method: str, **keywords: object) -> None:
    frame, name = corpora.frame_of(data), f"{METHODS[method]}, {data.name}"
    text = data.settings["text"]
    work = partial(train, text=text, method=method, **keywords)  # type: ignore[arg-type]
    models.make(
        SLOT,
        "Training vectors…",
        lambda: Job(work, frame[[text]] if text else frame),
        lambda vectors: models.shelve(models.VECTORS, name, vectors.files),
    )


def offer_training() -> None:
    if st.button(
        "Train the example",
        icon=":material/play_arrow:",
        help="On a century of State of the Union addresses.",
    ) or workspace().settings.get("vectors_now"):
        workspace().forget("vectors_now")
        corpora.open_example()
        start(corpora.current_entry(), **models.EXAMPLE_VECTORS)
    if data := shelves.choose(corpora.SHELF, "Or train on this data set"):
        with st.container(horizontal=True):
            method = kept_choice(data, "vector method", st.selectbox, "Method", METHODS)
            sizes = [
                ("size", 100, "Dimensions"),
                ("window", 5, "Window"),
                ("min_count", 3, "Least count"),
                ("epochs", 5, "Epochs"),
            ]
            keywords = {
                key: kept(data, f"vector {key}", usual, st.number_input, label, min_value=1)
                for key, usual, label in sizes
            }
        with st.container(horizontal=True, vertical_alignment="bottom"):
            keywords["stopwords"] = kept_choice(
                data, "vector stopwords", st.selectbox, "Stop words", STOPWORDS, width=220
            )
            for key, label in [
                ("drop_numbers", "Drop numbers"),
                ("drop_obscene", "Drop obscene words"),
            ]:
                keywords[key] = kept(data, key, False, st.toggle, label)
        if st.button("Train", type="primary"):
            start(data, method, **keywords)

    def keep(files: list[File]) -> None:
        models.shelve(models.VECTORS, Path(files[0].name).stem, load_vectors(files[0]).files)

    shelves.uploader(
        "Or import a word2vec file, as text or as .bin", "vectors", keep, several=False
    )


def usual_word(vectors: Vectors) -> str:
    return next(
        (word for word in ("peace", "happy", "gut") if word in vectors.place), vectors.words[0]
    )


def show_neighbours(entry: Entry, vectors: Vectors) -> None:
    with st.container(horizontal=True):
        plus = split_words(kept(entry, "plus", usual_word(vectors), st.text_input, "Words like"))
        about = "For a relation, try “king woman” without “man”."
        minus = split_words(kept(entry, "minus", "", st.text_input, "Without", help=about))
    if plus:
        table(
            vectors.nearest(plus, minus),
            "neighbours.csv",
            {"similarity": "The cosine between the vectors."},
        )


def show_word_map(entry: Entry, vectors: Vectors) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        usual = " ".join(
            [word for word in ("peace", "tax", "school", "farm") if word in vectors.place]
            or vectors.words[:1]
        )
        typed = split_words(
            kept(entry, "mapped", usual, st.text_input, "Words to map, with their neighbours")
        )[:12]
        projection = kept_choice(entry, "projection", st.segmented_control, "Map", PROJECTIONS)
    words = list(
        dict.fromkeys([*typed, *(n for word in typed for n in vectors.nearest([word])["word"])])
    )
    chart(
        vector_map(project(vectors.unit[vectors.places_of(words)], projection), words), "word_map"
    )


@cached(2)
def sentence_map(
    entry: Entry, data: Entry, labels: tuple[str, ...], projection: Projection, source: tuple
) -> tuple:
    examples = read_examples(corpora.frame_of(data), source[0], labels, ())
    rows = np.random.default_rng(0).permutation(len(examples))[:MOST_SENTENCES]
    texts = examples.texts.take(rows)
    points = project(models.vectors_of(entry).of_texts(tokenise(texts), "mean"), projection)
    first = examples.truth[rows] & (examples.truth[rows].cumsum(axis=1) == 1)
    return (
        points,
        [text[:200] for text in texts.to_pylist()],
        [name or "none" for name in named(first, examples.classes)],
    )


def show_sentence_map(entry: Entry, _: Vectors) -> None:
    offered = workspace().entries(corpora.SHELF)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        offer = {
            "options": list(offered),
            "format_func": lambda key: offered[key].name,
            "index": None,
        }
        key = kept(
            entry, "sentences", None, st.selectbox, "A data set with emotion labels", **offer
        )
        projection = kept_choice(entry, "projection", st.segmented_control, "Map", PROJECTIONS)
    if key is not None:
        data = offered[key]
        labels = tuple(data.settings.get("labels") or guess_labels(corpora.frame_of(data)))
        source = (data.settings["text"], data.settings.get("encoding"))
        chart(vector_map(*sentence_map(entry, data, labels, projection, source)), "sentence_map")


def show_questions(_: Entry, vectors: Vectors) -> None:
    st.caption(
        "Four words a line. In a file with “odd” or “match” in its name, the last is the odd one "
        "out. "
        "In any other, the first is to the second as the third is to the fourth."
    )
    uploads = st.file_uploader("Your own questions", accept_multiple_files=True)
    if uploads or st.button("Ask Google’s English analogies"):
        table(
            evaluate(vectors, [File(u.name, u.getvalue()) for u in uploads or ()]),
            "evaluation.csv",
            MEANINGS,
        )


def show_export(_: Entry, vectors: Vectors) -> None:
    download("As word2vec text", "word2vec.txt", partial(vectors.word2vec_bytes, False))
    download("As word2vec binary", "word2vec.bin", partial(vectors.word2vec_bytes, True))


heading("Word vectors", "Learn which words are used alike, from any text.")
require_extra("vectors")
with st.expander("Train or import vectors", workspace().current(models.VECTORS) is None):
    offer_training()
models.watch(SLOT)
if chosen := models.choose_saved(models.VECTORS, "Vectors", "vectors evaluate model.zip"):
    with st.spinner("Working…"):
        model = models.vectors_of(chosen)
        st.caption(f"{len(model.words):,} words in {model.plan.size:,} dimensions.")
        views = {
            "Neighbours": show_neighbours,
            "Map of words": show_word_map,
            "Map of sentences": show_sentence_map,
        }
        lazy_tabs(views | {"Questions": show_questions, "Export": show_export}, chosen, model)
