import pytest
from hypothesis import given
from hypothesis import strategies as st

from emodyn_core.text.sentences import split_sentences


@pytest.mark.parametrize(
    "marked",
    [
        "It works. |Does it? |Yes!",
        "So good!!! |we came back",
        "So good!!!|and cheap",
        "I could not stop.|YUM!!!!",
        "Well.... |maybe",
        "Well... maybe not",
        "Well... |Maybe not",
        "Dr. Lee and J. Smith paid $3.50, e.g. for tea.",
        "So did I. |Then we left.",
        "See https://example.org/a.B?c=1 or Example.Com today.",
        "She said “never!” |We left.",
        "One line\n|another",
        "Очень вкусно.|Спасибо!",
    ],
)
def test_breaks_fall_at_the_bars(marked):
    assert split_sentences(marked.replace("|", "")) == [s.strip() for s in marked.split("|")]


@given(st.text("aB .!?…\n\")'"))
def test_only_white_space_is_lost(text):
    sentences = split_sentences(text)
    assert all(sentences)
    assert "".join("".join(sentences).split()) == "".join(text.split())
