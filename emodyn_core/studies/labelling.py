"""An annotator's side of a study: their events come in, and their items go out."""

from typing import Any

import sqlalchemy as sa
from pydantic import Field

from emodyn_core.studies import assignment
from emodyn_core.studies.database import Database
from emodyn_core.studies.design import Model
from emodyn_core.studies.desk import Desk, LinkError
from emodyn_core.studies.events import Event, record
from emodyn_core.studies.schema import answers, assignments, history
from emodyn_core.studies.view import view

__all__ = ["Event", "LinkError", "Message", "exchange", "withdraw"]


class Message(Model):
    events: list[Event] = Field(default=[], max_length=200)
    start: bool = False  # They accept the instructions and any consent text.
    everything: bool = False  # Send their earlier items too.


def exchange(
    database: Database, token: str, message: Message, now: float | None = None
) -> dict[str, Any]:
    """Save the events, and say what to show. It returns only after the commit."""
    with database.writing() as connection:
        desk = Desk.open(connection, token, bool(message.events or message.start), now)
        is_open = desk.study.status == "open"
        if message.start and is_open and desk.person.started is None:
            desk.change_person(started=desk.now)
        saved = {event.id: record(desk, event) for event in message.events}
        if is_open and desk.person.started is not None:
            assignment.top_up(connection, desk.person, desk.design, desk.now)
        return {"saved": saved, **view(desk, message.everything)}


def withdraw(database: Database, token: str) -> None:
    """Delete everything that this annotator did, and close their link, even in a closed study."""
    with database.writing() as connection:
        desk = Desk.open(connection, token, changed=True)
        for table in (answers, history, assignments):
            connection.execute(sa.delete(table).where(table.c.annotator == desk.person.id))
        desk.change_person(access="withdrawn")
        assignment.recount(connection, desk.study.id, desk.design)
