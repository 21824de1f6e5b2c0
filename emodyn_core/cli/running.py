"""What the analysing commands share: run and write."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import click

from emodyn_core.cli import options

OUTPUT_FLAGS = ("out", "report", "figures")


def analyse(command: str, flags: dict[str, Any]) -> None:
    from emodyn_core.analyses import ON_RATINGS, function_of, read_input

    files, keywords = options.require_files(flags["files"]), keywords_in(flags)
    if command not in ON_RATINGS:
        keywords = options.with_lexicon(keywords)
    if flags.get("scheduler") is not None:
        return on_cluster(command, flags, keywords)
    frame = read_input(command, files, flags["encoding"])
    return write(function_of(command)(frame, **keywords), flags, frame.attrs["notes"])


def keywords_in(flags: Mapping[str, Any]) -> dict[str, Any]:
    """The flags that the user typed for the analysis itself."""
    others = (*OUTPUT_FLAGS, "files", "encoding", "scheduler")
    return {name: value for name, value in options.given(flags).items() if name not in others}


def on_cluster(command: str, flags: Mapping[str, Any], keywords: Mapping[str, Any]) -> None:
    from emodyn_core.cluster.running import run

    if flags.get("report") or flags.get("figures"):
        raise click.UsageError("--scheduler writes tables only. Leave out --report and --figures.")
    out, files = flags["out"] or Path("out"), options.require_files(flags["files"])
    where = {name: flags[name] for name in ("scheduler", "encoding")}
    results = run(command, files, out=out, **where, **keywords)
    names = [f"{name}.parquet" for name in results.tables]
    options.tell(out, names, results.notes, results.summary)


def write(result: Any, flags: Mapping[str, Any], input_notes: Sequence[str] = ()) -> None:
    from emodyn_core.cli.accounts import account_of
    from emodyn_core.dynamics.settings import settings_yaml

    settings = settings_yaml(result, flags["files"], flags["encoding"])
    files = {**result.files, "settings.yaml": settings, **reported(result, flags)}
    notes, summary = account_of(result)
    options.finish(flags["out"], files, [*input_notes, *notes], summary)


def reported(result: Any, flags: Mapping[str, Any]) -> dict[str, Any]:
    """The report and the figures, where they were asked for."""
    if not (flags.get("report") or flags.get("figures")):
        return {}
    from emodyn_core.analyses import recipe_of
    from emodyn_core.reports.building import report

    document = report(result)
    files: dict[str, Any] = document.figure_files(flags["figures"]) if flags["figures"] else {}
    if flags["report"]:
        files["report.html"] = document.html(recipe_of(result, flags["files"], flags["encoding"]))
    return files
