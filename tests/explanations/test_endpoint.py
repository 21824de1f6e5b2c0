import threading

import pandas as pd
import pytest

from emodyn_core import EmodynError
from emodyn_core.explanations import explain
from emodyn_core.explanations.endpoint import Endpoint
from emodyn_core.explanations.prompting import prompt
from emodyn_core.progress import listening
from tests.explanations.loopback import KEY, ChatServer, by_length

SENTENCES = ["I loooove it", "so baaad", "a book!!!"]


def ask(server, cache=None, sentences=SENTENCES, **options):
    endpoint = Endpoint(server.url, "m", **{"key": KEY, "backoff": 0} | options)
    return prompt(endpoint.replies, "m", sentences, cache)


def test_replies_reach_their_own_sentences():
    with ChatServer() as server:
        result = ask(server, sentences=SENTENCES * 2)
    assert [scores for _, scores in result.scored] == [[1, 5, 2], [2, 5], [1, 5]] * 2
    assert result.predicted == [1] * 6
    assert len(server.asked) == 6
    assert server.keys == {f"Bearer {KEY}"}


@pytest.mark.parametrize("status", [429, 503])
def test_a_busy_server_is_asked_again(status):
    def third_time(*asked):
        return by_length(*asked) if server.asked.count(asked) == 3 else (status, b"")

    with ChatServer(third_time) as server:
        assert all(ask(server, retries=2).scored)
    assert len(server.asked) == 18


def test_a_silent_server_times_out_after_its_retries():
    with ChatServer(lambda *_: server.closing.wait()) as server:
        with pytest.raises(EmodynError, match="took too long"):
            ask(server, sentences=["sooo"], timeout=0.5, retries=1)
        assert server.asked.count(("sooo", True)) == 2


def test_an_interrupted_run_keeps_the_replies_that_overtook_the_failure(tmp_path):
    cache, others_kept = tmp_path / "replies.jsonl", threading.Event()

    def first_fails_last(*asked):
        if asked != (SENTENCES[0], True):
            return by_length(*asked)
        others_kept.wait(30)
        return 500, b""

    with ChatServer(first_fails_last) as server:
        with (
            listening(lambda share: share > 0.8 and others_kept.set()),
            pytest.raises(EmodynError, match="run it again"),
        ):
            ask(server, cache, retries=0)
        cache.write_text(cache.read_text() + '\n["cut sho')
        server.answer, server.asked = by_length, []
        resumed = ask(server, cache)
        assert ask(server, cache) == resumed
        assert server.asked == [(SENTENCES[0], True)]
        assert resumed == ask(server)


def test_unusable_and_filtered_replies_are_counted_and_not_filled_in():
    def patchy(sentence, wants_scores):
        odd = {"so baaad": "I cannot say.", "a book!!!": (400, b'{"code": "content_filter"}')}
        return odd.get(sentence) or by_length(sentence, wants_scores)

    with ChatServer(patchy) as server:
        frame = pd.DataFrame({"sentence": SENTENCES, "label": 1})
        result = explain(frame, explainer="endpoint:m", endpoint=server.url)
    figures = result.summary.loc[0, ["sentences", "failed", "explainability", "accuracy"]]
    assert figures.tolist() == pytest.approx([1, 2, 4 / 5, 1 / 3])
    assert result.explanations["m_wis"].tolist() == [[1, 5, 2], [], []]


@pytest.mark.parametrize(
    ("answer", "key", "advice"),
    [
        ((401, f"Wrong key: {KEY}".encode()), KEY, "Check the key"),
        ((404, b""), KEY, "model’s name"),
        ((429, b""), KEY, "busy"),
        (b"<html>", KEY, "does not answer as a chat endpoint"),
        (b'{"choices": []}', KEY, "does not answer as a chat endpoint"),
        ("1", f"{KEY}\nmore", "cannot be reached"),
    ],
)
def test_failures_are_plain_and_never_show_the_key(answer, key, advice):
    with ChatServer(lambda *_: answer) as server, pytest.raises(EmodynError, match=advice) as error:
        ask(server, key=key)
    assert KEY not in f"{error.value} {error.value.__cause__} {Endpoint(server.url, 'm', key)}"


@pytest.mark.parametrize(
    "url", ["", "127.0.0.1/v1", "http://[", f"http://a:{KEY}@127.0.0.1", f"http://127.0.0.1?{KEY}"]
)
def test_a_bad_address_or_one_with_a_secret_is_refused(url):
    with pytest.raises(EmodynError, match="address") as error:
        Endpoint(url, "m")
    assert KEY not in str(error.value)
