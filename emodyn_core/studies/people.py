"""A study's annotators and their links."""

import hmac
import secrets
import time
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa
from pydantic import TypeAdapter

from emodyn_core.errors import EmodynError, listing
from emodyn_core.sharing import Sharing
from emodyn_core.studies import assignment
from emodyn_core.studies.database import Database, database_of, has_database, lock_study
from emodyn_core.studies.design import Design, Name, checked
from emodyn_core.studies.desk import LinkError
from emodyn_core.studies.schema import annotators, assignments, studies
from emodyn_core.studies.store import change_study
from emodyn_core.workspace import Workspace

MOST_ANNOTATORS, MOST_JOINS_A_MINUTE = 10_000, 300
_OWN_NAMES = {"own": "You (the researcher)", "preview": "(preview)"}
_NAMES = TypeAdapter(list[Name])


def new_token() -> str:
    return secrets.token_urlsafe(32)


def invite(
    database: Database, study: str, names: Sequence[str] = (), count: int = 0
) -> dict[str, str]:
    """A token for each name, and for `count` numbered annotators. Sharing must be on already."""
    with database.writing() as connection:
        lock_study(connection, study)
        taken = _names(connection, study)
        numbered = (
            f"Annotator {n}" for n in range(1, len(taken) + min(count, MOST_ANNOTATORS + 1) + 1)
        )
        more = [name for name in numbered if name.lower() not in taken][:count]
        return _add(connection, study, [*names, *more], "invite")


def set_open_link(database: Database, study: str, wanted: bool) -> str | None:
    """Keep or make the link that anyone may join by, or end it. Those who joined keep their own."""
    with database.writing() as connection:
        current = lock_study(connection, study).open_token
        token = (current or new_token()) if wanted else None
        change_study(connection, study, open_token=token)
        return token


def join(database: Database, open_token: str, worker: str, claim: str | None = None) -> str:
    """A personal token for a crowd worker. An id works once, so it never opens anyone's work.

    `claim` is a secret of their browser. With it, they can ask again if the reply was lost.
    """
    worker = worker.strip()
    with database.writing() as connection:
        found = connection.scalar(sa.select(studies.c.id).where(studies.c.open_token == open_token))
        if found is None:
            raise LinkError("This link does not work, or no longer does.")
        study = lock_study(connection, found)
        proof = f"{claim or new_token()} {worker.lower()}".encode(errors="replace")
        token = hmac.new(study.secret.encode(), proof, "sha256").hexdigest()
        if not connection.scalar(sa.select(sa.exists().where(annotators.c.token == token))):
            _require_place(connection, study, worker)
            _add(connection, found, [worker], "open", token)
        return token


def own_token(database: Database, study: str, preview: bool) -> str:
    """The researcher's own way in. A preview starts afresh each time, and is never analysed."""
    source = "preview" if preview else "own"
    with database.writing() as connection:
        design = Design(**lock_study(connection, study).design)
        own = (annotators.c.study == study) & (annotators.c.source == source)
        token = connection.scalar(
            sa.select(annotators.c.token).where(own, annotators.c.access == "active")
        )
        if token and not preview:
            return token
        connection.execute(sa.delete(annotators).where(own))
        assignment.recount(connection, study, design)
        return _add(connection, study, [_OWN_NAMES[source]], source)[_OWN_NAMES[source]]


def revoke(database: Database, study: str, name: str) -> None:
    _change(database, study, name, access="revoked")


def renew(database: Database, study: str, name: str) -> str:
    """A new link to the same work. The old one stops working."""
    token = new_token()
    _change(database, study, name, access="active", token=token)
    return token


def leave_out(database: Database, study: str, name: str) -> None:
    """Their answers are kept but not analysed, and their items are handed out again."""
    _change(database, study, name, left_out=True)


def include(database: Database, study: str, name: str) -> None:
    _change(database, study, name, left_out=False)


def share_if_linked(workspace: Workspace) -> None:
    """A database with links needs a key, also where it has outlived its workspace."""
    sharing = Sharing.of(workspace)
    if not has_database(workspace) and sharing.key is None:
        return
    invited = sa.exists().where(annotators.c.source.not_in(list(_OWN_NAMES)))
    is_open = sa.exists().where(studies.c.open_token.is_not(None))
    with database_of(workspace).reading() as connection:
        if connection.scalar(sa.select(invited | is_open)):
            sharing.turn_on()


def _require_place(connection: sa.Connection, study: sa.Row, worker: str) -> None:
    if study.status != "open":
        raise EmodynError("This study is not taking new annotators just now.")
    if worker.lower() in _names(connection, study.id):
        raise EmodynError(
            "This id has already started. Open this link in the browser where you began, "
            "use your personal link, or ask the researcher for it."
        )
    recent = sa.select(sa.func.count()).where(
        annotators.c.study == study.id,
        annotators.c.source == "open",
        annotators.c.joined > time.time() - 60,
    )
    if (connection.scalar(recent) or 0) >= MOST_JOINS_A_MINUTE:
        raise EmodynError("Too many people are joining at once. Try again in a minute.")


def _change(database: Database, study: str, name: str, **values: Any) -> None:
    with database.writing() as connection:
        design = Design(**lock_study(connection, study).design)
        named = (
            (annotators.c.study == study)
            & (annotators.c.name == name)
            & (annotators.c.access != "withdrawn")
            & (annotators.c.source != "preview")
        )
        person = connection.scalar(
            sa.update(annotators).where(named).values(values).returning(annotators.c.id)
        )
        if person is None:
            raise EmodynError(f"This study has no annotator “{name}”, or they have withdrawn.")
        assignment.release(connection, study, design, assignments.c.annotator == person)
        assignment.recount(
            connection,
            study,
            design,
            sa.select(assignments.c.item).where(assignments.c.annotator == person),
        )


def _names(connection: sa.Connection, study: str) -> set[str]:
    return {
        name.lower()
        for name in connection.scalars(
            sa.select(annotators.c.name).where(annotators.c.study == study)
        )
    }


def _add(
    connection: sa.Connection, study: str, names: list[str], source: str, token: str = ""
) -> dict[str, str]:
    with checked("That name"):
        names = _NAMES.validate_python([name.strip() for name in names])
    taken = _names(connection, study) | ({n.lower() for s, n in _OWN_NAMES.items() if s != source})
    if not 0 < len(names) <= MOST_ANNOTATORS - len(taken):
        raise EmodynError(f"Invite at least one annotator. A study may have {MOST_ANNOTATORS:,}.")
    for name in names:
        if name.lower() in taken:
            raise EmodynError(
                f"The name {listing([name])} is already taken in this study. Use another."
            )
        taken.add(name.lower())
    tokens = {name: token or new_token() for name in names}
    shared = {"study": study, "source": source, "access": "active", "left_out": source == "preview"}
    rows = [
        {"name": name, "token": token, "joined": time.time(), **shared}
        for name, token in tokens.items()
    ]
    connection.execute(sa.insert(annotators), rows)
    return tokens
