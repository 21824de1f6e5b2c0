"""The report on annotators' agreement."""

import pandas as pd

from emodyn_core import __version__
from emodyn_core.charts.statistical import intervals, pair_map
from emodyn_core.ratings.agreement import Agreement
from emodyn_core.ratings.verdict import RELIABLE, TENTATIVE, statistic_name, verdict
from emodyn_core.reports.document import Document, Section

_CITED = {
    "alpha": ("Krippendorff’s (2004) alpha", "krippendorff2004"),
    "alpha_masi": ("alpha with the MASI distance between sets (Passonneau 2006)", "passonneau2006"),
    "fleiss_kappa": ("Fleiss’ (1971) kappa", "fleiss1971"),
    "cohen_kappa": ("Cohen’s (1960) kappa", "cohen1960"),
    "gwet_ac": ("Gwet’s (2008) AC", "gwet2008"),
    "icc_1_1": ("intraclass correlations (Shrout and Fleiss 1979)", "shrout1979"),
}


def agreement_report(result: Agreement) -> Document:
    lead, table = verdict(result), result.agreement
    figure = "undefined" if pd.isna(lead.value) else f"{lead.value:.3f}"
    alphas = table[table["statistic"] == "alpha"]
    chart = intervals(
        alphas["question"],
        alphas["value"],
        "Alpha",
        (alphas["ci_low"], alphas["ci_high"]),
        (TENTATIVE, RELIABLE),
    )
    sections = [
        Section(
            "Agreement",
            [f"{statistic_name(lead.statistic)} is {figure}. {lead.sentence}", lead.assumption],
            {"alpha": chart} if alphas["value"].notna().any() else {},
            [table.assign(statistic=table["statistic"].map(statistic_name))],
        ),
        *_annotators(result),
        Section(
            "Confused labels and disputed items",
            tables=[result.confusions.head(20), result.disputed(20)],
        ),
        Section("Exclusions", result.notes or ["No rating was left out."]),
    ]
    used = [cited for statistic, cited in _CITED.items() if (table["statistic"] == statistic).any()]
    return Document(
        "Annotator agreement",
        sections,
        _methods(result, [name for name, _ in used]),
        [key for _, key in used],
    )


def _annotators(result: Agreement) -> list[Section]:
    if result.ratings.anonymous:
        return []
    pairs = result.pairs.dropna(subset="alpha")
    first, second = pairs["annotator"], pairs["other"]
    figures = {"annotators": pair_map(first, second, pairs["alpha"], "Alpha")} if len(pairs) else {}
    return [
        Section(
            "Annotators",
            ["Alpha between each two, and with each one left out."],
            figures,
            [result.annotators],
        )
    ]


def _methods(result: Agreement, statistics: list[str]) -> str:
    measuring = result.measuring
    levels = " or ".join(dict.fromkeys(answers.scale.level for answers in result.questions))
    sentences = [
        f"We analysed {result.ratings.description}",
        f"With emodyn {__version__}, we computed percent agreement, {', '.join(statistics)}, "
        f"treating the answers as {levels}.",
        f"Cohen’s kappa and Gwet’s AC used {measuring.weights} weights."
        * (measuring.weights != "none"),
        f"The 95% intervals are percentiles of {measuring.draws:,} bootstrap samples of items "
        f"(seed {measuring.seed})." * bool(measuring.draws),
        *result.notes,
    ]
    return " ".join(filter(None, sentences))
