"""The command and the Python lines that repeat an analysis."""

import inspect
import shlex
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

_OFF = {"day_first": "--month-first", "multi_label": "--one-label", "intervals": "--no-intervals"}
_GUESSED_WHEN_ABSENT = ("speaker", "item", "other_lexicon")


@dataclass(frozen=True)
class Recipe:
    command: str
    files: Sequence[str]
    keywords: Mapping[str, Any]  # Without those that have their default.
    encoding: str | None = None
    package: str = "emodyn_core"  # The one that offers the function.

    @classmethod
    def of(
        cls,
        functions: Sequence[Callable[..., Any]],
        files: Sequence[str],
        keywords: Mapping[str, Any],
        encoding: str | None = None,
        defaults: Mapping[str, Any] = {},
    ) -> "Recipe":
        """The first function is the one to call. The others take the keywords that it passes on."""
        parameters = [
            p for f in reversed(functions) for p in inspect.signature(f).parameters.values()
        ]
        usual = {p.name: p.default for p in parameters} | dict(defaults)
        changed = {k: v for k, v in keywords.items() if v is not None and v != usual.get(k)}
        return cls(functions[0].__name__, files, changed, encoding)

    @property
    def shell(self) -> str:
        keywords = {**self.keywords, "encoding": self.encoding, "out": "results"}
        flags = [flag for name, value in keywords.items() for flag in _flags(name, value)]
        files = [f"./{name}" if name.startswith("-") else name for name in self.files]
        lines = [shlex.join(["emodyn", self.command, *files])]
        for flag in map(shlex.join, flags):
            if len(lines[-1]) + len(flag) > 88:
                lines.append(" ")
            lines[-1] += f" {flag}"
        return " \\\n".join(lines)

    @property
    def python(self) -> str:
        arguments = {name: repr(_as_lists(value)) for name, value in self.keywords.items()}
        if language := arguments.pop("language", None):
            arguments["lexicon"] = (
                f"emodyn_core.load_lexicon({arguments['lexicon']}, language={language})"
            )
        source = self.files[0] if len(self.files) == 1 else list(self.files)
        encoding = f", encoding={self.encoding!r}" * bool(self.encoding)
        return (
            f"import {self.package}\n\nframe = emodyn_core.read_table({source!r}{encoding})\n"
            f"result = {self.package}.{self.command}(\n    frame,\n"
            + "".join(f"    {name}={value},\n" for name, value in arguments.items())
            + ")"
        )


def _as_lists(value: Any) -> Any:
    return [_as_lists(part) for part in value] if isinstance(value, tuple) else value


def _flags(name: str, value: Any) -> Iterator[list[str]]:
    """Each flag with its values."""
    flag = "--" + name.replace("_", "-")
    if isinstance(value, bool):
        yield [flag if value else _OFF[name]]
    elif not isinstance(value, tuple | list):
        yield from [] if value is None else [_one(flag, value)]
    elif not value:
        yield from [[flag, ""]] * (name in _GUESSED_WHEN_ABSENT)
    elif name == "stopwords":
        yield _one(flag, ",".join(value) + ",")  # The comma tells one word from a file's name.
    elif name == "scale" and isinstance(value[0], str):
        yield _one(flag, ";".join(value) + ";")
    elif name == "scale":
        yield [flag, *map(str, value)]
    else:
        for part in value:
            yield [flag, *map(str, part)] if isinstance(part, tuple | list) else _one(flag, part)


def _one(flag: str, value: object) -> list[str]:
    return [f"{flag}={value}"] if str(value).startswith("-") else [flag, str(value)]
