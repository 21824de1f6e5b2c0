"""The definitions as plain loops. A unit is a list of the answers that it got."""

from itertools import permutations

import numpy as np


def units_of(matrix):
    return [[x for x in column if not np.isnan(x)] for column in np.transpose(matrix)]


def alpha(units, distance):
    units = [unit for unit in units if len(unit) > 1]
    values = [value for unit in units for value in unit]
    observed = sum(distance(*pair) / (len(u) - 1) for u in units for pair in permutations(u, 2))
    expected = sum(distance(*pair) for pair in permutations(values, 2)) / (len(values) - 1)
    return 1 - observed / expected


def masi(a, b):
    if a == b:
        return 0
    return 1 - len(a & b) / len(a | b) * (2 / 3 if a < b or b < a else 1 / 3)


def observed_agreement(units, weight=lambda a, b: a == b):
    return np.mean([np.mean([weight(*p) for p in permutations(u, 2)]) for u in units if len(u) > 1])


def shares(units, points):
    return np.array([np.mean([u.count(point) / len(u) for u in units if u]) for point in points])


def fleiss(units, points):
    chance = (shares(units, points) ** 2).sum()
    return (observed_agreement(units) - chance) / (1 - chance)


def gwet(units, points, weights):
    def weight(a, b):
        apart = abs(a - b) / (max(points) - min(points))
        return {"none": a == b, "linear": 1 - apart, "quadratic": 1 - apart**2}[weights]

    share, q = shares(units, points), len(points)
    total = sum(weight(a, b) for a in points for b in points)
    chance = total / (q * (q - 1)) * (share * (1 - share)).sum()
    return (observed_agreement(units, weight) - chance) / (1 - chance)


def iccs(matrix):
    """Shrout and Fleiss's six, from a full table of annotators × items."""
    k, n = matrix.shape
    items, judges, mean = matrix.mean(axis=0), matrix.mean(axis=1)[:, None], matrix.mean()
    bms, jms = k * items.var(ddof=1), n * judges.var(ddof=1)
    wms = ((matrix - items) ** 2).sum() / (n * (k - 1))
    ems = ((matrix - items - judges + mean) ** 2).sum() / ((n - 1) * (k - 1))
    return {
        "icc_1_1": (bms - wms) / (bms + (k - 1) * wms),
        "icc_1_k": (bms - wms) / bms,
        "icc_2_1": (bms - ems) / (bms + (k - 1) * ems + k * (jms - ems) / n),
        "icc_2_k": (bms - ems) / (bms + (jms - ems) / n),
        "icc_3_1": (bms - ems) / (bms + (k - 1) * ems),
        "icc_3_k": (bms - ems) / bms,
    }
