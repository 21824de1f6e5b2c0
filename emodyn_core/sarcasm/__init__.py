"""Sarcasm from a post and its author's earlier posts (Rajadesingan, Zafarani and Liu 2015)."""

from emodyn_core.lazy import lazy_names

__getattr__ = lazy_names(
    __name__,
    {
        "train": "training",
        "predict": "prediction",
        "explain": "prediction",
        "post_features": "prediction",
        "load_detector": "detector",
    },
)
