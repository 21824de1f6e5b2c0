"""The annotator's page, against the real server."""

import pytest
from playwright.sync_api import expect

from emodyn_core.studies import people, store
from emodyn_core.studies.assignment import HOLD_SECONDS
from emodyn_core.studies.building import own_question
from tests.browser.driving import Server
from tests.studies.browsing import Trial, begin, press, saved, sentence
from tests.studies.samples import MODELS, annotator, explained, takers, texts


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("labelling") / "workspace") as running:
        yield running
    assert "Traceback" not in running.log.read_text()


@pytest.fixture
def trial(server, page):
    """A study of six texts, with the first in view."""
    made = Trial(server, texts(6), ratings_per_item=1)
    begin(page, made.link("A"))
    return made


def headline(page):
    return page.locator("#headline:visible")


def test_a_double_click_leaves_one_answer(trial, page):
    first = sentence(page)
    page.wait_for_timeout(350)
    page.get_by_role("button", name="Positive").dblclick(delay=200)
    saved(page)
    assert trial.answers("history") == [(first, "1")]
    expect(page.locator("[aria-pressed=true]")).to_have_count(0)


def test_a_held_key_leaves_one_answer(trial, page):
    first = sentence(page)
    page.wait_for_timeout(350)
    for _ in range(20):
        page.keyboard.down("2")
        page.wait_for_timeout(40)
    page.keyboard.up("2")
    saved(page)
    assert trial.answers("history") == [(first, "0")]


def test_a_then_b_then_a_leaves_a(trial, page):
    first = sentence(page)
    press(page, "1", "ArrowLeft", "2", "ArrowLeft", "1")
    saved(page)
    assert trial.answers() == [(first, "1")]
    assert [answer for _, answer in trial.answers("history")] == ["1", "0", "1"]


def test_two_tabs_leave_the_later_answer_and_keep_in_step(trial, page):
    other = page.context.new_page()
    other.goto(page.url)
    first = sentence(other)
    press(page, "1")
    second = sentence(page)
    press(page, "1")
    saved(page)
    third = sentence(page)
    press(other, "2")
    saved(other)
    assert sorted(trial.answers()) == sorted([(first, "0"), (second, "1")])
    expect(other.locator("#sentence")).to_have_text(third)
    expect(other.locator("#place")).to_have_text("Item 3 of 6")


def test_unsent_answers_outlive_a_reload_and_a_proxys_errors(trial, page):
    page.route("**/exchange", lambda route: route.fulfill(status=404, json={"error": "No tunnel"}))
    given = [press(page, "1"), press(page, "2")]
    expect(page.locator("#saving")).to_contain_text("Not saved yet")
    page.reload()
    expect(headline(page)).to_have_text("Connecting…")
    assert trial.answers() == []
    page.unroute("**/exchange")
    saved(page)
    assert trial.answers("history") == list(zip(given, "10", strict=True))
    expect(page.locator("#place")).to_have_text("Item 3 of 6")


def test_a_dropped_connection_loses_nothing(trial, page):
    page.context.set_offline(True)
    given = [press(page, "1") for _ in range(3)]
    expect(headline(page)).to_have_text("One moment…")
    page.context.set_offline(False)
    saved(page)
    assert trial.answers("history") == [(text, "1") for text in given]
    expect(page.locator("#place")).to_have_text("Item 4 of 6")


def test_a_slow_reply_neither_undoes_nor_confirms_a_later_answer(trial, page):
    waiting = []
    page.route("**/exchange", lambda route: waiting.append(route))
    first = press(page, "1")
    press(page, "ArrowLeft", "2", "ArrowLeft")
    with page.expect_request("**/exchange"):
        waiting[0].continue_()
    expect(page.locator("#saving")).to_have_text("Saving…")
    expect(page.locator("[aria-pressed=true]")).to_contain_text("Negative")
    page.wait_for_timeout(200)
    waiting[1].continue_()
    saved(page)
    assert trial.answers() == [(first, "0")]


def test_killing_the_server_loses_nothing(trial, page, server):
    first = press(page, "1")
    saved(page)
    server.kill()
    second = press(page, "2")
    expect(page.locator("#saving")).to_contain_text("Not saved yet")
    link, context = page.url, page.context
    page.close()
    server.start()
    page = context.new_page()
    page.goto(link)
    saved(page)
    assert trial.answers("history") == [(first, "1"), (second, "0")]


