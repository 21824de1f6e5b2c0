import numpy as np
import pandas as pd
import pytest

from emodyn_core import EmodynError, ued
from emodyn_core.dynamics.chance import Chance, chance_band
from tests.dynamics.samples import ued_of_texts
from tests.dynamics.simulated import SCORED, scored

SPEAKERS = [np.random.default_rng(size).normal(size=size) for size in (300, 90, 12_000, 5)]


def test_a_speakers_baselines_depend_on_the_seed_and_on_nobody_else():
    frame = scored(SPEAKERS)
    settings = {"shuffles": 30, "intervals": True, **SCORED}
    together = ued(frame, **settings).speakers
    for speaker in range(3):
        alone = ued(frame[frame["speaker"] == speaker], **settings).speakers
        pd.testing.assert_series_equal(alone.iloc[0], together.iloc[speaker], check_names=False)
    assert not ued(frame, seed=1, **settings).speakers.equals(together)


def test_baselines_and_the_band_agree_with_a_plain_loop():
    random, scores = np.random.default_rng(0), SPEAKERS[0]
    arcs = pd.DataFrame([random.permutation(scores) for _ in range(2000)]).T.rolling(20).mean()
    result = ued(scored([scores]), shuffles=2000, **SCORED)
    row, spreads = result.speakers.iloc[0], arcs.std()
    assert row["variability_chance"] == pytest.approx(spreads.mean(), rel=0.02)
    assert row["variability_chance_high"] == pytest.approx(spreads.quantile(0.975), rel=0.04)
    assert row["variability_p"] == pytest.approx((spreads >= row["variability"]).mean(), abs=0.05)
    band = chance_band(result.only, ["0"], 0, Chance())
    assert band == pytest.approx(np.nanquantile(arcs, [0.025, 0.975]), abs=0.03)


def test_shuffled_utterances_keep_their_words_together():
    texts = ["good " * 10, "bad " * 10] * 10
    p = {
        unit: ued_of_texts(texts, window=5, shuffles=99, shuffle=unit).speakers["variability_p"][0]
        for unit in ("words", "utterances")
    }
    assert p["words"] == 0.01
    assert p["utterances"] > 0.5


def test_a_flat_arc_is_never_above_chance():
    row = ued(scored([np.ones(80)]), shuffles=50, **SCORED).speakers.iloc[0]
    assert row[["variability_p", "displacements_p", "home_share_p"]].tolist() == [1, 1, 1]
    assert np.isnan(row["rise_rate_p"])


def test_with_no_arc_the_columns_are_still_there():
    assert "variability_p" in ued(scored(SPEAKERS[3:]), shuffles=5, **SCORED).speakers


@pytest.mark.parametrize("setting", [{"shuffles": -1}, {"seed": -1}, {"shuffle": "letters"}])
def test_bad_settings_are_refused(setting):
    with pytest.raises(EmodynError):
        Chance(**setting)
