"""The one figure that fits the data, and what it means in plain words."""

from dataclasses import dataclass

import pandas as pd

from emodyn_core.ratings.agreement import Agreement
from emodyn_core.ratings.questions import ALL, PER_LABEL, skew

STATISTICS = {
    "percent_agreement": "Percent agreement",
    "alpha": "Krippendorff’s alpha",
    "alpha_masi": "Krippendorff’s alpha (MASI)",
    "fleiss_kappa": "Fleiss’ kappa",
    "cohen_kappa": "Cohen’s kappa",
    "gwet_ac": "Gwet’s AC",
    "icc_1_1": "ICC(1,1): one rating, raters differ by item",
    "icc_1_k": "ICC(1,k): the mean rating, raters differ by item",
    "icc_2_1": "ICC(2,1): one rating, absolute agreement",
    "icc_2_k": "ICC(2,k): the mean rating, absolute agreement",
    "icc_3_1": "ICC(3,1): one rating, consistency",
    "icc_3_k": "ICC(3,k): the mean rating, consistency",
}
LEVELS = {
    "nominal": "labels with no order, so every disagreement counts the same",
    "ordinal": "ranked answers, so a near miss counts less than a far one",
    "interval": "numbers with equal steps, so a disagreement counts by its size",
    "ratio": "amounts with a true zero, so a disagreement counts by its proportion",
}
# Krippendorff's (2004) rule of thumb.
RELIABLE, TENTATIVE = 0.8, 0.667


@dataclass(frozen=True)
class Verdict:
    question: str
    statistic: str
    value: float
    low: float
    high: float
    percent_agreement: float
    sentence: str
    assumption: str


def statistic_name(statistic: str) -> str:
    return STATISTICS.get(statistic) or f"Fleiss’ kappa for “{statistic.removeprefix(PER_LABEL)}”"


def verdict(result: Agreement) -> Verdict:
    """MASI alpha for sets of emotions. Otherwise alpha at the answers' level."""
    answers, table = result.overall, result.agreement
    rows = table[table["question"] == answers.name].drop_duplicates("statistic", keep="last")
    rows = rows.set_index("statistic")
    of_sets = (
        answers.name == ALL and "alpha_masi" in rows.index and answers.scale.level == "nominal"
    )
    statistic = "alpha_masi" if of_sets else "alpha"
    value, low, high, note = rows.loc[statistic, ["value", "ci_low", "ci_high", "note"]]
    assumption = (
        "Measured on sets of emotions, at the nominal level: sets that overlap get partial credit. "
        "Percent agreement counts each emotion’s yes or no apart."
        if of_sets
        else f"Measured at the {answers.scale.level} level: {LEVELS[answers.scale.level]}."
    )
    if result.pooled is not None and not of_sets:
        assumption += " The answers to all questions or emotions are pooled."
    sentence = note if pd.isna(value) else _meaning(value, low, high)
    if not pd.isna(value) and not of_sets:
        sentence = f"{sentence} {skew(answers)}".strip()
    if result.pooled is None and len(result.questions) > 1:
        sentence = f"On “{answers.name}”: {sentence}"
    percent = rows.loc["percent_agreement", "value"]
    return Verdict(answers.name, statistic, value, low, high, percent, sentence, assumption)


def _meaning(value: float, low: float, high: float) -> str:
    if value <= 0:
        return "The annotators agree no more than chance would."
    standing = f"The annotators get {value:.0%} of the way from chance to perfect agreement."
    if value >= RELIABLE:
        judgement = "That is usually taken as reliable (0.8 or more)."
    elif value >= TENTATIVE:
        judgement = "That allows tentative conclusions; 0.8 is usually asked for."
    else:
        judgement = "That is below the 0.667 usually asked for, so don’t rely on single ratings."
    unsure = any(low < threshold < high for threshold in (RELIABLE, TENTATIVE))
    return f"{standing} {judgement}" + " More items could change that verdict." * unsure
