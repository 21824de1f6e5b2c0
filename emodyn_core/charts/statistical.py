"""Statistical figures. Columns are renamed, so users' headers never reach a chart's code."""

from collections.abc import Sequence
from typing import Any

import altair as alt
import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from emodyn_core.charts.style import BLUE, GREY, SERIES

_LABELS = alt.Axis(labelLimit=240, labelOverlap=False)
_TOP_LABELS = alt.Axis(orient="top", labelAngle=-35, labelOverlap=False)


def intervals(
    labels: ArrayLike,
    values: ArrayLike,
    title: str,
    ends: tuple[ArrayLike, ArrayLike] | None = None,
    lines: Sequence[float] = (),
    number_format: str = ".3f",
) -> alt.LayerChart:
    """A dot per label in the order given, with a bar between its `ends`, and dashed `lines`."""
    low, high = (values, values) if ends is None else ends
    data = _data(label=labels, value=values, low=low, high=high)
    order = data["label"].tolist()  # Stated, or a redrawn chart keeps the order that it had.
    base = alt.Chart(data).encode(y=alt.Y("label:N", sort=order, title=None, axis=_LABELS))
    shown = {"value": title} | ({} if ends is None else {"low": "From", "high": "To"})
    tooltip = [alt.Tooltip(f"{c}:Q", title=name, format=number_format) for c, name in shown.items()]
    shares = {"format": "~%", "labelExpr": "datum.value > 1 ? '' : datum.label"}
    axis = {"tickCount": 6} | (shares if "%" in number_format else {})
    x = alt.X("value:Q", title=title, scale=alt.Scale(zero=False, padding=12), axis=axis)
    layers = [
        alt.Chart(_data(value=lines)).mark_rule(color=GREY, strokeDash=[4, 4]).encode(x=x),
        base.mark_rule(color=BLUE, strokeWidth=2).encode(x="low:Q", x2="high:Q"),
        base.mark_circle(color=BLUE, size=90, opacity=1).encode(x=x, tooltip=["label:N", *tooltip]),
    ]
    return alt.LayerChart(layer=layers, height=alt.Step(30))


def pair_map(first: pd.Series, second: pd.Series, values: pd.Series, title: str) -> alt.LayerChart:
    """For a measure that is the same both ways round."""
    return heat_map([*first, *second], [*second, *first], [*values] * 2, title)


def heat_map(
    rows: ArrayLike, columns: ArrayLike, values: ArrayLike, title: str, number_format: str = ".2f"
) -> alt.LayerChart:
    """Darker is more, and orange is below zero. Cells show their number while there is room."""
    data = _data(row=rows, column=columns, value=values).dropna()
    least, most = min(0, data["value"].min()), data["value"].max()
    order = list(dict.fromkeys([*data["row"], *data["column"]]))
    base = alt.Chart(data).encode(
        x=alt.X("column:N", sort=order, title=None, axis=_TOP_LABELS),
        y=alt.Y("row:N", sort=order, title=None, axis=_LABELS),
        tooltip=["row:N", "column:N", alt.Tooltip("value:Q", title=title, format=number_format)],
    )
    shades = alt.Scale(range=["#EAF2F9", "#0B4A7A"], domain=np.nan_to_num([least, most]).tolist())
    if least < 0:
        most = max(most, -least)
        shades = alt.Scale(range=["#9A4300", "#F4F4F4", "#0B4A7A"], domain=[-most, 0, most])
    has_room = data["column"].nunique() <= 12
    legend = None if has_room else alt.Legend(title=title)
    layers = [base.mark_rect().encode(color=alt.Color("value:Q", scale=shades, legend=legend))]
    if has_room:
        is_dark = abs(alt.datum.value) > float(np.nan_to_num(0.55 * most))
        ink = alt.condition(is_dark, alt.value("white"), alt.value("black"))
        layers.append(
            base.mark_text().encode(text=alt.Text("value:Q", format=number_format), color=ink)
        )
    return alt.LayerChart(layer=layers).properties(height=alt.Step(30))


def line_styles(order: Sequence[str]) -> dict[str, Any]:
    """Encodings for the column `line`: colour, and past six lines dashes too."""
    names = list(order)
    dashes = [[1, 0] if place < len(SERIES) else [5, 3] for place in range(len(names))]
    legend = alt.Legend(
        orient="top", columns=3, labelLimit=200, symbolType="stroke", symbolOpacity=1
    )

    def channel(kind: Any, values: Sequence[Any]) -> Any:
        return kind(
            "line:N", title=None, scale=alt.Scale(domain=names, range=values), legend=legend
        )

    return {"color": channel(alt.Color, SERIES), "strokeDash": channel(alt.StrokeDash, dashes)}


def _data(**columns: ArrayLike) -> pd.DataFrame:
    return pd.DataFrame({name: np.asarray(values) for name, values in columns.items()})
