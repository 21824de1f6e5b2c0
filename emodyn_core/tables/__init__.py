"""Tables in and out: one reader for every format, column roles, numbers, times and writing."""

from emodyn_core.tables.columns import as_text, find_column
from emodyn_core.tables.files import (
    MAX_DEPTH,
    MAX_UNPACKED_BYTES,
    File,
    Source,
    decode,
    unpack,
)
from emodyn_core.tables.numbers import to_numbers
from emodyn_core.tables.reading import read_table
from emodyn_core.tables.roles import Roles, guess_roles, text_column, unclear_text
from emodyn_core.tables.times import to_times
from emodyn_core.tables.writing import csv_bytes, write_results

__all__ = [
    "MAX_DEPTH",
    "MAX_UNPACKED_BYTES",
    "File",
    "Roles",
    "Source",
    "as_text",
    "csv_bytes",
    "decode",
    "find_column",
    "guess_roles",
    "read_table",
    "text_column",
    "to_numbers",
    "to_times",
    "unclear_text",
    "unpack",
    "write_results",
]
