"""Optional libraries, imported only when they are used."""

import sys
from importlib.util import find_spec

from emodyn_core import demo
from emodyn_core.errors import MissingExtraError

_MODULES = {
    "models": ("torch", "transformers", "peft"),
    "vectors": ("gensim",),
    "cluster": ("distributed",),
    "postgres": ("psycopg",),
}


def require_extra(extra: str) -> None:
    """The command names this very Python, where pip finds emodyn installed and adds the rest."""
    if all(map(find_spec, _MODULES[extra])):
        return
    if demo.is_on():
        raise MissingExtraError("This part of emodyn is not installed in this demo.")
    command = f'"{sys.executable}" -m pip install "emodyn[{extra}]"'
    raise MissingExtraError(f"This needs the extra “{extra}”. To install it, run:", command)
