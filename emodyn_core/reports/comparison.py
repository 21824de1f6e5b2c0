"""The report on a comparison."""

from emodyn_core.charts import findings as charts
from emodyn_core.dynamics.compare import Comparison
from emodyn_core.dynamics.findings import comparison_findings
from emodyn_core.reports.document import Document, Section
from emodyn_core.reports.dynamics import dynamics_report
from emodyn_core.reports.methods import comparison_methods

_DETAILS = ["statistic", "df", "effect_low", "effect_high"]
_MANY_TESTS = (
    "The second table tests every metric. No p-value is corrected across metrics, so among "
    "so many, one below .05 often arises by chance."
)
_CAPTIONS = {
    "distributions": "A dot is a speaker. The bar spans the middle half; the line is the median.",
    "effects": "The difference in standard deviations, with its 95% interval.",
}


def comparison_report(result: Comparison) -> Document:
    parts = (_differences, _word_shift, _over_time, _emotions)
    sections = [section for part in parts if (section := part(result))]
    cited = ["welch1947", "holm1979", "bonett2008"] * bool(result.grouping)
    cited += ["dodds2011"] * bool(len(result.word_shift))
    methods = comparison_methods(result)
    if result.grouping is None:
        return dynamics_report(result.dynamics, sections, methods, cited)
    wordiest = result.speakers.groupby("group")["lexicon_words"].idxmax()
    names = result.speaker_names
    drawn = [names[row] for row in wordiest]
    return dynamics_report(result.dynamics, sections, methods, cited, result.excluded, drawn)


def _differences(result: Comparison) -> Section | None:
    if result.grouping is None:
        return None
    metric, tests, figures = result.metric, result.tests, {}
    if result.speakers[metric].notna().any():
        title = metric.replace("_", " ").capitalize()
        figures["distributions"] = charts.distributions(
            result.speakers, metric, title, result.speaker_names, result.present
        )
    if tests[is_leading := tests["metric"] == metric]["effect_size"].notna().any():
        figures["effects"] = charts.effects_chart(tests[is_leading])
    is_corrected = not tests["p"].equals(tests["p_corrected"])
    hidden = [*_DETAILS, *["p_corrected"] * (not is_corrected)]
    tables = [
        result.groups[result.groups["metric"] == metric],
        tests.iloc[(~is_leading).argsort(kind="stable")].drop(columns=hidden),
    ]
    title = f"Comparison by {result.grouping.title}"
    return Section(title, [*comparison_findings(result), _MANY_TESTS], figures, tables, _CAPTIONS)


def _word_shift(result: Comparison) -> Section | None:
    if (words := result.word_shift).empty:
        return None
    first, second = result.present[:2]
    total = words["contribution"].sum()
    about = f"The contributions add up to the difference in the mean, {total:.3g}."
    chart = charts.word_shift_chart(words, first, second)
    return Section("Word shift", [about], {"word_shift": chart})


def _over_time(result: Comparison) -> Section | None:
    if result.dynamics.joint or result.group_arcs.empty:
        return None
    title = result.dynamics.dimensions[0].capitalize()
    chart = charts.group_arcs_chart(result.group_arcs, title, result.time_title)
    return Section("Over time", [charts.about_group_arcs(result.group_arcs)], {"group_arcs": chart})


def _emotions(result: Comparison) -> Section | None:
    if result.density.empty and result.granularity.empty:
        return None
    time = result.dynamics.corpus.layout.time or "Row"
    figures = {"density": charts.density_chart(result.density, time)} if len(result.density) else {}
    about = "Granularity is the negated mean rank correlation between a speaker’s emotion arcs."
    return Section("Emotions", [about], figures, [result.granularity])
