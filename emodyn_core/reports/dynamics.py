"""Reports on dynamics, on their checks, and on comparisons."""

import numpy as np
import pandas as pd

from emodyn_core.charts import findings as charts
from emodyn_core.charts.statistical import intervals
from emodyn_core.dynamics.compare import Comparison
from emodyn_core.dynamics.findings import chance_findings, comparison_findings
from emodyn_core.dynamics.reliability import reliability_table
from emodyn_core.dynamics.trust import Trust
from emodyn_core.dynamics.ued import Dynamics
from emodyn_core.reports import methods
from emodyn_core.reports.document import Document, Section
from emodyn_core.reports.references import references_of

_CAUTION = "Word counts describe text. They miss irony and context, and they don’t diagnose people."
_ARCS_DRAWN = 3


def dynamics_report(
    result: Dynamics,
    sections: list[Section] | None = None,
    told: list[str] | None = None,
    cited: list[str] | None = None,
) -> Document:
    """`sections` lead the report, and `told` and `cited` add to its methods and references."""
    lexicon = result.lexicon
    credit = [lexicon.credit] if lexicon is not None and lexicon.credit else []
    own = [
        Section(
            "Trajectories",
            [*credit, *result.warnings, _CAUTION],
            _arc_figures(result),
            [result.speakers],
        ),
        *_checks(result),
        Section(
            "Exclusions",
            _exclusions(result),
            tables=[result.excluded, result.set_aside[["row", "reason"]]],
        ),
    ]
    paragraph = [
        *methods.dynamics_methods(result),
        *methods.chance_methods(result.chance),
        *(told or ()),
    ]
    ted = ["vishnubhotla2022"] * (result.method.convention == "ted")
    references = ["hipson2021", *ted, *references_of([lexicon]), *(cited or ())]
    return Document(
        f"Emotion dynamics: {', '.join(result.dimensions)}",
        [*(sections or ()), *own],
        " ".join(paragraph),
        references,
    )


def trust_report(result: Trust) -> Document:
    about = (
        "Each metric’s median under other settings, and how well they keep the ranking of speakers."
    )
    sections = [Section("Sensitivity", [about], tables=[result.sensitivity])]
    if len(found := result.validation):
        about = f"The rank correlation between the arc and the ratings in “{result.ratings}”, by bin size."
        chart = intervals(
            found["bin_size"].astype(str),
            found["correlation"],
            "Correlation with the ratings",
            (found["ci_low"], found["ci_high"]),
        )
        sections.append(Section("Validation", [about], {"validation": chart}, [found]))
    told = [
        "Intervals for a speaker’s mean and variability come from blocks of their text."
    ] * result.dynamics.intervals
    return dynamics_report(result.dynamics, sections, told, references_of(result.lexicons))


def comparison_report(result: Comparison) -> Document:
    sections, cited, dynamics = [], [], result.dynamics
    time = dynamics.corpus.layout.time or "Share of the way through"
    if result.grouping is not None:
        title = result.metric.replace("_", " ").capitalize()
        figures = (
            {
                "distributions": charts.distributions(
                    result.speakers, result.metric, title, result.speaker_names
                )
            }
            if len(result.speakers)
            else {}
        )
        leading = result.groups[result.groups["metric"] == result.metric]
        sections.append(
            Section(
                f"Comparison by {result.grouping.title}",
                comparison_findings(result),
                figures,
                [leading, result.tests, result.excluded],
            )
        )
        cited += ["welch1947", "holm1979", "bonett2008"]
        if len(words := result.word_shift):
            about = f"The contributions add up to the difference in the mean, {words['contribution'].sum():.3g}."
            sections.append(
                Section(
                    "Word shift",
                    [about],
                    {"word_shift": charts.word_shift_chart(words, *result.present[:2])},
                )
            )
            cited.append("dodds2011")
    if not dynamics.joint and len(result.group_arcs):
        about = (
            "The mean of the speakers’ means. A period with three speakers or more has a 95% band."
        )
        time_title = "Share of the way through" if result.contrast.period == "narrative" else time
        chart = charts.group_arcs_chart(
            result.group_arcs, dynamics.dimensions[0].capitalize(), time_title
        )
        sections.append(Section("Over time", [about], {"group_arcs": chart}))
    if len(result.density):
        sections.append(
            Section(
                "Emotions",
                [],
                {
                    "density": charts.density_chart(
                        result.density, dynamics.corpus.layout.time or "Row"
                    )
                },
                [result.granularity],
            )
        )
    return dynamics_report(dynamics, sections, methods.comparison_methods(result), cited)


def _arc_figures(result: Dynamics) -> dict:
    """The speakers with the most text."""
    return {
        f"arcs_{number}": charts.paper_arcs(
            result.corpus,
            paths,
            np.argsort(-paths.arcs.speakers.lengths, kind="stable")[:_ARCS_DRAWN].tolist(),
        )
        for number, paths in enumerate(result.trajectories, 1)
        if len(paths.speakers)
    }


def _checks(result: Dynamics) -> list[Section]:
    about = (
        "Rank correlations across speakers: between the halves of their text, and with its length."
    )
    tables = [
        reliability_table(paths).assign(dimension=paths.series.name)
        for paths in result.trajectories
    ]
    sections = [Section("Which metrics can be trusted", [about], tables=[pd.concat(tables)])]
    if result.chance.shuffles:
        about = (
            "“Above chance” is the share of speakers with p < .05. Chance alone gives about 0.05."
        )
        tables = [
            chance_findings(rows).assign(dimension=name)
            for name, rows in result.speakers.groupby("dimension", sort=False)
        ]
        sections.append(Section("Against chance", [about], tables=tables))
    return sections


def _exclusions(result: Dynamics) -> list[str]:
    speakers = [f"Speakers without an arc: {len(result.excluded):,}."] * bool(len(result.excluded))
    return [*speakers, *result.corpus.notes] or ["No speaker and no row was left out."]
