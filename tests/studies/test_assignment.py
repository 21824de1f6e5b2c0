import random
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from multiprocessing import get_context

import pytest

from emodyn_core.studies import people, store
from emodyn_core.studies.assignment import HOLD_SECONDS
from emodyn_core.studies.labelling import withdraw
from tests.studies.samples import (
    Annotator,
    annotator,
    explained,
    finish_alone,
    new_study,
    report_of,
    takers,
    texts,
)

LATER = HOLD_SECONDS + 1


def assert_three_each(lists, item_count):
    assert all(len(set(done)) == len(done) for done in lists)
    assert Counter(n for done in lists for n in done) == dict.fromkeys(range(item_count), 3)


def test_threads_never_over_assign(database):
    tokens = people.invite(database, new_study(database, texts(30)).id, count=8).values()
    with ThreadPoolExecutor(8) as pool:
        assert_three_each(list(pool.map(lambda t: Annotator(database, t).finish(), tokens)), 30)


def test_processes_never_over_assign(database, url):
    tokens = people.invite(database, new_study(database, texts(60)).id, count=6).values()
    with ProcessPoolExecutor(3, get_context("spawn")) as pool:
        assert_three_each(list(pool.map(partial(finish_alone, url), tokens)), 60)


@pytest.mark.parametrize("seed", range(3))
def test_whatever_happens_each_item_ends_with_its_annotators(database, seed):
    chance, study = random.Random(seed), new_study(database, texts(20))
    active, clock = {}, 0
    for turn in range(150):
        if len(active) < 4:
            active[f"A{turn}"] = annotator(database, study, f"A{turn}", clock)
        name, who = chance.choice(list(active.items()))
        who.later = clock
        who.send()
        match chance.choices(range(7), [20, 4, 2, 1, 1, 1, 2])[0]:
            case 0 if who.held:
                assert who.answer(who.held[0])
            case 1 if who.held:
                who.skip(who.held[0])
            case 2:
                clock += LATER
            case 3:
                people.revoke(database, study.id, name)
                del active[name]
            case 4:
                withdraw(database, active.pop(name).token)
            case 5:
                people.leave_out(database, study.id, name)
                del active[name]
            case 6:
                who.send(everything=True)
                for item in who.view["items"]:
                    assert not item["skipped"] or who.answer(item["id"])
        assert max(takers(database, study).values(), default=0) <= 3
    for name in "XYZ":
        annotator(database, study, name, clock + LATER).finish()
    rated = report_of(database, study).analysed.groupby("item")["annotator"]
    assert rated.nunique().tolist() == rated.size().tolist() == [3] * 20


@pytest.fixture
def single(database):
    """A study of one item that wants one annotator, and the one who holds it."""
    study = new_study(database, texts(1), ratings_per_item=1)
    return study, annotator(database, study, "A")


@pytest.mark.parametrize("how", ["abandoned", "skipped", "revoked", "withdrawn", "left out"])
def test_work_is_handed_out_again(database, single, how):
    study, first = single
    second = annotator(database, study, "B")
    if how in ("withdrawn", "left out"):
        first.finish()
    assert second.finish() == []
    {
        "abandoned": lambda: setattr(second, "later", LATER),
        "skipped": lambda: first.skip(0),
        "revoked": lambda: people.revoke(database, study.id, "A"),
        "withdrawn": lambda: withdraw(database, first.token),
        "left out": lambda: people.leave_out(database, study.id, "A"),
    }[how]()
    assert second.finish() == [0]


def test_a_late_answer_is_kept_and_ends_the_newer_hold(database, single):
    study, first = single
    second = annotator(database, study, "B", LATER)
    assert second.held == [0]
    assert first.answer(0)
    assert second.finish() == []
    assert takers(database, study) == {0: 1}


def test_a_late_answer_is_kept_even_if_the_item_is_complete(database, single):
    study, first = single
    annotator(database, study, "B", LATER).finish()
    assert first.answer(0)
    assert sorted(report_of(database, study).analysed["annotator"]) == ["A", "B"]


def test_a_skipped_item_that_another_took_takes_no_answer(database, single):
    study, first = single
    first.skip(0)
    assert annotator(database, study, "B").held == [0]
    assert not first.answer(0)
    assert takers(database, study) == {0: 1}


def test_going_back_to_a_skipped_item_holds_it_again(database):
    study = new_study(database, explained(1), ratings_per_item=1)
    first = annotator(database, study, "A")
    skip = first.event("skip", 0)
    first.send(skip)
    assert first.answer(0)
    first.send(skip)  # As after a lost reply.
    assert (first.held, annotator(database, study, "B").held) == ([0], [])


def test_changing_the_ratings_per_item_changes_who_holds_what(database, single):
    study, _ = single
    store.revise(database, study.id, ratings_per_item=2)
    assert annotator(database, study, "B").held == [0]
    store.revise(database, study.id, ratings_per_item=1)
    assert takers(database, study) == {0: 1}


def test_the_limit_per_annotator_ends_on_the_code(database):
    study = new_study(database, texts(9), items_per_annotator=4, completion_code="DONE")
    who = annotator(database, study, "A")
    assert (who.view["total"], who.view["code"]) == (4, "")
    assert len(who.finish()) == 4
    assert who.view["code"] == "DONE"


def test_check_items_go_to_everyone_and_are_not_analysed(database):
    frame = explained(8).assign(check=["1", "1"] + [""] * 6)
    study = new_study(database, frame, tasks=["sentiment"], ratings_per_item=1)
    right, wrong = annotator(database, study, "A"), annotator(database, study, "B")

    def truth(question):
        text = question["pieces"][0][0]
        return [0 if text.startswith("Plain") else 1 - int(text[-1]) % 2]

    assert {0, 1} <= set(right.finish(truth)) & set(wrong.finish(lambda q: [1 - truth(q)[0]]))
    report = report_of(database, study)
    assert report.annotators["check_accuracy"].tolist() == [1, 0]
    assert sorted(set(report.analysed["item"])) == [f"i{n}" for n in range(2, 8)]


def test_a_preview_takes_nothing_and_leaves_nothing(database):
    study = new_study(database, texts(2), ratings_per_item=1)
    preview = Annotator(database, people.own_token(database, study.id, preview=True))
    assert len(annotator(database, study, "A").finish()) == len(preview.finish()) == 2
    assert set(report_of(database, study).given["annotator"]) == {"A"}
