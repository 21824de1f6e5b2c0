"""Arcs in a form fit for a paper."""

from collections.abc import Sequence

import altair as alt
import numpy as np
import pandas as pd

from emodyn_core.charts.arcs import ArcView
from emodyn_core.charts.statistical import line_styles
from emodyn_core.charts.style import GREY, HIGH, LOW
from emodyn_core.charts.thinning import extremes
from emodyn_core.corpus import Corpus
from emodyn_core.dynamics.chance import Chance, chance_band
from emodyn_core.dynamics.home import Bands, Ellipses
from emodyn_core.dynamics.trajectories import Trajectories

_MOST_POINTS, _HEIGHT, _INK = 3000, 240, "#333A44"
_PARTS = {"Home base": GREY, "Above it": HIGH, "Below it": LOW, "Range by chance (dashed)": _INK}
_FREE = alt.Scale(zero=False)
_SHARE = alt.X("x:Q", title="Share of the way through", axis=alt.Axis(format="%", grid=False))


def paper_arcs(
    corpus: Corpus, paths: Trajectories, arcs: Sequence[int], chance: Chance | None = None
) -> alt.LayerChart:
    """One arc with its displacements and chance band, several overlaid, or paths in a plane."""
    views = {corpus.speaker_names[paths.speakers[a]]: ArcView(corpus, paths, a) for a in arcs}
    lines = pd.concat(_line(view, len(arcs)).assign(line=name) for name, view in views.items())
    if isinstance(paths.home, Ellipses):
        return _plane(lines, views, paths.home, paths.series.dimensions)
    y = alt.Y("y:Q", title=paths.series.name.capitalize(), scale=_FREE)
    homes = pd.DataFrame(
        {"line": list(views), "y": paths.home.low[[*arcs]], "high": paths.home.high[[*arcs]]}
    )
    if len(arcs) == 1:
        band = chance_band(paths, corpus.speaker_names, arcs[0], chance or Chance())
        return _alone(lines, homes, band, y).properties(title=next(iter(views)))
    style = line_styles(list(views))
    layers = [
        alt.Chart(homes).mark_rect(opacity=0.15).encode(y, style["color"], y2="high:Q"),
        alt.Chart(lines).mark_line(strokeWidth=1).encode(_SHARE, y, **style),
    ]
    return alt.LayerChart(layer=layers, height=_HEIGHT)


def _line(view: ArcView, among: int) -> pd.DataFrame:
    values = view.paths.arcs.values
    steps = view.steps[extremes(values[-1, view.steps], _MOST_POINTS // max(among, 3))]
    x = view.x(steps, "share") if isinstance(view.paths.home, Bands) else values[0, steps]
    return pd.DataFrame({"step": steps, "x": x, "y": values[-1, steps]})


def _alone(line: pd.DataFrame, home: pd.DataFrame, band: np.ndarray, y: alt.Y) -> alt.LayerChart:
    shades = alt.Scale(domain=list(_PARTS), range=list(_PARTS.values()))
    legend = alt.Legend(orient="top", symbolType="square", symbolOpacity=0.7)
    colour = alt.Color("line:N", title=None, scale=shades, legend=legend)
    points, low, high = line[["x", "y"]], home["y"][0], home["high"][0]
    beyond = pd.concat(
        [
            points.assign(line="Above it", y=points["y"].clip(lower=high), edge=high),
            points.assign(line="Below it", y=points["y"].clip(upper=low), edge=low),
        ]
    )
    base, chance = home.assign(line="Home base"), pd.DataFrame({"y": band})
    layers = [
        alt.Chart(base).mark_rect(opacity=0.2).encode(y, colour, y2="high:Q"),
        alt.Chart(beyond).mark_area(opacity=0.6).encode(_SHARE, y, colour, y2="edge:Q"),
        alt.Chart(points).mark_line(color=_INK, strokeWidth=0.7).encode(_SHARE, y),
        alt.Chart(chance).mark_rule(color=_INK, strokeDash=[3, 3]).encode(y),
    ]
    return alt.LayerChart(layer=layers, height=_HEIGHT)


def _plane(
    lines: pd.DataFrame, views: dict[str, ArcView], home: Ellipses, dimensions: Sequence[str]
) -> alt.LayerChart:
    outlines = pd.concat(
        pd.DataFrame(home.outline(view.arc, 60).T, columns=["x", "y"]).assign(line=name)
        for name, view in views.items()
    ).reset_index(names="step")
    encoding = {
        "x": alt.X("x:Q", title=dimensions[0].capitalize(), scale=_FREE),
        "y": alt.Y("y:Q", title=dimensions[1].capitalize(), scale=_FREE),
        "order": "step:Q",
        **line_styles(list(views)),
    }
    layers = [
        alt.Chart(lines).mark_line(strokeWidth=1, opacity=0.5).encode(**encoding),
        alt.Chart(outlines).mark_line(strokeWidth=3).encode(**encoding),
    ]
    return alt.LayerChart(layer=layers, height=360)
