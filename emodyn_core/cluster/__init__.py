"""Coverage, dynamics and lengthening for more text than one process can hold, on Dask."""

from emodyn_core.lazy import lazy_names

__getattr__ = lazy_names(__name__, {"run": "running", "open_results": "results"})
