"""Results in plain sentences."""

from typing import TYPE_CHECKING

import pandas as pd

from emodyn_core.dynamics.group_tests import ANOVA, ENOUGH_SPEAKERS
from emodyn_core.dynamics.reliability import FEWEST_SPEAKERS
from emodyn_core.intervals import correlation

if TYPE_CHECKING:
    from emodyn_core.dynamics.compare import Comparison

_LENGTH_MATTERS = 0.4


def comparison_findings(result: "Comparison") -> list[str]:
    """What the leading metric shows, and what could mislead."""
    tests, name = result.tests_of(result.metric), result.metric.replace("_", " ")
    name += f" {result.dynamics.dimensions[0]}" * (name == "mean")
    tests = tests.dropna(subset="p")
    pairs = tests[tests["test"] != ANOVA]
    if pairs.empty:
        needs = "two speakers in each of two groups, whose values vary"
        return [f"No test of {name} is possible: it needs {needs}."]
    sentences = [_overall(p, name) for p in tests["p"][tests["test"] == ANOVA]]
    shown = pairs if len(result.present) == 2 else pairs.nsmallest(1, "p")
    lead = "Of all pairs, this is the clearest. " * (len(result.present) > 2)
    sentences += [lead + _pair(row, name, len(pairs) > 1) for _, row in shown.iterrows()]
    if shown[["first_speakers", "second_speakers"]].min(axis=None) < ENOUGH_SPEAKERS:
        sentences.append(f"With under {ENOUGH_SPEAKERS} speakers on a side, a test is only rough.")
    return sentences + _about_length(result, name)


def chance_findings(speakers: pd.DataFrame) -> pd.DataFrame:
    """For each tested metric, how it stands against chance across the speakers."""
    rows = [
        (
            metric,
            speakers[column].count(),
            speakers[metric].dropna().median(),
            speakers[f"{metric}_chance"].dropna().median(),
            (speakers[column].dropna() < 0.05).mean(),
        )
        for column in speakers.columns
        if f"{(metric := column.removesuffix('_p'))}_chance" in speakers and metric != column
    ]
    return pd.DataFrame(rows, columns=["metric", "speakers", "median", "by_chance", "above_chance"])


def p_value(p: float) -> str:
    return "p < .001" if p < 0.001 else f"p = {p:.3f}".replace("0.", ".")


def _overall(p: float, name: str) -> str:
    finding = "differ" if p < 0.05 else "do not clearly differ"
    return f"The groups {finding} in {name} (Welch’s ANOVA, {p_value(p)})."


def _about_length(result: "Comparison", name: str) -> list[str]:
    if result.length:
        return [f"Each speaker’s text was cut to {result.length:,} scores."]
    link = correlation(result.speakers[result.metric], result.speakers["lexicon_words"])
    warning = (
        f"Here {name} follows text length (ρ = {link.r:.2f}). "
        "Hold the length equal before relying on this."
    )
    return [warning] if link.n >= FEWEST_SPEAKERS and abs(link.r) >= _LENGTH_MATTERS else []


def _pair(row: pd.Series, name: str, is_corrected: bool) -> str:
    is_paired = row["test"] == "paired"
    who = (
        f"the {row['first_speakers']:.0f} speakers in both"
        if is_paired
        else f"{row['second_speakers']:.0f} and {row['first_speakers']:.0f} speakers"
    )
    p = row["p_corrected"]
    way = "higher" if row["difference"] > 0 else "lower"
    finding = f"is {way} in {name} than" if p < 0.05 else f"does not clearly differ in {name} from"
    return (
        f"“{row['second']}” {finding} “{row['first']}”: a difference of {row['difference']:.3g} "
        f"(95% interval {row['ci_low']:.3g} to {row['ci_high']:.3g}), or {row['effect_size']:.2f} "
        f"standard deviations; {'paired' if is_paired else 'Welch’s'} test on {who}, "
        f"{'corrected ' * is_corrected}{p_value(p)}."
    )
