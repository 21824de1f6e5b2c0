import numpy as np
import pandas as pd
import pytest

from emodyn_core.errors import EmodynError
from emodyn_core.tables import as_text, find_column


def test_an_exact_name_wins_over_a_loose_one():
    frame = pd.DataFrame(columns=["Text", "text", " Speaker "])
    assert find_column(frame, "text") == "text"
    assert find_column(frame, "SPEAKER") == " Speaker "
    with pytest.raises(EmodynError, match="could mean"):
        find_column(frame, "TEXT")
    with pytest.raises(EmodynError, match=r"no column “time”.*“Text”, “text”"):
        find_column(frame, "time")


@pytest.mark.parametrize(
    ("values", "dtype", "expected"),
    [
        (["a", None], "str", ["a", ""]),
        (["a", None], "string[python]", ["a", ""]),
        (["a", None], "category", ["a", ""]),
        ([1, None], "category", ["1", ""]),
        ([1.0, 0.25, np.nan], float, ["1", "0.25", ""]),
        ([np.nan], float, [""]),
        ([2**62 + 1, None], "Int64", ["4611686018427387905", ""]),
        ([True, None], "boolean", ["True", ""]),
        ([1, "b", None, 2.0, ["x"]], object, ["1", "b", "", "2", '["x"]']),
        (["2024-01-03 14:05", None], "datetime64[s]", ["2024-01-03T14:05:00", ""]),
    ],
)
def test_any_dtype_becomes_text(values, dtype, expected):
    index = range(5, 5 + len(values))
    text = as_text(pd.Series(values, index, dtype, "a"))
    pd.testing.assert_series_equal(text, pd.Series(expected, index, "str", "a"))


def test_text_is_not_copied():
    text = pd.Series(["a", ""])
    assert as_text(text) is text
