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
from emodyn_core.studies.questions import Question, questions_for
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
    with database.snapshot() as connection:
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
            names = list(model.model_fields)
            columns = sa.select(table.c.annotator, *(table.c[name] for name in names))
            rows = connection.execute(
                columns.join(people, people.c.id == table.c.annotator)
                .where(theirs)
                .order_by(table.c[order])
            )
            for annotator, *values in rows:
                work[annotator][field].append(dict(zip(names, values, strict=True)))
    return Records.model_validate(
        {"design": study.design, "items": items, "annotators": [*work.values()]}
    )


def links_table(database: Database, study: Study, address: str) -> pd.DataFrame:
    """The personal links that work."""
    people = schema.annotators
    working = (
        (people.c.study == study.id)
        & (people.c.access == "active")
        & people.c.source.in_(["invite", "open"])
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
    except (ValueError, KeyError, TypeError, OverflowError, RecursionError) as error:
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
    usual = {q.key: q for q in questions_for(records.design, Item(key="any", text="any"))}
    known = (pair for item in records.items for pair in item.known.items())
    return (
        all(key in usual and usual[key].allows(answer) for key, answer in known)
        and all(_fits(work, asked, len(records.items)) for work in records.annotators)
        and len({work.name for work in records.annotators}) == len(records.annotators)
    )


def _fits(work: Work, asked: dict[tuple[int, str], Question], item_count: int) -> bool:
    assigned = {a.item for a in work.assigned}
    answered = {(a.item, a.question) for a in work.answers}
    return (
        (len(assigned), len(answered)) == (len(work.assigned), len(work.answers))
        and all(0 <= item < item_count for item in assigned)
        and all(item in assigned and (item, key) in asked for item, key in answered)
        and all(
            (a.item, a.question) in answered and asked[a.item, a.question].allows(a.answer)
            for a in (*work.answers, *work.history)
        )
    )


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
            "commented": 0,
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
