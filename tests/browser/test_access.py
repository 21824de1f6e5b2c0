"""Who reaches what, on the real server."""

import re
import sys

import pytest
import requests
from playwright.sync_api import expect

from emodyn_core.site import SITE
from pages.common import access
from tests.browser import driving as user
from tests.studies.browsing import Trial, begin, press, saved
from tests.studies.samples import texts

PAGES = sorted({path.stem for path in (SITE / "pages").glob("*/*.py")})
OTHER_PATHS = [
    *("", "index.html", "media/any.csv", "try/example", "_stcore/host-config", "_stcore/metrics"),
    *("_stcore/healthy", "join/any/studies", "open/any/studies"),
]
OPEN_SESSION = """() => new Promise((resolve) => {
  const socket = new WebSocket(`ws://${location.host}/_stcore/stream`);
  [socket.onopen, socket.onerror] = [() => resolve(true), () => resolve(false)];
})"""


def status(url, **headers):
    return requests.get(url, headers=headers, timeout=30).status_code


def printed_link(server):
    return re.findall(r"\S+/\?key=\S+", server.log.read_text())[-1]


def is_shut_out(page):
    expect(page.get_by_role("heading", name="This emodyn is for its researcher")).to_be_visible()
    return not page.evaluate(OPEN_SESSION)


def test_a_cold_server_lets_no_annotator_or_stranger_in(tmp_path, page, new_page):
    server = user.Server(tmp_path / "workspace")
    trial = Trial(server, texts(1))
    link, stranger = trial.link("A"), new_page()
    with server:
        begin(page, link)
        for browser in (page, stranger):
            for path in (*PAGES, *OTHER_PATHS):
                assert browser.request.get(f"{server.url}/{path}").status == 403, path
            assert browser.request.put(f"{server.url}/_stcore/upload_file/a/b").status == 403
            browser.goto(f"{server.url}/studies")
            assert is_shut_out(browser)
        assert status(server.url, **{"x-forwarded-for": "127.0.0.1", "host": "localhost"}) == 403

        page.get_by_label("Researcher link or key").fill(link.rpartition("/")[2])
        page.keyboard.press("Enter")
        expect(page.get_by_role("alert")).to_be_visible()
        page.get_by_label("Researcher link or key").fill(printed_link(server))
        page.keyboard.press("Enter")
        expect(page.get_by_test_id("stApp")).to_be_visible()
        assert page.evaluate(OPEN_SESSION)


def test_the_example_shares_nothing_and_the_first_invite_does(server, page, new_page):
    assert status(server.url, host="study.example.org") == 403
    assert status(server.url, origin="http://study.example.org") == 403
    user.visit(page, f"{server.url}/studies")
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Try labelling the example").click()
    example = opened.value
    expect(example.get_by_role("heading", name="model-written")).to_be_visible()
    example.keyboard.press("Enter")
    press(example, "1")
    saved(example)
    other = new_page()
    user.visit(other, f"{server.url}/studies")
    assert "key=" not in server.log.read_text()

    user.click(page, "Make invite links")
    other.get_by_role("tab", name="Export").click()
    other.wait_for_timeout(1000)
    expect(other.get_by_role("button", name="answers.csv")).to_have_count(0)
    other.reload()
    assert is_shut_out(other)

    server.kill()
    server.log.write_text("")
    server.start()
    other.goto(printed_link(server))
    for browser in (page, other):
        user.visit(browser, f"{server.url}/studies")
        expect(browser.get_by_text("All 5 links")).to_be_visible()


def test_a_cached_page_still_marks_the_browser(server):
    first = requests.get(server.url, timeout=30)
    cached = {"accept": "text/html", "if-none-match": first.headers["etag"]}
    assert len(requests.get(server.url, headers=cached, timeout=30).cookies) == 1


def test_a_public_url_turns_on_the_key(tmp_path):
    with user.Server(tmp_path / "workspace", "--public-url=https://study.example.org/") as server:
        assert printed_link(server).startswith("https://study.example.org/?key=")
        assert status(server.url) == 403


def test_plain_streamlit_run_is_guarded_too(tmp_path, monkeypatch, page):
    server = user.Server(tmp_path / "workspace")
    monkeypatch.setenv("EMODYN_WORKSPACE", str(server.workspace))
    streamlit = [sys.executable, "-m", "streamlit", "run", str(SITE / "app.py")]
    server.command = [*streamlit, f"--server.port={server.port}"]
    Trial(server, texts(1)).link("A")
    (server.workspace / "access.json").unlink()
    with server:
        page.goto(f"{server.url}/studies")
        assert is_shut_out(page)
        page.goto(printed_link(server))
        expect(page.get_by_test_id("stApp")).to_be_visible()


@pytest.mark.parametrize(
    ("address", "is_shared"),
    [("127.0.0.1", False), ("::1", False), ("0.0.0.0", True), ("192.0.2.1", True), (None, True)],
)
def test_any_other_listening_address_turns_on_the_key(
    address, is_shared, tmp_path, monkeypatch, capsys
):
    """Only the start-up step runs, so nothing listens on these addresses."""
    monkeypatch.setenv("EMODYN_WORKSPACE", str(tmp_path))
    monkeypatch.setattr(access.st, "get_option", {"server.address": address}.get)
    access.announce()
    assert (access.sharing().key is not None) == is_shared
    assert ("/?key=" in capsys.readouterr().out) == is_shared
