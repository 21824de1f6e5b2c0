import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy import nan

from emodyn_core.errors import EmodynError
from emodyn_core.tables import to_numbers


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1.234", "", "-2e3"], [1.234, nan, -2000]),
        (["1.234", "n/a"], [1.234, nan]),
        (["0,479", "1,000"], [0.479, 1]),
        (["6,26", "1.234", "1.234,5"], [6.26, 1234, 1234.5]),
        (["1,234", "0.5"], [1234, 0.5]),
        (["1,234", "1,234,567"], [1234, 1234567]),
        (["1 234,5", "1\u202f000", "1'000"], [1234.5, 1000, 1000]),
        ([" 2 ", "−1.5", "+3", ".5"], [2, -1.5, 3, 0.5]),
        (["０.５", "(1.5)", "2-"], [0.5, -1.5, -2]),
        (["1.000", "2.500", "0"], [1, 2.5, 0]),
        (["1", "2.000", "0.5"], [1, 2, 0.5]),
        (["0,5", "0.25"], [0.5, 0.25]),
        (["inf", "nan"], [nan, nan]),
        (["1.2.3", "1,2,3", "12 cats", "-"], [nan] * 4),
        ([1, None], [1, nan]),
        ([1, "2,5", None], [1, 2.5, nan]),
        ([], []),
    ],
)
def test_numbers_as_people_write_them(cells, expected):
    np.testing.assert_array_equal(to_numbers(pd.Series(cells)), np.array(expected), strict=False)


def test_a_comma_that_nothing_settles_is_refused():
    with pytest.raises(EmodynError, match=r"“1,234” in the column “n” could mean 1\.234 or 1234"):
        to_numbers(pd.Series(["12", "1,234"], name="n"))


def test_points_that_look_like_thousands_are_refused():
    with pytest.raises(EmodynError, match=r"“2\.000” could mean 2 or 2000"):
        to_numbers(pd.Series(["5", "2.000"]))


@settings(derandomize=True, deadline=None)
@given(st.lists(st.integers(-(10**9), 10**9)), st.sampled_from([",.", ".,", " ,", "'."]))
def test_any_grouping_and_decimal_mark(cents, marks):
    cells = [f"{cent / 100:,.2f}".translate(str.maketrans(",.", marks)) for cent in cents]
    assert to_numbers(pd.Series(cells)).tolist() == [cent / 100 for cent in cents]
