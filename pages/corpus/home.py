"""Home: what emodyn does, and the way in."""

import streamlit as st

from emodyn_core import __version__, demo, examples
from emodyn_core.lexicons import catalogue
from pages.common import tour
from pages.common.corpora import example_button
from pages.common.state import workspace
from pages.common.studies import example_link
from pages.common.text import plain

ARROW = ":material/arrow_forward:"
IN_A_DEMO = (
    "**This is a demo.** Other visitors can’t see what you do. Uploads of up to "
    f"{demo.MOST_UPLOAD_MB} MB go to the demo’s server, and are deleted "
    f"{demo.IDLE_MINUTES} minutes after you leave."
)
CARDS = [
    (
        "corpus/upload",
        "Bring your text",
        "A table with a row for each utterance: dialogue, posts, diary entries or speeches.",
    ),
    (
        "corpus/coverage",
        "Check the lexicon",
        "See how many of the words it knows, which weigh most, and which mislead.",
    ),
    (
        "dynamics/trajectories",
        "Follow each speaker",
        "See where their emotion usually is, when it leaves, and the words behind each peak.",
    ),
    (
        "dynamics/checks",
        "Know what holds",
        "Test each number against chance, text length and other settings before you rely on it.",
    ),
    (
        "dynamics/compare",
        "Compare and report",
        "Test groups or periods, see the words behind a difference, and take away a report.",
    ),
    (
        "annotation/studies",
        "Run a labelling study",
        "Send out links, and have people label sentiment, emotions or a model’s explanations.",
    ),
    (
        "annotation/agreement",
        "Measure agreement",
        "Drop in ratings in any layout, and see how far your annotators agree, and where not.",
    ),
    (
        "annotation/vote",
        "Make gold labels",
        "Take the majority or weigh annotators by reliability, and settle the ties yourself.",
    ),
    (
        "language/lengthening",
        "Find stretched words",
        "See how common “loooove” and “amazing!!!!” are, and whether models notice them.",
    ),
    (
        "language/classifier",
        "Train a classifier",
        "Learn emotions from gold labels or hashtags, and draw trajectories from its scores.",
    ),
    (
        "language/vectors",
        "Explore word vectors",
        "Train word2vec or doc2vec on your text, and see which words are used alike.",
    ),
    (
        "language/sarcasm",
        "Detect sarcasm",
        "Judge a post by its author’s history, and see what sarcasm does to their trajectory.",
    ),
]

st.title("See how emotion moves through text", anchor=False)
st.markdown(
    "emodyn scores the words that people use, and follows each speaker’s emotion over time. "
    + (IN_A_DEMO if demo.is_on() else "It runs on this computer, and your text stays here.")
)
with st.container(horizontal=True, vertical_alignment="center"):
    example_button(page="pages/dynamics/trajectories.py", type="primary")
    tour.start_button()
    example_link()
st.caption(
    "The example follows a century of State of the Union addresses. The tour visits every page. "
    "The labelling is a short study of model-written sentences."
)

for start in range(0, len(CARDS), 3):
    for column, (path, title, purpose) in zip(st.columns(3), CARDS[start:], strict=False):
        with column.container(border=True, height="stretch"):
            st.page_link(
                f"pages/{path}.py", label=f"**{title}**", icon=ARROW, icon_position="right"
            )
            st.markdown(purpose)

st.header("About", anchor=False)
place = "a temporary workspace" if demo.is_on() else plain(workspace().folder)
limits, credits = st.columns(2, gap="large")
limits.markdown(f"""
**Word counts describe text. They don’t diagnose people.** A lexicon misses negation, irony and
context, and it carries the views of those who rated it. Read the words behind a number before you
trust it. Don’t use these results to judge, screen or treat anyone, and analyse people’s words only
with their consent or an ethics review.

**Methods to cite**
- Hipson and Mohammad (2021), *Emotion Dynamics in Movie Dialogues*.
- Vishnubhotla and Mohammad (2022), *Tweet Emotion Dynamics*.

emodyn {__version__} keeps your uploads and settings in {place}.
""")
credits.markdown(
    "**Lexicons and text**\n"
    + "".join(f"- **{each.name}.** {each.credit}\n" for each in catalogue.BUILT_IN.values())
    + f"- **The example.** {examples.ADDRESSES_CREDIT}"
)
credits.page_link("pages/corpus/lexicons.py", label="More lexicons, with their terms", icon=ARROW)
