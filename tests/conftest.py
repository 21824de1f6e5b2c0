"""Fixtures that every part of the test suite shares."""

import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def reference():
    """The folder of real data, which may not be committed."""
    folder = os.environ.get("EMODYN_REFERENCE_DATA")
    if not folder:
        pytest.skip("Set EMODYN_REFERENCE_DATA to the folder of real data to run this test.")
    return Path(folder)
