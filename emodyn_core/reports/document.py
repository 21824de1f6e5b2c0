"""A report's parts, and the one file that they become."""

import base64
import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib.resources import files

import altair as alt
import jinja2
import pandas as pd

from emodyn_core import __version__
from emodyn_core.charts.export import Format, figure_bytes
from emodyn_core.recipes import Recipe
from emodyn_core.reports.references import bibtex
from emodyn_core.wording import moment

MOST_ROWS = 200


@dataclass(frozen=True, eq=False)
class Section:
    title: str
    text: list[str] = field(default_factory=list)
    figures: Mapping[str, alt.TopLevelMixin] = field(default_factory=dict)  # By file name.
    tables: list[pd.DataFrame] = field(default_factory=list)
    captions: Mapping[str, str] = field(default_factory=dict)  # By the figure's name.


@dataclass(frozen=True, eq=False)
class Document:
    title: str
    sections: list[Section]
    methods: str
    references: list[str]

    def html(self, recipe: Recipe | None = None) -> str:
        """It needs no script, and no file or server besides itself."""
        environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
        environment.filters |= {"cell": _cell, "image": _image}
        template = environment.from_string((files(__package__) / "report.html").read_text("utf-8"))
        return template.render(
            report=self,
            recipe=recipe,
            bibtex=bibtex(self.references),
            made=f"Made with emodyn {__version__} on {dt.date.today()}.",
            most_rows=MOST_ROWS,
        )

    def figure_files(self, form: Format) -> dict[str, bytes]:
        figures = (figure for section in self.sections for figure in section.figures.items())
        return {f"figures/{name}.{form}": figure_bytes(chart, form) for name, chart in figures}


def _image(chart: alt.TopLevelMixin) -> str:
    return "data:image/svg+xml;base64," + base64.b64encode(figure_bytes(chart, "svg")).decode()


def _cell(value: object) -> str:
    if pd.isna(value):
        return ""
    if isinstance(value, float):
        return format(
            value, ",.0f" if value.is_integer() else ".3f" if abs(value) >= 0.01 else ".2g"
        )
    return moment(value)[:300]
