"""Example ratings. The texts are model-written, and the annotators are simulated."""

import numpy as np
import pandas as pd

from emodyn_core.site import SITE
from emodyn_core.tables import read_table

NAME = "Emotion ratings (simulated)"
EMOTIONS = ("happy", "sad", "anger", "fear", "surprise", "disgust")

# The chance of missing an emotion that is there, and of seeing one that isn't.
_SLIPS = {
    "A": (0.05, 0.005),
    "B": (0.08, 0.01),
    "C": (0.1, 0.01),
    "D": (0.12, 0.02),
    "E": (0.4, 0.1),
}
_SKIPPED = 0.1


def simulated_ratings() -> pd.DataFrame:
    """A row per text and annotator, with a 0/1 column per emotion. Annotator E is careless."""
    texts = read_table(SITE / "data/emotion_texts.csv")
    truth = np.array([[e in cell.split() for e in EMOTIONS] for cell in texts["emotions"]])
    random, blocks = np.random.default_rng(0), []
    for name, (miss, imagine) in _SLIPS.items():
        slips = random.random(truth.shape) < np.where(truth, miss, imagine)
        who = {"text_id": texts.index + 1, "text": texts["text"], "annotator": f"Simulated {name}"}
        block = pd.DataFrame(who).join(pd.DataFrame((truth ^ slips).astype(int), columns=EMOTIONS))
        blocks.append(block[random.random(len(block)) > _SKIPPED])
    return pd.concat(blocks).sort_values("text_id", kind="stable", ignore_index=True)
