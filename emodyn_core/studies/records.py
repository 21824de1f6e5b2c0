"""Everything that a study holds, as plain data. It is also the format of a study file."""

import json
import time
from typing import Literal

import pandas as pd
import sqlalchemy as sa
from pydantic import Field, FiniteFloat

from emodyn_core.errors import EmodynError
from emodyn_core.studies import assignment, schema
from emodyn_core.studies.database import Database
from emodyn_core.studies.design import MOST_ITEMS, Design, Item, Model, Name, checked
from emodyn_core.studies.people import MOST_ANNOTATORS, new_token
from emodyn_core.studies.questions import questions_for
from emodyn_core.studies.store import Study, add_study, change_study, find_study
from emodyn_core.tables import Source, unpack

FORMAT = 1


class Answer(Model):
    item: int
    question: str
    answer: tuple[str, ...]
    seconds: FiniteFloat
    made: FiniteFloat = Field(ge=0, lt=1e10 / 2)


class Assigned(Model):
    item: int
    state: Literal["held", "done", "skipped", "lapsed"]
    comment: str


class Work(Model):
    """One annotator and all that they did. Their link is no part of it."""

    name: Name
    source: Literal["invite", "open", "own"]
    access: Literal["active", "revoked", "withdrawn"]
    left_out: bool
    started: FiniteFloat | None
    assigned: list[Assigned]
    answers: list[Answer]
    history: list[Answer]


class Records(Model):
    emodyn_study: int = FORMAT
    design: Design
    items: list[Item] = Field(max_length=MOST_ITEMS)
    annotators: list[Work] = Field(max_length=MOST_ANNOTATORS)


def read_records(database: Database, study: Study, with_history: bool = True) -> Records:
    people = schema.annotators
    theirs = (people.c.study == study.id) & (people.c.source != "preview")
    with database.reading() as connection:
        contents = sa.select(schema.items.c.content).where(schema.items.c.study == study.id)
        items = list(connection.scalars(contents.order_by(schema.items.c.number)))
        work = {
            row.id: {field: row._mapping.get(field, []) for field in Work.model_fields}
            for row in connection.execute(sa.select(people).where(theirs).order_by(people.c.id))
        }
        parts: list[tuple[str, sa.Table, type[Model], str]] = [
            ("assigned", schema.assignments, Assigned, "position"),
            ("answers", schema.answers, Answer, "made"),
        ]
        if with_history:
            parts.append(("history", schema.history, Answer, "made"))
        for field, table, model, order in parts:
            columns = sa.select(table.c.annotator, *(table.c[name] for name in model.model_fields))
            rows = connection.execute(
                columns.join(people, people.c.id == table.c.annotator)
                .where(theirs)
                .order_by(table.c[order])
            )
            for annotator, *values in rows:
                if annotator in work:
                    work[annotator][field].append(
                        dict(zip(model.model_fields, values, strict=True))
                    )
    return Records.model_validate(
        {"design": study.design, "items": items, "annotators": [*work.values()]}
    )


def links_table(database: Database, study: Study, address: str) -> pd.DataFrame:
    """The personal links that work."""
    people = schema.annotators
    working = (
        (people.c.study == study.id)
        & (people.c.access == "active")
        & (people.c.source != "preview")
    )
    with database.reading() as connection:
        rows = connection.execute(
            sa.select(people.c.name, people.c.token).where(working).order_by(people.c.id)
        )
        return pd.DataFrame(
            [(name, f"{address}/join/{token}") for name, token in rows],
            columns=["annotator", "link"],
        )


def import_study(database: Database, source: Source) -> Study:
    """Add a study file as a new, paused study. Its annotators need new links."""
    records = _parsed(source)
    with database.writing() as connection:
        study = add_study(connection, records.design, records.items)
        change_study(connection, study, status="paused")
        for work in records.annotators:
            _add_work(connection, study, work)
        assignment.recount(connection, study, records.design)
    return find_study(database, study)


def _parsed(source: Source) -> Records:
    file = unpack(source)[0]
    try:
        content = json.loads(file.data)
        version = int(content["emodyn_study"])
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise EmodynError(
            f"“{file.name}” is not a study file. Export one from the study’s page."
        ) from error
    if version > FORMAT:
        raise EmodynError(f"“{file.name}” comes from a newer emodyn. Update to import it.")
    with checked(f"“{file.name}”"):
        records = Records.model_validate(content)
    if not _is_consistent(records):
        raise EmodynError(f"The answers in “{file.name}” don’t fit its items. Export it again.")
    return records


def _is_consistent(records: Records) -> bool:
    asked = {
        (n, q.key): q
        for n, item in enumerate(records.items)
        for q in questions_for(records.design, item)
    }
    for work in records.annotators:
        assigned, answered = (
            [a.item for a in work.assigned],
            [(a.item, a.question) for a in work.answers],
        )
        if len(set(assigned)) < len(assigned) or len(set(answered)) < len(answered):
            return False
        if not all(0 <= item < len(records.items) for item in assigned):
            return False
        for answer in (*work.answers, *work.history):
            question = asked.get((answer.item, answer.question))
            if not question or not set(answer.answer) <= set(question.options):
                return False
            if not question.several and len(answer.answer) != 1:
                return False
    return len({work.name for work in records.annotators}) == len(records.annotators)


def _add_work(connection: sa.Connection, study: str, work: Work) -> None:
    person = work.model_dump(include={"name", "source", "left_out", "started"})
    person |= {"study": study, "token": new_token(), "joined": time.time()}
    person["access"] = (
        "revoked" if work.access == "active" and work.source != "own" else work.access
    )
    own = {
        "annotator": connection.scalar(
            sa.insert(schema.annotators).returning(schema.annotators.c.id), person
        )
    }
    assigned = [
        a.model_dump()
        | {
            "study": study,
            "position": n,
            "held_until": 0,
            "state": a.state.replace("held", "lapsed"),
        }
        for n, a in enumerate(work.assigned)
    ]
    past = [
        answer.model_dump() | {"event": f"imported-{n}"} for n, answer in enumerate(work.history)
    ]
    current = [answer.model_dump() for answer in work.answers]
    for table, rows in [
        (schema.assignments, assigned),
        (schema.answers, current),
        (schema.history, past),
    ]:
        if rows:
            connection.execute(sa.insert(table), [row | own for row in rows])
