import time

import pytest

from emodyn_core import EmodynError, demo
from emodyn_core.explanations import hub
from emodyn_core.explanations.endpoint import Endpoint
from emodyn_core.jobs import Job
from emodyn_core.lexicons import catalogue, downloads
from emodyn_core.tables import File
from pages.common import jobs
from pages.common.demo import visitors


@pytest.fixture(autouse=True)
def everyone(monkeypatch):
    monkeypatch.setenv(demo.VARIABLE, "1")
    monkeypatch.setattr(visitors, "ALL", visitors.Visitors(jobs.stop_all))
    with visitors.ALL.opened():
        visitors.ALL.examples.add("corpora", "Example", [File("a.txt", b"good")])
        yield visitors.ALL


def test_the_core_reaches_no_other_host(monkeypatch):
    monkeypatch.delattr(downloads, "_fetch")
    for reach in (
        lambda: downloads.download(catalogue.OBTAINABLE[0]),
        lambda: Endpoint("http://127.0.0.1/v1", "model"),
        lambda: hub.load("./folder", "AutoModel"),
    ):
        with pytest.raises(EmodynError, match="off in this demo"):
            reach()


def test_a_visitors_changes_reach_nobody_else_and_go_when_they_do(everyone):
    first, second = everyone.admit("a").workspace, everyone.admit("b").workspace
    first.current("corpora").update({"window": 3})
    assert second.current("corpora").settings == everyone.examples.current("corpora").settings == {}
    everyone.present["a"].seen -= 60 * demo.IDLE_MINUTES
    everyone.see_off()
    assert not first.folder.exists()
    assert second.current("corpora").files[0].data == b"good"


def test_a_full_demo_admits_someone_only_in_place_of_an_idle_visitor(everyone, monkeypatch):
    monkeypatch.setattr(demo, "MOST_VISITORS", 1)
    first = everyone.admit("a")
    with pytest.raises(EmodynError, match="full"):
        everyone.admit("b")
    first.seen -= 600
    everyone.admit("b")
    assert list(everyone.present) == ["b"]


def test_a_workspace_has_a_quota(everyone, monkeypatch):
    monkeypatch.setattr(demo, "MOST_STORED_MB", 1)
    space, half = everyone.admit("a").workspace, [File("a.txt", b"x" * 500_000)]
    space.add("corpora", "First", half)
    with pytest.raises(EmodynError, match="keeps 1 MB"):
        space.add("corpora", "Second", half)


def test_a_long_job_is_stopped(monkeypatch):
    monkeypatch.setattr(demo, "JOB_SECONDS", 0.1)
    (job := Job(time.sleep, 600)).wait()
    assert "This demo stops work" in str(job.error)


def test_jobs_are_limited_for_each_visitor(everyone, monkeypatch):
    def start(cookie, slot):
        with visitors.visiting(cookie):
            jobs.in_background(slot, None, "", lambda: Job(time.sleep, 600))

    monkeypatch.setattr(jobs, "_show_progress", lambda *_: None)
    monkeypatch.setattr(demo, "MOST_JOBS", 1)
    start("a", "first")
    start("b", "first")
    with pytest.raises(EmodynError, match="one job at a time"):
        start("a", "second")
    jobs.stop_all(everyone.admit("a").workspace)
    with pytest.raises(EmodynError, match="more than 1 jobs"):
        start("a", "second")
    everyone.see_off(0)
