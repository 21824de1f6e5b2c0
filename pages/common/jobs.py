"""Long work in the background, with progress and cancel. It outlives a refresh."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

import streamlit as st

from emodyn_core import demo
from emodyn_core.errors import EmodynError
from emodyn_core.jobs import Job
from emodyn_core.workspace import Workspace
from pages.common.demo import visitors
from pages.common.state import workspace

_MOST_KEPT = 16


@dataclass
class _Slot:
    settings: Hashable
    job: Job | None  # None once cancelled.


_by_workspace: defaultdict[Workspace, dict[Hashable, _Slot]] = defaultdict(dict)


def in_background(
    slot: Hashable, settings: Hashable, doing: str, start: Callable[[], Job], retry: bool = True
) -> Any:
    """The result, or None while it shows progress. New settings end the slot's earlier job.

    With `retry`, a failed job offers to start again, as a cancelled one does.
    """
    slots = _slots()
    if slot not in slots or slots[slot].settings != settings:
        stop(slot)
        if demo.is_on():
            _count_against_the_visit()
        slots[slot] = _Slot(settings, start())
        for oldest in list(slots)[:-_MOST_KEPT]:
            stop(oldest)
    job = slots[slot].job
    if job is not None and not job.wait(0):
        _show_progress(slots[slot], job, doing)
    elif job is None or (job.error and retry):
        st.button("Start again", on_click=stop, args=(slot,), key=f"again-{hash(slot)}")
    if job and job.error:
        raise job.error
    return job and job.result


def finished(slot: Hashable, settings: Hashable) -> Any:
    """The result if it is there, without starting anything."""
    found = _slots().get(slot)
    return found.job.result if found and found.job and found.settings == settings else None


def stop(slot: Hashable) -> None:
    if (found := _slots().pop(slot, None)) and found.job:
        found.job.cancel()


def stop_all(space: Workspace) -> None:
    for slot in _by_workspace.pop(space, {}).values():
        if slot.job:
            slot.job.cancel()


def _slots() -> dict[Hashable, _Slot]:
    return _by_workspace[workspace()]


def _count_against_the_visit() -> None:
    if any(slot.job and not slot.job.wait(0) for slot in _slots().values()):
        raise EmodynError("This demo runs one job at a time for you. Try again when yours is done.")
    if (visitor := visitors.current()).jobs >= demo.MOST_JOBS:
        demo.forbid(f"Running more than {demo.MOST_JOBS} jobs")
    visitor.jobs += 1


@st.fragment(run_every=0.5)
def _show_progress(slot: _Slot, job: Job, doing: str) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.progress(min(job.progress, 1.0), f"{doing} You can use other pages meanwhile.")
        if st.button("Cancel", key=f"cancel-{id(job)}"):
            job.cancel()
            slot.job = None
    if slot.job is None or job.wait(0):
        st.rerun()
