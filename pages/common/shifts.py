"""A word shift, for the pages that show one."""

import pandas as pd
import streamlit as st

from emodyn_core.charts.findings import word_shift_chart
from pages.common.display import chart, download
from pages.common.text import plain


def show_shift(words: pd.DataFrame, first: str, second: str) -> None:
    difference = words["contribution"].sum()
    way = "higher" if difference > 0 else "lower"
    st.markdown(
        plain(f"“{second}” is {abs(difference):.3g} {way} than “{first}”. The bars add up to that.")
    )
    chart(word_shift_chart(words, first, second), "word_shift")
    download("Download word_shift.csv", "word_shift.csv", lambda: words)
