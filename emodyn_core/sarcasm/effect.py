"""What leaving out likely sarcastic utterances does to emotion dynamics."""

from dataclasses import replace

import numpy as np
import pandas as pd

from emodyn_core.corpus import Corpus, make_corpus
from emodyn_core.dynamics.summary import summarise
from emodyn_core.dynamics.ued import Dynamics

FLAG = "likely_sarcastic"


def without_flagged(corpus: Corpus, is_flagged: np.ndarray) -> Corpus:
    """`is_flagged` has a value per row of the table, which gains it as a column."""
    frame = corpus.frame.assign(**{FLAG: is_flagged.astype(int)})
    return make_corpus(frame, replace(corpus.layout, leave_out=FLAG))


def metric_changes(whole: Dynamics, without: Dynamics) -> pd.DataFrame:
    """A row per speaker and metric. A speaker who no longer has an arc has no second value."""
    before, after = _metrics(whole), _metrics(without)
    table = pd.DataFrame({"all": before.stack(), "without": after.reindex(before.index).stack()})
    return table.assign(change=table["without"] - table["all"]).reset_index()


def _metrics(result: Dynamics) -> pd.DataFrame:
    names = pd.Index(result.corpus.speaker_names, name="speaker")[result.only.speakers]
    return pd.DataFrame(summarise(result.only), names, dtype=float).rename_axis(columns="metric")
