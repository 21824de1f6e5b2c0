"""The documents that the Lengthening and Explanations pages read."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from emodyn_core.recipes import Recipe
from emodyn_core.workspace import Entry
from pages.common import offers
from pages.common.takeaway import show_lines


def current_documents() -> Entry:
    wanted = "A row for each review, post or sentence, with its sentiment or stars if you have them"
    return offers.current_data(wanted, "reviews")


def show_recipe(entry: Entry, function: Callable[..., Any], **keywords: Any) -> None:
    """The command and the Python lines for a function that a subpackage offers."""
    recipe = Recipe.of([function], entry.file_names, keywords, entry.settings.get("encoding"))
    show_lines(replace(recipe, package=function.__module__.rpartition(".")[0]))
