"""Word-importance explanations: occlusion, prompting, their score, and tuning."""

from emodyn_core.lazy import lazy_names

__getattr__ = lazy_names(__name__, {"explain": "explaining", "tune": "tuning"})
