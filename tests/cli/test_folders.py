import pytest

from tests.cli.running import run


@pytest.mark.parametrize("command", ["coverage", "lengthening"])
@pytest.mark.parametrize("flags", [[], ["--out", "deep/results"]])
def test_a_second_run_does_not_read_the_first_ones_results(tmp_path, monkeypatch, command, flags):
    (tmp_path / "a.csv").write_text("user,text,stars\nann,I loooove it. It is blue.,5\n")
    monkeypatch.chdir(tmp_path)
    first, second = (run(command, ".", *flags).splitlines()[-1] for _ in range(2))
    assert first == second


def test_the_results_folder_is_read_when_it_is_named(tmp_path, monkeypatch):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/a.csv").write_text("text\ngood and bad\n")
    monkeypatch.chdir(tmp_path)
    assert "scores 2 of 3 words" in run("coverage", "out")
