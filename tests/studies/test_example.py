from emodyn_core.studies.example import example_study, simulate_annotators
from emodyn_core.studies.results import result_files
from tests.studies.samples import report_of


def test_simulated_annotators_finish_and_mostly_give_the_known_label(database):
    simulate_annotators(database)
    report = report_of(database, example_study(database))
    assert report.progress["ratings"] == 3 * 8
    files = result_files(report)
    assert files["sentiment.csv"]["accuracy"].min() >= 0.75
    assert files["reliability.csv"].set_index("model")["reliability"].idxmax() == "lexicon"
