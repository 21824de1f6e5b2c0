import random

import pandas as pd
import pytest

from tests.cli.running import refusal, run

COLUMNS = ["--text", "text", "--speaker", "who", "--time", "turn"]
HEADER = "who,turn,text\n"
TALK = HEADER + "".join(f"ann,{i},{'good great' if i % 9 < 5 else 'bad sad'}\n" for i in range(40))
both_commands = pytest.mark.parametrize("command", ["ued", "coverage"])


@pytest.fixture
def analyse(tmp_path):
    """Runs a command on some content, and returns its output and tables."""

    def run_on(command, content, *flags):
        (tmp_path / "talk.csv").write_text(content)
        output = run(command, tmp_path / "talk.csv", *COLUMNS, *flags, "--out", tmp_path / "out")
        return output, {path.stem: pd.read_csv(path) for path in tmp_path.glob("out/*.csv")}

    return run_on


def test_coverage_writes_its_tables(analyse):
    output, tables = analyse("coverage", HEADER + "ann,1,a good teapot\n")
    assert "1 of 3 words" in output
    assert set(tables) == {"utterances", "speakers", "words", "missing_words", "set_aside"}
    assert tables["missing_words"]["word"].tolist() == ["teapot"]


def test_a_flag_takes_several_values(analyse):
    _, tables = analyse("ued", TALK, "--lexicon", "starter", "--dimension", "valence", "arousal")
    assert tables["speakers"]["dimension"].tolist() == ["valence", "arousal"]


@both_commands
@pytest.mark.parametrize(
    ("content", "named"),
    [
        pytest.param(b"", "empty", id="empty file"),
        pytest.param(HEADER.encode(), "no rows", id="header alone"),
        pytest.param(b"who,turn,words\nann,1,good\n", "no column “text”", id="missing column"),
        pytest.param(random.Random(0).randbytes(4000), "binary", id="binary file"),
        pytest.param(b"who,turn,text\nann,1,\nann,2, \n", "text is empty", id="no text at all"),
        pytest.param(b"who,turn,text\nann,soon,good\n", "turn", id="no readable time"),
    ],
)
def test_an_unusable_file_gets_one_message(tmp_path, command, content, named):
    (tmp_path / "talk.csv").write_bytes(content)
    assert named in refusal(command, tmp_path / "talk.csv", *COLUMNS, out=tmp_path / "out")


@both_commands
@pytest.mark.parametrize("flag", ["--lexicon", "--stopwords", "--dimension", "--encoding"])
def test_an_unknown_name_gets_one_message(tmp_path, command, flag):
    (tmp_path / "talk.csv").write_text(TALK)
    assert "absent" in refusal(command, tmp_path / "talk.csv", flag, "absent", out=tmp_path / "out")


@both_commands
@pytest.mark.parametrize(("row", "named"), [("ann,50,", "empty"), ("ann,soon,good", "unreadable")])
def test_an_unusable_row_is_listed(analyse, command, row, named):
    output, tables = analyse(command, f"{TALK}{row}\n")
    assert "Set aside 1 of 41 rows" in output
    assert tables["set_aside"]["row"].item() == 40
    assert named in tables["set_aside"]["reason"].item()


@pytest.mark.parametrize(("command", "table"), [("ued", "excluded"), ("coverage", "speakers")])
def test_a_lexicon_that_matches_nothing_is_explained(analyse, tmp_path, command, table):
    (tmp_path / "other.csv").write_text("word,valence\ngut,8\nschlecht,2\n")
    output, tables = analyse(command, TALK, "--lexicon", tmp_path / "other.csv")
    assert "scores none of the 80 words" in output
    assert tables[table]["lexicon_words"].tolist() == [0]


def test_a_speaker_with_too_few_words_is_listed(analyse):
    output, tables = analyse("ued", TALK + "bob,1,good\n")
    assert "1 of 2 speakers" in output
    assert tables["excluded"]["who"].tolist() == ["bob"]


def test_a_flat_arc_is_explained(analyse):
    output, tables = analyse("ued", HEADER + "ann,1," + "good " * 60)
    assert "flat for “ann”" in output
    assert tables["displacements"].empty
