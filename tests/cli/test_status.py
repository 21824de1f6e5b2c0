import sys
import time

import pytest

from emodyn_core.cli import status
from emodyn_core.progress import report_progress


@pytest.mark.parametrize("is_screen", [True, False])
def test_long_work_shows_how_far_it_is(capsys, monkeypatch, is_screen):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_screen)
    for pause in ("QUIET_SECONDS", "_SECONDS_IN_A_LOG"):
        monkeypatch.setattr(status, pause, 0.01)
    said = ""
    with status.shown():
        report_progress(0.4)
        for _ in range(1000):
            time.sleep(0.01)
            if "40%" in (said := said + capsys.readouterr().err):
                break
    assert "Working…" in said and "40%" in said
    assert ("\r" in said) == is_screen


def test_short_work_shows_nothing(capsys, monkeypatch):
    monkeypatch.setattr(status, "QUIET_SECONDS", 600)
    with status.shown():
        report_progress(0.4)
    assert capsys.readouterr().err == ""
