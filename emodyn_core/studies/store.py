"""The researcher's side: make studies, change them and delete them."""

import random
import secrets
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, get_args

import sqlalchemy as sa

from emodyn_core.errors import EmodynError, listing, require_choice
from emodyn_core.studies import assignment, schema
from emodyn_core.studies.database import Database, lock_study
from emodyn_core.studies.design import Design, Item, checked
from emodyn_core.studies.items import require_sound
from emodyn_core.wording import free_name

Status = Literal["open", "paused", "closed"]


@dataclass(frozen=True)
class Study:
    """A study at one revision, which makes it a sound cache key."""

    id: str
    design: Design
    status: Status
    open_token: str | None
    revision: int


def list_studies(database: Database) -> list[Study]:
    with database.reading() as connection:
        rows = connection.execute(sa.select(schema.studies).order_by(schema.studies.c.created))
        return [Study(r.id, Design(**r.design), r.status, r.open_token, r.revision) for r in rows]


def find_study(database: Database, name: str) -> Study:
    """By its id or its name."""
    known = list_studies(database)
    for study in known:
        if name.strip() == study.id or name.strip().lower() == study.design.name.lower():
            return study
    others = f"There are {listing(s.design.name for s in known)}." if known else "Create one first."
    raise EmodynError(f"There is no study “{name}” in this workspace. {others}")


def create_study(
    database: Database, design: Design, items: Sequence[Item], study: str | None = None
) -> Study:
    with database.writing() as connection:
        study = add_study(connection, design, items, study)
    return find_study(database, study)


def add_study(
    connection: sa.Connection, design: Design, items: Sequence[Item], study: str | None = None
) -> str:
    """Items are handed out in a shuffled order, since files are often sorted by label."""
    require_sound(items)
    taken = {d["name"].lower() for d in connection.scalars(sa.select(schema.studies.c.design))}
    name = free_name(design.name, lambda name: name.lower() in taken, design.name[:190])
    study = study or secrets.token_hex(4)
    fresh = {
        "status": "open",
        "secret": secrets.token_hex(16),
        "revision": 0,
        "created": time.time(),
    }
    connection.execute(
        sa.insert(schema.studies),
        {"id": study, "design": design.model_dump() | {"name": name}, **fresh},
    )
    turns = random.Random(0).sample(range(len(items)), len(items))
    rows = [
        {"number": n, "content": item.model_dump(), "is_check": item.is_check, "turn": turns[n]}
        | {"study": study, "wanted": design.ratings_per_item}
        for n, item in enumerate(items)
    ]
    connection.execute(sa.insert(schema.items), rows)
    return study


def set_status(database: Database, study: str, status: Status) -> None:
    require_choice("status", status, get_args(Status))
    with database.writing() as connection:
        lock_study(connection, study)
        change_study(connection, study, status=status)


def revise(database: Database, study: str, **changes: Any) -> None:
    """Change the texts or the numbers of ratings. The questions stay, as answers refer to them."""
    for field in changes:
        require_choice(
            "setting", field, sorted(set(Design.model_fields) - {"name", "tasks", "questions"})
        )
    with database.writing() as connection, checked("The study"):
        design = Design(**lock_study(connection, study).design | changes)
        change_study(connection, study, design=design.model_dump())
        assignment.recount(connection, study, design)


def delete_study(database: Database, study: str) -> None:
    with database.writing() as connection:
        connection.execute(sa.delete(schema.studies).where(schema.studies.c.id == study))


def change_study(connection: sa.Connection, study: str, **values: Any) -> None:
    connection.execute(sa.update(schema.studies).where(schema.studies.c.id == study).values(values))
