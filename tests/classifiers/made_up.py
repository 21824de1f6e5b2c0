"""Generated posts whose words give their class away."""

from importlib.util import find_spec

import numpy as np
import pandas as pd
import pytest

CUES = {
    "anger": ["furious", "rage", "livid", "fuming"],
    "happy": ["glad", "sunny", "smile", "cheer"],
    "sad": ["tears", "gloom", "lonely", "grief"],
}
FILLERS = [start + end for start in ("ba", "ko", "mi", "tu", "ze") for end in "bdfglmnprs"]
METHODS = ["cbow", "skip-gram", "dm", "dbow"]
needs_gensim = pytest.mark.skipif(not find_spec("gensim"), reason="Needs the extra “vectors”.")


def posts(count=150, seed=0, shares=None):
    random = np.random.default_rng(seed)
    labels = random.choice(list(CUES), count, p=shares)
    words = ([*random.choice(CUES[label], 3), *random.choice(FILLERS, 5)] for label in labels)
    return pd.DataFrame({"text": [" ".join(random.permutation(w)) for w in words], "label": labels})


def shuffled(frame, seed=0):
    return frame.assign(label=np.random.default_rng(seed).permutation(frame["label"]))
