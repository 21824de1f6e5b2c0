"""Seeded speakers whose truth is known."""

import numpy as np
import pandas as pd
from scipy.signal import lfilter

from emodyn_core import load_lexicon

VALENCES = load_lexicon().scores["valence"]
WORDS = np.array([f"w{chr(97 + i // 26)}{chr(97 + i % 26)}x" for i in range(201)])
LEXICON = "word,valence\n" + "".join(f"{w},{i / 200}\n" for i, w in enumerate(WORDS))
SCORED = {"score": "score", "speaker": "speaker", "time": ""}


def independent_words(random, count):
    return random.choice(VALENCES, count)


def rare_emotion(random, count):
    return 1.0 * (random.random(count) < 0.1)


def moods_by_utterance(random, count):
    moods = np.repeat(random.normal(size=count // 8 + 2), 8)[random.integers(8) :]
    return 0.5 * moods[:count] + random.normal(size=count)


def slow_moods(random, count):
    mood = lfilter([np.sqrt(1 - 0.95**2)], [1, -0.95], random.normal(size=count + 200))[200:]
    return 0.4 * mood + random.normal(size=count)


def scored(speakers, **per_speaker):
    """A row per score. `speakers` holds each one's scores."""
    lengths = [len(scores) for scores in speakers]
    columns = {"speaker": np.arange(len(speakers)), **per_speaker}
    repeated = {name: np.repeat(values, lengths) for name, values in columns.items()}
    return pd.DataFrame({**repeated, "score": np.concatenate(speakers)})


def talk(random, speakers, utterances, mood=0.0):
    """Texts in `LEXICON`'s words. With `mood`, an utterance's words resemble each other."""

    def utterance():
        picks = random.normal(100 + mood * random.normal(), 30, random.integers(1, 12))
        return " ".join(WORDS[picks.clip(0, 200).astype(int)])

    texts = [utterance() for _ in range(speakers * utterances)]
    return pd.DataFrame({"speaker": np.arange(speakers).repeat(utterances), "text": texts})


def covered(low, high, truth):
    """The share of the intervals given that hold the truth."""
    given = pd.notna(low)
    return np.mean(((low <= truth) & (truth <= high))[given])
