"""The connection to SQLite or PostgreSQL, and its transactions."""

import os
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.util import CommandError

from emodyn_core import demo
from emodyn_core.errors import EmodynError
from emodyn_core.extras import require_extra
from emodyn_core.studies.schema import studies
from emodyn_core.workspace import Workspace

_FILE = "studies.sqlite"
_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")
_PAGE_BYTES = 4096
_OPENING = threading.Lock()
_WRITING = threading.RLock()  # Waiting here is quicker than in SQLite's busy loop.
_LONGEST_COURTESY_SECONDS = 0.1

Thing = TypeVar("Thing")
_MIGRATION_LOCK = 0x656D6F64796E  # Any number that no other program locks.
_LOCK_STUDY = (
    sa.update(studies)
    .where(studies.c.id == sa.bindparam("which"))
    .values(revision=studies.c.revision + sa.bindparam("step"))
    .returning(studies)
)


class UnavailableError(EmodynError):
    """The database cannot be reached just now. Trying again may work."""


class Database:
    def __init__(self, url: str | sa.URL) -> None:
        self.engine = _engine(url)
        config = Config()
        config.set_main_option("script_location", "emodyn_core.studies:migrations")
        with self.writing() as connection:
            if connection.dialect.name == "postgresql":
                connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            config.attributes["connection"] = connection
            try:
                command.upgrade(config, "head")
            except CommandError as error:
                raise EmodynError(
                    "The studies were saved by a newer emodyn. Update to open them."
                ) from error

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        try:
            with self.engine.connect() as connection:
                yield connection
        except sa.exc.DatabaseError as error:
            if isinstance(error, sa.exc.IntegrityError | sa.exc.DataError):
                raise
            cause = str(error.orig).strip().splitlines()[0]
            raise UnavailableError(f"The studies’ database cannot be used: {cause}") from error

    @contextmanager
    def snapshot(self) -> Iterator[sa.Connection]:
        """Several reads that all see one moment, while answers keep arriving."""
        with self.reading() as connection:
            if connection.dialect.name == "sqlite":
                connection.exec_driver_sql("BEGIN")
            else:
                connection.execution_options(isolation_level="REPEATABLE READ")
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        """A transaction that is committed on leaving."""
        with _WRITING, self.reading() as connection, connection.begin():
            if connection.dialect.name == "sqlite":
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection


def giving_way(things: Iterable[Thing], every: int = 200) -> Iterator[Thing]:
    """Pause a long loop while an answer is being saved.

    A save lets go of Python's lock at each call to the database, and waits for it again each time.
    """
    for count, thing in enumerate(things):
        if count % every == 0 and _WRITING.acquire(timeout=_LONGEST_COURTESY_SECONDS):
            _WRITING.release()
        yield thing


def lock_study(connection: sa.Connection, study: str, changed: bool = True) -> sa.Row:
    """Make other writers to this study wait, in every process, and count its new revision."""
    row = connection.execute(_LOCK_STUDY, {"which": study, "step": int(changed)}).first()
    if row is None:
        raise EmodynError("This study no longer exists.")
    return row


def database_of(workspace: Workspace) -> Database:
    """At EMODYN_DATABASE_URL, else in the workspace."""
    if not (url := os.environ.get("EMODYN_DATABASE_URL")) and not workspace.path.exists():
        workspace.update({})
    with _OPENING:
        if (address := url or _address_in(workspace)) not in _opened:
            _opened[address] = Database(address)
        return _opened[address]


def close_database(workspace: Workspace) -> None:
    """The workspace's own, which is then one file."""
    with _OPENING:
        if database := _opened.pop(_address_in(workspace), None):
            database.engine.dispose()


def has_database(workspace: Workspace) -> bool:
    return bool(os.environ.get("EMODYN_DATABASE_URL")) or Path(workspace.folder, _FILE).exists()


_opened: dict[str | sa.URL, Database] = {}


def _address_in(workspace: Workspace) -> sa.URL:
    return sa.URL.create("sqlite", database=str(workspace.folder / _FILE))


def _engine(address: str | sa.URL) -> sa.Engine:
    try:
        url = sa.make_url(address)
        if url.get_backend_name() in ("postgres", "postgresql"):
            require_extra("postgres")
            url = url.set(drivername="postgresql+psycopg")
            return sa.create_engine(url, pool_pre_ping=True, connect_args={"connect_timeout": 10})
    except (sa.exc.ArgumentError, ValueError):
        url = sa.URL.create("unknown")
    if url.get_backend_name() != "sqlite":
        raise EmodynError(
            "EMODYN_DATABASE_URL must look like postgresql://user:password@host/name."
        )
    engine = sa.create_engine(url, connect_args={"timeout": 30, "isolation_level": None})

    @sa.event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")
        if demo.is_on():
            connection.execute(
                f"PRAGMA max_page_count={demo.MOST_STUDIES_MB * 10**6 // _PAGE_BYTES}"
            )

    return engine
