"""Reports on dynamics and on their checks."""

import altair as alt
import pandas as pd

from emodyn_core.charts.paper import paper_arcs
from emodyn_core.charts.statistical import intervals
from emodyn_core.dynamics.findings import chance_findings
from emodyn_core.dynamics.reliability import reliability_table
from emodyn_core.dynamics.summary import METRICS
from emodyn_core.dynamics.trust import Trust
from emodyn_core.dynamics.ued import Dynamics
from emodyn_core.reports import methods
from emodyn_core.reports.document import Document, Section
from emodyn_core.reports.references import references_of

_CAUTION = "Word counts describe text. They miss irony and context, and they don’t diagnose people."
_ARCS = "The arcs are those of the speakers with the most text{}. The table has everyone."
_ARCS_DRAWN = 3


def dynamics_report(
    result: Dynamics,
    sections: list[Section] | None = None,
    told: list[str] | None = None,
    cited: list[str] | None = None,
    left_out: pd.DataFrame | None = None,
    drawn: list[str] | None = None,
) -> Document:
    """`sections` lead the report, and `told` and `cited` add to its methods and references.

    A comparison adds whom it `left_out`, and names a speaker of each group to be `drawn`.
    """
    lexicon = result.lexicon
    credit = (
        [f"The lexicon is {lexicon.name}. {lexicon.credit}"]
        if lexicon is not None and lexicon.credit
        else []
    )
    ranges = result.speakers.filter(regex="_chance_(low|high)$").columns
    own = [
        Section(
            "Trajectories",
            [*credit, *result.warnings, _CAUTION, _ARCS.format(" in each group" * bool(drawn))],
            _arc_figures(result, drawn),
            [result.speakers.drop(columns=ranges)],
        ),
        *_checks(result),
        _exclusions(result, pd.DataFrame() if left_out is None else left_out),
        _glossary(result),
    ]
    paragraph = [
        *methods.dynamics_methods(result),
        *methods.chance_methods(result.chance),
        *[methods.INTERVALS] * (result.intervals and not result.joint),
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
        about = f"The arc’s rank correlation with “{result.ratings}”, by utterances in a bin."
        chart = intervals(
            found["bin_size"].astype(str),
            found["correlation"],
            "Correlation with the ratings",
            (found["ci_low"], found["ci_high"]),
        )
        sections.append(Section("Validation", [about], {"validation": chart}, [found]))
    others = result.lexicons if result.dynamics.lexicon else ()
    told = methods.trust_methods(result)
    return dynamics_report(result.dynamics, sections, told, references_of(others))


def _arc_figures(result: Dynamics, only: list[str] | None) -> dict[str, alt.LayerChart]:
    """The speakers with the most text, each in a figure of their own."""
    names = result.corpus.speaker_names
    most = _ARCS_DRAWN if len(result.trajectories) == 1 else 1
    drawn = [
        paper_arcs(result.corpus, paths, [arc], result.chance)
        for paths in result.trajectories
        for arc in [
            a for a in paths.by_size.tolist() if not only or names[paths.speakers[a]] in only
        ][:most]
    ]
    return {f"arc_{number}": chart for number, chart in enumerate(drawn, 1)}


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


def _exclusions(result: Dynamics, left_out: pd.DataFrame) -> Section:
    """Rows are shown with their speaker and time, by which people find them, but no text."""
    counts = {"Speakers without an arc": result.excluded, "Left out of the comparison": left_out}
    text = [f"{what}: {len(who):,}." for what, who in counts.items() if len(who)]
    text += result.corpus.set_aside_notes
    text += ["Rows count from 0, below the header."] * bool(len(result.set_aside))
    rows = result.set_aside.drop(columns=[result.corpus.layout.text], errors="ignore")
    tables = [result.excluded, left_out, rows]
    return Section("Exclusions", text or ["No speaker and no row was left out."], tables=tables)


def _glossary(result: Dynamics) -> Section:
    meanings = [pair for pair in METRICS.items() if pair[0] in result.speakers]
    return Section(
        "What the metrics mean", tables=[pd.DataFrame(meanings, columns=["metric", "meaning"])]
    )
