"""Tables that download, and charts that save."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Literal, get_args

import altair as alt
import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from emodyn_core.charts.export import Format, figure_bytes
from emodyn_core.tables import csv_bytes
from pages.common.demo import visitors
from pages.common.text import title_of

_SHARES = (
    "above_chance",
    "agreement",
    "accuracy",
    "check_accuracy",
    "positive",
    "share",
    "coverage",
    "density",
    "home_share",
    "with_lexicon_word",
    "with_low_word",
    "with_high_word",
)
_SENT_AT_ONCE = 5_000


def table(
    frame: pd.DataFrame,
    file_name: str,
    meanings: Mapping[str, str] = {},
    columns: Mapping[str, Any] = {},
    hide: tuple[str, ...] = (),
    saved: pd.DataFrame | None = None,
    titles: bool = True,
    **options: Any,
) -> None:
    """A sortable table with a download button. `meanings` explains columns in their tooltips.

    `saved` is downloaded in place of `frame`. Without `titles`, headers stay as they are.
    """
    whole = frame if saved is None else saved
    shown = frame.drop(columns=list(hide), errors="ignore")
    shown = shown.loc[:, ~shown.columns.duplicated()]
    shares = _shares_among(list(shown.columns))
    config = {n: _column(n, shown[n], meanings, titles, n in shares) for n in shown.columns}
    if len(shown) > _SENT_AT_ONCE and "on_select" not in options:
        options["lazy"] = True
    st.dataframe(
        shown, hide_index=True, column_config=config | dict(columns), placeholder="", **options
    )
    download(
        f"Download {file_name}", file_name, lambda: whole.drop(columns="action", errors="ignore")
    )


def download(
    label: str,
    file_name: str,
    content: Callable[[], pd.DataFrame | str | bytes],
    kind: Literal["primary", "secondary", "tertiary"] = "tertiary",
    about: str | None = None,
) -> None:
    """A button whose file is built only when it is clicked."""

    cookie = visitors.current_cookie()

    def build() -> str | bytes:
        with visitors.visiting(cookie):
            built = content()
        return csv_bytes(built) if isinstance(built, pd.DataFrame) else built

    st.download_button(
        label,
        build,
        file_name,
        help=about,
        on_click="ignore",
        type=kind,
        icon=":material/download:",
    )


def chart(figure: alt.TopLevelMixin, file_name: str) -> None:
    st.altair_chart(figure)  # type: ignore[call-overload]
    save_figure(lambda: figure, file_name)


def save_figure(figure: Callable[[], alt.TopLevelMixin], file_name: str) -> None:
    """Buttons for a figure that is fit for a paper."""

    def build(form: Format) -> bytes:
        return figure_bytes(figure(), form)

    with st.container(horizontal=True, horizontal_alignment="right"):
        for form in get_args(Format):
            download(form.upper(), f"{file_name}.{form}", partial(build, form))


def plot(figure: go.Figure, file_name: str, **options: Any) -> None:
    config = {
        "displaylogo": False,
        "displayModeBar": True,
        "modeBarButtons": [["toImage", "zoom2d", "pan2d", "resetScale2d"]],
        "toImageButtonOptions": {"filename": file_name, "scale": 3},
    }
    st.plotly_chart(figure, config=config, **options)


def figures(values: Mapping[str, str], meanings: Mapping[str, str] = {}) -> None:
    """A row of headline numbers."""
    with st.container(horizontal=True):
        for name, value in values.items():
            st.metric(title_of(name), value, help=meanings.get(name), border=True)


def lazy_tabs(views: Mapping[str, Callable[..., None]], *arguments: Any) -> None:
    """Draw only the open tab. The address remembers which it is."""
    tabs = st.tabs(list(views), key="view", on_change="rerun", bind="query-params")
    for tab, show in zip(tabs, views.values(), strict=True):
        if tab.open:
            with tab:
                show(*arguments)


def choose_page(count: int, at_once: int) -> slice:
    """Which of a long list's things to show."""
    pages = -(-count // at_once)
    page = st.number_input(f"Page (1–{pages:,})", 1, pages, width=160) if pages > 1 else 1
    return slice((page - 1) * at_once, page * at_once)


def number(value: float, form: str = ".3f") -> str:
    return "–" if pd.isna(value) else format(value, form)


def _shares_among(names: list[str]) -> set[str]:
    """An interval is written as the column before it is."""
    before = names[names.index("ci_low") - 1] if "ci_low" in names else None
    return {*_SHARES, *(("ci_low", "ci_high") if before in _SHARES else ())}


def _column(
    name: str, values: pd.Series, meanings: Mapping[str, str], titles: bool, is_share: bool
) -> Any:
    label = title_of(name) if meanings and titles else name
    if values.dtype.kind == "f":
        form = "percent" if is_share else "%.2g" if 0 < values.abs().max() < 0.1 else "%.3f"
        return st.column_config.NumberColumn(label, help=meanings.get(name), format=form)
    return st.column_config.Column(label, help=meanings.get(name))
