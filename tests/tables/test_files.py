import gzip
import io
import json
import random
import zipfile

import pandas as pd
import pytest

from emodyn_core.errors import EmodynError
from emodyn_core.tables import MAX_DEPTH, File, decode, files, read_table, unpack


def zipped(members):
    sink = io.BytesIO()
    with zipfile.ZipFile(sink, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return sink.getvalue()


def test_a_zip_gives_its_real_files_by_inner_path():
    members = {"d/": b"", "d/b.csv.gz": gzip.compress(b"b"), "a.csv": b"a"}
    litter = {"__MACOSX/d/b.csv": b"x", "d/.DS_Store": b"x", "~$open.xlsx": b"x"}
    found = unpack(File("all.zip", zipped(members | litter)))
    assert found == [File("a.csv", b"a"), File("d/b.csv", b"b")]


def test_a_folder_gives_its_files_sorted(tmp_path):
    for name in ("b.csv", "a.csv", ".hidden"):
        (tmp_path / name).write_text(name)
    assert unpack(tmp_path) == [File("a.csv", b"a.csv"), File("b.csv", b"b.csv")]


def test_members_that_are_not_picked_do_not_count(monkeypatch):
    monkeypatch.setattr(files, "MAX_UNPACKED_BYTES", 100)
    archive = File("all.zip", zipped({"big": bytes(1000), "small": b"x"}))
    assert unpack(archive, pick=lambda names: ["small"]) == [File("small", b"x")]


@pytest.mark.parametrize(
    "data",
    [
        gzip.compress(b"a" * 20_000),
        zipped({"a.csv": b"a" * 6000, "b.csv": b"a" * 6000}),
        zipped({"[Content_Types].xml": b"", "xl/worksheets/sheet1.xml": b"a" * 20_000}),
        pd.DataFrame({"text": ["a" * 500] * 100}).to_parquet(),
    ],
    ids=["gzip", "zip", "xlsx", "parquet"],
)
def test_the_unpacked_size_is_limited(monkeypatch, data):
    monkeypatch.setattr(files, "MAX_UNPACKED_BYTES", 10_000)
    with pytest.raises(EmodynError, match="once unpacked"):
        read_table(File("big", data))


def test_members_and_nesting_are_limited(monkeypatch):
    data = b"text"
    for _ in range(MAX_DEPTH):
        data = gzip.compress(data)
    assert unpack(File("deep", data)) == [File("deep", b"text")]
    with pytest.raises(EmodynError, match="nested"):
        unpack(File("deep", gzip.compress(data)))
    monkeypatch.setattr(files, "MAX_MEMBERS", 2)
    with pytest.raises(EmodynError, match="more than 2 files"):
        unpack(File("many.zip", zipped(dict.fromkeys("abc", b""))))


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(EmodynError, match=r"gone\.csv” does not exist"):
        unpack(tmp_path / "gone.csv")


@pytest.mark.parametrize(
    "data",
    [gzip.compress(b"text"), zipped({"a.csv": b"text"}), pd.DataFrame({"a": [1]}).to_parquet()],
    ids=["gzip", "zip", "parquet"],
)
def test_an_incomplete_download_says_so(data):
    with pytest.raises(EmodynError, match="damaged or incomplete"):
        read_table(File("cut", data[:-9]))


def test_paperwork_in_an_archive_is_passed_over_with_a_note():
    members = {"README.txt": b"Hello", "paper.pdf": b"%PDF-1.4", "talk.csv": b"text\nhi\n"}
    frame = read_table(File("study.zip", zipped(members)))
    assert frame.to_dict("list") == {"text": ["hi"]}
    assert frame.attrs == {
        "name": "study.zip",
        "notes": ("Passed over what is not a table: “README.txt”, “paper.pdf”.",),
    }


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_common_encodings_need_no_name(encoding):
    text = "speaker,text\nZoë,It’s a schöner Tag\n"
    assert decode(File("a.csv", text.encode(encoding))) == text


def test_another_encoding_can_be_named():
    file = File("a.csv", "привет".encode("cp1251"))
    assert decode(file, "cp1251") == "привет"
    with pytest.raises(EmodynError, match="not written in utf-8"):
        decode(file, "utf-8")
    with pytest.raises(EmodynError, match="“klingon” is unknown"):
        decode(file, "klingon")


@pytest.mark.parametrize(
    "data",
    [bytes(500), b"%PDF-1.4\n1 0 obj", *(random.Random(n).randbytes(200 * n) for n in (1, 2, 50))],
    ids=range(5),
)
def test_a_binary_file_is_refused(data):
    with pytest.raises(EmodynError, match="binary file"):
        decode(File("a.csv", data))


@pytest.mark.parametrize("text", ["bad,−0.5\nsad,−0.5\n", "text\n😀😀 ♥♥♥\n→ ★★★ ☺\n"])
def test_utf_8_rich_in_symbols_stays_utf_8(text):
    assert decode(File("a.csv", text.encode())) == text


def test_padding_and_a_demos_files_together_count_against_the_limit(monkeypatch):
    monkeypatch.setattr(files, "MAX_UNPACKED_BYTES", 10_000)
    ragged = json.dumps([{f"key{n}": "a"} for n in range(100)]).encode()
    with pytest.raises(EmodynError, match="past the limit"):
        read_table(File("ragged.json", ragged))
    parts = [File(f"{n}.txt.gz", gzip.compress(b"word " * 1000)) for n in range(3)]
    assert len(read_table(parts)) == 3
    monkeypatch.setenv("EMODYN_DEMO", "1")
    with pytest.raises(EmodynError, match="off in this demo"):
        read_table(parts)
