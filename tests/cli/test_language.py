"""`emodyn lengthening`, `explain` and `tune`."""

import pandas as pd
import pytest

from emodyn_core.site import SITE
from tests.cli.running import refusal, run
from tests.explanations.loopback import KEY, ChatServer

REVIEWS = SITE / "data/reviews.csv"


def test_lengthening_writes_its_public_columns(tmp_path):
    output = run("lengthening", REVIEWS, "--text", "text", "--out", tmp_path)
    assert "label = stars" in output
    assert pd.read_csv(tmp_path / "lengthened.csv").iloc[0].to_dict() == {
        "row": 0,
        "sentence": "The dumplings were sooooo good.",
        "word": "sooooo",
        "root": "so",
        "pattern": "so+",
        "style": "letter",
        "pos": "adverb",
    }
    assert pd.read_csv(tmp_path / "pairs.csv")["label"][:3].tolist() == [1, 0, 1]


@pytest.mark.parametrize("command", ["lengthening", "explain"])
def test_a_cell_that_spoils_the_labels_is_named(command, tmp_path):
    (file := tmp_path / "odd.csv").write_text("text,stars\nSooo good,5\nSo baaad,#REF!\n")
    assert "No labels are used: “stars” holds “#ref!”" in run(command, file, "--out", tmp_path)


def test_written_explanations_read_back_the_same(tmp_path):
    run("explain", REVIEWS, "--out", tmp_path / "first")
    run("explain", tmp_path / "first/explanations.parquet", "--out", tmp_path / "second")
    first, second = (pd.read_csv(tmp_path / name / "summary.csv") for name in ("first", "second"))
    assert first["explainability"][0] > first["uniform"][0]
    pd.testing.assert_frame_equal(first, second)


def test_an_endpoint_is_announced_cached_and_its_key_kept_nowhere(tmp_path, monkeypatch):
    monkeypatch.setenv("EMODYN_API_KEY", KEY)
    with ChatServer() as server:
        flags = ["--explainer", "endpoint:m", "--endpoint", server.url, "--sample", 3]
        outputs = [run("explain", REVIEWS, *flags, "--out", tmp_path) for _ in range(2)]
    assert outputs[0].startswith("The sentences will be sent to 127.0.0.1.")
    assert (len(server.asked), server.keys) == (6, {f"Bearer {KEY}"})
    assert KEY not in "".join(outputs)
    assert not [file for file in tmp_path.iterdir() if KEY.encode() in file.read_bytes()]


@pytest.mark.parametrize(
    ("command", "flags", "message"),
    [
        ("lengthening", "--text body", "“body”"),
        ("lengthening", "--label topic", "A sentiment is 0 or 1"),
        ("lengthening", "--scorer prompt:m", "not a language model"),
        ("explain", "--explainer oracle", "“oracle” is unknown"),
        ("explain", "--explainer endpoint:m", "endpoint’s address"),
        ("explain", "--text topic", "No sentence has a lengthened word"),
        ("explain", "--explainer classifier:m", "extra “models”"),
        ("tune", "--model m --kind classifier", "extra “models”"),
        ("tune", "--model m", "Make some with emodyn explain"),
        ("tune", "--model m --steps 0", "1 or more"),
        ("tune", "--model m --held-out 1", "between 0 and 1"),
        ("tune", "--model m --learning-rate=-1", "learning rate"),
        ("tune", "--model m --label=", "positive and negative labels"),
    ],
)
def test_bad_input_and_a_missing_extra(command, flags, message, tmp_path, monkeypatch):
    monkeypatch.setattr("emodyn_core.extras.find_spec", lambda _: None)
    assert message in refusal(command, REVIEWS, *flags.split(), out=tmp_path / "out")
