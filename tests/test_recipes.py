"""The command, the Python lines and settings.yaml each give the same tables again."""

import shlex
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import emodyn_core
from emodyn_core.analyses import read_input, recipe_of
from emodyn_core.ratings.example import simulated_ratings
from emodyn_core.tables import csv_bytes
from tests.cli.running import run
from tests.dynamics.simulated import WORDS, talk

NAMES = ["-dash", 'O\'Neil "Jo"', "007", "no", "Zoë $HOME", "a, b", "yes", "7", "--out"]
TEXT = {
    "text": "what's said",
    "speaker": "-who",
    "time": "day no.",
    "lexicon": "my words.csv",
    "alias": {"7": "007", "--out": "-dash"},
    "stopwords": [WORDS[100]],
    "exclude": [WORDS[90], "-x", "null"],
    "skip_negated": True,
    "scale": (-1, 1),
}
JOINT = {"dimension": ["valence", "arousal"], "joint": True}
SCORES = {"score": "mood", "speaker": "-who", "time": "", "window": 5}
CASES = [
    ("coverage", TEXT | {"drop": ["duplicates"], "unknown": "neutral"}),
    ("coverage", {"text": "what's said", "speaker": [], "time": "", "stopwords": "none"}),
    ("ued", TEXT | {"shuffles": 20, "seed": 4, "shuffle": "utterances", "intervals": True}),
    ("ued", TEXT | JOINT | {"shuffles": 10, "intervals": True, "level": 0.5}),
    ("trust", TEXT | {"windows": [5, 8], "other_lexicon": ["b.csv"], "ratings": "mood"}),
    ("trust", TEXT | JOINT | {"shuffles": 0, "intervals": False, "other_lexicon": []}),
    ("trust", SCORES | {"shuffles": 10, "ratings": "calm"}),
    ("compare", TEXT | {"group": "the team", "speaker_table": "who is who.csv", "length": 80}),
    ("compare", TEXT | JOINT | {"group": "side", "only": ["no", "-1"], "equal_length": True}),
    ("compare", SCORES | {"time": "day no.", "split": -5, "period": "narrative"}),
    ("compare", SCORES | {"score": ["mood", "calm"], "joint": True, "group": "side"}),
    ("shift", TEXT | {"of": "-dash", "against": NAMES[1]}),
    ("shift", TEXT | {"of": "007", "displacement": 1}),
    ("agreement", {"draws": 50, "seed": 3}),
    ("agreement", {"label": "happy", "level": "ordinal", "scale": "-1,0,1", "weights": "linear"}),
    ("agreement", {"label": "sad", "annotator": "", "separator": "", "draws": 0}),
    ("vote", {"min_votes": 2, "strict": True, "decisions": [("1", "sad", "1")]}),
    ("vote", {"label": ["happy", "sad"], "multi_label": False, "rule": "dawid-skene"}),
]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    random = np.random.default_rng(0)
    said = talk(random, len(NAMES), 45, 20)
    columns = {
        "-who": np.take(NAMES, said["speaker"]),
        "what's said": said["text"].where(said.index % 9 > 0, "not " + said["text"]),
        "day no.": said.index % 45 - 25,
        "side": np.where(said["speaker"] % 2, "no", "-1"),
        **dict(zip(["mood", "calm"], random.normal(size=(2, len(said))).round(3), strict=True)),
    }
    pd.DataFrame(columns).to_csv("-my talk.csv", index=False)
    for name in ("my words.csv", "b.csv"):
        scores = {name: random.random(len(WORDS)).round(3) for name in ("valence", "arousal")}
        pd.DataFrame({"word": WORDS, **scores}).to_csv(name, index=False)
    teams = {"name": NAMES[:7], "the team": [*"aaabbbb"]}
    pd.DataFrame(teams).to_csv("who is who.csv", index=False)
    simulated_ratings().to_csv("their ratings.csv", index=False)


def tables_of(result):
    return {name: csv_bytes(table) for name, table in result.files.items()}


def written(folder):
    return {path.name: path.read_bytes() for path in Path(folder).glob("*.csv")}


@pytest.mark.parametrize(("command", "keywords"), CASES)
def test_every_way_to_repeat_an_analysis_gives_the_same_tables(command, keywords):
    file = "their ratings.csv" if command in ("agreement", "vote") else "-my talk.csv"
    result = getattr(emodyn_core, command)(read_input(command, [file], None), **keywords)
    expected, recipe = tables_of(result), recipe_of(result, [Path(file).resolve()])
    assert str(Path.cwd()) not in recipe.shell + recipe.python

    exec(recipe.python, variables := {})
    assert tables_of(variables["result"]) == expected
    run(*shlex.split(recipe.shell.replace("\\\n", ""))[1:])
    assert written("results") == expected
    assert "has changed" not in run("ued", "--config", "results/settings.yaml", "--out", "again")
    assert written("again") == expected


@pytest.mark.parametrize("changed", ["my words.csv", "who is who.csv"])
def test_a_rerun_says_when_a_lexicon_or_the_table_of_speakers_has_changed(changed):
    files = ["--lexicon", "my words.csv", "--speaker-table", "who is who.csv"]
    run("compare", "./-my talk.csv", "--speaker=-who", "--group", "the team", *files)
    Path(changed).write_text("\n".join(Path(changed).read_text().splitlines()[:-1]))
    assert "has changed" in run("ued", "--config", "out/settings.yaml", "--out", "again")
