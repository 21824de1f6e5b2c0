import numpy as np
import pandas as pd
import pytest
from scipy import stats
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.oneway import anova_oneway

from emodyn_core.dynamics.group_tests import group_tests, holm

RANDOM = np.random.default_rng(5)


def test_holm_agrees_with_statsmodels_and_skips_gaps():
    p = RANDOM.random(9) ** 3
    corrected = holm(np.insert(p, 2, np.nan))
    assert np.isnan(corrected[2])
    assert np.delete(corrected, 2) == pytest.approx(multipletests(p, method="holm")[1])


def test_speakers_in_both_groups_are_paired_and_the_rest_are_not():
    values = pd.DataFrame(1e6 + RANDOM.normal(size=(30, 2)), columns=["a", "b"])
    values.loc[:8, "a"] = values.loc[23:, "b"] = np.nan
    both = values.dropna()
    expected = {
        "paired": stats.ttest_rel(both["b"], both["a"]),
        "Welch": stats.ttest_ind(values["b"][:9], values["a"][23:], equal_var=False),
    }
    table = group_tests(values).set_index("test")
    for name, test in expected.items():
        found = table.loc[name, ["statistic", "df", "p", "ci_low", "ci_high"]].tolist()
        figures = [test.statistic, test.df, test.pvalue, *test.confidence_interval()]
        assert found == pytest.approx(figures)
    size = (both["b"] - both["a"]).mean() / np.sqrt(both.var().mean())
    assert table["effect_size"]["paired"] == pytest.approx(size)


def test_three_groups_get_welchs_anova_and_corrected_pairs():
    samples = [RANDOM.normal(shift, 1 + shift, 12) for shift in range(3)]
    values = pd.DataFrame({i: pd.Series(s, 12 * i + np.arange(12)) for i, s in enumerate(samples)})
    table = group_tests(values)
    assert table["p"][0] == pytest.approx(anova_oneway(samples, use_var="unequal").pvalue)
    corrected = multipletests(table["p"][1:], method="holm")[1]
    assert table["p_corrected"][1:].tolist() == pytest.approx(corrected)


def test_values_that_do_not_vary_have_a_difference_but_no_test():
    same_change = pd.DataFrame({"a": [0.1, 0.2, 0.7], "b": [0.4, 0.5, 1.0]})
    constant = pd.DataFrame({"a": [0.1, 0.1, None, None], "b": [None, None, 0.4, 0.4]})
    for values in (same_change, constant):
        (row,) = group_tests(values).to_dict("records")
        assert row["difference"] == pytest.approx(0.3)
        assert np.isnan([row["p"], row["effect_size"], row["ci_low"]]).all()


def test_a_group_of_one_gets_no_test():
    assert group_tests(pd.DataFrame({"a": [1, None, None], "b": [None, 2, 3]})).empty
