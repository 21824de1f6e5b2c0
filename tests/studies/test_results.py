import random
from collections import defaultdict
from statistics import mean

import krippendorff
import numpy as np
import pytest
from sklearn.metrics import accuracy_score, f1_score
from statsmodels.stats.proportion import proportion_confint

from emodyn_core import agreement, read_table
from emodyn_core.studies import people
from emodyn_core.studies.building import own_question
from emodyn_core.studies.results import reliability, result_files, sentiment_summary
from emodyn_core.tables import write_results
from tests.cli.running import run
from tests.studies.samples import MODELS, annotator, explained, new_study, report_of, texts

QUESTIONS = [
    own_question("How strong?", "scale", "weak, middling, strong"),
    own_question("About what?", "multiple", "food, price"),
]


def at_random(seed):
    chance = random.Random(seed)

    def choose(question):
        count = chance.randrange(3) if question["several"] else 1
        return chance.sample(range(len(question["options"])), count)

    return choose


@pytest.fixture
def report(database):
    tasks = ["sentiment", "reliability", "emotions"]
    study = new_study(database, explained(12), tasks=tasks, questions=QUESTIONS)
    for name in "ABCD":
        annotator(database, study, name).finish(at_random(name))
        if name == "A":
            people.leave_out(database, study.id, name)
    return report_of(database, study)


def votes(report, question):
    """For each item in order, the answers of those who count."""
    found = defaultdict(list)
    for work in report.records.annotators[1:]:
        for answer in work.answers:
            if answer.question == question:
                found[answer.item].append(int(answer.answer[0]))
    return [found[item] for item in sorted(found)]


def alpha_of(given):
    return pytest.approx(krippendorff.alpha(np.array(given).T, level_of_measurement="nominal"))


def test_sentiment_equals_scikit_learn(report):
    summary, known = sentiment_summary(report).set_index("sentence"), [0, 1] * 6
    for kind, question in {"lengthened": "sentiment", "plain": "sentiment_plain"}.items():
        majority = [int(sum(given) >= 2) for given in votes(report, question)]
        row = summary.loc[kind]
        assert row["positive"] == pytest.approx(mean(majority))
        assert row["accuracy"] == pytest.approx(accuracy_score(known, majority))
        assert row["f1"] == pytest.approx(f1_score(known, majority, average="macro"))
        assert row["alpha"] == alpha_of(votes(report, question))


def test_reliability_equals_a_plain_loop(report):
    for model in MODELS:
        row = reliability(report).set_index("model").loc[model]
        given = votes(report, f"reliability:{model}")
        share = mean(map(mean, given))
        ends = proportion_confint(share * 12, 12, method="wilson")
        assert row[["reliability", "ci_low", "ci_high"]].tolist() == pytest.approx([share, *ends])
        assert row["alpha"] == alpha_of(given)


def test_both_layouts_give_the_same_alpha(report, tmp_path):
    write_results(tmp_path, report.files)
    named = ["--label", *report.files["by_annotator.csv"].columns[3:]]
    alphas = []
    for name, flags in {"answers": [], "by_annotator": named}.items():
        run("agreement", tmp_path / f"{name}.csv", *flags, "--draws", 10, "--out", tmp_path / name)
        table = read_table(tmp_path / name / "agreement.csv").query("statistic == 'alpha'")
        alphas.append(table.set_index("question")["value"].astype(float).to_dict())
    assert alphas[0] == pytest.approx(alphas[1])
    assert {"How strong?", "happy", "About what?: food"} <= set(alphas[0])
    for question in ("sentiment", "sentiment_plain", f"reliability:{MODELS[0]}"):
        assert alphas[0][question] == alpha_of(votes(report, question))


@pytest.mark.parametrize("name", ["answers.csv", "by_annotator.csv"])
def test_a_usual_studys_exports_need_no_flags(database, name, tmp_path):
    study = new_study(database, explained(12))
    people.invite(database, study.id, ["Absent"])
    for who in "ABC":
        annotator(database, study, who).finish(at_random(who))
    report = report_of(database, study)
    write_results(tmp_path, report.files)
    table = agreement(read_table(tmp_path / name), draws=10).files["agreement.csv"]
    alphas = table.query("statistic == 'alpha'").set_index("question")["value"]
    for question in report.analysed["question"].unique():
        assert alphas[question] == alpha_of(votes(report, question))


def test_who_is_left_out_is_exported_apart(report):
    assert set(report.files["answers.csv"]["annotator"]) == set("BCD")
    assert set(report.files["not_analysed.csv"]["annotator"]) == {"A"}
    assert report.progress["ratings"] == report.progress["ratings_wanted"] == 36


def test_every_task_becomes_ratings(report):
    rated = {task: report.ratings(task) for task in report.records.design.task_names}
    assert [len(ratings.items) for ratings in rated.values()] == [24, 24, 12, 12, 12]
    assert [r.multi_label for r in rated.values()] == [False, False, True, False, True]


def test_a_tie_is_no_majority(database):
    study = new_study(database, texts(2).assign(label="1"), ratings_per_item=2)
    annotator(database, study, "A").finish()
    annotator(database, study, "B").finish(lambda q: [int(q["pieces"][0][0][-1])])
    row = sentiment_summary(report_of(database, study)).iloc[0]
    assert row[["ties", "known", "accuracy"]].tolist() == [1, 1, 1]


def test_pace_and_flags(database):
    study = new_study(database, texts(12))
    annotator(database, study, "A").finish(at_random(1), seconds=0.4)
    annotator(database, study, "B").finish(seconds=3)
    annotator(database, study, "C").finish(at_random(1), seconds=2)
    table = report_of(database, study).annotators
    assert table["flags"].tolist() == ["rushing", "always one answer", ""]
    assert table["seconds_per_item"].tolist() == [0.4, 3, 2]


@pytest.mark.parametrize("count", [0, 1])
def test_a_study_that_has_barely_begun_exports(database, count, tmp_path):
    study = new_study(database, explained(2))
    who = annotator(database, study, "A")
    for item in who.held[:count]:
        who.answer(item)
    report = report_of(database, study)
    write_results(tmp_path, report.files | result_files(report))
    assert len((tmp_path / "answers.csv").read_text().splitlines()) == 1 + count
