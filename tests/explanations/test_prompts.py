import json

import pandas as pd
import pytest

from emodyn_core.explanations.instructions import instruction_examples, json_lines
from emodyn_core.explanations.occlusion import Explained
from emodyn_core.explanations.prompts import read_scores, read_sentiment

SENTENCE = "I loooove it!!!"


@pytest.mark.parametrize(
    "reply",
    [
        "I: 1\nloooove: 5\nit!!!: 3",
        "Here you are.\n1. **I**: 1\n2. **loooove**: 5\n3. **it!!!**: 3",
        '[("I", 1), ("loooove", 5), ("it!!!", 3)]',
        '{"i": 1, "loooove": 5, "it!!!": 3}',
        "| I | 1 |\n| loooove | 5 |\n| it!!! | 3 |",
        "I: 1\nloooove: 5\nit: 2\n!!!: 3",
        "I - 1\nlove - 5\nit - 3",
    ],
)
def test_replies_are_aligned_with_the_sentences_words(reply):
    assert read_scores(reply, SENTENCE) == (SENTENCE.split(), [1, 5, 3])


@pytest.mark.parametrize(
    "reply", ["", "It is positive.", "I: 1\nit!!!: 3", "I: 1\nloooove: 9\nit!!!: 3", "a: 1\nb: 2"]
)
def test_a_reply_that_leaves_a_word_unscored_is_unusable(reply):
    assert read_scores(reply, SENTENCE) is None


@pytest.mark.parametrize(
    ("reply", "verdict"),
    [("1", 1), ("0.", 0), ("Positive (1)", 1), ("1 or 0", None), ("10", None), ("0.5", None)],
)
def test_verdicts(reply, verdict):
    assert read_sentiment(reply) == verdict


def test_two_examples_a_sentence_where_there_are_scores_and_a_label():
    sentences = pd.DataFrame({"sentence": [SENTENCE, "Nooo"], "label": pd.array([1, None])})
    teacher = Explained([(SENTENCE.split(), [0, 0.8, 0.4]), None], [None, None])
    lines = json_lines(instruction_examples(sentences, teacher)).splitlines()
    chats = [json.loads(line)["messages"] for line in lines]
    assert [chat[2]["content"] for chat in chats] == ["- I: 1\n- loooove: 5\n- it!!!: 3", "1"]
    for chat in chats:
        assert [message["role"] for message in chat] == ["system", "user", "assistant"]
        assert chat[1]["content"].endswith(SENTENCE)
