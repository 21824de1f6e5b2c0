import pytest
from click.testing import CliRunner

from emodyn_core import read_table
from emodyn_core.cli import main
from emodyn_core.sharing import Sharing
from emodyn_core.studies.database import database_of
from emodyn_core.workspace import Workspace
from tests.cli.running import refusal, run
from tests.studies.samples import Annotator, explained, texts


@pytest.fixture(autouse=True)
def trial(tmp_path, monkeypatch):
    monkeypatch.setenv("EMODYN_WORKSPACE", str(tmp_path / "workspace"))
    monkeypatch.delenv("EMODYN_DATABASE_URL", raising=False)
    monkeypatch.chdir(tmp_path)
    explained(4).to_csv("trial.csv", index=False)
    texts(3).assign(same="x").to_csv("plain.csv", index=False)
    assert "with 4 items" in run("study", "create", "trial.csv", "--ratings-per-item", 2)


def tokens(output):
    return dict(line.split("\t") for line in output.splitlines() if "\t" in line)


def test_from_a_table_to_another_installation(tmp_path):
    assert Sharing.of(Workspace.at()).key is None
    printed = run("study", "invite", "trial", "=1+1", "--count", 1)
    assert f"/?key={Sharing.of(Workspace.at()).key}" in printed
    for link in tokens(printed).values():
        Annotator(database_of(Workspace.at()), link.rpartition("/")[2]).finish()
    assert "8 of 8 ratings" in run("study", "status", "trial")
    run("study", "export", "trial", "--out", "first")
    assert set(read_table("first/answers.csv")["annotator"]) == {"=1+1", "Annotator 1"}

    run("study", "import", "first/study.json", "--workspace", tmp_path / "other")
    assert "paused\ttrial" in run("study", "status")
    run("study", "export", "trial", "--out", "second")
    for name in ("answers.csv", "by_annotator.csv", "sentiment.csv", "reliability.csv"):
        first, second = (tmp_path / folder / name for folder in ("first", "second"))
        assert first.read_bytes() == second.read_bytes()


def test_links_are_listed_revoked_and_renewed():
    assert "no links yet" in run("study", "invite", "trial")
    made = tokens(run("study", "invite", "trial", "A", "B", "--open"))
    assert tokens(run("study", "invite", "trial")) == made
    renewed = tokens(run("study", "status", "trial", "--revoke", "A", "--renew", "B"))
    assert tokens(run("study", "invite", "trial")) == renewed | {"Open link": made["Open link"]}
    assert renewed["B"] != made["B"]
    assert "is closed" in run("study", "status", "trial", "--set", "closed")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("create missing.csv", "missing.csv"),
        ("create plain.csv --text nope", "nope"),
        ("create plain.csv --item same", "repeat"),
        ("create plain.csv --task reliability", "_word_list"),
        ("create plain.csv --ratings-per-item 0", "ratings per item"),
        ("create plain.csv --checks 1", "known answer"),
        ("create plain.csv --check same", "no items to label"),
        ("create plain.csv --name=", "a name"),
        ("create plain.csv --question Why? single one", "two options"),
        ("create plain.csv --question Why? single a,A", "the same"),
        ("invite nope A", "no study “nope”"),
        ("invite trial A a", "already taken"),
        ("invite trial --count 99999", "may have"),
        ("invite trial A --public-url nope", "not a server’s address"),
        ("status nope", "no study “nope”"),
        ("status trial --revoke nobody", "no annotator “nobody”"),
        ("import plain.csv", "not a study file"),
        ("import missing.json", "missing.json"),
    ],
)
def test_bad_input_gets_one_message_and_changes_nothing(arguments, message):
    before = run("study", "status"), run("study", "status", "trial")
    result = CliRunner().invoke(main, ["study", *arguments.split()], catch_exceptions=False)
    assert result.exit_code == 1
    assert message in result.output.splitlines()[-1]
    assert (run("study", "status"), run("study", "status", "trial")) == before


def test_exporting_an_unknown_study_writes_nothing(tmp_path):
    assert "“trial”" in refusal("study", "export", "nope", out=tmp_path / "out")
