import json

import pytest

from emodyn_core import EmodynError
from emodyn_core.tables import File
from emodyn_core.workspace import Workspace


def test_a_format_1_workspace_opens(tmp_path):
    folder = tmp_path / "corpora" / "abc"
    folder.mkdir(parents=True)
    (folder / "0").write_bytes(b"text\nhello\n")
    record = {"name": "Diary", "added": "2027-01-02T10:00:00+00:00", "files": ["diary.csv"]}
    (folder / "entry.json").write_text(
        json.dumps({"format": 1, **record, "settings": {"window": 5}})
    )
    (tmp_path / "workspace.json").write_text('{"format": 1, "settings": {"corpora": "abc"}}')
    entry = Workspace.at(tmp_path).current("corpora")
    assert (entry.name, entry.settings) == ("Diary", {"window": 5})
    assert entry.files == [File("diary.csv", b"text\nhello\n")]


def test_names_stay_apart_and_are_never_paths(tmp_path):
    space = Workspace.at(tmp_path / "inner")
    first, second = (space.add("corpora", "../a", [File("../../a", b"x")]) for _ in range(2))
    assert [first.name, second.name] == ["../a", "../a (2)"]
    assert [path.name for path in tmp_path.iterdir()] == ["inner"]
    second.delete()
    assert space.current("corpora") == first


def test_a_newer_format_is_refused_and_left_alone(tmp_path):
    (tmp_path / "workspace.json").write_text('{"format": 99}')
    with pytest.raises(EmodynError, match="newer"):
        Workspace.at(tmp_path).update({"a": 1})
    assert (tmp_path / "workspace.json").read_text() == '{"format": 99}'
