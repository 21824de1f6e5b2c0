import pandas as pd
import pytest

from emodyn_core import EmodynError
from emodyn_core.lengthening.labels import find_label_column, read_sentiments


@pytest.mark.parametrize(
    ("name", "cells", "expected"),
    [
        ("label", ["1", "2", "3", "4", "5", ""], [0, 0, None, 1, 1, None]),
        ("label", ["1 star", "4.0", "5/5", "3,5"], [0, 1, 1, None]),
        ("stars", ["1", "1"], [0, 0]),
        ("label", ["1", "1"], [1, 1]),
        ("label", [0, 1], [0, 1]),
        ("label", ["-1", "0", "1"], [0, None, 1]),
        ("label", [" Positive", "neg", "neutral"], [1, 0, None]),
    ],
)
def test_stars_numbers_and_words(name, cells, expected):
    assert read_sentiments(pd.Series(cells, name=name)).equals(pd.array(expected, "Int64"))


@pytest.mark.parametrize("cells", [["1", "2"], ["0", "4"], ["1", "10"], ["joy", "1"]])
def test_anything_else_is_refused(cells):
    with pytest.raises(EmodynError, match="“label” holds"):
        read_sentiments(pd.Series(cells, name="label"))


def test_the_guess_passes_over_a_column_that_is_no_sentiment():
    frame = pd.DataFrame({"label": ["joy", "fear"], "Stars": ["5", "1"]})
    assert find_label_column(frame, None) == "Stars"
    assert find_label_column(frame, "") is None
