"""Run a config written for the TED library (Vishnubhotla and Mohammad 2022)."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from emodyn_core.corpus import as_names
from emodyn_core.dynamics.frames import excluded_summary
from emodyn_core.dynamics.kinds import COUNT, COUNT_OR_OFF, NAME, NAMES, NUMBER, SWITCH, checked
from emodyn_core.dynamics.settings import beside
from emodyn_core.dynamics.ted_tables import TedTables
from emodyn_core.dynamics.trajectories import HomeBase
from emodyn_core.dynamics.ued import Dynamics, ued
from emodyn_core.errors import EmodynError, listing, require_choice
from emodyn_core.tables import find_column, read_table

KEYS = {
    **dict.fromkeys(["iden", "data_path", "lex_path", "stopword_path", "save_dir"], NAME),
    **dict.fromkeys(["textCol", "timeCol", "textIdCol", "hb_type"], NAME),
    **dict.fromkeys(["idCol", "emoCols"], NAMES),
    **dict.fromkeys(["filter", "stopwords", "compress"], SWITCH),
    **dict.fromkeys(["min_tokens", "min_turns", "disp_length_min"], COUNT_OR_OFF),
    "rollingWindow": COUNT,
    "level": NUMBER,
}
_REQUIRED = ("data_path", "lex_path", "textCol", "timeCol", "idCol", "emoCols")
_DEFAULTS: dict[str, Any] = {
    "iden": "",
    "filter": False,
    "stopwords": False,
    "compress": False,
    "min_tokens": 50,
    "min_turns": 0,
    "disp_length_min": 3,
    "rollingWindow": 20,
    "level": 0.68,
    "hb_type": "SPK100",
}
_HOME_BASES: dict[str, HomeBase] = {"SPK100": "all", "SPK10": "first"}


@dataclass(frozen=True, eq=False)
class TedRun:
    out: Path
    files: dict[str, pd.DataFrame]
    notes: list[str]
    summary: str


def is_ted_config(config: dict[str, Any]) -> bool:
    return "files" not in config and any(key in config for key in _REQUIRED)


def run_ted(config: dict[str, Any], folder: Path, out: Path | None = None) -> TedRun:
    """The library's files, and lists of what was left out. Paths start from `folder`."""
    settings = _DEFAULTS | checked(config, KEYS)
    _require_keys(settings, needs_save_dir=out is None)
    paths = {
        key: beside(folder, value)
        for key, value in settings.items()
        if key.endswith(("_path", "_dir"))
    }
    out = out or paths["save_dir"]
    if paths["data_path"].is_dir() and out.resolve().is_relative_to(paths["data_path"].resolve()):
        raise EmodynError(
            f"“{out}” lies inside “data_path”, so the next run would read the results as data. "
            "Choose another folder with “save_dir” or --out."
        )
    result = _analyse(settings, paths)
    names = {name.strip().lower(): name for name in as_names(settings["emoCols"])}
    text_id, id_notes = _text_id(result.corpus.frame, settings.get("textIdCol"))
    views = [
        TedTables(
            corpus=result.corpus,
            paths=trajectories,
            emotion=names[trajectories.series.name],
            identifier=settings["iden"],
            text_id=text_id,
            min_turns=settings["min_turns"],
        )
        for trajectories in result.trajectories
    ]
    suffix = ".csv.gz" if settings["compress"] else ".csv"
    files = {
        f"{view.emotion}/{name}{suffix}": table
        for view in views
        for name, table in view.tables.items()
    }
    files["excluded.csv"] = pd.concat([view.excluded for view in views], ignore_index=True)
    files["set_aside.csv"] = result.set_aside
    notes = [*_key_notes(config), *id_notes, *result.corpus.frame.attrs["notes"], *result.notes]
    followed = {speaker for view in views for speaker in view.speakers}
    summary = excluded_summary(result.corpus, len(followed), files["excluded.csv"])
    return TedRun(out, files, notes, summary)


def _require_keys(settings: dict[str, Any], needs_save_dir: bool) -> None:
    needed = [
        *_REQUIRED,
        *["stopword_path"] * settings["stopwords"],
        *["save_dir"] * needs_save_dir,
    ]
    if missing := [key for key in needed if not as_names(settings.get(key))]:
        raise EmodynError(
            f"The TED config has no value for {listing(missing)}. Add what is missing."
        )
    require_choice("hb_type", settings["hb_type"], _HOME_BASES)


def _analyse(settings: dict[str, Any], paths: dict[str, Path]) -> Dynamics:
    return ued(
        read_table(paths["data_path"]),
        text=settings["textCol"],
        speaker=settings["idCol"],
        time=settings["timeCol"],
        lexicon=paths["lex_path"],
        dimension=settings["emoCols"],
        tokens="whitespace",
        stopwords=paths["stopword_path"] if settings["stopwords"] else "none",
        drop_neutral=settings["filter"],
        unknown="skip",
        window=settings["rollingWindow"],
        level=settings["level"],
        min_words=settings["min_tokens"],
        min_length=settings["disp_length_min"],
        home_base=_HOME_BASES[settings["hb_type"]],
        convention="ted",
    )


def _text_id(frame: pd.DataFrame, name: str | None) -> tuple[str | None, list[str]]:
    """The library accepts a `textIdCol` that the data lacks, and numbers the utterances itself."""
    try:
        return find_column(frame, name) if name else None, []
    except EmodynError:
        return None, [f"Found no column “{name}” for textIdCol, so utterances go by their Turn."]


def _key_notes(config: dict[str, Any]) -> list[str]:
    """A misspelt key would otherwise give way to its default without a word."""
    notes = []
    if unknown := [key for key in config if key not in KEYS]:
        notes.append(f"Ignored the unknown keys {listing(unknown)}.")
    if absent := [f"{key}: {v}" for key, v in _DEFAULTS.items() if config.get(key) is None]:
        notes.append(f"Used the defaults {listing(absent)}.")
    return notes
