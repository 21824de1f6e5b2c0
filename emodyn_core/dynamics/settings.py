"""`settings.yaml`: everything needed to run an analysis again."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import yaml

from emodyn_core import __version__
from emodyn_core.corpus import as_names
from emodyn_core.dynamics.kinds import COUNT, NAME, NAMES, NUMBER, RANGE, SWITCH, checked
from emodyn_core.dynamics.ued import Dynamics, ued
from emodyn_core.errors import EmodynError, listing
from emodyn_core.lexicons import catalogue
from emodyn_core.lexicons.loading import load_lexicon
from emodyn_core.tables import File, Source, decode, read_table, unpack
from emodyn_core.text.stopwords import BUILT_IN

FORMAT = 1
_MOST_BYTES = 1_000_000
_RECORD = {"format", "emodyn", "files", "sha256", "encoding", "language"}
KEYS = {
    **dict.fromkeys(["emodyn", "sha256", "encoding", "language", "text", "time", "lexicon"], NAME),
    **dict.fromkeys(["tokens", "part", "unknown", "home_base", "convention"], NAME),
    **dict.fromkeys(["files", "speaker", "score", "drop", "dimension"], NAMES),
    **dict.fromkeys(["stopwords", "exclude"], NAMES),
    **dict.fromkeys(["day_first", "joint", "drop_neutral"], SWITCH),
    **dict.fromkeys(["format", "window", "min_words", "min_length"], COUNT),
    "level": NUMBER,
    "scale": RANGE,
}


def settings_yaml(result: Dynamics, sources: Sequence[Source], encoding: str | None = None) -> str:
    """The settings behind `result`. Uploads are named as if they lay beside the settings file."""
    layout, lexicon = result.corpus.layout, result.lexicon
    settings: dict[str, Any] = {
        "format": FORMAT,
        "emodyn": __version__,
        "files": [s.name if isinstance(s, File) else str(_absolute(s)) for s in sources],
        "sha256": digest(sources),
        "encoding": encoding,
        **asdict(layout),
        "text": layout.text or "",
        "time": layout.time or "",
        **asdict(result.method),
        "joint": result.joint,
    }
    if lexicon is not None:
        names = {words: name for name, words in BUILT_IN.items()}
        settings |= {
            "lexicon": lexicon.source,
            "language": lexicon.language,
            "dimension": result.dimensions,
            **asdict(result.scoring),
            "stopwords": names.get(result.scoring.stopwords, result.scoring.stopwords),
        }
    return yaml.safe_dump(settings, sort_keys=False, allow_unicode=True, default_flow_style=None)


def digest(sources: Iterable[Source]) -> str:
    """SHA-256 of the unpacked files, one after the other."""
    checksum = hashlib.sha256()
    for source in sources:
        for file in unpack(source):
            checksum.update(file.data)
    return checksum.hexdigest()


def read_config(path: Path) -> dict[str, Any]:
    """A YAML file of settings: ours, or the TED library's."""
    if path.is_dir():
        raise EmodynError(f"“{path}” is a folder. Name the YAML file in it.")
    file = unpack(path)[0]
    if len(file.data) > _MOST_BYTES:
        raise EmodynError(f"“{path}” is over 1 MB, too large for settings. Choose a YAML file.")
    try:
        config = yaml.safe_load(decode(file))
    except (yaml.YAMLError, RecursionError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        where = f" near line {mark.line + 1}" if mark else ""
        raise EmodynError(f"“{path}” is not valid YAML{where}. Correct it.") from error
    if not isinstance(config, dict):
        raise EmodynError(
            f"“{path}” is neither a settings.yaml nor a TED library config. "
            "It needs a “name: value” line for each setting."
        )
    return config


def rerun(config: dict[str, Any], folder: Path) -> tuple[Dynamics, list[Path], list[str]]:
    """The result, its input files, and a warning if they changed. Paths start from `folder`."""
    settings = _checked_settings(config)
    keywords = {key: value for key, value in settings.items() if key not in _RECORD}
    lexicon = keywords.get("lexicon", "vader")
    source = lexicon if lexicon.lower() in catalogue.BUILT_IN else beside(folder, lexicon)
    keywords["lexicon"] = load_lexicon(source, language=settings.get("language"))
    if isinstance(stopwords := keywords.get("stopwords"), str) and stopwords not in BUILT_IN:
        keywords["stopwords"] = beside(folder, stopwords)
    sources = [beside(folder, name) for name in as_names(settings["files"])]
    result = ued(read_table(sources, encoding=settings.get("encoding")), **keywords)
    changed = "sha256" in settings and settings["sha256"] != digest(sources)
    return result, sources, ["The input has changed since these settings were saved."] * changed


def beside(folder: Path, name: str) -> Path:
    """A path from a config in `folder`, which may have been written on Windows."""
    return folder / Path(name.replace("\\", "/")).expanduser()


def _absolute(path: str | Path) -> Path:
    return Path(path).expanduser().resolve()


def _checked_settings(config: dict[str, Any]) -> dict[str, Any]:
    if checked(config, {"format": COUNT}).get("format", FORMAT) > FORMAT:
        raise EmodynError("These settings come from a newer emodyn. Update it to run them.")
    if not config.get("files"):
        raise EmodynError(
            "The settings name no input. Add “files”, or “data_path” to a TED library config."
        )
    if unknown := [key for key in config if key not in KEYS]:
        known = [key for key in KEYS if key not in _RECORD]
        raise EmodynError(f"The settings {listing(unknown)} are unknown. Use {listing(known, 40)}.")
    return checked(config, KEYS)
