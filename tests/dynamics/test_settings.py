import inspect
import random
from pathlib import Path

import pytest
import yaml

from emodyn_core import ued
from emodyn_core.dynamics.settings import _DYNAMICS, _RECORD
from tests.cli.running import refusal, run

KEYS = _RECORD | _DYNAMICS


@pytest.fixture(autouse=True)
def inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rng, words = random.Random(0), ["good", "bad", "no", "happy", "null", "will", "sad"]
    rows = [
        f"{'ab'[i % 2]},{i % 12 + 1:02}/02/2024,{' '.join(rng.choices(words, k=6))},{rng.random()}"
        for i in range(80)
    ]
    Path("talk.csv").write_text("\n".join(["speaker,date,text,2020", *rows]))
    Path("joy.csv").write_text("word,val\ngood,0.9\nno,0.2\nnull,0.5\nhappy,1\nwill,0.6\n")
    Path("stop.txt").write_text("no\nnull\n")


@pytest.mark.parametrize(
    "flags",
    [
        "--day-first",
        "--month-first --lexicon starter --joint --level 0.5 --home-base first --drop duplicates",
        "--time= --speaker= --score 2020 --window 3 --convention ted --encoding cp1252",
        "--day-first --lexicon joy.csv --dimension joy --stopwords stop.txt --scale -1 1",
        "--day-first --exclude no good --drop-neutral --unknown neutral --tokens whitespace",
        "--day-first --lexicon starter --dimension happy sad --stopwords none --min-words 0",
    ],
)
def test_a_rerun_writes_the_same_files(flags):
    run("ued", "talk.csv", *flags.split(), "--out", "first")
    run("ued", "--config", "first/settings.yaml", "--out", "second")
    first, second = (
        {path.name: path.read_bytes() for path in Path(out).iterdir()}
        for out in ("first", "second")
    )
    assert first["steps.csv"].count(b"\n") > 20
    assert second == first


def test_a_rerun_says_when_the_input_has_changed():
    run("ued", "talk.csv", "--day-first")
    Path("talk.csv").write_text(Path("talk.csv").read_text().replace("sad", "glad"))
    assert "has changed" in run("ued", "--config", "out/settings.yaml")


def test_every_keyword_of_ued_can_be_set():
    assert set(inspect.signature(ued).parameters) - set(KEYS) == {"frame"}


@pytest.mark.parametrize("key", KEYS)
def test_a_wrongly_typed_value_is_named(key):
    Path("s.yaml").write_text(yaml.safe_dump({"files": "talk.csv", key: [["nested"]]}))
    assert f"“{key}”" in refusal("ued", "--config", "s.yaml", out=Path("out"))


@pytest.mark.parametrize(
    ("content", "named"),
    [
        ("", "neither"),
        ("- a list", "neither"),
        ("files: [talk.csv", "not valid YAML"),
        ("window: 3", "no input"),
        ("files: talk.csv\nwindwo: 3", "windwo"),
        ("files: talk.csv\nformat: 2\nnovelty: 1", "newer"),
        ("files: talk.csv\nexclude: [no]", "quotes"),
        ("files: talk.csv\njoint: 'false'", "true or false"),
        ("files: talk.csv\nscale: [low, high]", "two numbers"),
    ],
)
def test_unusable_settings_get_a_plain_message(content, named):
    Path("s.yaml").write_text(content)
    assert named in refusal("ued", "--config", "s.yaml", out=Path("out"))
