"""Against an independent implementation's results for Pride and Prejudice."""

import pandas as pd
import pytest

from emodyn_core import load_lexicon, ued
from tests.cli.running import run

pytestmark = pytest.mark.parametrize(
    ("name", "dimensions"), [("valence", ["valence"]), ("valence_arousal", ["valence", "arousal"])]
)


def assert_matches(speakers, path):
    pd.testing.assert_frame_equal(
        speakers.drop(columns="dimension"), pd.read_csv(path), check_dtype=False, atol=1e-7, rtol=0
    )


def test_the_function(reference, name, dimensions):
    data = reference / "dynamics"
    result = ued(
        pd.read_csv(data / "pride_and_prejudice.csv"),
        text="text",
        speaker="speaker",
        time="turn",
        lexicon=load_lexicon(data / "Ratings_Warriner_et_al.csv"),
        dimension=dimensions,
        joint=len(dimensions) == 2,
        tokens="whitespace",
        stopwords="none",
    )
    assert_matches(result.speakers, data / "expected" / f"{name}.csv")


def test_the_command(reference, name, dimensions, tmp_path):
    data = reference / "dynamics"
    run(
        *["ued", data / "pride_and_prejudice.csv", "--out", tmp_path],
        *["--text", "text", "--speaker", "speaker", "--time", "turn"],
        *["--lexicon", data / "Ratings_Warriner_et_al.csv", "--dimension", *dimensions],
        *["--tokens", "whitespace", "--stopwords", "none", *["--joint"] * (len(dimensions) - 1)],
    )
    assert_matches(pd.read_csv(tmp_path / "speakers.csv"), data / "expected" / f"{name}.csv")
