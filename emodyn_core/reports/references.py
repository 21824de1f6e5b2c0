"""BibTeX for the methods and lexicons that a report used."""

from collections.abc import Iterable
from importlib.resources import files

from emodyn_core.lexicons import catalogue
from emodyn_core.lexicons.lexicon import Lexicon

_OF_LEXICON = {
    catalogue.VADER: "hutto2014",
    catalogue.NRC_VAD_1: "mohammad2018vad",
    catalogue.NRC_VAD_2: "mohammad2025",
    catalogue.EMOLEX: "mohammad2013",
    catalogue.NRC_INTENSITY: "mohammad2018intensity",
    catalogue.WARRINER: "warriner2013",
    catalogue.GLASGOW: "scott2019",
}


def references_of(lexicons: Iterable[Lexicon | None]) -> list[str]:
    credits = [lexicon.credit for lexicon in lexicons if lexicon is not None]
    return [key for published, key in _OF_LEXICON.items() if published.credit in credits]


def bibtex(keys: Iterable[str]) -> str:
    entries = (files(__package__) / "references.bib").read_text("utf-8").strip().split("\n\n")
    by_key = {entry.partition("{")[2].partition(",")[0]: entry for entry in entries}
    return "\n\n".join(by_key[key] for key in dict.fromkeys(keys))
