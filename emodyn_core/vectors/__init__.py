"""Word and sentence vectors."""

from emodyn_core.lazy import lazy_names

__getattr__ = lazy_names(
    __name__, {"train": "training", "evaluate": "questions", "load_vectors": "model"}
)
