"""Chance baselines, for the pages that show them."""

import streamlit as st

from emodyn_core.dynamics.chance import MOST_SHUFFLES, Chance, baselines
from emodyn_core.dynamics.summary import METRICS
from emodyn_core.dynamics.ued import Dynamics
from emodyn_core.jobs import Job
from emodyn_core.workspace import Entry
from pages.common import jobs
from pages.common.cache import cached
from pages.common.state import kept, kept_choice

_USUAL_SHUFFLES = 200
_UNITS = {"words": "Words", "utterances": "Whole utterances"}
MEANINGS = METRICS | {
    "by_chance": "What the same words give in a random order.",
    "chance_low": "95% of the shuffles lie between this and the next column.",
    "p": "The share of shuffles that reach the speaker’s value. Under .05 is more than chance.",
    "above_chance": "The share of speakers with p < .05. Chance alone gives about 5%.",
}


def chance_of(entry: Entry) -> Chance:
    settings = entry.settings
    return Chance(settings.get("shuffles", _USUAL_SHUFFLES), settings.get("shuffle", "words"))


def shuffled(entry: Entry, result: Dynamics) -> Dynamics | None:
    """The result with its baselines, or None while they are being worked out."""
    with st.container(horizontal=True):
        about = (
            "Shuffling whole utterances keeps each one’s words together, which is a harder test."
        )
        kept_choice(entry, "shuffle", st.segmented_control, "Shuffle", _UNITS, help=about)
        limits = {"min_value": 20, "max_value": MOST_SHUFFLES, "step": 100, "width": 170}
        kept(entry, "shuffles", _USUAL_SHUFFLES, st.number_input, "Shuffles", **limits)
    chance = chance_of(entry)

    def start() -> Job:
        return Job(baselines, result.shuffle_tasks(chance))

    jobs.in_background((entry, "chance"), _settings(entry, result), "Shuffling…", start)
    checked = as_checked(entry, result)
    return checked if checked.chance.shuffles else None


def as_checked(entry: Entry, result: Dynamics) -> Dynamics:
    """The result, with its baselines if they are there already."""
    is_there = jobs.finished((entry, "chance"), _settings(entry, result)) is not None
    return _joined(entry, result, chance_of(entry)) if is_there else result


def _settings(entry: Entry, result: Dynamics) -> str:
    inputs = [entry.settings.get(name) for name in ("lexicon", "encoding")]
    if result.corpus.layout.leave_out:
        inputs.append(hash(result.corpus.rows.tobytes()))
    return repr((result.keywords | {"intervals": None}, chance_of(entry), inputs))


@cached(2)
def _joined(entry: Entry, result: Dynamics, chance: Chance) -> Dynamics:
    return result.with_baselines(chance, jobs.finished((entry, "chance"), _settings(entry, result)))
