"""Figures for checks and comparisons, and arcs in a form fit for a paper."""

from collections.abc import Sequence
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from emodyn_core.charts.arcs import ArcView
from emodyn_core.charts.style import BLUE, GREY, HIGH, LOW, SERIES
from emodyn_core.charts.thinning import extremes
from emodyn_core.corpus import Corpus
from emodyn_core.dynamics.home import Bands
from emodyn_core.dynamics.trajectories import Trajectories

MOST_LINES = 12
_MOST_DOTS, _MOST_POINTS = 1500, 4000
_FREE = alt.Scale(zero=False)


def _series(order: Sequence[str]) -> dict[str, Any]:
    """Colour, and past six lines dashes too."""
    names, legend = (
        list(order),
        alt.Legend(orient="top", columns=4, labelLimit=200, symbolType="stroke"),
    )
    dashes = [[1, 0] if i < len(SERIES) else [5, 3] for i in range(len(names))]
    return {
        "color": alt.Color(
            "line:N", title=None, scale=alt.Scale(domain=names, range=SERIES), legend=legend
        ),
        "strokeDash": alt.StrokeDash(
            "line:N", title=None, scale=alt.Scale(domain=names, range=dashes), legend=legend
        ),
    }


def _time_axis(values: pd.Series, title: str | None) -> alt.X:
    if values.dtype.kind == "M":
        return alt.X("x:T", title=title)
    is_share = values.between(0, 1, inclusive="neither").all()
    return alt.X("x:Q", title=title, scale=_FREE, axis=alt.Axis(format="%" if is_share else "~f"))


