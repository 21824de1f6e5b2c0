"""Emotion classifiers, and the one way to evaluate them."""

from emodyn_core.lazy import lazy_names

__getattr__ = lazy_names(
    __name__,
    {
        "train": "training",
        "compare": "comparison",
        "predict": "classifier",
        "load_classifier": "classifier",
        "hashtags": "hashtag_labels",
    },
)
