"""Cut a span of time into a readable number of periods."""

import numpy as np
import pandas as pd

_MOST_PERIODS = 120
_NUMERIC_PERIODS = 40
_DAYS_IN = {"min": 1 / 1440, "h": 1 / 24, "D": 1, "W": 7, "M": 30.4, "Y": 365.25}


def periods_of(time: pd.Series) -> pd.Series:
    """The start of each value's period: the finest calendar unit that fits, or equal stretches."""
    if time.dtype.kind == "M":
        days = (time.max() - time.min()) / pd.Timedelta(days=1)
        unit = next((u for u, length in _DAYS_IN.items() if days / length <= _MOST_PERIODS), "Y")
        return time.dt.to_period(unit).dt.start_time
    if time.nunique() <= _MOST_PERIODS:
        return time
    values = time.to_numpy(dtype=float)
    width = (values.max() - values.min()) / _NUMERIC_PERIODS
    width = np.ceil(width) if time.dtype.kind in "iu" else width
    period = np.minimum((values - values.min()) // width, _NUMERIC_PERIODS - 1)
    return pd.Series(values.min() + period * width)
