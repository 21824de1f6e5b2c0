"""Bring the exports of labelling tools to a plain table with a row per annotation."""

import json
import re
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from emodyn_core.errors import EmodynError
from emodyn_core.tables import as_text

_STUDIO_COLUMNS = {"annotation_id", "annotator", "id"}
_STUDIO_RECORDS = {"annotation_id", "created_at", "updated_at", "lead_time", "was_cancelled"}
_TASK_ANSWERS = "Answer.taskAnswers"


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
    notes = [f"Left out skipped annotations and unlabelled tasks: {skipped.sum():,}."] * bool(
        skipped.any()
    )
    kept = frame[~skipped]
    if "updated_at" in kept:
        kept = kept.iloc[as_text(kept["updated_at"]).argsort(kind="stable")].sort_values(
            "id",
            key=lambda ids: pd.Series(pd.Index(frame["id"].unique()).get_indexer(ids)),
            kind="stable",
        )
    # People who each run their own Label Studio are all its user 1.
    is_apart = "file" in kept and kept["annotator"].nunique() == 1 < kept["file"].nunique()
    is_apart = is_apart and kept["id"].duplicated().any()
    roles: dict[str, Any] = (
        {"annotator": "file"} if is_apart else {"item": ("id",), "annotator": "annotator"}
    )
    if questions:
        roles["label"] = tuple(questions)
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
            data |= {"file": task["file"]} if "file" in task else {}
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
    frame = _with_task_answers(frame)
    inputs = [c for c in frame.columns if c.startswith("Input.")]
    answers = [c for c in frame.columns if c.startswith("Answer.")]
    # The same input in two batches is one item, though it has two HIT ids.
    ids = [c for c in inputs if c.lower().endswith((".id", "_id"))][:1]
    item = ids or inputs or [c for c in frame.columns if c == "HITId"]
    kept = frame.loc[~rejected, list(dict.fromkeys([*item, *inputs, "WorkerId", *answers]))]
    short = _short_names(answers)
    short = short if len({*short.values(), *kept.columns}) == len(short) + kept.shape[1] else {}
    roles = {
        "item": tuple(item),
        "annotator": "WorkerId",
        "among": [short.get(c, c) for c in answers],
    }
    return Export(kept.rename(columns=short), "MTurk", roles, tuple(notes))


def _short_names(answers: list[str]) -> dict[str, str]:
    """“Answer.joy.on” and “Answer.emotions.joy” as “joy”."""
    parts = [re.sub(r"\.(on|label|labels)$", "", column).split(".") for column in answers]
    is_clear = len({part[-1] for part in parts}) == len(parts)
    return {c: ".".join(p[-1 if is_clear else 1 :]) for c, p in zip(answers, parts, strict=True)}


def _with_task_answers(frame: pd.DataFrame) -> pd.DataFrame:
    """Crowd forms may put all their answers in one cell, as JSON."""
    if _TASK_ANSWERS not in frame:
        return frame
    try:
        forms = [json.loads(cell or "[{}]")[0] for cell in as_text(frame[_TASK_ANSWERS])]
        answers = pd.json_normalize(forms).add_prefix("Answer.").set_axis(frame.index)
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise EmodynError(
            f"A cell of “{_TASK_ANSWERS}” is not as MTurk writes it. Download the batch again."
        ) from error
    return frame.drop(columns=_TASK_ANSWERS).assign(**answers)
