"""Keeping text from running as a spreadsheet formula, in a way that can be undone.

Text that already has apostrophes before a formula sign gets one more, so that taking one away
always gives the original.
"""

import pyarrow as pa
import pyarrow.compute as pc

_FORMULA = r"^[' \n]*[-=+@\t\r]"
_NUMBER = r"^[-+](\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$"


def defuse(cells: pa.Array) -> pa.Array:
    """Put an apostrophe before each cell that could run."""
    risky = _could_run(cells)
    if not pc.any(risky).as_py():
        return cells
    return pc.if_else(risky, pc.binary_replace_slice(cells, 0, 0, "'"), cells)


def restore(cells: pa.Array) -> pa.Array:
    """Undo `defuse`."""
    marked = pc.starts_with(cells, "'")
    if not pc.any(marked).as_py():
        return cells
    bare = pc.utf8_replace_slice(cells, 0, 1, "")
    return pc.if_else(pc.and_(marked, _could_run(bare)), bare, cells)


def _could_run(cells: pa.Array) -> pa.Array:
    signed = pc.match_substring_regex(cells, _FORMULA)
    if not pc.any(signed).as_py():
        return signed
    return pc.and_not(signed, pc.match_substring_regex(cells, _NUMBER))
