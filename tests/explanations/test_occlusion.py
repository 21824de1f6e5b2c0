import math

import pandas as pd
import pytest

from emodyn_core import EmodynError, load_lexicon
from emodyn_core.explanations import explain, hub
from emodyn_core.explanations.explainers import Explainer
from emodyn_core.explanations.occlusion import lexicon_scorer, occlude

SENTENCES = ["I loooove this great book!!!", "awful awful soup", "good but awful", "Wow"]
LABELS = [1, 1, None, 0]
CLASSIFIER = "ForSequenceClassification"


def naive(probability_of_positive):
    """One text at a time."""
    for sentence, label in zip(SENTENCES, LABELS, strict=True):
        words, whole = sentence.split(), probability_of_positive(sentence)
        positive = whole > 0.5 if label is None else label
        without = [" ".join(words[:i] + words[i + 1 :]) for i in range(len(words))]
        chances = [whole, *map(probability_of_positive, without)]
        loss, *losses = [-math.log(p if positive else 1 - p) for p in chances]
        yield words, pytest.approx([abs(other - loss) for other in losses], abs=1e-4)


def by_transformers(transformers, name):
    model = transformers.AutoModelForSequenceClassification.from_pretrained(name)
    tokeniser = transformers.AutoTokenizer.from_pretrained(name)

    def probability(text):
        ids = tokeniser(text, return_tensors="pt")["input_ids"]
        ids = ids if ids.numel() else ids.new_zeros(1, 1).long()
        return model(ids).logits.double().softmax(-1)[0, 1].item()

    return list(naive(probability))


def test_the_lexicon_equals_a_naive_loop():
    vader = {"loooove": 3.2, "great": 3.1, "awful": -2.0, "good": 1.9, "Wow": 2.8}

    def probability(text):
        return 1 / (1 + math.exp(-3 * sum(vader.get(word, 0) for word in text.split()) / 4))

    result = occlude(lexicon_scorer(load_lexicon("vader")), SENTENCES, LABELS)
    assert result.scored == list(naive(probability))
    assert result.predicted == [1, 0, 0, 1]


def test_a_neutral_sentence_has_no_verdict():
    result = explain(pd.DataFrame({"sentence": ["The taaable is here"]}))
    assert result.models["vader"].predicted == [None]
    assert result.summary.loc[0, "explainability"] == 0.25


def test_distilbert_equals_a_naive_loop(transformers):
    name = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
    result = Explainer.of(f"classifier:{name}").explain(SENTENCES, LABELS)
    assert result.scored == by_transformers(transformers, name)
    assert result.predicted[1] == 0


@pytest.mark.parametrize("architecture", ["bert", "roberta", "xlm-roberta", "gpt2"])
def test_other_architectures_equal_a_naive_loop(transformers, tiny, architecture):
    folder = tiny(architecture, CLASSIFIER)
    result = Explainer.of(f"classifier:{folder}").explain(SENTENCES, LABELS)
    assert result.scored == by_transformers(transformers, folder)


def test_scoring_leaves_the_model_as_it_was(tiny):
    model, tokeniser = hub.load(tiny("bert", CLASSIFIER), f"AutoModel{CLASSIFIER}")
    ids = tokeniser("sooo good", return_tensors="pt")["input_ids"]
    before = model.base_model(ids).last_hidden_state
    hub.classifier_scorer(model, tokeniser)(["sooo good"])
    assert model.base_model(ids).last_hidden_state.equal(before)


def test_a_model_that_is_no_sentiment_classifier_is_refused(tiny, tmp_path):
    topics = tiny("bert", CLASSIFIER, id2label={0: "sport", 1: "news"})
    wrong = {topics: "sport, news", tiny("bert", ""): "would be random", tmp_path: "be loaded"}
    for folder, message in wrong.items():
        with pytest.raises(EmodynError, match=message):
            Explainer.of(f"classifier:{folder}").scorer()
