import pytest

from tests.dynamics.samples import SMALL, ued_of_texts


def words_scored(texts, **settings):
    result = ued_of_texts([*texts, "okay okay"], SMALL + "can't stand,0.0\n", **settings)
    return result.steps["word"].tolist()[:-2], result.notes


@pytest.mark.parametrize(
    ("texts", "kept", "skipped"),
    [
        (["not good"], [], 1),
        (["never a very good bad day"], ["bad"], 1),
        (["it isn’t good or fine"], [], 2),
        (["no, good"], ["good"], 0),
        (["good or not", "bad"], ["good", "bad"], 0),
        (["not not good"], [], 1),
        (["I can't stand bad soup"], ["can't stand", "bad"], 0),
    ],
)
def test_words_after_a_negator_are_skipped_and_counted(texts, kept, skipped):
    words, notes = words_scored(texts, skip_negated=True)
    assert words == kept
    assert f"Skipped lexicon words that follow a negator: {skipped}." in notes


def test_negation_is_ignored_by_default():
    words, notes = words_scored(["not good"])
    assert words == ["good"]
    assert not any("negator" in note for note in notes)
