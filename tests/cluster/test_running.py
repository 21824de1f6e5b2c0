import json

import numpy as np
import pandas as pd
import pytest

from emodyn_core import EmodynError, coverage, read_table, ued
from emodyn_core.cluster import open_results, run
from emodyn_core.cluster.arcs import stored_arcs
from emodyn_core.lengthening import lengthening
from emodyn_core.progress import listening
from tests.cli import running as command
from tests.cluster.posts import posts, save
from tests.cluster.processes import cluster

FUNCTIONS = {"ued": ued, "coverage": coverage, "lengthening": lengthening}
SUMS = ("words", "missing_words", "prevalence", "prediction")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return save(posts(), tmp_path_factory.mktemp("posts"))


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with cluster(tmp_path_factory.mktemp("dask"), "--no-nanny") as (address, _):
        yield address


def assert_same(single, out):
    """Every value is equal. Rows are in another order, except in the tables of sums."""
    expected = {name.removesuffix(".csv"): table for name, table in single.files.items()}
    assert {path.name for path in out.iterdir()} == {f"{n}.parquet" for n in expected} | {
        "results.json"
    }
    for name, table in expected.items():
        pair = [table, pd.read_parquet(out / f"{name}.parquet")]
        if name not in SUMS:
            pair = [each.sort_values(list(each.columns)) for each in pair]
        pd.testing.assert_frame_equal(
            *(each.reset_index(drop=True) for each in pair), check_exact=True
        )


@pytest.mark.parametrize(
    ("name", "keywords"),
    [
        ("ued", {}),
        ("ued", {"lexicon": "starter", "joint": True, "window": 5, "speaker": ["city", "user"]}),
        ("ued", {"shuffles": 5, "intervals": True, "drop": "duplicates", "alias": {"001": "002"}}),
        ("ued", {"score": "stars", "speaker": "file", "home_base": "first", "time": ""}),
        ("ued", {"speaker": [], "skip_negated": True}),
        ("ued", {"min_words": 100_000}),
        ("coverage", {"lexicon": "starter", "dimension": ["valence", "arousal"]}),
        ("lengthening", {"group": "city"}),
        ("lengthening", {"label": ""}),
    ],
)
def test_results_equal_those_of_one_process(folder, address, tmp_path, name, keywords):
    run(name, folder, out=tmp_path, scheduler=address, **keywords)
    assert_same(FUNCTIONS[name](read_table(folder), **keywords), tmp_path)


@pytest.mark.parametrize("when", [0, 0.3], ids=["while reading", "while analysing"])
def test_results_are_the_same_when_a_worker_is_killed(folder, tmp_path, when):
    with cluster(tmp_path, "--no-nanny") as (address, workers):
        with listening(lambda share: share > when and workers[0].kill()):
            run("ued", folder, out=tmp_path / "out", scheduler=address, shuffles=200)
        assert workers[0].wait() != 0
    assert_same(ued(read_table(folder), shuffles=200), tmp_path / "out")


def test_results_are_the_same_without_dask(folder, tmp_path):
    run("ued", folder, out=tmp_path, scheduler=None)
    assert_same(ued(read_table(folder)), tmp_path)


def test_a_partition_reads_dates_as_the_whole_column_does(address, tmp_path):
    days = {f"u{n}": ["01/02/2024", "02/01/2024"] for n in range(20)} | {"x": ["01/13/2024"] * 2}
    rows = [(user, day, "good") for user, own in days.items() for day in own]
    pd.DataFrame(rows, columns=["user", "date", "text"]).to_csv(file := tmp_path / "a.csv")
    run("coverage", file, out=tmp_path / "out", scheduler=address)
    assert_same(coverage(read_table(file)), tmp_path / "out")


def test_a_partition_with_no_usable_row_is_only_set_aside(address, tmp_path):
    rows = [(f"u{n}", "" if n else "good bad") for n in range(20)]
    pd.DataFrame(rows, columns=["user", "text"]).to_csv(file := tmp_path / "a.csv", index=False)
    for name in ("coverage", "ued"):
        run(name, file, out=tmp_path / name, scheduler=address)
        assert_same(FUNCTIONS[name](read_table(file)), tmp_path / name)


