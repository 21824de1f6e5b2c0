import socket
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest
import requests
from streamlit.testing.v1 import AppTest

from emodyn_core import EmodynError, load_lexicon
from emodyn_core.lexicons import catalogue, downloads
from emodyn_core.site import SITE
from tests.lexicons.test_loading import NRC_ZIP


class Maker(BaseHTTPRequestHandler):
    """Refuses the default User-Agent of `requests`, as NRC's server is reported to."""

    def do_GET(self):
        body = {"/lexicon.zip": NRC_ZIP.data, "/page.zip": b"<html>Moved</html>"}.get(self.path)
        refused = self.headers["User-Agent"].startswith("python-requests")
        self.send_response(406 if refused else 200 if body else 404)
        self.end_headers()
        self.wfile.write(body or b"")

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.fixture(scope="module")
def port():
    with HTTPServer(("127.0.0.1", 0), Maker) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server.server_port
        server.shutdown()


def served(port, name):
    return replace(catalogue.NRC_VAD_1, download=f"http://127.0.0.1:{port}/{name}")


def test_a_download_loads_although_plain_requests_is_refused(port):
    entry = served(port, "lexicon.zip")
    assert requests.get(entry.download, timeout=5).status_code == 406
    assert load_lexicon(downloads.download(entry)).name == "NRC VAD v1"


@pytest.mark.parametrize(("name", "why"), [("gone.zip", "404"), ("page.zip", "other than a zip")])
def test_a_failure_gives_the_cause_and_the_link(port, name, why):
    with pytest.raises(EmodynError, match=f"{why}.*{port}/{name} and upload"):
        downloads.download(served(port, name))


def test_an_oversized_download_is_refused(port, monkeypatch):
    monkeypatch.setattr(downloads, "MAX_DOWNLOAD_BYTES", 100)
    with pytest.raises(EmodynError, match="larger than"):
        downloads.download(served(port, "lexicon.zip"))


def test_a_server_that_does_not_answer(monkeypatch):
    monkeypatch.setattr(downloads, "_TIMEOUT_SECONDS", 0.1)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        entry = served(silent.getsockname()[1], "lexicon.zip")
        with pytest.raises(EmodynError, match="could not be reached"):
            downloads.download(entry)


def test_the_page_keeps_a_download_and_gives_the_link_after_a_failure(port, tmp_path, monkeypatch):
    missing = replace(served(port, "missing.zip"), name="Missing")
    monkeypatch.setattr(catalogue, "OBTAINABLE", (missing, served(port, "lexicon.zip")))
    monkeypatch.setattr("streamlit.page_link", lambda *_, **__: None)  # It needs the whole app.
    monkeypatch.setenv("EMODYN_WORKSPACE", str(tmp_path))
    page = AppTest.from_file(SITE / "pages/corpus/lexicons.py", default_timeout=60).run()
    page.button(key="Missing").click().run()
    assert "answered 404" in page.error[0].value
    assert missing.download in [link.proto.url for link in page.get("link_button")]
    page.button(key="NRC VAD v1").click().run()
    assert not page.error
    assert any("**Language**" in caption.value for caption in page.caption)
