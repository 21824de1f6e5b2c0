import csv
import gzip
import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emodyn_core.errors import EmodynError
from emodyn_core.tables import File, csv_bytes, read_table, to_numbers, write_results


def written(columns):
    data = csv_bytes(pd.DataFrame(columns))
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.is_file() and path.read_bytes()
        for path in folder.rglob("*")
    }


def test_each_dtype_is_written_plainly():
    columns = {
        "float": [0.1 + 0.2, np.nan],
        "int": pd.array([-(2**62) - 1, None], "Int64"),
        "bool": [True, False],
        "kind": pd.Categorical(["é", None]),
        "day": pd.to_datetime(["2024-01-03", None]),
        "time": pd.to_datetime(["2024-01-03 15:05+01:00", None]),
    }
    assert list(zip(*written(columns), strict=True)) == [
        ("float", "0.30000000000000004", ""),
        ("int", "-4611686018427387905", ""),
        ("bool", "True", "False"),
        ("kind", "é", ""),
        ("day", "2024-01-03", ""),
        ("time", "2024-01-03 14:05:00", ""),
    ]


def test_formulas_are_defused_and_numbers_are_not():
    risky, safe = ["=1+1", "@user", "-a", "+1+1", "\tx", " =1", "'=1"], ["-1", "+.5", "'tis", "a=1"]
    cells = [row[0] for row in written({"=name": risky + safe})]
    assert cells == ["'=name", *("'" + text for text in risky), *safe]


def test_other_peoples_apostrophes_are_left_alone():
    assert read_table(File("a.csv", b"text\n'=1\n"))["text"][0] == "'=1"


def test_a_frame_without_rows_keeps_its_header():
    assert written({"a": pd.Series(dtype="str"), "b": pd.Series(dtype="M8[s]")}) == [["a", "b"]]


TEXT = st.text("'=+-@1a ,;|\t\r\n\"é😀#", max_size=6)
NAME = TEXT.filter(lambda name: name and name == name.strip())


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(NAME, min_size=1, max_size=3, unique=True), st.data())
def test_text_survives_the_round_trip(names, data):
    row = st.tuples(*[TEXT] * len(names)).filter(lambda cells: "".join(cells).strip())
    frame = pd.DataFrame(data.draw(st.lists(row, min_size=1, max_size=5)), columns=names)
    assert read_table(File("a.csv", csv_bytes(frame))).to_dict("list") == frame.to_dict("list")


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1))
def test_floats_survive_the_round_trip(values):
    frame = read_table(File("a.csv", csv_bytes(pd.DataFrame({"x": values}))))
    assert to_numbers(frame["x"]).tolist() == values


def test_results_are_written_beside_other_files(tmp_path):
    (tmp_path / "mine").write_text("mine")
    (tmp_path / "a.yaml").write_text("old")
    write_results(tmp_path, {"a.yaml": "é", "b": b"\0", "sub/c.csv.gz": pd.DataFrame({"x": [1]})})
    found = contents(tmp_path)
    assert gzip.decompress(found.pop("sub/c.csv.gz")) == b'\xef\xbb\xbf"x"\n1\n'
    assert found == {"mine": b"mine", "a.yaml": "é".encode(), "b": b"\0", "sub": False}


def test_a_failure_leaves_the_folder_as_it_was(tmp_path):
    (tmp_path / "a").write_text("old")
    (tmp_path / "blocked").mkdir()
    with pytest.raises(EmodynError, match="“blocked” there is a folder"):
        write_results(tmp_path, {"a": "new", "sub/b": "new", "blocked": "new"})
    assert contents(tmp_path) == {"a": b"old", "blocked": False}


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(EmodynError, match=r"cannot be written to “.*out”"):
        write_results(tmp_path / "file" / "out", {"a": "new"})


def test_names_stay_inside_the_folder(tmp_path):
    with pytest.raises(EmodynError, match="outside"):
        write_results(tmp_path / "out", {"../a": "new"})
    assert contents(tmp_path) == {}
