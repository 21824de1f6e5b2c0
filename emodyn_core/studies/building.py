"""From a table and a few choices to a study that is ready to run."""

import secrets
from typing import Any

import pandas as pd

from emodyn_core.errors import EmodynError
from emodyn_core.explanations.uploads import explanation_columns
from emodyn_core.studies.design import Design, Item, checked
from emodyn_core.studies.items import Columns, make_items, require_sound

USUAL_INSTRUCTIONS = (
    "You will see short texts, one at a time. Answer as you read them: there are no trick "
    "questions, and your first impression is usually right. If you can’t tell, skip the item."
)


def usual_tasks(frame: pd.DataFrame) -> tuple[str, ...]:
    return ("sentiment", "reliability") if explanation_columns(frame) else ("sentiment",)


def own_question(prompt: str, kind: str, options: str) -> dict[str, Any]:
    """A question as typed: its options between commas, or semicolons if it has any."""
    parts = [part.strip() for part in options.split(";" if ";" in options else ",")]
    return {"prompt": prompt.strip(), "kind": kind, "options": [part for part in parts if part]}


def plan_study(
    frame: pd.DataFrame,
    columns: Columns,
    sample: int | None = None,
    checks: int = 0,
    **choices: Any,
) -> tuple[Design, list[Item], list[str]]:
    """The design, the items, and notes on rows left out. `choices` are the fields of `Design`."""
    usual = {"tasks": usual_tasks(frame), "instructions": USUAL_INSTRUCTIONS}
    for number, question in enumerate(choices.get("questions", ()), 1):
        if not dict(question).get("prompt") or len(dict(question).get("options", ())) < 2:
            raise EmodynError(f"Your question {number} needs a text and at least two options.")
    if not choices.get("name", "").strip():
        raise EmodynError("Give the study a name.")
    with checked("The study"):
        design = Design.model_validate(
            usual | {"completion_code": secrets.token_hex(4).upper()} | choices
        )
    if "reliability" in design.tasks and not explanation_columns(frame):
        raise EmodynError(
            "To judge explanations, the table needs the columns <model>_word_list and <model>_wis "
            "for each model. Add them, or leave that task out."
        )
    items, notes = make_items(frame, design, columns, sample, checks)
    require_sound(items)
    return design, items, notes