def test_the_command_takes_a_glob_starts_its_own_workers_and_replaces_a_result(folder, tmp_path):
    (tmp_path / "steps.parquet").mkdir()
    (tmp_path / "steps.parquet/part-00099.parquet").write_text("from an earlier run")
    pattern = folder / "*" / "[13].csv"
    said = command.run("ued", "--speaker", "user", pattern, "--scheduler=local", "--out", tmp_path)
    single = ued(read_table(pattern))
    assert_same(single, tmp_path)
    assert set(single.corpus.frame["file"]) == {"Ayr/1", "Ayr/3", "Bath/1", "Bath/3"}
    assert all(note in said for note in single.corpus.notes)
    assert f"{single.followed} of {len(single.corpus.speakers)} speakers" in said


def test_bad_input_gets_a_message_and_leaves_nothing(folder, address, tmp_path):
    (bad := tmp_path / "bad.csv").write_text('user,text\na,good\nb,"never closed\n')
    out = tmp_path / "out"
    assert "bad.csv" in command.refusal("ued", folder, bad, "--scheduler", address, out=out)
    assert "None of the" in command.refusal(
        "ued", folder, "--time=city", "--scheduler", address, out=out
    )
    assert "holds no files" in command.refusal("ued", folder / "*.x", "--scheduler=local", out=out)
    assert "No Dask scheduler" in command.refusal("ued", folder, "--scheduler=no://where", out=out)


@pytest.mark.parametrize(
    "keywords", [{"home_base": "first"}, {"lexicon": "starter", "joint": True}]
)
def test_chosen_speakers_arcs_come_back_from_their_parts_alone(folder, address, tmp_path, keywords):
    results = run("ued", folder, out=tmp_path, scheduler=address, **keywords)
    assert results.find_speakers(most=1).index.tolist() == ["big"]
    chosen = results.find_speakers("01").loc[["012", "001"]]
    for part in (tmp_path / "steps.parquet").iterdir():
        if part.name not in {*chosen.iloc[:, -1], "part-00000.parquet"}:
            part.write_text("not read")
    single = ued(read_table(folder).query("user in ['001', '012']"), **keywords).only
    corpus, paths = stored_arcs(results, chosen, single.series.name)
    assert corpus.speaker_names == ["001", "012"]
    np.testing.assert_array_equal(paths.arcs.values, single.arcs.values)
    np.testing.assert_array_equal(paths.displacements.peak, single.displacements.peak)
    for name, values in vars(single.home).items():
        np.testing.assert_allclose(getattr(paths.home, name), values)


def test_a_run_never_reads_its_own_results_and_any_column_name_will_do(tmp_path):
    rows = {"part": ["a", "a", "b"], "row": ["1", "soon", "2"], "text": "good bad"}
    pd.DataFrame(rows).to_csv(file := tmp_path / "a.csv", index=False)
    for _ in range(2):
        roles = {"speaker": "part", "time": "row"}
        results = run("coverage", tmp_path, out=tmp_path / "out", scheduler=None, **roles)
        assert_same(coverage(read_table(file), **roles), tmp_path / "out")
    assert results.of_speakers("speakers", results.find_speakers("b"))["part"].tolist() == ["b"]


def test_a_speaker_column_called_row_keeps_its_names(tmp_path):
    pd.DataFrame({"row": ["1", "0"], "text": ["good", "bad"]}).to_csv(file := tmp_path / "a.csv")
    run("coverage", file, out=tmp_path / "out", scheduler=None, speaker="row")
    assert_same(coverage(read_table(file), speaker="row"), tmp_path / "out")


def test_other_folders_and_newer_formats_are_refused(tmp_path):
    with pytest.raises(EmodynError, match="--scheduler"):
        open_results(tmp_path)
    (tmp_path / "results.json").write_text(json.dumps({"format": 2}))
    with pytest.raises(EmodynError, match="newer emodyn"):
        open_results(tmp_path)
