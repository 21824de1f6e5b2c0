import datetime as dt
import json

import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet
import pytest

from emodyn_core.errors import EmodynError
from emodyn_core.tables import File, read_table


def test_a_workbook_reads_like_its_csv(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Collected in spring"])
    sheet = workbook.create_sheet("Data")
    sheet.append(["My study"])
    sheet.append([])
    sheet.append([" id ", "when", "score"])
    sheet.append(["007", dt.datetime(2024, 1, 3, 14, 5), 0.25])
    sheet.append([7, dt.date(2024, 1, 4), None])
    workbook.save(tmp_path / "a.xlsx")
    frame = read_table(tmp_path / "a.xlsx")
    assert frame.to_dict("list") == {
        "id": ["007", "7"],
        "when": ["2024-01-03T14:05:00", "2024-01-04"],
        "score": ["0.25", ""],
    }
    assert "passed over “Sheet”" in frame.attrs["notes"][1]


def test_a_stray_cell_far_from_the_table_is_refused(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active["A1"] = "text"
    workbook.active["BA1000000"] = "oops"
    workbook.save(tmp_path / "a.xlsx")
    with pytest.raises(EmodynError, match="column BA and row 1,000,000"):
        read_table(tmp_path / "a.xlsx")


def test_parquet_keeps_long_ids_and_nested_values(tmp_path):
    columns = {
        "id": [1234567890123456789, None],
        "user": [{"name": "Zoë"}, None],
        "words": [["a", "é"], None],
        "score": pa.array([0.1, 2], pa.float32()),
    }
    pyarrow.parquet.write_table(pa.table(columns), tmp_path / "a.parquet")
    assert read_table(tmp_path / "a.parquet").to_dict("list") == {
        "id": ["1234567890123456789", ""],
        "user.name": ["Zoë", ""],
        "words": ['["a", "é"]', ""],
        "score": ["0.1", "2"],
    }


def test_json_lines_are_flattened():
    data = b'{"id": 1234567890123456789, "user": {"name": "A"}}\n\n{"id": null, "tags": [1, "x"]}'
    assert read_table(File("a.jsonl", data)).to_dict("list") == {
        "id": ["1234567890123456789", ""],
        "user.name": ["A", ""],
        "tags": ["", '[1, "x"]'],
    }


@pytest.mark.parametrize("orient", ["records", "columns", "split", "table", "list"])
def test_json_layouts(orient):
    columns = {"who": ["A", "B"], "text": ["hi", "ho"]}
    text = json.dumps(columns) if orient == "list" else pd.DataFrame(columns).to_json(orient=orient)
    assert read_table(File("a.json", text.encode()))[["who", "text"]].to_dict("list") == columns


def test_half_an_emoji_does_not_stop_the_file():
    assert read_table(File("a.json", rb'[{"text": "cut \ud83d"}]'))["text"][0] == "cut ?"


def test_broken_json_names_the_line():
    with pytest.raises(EmodynError, match=r"Line 2 of “a\.jsonl”"):
        read_table(File("a.jsonl", b'{"a": 1}\n{"a": oops}\n'))


def test_without_a_header_the_keys_are_the_first_row():
    frame = read_table(File("a.json", b'[{"word": "good", "val": 1}]'), header=False)
    assert frame.to_dict("list") == {"1": ["word", "good"], "2": ["val", "1"]}


def test_several_files_are_stacked_by_name():
    frame = read_table(
        [
            File("ann.csv", b"Text,label\nhi,joy\n"),
            File("bob.jsonl", b'{"note": "x", "text": "ho"}'),
            File("cy.csv", b"text\n"),
        ]
    )
    assert frame.to_dict("list") == {
        "Text": ["hi", "ho"],
        "label": ["joy", ""],
        "note": ["", "x"],
        "file": ["ann", "bob"],
    }
    assert (frame.dtypes == "str").all()
    assert frame.attrs["notes"] == ("cy.csv: Passed over, as it has no rows.",)


def test_files_of_one_name_stay_apart():
    frame = read_table([File(f"{who}/all.csv", b"file\nx\n") for who in ("ann", "bob")])
    assert frame.to_dict("list") == {"file": ["x", "x"], "file 2": ["ann/all", "bob/all"]}


@pytest.mark.filterwarnings("error")
def test_a_merged_cell_fills_its_rows_but_makes_no_new_ones(tmp_path):
    workbook = openpyxl.Workbook()
    table = [["speaker", "text"], ["Ana", "one"], [None, "two"], ["Bo", "three"], [], ["Cy", "4"]]
    for row in [[], *table]:
        workbook.active.append([None, *row])
    for cells in ("B3:B4", "B5:B6", "C5:C6"):
        workbook.active.merge_cells(cells)
    workbook.save(tmp_path / "a.xlsx")
    frame = read_table(tmp_path / "a.xlsx")
    assert frame["speaker"].tolist() == ["Ana", "Ana", "Bo", "Cy"]
    assert "merged cell" in frame.attrs["notes"][0]
