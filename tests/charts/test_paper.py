import numpy as np
import pytest

from emodyn_core import ued
from emodyn_core.charts.export import figure_bytes
from emodyn_core.charts.paper import paper_arcs
from tests.dynamics.simulated import SCORED, scored

RESULT = ued(scored(np.random.default_rng(0).normal(size=(2, 30_000))), **SCORED)


@pytest.mark.parametrize("arcs", [[1], [0, 1]])
@pytest.mark.parametrize(("form", "start"), [("svg", b"<svg"), ("pdf", b"%PDF"), ("png", b"\x89P")])
def test_arcs_export_in_each_format(arcs, form, start):
    assert figure_bytes(paper_arcs(RESULT.corpus, RESULT.only, arcs), form).startswith(start)


def test_a_single_arc_has_its_displacements_and_chance_band():
    svg = figure_bytes(paper_arcs(RESULT.corpus, RESULT.only, [0]), "svg").decode()
    for part in ("Home base", "Above it", "Below it", "Range by chance (dashed)"):
        assert f">{part}</text>" in svg
    assert svg.count('stroke-dasharray="3,3"') == 2
