"""Figures for sarcasm."""

from collections.abc import Sequence

import altair as alt
import numpy as np
import pandas as pd
import plotly.graph_objects as go

from emodyn_core.charts.arcs import ArcView, Axis
from emodyn_core.charts.style import BLUE, PINK

_MOST_MARKS = 1000


def history_chart(history: pd.DataFrame) -> alt.LayerChart:
    """Accuracy, with its interval, by the number of earlier posts that the model may see."""
    order = history["earlier_posts"].tolist()
    x = alt.X("earlier_posts:N", sort=order, title="Earlier posts", axis=alt.Axis(labelAngle=0))
    y = alt.Y(
        "accuracy:Q", title="Accuracy", scale=alt.Scale(zero=False), axis=alt.Axis(format="%")
    )
    base = alt.Chart(history).encode(x)
    layers = [
        base.mark_area(color=BLUE, opacity=0.15).encode(y="ci_low:Q", y2="ci_high:Q"),
        base.mark_line(color=BLUE, point={"color": BLUE, "size": 70}).encode(
            y, tooltip=[alt.Tooltip("accuracy:Q", format=".1%")]
        ),
    ]
    return alt.LayerChart(layer=layers, height=340)


def mark_utterances(
    figure: go.Figure, views: Sequence[ArcView], axis: Axis, is_marked: np.ndarray
) -> None:
    """A diamond at the last step of each marked utterance in view, or of an even sample of them."""
    for number, view in enumerate(views):
        utterance = view.paths.utterance(view.steps)
        steps = view.steps[is_marked[utterance] & (np.diff(utterance, append=-1) != 0)]
        steps = steps[:: 1 + len(steps) * len(views) // _MOST_MARKS]
        *across, y = view.paths.arcs.values[:, steps]
        trace = view.clickable(
            steps,
            "Likely sarcastic, at step",
            x=across[0] if across else view.x(steps, axis),
            y=y,
            marker={"size": 13, "symbol": "diamond-open", "color": PINK, "line": {"width": 2.5}},
            name="Likely sarcastic",
            legendgroup="sarcasm",
            showlegend=number == 0,
        )
        figure.add_scatter(**trace)
