"""`settings.yaml`: everything needed to run an analysis again."""

import hashlib
from collections.abc import Iterable, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
import yaml

from emodyn_core import __version__
from emodyn_core.analyses import ON_RATINGS, command_of, function_of, keywords_of, read_input
from emodyn_core.corpus import as_names
from emodyn_core.dynamics.kinds import (
    COUNT,
    COUNTS,
    NAME,
    NAMES,
    NUMBER,
    PAIRS,
    RANGE,
    SWITCH,
    TRIPLES,
    Kind,
    checked,
)
from emodyn_core.errors import EmodynError, listing, require_choice
from emodyn_core.lexicons import catalogue
from emodyn_core.lexicons.loading import load_lexicon
from emodyn_core.tables import File, Source, decode, unpack
from emodyn_core.text.stopwords import BUILT_IN

FORMAT = 1
_MOST_BYTES = 1_000_000
_LIBRARIES = ("numpy", "pandas", "scipy")
_RECORD = {
    "format": COUNT,
    "files": NAMES,
    "versions": NAMES,
    **dict.fromkeys(["emodyn", "command", "sha256", "other_sha256", "encoding"], NAME),
}
_TEXT = {
    **dict.fromkeys(["text", "time", "lexicon", "language", "tokens", "part", "unknown"], NAME),
    **dict.fromkeys(["speaker", "drop", "dimension", "stopwords", "exclude"], NAMES),
    **dict.fromkeys(["day_first", "drop_neutral", "skip_negated"], SWITCH),
    "leave_out": NAME,
    "scale": RANGE,
    "alias": PAIRS,
}
_DYNAMICS = {
    **_TEXT,
    **dict.fromkeys(["home_base", "convention", "shuffle"], NAME),
    **dict.fromkeys(["window", "min_words", "min_length", "shuffles", "seed"], COUNT),
    **{"score": NAMES, "joint": SWITCH, "intervals": SWITCH, "level": NUMBER},
}
_RATINGS = {
    **dict.fromkeys(["text", "annotator", "question", "shape", "separator", "empty"], NAME),
    **{"item": NAMES, "label": NAMES, "multi_label": SWITCH},
}
_KINDS: dict[str, dict[str, Kind]] = {
    "coverage": _TEXT,
    "ued": _DYNAMICS,
    "trust": _DYNAMICS | {"windows": COUNTS, "other_lexicon": NAMES, "ratings": NAME},
    "compare": _DYNAMICS
    | dict.fromkeys(["group", "split", "speaker_table", "metric", "period"], NAME)
    | {"only": NAMES, "equal_length": SWITCH, "length": COUNT},
    "shift": _DYNAMICS | {"of": NAME, "against": NAME, "displacement": COUNT},
    "agreement": _RATINGS
    | {"level": NAME, "weights": NAME, "scale": NAMES, "draws": COUNT, "seed": COUNT},
    "vote": _RATINGS
    | {"rule": NAME, "min_votes": COUNT, "min_mean": NUMBER}
    | {"strict": SWITCH, "decisions": TRIPLES},
}


def settings_yaml(result: Any, sources: Sequence[Source], encoding: str | None = None) -> str:
    """The settings behind `result`. Uploads are named as if they lay beside the settings file."""
    settings = {
        "format": FORMAT,
        "emodyn": __version__,
        "versions": [f"{name} {version(name)}" for name in _LIBRARIES],
        "command": command_of(result),
        "files": [*map(_named, sources)],
        "sha256": digest(sources),
        "other_sha256": _other_digest(result),
        "encoding": encoding,
        **keywords_of(result, _named),
    }
    return yaml.dump(
        settings, Dumper=_Dumper, sort_keys=False, allow_unicode=True, default_flow_style=None
    )


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True


def _named(source: Source) -> str:
    return source.name if isinstance(source, File) else str(_absolute(source))


def _other_digest(result: Any) -> str:
    """Of the lexicons' entries and scores, and of any table of speakers."""
    checksum = hashlib.sha256()
    own = getattr(getattr(result, "dynamics", result), "lexicon", None)
    for lexicon in filter(None, [own, *getattr(result, "lexicons", ())]):
        checksum.update("\n".join(lexicon.entries.to_pylist()).encode())
        checksum.update(
            np.nan_to_num([*lexicon.scores.values()], nan=np.inf).astype("<f8").tobytes()
        )
    if isinstance(table := getattr(result, "speaker_table", None), File | str | Path):
        checksum.update(digest([table]).encode())
    return checksum.hexdigest()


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


def rerun(config: dict[str, Any], folder: Path) -> tuple[Any, list[Path], list[str]]:
    """The result, its input files, and notes, such as that they changed.

    Paths start from `folder`.
    """
    settings = _checked_settings(config)
    command = settings.get("command", "ued")
    keywords = {key: value for key, value in settings.items() if key not in _RECORD}
    if command not in ON_RATINGS:
        keywords = _with_files_found(keywords, folder)
    sources = [beside(folder, name) for name in as_names(settings["files"])]
    frame = read_input(command, sources, settings.get("encoding"))
    result = function_of(command)(frame, **keywords)
    now = {
        "sha256": ("The input", digest(sources)),
        "other_sha256": ("A lexicon or the table of speakers", _other_digest(result)),
    }
    changed = [what for key, (what, value) in now.items() if settings.get(key, value) != value]
    warnings = [f"{what} has changed since these settings were saved." for what in changed]
    return result, sources, [*frame.attrs["notes"], *warnings]


def _with_files_found(keywords: dict[str, Any], folder: Path) -> dict[str, Any]:
    def lexicon_at(name: str) -> str | Path:
        return name if name.lower() in catalogue.BUILT_IN else beside(folder, name)

    found = dict(keywords)
    source, language = lexicon_at(found.get("lexicon", "vader")), found.pop("language", None)
    found["lexicon"] = load_lexicon(source, language=language)
    if "other_lexicon" in found:
        found["other_lexicon"] = [*map(lexicon_at, as_names(found["other_lexicon"]))]
    for name in ("stopwords", "speaker_table"):
        if isinstance(path := found.get(name), str) and path not in BUILT_IN:
            found[name] = beside(folder, path)
    return found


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
    command = checked(config, {"command": NAME}).get("command", "ued")
    require_choice("command", command, _KINDS)
    kinds = _RECORD | _KINDS[command]
    if unknown := [key for key in config if key not in kinds]:
        known = [key for key in kinds if key not in _RECORD]
        raise EmodynError(f"The settings {listing(unknown)} are unknown. Use {listing(known, 40)}.")
    if command == "shift" and not config.get("of"):
        raise EmodynError("The settings name no speaker. Add “of”.")
    return checked(config, kinds)
