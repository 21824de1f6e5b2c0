"""What people think of models' explanations, against the explainability score."""

import altair as alt
import pandas as pd

from emodyn_core.charts.style import BLUE, GREY


def reliability_against_score(models: pd.DataFrame) -> alt.LayerChart:
    """A named dot for each row of a study's reliability.csv, with both 95% intervals."""
    base = alt.Chart(models.dropna(subset="explainability"))
    x = alt.X("explainability:Q", title="Explainability score", scale=alt.Scale(padding=30))
    y = alt.Y("reliability:Q", title="Reliability", scale=alt.Scale(domain=[0, 1], padding=16))
    dots = base.encode(x=x.axis(tickCount=6), y=y.axis(tickCount=5))
    tooltip = [
        alt.Tooltip("model:N", title="Model"),
        alt.Tooltip("explainability:Q", title="Explainability score", format=".3f"),
        alt.Tooltip("reliability:Q", title="Reliability", format=".3f"),
    ]
    rules = base.mark_rule(color=BLUE, opacity=0.4)
    layers = [
        rules.encode(x="explainability:Q", y="ci_low:Q", y2="ci_high:Q"),
        rules.encode(x="explainability_low:Q", x2="explainability_high:Q", y="reliability:Q"),
        dots.mark_circle(color=BLUE, size=90, opacity=1).encode(tooltip=tooltip),
        dots.mark_text(align="left", dx=7, dy=-9, color=GREY, limit=180).encode(text="model:N"),
    ]
    return alt.LayerChart(layer=layers, height=340)
