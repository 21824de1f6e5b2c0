"""A five-minute tour: each page with its example, and a note on what to look at."""

from collections.abc import Callable
from dataclasses import dataclass

import streamlit as st

from emodyn_core import demo
from emodyn_core.studies.example import example_study
from pages.common import corpora, large_results, models, offers, ratings, sarcasm, studies
from pages.common.state import workspace

_SHELVES = (corpora.SHELF, ratings.SHELF, models.CLASSIFIERS, models.VECTORS, sarcasm.SHELF)
_CHOSEN = (*_SHELVES, "study", "study_source", "results")


@dataclass(frozen=True)
class Stop:
    """`data` names the example data set, and `prepare` opens whatever else the page shows."""

    note: str
    data: str | None = None
    prepare: Callable[[], object] = lambda: None

    def open_example(self) -> None:
        if self.data == "addresses":
            corpora.open_example()
        elif self.data:
            offers.open_example(self.data)
        self.prepare()


def _open_items() -> None:
    offers.open_example("reviews")
    workspace().update({"study_source": workspace().settings[corpora.SHELF]})


def _open_study() -> None:
    workspace().update({"study": example_study(studies.database()).id})


def _ask_for_vectors() -> None:
    if workspace().current(models.VECTORS) is None and not demo.is_on():
        workspace().update({"vectors_now": True})


STOPS = {
    "corpus/upload": Stop(
        "It starts with a table. This one holds a century of State of the Union addresses, "
        "and four boxes say which column is which.",
        "addresses",
    ),
    "corpus/lexicons": Stop(
        "The example uses VADER, which people rated. Larger lexicons add arousal and emotions."
    ),
    "corpus/coverage": Stop(
        "Before you trust a lexicon, see how many words it knows, and which of them weigh most.",
        "addresses",
    ),
    "dynamics/trajectories": Stop(
        "The line is Roosevelt’s emotion, and the band is where it usually lies. "
        "**Click a triangle** to read the words behind that peak.",
        "addresses",
    ),
    "dynamics/checks": Stop(
        "Which numbers hold? With only 17 speakers, **Verdict** vouches for none yet.",
        "addresses",
    ),
    "dynamics/compare": Stop(
        "Do the two parties differ? The report at the foot of the page has the tests, "
        "figures and a methods paragraph.",
        "addresses",
    ),
    "dynamics/large_results": Stop(
        "Millions of posts are analysed by a command. This page opens its result, "
        "and loads only the speakers that you choose.",
        prepare=large_results.open_example,
    ),
    "annotation/new_study": Stop(
        "To have people label texts, choose the texts and the questions here.", prepare=_open_items
    ),
    "annotation/studies": Stop(
        "Each annotator gets a link. Click **Try it as an annotator**, answer a few questions "
        "in the new tab, and find them under **Progress**.",
        prepare=_open_study,
    ),
    "annotation/agreement": Stop(
        "How far do annotators agree? These ones are simulated. The tabs show who and what "
        "lowers the figure.",
        prepare=ratings.open_example,
    ),
    "annotation/vote": Stop(
        "The same ratings become gold labels, ready to train a classifier.",
        prepare=ratings.open_example,
    ),
    "language/lengthening": Stop(
        "How often do reviewers stretch a word, and does that sentence give their verdict away?",
        "reviews",
    ),
    "language/explanations": Stop(
        "Does a model notice a stretched word? Darker words matter more to it. "
        "Type your own under **Try a sentence**.",
        "reviews",
    ),
    "language/hashtags": Stop(
        "With no annotators, a post’s own hashtags can label its emotion.", "posts"
    ),
    "language/classifier": Stop(
        "Such labels train a classifier, which is tested on posts that it never saw. "
        "Give it a sentence under **Try it**.",
        "labelled posts",
    ),
    "language/vectors": Stop(
        "Word vectors learn from raw text which words are used alike.", prepare=_ask_for_vectors
    ),
    "language/sarcasm": Stop(
        "Sarcasm is judged from a post and its author’s earlier ones. **Tick a post** to see why. "
        "That is the last page.",
        "timelines",
    ),
}


def start_button() -> None:
    if st.button("Take the five-minute tour", icon=":material/tour:"):
        _go(0, workspace().settings.get("tour", {}).get("chosen") or _now_chosen())


def page_at(url_path: str) -> str | None:
    return next((page for page in STOPS if page.endswith(f"/{url_path}")), None)


def guide(url_path: str) -> None:
    """The bar above a page while the tour is on."""
    if not (state := workspace().settings.get("tour")) or state["page"] not in STOPS:
        return
    number, chosen = list(STOPS).index(state["page"]), state["chosen"]
    stop, data = STOPS[state["page"]], workspace().current(corpora.SHELF)
    has_its_data = stop.data in (None, data and data.settings.get("example"))
    is_here, is_last = page_at(url_path) == state["page"] and has_its_data, number == len(STOPS) - 1
    with st.container(key="tour", horizontal=True, vertical_alignment="center"):
        note = stop.note if is_here else "It is paused while you look around."
        st.container().markdown(f"**Tour, {number + 1} of {len(STOPS)}.** {note}")
        moves = {"Back": number - 1, "Next": number + 1} if is_here else {"Resume": number}
        clicked = [
            to
            for label, to in moves.items()
            if 0 <= to < len(STOPS)
            and st.button(
                label, key=f"tour-{label}", type="secondary" if to < number else "primary"
            )
        ]
        is_ended = st.button("End the tour", type="primary" if is_last else "tertiary")
    if clicked:
        _go(clicked[0], chosen)
    if is_ended:
        _end(chosen)


def _now_chosen() -> dict[str, str | None]:
    space = workspace()
    newest = {shelf: entry.id for shelf in _SHELVES if (entry := space.current(shelf))}
    if known := studies.studies():
        newest["study"] = list(known)[-1]
    return {name: space.settings.get(name, newest.get(name)) for name in _CHOSEN}


def _go(number: int, chosen: dict[str, str | None]) -> None:
    page = list(STOPS)[number]
    with st.spinner("Opening the example…"):
        STOPS[page].open_example()
    workspace().update({"tour": {"page": page, "chosen": chosen}})
    st.switch_page(f"pages/{page}.py")


def _end(chosen: dict[str, str | None]) -> None:
    """Whatever was open before the tour is open again."""
    workspace().update({name: value for name, value in chosen.items() if value is not None})
    workspace().forget("tour", "vectors_now", *(n for n, value in chosen.items() if value is None))
    st.switch_page("pages/corpus/home.py")