def paper_arcs(corpus: Corpus, paths: Trajectories, arcs: Sequence[int]) -> alt.LayerChart:
    """Arcs by share of the way through, on their home bases; in two dimensions, paths and ellipses."""
    lines, homes, names = [], [], [corpus.speaker_names[paths.speakers[arc]] for arc in arcs]
    for arc, name in zip(arcs, names, strict=True):
        view = ArcView(corpus, paths, arc)
        steps = view.steps[
            extremes(paths.arcs.values[-1, view.steps], _MOST_POINTS // max(len(arcs), 3))
        ]
        if isinstance(paths.home, Bands):
            x, y = view.x(steps, "share"), paths.arcs.values[0, steps]
            homes.append(
                pd.DataFrame(
                    {"line": [name], "y": paths.home.low[arc], "high": paths.home.high[arc]}
                )
            )
        else:
            x, y = paths.arcs.values[:, steps]
            homes.append(
                pd.DataFrame(dict(zip("xy", paths.home.outline(arc, 60), strict=True)))
                .assign(line=name)
                .reset_index()
            )
        lines.append(pd.DataFrame({"line": name, "x": x, "y": y}).reset_index())
    style, is_flat = _series(names), isinstance(paths.home, Bands)
    x_title, y_title = ["Share of the way through", *map(str.capitalize, paths.series.dimensions)][
        -2:
    ]
    place = {
        "x": alt.X("x:Q", title=x_title, scale=_FREE, axis=alt.Axis(format="%" if is_flat else "")),
        "y": alt.Y("y:Q", title=y_title, scale=_FREE),
    }
    home = alt.Chart(pd.concat(homes))
    home = (
        home.mark_rect(opacity=0.15).encode(place["y"], y2="high:Q", color=style["color"])
        if is_flat
        else home.mark_line(strokeWidth=3).encode(order="index:Q", **place, **style)
    )
    line = alt.Chart(pd.concat(lines)).mark_line(strokeWidth=1, opacity=1 if is_flat else 0.5)
    return alt.LayerChart(layer=[home, line.encode(order="index:Q", **place, **style)], height=260)


def distributions(
    speakers: pd.DataFrame, metric: str, title: str, names: Sequence[str]
) -> alt.LayerChart:
    """A dot per speaker, on each group's middle half and median. `names` labels the dots."""
    data = pd.DataFrame(
        {"group": speakers["group"], "value": speakers[metric], "speaker": names}
    ).dropna()
    order = sorted(data["group"].unique())
    boxes = data.groupby("group")["value"].quantile(np.array([0.25, 0.5, 0.75])).unstack()
    boxes = boxes.set_axis(["value", "median", "high"], axis=1).reset_index()
    dots = data.sample(min(len(data), _MOST_DOTS), random_state=0)
    dots["jitter"] = np.random.default_rng(0).uniform(-1, 1, len(dots))
    x = alt.X("value:Q", title=title, scale=alt.Scale(zero=False, padding=10))
    y = alt.Y("group:N", title=None, sort=order, axis=alt.Axis(labelLimit=240))
    jitter = alt.YOffset("jitter:Q", scale=alt.Scale(domain=[-2, 2]))
    layers = [
        alt.Chart(boxes).mark_bar(color=GREY, opacity=0.22, size=30).encode(x, y, x2="high:Q"),
        alt.Chart(boxes).mark_tick(color=LOW, size=30, thickness=3).encode(y, x="median:Q"),
        alt.Chart(dots)
        .mark_circle(color=BLUE, size=45, opacity=0.7)
        .encode(x, y, jitter, tooltip=["speaker:N", alt.Tooltip("value:Q", format=".3f")]),
    ]
    return alt.LayerChart(layer=layers, height=(70 if len(order) < 6 else 40) * len(order) + 50)


def word_shift_chart(words: pd.DataFrame, first: str, second: str, most: int = 20) -> alt.Chart:
    """The words that contribute most, and all the others as one bar."""
    top = words.head(most)
    change = np.where(top["second_share"] > top["first_share"], " ↑", " ↓")
    data = pd.DataFrame(
        {
            "label": top["word"] + change,
            "value": top["contribution"],
            "kind": np.where(top["kind"].str.endswith("high word"), "High word", "Low word"),
        }
    )
    if len(words) > most:
        data.loc[len(data)] = [
            f"{len(words) - most:,} other words",
            words["contribution"][most:].sum(),
            "Others",
        ]
    colours = alt.Scale(domain=["High word", "Low word", "Others"], range=[HIGH, LOW, GREY])
    return (
        alt.Chart(data, height=alt.Step(20))
        .mark_bar()
        .encode(
            x=alt.X(
                "value:Q",
                title=[
                    f"Makes “{second}” lower (left) or higher (right) than “{first}”",
                    "↑ used more there, ↓ used less",
                ],
            ),
            y=alt.Y("label:N", sort=list(data["label"]), title=None),
            color=alt.Color("kind:N", scale=colours, title=None, legend=alt.Legend(orient="top")),
            tooltip=["label:N", alt.Tooltip("value:Q", format=".4f")],
        )
    )


def group_arcs_chart(arcs: pd.DataFrame, title: str, time_title: str) -> alt.LayerChart:
    """A line and a band per group. A dot's area is the amount of text behind it."""
    order = list(
        arcs.groupby("group", sort=False)["lexicon_words"]
        .sum()
        .nlargest(MOST_LINES)
        .sort_index()
        .index
    )
    data = arcs[arcs["group"].isin(order)].rename(columns={"group": "line", "period": "x"})
    data = data.iloc[:: len(data) // _MOST_POINTS + 1]
    style, base = _series(order), alt.Chart(data).encode(_time_axis(data["x"], time_title))
    y = alt.Y("mean:Q", title=title, scale=_FREE)
    size = alt.Size(
        "lexicon_words:Q",
        title="Scores",
        scale=alt.Scale(range=[8, 220]),
        legend=alt.Legend(tickCount=3),
    )
    tooltip = [
        "line:N",
        alt.Tooltip("mean:Q", format=".3f"),
        "speakers:Q",
        alt.Tooltip("lexicon_words:Q", title="scores", format=","),
    ]
    layers = [
        base.mark_area(opacity=0.15).encode(y="ci_low:Q", y2="ci_high:Q", color=style["color"]),
        base.mark_line(strokeWidth=1.5).encode(y, **style),
        base.mark_circle(opacity=0.8).encode(y, size, style["color"], tooltip=tooltip),
    ]
    return alt.LayerChart(layer=layers, height=380)


def density_chart(density: pd.DataFrame, time_title: str) -> alt.Chart:
    order = list(density["emotion"].unique()[:MOST_LINES])
    data = density[density["emotion"].isin(order)].rename(
        columns={"emotion": "line", "period": "x"}
    )
    y = alt.Y("density:Q", title="Share of all words", axis=alt.Axis(format="~%"))
    tooltip = ["line:N", alt.Tooltip("density:Q", format=".2%"), alt.Tooltip("words:Q", format=",")]
    return (
        alt.Chart(data, height=360)
        .mark_line()
        .encode(_time_axis(data["x"], time_title), y, tooltip=tooltip, **_series(order))
    )


def rank_chart(ranks: pd.DataFrame, title: str) -> alt.Chart:
    """Lines that cross are speakers who change places."""
    data = ranks.dropna().rename(columns={"speaker": "line"})
    return (
        alt.Chart(data, height=380)
        .mark_line(point=True)
        .encode(
            x=alt.X(
                "setting:N",
                sort=list(data["setting"].unique()),
                title=title,
                axis=alt.Axis(labelAngle=0, labelLimit=200),
            ),
            y=alt.Y(
                "rank:Q",
                title="Rank, from the highest",
                scale=alt.Scale(reverse=True, zero=False, nice=False, padding=10),
                axis=alt.Axis(tickMinStep=1),
            ),
            tooltip=["line:N", "rank:Q"],
            **_series(data["line"].unique()),
        )
    )
