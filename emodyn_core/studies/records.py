"""Everything that a study holds, as plain data. It is also the format of a study file."""

import json
import time
from collections import defaultdict
from dataclasses import asdict, dataclass
from functools import lru_cache
from typing import Annotated, Any, Literal

import pandas as pd
import sqlalchemy as sa
from pydantic import Field, FiniteFloat

from emodyn_core.errors import EmodynError
from emodyn_core.studies import assignment, schema
from emodyn_core.studies.database import Database, giving_way
from emodyn_core.studies.design import MOST_ITEMS, Design, Item, Model, Name, checked
from emodyn_core.studies.people import MOST_ANNOTATORS, new_token
from emodyn_core.studies.questions import Question, questions_for
from emodyn_core.studies.store import Study, add_study, change_study, find_study
from emodyn_core.tables import Source, unpack

FORMAT = 1


# There are very many of these two, and dataclasses are far cheaper to make than models.
@dataclass(slots=True)
class Answer:
    item: int
    question: str
    answer: tuple[str, ...]
    seconds: FiniteFloat
    made: Annotated[FiniteFloat, Field(ge=0, lt=1e10 / 2)]


@dataclass(slots=True)
class Assigned:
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
        assigned = _assigned(connection, theirs)
        answers = _answers(connection, schema.answers, theirs)
        history = _answers(connection, schema.history, theirs if with_history else sa.false())
        rows = connection.execute(sa.select(people).where(theirs).order_by(people.c.id)).all()
    work = [
        Work(
            **{name: value for name, value in row._asdict().items() if name in Work.model_fields},
            assigned=assigned[row.id],
            answers=answers[row.id],
            history=history[row.id],
        )
        for row in rows
    ]
    return Records(design=study.design, items=_items(database, study.id), annotators=work)


def _assigned(connection: sa.Connection, whose: sa.ColumnElement) -> dict[int, list[Assigned]]:
    table, found = schema.assignments.c, defaultdict(list)
    wanted = sa.select(table.annotator, table.item, table.state, sa.cast(table.comment, sa.Text))
    rows = connection.execute(wanted.join(schema.annotators).where(whose).order_by(table.position))
    for annotator, item, state, comment in giving_way(rows):
        found[annotator].append(Assigned(item, state, _decoded(comment)))
    return found


def _answers(
    connection: sa.Connection, source: sa.Table, whose: sa.ColumnElement
) -> dict[int, list[Answer]]:
    table, found = source.c, defaultdict(list)
    what = (table.item, table.question, sa.cast(table.answer, sa.Text), table.seconds, table.made)
    wanted = sa.select(table.annotator, *what).join(schema.annotators).where(whose)
    rows = connection.execute(wanted.order_by(table.made))
    for annotator, item, key, answer, seconds, made in giving_way(rows):
        found[annotator].append(Answer(item, key, _decoded(answer), seconds, made))
    return found


@lru_cache(1024)
def _decoded(text: str) -> Any:
    """A JSON cell. The same few come again and again."""
    value = json.loads(text)
    return tuple(value) if isinstance(value, list) else value


@lru_cache(2)
def _items(database: Database, study: str) -> list[Item]:
    """A study's items never change, so a live page reads them once."""
    contents = sa.select(schema.items.c.content).where(schema.items.c.study == study)
    with database.reading() as connection:
        rows = connection.scalars(contents.order_by(schema.items.c.number))
        return [Item(**content) for content in giving_way(rows)]


def forget_items() -> None:
    _items.cache_clear()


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
        asdict(a)
        | {
            "study": study,
            "position": n,
            "held_until": 0,
            "commented": 0,
            "state": a.state.replace("held", "lapsed"),
        }
        for n, a in enumerate(work.assigned)
    ]
    past = [asdict(answer) | {"event": f"imported-{n}"} for n, answer in enumerate(work.history)]
    current = [asdict(answer) for answer in work.answers]
    for table, rows in [
        (schema.assignments, assigned),
        (schema.answers, current),
        (schema.history, past),
    ]:
        if rows:
            connection.execute(sa.insert(table), [row | own for row in rows])
