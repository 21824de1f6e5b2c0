"""Figures as files, made offline."""

from typing import Literal

import altair as alt

Format = Literal["svg", "pdf", "png"]
_WIDTH, _DOTS_PER_INCH = 520, 300


def figure_bytes(chart: alt.TopLevelMixin, form: Format) -> bytes:
    """On white, in a size and a typeface that suit a paper."""
    import vl_convert

    spec = chart.to_dict()
    for panel in spec.get("vconcat", [spec]):
        panel["width"] = _WIDTH
    spec["config"] = {
        "font": "Liberation Sans, Helvetica, Arial, sans-serif",
        "view": {"stroke": None},
        "axis": {
            "labelFontSize": 11,
            "titleFontSize": 12,
            "titleFontWeight": "normal",
            "gridColor": "#e8e8e8",
        },
        "legend": {"labelFontSize": 11},
        "title": {"anchor": "start", "fontSize": 13},
    }
    if form == "svg":
        return vl_convert.vegalite_to_svg(spec, allowed_base_urls=[]).encode()
    if form == "pdf":
        return vl_convert.vegalite_to_pdf(spec, allowed_base_urls=[])
    return vl_convert.vegalite_to_png(spec, ppi=_DOTS_PER_INCH, allowed_base_urls=[])
