"""The flags and the closing report that commands share."""

import glob
import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from emodyn_core.cli.status import say

if TYPE_CHECKING:
    import pandas as pd

Decorator = Callable[[Any], Any]


def bundle(*decorators: Decorator) -> Decorator:
    def apply(command: Any) -> Any:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def choice(flag: str, choices: str, description: str, **more: Any) -> Decorator:
    return click.option(flag, type=click.Choice(choices.split()), help=description, **more)


def several(flag: str, metavar: str, description: str) -> Decorator:
    return click.option(flag, multiple=True, metavar=f"{metavar}…", help=description)


class Command(click.Command):
    """Lets a flag marked … take several values in a row, as in `--speaker novel speaker`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        greedy = {p.opts[0] for p in self.params if p.metavar and p.metavar.endswith("…")}
        spelt_out: list[str] = []
        flag, has_value = "", False
        for arg in args:
            if arg.startswith("-"):
                flag, has_value = arg, False
            else:
                if flag in greedy and has_value and not _is_input(arg):
                    spelt_out.append(flag)
                has_value = True
            spelt_out.append(arg)
        return super().parse_args(ctx, spelt_out)


def _is_input(argument: str) -> bool:
    """A file, or a folder or glob that is written as a path. A bare name may be a column's."""
    is_path = any(mark in argument for mark in ("/", os.sep, "*"))
    return Path(argument).is_file() or (is_path and any(glob.iglob(argument)))  # noqa: PTH207


