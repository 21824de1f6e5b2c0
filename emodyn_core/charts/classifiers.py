"""Figures for classifiers and vectors."""

import altair as alt
import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from emodyn_core.charts.statistical import line_styles
from emodyn_core.charts.style import BLUE, GREY, SERIES

_SHAPES = ["circle", "square", "triangle-up", "diamond", "cross", "triangle-down", "triangle-left"]


def roc_chart(roc: pd.DataFrame, by: str) -> alt.LayerChart:
    """A curve for each value of the column `by`. The diagonal is chance."""
    data = pd.DataFrame(
        {"line": roc[by], "x": roc["false_positive_rate"], "y": roc["true_positive_rate"]}
    )
    x, y = alt.X("x:Q", title="False positive rate"), alt.Y("y:Q", title="True positive rate")
    chance = alt.Chart(pd.DataFrame({"x": [0, 1], "y": [0, 1]})).mark_line(
        color=GREY, strokeWidth=1
    )
    curves = (
        alt.Chart(data)
        .mark_line()
        .encode(x, y, tooltip=["line:N"], **line_styles(data["line"].unique()))
    )
    return alt.LayerChart(layer=[chance.encode(x, y), curves], height=420)


def vector_map(
    points: np.ndarray, names: ArrayLike, classes: ArrayLike | None = None
) -> alt.LayerChart:
    """Words carry their names. Sentences take their class's colour and shape."""
    data = pd.DataFrame({"x": points[:, 0], "y": points[:, 1], "name": names, "class": classes})
    place = [
        channel(f"{c}:Q", axis=None, scale=alt.Scale(zero=False, padding=30))
        for c, channel in [("x", alt.X), ("y", alt.Y)]
    ]
    base = alt.Chart(data).encode(*place, tooltip=["name:N"])
    if classes is None:
        layers = [
            base.mark_circle(color=BLUE, size=40),
            base.mark_text(dy=-10, color=GREY, fontSize=12).encode(text="name:N"),
        ]
    else:
        colour = alt.Color("class:N", title=None, scale=alt.Scale(range=[*SERIES, GREY]))
        shape = alt.Shape("class:N", title=None, scale=alt.Scale(range=_SHAPES))
        layers = [base.mark_point(filled=True, size=55).encode(colour, shape)]
    return alt.LayerChart(layer=layers, height=520)
