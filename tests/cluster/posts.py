"""Simulated posts, saved as published studies keep them: a folder per city, a file per month."""

import numpy as np
import pandas as pd

WORDS = "love hate great awful sad happy calm angry the a table looove good!!! Rain. not zebra"


def posts(count=6000, speakers=60):
    """Speaker “big” has a tenth of the text. Some rows lack a speaker, a time or a text."""
    random = np.random.default_rng(0)
    frame = pd.DataFrame(
        {
            "user": np.char.zfill(random.integers(speakers, size=count).astype(str), 3),
            "time": pd.to_datetime(random.integers(90 * 24, size=count), unit="h", origin="2024"),
            "text": [
                " ".join(random.choice(WORDS.split(), n)) for n in random.integers(9, size=count)
            ],
            "stars": random.integers(1, 6, count),
            "city": random.choice(["Ayr", "Bath"], count),
        }
    )
    frame.loc[::10, "user"] = "big"
    frame.loc[1::997, "user"] = ["", " 007 ", "rare", "7", "NA", "gone", "gone"][
        : len(frame[1::997])
    ]
    return frame


def save(frame, folder):
    for (city, month), rows in frame.groupby(["city", frame["time"].dt.month]):
        (folder / city).mkdir(parents=True, exist_ok=True)
        rows = rows.assign(time=rows["time"].astype(str).mask(rows["user"] == "gone", "soon"))
        if month == 2:
            rows.to_parquet(folder / city / f"{month}.parquet")
        else:
            rows.rename(columns=str.upper if month == 3 else str).to_csv(
                folder / city / f"{month}.csv", index=False
            )
    (folder / "README.md").write_text("Simulated.")
    (folder / "Ayr/0.csv").write_text("user,time,text\n")
    return folder
