"""Arcs with their home base, displacements and peaks.

A point that can be selected carries its position among all the arcs' steps as `customdata`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from itertools import cycle
from typing import Any, Literal

import numpy as np
import plotly.graph_objects as go

from emodyn_core.charts.style import GREY, HIGH, LOW, SERIES, faded
from emodyn_core.charts.thinning import extremes
from emodyn_core.corpus import Corpus
from emodyn_core.dynamics.home import Bands
from emodyn_core.dynamics.trajectories import Trajectories
from emodyn_core.runs import Runs

Axis = Literal["step", "time", "share"]
Trace = dict[str, Any]
_LINE_POINTS, _CLICK_POINTS, MOST_PEAKS, MOST_OVERLAID = 2400, 240, 60, 12
STYLES = [(colour, dash) for dash in ("solid", "dot", "dash") for colour in SERIES]


@dataclass(frozen=True, eq=False)
class ArcView:
    """One speaker's arc, or the `part` of it between two shares of the way through."""

    corpus: Corpus
    paths: Trajectories
    arc: int
    part: tuple[float, float] = (0, 1)

    @property
    def name(self) -> str:
        return escape(self.corpus.speaker_names[self.paths.speakers[self.arc]], quote=False)

    @property
    def steps(self) -> np.ndarray:
        span = self.paths.arcs.speakers.span(self.arc)
        first, last = (span.start + share * (span.stop - span.start - 1) for share in self.part)
        return np.arange(int(np.floor(first)), int(np.ceil(last)) + 1)

    @property
    def peaks(self) -> np.ndarray:
        """The peaks of the long displacements in view; the farthest, if there are many."""
        found, steps = self.paths.displacements, self.steps
        shown = self.paths.is_long & (found.peak >= steps[0]) & (found.peak <= steps[-1])
        return np.sort(found.peak[shown][np.argsort(-found.distance[shown])[:MOST_PEAKS]])

    def numbers(self, steps: np.ndarray) -> np.ndarray:
        return steps - self.paths.arcs.speakers.starts[self.arc] + 1

    def x(self, steps: np.ndarray, axis: Axis) -> np.ndarray:
        if axis == "time" and self.corpus.time is not None:
            return np.asarray(self.corpus.time.array.take(self.paths.utterance(steps)))
        if axis == "share":
            return (self.numbers(steps) - 1) / (self.paths.arcs.speakers.lengths[self.arc] - 1)
        return self.numbers(steps)

    def clickable(self, steps: np.ndarray, label: str, **trace: Any) -> Trace:
        return {
            "mode": "markers",
            "customdata": steps.tolist(),
            "text": [f"{self.name}<br>{label} {number:,}" for number in self.numbers(steps)],
            "hovertemplate": "%{text}<br>%{y:.3f}<extra></extra>",
            "showlegend": False,
            "unselected": {"marker": {"opacity": 1}},
            **trace,
        }


def arc_figure(
    corpus: Corpus,
    paths: Trajectories,
    arcs: Sequence[int] = (0,),
    axis: Axis = "step",
    part: tuple[float, float] = (0, 1),
    focus: int | None = None,
) -> go.Figure:
    """One arc in full detail, or several overlaid. `focus` is a step to ring."""
    traces: list[Trace] = []
    for arc, (colour, dash) in zip(arcs, cycle(STYLES), strict=False):
        view = ArcView(corpus, paths, arc, part)
        traces += _arc(view, axis, None if len(arcs) == 1 else colour, dash, len(arcs))
        if focus is not None and view.steps[0] <= focus <= view.steps[-1]:
            traces.append(ring(view.x(np.array([focus]), axis), paths.arcs.values[0, [focus]]))
    titles = {"step": "Step", "share": "Share of the way through", "time": corpus.layout.time}
    x_axis = {"title": escape(titles[axis] or "Step"), "tickformat": ".0%" * (axis == "share")}
    return figure(traces, x_axis, {"title": axis_title(paths.series.name)})


def add_chance_band(arc: go.Figure, band: np.ndarray) -> None:
    """Dotted lines around where 95% of the steps lie when the words are shuffled."""
    ends, line = arc.data[0].x[:2], {"color": GREY, "width": 1.5, "dash": "dot"}
    x, y = np.concatenate([ends, ends[:1], ends]), [*band[[0, 0]], np.nan, *band[[1, 1]]]
    arc.add_scatter(x=x, y=y, mode="lines", line=line, name="Range by chance", hoverinfo="skip")


