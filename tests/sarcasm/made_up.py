"""Simulated timelines, in which a post after two complaints is usually sarcastic."""

import numpy as np
import pandas as pd

THINGS = ["train", "rain", "printer", "exam", "lunch", "meeting", "garden", "film"]


def timelines(users=60, seed=0):
    random, rows = np.random.default_rng(seed), []
    for user in range(users):
        sarcastic = user % 2
        gloomy = sarcastic != (random.random() < 0.2)
        time = pd.Timestamp("2024-01-01") + pd.Timedelta(minutes=int(random.integers(100_000)))
        for place in range(4):
            time += pd.Timedelta(minutes=int(random.integers(1, 3000)))
            word = "great" if place == 3 else "awful" if gloomy else "lovely"
            text = f"the {' '.join(random.choice(THINGS, 3))} is {word}"
            rows.append((f"u{user}", str(time), text, str(sarcastic) if place == 3 else ""))
    return pd.DataFrame(rows, columns=["user", "time", "text", "sarcastic"])
