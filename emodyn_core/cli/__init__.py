"""The `emodyn` command. Each subcommand imports the core only when it runs, to start quickly."""

from typing import Any

import click

from emodyn_core import __version__
from emodyn_core.cli import (
    agreement,
    classify,
    compare,
    coverage,
    dashboard,
    explain,
    hashtags,
    lengthening,
    sarcasm,
    shift,
    status,
    study,
    trust,
    tune,
    ued,
    vectors,
    vote,
)
from emodyn_core.errors import EmodynError


class _PlainErrors(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except EmodynError as error:
            raise click.ClickException(str(error)) from error


@click.group(
    cls=_PlainErrors,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="emodyn")
@dashboard.options
@click.pass_context
def main(context: click.Context, /, **options: Any) -> None:
    """Study emotion in text. With no command, start the dashboard."""
    if context.invoked_subcommand is None:
        dashboard.start(**options)
    else:
        context.with_resource(status.shown())


for module in (
    coverage,
    ued,
    trust,
    compare,
    shift,
    agreement,
    vote,
    study,
    lengthening,
    explain,
    tune,
    hashtags,
    vectors,
    classify,
    sarcasm,
):
    main.add_command(module.command)
