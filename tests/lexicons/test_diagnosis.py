from dataclasses import replace

import pandas as pd
import pytest

from emodyn_core import coverage, load_lexicon, read_table


def warnings_for(frame, **settings):
    return coverage(frame, text="text", speaker=[], time="", **settings).warnings


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ich habe den Zug nach Hause genommen", "looks German"),
        ("The kettle is on the table", "looks English"),
        ("今日は電車で家に帰りました", "no spaces"),
        ("Hier soir nous avons pris le train", "another language"),
        ("12 345 678", "right column"),
    ],
)
def test_low_coverage_gets_its_likely_cause(text, cause):
    (warning,) = warnings_for(pd.DataFrame({"text": [text]}))
    assert cause in warning


def test_a_small_part_of_a_fitting_lexicon_is_not_flagged():
    assert warnings_for(pd.DataFrame({"text": ["good " * 99 + "horrible"]}), part="low") == []


@pytest.mark.parametrize("lexicon", ["vader", "starter", "dynamics/Ratings_Warriner_et_al.csv"])
def test_real_german_is_flagged_and_real_english_is_not(reference, lexicon):
    lexicon = reference / lexicon if "/" in lexicon else lexicon
    german, english = "emotion/brighter_german.csv", "dynamics/emobank.csv"
    (warning,) = warnings_for(read_table(reference / german), lexicon=lexicon)
    assert "looks German" in warning
    assert warnings_for(read_table(reference / english), lexicon=lexicon) == []


def test_a_german_translation_is_not_told_to_be_german():
    frame = pd.DataFrame({"text": ["Ich habe den Zug nach Hause genommen"]})
    (warning,) = warnings_for(frame, lexicon=replace(load_lexicon(), language="German"))
    assert "lemmas" in warning
