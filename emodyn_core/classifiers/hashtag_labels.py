"""Label posts by their emotion hashtags."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
import regex

from emodyn_core.classifiers.root_hashtags import ROOTS
from emodyn_core.corpus import Names, as_names
from emodyn_core.errors import EmodynError, listing, require_choice
from emodyn_core.intervals import wilson
from emodyn_core.tables import Source, as_text, find_column, read_table, text_column, to_numbers
from emodyn_core.text.stopwords import split_words
from emodyn_core.text.words import normalise

NONE = "none"
_HASHTAG = regex.compile(r"(?<![&/])#(\w+)")
_OTHER_NAMES = {"joy": "happy", "happiness": "happy", "sadness": "sad"}
_ONE_EMOTION, _OFTEN = 0.9, 0.2


def hashtags(
    frame: pd.DataFrame,
    *,
    text: str | None = None,
    roots: Source | Mapping[str, str] = "english",
    accept: Names = (),
    accept_all: bool = False,
    reject: Names = (),
    min_count: int = 3,
    seed: int = 0,
) -> "Hashtags":
    """`roots` is english, german, a mapping, or a table with the columns emotion and hashtag."""
    accepted, rejected = (tuple(map(_tag, as_names(tags))) for tags in (accept, reject))
    return Hashtags(
        frame,
        text_column(frame, text),
        _roots(roots),
        accepted,
        accept_all,
        rejected,
        min_count,
        seed,
    )


@dataclass(frozen=True, eq=False, repr=False)
class Hashtags:
    frame: pd.DataFrame
    text: str
    roots: Mapping[str, str]  # From hashtag to emotion.
    accept: tuple[str, ...] = ()
    accept_all: bool = False
    reject: tuple[str, ...] = ()
    min_count: int = 3
    seed: int = 0

    @cached_property
    def uses(self) -> pd.DataFrame:
        """A row per post and hashtag."""
        tagged = self._texts[self._texts.str.contains("#", regex=False)]
        pairs = [
            (row, normalise(tag)) for row, post in tagged.items() for tag in _HASHTAG.findall(post)
        ]
        if not pairs:
            raise EmodynError(
                f"There are no hashtags in “{self.text}”. Use posts that have some, or gold labels."
            )
        return pd.DataFrame(pairs, columns=["row", "hashtag"]).drop_duplicates()

    @cached_property
    def derived(self) -> pd.DataFrame:
        """Hashtags that often stand beside one emotion's roots, and seldom beside another's."""
        rooted = self.uses.assign(emotion=self.uses["hashtag"].map(self.roots)).dropna()[
            ["row", "emotion"]
        ]
        others = self.uses[~self.uses["hashtag"].isin(self.roots)]
        table = (
            others.merge(rooted.drop_duplicates())
            .groupby(["hashtag", "emotion"])
            .size()
            .rename("together")
            .reset_index()
        )
        table["posts"] = table["hashtag"].map(others["hashtag"].value_counts()).astype(int)
        is_loyal = table["together"] >= _ONE_EMOTION * table.groupby("hashtag")[
            "together"
        ].transform("sum")
        table = table[
            is_loyal & (table["together"] >= np.maximum(self.min_count, _OFTEN * table["posts"]))
        ]
        accepted = (self.accept_all | table["hashtag"].isin(self.accept)) & ~table["hashtag"].isin(
            self.reject
        )
        return table.assign(accepted=accepted).sort_values(
            "together", ascending=False, kind="stable", ignore_index=True
        )

    @cached_property
    def emotion_of(self) -> dict[str, str]:
        accepted = self.derived[self.derived["accepted"]]
        return {**self.roots, **dict(zip(accepted["hashtag"], accepted["emotion"], strict=True))}

    @cached_property
    def labelled(self) -> pd.DataFrame:
        """The posts with one emotion, without its hashtags, and a mean class's worth of none."""
        pointing = self.uses.assign(label=self.uses["hashtag"].map(self.emotion_of)).dropna()
        labels = (
            pointing.drop_duplicates(["row", "label"])
            .drop_duplicates("row", keep=False)
            .set_index("row")["label"]
        )
        if labels.empty:
            common = self.uses["hashtag"].value_counts().index
            raise EmodynError(
                f"No post’s hashtags point to one emotion. Edit the roots. "
                f"The commonest are {listing(common, 8)}."
            )
        plain = self._texts.index[self._texts.str.strip() != ""].difference(pointing["row"])
        drawn = np.random.default_rng(self.seed).permutation(plain)[
            : round(labels.value_counts().mean())
        ]
        labels = pd.concat([labels, pd.Series(NONE, drawn)]).sort_index()
        table = (
            self.frame.iloc[labels.index]
            .rename(columns={"label": "earlier_label"})
            .set_axis(labels.index)
        )
        table[self.text] = [self._without_tags(post) for post in self._texts[labels.index]]
        return table.assign(label=labels)[table[self.text] != ""].reset_index(drop=True)

    @cached_property
    def counts(self) -> pd.DataFrame:
        return self.labelled["label"].value_counts().rename("posts").reset_index()

    @cached_property
    def agreement(self) -> pd.DataFrame:
        """Where the table has people's 0/1 labels: how often they include the hashtags' label."""
        table, emotions = self.labelled, set(self.roots.values())
        named = {_OTHER_NAMES.get(str(c).lower(), str(c).lower()): c for c in self.frame.columns}
        human = pd.DataFrame(
            {e: to_numbers(table[named[e]]) > 0 for e in sorted(emotions & set(named))}
        )
        if human.empty:
            return pd.DataFrame()
        human[NONE] = ~human.any(axis=1)
        judged = table["label"][table["label"].isin(human.columns)]
        agrees = pd.Series(
            human.to_numpy()[judged.index, human.columns.get_indexer(judged)], judged.index
        )
        parts = {"all emotions": agrees[judged != NONE], **dict(iter(agrees.groupby(judged)))}
        result = pd.DataFrame(
            [(name, len(part), part.mean()) for name, part in parts.items()],
            columns=["label", "posts", "agreement"],
        )
        low, high = wilson(result["agreement"], result["posts"])
        return result.assign(ci_low=low, ci_high=high)

    @property
    def notes(self) -> list[str]:
        derived = set(self.derived["hashtag"])
        idle = [tag for tag in (*self.accept, *self.reject) if tag not in derived]
        return [f"Not derived, so neither accepted nor rejected: {listing(idle)}."] if idle else []

    @property
    def files(self) -> dict[str, pd.DataFrame]:
        names = ["labelled", "derived", "counts"] + ["agreement"] * bool(len(self.agreement))
        return {f"{name}.csv": getattr(self, name) for name in names}

    @cached_property
    def _texts(self) -> pd.Series:
        return as_text(self.frame[self.text]).reset_index(drop=True)

    def _without_tags(self, post: str) -> str:
        return " ".join(
            _HASHTAG.sub(
                lambda tag: " " if normalise(tag[1]) in self.emotion_of else tag[0], post
            ).split()
        )


def _tag(typed: str) -> str:
    return normalise(typed.strip().lstrip("#"))


def _roots(roots: Any) -> dict[str, str]:
    if isinstance(roots, str) and "." not in roots:
        require_choice("list of root hashtags", roots, ROOTS)
        roots = ROOTS[roots]
    if isinstance(roots, Mapping):
        pairs = list(roots.items())
    else:
        table = read_table(roots, plain_text=False)
        pairs = list(
            zip(
                table[find_column(table, "emotion")],
                table[find_column(table, "hashtag")],
                strict=True,
            )
        )
    found: dict[str, str] = {}
    for emotion, typed in pairs:
        for tag in filter(None, map(_tag, split_words(typed))):
            if found.setdefault(tag, emotion.strip().lower()) != emotion.strip().lower():
                raise EmodynError(
                    f"#{tag} is a root of both {found[tag]} and {emotion}. Keep it in one list."
                )
    return found
