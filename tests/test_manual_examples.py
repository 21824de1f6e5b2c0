"""The manual's examples run in order, on small files of the names that they use."""

import re
import shlex
import shutil
from importlib.util import find_spec
from pathlib import Path

import pandas as pd
import pytest

from emodyn_core import read_table
from emodyn_core.cli import main
from emodyn_core.examples import addresses
from tests.cli.running import run

ROOT = Path(__file__).parents[1]
BLOCK = re.compile(r"^```(sh|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)
PAGES = [
    p for p in [ROOT / "README.md", *ROOT.glob("docs/*.md")] if BLOCK.search(p.read_text("utf-8"))
]
NEEDS = {"explanations.md": "peft", "vectors.md": "gensim"}
# These serve, need another machine, or repeat a long measurement. Only their flags are checked.
NOT_RUN = re.compile(r"^emodyn( --|$)|tcp://|--steps|classify compare")
SMALLER = {"FacebookAI/roberta-base": "distilbert/distilbert-base-uncased-finetuned-sst-2-english"}


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    folder = shutil.copytree(ROOT / "data", tmp_path_factory.mktemp("manual") / "samples")
    speeches = addresses().iloc[::20]
    talk = speeches.rename(columns={"president_full": "speaker", "party": "novel"})
    ratings = pd.DataFrame({"item": [*"abcdef"] * 3, "label": [*"123451123452223451"]})
    ratings["annotator"] = sorted(["ana", "ben", "cleo"] * 6)
    tweets = talk.rename(columns={"speaker": "user", "date": "time"})
    tables = {
        "state_of_the_union": speeches,
        "corpus": talk,
        "talk": talk.assign(turn=range(len(talk))),
        "diary": talk.rename(columns={"speaker": "person", "text": "entry"}),
        "ratings": ratings,
        "items": read_table(folder / "study_items.csv"),
        "tweets/north/2021-01": tweets.iloc[::2],
        "tweets/south/2021-01": tweets.iloc[1::2],
    } | {name: own.drop(columns="annotator") for name, own in ratings.groupby("annotator")}
    for name, table in tables.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        table.to_csv(folder / f"{name}.csv", index=False)
    (folder / "my_analogies.txt").write_text("i my we our\n")
    (folder / "lexicon.csv").write_text("word,valence\ngood,0.9\nwar,0.1\npeace,0.8\n")
    (folder / "config.yaml").write_text(TED_CONFIG)
    return folder


TED_CONFIG = """
data_path: talk.csv
save_dir: ted
lex_path: lexicon.csv
emoCols: [valence]
textCol: text
idCol: speaker
timeCol: turn
min_tokens: 5
rollingWindow: 3
"""


def check_flags(words):
    command, rest = main, words
    while rest and rest[0] in getattr(command, "commands", {}):
        command, rest = command.commands[rest[0]], rest[1:]
    known = {flag for option in command.params for flag in option.opts}
    assert {word for word in rest if word.startswith("--")} <= known


def run_shell(block):
    for line in block.replace("\\\n", " ").splitlines():
        program, *words = (SMALLER.get(word, word) for word in shlex.split(line, comments=True))
        if program == "emodyn" and NOT_RUN.search(" ".join([program, *words])):
            check_flags(words)
        elif program == "emodyn":
            run(*words, *["--steps=1"] * (words[0] == "tune"))
        elif program == "python":
            exec(words[-1], {})


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: page.name)
def test_a_pages_examples_run(page, samples, tmp_path, monkeypatch):
    if page.name in NEEDS and not find_spec(NEEDS[page.name]):
        pytest.skip("It needs an extra.")
    monkeypatch.chdir(shutil.copytree(samples, tmp_path / "files"))
    monkeypatch.setenv("EMODYN_WORKSPACE", str(tmp_path / "workspace"))
    names = {"__name__": "__main__"}
    for language, block in BLOCK.findall(page.read_text("utf-8")):
        run_shell(block) if language == "sh" else exec(block, names)


def test_the_manuals_links_lead_somewhere():
    for page in [ROOT / "README.md", ROOT / "CHANGELOG.md", *ROOT.glob("docs/*.md")]:
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / file if file else page
            assert target.exists(), (page.name, file)
            titles = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8")) if anchor else [""]
            slugs = {re.sub(r"[^\w -]", "", t.lower()).replace(" ", "-") for t in titles}
            assert anchor in slugs, (page.name, anchor)
