"""Say which features a file lacks the columns for."""

import pandas as pd

from emodyn_core.corpus import Corpus
from emodyn_core.sarcasm.posts import Posts
from emodyn_core.sarcasm.profiles import PROFILE


def missing_notes(corpus: Corpus, posts: Posts, needs: pd.Series, no_clock: bool) -> list[str]:
    """`needs` has the inputs of each feature that is wanted."""

    def lacking(name: str) -> int:
        return 0 if name in posts.inputs else sum(name in each for each in needs)

    notes = []
    if count := lacking("history"):
        notes.append(
            f"With no speaker column, {count} features of history are missing: "
            "moods, transitions, vocabulary, past habits and past sarcastic tags."
        )
    if not no_clock and (count := lacking("clock")):
        cause = "With no time column" if corpus.time is None else "As the times are not dates"
        notes.append(
            f"{cause}, {count} features of the clock are missing: hours, gaps, posting rates and "
            "the moods over minutes."
        )
    if corpus.time is None and "history" in posts.inputs:
        notes.append("A user’s posts are taken in the file’s order, the earliest first.")
    if absent := [name for name in PROFILE if lacking(name)]:
        notes.append(f"The file has no column for: {', '.join(absent)}.")
    return notes
