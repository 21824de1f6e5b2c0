"""Likely sarcastic utterances on Trajectories: marked, or left out."""

from dataclasses import dataclass, replace

import numpy as np
import streamlit as st

from emodyn_core.dynamics.ued import Dynamics
from emodyn_core.sarcasm.effect import metric_changes, without_flagged
from emodyn_core.workspace import Entry
from pages.common import sarcasm
from pages.common.cache import cached
from pages.common.display import table
from pages.common.state import kept, kept_choice, workspace
from pages.common.text import remark, title_of

MODES = {"ignore": "Ignore", "mark": "Mark", "leave out": "Leave out"}
_MEANINGS = {
    "all": "With every utterance.",
    "without": "Without the likely sarcastic ones. Empty if too little text is left for an arc.",
}


@dataclass(frozen=True, eq=False)
class Screened:
    whole: Dynamics
    is_flagged: np.ndarray  # For each row of the table.
    leave_out: bool

    @property
    def without(self) -> Dynamics:
        return _without(self.whole, np.packbits(self.is_flagged).tobytes())

    @property
    def shown(self) -> Dynamics:
        return self.without if self.leave_out else self.whole

    @property
    def marked(self) -> np.ndarray:
        """For each utterance of the shown corpus."""
        return self.is_flagged[self.shown.corpus.rows]


def screen(entry: Entry, result: Dynamics) -> Screened | None:
    """None while sarcasm is ignored, or the detector is still at work."""
    detectors = workspace().entries(sarcasm.SHELF)
    with st.sidebar.expander("Sarcasm", entry.settings.get("sarcasm", "ignore") != "ignore"):
        if not detectors or not entry.settings["text"]:
            st.caption("A detector can mark likely sarcastic utterances, or leave them out.")
            st.page_link("pages/language/sarcasm.py", label="Train one", icon=":material/school:")
            return None
        mode = kept_choice(entry, "sarcasm", st.selectbox, "Likely sarcastic utterances", MODES)
        if mode == "ignore":
            return None
        names = {key: each.name for key, each in reversed(detectors.items())}
        key = kept_choice(entry, "detector", st.selectbox, "Detector", names)
        limits = {"min_value": 0.05, "max_value": 0.95, "step": 0.05}
        least = kept(entry, "sarcastic_from", 0.5, st.slider, "Probability above", **limits)
    if (judged := sarcasm.predictions_of(entry, detectors[key])) is None:
        return None
    return Screened(result, judged["probability"].to_numpy() > least, mode == "leave out")


def show_changes(screened: Screened, names: list[str]) -> None:
    corpus = screened.whole.corpus
    count = screened.is_flagged[corpus.rows].sum()
    remark([f"Likely sarcastic: {count:,} of all {len(corpus):,} utterances."])
    if count == len(corpus):
        return
    changes = metric_changes(screened.whole, screened.without)
    shown = changes[changes["speaker"].isin(names)]
    table(
        shown.assign(metric=shown["metric"].map(title_of)),
        "sarcasm_changes.csv",
        _MEANINGS,
        hide=("speaker",) * (len(names) == 1),
        saved=changes,
    )


@cached(2)
def _without(result: Dynamics, flags: bytes) -> Dynamics:
    is_flagged = np.unpackbits(np.frombuffer(flags, np.uint8), count=len(result.corpus.frame))
    return replace(result, corpus=without_flagged(result.corpus, is_flagged))
