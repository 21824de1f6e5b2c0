"""What a command says about its result: some notes, and a closing summary."""

from typing import Any

from emodyn_core.analyses import command_of

Account = tuple[list[str], str]


def account_of(result: Any) -> Account:
    tellers = {"coverage": _coverage, "agreement": _agreement, "vote": _vote}
    return tellers.get(command_of(result), _dynamics)(result)


def _dynamics(result: Any) -> Account:
    layout = getattr(result, "dynamics", result).corpus.layout
    return [layout.described, *result.notes], result.summary


def _coverage(result: Any) -> Account:
    from emodyn_core.lexicons.coverage import coverage_summary

    summary = coverage_summary(result.lexicon, result.overall.iloc[0])
    return [result.corpus.layout.described, *result.notes], summary


def _agreement(result: Any) -> Account:
    from emodyn_core.ratings.verdict import STATISTICS, verdict

    lead = verdict(result)
    figures = {
        "percent_agreement": f"{lead.percent_agreement:.1%}",
        lead.statistic: f"{lead.value:.3f}",
    }
    summary = [f"{STATISTICS[name]} is {n}." for name, n in figures.items() if "nan" not in n]
    notes = [*result.ratings.understood, *result.notes, lead.assumption]
    return notes, " ".join([*summary, lead.sentence])


def _vote(result: Any) -> Account:
    counts = ", ".join(f"{n:,} {name.replace('_', ' ')}" for name, n in result.counts.items())
    return [*result.ratings.understood, *result.notes], f"{counts}."
