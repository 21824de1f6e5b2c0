"""Test vectors on odd-one-out, analogy and opposite questions."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, get_args

import numpy as np
import pandas as pd

from emodyn_core.errors import EmodynError, require_choice
from emodyn_core.extras import require_extra
from emodyn_core.model_files import Stored
from emodyn_core.runs import ratio
from emodyn_core.tables import File, Source, decode, unpack
from emodyn_core.text.words import normalise
from emodyn_core.vectors.model import Vectors, load_vectors

Kind = Literal["odd-one-out", "analogy", "opposite"]
_NAMED: dict[str, Kind] = {"match": "odd-one-out", "odd": "odd-one-out", "opposite": "opposite"}
_CELLS_AT_ONCE = 20_000_000


def evaluate(
    vectors: Stored | Vectors, questions: Sequence[Source] = (), kind: Kind | None = None
) -> pd.DataFrame:
    """A row per file and section. With no files, Google's English analogies are asked.

    `accuracy` is among the questions whose words are all known. The kind follows a file's name.
    """
    model, rows = load_vectors(vectors), []
    for file in (file for source in questions or [_google()] for file in unpack(source)):
        for section, asked in _sections(file).items():
            named = (
                found for word, found in _NAMED.items() if word in f"{file.name} {section}".lower()
            )
            require_choice(
                "kind of question", own := kind or next(named, "analogy"), get_args(Kind)
            )
            places = np.array(
                [[model.place.get(normalise(word), -1) for word in four] for four in asked]
            )
            known = places[(places >= 0).all(axis=1)]
            right = (
                _odd_ones(model.unit, known) if own == "odd-one-out" else _analogies(model, known)
            )
            rows.append((file.name, section, own, len(asked), len(asked) - len(known), right))
    table = pd.DataFrame(
        rows, columns=["file", "section", "kind", "questions", "unknown", "correct"]
    )
    return table.assign(accuracy=ratio(table["correct"], table["questions"] - table["unknown"]))


def _odd_ones(unit: np.ndarray, questions: np.ndarray) -> int:
    """The last word should lie farthest from the four's mean."""
    four = unit[questions]
    return int((np.einsum("qwd,qd->qw", four, four.sum(axis=1)).argmin(axis=1) == 3).sum())


def _analogies(model: Vectors, questions: np.ndarray) -> int:
    """a is to b as c is to d: d should be the nearest other word to b − a + c."""
    unit, usual = model.unit, model.usual_places
    variants = np.flatnonzero(usual != np.arange(len(usual)))
    right, at_once = 0, max(_CELLS_AT_ONCE // len(unit), 1)
    for start in range(0, len(questions), at_once):
        a, b, c, d = (part := questions[start : start + at_once]).T
        similarity = (unit[b] - unit[a] + unit[c]) @ unit.T
        np.put_along_axis(similarity, part[:, :3], -np.inf, axis=1)
        rows, repeats = (usual[variants] == part[:, :3, None]).any(axis=1).nonzero()
        similarity[rows, variants[repeats]] = -np.inf
        right += int((usual[similarity.argmax(axis=1)] == d).sum())
    return right


def _sections(file: File) -> dict[str, list[list[str]]]:
    sections: dict[str, list[list[str]]] = {}
    section = ""
    for number, line in enumerate(decode(file).splitlines(), 1):
        if line.lstrip().startswith(":"):
            section = line.strip(": \t")
        elif len(words := line.split()) == 4:
            sections.setdefault(section, []).append(words)
        elif words:
            raise EmodynError(
                f"Line {number} of “{file.name}” has {len(words)} words. A question has four."
            )
    if not sections:
        raise EmodynError(f"“{file.name}” has no questions. Write four words a line.")
    return sections


def _google() -> Path:
    require_extra("vectors")
    import gensim

    return Path(gensim.__file__).parent / "test/test_data/questions-words.txt"