def figure(traces: list[Trace], x_axis: dict[str, Any], y_axis: dict[str, Any]) -> go.Figure:
    layout = {
        "xaxis": x_axis,
        "yaxis": {**y_axis, "zeroline": False},
        "height": 420,
        "margin": {"l": 10, "r": 35, "t": 40, "b": 10},
        "modebar": {"orientation": "v"},  # Across the top, it would cover a long legend.
        "legend": {"orientation": "h", "y": 1.02, "yanchor": "bottom", "traceorder": "normal"},
        "hovermode": "closest",
    }
    return go.Figure([{"type": "scatter", **trace} for trace in traces], layout)


def axis_title(dimension: str) -> str:
    return escape(dimension[:1].upper() + dimension[1:], quote=False)


def ring(x: np.ndarray, y: np.ndarray) -> Trace:
    marker = {"size": 22, "symbol": "circle-open", "color": SERIES[2], "line": {"width": 3}}
    return {"x": x, "y": y, "mode": "markers", "marker": marker, "name": "Selected", **QUIET}


QUIET = {"hoverinfo": "skip", "unselected": {"marker": {"opacity": 1}}}
AREA = {"mode": "lines", "fill": "toself", "line": {"width": 0}, "hoverinfo": "skip"}
INVISIBLE = {"size": 9, "color": "rgba(0,0,0,0)"}


def _arc(view: ArcView, axis: Axis, colour: str | None, dash: str, among: int) -> list[Trace]:
    """With no colour of its own, the arc stands alone and its displacements are shaded."""
    paths, steps, peaks = view.paths, view.steps, view.peaks
    assert isinstance(paths.home, Bands)
    low, high, values = paths.home.low[view.arc], paths.home.high[view.arc], paths.arcs.values[0]

    # Steps that share a time are drawn as their mean, with a bar for their range.
    x = view.x(steps, axis)
    moments = Runs.of(x)
    kept = extremes(moments.mean(values[steps]), _LINE_POINTS // among)
    x, y = x[moments.starts[kept]], moments.mean(values[steps])[kept]
    ends, group = x[[0, -1, -1, 0]], {"legendgroup": f"arc {view.arc}"} if colour else {}

    traces = [
        {"x": ends, "y": [low, low, high, high], "name": "Home base", "showlegend": not colour}
        | {"fillcolor": faded(colour or GREY, 0.1 if colour else 0.18), **AREA, **group}
    ]
    if not colour:
        for name, shade, outline in [
            ("Above it", HIGH, _beyond(x, y, high, y > high)),
            ("Below it", LOW, _beyond(x, y, low, y < low)),
        ]:
            traces.append({**outline, "name": name, "fillcolor": faded(shade, 0.45), **AREA})
    line = {"color": colour or GREY, "width": 1.5, "dash": dash}
    if len(moments) < len(steps):
        top, bottom = moments.max(values[steps])[kept], -moments.max(-values[steps])[kept]
        bars = {"x": np.repeat(x, 3), "y": np.c_[bottom, top, np.full(len(x), np.nan)].ravel()}
        faint = {"color": faded(colour or GREY, 0.35), "width": 1}
        traces.append(
            {**bars, "mode": "lines", "line": faint, "showlegend": False, **QUIET, **group}
        )
    traces.append(
        {"x": x, "y": y, "mode": "lines", "line": line, "name": view.name} | QUIET | group
    )

    handles = np.setdiff1d(steps[extremes(values[steps], _CLICK_POINTS // among + 2)], peaks)
    at = {"x": view.x(handles, axis), "y": values[handles]}
    traces.append(view.clickable(handles, "Step", marker=INVISIBLE, **at, **group))
    for symbol, shade, side in [("triangle-up", HIGH, 1), ("triangle-down", LOW, -1)]:
        chosen = peaks[np.sign(paths.offsets[peaks]) == side]
        marker = {"size": 10, "symbol": symbol, "color": colour or shade}
        at = {"x": view.x(chosen, axis), "y": values[chosen]}
        traces.append(view.clickable(chosen, "Peak at step", marker=marker, **at, **group))
    return traces


def _beyond(x: np.ndarray, y: np.ndarray, edge: float, is_beyond: np.ndarray) -> Trace:
    """The outline of what lies between a line and an edge, from crossing to crossing."""
    x = x if x.dtype.kind == "M" else x.astype(float)
    before = np.flatnonzero(is_beyond[1:] != is_beyond[:-1])
    crossings = x[before] + np.diff(x)[before] * ((edge - y[before]) / np.diff(y)[before])
    kept = np.insert(is_beyond, before + 1, True)
    return {
        "x": np.concatenate([x[:1], np.insert(x, before + 1, crossings)[kept], x[-1:]]),
        "y": np.r_[edge, np.insert(y, before + 1, edge)[kept], edge],
    }
