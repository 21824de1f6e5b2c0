"""Which words follow a negator."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from emodyn_core.text.tokens import Tokens, is_among
from emodyn_core.text.words import BREAK

REACH = 3
_LISTED = """not no never neither nor none nobody nothing nowhere without cannot hardly scarcely
dont doesnt didnt isnt arent wasnt werent cant couldnt wont wouldnt shouldnt aint
nicht nie niemals nichts kein keine keinen keinem keiner keines ohne weder kaum"""
NEGATORS = tuple(_LISTED.split())


def after_negators(tokens: Tokens, ids: np.ndarray, terms: pa.Array) -> np.ndarray:
    """The positions of the three tokens after each negator, up to punctuation or the text's end.

    `ids` is the stream with phrases merged, so “can't stand” as one entry negates nothing.
    """
    contracted = pc.match_substring_regex(terms, "n['’]t$").to_numpy(zero_copy_only=False)
    position = np.flatnonzero((is_among(terms, NEGATORS) | contracted)[ids])
    end = tokens.texts.ends[np.searchsorted(tokens.texts.ends, position, side="right")]
    stops, reached = is_among(terms, [BREAK, *",;:!?"]), []
    for _ in range(REACH):
        position = position + 1
        goes_on = (position < end) & ~stops[ids[np.minimum(position, len(ids) - 1)]]
        position, end = position[goes_on], end[goes_on]
        reached.append(position)
    return np.unique(np.concatenate(reached))
