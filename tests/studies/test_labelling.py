import json
import time

import pytest

from emodyn_core.errors import EmodynError
from emodyn_core.sharing import Sharing
from emodyn_core.studies import people, store
from emodyn_core.studies.labelling import LinkError, Message, exchange, withdraw
from emodyn_core.studies.records import links_table
from emodyn_core.workspace import Workspace
from tests.studies.samples import (
    MODELS,
    Annotator,
    annotator,
    explained,
    new_study,
    report_of,
    texts,
)


@pytest.fixture
def study(database):
    return new_study(database, texts(6))


@pytest.fixture
def who(database, study):
    return annotator(database, study, "A")


def kept(database, study, part="answers"):
    (work,) = report_of(database, study).records.annotators
    return [answer.answer[0] for answer in getattr(work, part)]


def test_events_may_come_twice_and_in_any_order(database, study, who):
    item, start = who.held[0], time.time() - 10
    events = [who.event("answer", item, chosen=[n % 2], made=start + n) for n in range(3)]
    for order in ([2], [0, 1], [0, 1, 2], [1]):
        assert all(who.send(*(events[n] for n in order)))
        assert kept(database, study) == ["1"]
    assert kept(database, study, "history") == ["1", "0", "1"]


def test_a_clock_that_runs_ahead_does_not_block_a_change(database, study, who):
    item = who.held[0]
    assert who.answer(item, 0, made=time.time() + 30)
    assert who.answer(item, 1)
    assert kept(database, study) == ["0"]


def test_the_later_comment_stands(database, study, who):
    old = who.event("comment", who.held[0], comment="old", made=1)
    who.send(old, who.event("comment", who.held[0], comment="new\x00 שלום"), old)
    assert report_of(database, study).comments["comment"].tolist() == ["new\x00 שלום"]


def test_only_a_real_answer_to_a_held_item_is_saved(database, study, who):
    item, unseen = who.held[0], min(set(range(6)) - set(who.held))
    events = [who.event("answer", item, chosen=chosen) for chosen in ([], [0, 1], [2], [-1])]
    events += [who.event("answer", number, chosen=[0]) for number in (unseen, 99)]
    assert not any(who.send(*events, who.event("answer", item, chosen=[0], question=1)))
    assert kept(database, study, "history") == []


def test_no_item_is_shown_before_consent(database, study):
    (token,) = people.invite(database, study.id, count=1).values()
    view = exchange(database, token, Message(everything=True))
    assert (view["started"], view["items"]) == (False, [])


def test_a_pause_saves_pending_answers_and_closing_does_not(database, study, who):
    first, second = (who.event("answer", item, chosen=[0]) for item in who.held[:2])
    store.set_status(database, study.id, "paused")
    assert (who.send(first), who.held, who.view["code"]) == ([True], [], "")
    store.set_status(database, study.id, "closed")
    assert who.send(first, second) == [True, False]


def test_models_are_hidden_and_shuffled_and_answers_reach_the_right_one(database):
    study = new_study(database, explained(20), tasks=["reliability"])
    orders = []
    for name in "AB":
        who = annotator(database, study, name)
        who.finish(lambda question: [0 if question["pieces"][0][1] else 1])
        who.send(everything=True)
        assert not any(model in json.dumps(who.view) for model in MODELS)
        orders.append([item["questions"][0]["chosen"][0] for item in who.view["items"]])
    assert orders[0] != orders[1]
    assert set(orders[0]) == {0, 1}
    given = report_of(database, study).given
    assert set(zip(given["question"], given["answer"], strict=True)) == {
        (f"reliability:{MODELS[0]}", ("1",)),
        (f"reliability:{MODELS[1]}", ("0",)),
    }


def test_nobody_sees_anothers_answers(database, study, who):
    who.send(who.event("comment", who.held[0], comment="private"))
    who.finish()
    other = annotator(database, study, "B")
    other.send(everything=True)
    seen = [(item["comment"], item["questions"][0]["chosen"]) for item in other.view["items"]]
    assert seen == [("", None)] * 3


def test_withdrawing_deletes_everything_even_in_a_closed_study(database, study, who):
    who.send(who.event("comment", who.held[0], comment="private"))
    who.finish()
    store.set_status(database, study.id, "closed")
    withdraw(database, who.token)
    (work,) = report_of(database, study).records.annotators
    assert work.answers == work.history == work.assigned == []
    with pytest.raises(LinkError, match="withdrawn"):
        who.send()


def test_a_revoked_link_does_nothing_and_a_new_one_resumes(database, study, who):
    who.answer(who.held[0])
    people.revoke(database, study.id, "A")
    with pytest.raises(LinkError):
        withdraw(database, who.token)
    assert Annotator(database, people.renew(database, study.id, "A")).view["passed"] == 1
    with pytest.raises(LinkError):
        who.send()


def test_an_id_on_the_open_link_opens_nobodys_work(database, study, who):
    link = people.set_open_link(database, study.id, True)
    token = people.join(database, link, "worker1", "the secret of a browser")
    assert people.join(database, link, " Worker1", "the secret of a browser") == token
    for name, claim in [("worker1", None), (" WORKER1 ", "another secret"), ("A", None)]:
        with pytest.raises(EmodynError, match="already started"):
            people.join(database, link, name, claim)
    people.set_open_link(database, study.id, False)
    with pytest.raises(LinkError):
        people.join(database, link, "worker2")
    assert len(Annotator(database, token).finish()) == 6


def test_the_open_link_stops_in_a_pause_and_in_a_flood(database, study, monkeypatch):
    link = people.set_open_link(database, study.id, True)
    monkeypatch.setattr(people, "MOST_JOINS_A_MINUTE", 1)
    people.join(database, link, "worker1")
    with pytest.raises(EmodynError, match="Too many"):
        people.join(database, link, "worker2")
    store.set_status(database, study.id, "paused")
    with pytest.raises(EmodynError, match="not taking"):
        people.join(database, link, "worker2")


def test_a_database_with_links_turns_on_the_key(database, url, study, tmp_path, monkeypatch):
    monkeypatch.setenv("EMODYN_DATABASE_URL", url)
    workspace = Workspace.at(tmp_path / "fresh")
    people.own_token(database, study.id, preview=False)
    people.share_if_linked(workspace)
    assert Sharing.of(workspace).key is None
    assert links_table(database, study, "").empty
    people.invite(database, study.id, count=1)
    people.share_if_linked(workspace)
    assert len(Sharing.of(workspace).key) >= 40


def test_a_new_key_signs_everyone_out(tmp_path, monkeypatch):
    sharing = Sharing.of(Workspace.at(tmp_path))
    secrets = [sharing.turn_on("mark"), "mark", "", "k" * 20]
    assert [sharing.accepts(secret) for secret in secrets] == [True, True, False, False]
    monkeypatch.setenv("EMODYN_RESEARCHER_KEY", "k" * 20)
    assert [sharing.accepts(secret) for secret in secrets] == [False, False, False, True]
