"""The Trajectories page's tabs on chance and on word shifts."""

import numpy as np
import pandas as pd
import streamlit as st

from emodyn_core.dynamics.shift import Shift
from emodyn_core.dynamics.ued import Dynamics
from emodyn_core.workspace import Entry
from pages.common import chance
from pages.common.display import table
from pages.common.shifts import show_shift
from pages.common.state import kept_choice
from pages.common.takeaway import show_recipe
from pages.common.text import title_of


def show_chance(entry: Entry, result: Dynamics, arcs: list[int]) -> None:
    if (checked := chance.shuffled(entry, result)) is None:
        return
    names, speakers = result.corpus.speaker_names, result.only.speakers
    ends = {
        "by_chance": "chance",
        "chance_low": "chance_low",
        "chance_high": "chance_high",
        "p": "p",
    }
    rows = [
        {"speaker": names[speakers[arc]], "metric": title_of(metric), "value": row[metric]}
        | {column: row[f"{metric}_{end}"] for column, end in ends.items()}
        for arc, row in checked.speakers.iloc[arcs].iterrows()
        for metric in result.metrics.columns
        if f"{metric}_chance" in row
    ]
    hidden = ("speaker",) * (len(arcs) == 1)
    table(pd.DataFrame(rows), "against_chance.csv", chance.MEANINGS, hide=hidden, height=530)


def show_word_shift(entry: Entry, result: Dynamics, arcs: list[int], focus: int | None) -> None:
    paths = result.only
    name, *others = (result.corpus.speaker_names[paths.speakers[arc]] for arc in arcs)
    selected = _displacement_at(result, focus)
    kinds = {"displacement": "The selected displacement"} if selected else {}
    kinds["speaker"] = "The first two speakers" if others else "This speaker"
    kind = kept_choice(entry, "shift", st.segmented_control, "Explain", kinds)
    if selected and kind == "displacement":
        shift, first, second = selected, selected.of, "this displacement"
    elif len(paths.speakers) > 1:
        shift = Shift(result, name, next(iter(others), None))
        first, second = shift.against or "the other speakers", name
    else:
        st.info("There is no other speaker to compare with. Select a displacement.")
        return
    show_shift(shift.word_shift, first, second)
    show_recipe(entry, shift, title="Repeat this word shift")


def _displacement_at(result: Dynamics, step: int | None) -> Shift | None:
    paths, found = result.only, result.only.displacements
    if step is None or not paths.offsets[step]:
        return None
    which = np.searchsorted(found.start, step, side="right") - 1
    arc = found.speaker[which]
    number = int(which - np.searchsorted(found.speaker, arc) + 1)
    return Shift(result, result.corpus.speaker_names[paths.speakers[arc]], None, number)
