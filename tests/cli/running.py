"""Run the command inside the test process."""

from unittest import mock

from click.testing import CliRunner

from emodyn_core.cli import main, status


def run(*arguments):
    """The output of a command that must succeed."""
    result = CliRunner().invoke(main, [str(a) for a in arguments], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def refusal(*arguments, out):
    """The one plain message of a command that must fail and write nothing."""
    arguments = [str(a) for a in (*arguments, "--out", out)]
    with mock.patch.object(status, "QUIET_SECONDS", 3600):  # However slow the machine is.
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert result.exit_code == 1, result.output
    assert not out.exists()
    (message,) = result.output.splitlines()
    return message
