"""Which of a corpus's numbers can be trusted."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import pandas as pd

from emodyn_core.analyses import TRUST_DEFAULTS
from emodyn_core.dynamics.reliability import metrics_of, reliability_table, sensitivity_table
from emodyn_core.dynamics.trajectories import Trajectories, trace
from emodyn_core.dynamics.ued import Dynamics, ued
from emodyn_core.dynamics.validation import validation_table
from emodyn_core.errors import EmodynError
from emodyn_core.lexicons.lexicon import Lexicon
from emodyn_core.lexicons.loading import load_lexicon
from emodyn_core.lexicons.options import resolve_lexicon
from emodyn_core.tables import Source


def trust(
    frame: pd.DataFrame,
    *,
    windows: Sequence[int] = (),
    other_lexicon: Source | Lexicon | list | tuple | None = None,
    ratings: str | None = None,
    **keywords: Any,
) -> "Trust":
    """Chance baselines, intervals, reliability, sensitivity and validation.

    It takes all the keywords of `ued`, and shuffles 200 times unless told otherwise.
    """
    dynamics = ued(frame, **TRUST_DEFAULTS | keywords)
    if other_lexicon is None:
        built_in = map(load_lexicon, ("vader", "starter"))
        others = [each for each in built_in if set(dynamics.dimensions) <= set(each.scores)]
    else:
        sources = other_lexicon if isinstance(other_lexicon, list | tuple) else [other_lexicon]
        others = [resolve_lexicon(source, dynamics.dimensions)[0] for source in sources if source]
    return Trust(dynamics, tuple(windows), tuple(others), ratings)


@dataclass(frozen=True, eq=False, repr=False)
class Trust:
    dynamics: Dynamics
    windows: tuple[int, ...] = ()  # With none: half, twice and four times the window.
    lexicons: tuple[Lexicon, ...] = ()
    ratings: str | None = None

    def __post_init__(self) -> None:
        self.dynamics.only  # noqa: B018
        if self.ratings and self.dynamics.joint:
            raise EmodynError("Ratings validate one dimension. Leave out the joint analysis.")

    @property
    def speakers(self) -> pd.DataFrame:
        return self.dynamics.speakers

    @cached_property
    def reliability(self) -> pd.DataFrame:
        return reliability_table(self.dynamics.only)

    @cached_property
    def sensitivity(self) -> pd.DataFrame:
        return sensitivity_table(self.dynamics.only, self._variants)

    @cached_property
    def rankings(self) -> pd.DataFrame:
        """Every speaker's metrics under every variant."""
        blocks = [
            self.dynamics.corpus.table(
                paths.speakers,
                {"varied": varied, "setting": setting, **metrics_of(paths).reset_index(drop=True)},
            )
            for (varied, setting), paths in self._variants.items()
        ]
        return pd.concat(blocks, ignore_index=True)

    def ranks(self, metric: str, varied: str, most: int = 12) -> pd.DataFrame:
        """The ranks, from 1 for the highest, among the speakers with the most text."""
        paths = self.dynamics.only
        longest = pd.Series(paths.arcs.speakers.lengths, paths.speakers).nlargest(most).index
        wide = pd.DataFrame(
            {
                s: metrics_of(p)[metric].reindex(longest)
                for (v, s), p in self._variants.items()
                if v == varied
            }
        )
        wide.index = pd.Index(
            [self.dynamics.corpus.speaker_names[s] for s in longest], name="speaker"
        )
        return (
            wide.rank(ascending=False)
            .melt(var_name="setting", value_name="rank", ignore_index=False)
            .reset_index()
        )

    @cached_property
    def validation(self) -> pd.DataFrame:
        if not self.ratings:
            return pd.DataFrame()
        return validation_table(self.dynamics.corpus, self.dynamics.only.series, self.ratings)

    @property
    def files(self) -> dict[str, pd.DataFrame]:
        names = ["reliability", "sensitivity", "rankings"] + ["validation"] * bool(self.ratings)
        kept = {
            name: getattr(self.dynamics, name) for name in ("speakers", "excluded", "set_aside")
        }
        return {
            f"{name}.csv": table
            for name, table in (kept | {n: getattr(self, n) for n in names}).items()
        }

    @property
    def summary(self) -> str:
        verdicts = self.reliability.set_index("metric")["verdict"]
        return (
            "".join(f"{metric}: {verdict}\n" for metric, verdict in verdicts.items())
            + self.dynamics.summary
        )

    @property
    def notes(self) -> list[str]:
        return self.dynamics.notes

    @property
    def keywords(self) -> dict[str, Any]:
        own = {
            "windows": self.windows,
            "other_lexicon": tuple(lexicon.source for lexicon in self.lexicons),
        }
        return self.dynamics.keywords | own | {"ratings": self.ratings}

    @cached_property
    def _variants(self) -> dict[tuple[str, str], Trajectories]:
        usual, paths = self.dynamics, self.dynamics.only
        window = usual.method.window
        sizes = sorted({window, *(self.windows or (max(window // 2, 1), window * 2, window * 4))})
        variants = {
            ("window", str(size)): trace(paths.series, replace(usual.method, window=size))
            for size in sizes
        }
        if usual.lexicon is not None:
            variants["lexicon", usual.lexicon.name] = paths
            for lexicon in self.lexicons:
                if ("lexicon", lexicon.name) not in variants:
                    other = replace(
                        usual, lexicon=lexicon, scoring=replace(usual.scoring, scale=None)
                    )
                    variants["lexicon", lexicon.name] = other.only
        return variants
