from pathlib import Path

import click

from emodyn_core.cli import main

MANUAL = (Path(__file__).parents[2] / "docs/commands.md").read_text(encoding="utf-8")


def commands(command, name="emodyn"):
    yield name, command
    for inner_name, inner in getattr(command, "commands", {}).items():
        yield from commands(inner, f"{name} {inner_name}")


def test_every_command_and_flag_is_in_the_manual():
    for name, command in commands(main):
        assert f"`{name}" in MANUAL
        for option in command.params:
            if isinstance(option, click.Option):
                assert f"`{option.opts[0]}" in MANUAL, name
