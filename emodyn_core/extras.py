"""Optional libraries, imported only when they are used."""

from importlib.util import find_spec

from emodyn_core.errors import EmodynError

_MODULES = {
    "models": ("torch", "transformers", "peft"),
    "vectors": ("gensim",),
    "cluster": ("distributed",),
    "postgres": ("psycopg",),
}


def require_extra(extra: str) -> None:
    if not all(map(find_spec, _MODULES[extra])):
        raise EmodynError(
            f'This needs the extra “{extra}”. In emodyn’s folder, run: pip install -e ".[{extra}]"'
        )
