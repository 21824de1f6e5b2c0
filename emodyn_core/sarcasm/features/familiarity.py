"""Familiarity: with the language, with sarcasm, and with the platform."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from emodyn_core.runs import ratio
from emodyn_core.sarcasm.features.measures import CLOCK, HISTORY, Measure, shares
from emodyn_core.sarcasm.features.reading import PARTS, Reading
from emodyn_core.sarcasm.posts import Posts
from emodyn_core.sarcasm.profiles import PROFILE
from emodyn_core.text.words import LINK

PAST_TAGS = "past sarcastic tags"
_CONFUSED = ("your", "you're", "its", "it's")
# After “your” or “its”, these show that “you're” or “it's” was meant.
_AFTER_A_CONTRACTION = "a an the not so too just going gonna getting been always never all like"
_SHORTENED = (
    r"^(?:u|ur|r|y|k|bc|cuz|coz|tho|thru|rn|idk|imo|omg|lol|lmao|im|ya|ppl|abt|bro|af|ily|ikr)$"
    r"|^[b-df-hj-np-tv-xz]{2,}$|^[a-z]+[248][a-z]*$|^[24][a-z]{3,}$"
)
_HABITS = {
    "retweets": r"(?i)^RT:? @",
    "mentions": r"\B@\w+",
    "hashtags": r"\B#[\pL\pN_]+",
    "links": LINK,
}


def measures(reading: Reading) -> Iterator[Measure]:
    posts = reading.posts
    yield from _vocabulary(reading)
    parts = shares(posts.past(reading.part_counts), PARTS)
    yield Measure("Past parts of speech", "parts of speech", parts, HISTORY)
    yield Measure("Past use per post", "grammar", _grammar(reading), HISTORY)

    tags = posts.past(posts.tagged)
    values = {"count": tags, "share": ratio(tags, posts.count)}
    yield Measure("Past posts tagged sarcastic", PAST_TAGS, values, HISTORY)
    yield Measure("Past posts", "volume", posts.count, HISTORY)
    days = (posts.seconds - posts.seconds[posts.first]) / 86_400
    yield Measure("Past posts a day", "clock", ratio(posts.count, days), CLOCK)

    habits = {name: reading.count_in_text(pattern) for name, pattern in _HABITS.items()}
    habits["shortened words"] = reading.count_tokens(reading.spelt(_SHORTENED))
    for name, counts in habits.items():
        yield Measure(f"{name.capitalize()} in the post", name, counts)
        yield Measure(f"Past {name} per post", name, _per_post(posts, counts), HISTORY)
    for name in PROFILE:
        unknown = np.full(len(posts), np.nan)
        yield Measure(name.capitalize(), "profile", posts.profile.get(name, unknown), (name,))


def _vocabulary(reading: Reading) -> Iterator[Measure]:
    posts, words = reading.posts, reading.words
    user = words.spread(posts.users.ids).astype(np.int64)
    use, _ = pd.factorize(user * len(reading.tokens.vocabulary) + reading.ids)
    is_first = use > np.maximum.accumulate(np.r_[-1, use])[:-1]
    size = posts.past(words.sum(is_first))
    is_new = words.ids[is_first][use] >= words.spread(posts.end)
    for name, values in {
        "Vocabulary size": size,
        "Vocabulary richness": ratio(size, posts.past(words.lengths)),
        "Past words per post": _per_post(posts, words.lengths),
        "Share of words new for the user": words.mean(is_new),
    }.items():
        yield Measure(name, "vocabulary", values, HISTORY)


def _grammar(reading: Reading) -> dict[str, np.ndarray]:
    counts = {word: reading.count_tokens(reading.listed([word])) for word in _CONFUSED}
    texts, ids = reading.tokens.texts, reading.tokens.ids
    follows_possessive = np.roll(reading.listed(["your", "its"])[ids], 1) & (texts.count_from() > 0)
    is_slip = follows_possessive & reading.listed(_AFTER_A_CONTRACTION.split())[ids]
    counts["mix-ups of these"] = texts.sum(is_slip)
    return {name: _per_post(reading.posts, each) for name, each in counts.items()}


def _per_post(posts: Posts, counts: np.ndarray) -> np.ndarray:
    return ratio(posts.past(counts), posts.count)
