import pandas as pd
import pytest

from emodyn_core.errors import AmbiguousDatesError, EmodynError
from emodyn_core.tables import to_times


def times(*cells, **options):
    return to_times(pd.Series(cells, index=range(9, 9 + len(cells)), name="when"), **options)


@pytest.mark.parametrize(
    "cell",
    [
        "2024-12-31 14:05",
        "2024-12-31T14:05:00Z",
        "2024-12-31T16:05:00.000+02:00",
        " 2024-12-31 14:05:00 UTC ",
        "2024/12/31 14:05",
        "Tue Dec 31 14:05:00 +0000 2024",
        "Tue Dec 31 06:05:00 PST 2024",
        "Tue, 31 Dec 2024 15:05:00 GMT+0100",
        "1735653900",
        "1735653900.0",
        "1735653900000",
        "31.12.2024 14:05",
        "31.12.24, 14:05 Uhr",
        "31/12/2024 14:05:00",
        "12/31/24 2:05 PM",
        "12/31/24, 2:05\u202fpm",
        "31-Dec-24 14:05",
        "December 31st, 2024 at 2:05 pm",
        "31. Dezember 2024 14:05",
    ],
)
def test_one_moment_in_many_forms(cell):
    expected = pd.Series(["2024-12-31 14:05", None], dtype="datetime64[us]", name="when")
    pd.testing.assert_series_equal(times(cell, ""), expected)


def test_what_is_no_date_is_missing():
    result = times("3 Jan 2024", "2024-01-04", "now", "May", "soon", "31.02.2024", "7", "May 3")
    assert result.dropna().tolist() == [pd.Timestamp(2024, 1, 3), pd.Timestamp(2024, 1, 4)]
    assert times("soon", "").isna().all()
    assert times("", "").isna().all()


@pytest.mark.parametrize(
    ("cells", "dtype", "expected"),
    [
        (["2", "10", "1999"], "int64", [2, 10, 1999]),
        ([" 2", "3.0"], "int64", [2, 3]),
        (["1234567890123456789", ""], "Int64", [1234567890123456789]),
        (["1234567890123456789", "1", "?"], "Int64", [1234567890123456789, 1]),
        (["0,5", "2", ""], "float64", [0.5, 2]),
        (["00:01:23", "1:00:00,5", "?"], "float64", [83, 3600.5]),
        (["12:05 AM", "2:05 PM", "14:06"], "float64", [300, 50700, 50760]),
        (["0:05", "59:59", "1:00:01"], "float64", [5, 3599, 3601]),
        ([3, 1], "int64", [3, 1]),
    ],
)
def test_numbers_and_clocks(cells, dtype, expected):
    result = times(*cells)
    assert (result.dtype, result.dropna().tolist()) == (dtype, expected)
    assert result.index.equals(pd.RangeIndex(len(cells)))


def test_aware_datetimes_become_naive_utc():
    assert times(pd.Timestamp("2024-01-01 01:00+01:00"))[0] == pd.Timestamp(2024, 1, 1)


def test_day_and_month_are_settled_by_the_column_or_the_user():
    first_of_february, second_of_january = pd.Timestamp(2024, 2, 1), pd.Timestamp(2024, 1, 2)
    assert times("01/02/2024", "13/02/2024")[0] == first_of_february
    assert times("01/02/2024", "01/13/2024")[0] == second_of_january
    assert times("01.02.2024")[0] == first_of_february
    assert times("01/02/2024", day_first=True)[0] == first_of_february
    assert times("01/02/2024", day_first=False)[0] == second_of_january
    with pytest.raises(AmbiguousDatesError, match="“01/02/2024” in the column “when”"):
        times("01/01/2024", "01/02/2024")
    with pytest.raises(EmodynError, match="one way"):
        times("13/01/2024", "01/13/2024")


def test_a_date_that_contradicts_the_users_choice_is_missing():
    assert times("13/01/2024", "01/02/2024", day_first=False).isna().tolist() == [True, False]
