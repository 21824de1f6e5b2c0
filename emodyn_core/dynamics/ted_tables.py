"""Our trajectories, laid out as the TED library's four tables."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from emodyn_core.corpus import Corpus
from emodyn_core.dynamics import frames
from emodyn_core.dynamics.displacements import PEAK_TOLERANCE
from emodyn_core.dynamics.summary import summarise
from emodyn_core.dynamics.trajectories import Trajectories
from emodyn_core.runs import Runs
from emodyn_core.tables import as_text

_SIDED_RATES = {
    "home-to-low_rate": ("low", "rise_rate"),
    "low-to-home_rate": ("low", "recovery_rate"),
    "home-to-high_rate": ("high", "rise_rate"),
    "high-to-home_rate": ("high", "recovery_rate"),
}


@dataclass(frozen=True, eq=False)
class TedTables:
    """One dimension's tables. Speakers come in the order of their ids."""

    corpus: Corpus
    paths: Trajectories
    emotion: str
    identifier: str
    text_id: str | None
    min_turns: int

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        return {
            "overall_speaker_info": self._overall(),
            "displacement_info": self._displacements(),
            "narrative_info": self._narrative(),
            "utterance_info": self._utterances(),
        }

    @property
    def speakers(self) -> np.ndarray:
        """The listed speakers' positions in the corpus."""
        return self.paths.speakers[self._arcs]

    @property
    def excluded(self) -> pd.DataFrame:
        quiet = np.setdiff1d(self.paths.speakers, self.speakers)
        columns = {
            "dimension": self.paths.series.name,
            "lexicon_words": self.paths.series.speakers.lengths[quiet],
            "reason": f"Too few turns: at least {self.min_turns:,} are needed.",
        }
        without_arc = frames.excluded_table(self.corpus, self.paths)
        return pd.concat([without_arc, self.corpus.table(quiet, columns)], ignore_index=True)

    @cached_property
    def _ids(self) -> pd.api.extensions.ExtensionArray:
        """Each arc's `speaker_id`."""
        first, *others = (as_text(column) for _, column in self.corpus.speakers.items())
        return (first.str.cat(others, sep="-") if others else first).array.take(self.paths.speakers)

    @cached_property
    def _arcs(self) -> np.ndarray:
        """The arcs to list, in order."""
        order = self._ids.argsort(kind="stable")
        return order[self.corpus.by_speaker.lengths[self.paths.speakers[order]] >= self.min_turns]

    @cached_property
    def _listed(self) -> Runs:
        return Runs(self.paths.arcs.speakers.lengths[self._arcs])

    @cached_property
    def _steps(self) -> np.ndarray:
        """The steps to list, in order."""
        return self._listed.count_from(self.paths.arcs.speakers.starts[self._arcs])

    @cached_property
    def _all_displacements(self) -> pd.DataFrame:
        return frames.displacements_table(self.corpus, self.paths)

    def _text_ids(self, utterance: np.ndarray) -> Any:
        if not self.text_id:
            return self._turns[utterance]
        return self.corpus.column(self.text_id).array.take(utterance)

    def _overall(self) -> pd.DataFrame:
        paths, series, ours = self.paths, self.paths.series, summarise(self.paths)
        scored_utterances = self.corpus.by_speaker.sum(series.utterances.lengths > 0)
        metrics = {
            "speaker_id": self._ids,
            "emo_std": ours["variability"],
            "emo_mean": ours["mean"],
            "emo_lexical_mean": series.speakers.mean(series.values[0])[paths.speakers],
            "emo_in_home_base": ours["home_share"],
            "emo_avg_dist_home_base": paths.arcs.speakers.mean(np.abs(paths.offsets)),
            "emo_avg_peak_dist": ours["peak_distance"],
            "emo_avg_disp_length": ours["displacement_length"],
            "emo_avg_rise_rate": ours["rise_rate"],
            "emo_avg_recovery_rate": ours["recovery_rate"],
            **{f"emo_avg_{name}": ours["_".join(own)] for name, own in _SIDED_RATES.items()},
            **{
                f"emo_number_{s}displacements": ours[f"{s}displacements"]
                for s in ("", "low_", "high_")
            },
        }
        counts = {
            "number_emo_utterances": scored_utterances[paths.speakers],
            "number_emo_words": ours["lexicon_words"],
            "num_window_steps": ours["steps"],
            "Identifier": self.identifier,
            "emotion": self.emotion,
        }
        table = self.corpus.table(paths.speakers, metrics | counts)
        id_columns = table.columns[: len(self.corpus.speakers.columns)]
        return table[[*metrics, *id_columns, *counts]].take(self._arcs).reset_index(drop=True)

    def _displacements(self) -> pd.DataFrame:
        """The long ones, by their number and then by speaker."""
        ours, arc = self._all_displacements, self.paths.displacements.speaker
        table = pd.DataFrame(
            {
                "speaker_id": self._ids.take(arc),
                "Identifier": self.identifier,
                "emotion": self.emotion,
                "speaker_emo_displacement_number": ours["displacement"],
                "displacement_peak_dist": ours["peak_distance"],
                "displacment_length": ours["length"],  # The library's spelling.
                "displacement_rise_rate": ours["rise_rate"],
                "displacement_recovery_rate": ours["recovery_rate"],
                "displacement_position": ours["side"].str.upper(),
                **{
                    f"displacement_{name}": ours[rate].where(ours["side"] == side)
                    for name, (side, rate) in _SIDED_RATES.items()
                },
            }
        )
        listed = table[self.paths.is_long & np.isin(arc, self._arcs)]
        order = ["speaker_emo_displacement_number", "speaker_id"]
        return listed.sort_values(order, kind="stable", ignore_index=True)

    def _narrative(self) -> pd.DataFrame:
        steps, listed = self._steps, self._listed
        ours = frames.steps_table(self.corpus, self.paths).take(steps).reset_index(drop=True)
        utterance = self.paths.utterance(steps)
        turn = Runs.of(utterance).ids
        return pd.DataFrame(
            {
                "Identifier": self.identifier,
                "speaker_id": self._ids.take(listed.spread(self._arcs)),
                "emotion": self.emotion,
                "speaker_utterance_index": turn - listed.spread(turn[listed.starts]) + 1,
                "global_utterance_index": self._text_ids(utterance),
                "speaker_rolling_window_index": np.arange(len(steps)),
                "speaker_word_index": ours["step"],
                "speaker_word": ours["word"],
                "speaker_emo_state_position": ours["state"].str.upper(),
                **self._places_in_displacements(),
                "speaker_emo_state_value": ours["value"],
                "speaker_emo_in_home_base": (ours["state"] == "home").astype(int),
                "speaker_emo_distance_home_base": ours["distance"],
            }
        )

    def _places_in_displacements(self) -> dict[str, np.ndarray]:
        """Empty for steps at home. Steps that tie with the peak are all marked as peaks."""
        found, offsets = self.paths.displacements, self.paths.offsets
        runs = Runs(found.length)
        away = runs.count_from(found.start)
        places = np.full((3, len(offsets)), np.nan)
        places[:, away] = [
            np.abs(offsets[away]) >= runs.spread(found.distance - PEAK_TOLERANCE),
            away - runs.spread(found.peak),
            runs.spread(self._all_displacements["displacement"].to_numpy()),
        ]
        names = ("state_is_peak", "displacement_counter", "displacement_number")
        return {f"speaker_emo_{n}": row[self._steps] for n, row in zip(names, places, strict=True)}

    def _utterances(self) -> pd.DataFrame:
        """The utterances in which a step ends."""
        per_step = self.paths.utterance(self._steps)
        firsts = Runs.of(per_step).starts
        utterance = per_step[firsts]
        return pd.DataFrame(
            {
                "speaker_id": self._ids.take(self._listed.spread(self._arcs)[firsts]),
                "global_utterance_index": self._text_ids(utterance),
                "Identifier": self.identifier,
                "utterance_text": self.corpus.texts.array.take(utterance),
                "Turn": self._turns[utterance],
            }
        )

    @cached_property
    def _turns(self) -> np.ndarray:
        """Each utterance's place in time among everyone's, from 0. Ties keep file order."""
        when = pd.DataFrame({"time": self.corpus.time, "row": self.corpus.rows})
        return np.argsort(when.sort_values(["time", "row"]).index.to_numpy())
