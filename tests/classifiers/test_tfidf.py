import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer

from emodyn_core.classifiers.tfidf import Tfidf
from emodyn_core.text.tokens import tokenise
from tests.classifiers.made_up import posts

TRAINING = [*posts(40)["text"], "schön schön grün", "schön grün"]
NEW = [*posts(10, seed=1)["text"], "", "unheard glad glad words", "schön unheard grün"]


@pytest.fixture(scope="module")
def tfidf():
    return Tfidf.fit(tokenise(TRAINING))


def test_words_and_pairs_match_scikit_learn(tfidf):
    size = len(tfidf.words)
    pairs = [f"{tfidf.words[key // size]} {tfidf.words[key % size]}" for key in tfidf.pairs]
    repeated = TfidfVectorizer(ngram_range=(2, 2), min_df=2).fit(TRAINING).vocabulary_
    assert set(pairs) == set(repeated)
    assert set(tfidf.words) == set(" ".join(TRAINING).split())
    other = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True, vocabulary=tfidf.words + pairs)
    expected = other.fit(TRAINING).transform(NEW).toarray()
    np.testing.assert_allclose(tfidf.transform(tokenise(NEW))[0].toarray(), expected)


def test_characters_match_scikit_learn(tfidf):
    other = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), min_df=2, sublinear_tf=True)
    other.fit(TRAINING)
    assert set(tfidf.grams) == set(other.vocabulary_)
    expected = other.transform(NEW).toarray()[:, [other.vocabulary_[g] for g in tfidf.grams]]
    np.testing.assert_allclose(tfidf.transform(tokenise(NEW))[1].toarray(), expected)


def test_lexicon_totals_tell_unseen_emotion_words_apart(tfidf):
    good, bad, neither = tfidf.transform(tokenise(["wonderful", "horrible", "kob"]))[2]
    assert good[0] > 0 == good[1]
    assert bad[1] > 0 == bad[0]
    assert not neither.any()