def given(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options that the user typed. The rest keep the library's defaults."""
    source = click.get_current_context().get_parameter_source
    return {k: v for k, v in options.items() if source(k) is not ParameterSource.DEFAULT}


def _keep_apart(context: click.Context, _: click.Parameter, folder: Path | None) -> Path | None:
    from emodyn_core.tables.files import writing_to

    context.with_resource(writing_to(folder or Path("out")))
    return folder


def _use_workspace(_: click.Context, __: click.Parameter, folder: Path | None) -> None:
    if folder is not None:
        os.environ["EMODYN_WORKSPACE"] = str(folder.expanduser().resolve())


workspace = click.option(
    "--workspace",
    type=click.Path(file_okay=False, path_type=Path),
    callback=_use_workspace,
    expose_value=False,
    help="The folder for uploads, settings and studies. Default: your user data folder.",
)
encoding = click.option("--encoding", help="For a file that is not UTF-8, UTF-16 or Windows-1252.")
out = click.option(
    "--out",
    type=click.Path(path_type=Path),
    callback=_keep_apart,
    help="For results. Default: out.",
)
files = bundle(click.argument("files", nargs=-1, type=click.Path(path_type=Path)), encoding, out)
scheduler = click.option(
    "--scheduler",
    metavar="ADDRESS|local",
    help="Run on Dask, and write Parquet. For very much text.",
)

roles = bundle(
    click.option("--text", metavar="COLUMN", help="The text. Columns left out are guessed."),
    several("--speaker", "COLUMN", 'Who speaks. "" if the file has no such column.'),
    click.option("--time", metavar="COLUMN", help='A number or a date. "" keeps file order.'),
    click.option("--day-first/--month-first", default=None, help="How to read 01/02/2024."),
)
corpus = bundle(
    roles,
    choice("--drop", "duplicates retweets links", "Set such rows aside.", multiple=True),
    click.option("--leave-out", metavar="COLUMN", help="Set aside the rows where this is 1."),
    click.option(
        "--alias", type=(str, str), multiple=True, metavar="ALIAS NAME", help="Merge two speakers."
    ),
)

lexicon = bundle(
    click.option("--lexicon", metavar="NAME|FILE", help="vader (default), starter or a file."),
    click.option("--language", help="A translation in one of NRC’s zips, such as German."),
    several("--dimension", "NAME", "Default: valence, or else all of the lexicon’s."),
    choice("--tokens", "words whitespace", "Use whitespace for text that is already tokenised."),
    click.option("--stopwords", metavar="default|german|none|FILE", help="Words to drop."),
    several("--exclude", "WORD", "Further words to drop, such as one that misleads here."),
    click.option("--drop-neutral", is_flag=True, help="The same as --part polar."),
    choice("--part", "whole polar low high", "The part of the lexicon to use."),
    choice("--unknown", "skip neutral", "What to do with words that the lexicon lacks."),
    click.option("--scale", type=(float, float), metavar="LOW HIGH", help="The lexicon’s scale."),
    click.option("--skip-negated", is_flag=True, help="Skip the words that follow a negator."),
)

dynamics = bundle(
    corpus,
    several("--score", "COLUMN", "Scores that the file already has, in place of a lexicon."),
    lexicon,
    click.option("--joint", is_flag=True, help="Follow two dimensions together."),
    click.option("--window", type=int, help="Scores in each step of the arc. Default: 20."),
    click.option("--level", type=float, help="The home base’s coverage. Default: 0.68."),
    click.option("--min-words", type=int, help="Scores that a speaker needs. Default: 50."),
    click.option("--min-length", type=int, help="Steps that a displacement needs. Default: 3."),
    choice("--home-base", "all first", "From all steps, or the first tenth of utterances."),
    choice("--convention", "standard ted", "ted averages as the TED library does."),
)

chance = bundle(
    click.option("--shuffles", type=int, help="Add each metric’s chance baseline and p-value."),
    choice("--shuffle", "words utterances", "What to shuffle. Default: words."),
    click.option("--seed", type=int, help="For the shuffles. Default: 0."),
    click.option("--intervals/--no-intervals", help="For each speaker’s mean and variability."),
)

report = bundle(
    click.option("--report", is_flag=True, help="Also write report.html."),
    choice("--figures", "svg pdf png", "Also write the report’s figures in this format."),
)

ratings = bundle(
    several("--item", "COLUMN", "What was rated. Columns left out are guessed."),
    click.option("--annotator", metavar="COLUMN", help='Who rated it. "" if that is unknown.'),
    several("--label", "COLUMN", "The answers: a column per question, or per annotator."),
    click.option("--text", metavar="COLUMN", help="The rated text."),
    click.option("--question", metavar="COLUMN", help="Names each row’s emotion or question."),
    choice("--shape", "rows columns", "Whether each annotator has rows or a column."),
    click.option("--separator", help='Between several labels in a cell; or list, rows or "".'),
    choice("--empty", "missing none", "Whether a cell of no labels is a gap or no emotion."),
    click.option("--multi-label/--one-label", default=None, help="Whether columns are emotions."),
)


def with_lexicon(keywords: dict[str, Any]) -> dict[str, Any]:
    """Load the lexicon, in the language that was asked for."""
    from emodyn_core.lexicons.loading import load_lexicon

    language = keywords.pop("language", None)
    return keywords | {"lexicon": load_lexicon(keywords.get("lexicon", "vader"), language=language)}


def require_files(paths: Iterable[Path]) -> list[Path]:
    if not (listed := list(paths)):
        raise click.UsageError("Name the file to read.")
    return listed


def read(paths: Iterable[Path], encoding: str | None) -> "pd.DataFrame":
    from emodyn_core.tables import read_table

    return read_table(require_files(paths), encoding=encoding)


def finish(
    out: Path | None, results: Mapping[str, Any], notes: Iterable[str], summary: str
) -> None:
    """Write all the results or none, and say what happened."""
    from emodyn_core.tables import write_results

    out = out or Path("out")
    write_results(out, results)
    tell(out, results, notes, summary)


def tell(out: Path, names: Iterable[str], notes: Iterable[str], summary: str) -> None:
    for note in notes:
        say(note, err=True)
    say(f"{summary} Wrote {', '.join(names)} to {out}.")
