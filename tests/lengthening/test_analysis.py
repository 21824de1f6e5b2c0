import pandas as pd
import pytest
from scipy import stats
from statsmodels.stats.proportion import proportion_confint

from emodyn_core.lengthening import lengthening

REVIEWS = pd.DataFrame(
    [
        ("I loooove it. The box was awful.", "5", "a"),
        ("It is baaaad. It came today.", "1", "a"),
        ("Great!!! The lid is nice.", "2", "b"),
        ("Sooo good. It is blue.", "3", "b"),
        ("Wow!!!", "5", "b"),
        ("It is a kettle.", "4", "b"),
        ("", "4", "b"),
    ],
    columns=["text", "stars", "shop"],
    index=list("gfedcba"),
)


def test_pairs_and_why_the_rest_have_none():
    result = lengthening(REVIEWS, text="text")
    assert result.pairs[["row", "sentence", "plain", "label"]].to_numpy().tolist() == [
        [0, "I loooove it.", "The box was awful.", 1],
        [1, "It is baaaad.", "It came today.", 0],
        [2, "Great!!!", "The lid is nice.", 0],
    ]
    assert [note[-4:] for note in result.notes] == [": 1.", ": 1."]


def test_the_plain_sentence_depends_on_the_seed_and_its_own_document_alone():
    text = "One. Two. Sooo good. Three. Yes!!!"

    def plain(seed, *before):
        frame = pd.DataFrame({"text": [*before, text]})
        return lengthening(frame, text="text", seed=seed).pairs["plain"].iloc[-1]

    drawn = [plain(seed) for seed in range(20)]
    assert set(drawn) == {"One.", "Two.", "Three."}
    assert drawn == [plain(seed, "Yaaay. Done. Gone.") for seed in range(20)]


def test_prevalence_leaves_out_empty_documents():
    table = lengthening(REVIEWS, text="text", group="shop").prevalence.set_index("group")
    for group, (count, documents) in {"all": (5, 6), "a": (2, 2), "b": (3, 4)}.items():
        ends = proportion_confint(count, documents, method="wilson")
        assert table.loc[group].tolist() == pytest.approx(
            [documents, count, count / documents, *ends]
        )


def test_prediction_is_paired_and_neutral_is_half_right():
    table = lengthening(REVIEWS, text="text").prediction.set_index("sentence")
    lengthened, plain = [1, 1, 0], [0, 0.5, 0]
    assert table["accuracy"].tolist() == pytest.approx([2 / 3, 1 / 6, 1 / 2])
    ends = stats.ttest_rel(lengthened, plain).confidence_interval()
    assert table.loc["difference", ["ci_low", "ci_high"]].tolist() == pytest.approx(list(ends))


def test_parts_of_speech_stay_with_their_words():
    texts = ["A baaaad book!!! Omggg. A baaaad book!!!", "It is reaaally дааа"]
    table = lengthening(pd.DataFrame({"text": texts}), text="text").lengthened
    repeated = ["adjective", "noun"]
    assert table["pos"].tolist() == [*repeated, "interjection", *repeated, "adverb", "unknown"]


def test_roots_are_counted_without_case_or_punctuation():
    result = lengthening(pd.DataFrame({"text": ["Sooo, SOOOO good!!!"]}), text="text")
    assert result.counts("root").to_numpy().tolist() == [["so", 2, 2 / 3], ["good", 1, 1 / 3]]


def test_no_lengthening_gives_empty_tables():
    files = lengthening(REVIEWS[5:], text="text").files
    assert [len(table) for table in files.values()] == [0, 0, 1]
