"""JSON and JSON Lines."""

import json
import re
from collections.abc import Iterator
from typing import Any

from emodyn_core.errors import EmodynError
from emodyn_core.tables.columns import cell_text, text_array
from emodyn_core.tables.grid import Grid, columns_of, require_padding

_NEXT_VALUE = re.compile(r"[^\s,]")


def read_json(name: str, text: str, *, lines: bool) -> Grid:
    """A row per record. Nested objects give dotted names, and lists stay JSON."""
    try:
        values = list(_values(text))
        single = len(values) == 1 and not (lines and isinstance(values[0], dict))
        records, notes = _records(values[0]) if single else (values, ())
        if all(isinstance(record, list) for record in records):
            return Grid(columns_of(name, records), notes=notes)
        rows = [dict(_flatten(r)) if isinstance(r, dict) else {"text": r} for r in records]
        names = list(dict.fromkeys(key for row in rows for key in row))
        require_padding(name, len(rows) * len(names), sum(map(len, rows)))
        columns = [text_array(row.get(key) for row in rows) for key in names]
    except json.JSONDecodeError as error:
        raise EmodynError(
            f"Line {error.lineno:,} of “{name}” is not valid JSON at character {error.colno:,} "
            f"({error.msg}). Correct it there, or export the file again."
        ) from error
    except (RecursionError, ValueError) as error:
        raise EmodynError(
            f"“{name}” is nested too deeply or holds an endless number. Export it as flat records."
        ) from error
    return Grid(columns, names, notes)


def _values(text: str) -> Iterator[Any]:
    """Each top-level value: one in JSON, many in JSON Lines."""
    decoder = json.JSONDecoder(strict=False)
    position = 0
    while start := _NEXT_VALUE.search(text, position):
        value, position = decoder.raw_decode(text, start.start())
        yield value


def _records(document: Any) -> tuple[list[Any], tuple[str, ...]]:
    """The records in a JSON document, and a note if they are only a part of it."""
    if not isinstance(document, dict):
        return (document if isinstance(document, list) else [document]), ()
    values = list(document.values())
    lists = {key: value for key, value in document.items() if isinstance(value, list) and value}
    tables = [key for key, value in lists.items() if isinstance(value[0], dict)]
    if tables:
        key = max(tables, key=lambda key: len(lists[key]))
        note = f"Read the records under “{key}”, and passed over the rest."
        return lists[key], (note,) if len(document) > 1 else ()
    if {"columns", "data"} <= lists.keys():  # pandas' “split” layout.
        return [lists["columns"], *lists["data"]], ()
    if len(lists) == len(values) and len({len(value) for value in values}) <= 1:
        return [dict(zip(document, row, strict=True)) for row in zip(*values, strict=True)], ()
    if not all(isinstance(value, dict) for value in values):
        if all(isinstance(value, int | float) for value in values):  # A score per word.
            return [{"key": key, "value": value} for key, value in document.items()], ()
        return [document], ()
    if all(row.isdecimal() for value in values for row in value):  # pandas' default layout.
        rows = dict.fromkeys(row for value in values for row in value)
        return [{key: value.get(row) for key, value in document.items()} for row in rows], ()
    return [{"key": key, **value} for key, value in document.items()], ()


def _flatten(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, cell_text(value)
