import base64
import re
from html import unescape
from importlib.resources import files
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

import emodyn_core
from emodyn_core import EmodynError, agreement, compare, coverage, report, trust, ued
from emodyn_core.ratings.example import simulated_ratings
from emodyn_core.reports.references import bibtex
from tests.cli.running import run

ODD = "<script>x</script> \"a\" 'b' \\ {{7*7}} &"
RANDOM = np.random.default_rng(0)
WORDS = ["good", "bad", "happy", "sad", "angry", "afraid", "love", "not", "war", "calm"]
TALK = pd.DataFrame(
    {
        "speaker": np.repeat([f"{ODD}{number}" for number in range(9)], 30),
        "side": np.repeat([ODD, "b", "c"], 90),
        "text": [" ".join(RANDOM.choice(WORDS, 12)) for _ in range(270)],
        ODD: np.tile(np.arange(30), 9),
        **dict(zip(["joy", "fear"], RANDOM.normal(size=(2, 270)), strict=True)),
    }
)
LAYOUT = {"text": "text", "speaker": "speaker", "time": ODD}
RESULTS = {
    "ued": lambda: ued(TALK, shuffles=20, **LAYOUT),
    "no arcs": lambda: ued(TALK, window=999, shuffles=20, intervals=True, **LAYOUT),
    "trust": lambda: trust(TALK, shuffles=20, ratings="joy", **LAYOUT),
    "joint trust": lambda: trust(TALK, lexicon="starter", joint=True, shuffles=20, **LAYOUT),
    "compare": lambda: compare(TALK, group="side", lexicon="starter", **LAYOUT),
    "no groups": lambda: compare(TALK, **LAYOUT),
    "empty groups": lambda: compare(TALK, group="side", length=9999, **LAYOUT),
    "scored": lambda: compare(TALK, score="joy", split=15, window=5, **LAYOUT),
    "joint": lambda: compare(TALK, score=["joy", "fear"], joint=True, group="side", **LAYOUT),
    "agreement": lambda: agreement(simulated_ratings().replace("Simulated A", ODD), draws=20),
}


@pytest.mark.parametrize("name", RESULTS)
def test_a_report_needs_nothing_outside_itself_and_keeps_users_text_as_text(name):
    html = report(RESULTS[name]()).html()
    assert "<script" not in html
    assert ODD in unescape(html)
    assert not re.search(r"href=|url\(|@import", html)
    sources = re.findall(r'src="([^"]*)"', html)
    assert sources or name == "no arcs"
    for source in sources:
        kind, _, data = source.partition(",")
        assert kind == "data:image/svg+xml;base64"
        tags = {node.tag.split("}")[1] for node in ElementTree.XML(base64.b64decode(data)).iter()}
        assert "path" in tags
        assert not tags & {"script", "image", "a"}


@pytest.mark.parametrize(
    ("setting", "phrase"),
    [
        ({"window": 7}, "rolling mean of 7 scored words"),
        ({"level": 0.9}, "90% band"),
        ({"home_base": "first"}, "first tenth"),
        ({"convention": "ted"}, "Vishnubhotla"),
        ({"exclude": ["war"]}, "excluded the words “war”"),
        ({"skip_negated": True}, "after a negator"),
        ({"drop_neutral": True}, "middle third"),
        ({"shuffles": 9, "shuffle": "utterances", "seed": 2}, "utterances (seed 2)"),
        ({"intervals": True}, "from blocks"),
        ({"length": 90}, "middle 90 scores"),
    ],
)
def test_the_methods_follow_the_settings(setting, phrase):
    assert phrase in report(compare(TALK, group="side", **LAYOUT, **setting)).methods
    assert phrase not in report(compare(TALK, group="side", **LAYOUT)).methods


def test_the_bibtex_has_the_methods_and_lexicon_that_were_used():
    def cited(result):
        return re.findall(r"^@\w+\{(\w+),", bibtex(report(result).references), re.MULTILINE)

    assert cited(ued(TALK, **LAYOUT)) == ["hipson2021", "hutto2014"]
    assert cited(ued(TALK, score="joy", **LAYOUT)) == ["hipson2021"]
    assert {"welch1947", "dodds2011"} < set(cited(RESULTS["compare"]()))
    assert "krippendorff2004" in cited(RESULTS["agreement"]())


def test_every_bibtex_entry_is_whole():
    for entry in (files("emodyn_core.reports") / "references.bib").read_text().split("\n\n"):
        assert entry.count("{") == entry.count("}")
        assert {"author", "title", "year"} <= set(re.findall(r"(\w+) = ", entry))


def test_a_result_without_a_report_is_refused():
    with pytest.raises(EmodynError, match="no report for “coverage”"):
        report(coverage(TALK, **LAYOUT))


def test_the_command_writes_the_report_and_its_figures(tmp_path):
    TALK.to_csv(file := tmp_path / "talk.csv", index=False)
    run("compare", file, "--group", "side", "--report", "--figures", "pdf", "--out", tmp_path)
    html = (tmp_path / "report.html").read_text("utf-8")
    assert "emodyn compare talk.csv" in html
    assert str(tmp_path) not in html
    assert (tmp_path / "figures/distributions.pdf").read_bytes().startswith(b"%PDF")


def test_a_report_lists_whom_only_the_comparison_left_out():
    texts = ["good bad sad " * (20 if n == 0 else 40) + "happy " * n for n in range(8)]
    frame = pd.DataFrame({"who": list("abcdefgh"), "side": list("xy") * 4, "text": texts})
    document = emodyn_core.report(
        emodyn_core.compare(frame, speaker="who", group="side", length=99)
    )
    (section,) = (each for each in document.sections if each.title == "Exclusions")
    assert section.text == ["Left out of the comparison: 1."]
    assert section.tables[1]["who"].tolist() == ["a"]
    assert "rests on 7 speakers" in document.methods