def test_a_skipped_item_can_be_answered_until_another_takes_it(trial, page):
    first = press(page, "s")
    press(page, "ArrowLeft", "1", "s")
    saved(page)
    assert len(annotator(trial.database, trial.study, "B").held) == 2
    press(page, "ArrowLeft", "1")
    expect(page.locator("#saving")).to_contain_text("went to someone else")
    assert trial.answers() == [(first, "1")]
    assert set(takers(trial.database, trial.study).values()) == {1}


def test_a_tab_left_open_takes_no_answer_for_items_that_it_lost(server, page):
    trial = Trial(server, texts(2), ratings_per_item=1)
    page.clock.install()
    begin(page, trial.link("A"))
    annotator(trial.database, trial.study, "B", HOLD_SECONDS + 1).finish()
    page.clock.fast_forward(1000 * HOLD_SECONDS)
    expect(headline(page)).to_have_text("Welcome back")
    page.keyboard.press("1")
    page.keyboard.press("Enter")
    expect(headline(page)).to_have_text("Nothing to label just now")
    assert len(trial.answers()) == 2


def test_a_pause_keeps_the_last_answer_and_the_place(trial, page):
    store.set_status(trial.database, trial.study.id, "paused")
    first = press(page, "1")
    expect(headline(page)).to_have_text("The study is paused")
    store.set_status(trial.database, trial.study.id, "open")
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.locator("#place")).to_have_text("Item 2 of 6")
    assert trial.answers() == [(first, "1")]


def test_another_device_resumes_and_can_withdraw(trial, page, new_page):
    press(page, "1")
    saved(page)
    phone = new_page(viewport={"width": 360, "height": 700}, has_touch=True)
    phone.goto(page.url)
    assert sentence(phone) == sentence(page)
    assert phone.evaluate("document.documentElement.scrollWidth") <= 360
    phone.get_by_role("button", name="Withdraw").tap()
    phone.get_by_role("button", name="Delete my answers").tap()
    expect(phone.get_by_text("You have withdrawn")).to_be_visible()
    press(page, "1")
    expect(page.get_by_text("You have withdrawn")).to_be_visible()
    assert trial.answers("history") == []


def test_consent_and_every_kind_of_question_by_keyboard_with_models_hidden(server, page):
    trial = Trial(
        server,
        explained(1),
        tasks=["sentiment", "emotions", "reliability"],
        questions=[own_question("How strong?", "scale", "weak, strong")],
        consent="I take part freely.",
    )
    replies = []
    page.on("response", lambda reply: replies.append(reply))
    page.goto(trial.link("A"))
    expect(page.get_by_text("I take part freely.")).to_be_visible()
    page.keyboard.press("Enter")
    expect(page.get_by_label("I agree")).to_be_focused()
    assert trial.report.records.annotators[0].started is None
    page.keyboard.press("Space")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    press(page, "1", "2", "1", "5", "Enter", "c")
    page.keyboard.type("1 s c")
    press(page, "Escape", "2")
    expect(page.locator(".lengthened")).to_have_text("Soooo")
    expect(page.locator("#weights")).to_contain_text("Most important first")
    press(page, "1", "1")
    expect(page.locator("#code")).to_have_text(trial.study.design.completion_code)
    given = [answer for _, answer in trial.answers()]
    assert given == ["1", "0", "happy surprise", "strong", "1", "1"]
    assert trial.report.comments["comment"].tolist() == ["1 s c"]
    assert not any(model in reply.text() for reply in replies for model in MODELS)


def test_the_open_link_ends_on_the_code_and_an_id_opens_nothing(server, page, new_page):
    trial = Trial(server, texts(1), completion_code="DONE")
    token = people.set_open_link(trial.database, trial.study.id, True)
    link, stranger = f"{server.url}/open/{token}?PROLIFIC_PID=worker1", new_page()
    for browser in (page, stranger):
        browser.goto(link)
        browser.get_by_role("button", name="Continue").click()
        if browser is page:
            page.get_by_role("button", name="Start").click()
            press(page, "1")
    expect(stranger.get_by_role("alert")).to_contain_text("already started")
    saved(page)
    page.goto(link)
    page.get_by_role("button", name="Continue").click()
    expect(page.locator("#code")).to_have_text("DONE")
