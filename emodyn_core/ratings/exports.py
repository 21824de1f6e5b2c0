"""Bring the exports of labelling tools to a plain table with a row per annotation."""

import json
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from emodyn_core.errors import EmodynError
from emodyn_core.tables import as_text

_STUDIO_COLUMNS = {"annotation_id", "annotator", "id"}
_STUDIO_RECORDS = {"annotation_id", "created_at", "updated_at", "lead_time", "was_cancelled"}


@dataclass(frozen=True, eq=False)
class Export:
    """A table, the tool that wrote it, and the roles that the tool's format fixes."""

    frame: pd.DataFrame
    tool: str = ""
    roles: dict[str, Any] = field(default_factory=dict)
    notes: tuple[str, ...] = ()


def recognise_export(frame: pd.DataFrame) -> Export:
    columns = set(map(str, frame.columns))
    if "annotations" in columns and any(c.split(".")[0] == "data" for c in columns):
        return _label_studio_json(frame)
    if columns >= _STUDIO_COLUMNS:
        return _label_studio_table(frame, [])
    if "WorkerId" in columns and any(c.startswith("Answer.") for c in columns):
        return _mturk(frame)
    if {"text", "label", "Comments"} <= columns:
        return Export(frame.drop(columns="Comments"), "doccano", {"label": ("label",)})
    return Export(frame)


def _label_studio_table(frame: pd.DataFrame, questions: list[str]) -> Export:
    cancelled = as_text(frame.get("was_cancelled", pd.Series("", frame.index))).str.lower()
    skipped = cancelled.isin(["true", "1"]) | (as_text(frame["annotator"]) == "")
    notes = [f"Left out skipped or unlabelled tasks: {skipped.sum():,}."] * bool(skipped.any())
    kept = frame[~skipped]
    if "updated_at" in kept:
        kept = kept.iloc[as_text(kept["updated_at"]).argsort(kind="stable")].sort_values(
            "id",
            key=lambda ids: pd.Series(pd.Index(frame["id"].unique()).get_indexer(ids)),
            kind="stable",
        )
    roles = {"item": ("id",), "annotator": "annotator"} | (
        {"label": tuple(questions)} if questions else {}
    )
    return Export(
        kept.drop(columns=_STUDIO_RECORDS, errors="ignore"), "Label Studio", roles, tuple(notes)
    )


def _label_studio_json(frame: pd.DataFrame) -> Export:
    rows: list[dict[str, Any]] = []
    answers: list[dict[str, list[Any]]] = []
    try:
        for number, task in enumerate(frame.apply(as_text).to_dict("records"), 1):
            data = json.loads(task["data"]) if task.get("data") else {}
            data |= {key[5:]: cell for key, cell in task.items() if key.startswith("data.")}
            for annotation in json.loads(task["annotations"] or "[]"):
                rows.append(data | _annotation(annotation) | {"id": task.get("id", number)})
                answers.append(_answers(annotation))
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise EmodynError(
            "This looks like a Label Studio export, but its annotations are in an unknown form. "
            "Export the project again as JSON or CSV."
        ) from error
    questions = list(dict.fromkeys(name for answer in answers for name in answer))
    if not questions:
        raise EmodynError("This Label Studio export has no choices or ratings. Label some tasks.")
    table = pd.DataFrame(rows)
    for name in questions:
        chosen = [answer.get(name, []) for answer in answers]
        table[name] = chosen if max(map(len, chosen)) > 1 else [next(iter(c), "") for c in chosen]
    return _label_studio_table(table.apply(as_text), questions)


def _annotation(annotation: dict[str, Any]) -> dict[str, Any]:
    author = annotation.get("completed_by")
    return {
        "annotator": str(
            author.get("email") or author["id"] if isinstance(author, dict) else author
        ),
        "was_cancelled": bool(annotation.get("was_cancelled")),
        "updated_at": annotation.get("updated_at") or "",
    }


def _answers(annotation: dict[str, Any]) -> dict[str, list[Any]]:
    """The answers about the whole text. Marked spans and free text are not ratings."""
    found = {}
    for result in annotation.get("result") or []:
        value = result.get("value", {})
        for kind in {"choices", "rating", "number"} & set(value) if "start" not in value else ():
            found[result["from_name"]] = value[kind] if kind == "choices" else [value[kind]]
    return found


def _mturk(frame: pd.DataFrame) -> Export:
    rejected = as_text(frame.get("AssignmentStatus", pd.Series("", frame.index))) == "Rejected"
    notes = [f"Left out rejected assignments: {rejected.sum():,}."] * bool(rejected.any())
    inputs = [c for c in frame.columns if c.startswith("Input.")]
    answers = [c for c in frame.columns if c.startswith("Answer.")]
    # The same input in two batches is one item, though it has two HIT ids.
    ids = [c for c in inputs if c.lower().endswith((".id", "_id"))][:1]
    item = ids or inputs or [c for c in frame.columns if c == "HITId"]
    kept = frame.loc[~rejected, list(dict.fromkeys([*item, *inputs, "WorkerId", *answers]))]
    short = {
        c: c.removeprefix("Answer.").removesuffix(".on").removesuffix(".label") for c in answers
    }
    short = short if len({*short.values(), *kept.columns}) == len(short) + kept.shape[1] else {}
    roles = {
        "item": tuple(item),
        "annotator": "WorkerId",
        "among": [short.get(c, c) for c in answers],
    }
    return Export(kept.rename(columns=short), "MTurk", roles, tuple(notes))
