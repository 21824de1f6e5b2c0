import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import f1_score

from emodyn_core import EmodynError, read_table
from emodyn_core.charts.explanations import reliability_against_score
from emodyn_core.explanations import explain
from emodyn_core.explanations.scores import importance_of, normalised
from emodyn_core.explanations.uploads import read_explanations
from emodyn_core.studies.database import Database
from emodyn_core.studies.results import reliability
from tests.studies.samples import MODELS, annotator, explained, new_study, report_of

UPLOAD = pd.DataFrame(
    [
        ("a sooo b", "sooo", ["a", "sooo", "b"], [1, 3, 2], 1, 1),
        ("a sooo", "sooo", ["a", "sooo"], [2, 2], 0, 1),
        ("a b!!! c", "b!!!", ["a", "b!!!", "c"], [1, 4, 3], 0, 0),
        ("a b!!!", "b!!!", ["a", "b", "!!!"], [1, 2, 3], 1, 1),
        ("a nooo", "nooo", ["a", "nooo"], [1], 1, 1),
    ],
    columns=["sentence", "word", "m_word_list", "m_wis", "label", "m_prediction"],
    index=[7, 7, 8, 9, 10],
)


def test_normalising():
    assert normalised([1, 5, 2]).tolist() == [0, 0.8, 0.2]
    assert normalised([3, 3, 3, 3]).tolist() == [0.25] * 4


def test_the_first_word_that_contains_the_lengthened_one_counts():
    assert importance_of("sooo", ["so", "(sooo)", "sooo"], [0, 1, 3]) == 0.25
    assert np.isnan(importance_of("sooo", ["so"], [1]))


def test_the_summary():
    table = explain(UPLOAD).summary.set_index("style")
    shares = [2 / 3, 1 / 2, 3 / 5]
    low, high = stats.ttest_1samp(shares, 0).confidence_interval()
    assert table.loc["all"].drop("model").to_dict() == pytest.approx(
        {
            "sentences": 3,
            "explainability": np.mean(shares),
            "ci_low": low,
            "ci_high": high,
            "uniform": 7 / 18,
            "missing": 1,
            "failed": 1,
            "usable": 0.8,
            "accuracy": 0.8,
            "f1": f1_score(UPLOAD["label"], UPLOAD["m_prediction"], average="macro"),
        }
    )
    assert table["explainability"][["letter", "punctuation"]].tolist() == pytest.approx(
        [7 / 12, 0.6]
    )


def test_bad_scores_are_named_by_their_own_row():
    frame = UPLOAD.assign(m_wis=["[1]", "[1]", "[1]", "[high]", "[1]"])
    for read in (read_explanations, lambda frame: explain(frame, sample=2)):
        with pytest.raises(EmodynError, match="row 9 of “m_wis”"):
            read(frame)


def test_the_authors_five_models(reference):
    table = explain(read_table(reference / "lengthening/human_eval_sample.parquet")).summary
    rows = table[table["style"] == "all"].set_index("model")
    expected = {"roberta": 0.2993, "gpt2": 0.3438, "t5": 0.2891, "gpt4": 0.4568, "llama2": 0.4929}
    assert rows["explainability"].round(4).to_dict() == expected
    assert rows.loc["llama2", ["sentences", "missing"]].tolist() == [40, 10]


def test_the_authors_other_layout(reference):
    result = explain(read_table(reference / "lengthening/reviews.csv"))
    assert list(result.models) == ["uploaded"]
    assert result.summary.loc[0, "usable"] > 0.99


@pytest.mark.parametrize(("word", "expected"), [("Soooo", [1, 0]), ("", [np.nan] * 2)])
def test_a_study_sets_reliability_against_the_score(word, expected, tmp_path):
    database = Database(f"sqlite:///{tmp_path / 'studies.sqlite'}")
    study = new_study(database, explained(3).assign(word=word))
    annotator(database, study, "A").finish()
    table = reliability(report_of(database, study))
    database.engine.dispose()
    scores = table.set_index("model")["explainability"][list(MODELS)]
    assert scores.tolist() == pytest.approx(expected, nan_ok=True)
    (drawn,) = reliability_against_score(table).to_dict()["datasets"].values()
    assert len(drawn) == scores.count()
