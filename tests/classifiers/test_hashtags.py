import pandas as pd
import pytest

from emodyn_core.classifiers import hashtags
from emodyn_core.errors import EmodynError
from emodyn_core.tables import read_table

POSTS = pd.DataFrame(
    {
        "text": ["beach #Happy #sunshine #monday"] * 3
        + ["rain #sad #monday"] * 3
        + ["once #sad #drizzle", "picnic #sunshine", "torn #happy #sad", "#happy"]
        + ["see example.org/#happy", "a bus", "a train", "a tram", "a ferry", "a bike"]
    }
)


def labels(result):
    return dict(result.labelled[["text", "label"]].to_numpy())


def test_only_frequent_companions_of_one_emotion_are_derived():
    assert hashtags(POSTS).derived.to_numpy().tolist() == [["sunshine", "happy", 3, 4, False]]
    assert set(hashtags(POSTS, min_count=1).derived["hashtag"]) == {"sunshine", "drizzle"}


def test_one_emotion_labels_a_post_and_its_hashtags_are_removed():
    assert {text: label for text, label in labels(hashtags(POSTS)).items() if label != "none"} == {
        "beach #sunshine #monday": "happy",
        "rain #monday": "sad",
        "once #drizzle": "sad",
    }


def test_none_is_a_seeded_sample_of_posts_without_emotion_hashtags():
    first, again = (hashtags(POSTS, accept_all=True).labelled for _ in range(2))
    none = first["text"][first["label"] == "none"]
    assert len(none) == 4
    assert set(none) <= set(POSTS["text"][10:])
    pd.testing.assert_frame_equal(first, again)


@pytest.mark.parametrize("choice", [{"accept": ["#Sunshine"]}, {"accept_all": True}])
def test_accepted_hashtags_label_posts_unless_rejected(choice):
    found = labels(hashtags(POSTS, **choice))
    assert found["picnic"] == found["beach #monday"] == "happy"
    assert "picnic" not in labels(hashtags(POSTS, reject="sunshine", **choice))


def test_german_roots_match_in_any_case_and_composition():
    frame = pd.DataFrame({"text": ["Stau #WÜTEND", "Urlaub #glu\u0308cklich!"]})
    assert labels(hashtags(frame, roots="german")) == {"Stau": "anger", "Urlaub !": "happy"}


def test_roots_come_from_a_file_and_belong_to_one_emotion(tmp_path):
    (path := tmp_path / "roots.csv").write_text("emotion,hashtag\nCalm,#drizzle\n")
    assert labels(hashtags(POSTS, roots=str(path)))["once #sad"] == "calm"
    with pytest.raises(EmodynError, match="root of both"):
        hashtags(POSTS, roots={"happy": "wow", "surprise": "#Wow"})


def test_agreement_is_the_share_that_people_also_chose():
    texts = ["a #happy", "b #joy", "c #yay", "d #sad", "e"]
    frame = pd.DataFrame({"text": texts, "joy": [1, 1, 0, 1, 0], "sadness": [0, 1, 0, 1, 0]})
    found = hashtags(frame).agreement.set_index("label")["agreement"].to_dict()
    assert found == pytest.approx({"all emotions": 3 / 4, "happy": 2 / 3, "sad": 1, "none": 1})


def test_real_hashtags_mostly_agree_with_people(reference):
    found = hashtags(read_table(reference / "emotion/semeval2018_ec.csv")).agreement
    assert found["agreement"][0] > 0.7
