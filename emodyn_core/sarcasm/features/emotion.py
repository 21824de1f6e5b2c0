"""Emotion: the user's mood, the post's sentiment and affect, and signs of frustration."""

from collections.abc import Iterator

import numpy as np

from emodyn_core.runs import ratio
from emodyn_core.sarcasm.features.measures import CLOCK, HISTORY, Measure, divergence, shares
from emodyn_core.sarcasm.features.reading import SENTIMENTS, UNIT, Reading
from emodyn_core.sarcasm.posts import Posts

_POSTS, _MINUTES = (1, 2, 5, 10, 20, 40, 80), (1, 2, 5, 10, 20, 60, 720, 1440)
_HOUR, _DAY = 3600, 86_400
_SWEARING = (
    r"f+u+c+k|^(?:bull)?sh+i+t|^bitch|^(?:god)?dam(?:n|mit)|^(?:dumb|jack)?a(?:ss|rse)(?:holes?|es)?$"
    r"|^(?:bastards?|bloody|bollocks|crap(?:py)?|cunts?|dicks?|douche\w*|ffs|hell|piss\w*|pricks?"
    r"|stfu|twats?|wank\w*|wtf)$"
)


def measures(reading: Reading) -> Iterator[Measure]:
    yield from _moods(reading)
    for name, scored in [("Sentiment", reading.sentiment), ("Affect", reading.affect)]:
        yield Measure(name, name.lower(), scored.summary)
        yield Measure(f"{name} distribution", name.lower(), shares(scored.counts, scored.points))
    counts = reading.sentiment.counts
    before = reading.posts.past(counts)
    yield Measure("Past sentiment distribution", "mood", shares(before, SENTIMENTS), HISTORY)
    yield Measure("Sentiment unlike the past", "mood", divergence(counts, before), HISTORY)
    yield from _timing(reading.posts)
    yield Measure("Swear words", "swearing", reading.count_tokens(reading.spelt(_SWEARING)))


def _moods(reading: Reading) -> Iterator[Measure]:
    posts, score = reading.posts, reading.post_sentiment
    sides = np.column_stack([score.clip(0), (-score).clip(0)])

    def mood(start: np.ndarray) -> dict[str, np.ndarray]:
        positive, negative = posts.past(sides, start).T / UNIT
        mean = ratio(positive - negative, posts.end - start)
        return {"positive": positive, "negative": negative, "mean": mean}

    for count in _POSTS:
        name = _mood_over(count, "post")
        yield Measure(name, "mood", mood(posts.last_posts(count)), HISTORY)
    for count in _MINUTES:
        start = posts.last_minutes(count)
        values = mood(start) | {"posts": posts.end - start}
        yield Measure(_mood_over(count, "minute"), "clock", values, CLOCK)


def _mood_over(count: int, unit: str) -> str:
    return f"Mood over the last {unit if count == 1 else f'{count:,} {unit}s'}"


def _timing(posts: Posts) -> Iterator[Measure]:
    yield Measure("Time of day", "clock", posts.seconds % _DAY / _HOUR, ("clock",))
    in_hour = (posts.seconds % _DAY // _HOUR)[:, None] == np.arange(24)
    unusual = 1 - ratio(posts.past(in_hour)[in_hour], posts.count)
    yield Measure("How unusual this hour is", "clock", unusual, CLOCK)
    gap = (posts.seconds - posts.previous(posts.seconds)) / 60
    yield Measure("Minutes since the last post", "clock", gap, CLOCK)
