"""Expressive lengthening (Wang and Dragut 2024): *loooove*, *amazing!!!!*"""

from emodyn_core.lazy import lazy_names

__getattr__ = lazy_names(__name__, {"lengthening": "analysis"})
