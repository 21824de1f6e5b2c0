"""The definitions in docs/dynamics.md as plain loops, sharing nothing with the product."""

import math
from itertools import groupby, pairwise
from statistics import fmean, pstdev, stdev

import numpy as np
from scipy import stats


def arc(scores, window):
    return [fmean(scores[i : i + window]) for i in range(len(scores) - window + 1)]


def band_offsets(values, base, level):
    reach = stats.t.ppf((1 + level) / 2, len(base) - 1) * pstdev(base)
    low, high = fmean(base) - reach, fmean(base) + reach
    return [v - high if v > high else v - low if v < low else 0 for v in values], low, high


def ellipse_distances(points, base, level):
    """Search the outline for the nearest point, on ever finer grids."""
    centre, covariance = np.mean(base, axis=0), np.cov(np.transpose(base))
    shape = np.linalg.cholesky(covariance * stats.chi2.ppf(level, 2))

    def distance(point):
        if np.linalg.norm(np.linalg.solve(shape, point - centre)) <= 1:
            return 0
        best, width = 0, np.pi
        for _ in range(4):
            turns = np.linspace(best - width, best + width, 1001)
            gaps = np.linalg.norm(
                (shape @ [np.cos(turns), np.sin(turns)]).T + centre - point, axis=1
            )
            best, width = turns[gaps.argmin()], width / 250
        return gaps.min()

    return [distance(point) for point in points]


def displacements(offsets):
    found, start = [], 0
    for sign, run in groupby(offsets, np.sign):
        sizes = [abs(offset) for offset in run]
        if sign:
            rise = next(i for i, size in enumerate(sizes) if size >= max(sizes) - 1e-9)
            found.append(
                {
                    "side": "high" if sign > 0 else "low",
                    "start": start,
                    "length": len(sizes),
                    "peak": max(sizes),
                    "rise": rise,
                    "recovery": len(sizes) - 1 - rise,
                    "rise_cut": start == 0,
                    "recovery_cut": start + len(sizes) == len(offsets),
                }
            )
        start += len(sizes)
    return found


def divide(top, bottom):
    return top / bottom if bottom else math.nan


def average(values):
    return divide(sum(values), len(values))


def displacement_metrics(offsets, min_length, ted, sides):
    found = displacements(offsets)
    long = [d for d in found if d["length"] >= min_length]
    lengths = [d["length"] for d in long]
    metrics = {"peak_distance": average([d["peak"] for d in long])}
    metrics["displacement_length"] = average(lengths)
    if ted:
        metrics["peak_distance"] = sum(d["peak"] * d["length"] for d in found) / len(offsets)
        metrics["displacement_length"] = divide(sum(n * n for n in lengths), sum(lengths))
    for side in sides:
        counted = [d for d in (found if ted else long) if side in ("", d["side"] + "_")]
        metrics[f"{side}displacements"] = len(counted)
        for phase in ("rise", "recovery"):
            rated = [d for d in counted if d["length"] >= min_length and d[phase]]
            metrics[f"{side}{phase}_rate"] = (
                divide(sum(d["peak"] for d in rated), sum(d[phase] for d in rated))
                if ted
                else average([d["peak"] / d[phase] for d in rated if not d[f"{phase}_cut"]])
            )
    return metrics


def speaker(utterances, window, level, min_length, home_base, convention):
    """One speaker's metrics. An utterance is a list of scores, and a score has one or two axes."""
    scores = [score for utterance in utterances for score in utterance]
    owner = [i for i, utterance in enumerate(utterances) for _ in utterance][window - 1 :]
    axes = [arc(axis, window) for axis in zip(*scores, strict=True)]
    early = sorted(set(owner))
    if home_base == "first":
        early = early[: max(5, math.ceil(len(early) / 10))]
    points = np.transpose(axes)
    base = points[[i in early for i in owner]]
    metrics = {
        "lexicon_words": len(scores),
        "steps": len(points),
        "variability": fmean(stdev(axis) for axis in axes),
        "rmssd": fmean(math.sqrt(fmean((a - b) ** 2 for a, b in pairwise(x))) for x in axes),
    }
    if len(axes) == 1:
        offsets, low, high = band_offsets(axes[0], base[:, 0].tolist(), level)
        metrics |= {"mean": fmean(axes[0]), "home_low": low, "home_high": high}
    else:
        offsets = ellipse_distances(points, base, level)
    sides = ["", "low_", "high_"] if len(axes) == 1 else [""]
    metrics["home_share"] = offsets.count(0) / len(offsets)
    return metrics | displacement_metrics(offsets, min_length, convention == "ted", sides)
