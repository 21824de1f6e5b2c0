"""Paths through two dimensions, with their home-base ellipses."""

from collections.abc import Sequence
from itertools import cycle

import numpy as np
import plotly.graph_objects as go

from emodyn_core.charts.arcs import (
    AREA,
    INVISIBLE,
    QUIET,
    STYLES,
    ArcView,
    Trace,
    axis_title,
    figure,
    ring,
)
from emodyn_core.charts.style import faded
from emodyn_core.charts.thinning import extremes
from emodyn_core.corpus import Corpus
from emodyn_core.dynamics.home import Ellipses
from emodyn_core.dynamics.trajectories import Trajectories

_LINE_POINTS, _CLICK_POINTS = 1200, 120


def plane_figure(
    corpus: Corpus,
    paths: Trajectories,
    arcs: Sequence[int] = (0,),
    part: tuple[float, float] = (0, 1),
    focus: int | None = None,
) -> go.Figure:
    traces: list[Trace] = []
    for arc, (colour, dash) in zip(arcs, cycle(STYLES), strict=False):
        view = ArcView(corpus, paths, arc, part)
        traces += [
            trace | {"legendgroup": f"arc {arc}"} for trace in _path(view, colour, dash, len(arcs))
        ]
        if focus is not None and view.steps[0] <= focus <= view.steps[-1]:
            traces.append(ring(*paths.arcs.values[:, [focus]]))
    x_axis, y_axis = ({"title": axis_title(name)} for name in paths.series.dimensions)
    return figure(traces, x_axis | {"zeroline": False}, y_axis).update_layout(height=520)


def _path(view: ArcView, colour: str, dash: str, among: int) -> list[Trace]:
    paths, steps, peaks = view.paths, view.steps, view.peaks
    assert isinstance(paths.home, Ellipses)

    def thinned(most: int) -> np.ndarray:
        per_axis = [extremes(axis[steps], most // among + 2) for axis in paths.arcs.values]
        return steps[np.union1d(*per_axis)]

    def at(chosen: np.ndarray) -> Trace:
        return dict(zip("xy", paths.arcs.values[:, chosen], strict=True))

    hover = {"hovertemplate": "%{text}<br>%{x:.3f}, %{y:.3f}<extra></extra>"}
    handles = np.setdiff1d(thinned(_CLICK_POINTS), peaks)
    ellipse = dict(zip("xy", paths.home.outline(view.arc), strict=True))
    line = {"color": faded(colour, 0.6), "width": 1, "dash": dash}
    edge = {"line": {"color": colour, "width": 2.5, "dash": dash}, "fillcolor": faded(colour, 0.15)}
    marker = {"size": 9, "symbol": "diamond", "color": colour}
    return [
        {**at(thinned(_LINE_POINTS)), "mode": "lines", "line": line, "name": view.name, **QUIET},
        {**ellipse, **AREA, **edge, "name": "Home base", "showlegend": among == 1},
        view.clickable(handles, "Step", marker=INVISIBLE, **at(handles), **hover),
        view.clickable(peaks, "Peak at step", marker=marker, **at(peaks), **hover),
    ]
