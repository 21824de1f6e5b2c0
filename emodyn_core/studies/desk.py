"""One annotator, found by their link, while their study is locked."""

import time
from dataclasses import dataclass
from typing import Self

import sqlalchemy as sa

from emodyn_core.errors import EmodynError
from emodyn_core.studies.database import lock_study
from emodyn_core.studies.design import Design, Item
from emodyn_core.studies.questions import Question, questions_for
from emodyn_core.studies.schema import annotators

_HOLDER = sa.select(annotators).where(annotators.c.token == sa.bindparam("token"))


class LinkError(EmodynError):
    """The link opens nothing, or nothing any more."""


@dataclass
class Desk:
    connection: sa.Connection
    study: sa.Row
    design: Design
    person: sa.Row
    now: float

    @classmethod
    def open(
        cls, connection: sa.Connection, token: str, changed: bool, now: float | None = None
    ) -> Self:
        study = lock_study(connection, _holder(connection, token).study, changed)
        person = _holder(connection, token)  # They may have changed while we waited.
        return cls(connection, study, Design(**study.design), person, now or time.time())

    def change_person(self, **values: object) -> None:
        own = sa.update(annotators).where(annotators.c.id == self.person.id)
        self.person = self.connection.execute(own.values(values).returning(annotators)).one()

    def questions(self, number: int, item: Item) -> list[Question]:
        return questions_for(self.design, item, f"{self.study.secret} {self.person.name} {number}")

    def has_room(self, item: sa.Row) -> bool:
        """Whether they may take up an item again that they gave back."""
        return item.wanted > 0 or self.person.source == "preview"


def _holder(connection: sa.Connection, token: str) -> sa.Row:
    person = connection.execute(_HOLDER, {"token": token}).first()
    if person is not None and person.access == "withdrawn":
        raise LinkError("You have withdrawn from this study, and your answers were deleted.")
    if person is None or person.access != "active":
        raise LinkError(
            "This link does not work, or no longer does. Ask the researcher for a new one."
        )
    return person
