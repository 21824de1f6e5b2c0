import os
import time

import numpy as np
import pandas as pd

from emodyn_core import ued
from emodyn_core.dynamics.chance import Chance, baselines
from emodyn_core.errors import require_choice
from emodyn_core.jobs import Job
from emodyn_core.progress import listening
from tests.dynamics.simulated import SCORED, scored

RESULT = ued(scored(np.random.default_rng(0).normal(size=(3, 20_000))), **SCORED)


def test_a_job_gives_what_the_function_gives_and_its_progress_climbs_to_one():
    tasks, shares = RESULT.shuffle_tasks(Chance(20)), []
    job = Job(baselines, tasks)
    with listening(shares.append):
        expected = baselines(tasks)
    assert job.wait(120)
    pd.testing.assert_frame_equal(job.result, expected)
    assert shares == sorted(shares)
    assert shares[0] < shares[-1] == job.progress == 1


def test_a_job_can_be_cancelled_while_it_runs():
    job = Job(baselines, RESULT.shuffle_tasks(Chance(100_000)))
    while not (job.progress or job.wait(0.05)):
        pass
    job.cancel()
    assert job.wait(120)
    assert 0 < job.progress < 1
    assert (job.result, str(job.error)) == (None, "The work was cancelled.")


def test_jobs_can_be_cancelled_before_they_start():
    jobs = [Job(time.sleep, 600) for _ in range(3)]
    for job in jobs:
        job.cancel()
    assert all(job.wait(120) and job.error for job in jobs)


def test_a_plain_error_comes_back_and_a_crash_becomes_one():
    refused, crashed = Job(require_choice, "colour", "loud", ["red"]), Job(os._exit, 3)
    assert refused.wait(120) and crashed.wait(120)
    assert "“loud” is unknown" in str(refused.error)
    assert "stopped early" in str(crashed.error)


def test_what_a_job_prints_does_not_disturb_it():
    job = Job(os.write, 1, b"noise")
    assert job.wait(120)
    assert (job.result, job.error) == (5, None)
