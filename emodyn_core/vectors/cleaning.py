"""From raw texts to the words that vectors are trained on, a batch at a time."""

import gzip
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from emodyn_core.errors import EmodynError
from emodyn_core.tables import Source, as_text, read_table, text_column
from emodyn_core.text.fingerprints import word_ids
from emodyn_core.text.tokens import Tokens, is_among, strings

Corpus: TypeAlias = pd.DataFrame | Source | Sequence[Source]
_TEXTS_AT_ONCE, _STREAM_FROM_BYTES = 50_000, 50_000_000
_LEIPZIG_NUMBER = re.compile(r"^\d+\t")
_OBSCENE = """fuck fucks fucked fucker fucking fuckin motherfucker shit shits shitty bullshit bitch
bitches ass asshole assholes bastard cunt dick cock pussy piss pissed slut whore twat wanker
scheiße scheisse scheiß arsch arschloch fick ficken fotze hure hurensohn schlampe wichser kacke"""
OBSCENE = tuple(_OBSCENE.split())


@dataclass(frozen=True)
class Cleaning:
    stopwords: tuple[str, ...] = ()
    drop_numbers: bool = False
    drop_obscene: bool = False

    def words(self, tokens: Tokens) -> pa.LargeListArray:
        """Each text's remaining words."""
        dropped = is_among(tokens.vocabulary, [*self.stopwords, *OBSCENE * self.drop_obscene])
        if self.drop_numbers:
            dropped |= np.asarray(pc.match_substring_regex(tokens.vocabulary, r"^[\pN.,]+$"))
        ids, texts = word_ids(tokens, dropped)
        return pa.LargeListArray.from_arrays(np.r_[0, texts.ends], tokens.vocabulary.take(ids))


def text_batches(
    corpus: Corpus, text: str | None = None, encoding: str | None = None
) -> Iterator[pa.Array]:
    """Large text files are read line by line, and tables one file at a time."""
    if isinstance(corpus, pd.DataFrame):
        texts = strings(as_text(corpus[text_column(corpus, text)]))
        yield from (
            texts[start:][:_TEXTS_AT_ONCE] for start in range(0, len(texts), _TEXTS_AT_ONCE)
        )
        return
    for source in [corpus] if isinstance(corpus, Source) else corpus:
        path = Path(source).expanduser() if isinstance(source, str | Path) else None
        if path and path.is_dir():
            yield from text_batches(
                sorted(p for p in path.rglob("[!.]*") if p.is_file()), text, encoding
            )
        elif path and _is_large_text(path):
            yield from _lines(path, encoding or "utf-8-sig")
        else:
            yield from text_batches(read_table(source, encoding=encoding), text)


def _is_large_text(path: Path) -> bool:
    is_text = path.name.lower().endswith((".txt", ".txt.gz")) and path.is_file()
    return is_text and path.stat().st_size > _STREAM_FROM_BYTES


def _lines(path: Path, encoding: str) -> Iterator[pa.Array]:
    try:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding=encoding) as lines:
            while batch := [
                _LEIPZIG_NUMBER.sub("", line) for line in islice(lines, _TEXTS_AT_ONCE)
            ]:
                yield strings(batch)
    except (OSError, EOFError, UnicodeError, LookupError) as error:
        raise EmodynError(
            f"“{path}” cannot be read as {encoding}. Check it, or name its encoding."
        ) from error
