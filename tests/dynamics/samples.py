"""Small made-up inputs."""

import pandas as pd

from emodyn_core import load_lexicon, ued
from emodyn_core.tables import File

SMALL = "word,valence\ngood,0.9\nbad,0.1\nokay,0.5\nfine,0.7\n"


def lexicon_of(text, name="made-up.csv"):
    return load_lexicon(File(name, text.encode()))


def ued_of_scores(scores, **settings):
    """One speaker, whose arc is the scores themselves unless a window is given."""
    frame = pd.DataFrame({"score": scores})
    return ued(frame, score="score", speaker=[], time="", **{"window": 1} | settings)


def ued_of_texts(texts, lexicon=SMALL, **settings):
    defaults = {"text": "text", "speaker": [], "time": "", "window": 1, "min_words": 0}
    frame = pd.DataFrame(texts if isinstance(texts, dict) else {"text": texts})
    return ued(frame, lexicon=lexicon_of(lexicon), **defaults | settings)
