import numpy as np
import pandas as pd
import pytest

from emodyn_core import EmodynError
from emodyn_core.tables.flags import to_flags


def test_yes_no_and_missing_are_read_as_people_and_spreadsheets_write_them():
    cells = pd.Series(["1,00", " TRUE", "Ja", "0E+00", "no", "", "NA"])
    np.testing.assert_array_equal(to_flags(cells), [1, 1, 1, 0, 0, np.nan, np.nan])


def test_anything_else_is_refused_with_its_row():
    with pytest.raises(EmodynError, match="“2”, first in row 1"):
        to_flags(pd.Series(["1", "2"], name="sarcastic"))
