import pytest

from tests.dynamics.samples import ued_of_texts

LEXICON = (
    "word,valence\nlove,9\nsoon,6\nson,7\nbrrr,3\nbr,5\nfed,5\nfed up,2\nfed up with,1\n"
    "well-off,8\ncan’t stand,2\n:),8\nnull,4\n"
)


@pytest.mark.parametrize(
    ("texts", "settings", "expected"),
    [
        (["loooove sooooon brrr"], {}, ["love", "soon", "brrr"]),
        (["Fed up with it. FED UP"], {}, ["fed up with", "fed up"]),
        (["fed, up fed", "up"], {}, ["fed", "fed"]),
        (["well-off, can't stand :) NULL"], {}, ["well-off", "can't stand", ":)", "null"]),
        (["fed up loooove love, love"], {"tokens": "whitespace"}, ["fed", "love"]),
        (["love loooove son fed up soon"], {"exclude": ["Love", "fed up"]}, ["son", "soon"]),
        (["love fed brrr son"], {"part": "polar"}, ["love", "brrr", "son"]),
        (["love fed brrr fed up"], {"part": "low"}, ["brrr", "fed up"]),
        (["love fed brrr son"], {"part": "high"}, ["love", "son"]),
        (["love fed brrr son"], {"part": "low", "scale": (0, 20)}, ["fed", "brrr"]),
    ],
)
def test_which_words_are_scored(texts, settings, expected):
    assert ued_of_texts(texts, LEXICON, **settings).steps["word"].tolist() == expected
