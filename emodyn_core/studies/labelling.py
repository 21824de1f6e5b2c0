"""An annotator's side of a study: their events come in, and their items go out."""

import time
from dataclasses import dataclass
from typing import Any, Literal

import sqlalchemy as sa
from pydantic import Field, FiniteFloat

from emodyn_core.errors import EmodynError
from emodyn_core.studies import assignment
from emodyn_core.studies.database import Database, lock_study
from emodyn_core.studies.design import Design, Item, Model
from emodyn_core.studies.questions import Question, questions_for, shown
from emodyn_core.studies.schema import annotators, answers, assignments, history, items

_ITEMS_TO_GO_BACK = 200
_CLOCK_SLACK = 60


class LinkError(EmodynError):
    """The link opens nothing, or nothing any more."""


class Event(Model):
    """Something that the annotator did. Sending it twice changes nothing."""

    id: str = Field(pattern=r"^[\w-]{1,64}$")
    kind: Literal["answer", "skip", "comment"]
    item: int = Field(ge=0, lt=2**31)
    made: FiniteFloat  # On the server's clock. Of two answers, the one made later stands.
    question: int = Field(default=0, ge=0)
    chosen: list[int] = Field(default=[], max_length=100)
    seconds: float = Field(default=0, ge=0, le=1e7)
    comment: str = Field(default="", max_length=5000)


class Message(Model):
    events: list[Event] = Field(default=[], max_length=200)
    start: bool = False  # They accept the instructions and any consent text.
    everything: bool = False  # Send their earlier items too.


def exchange(
    database: Database, token: str, message: Message, now: float | None = None
) -> dict[str, Any]:
    """Save the events, and say what to show. It returns only after the commit."""
    with database.writing() as connection:
        desk = _Desk.open(connection, token, bool(message.events or message.start), now)
        if message.start and desk.study.status == "open":
            desk.start()
        saved = {event.id: desk.record(event) for event in message.events}
        if desk.study.status == "open" and desk.person.started is not None:
            assignment.top_up(connection, desk.person, desk.design, desk.now)
        return {"saved": saved, **desk.view(message.everything)}


def withdraw(database: Database, token: str) -> None:
    """Delete everything that this annotator did, and close their link. It works in any state."""
    with database.writing() as connection:
        desk = _Desk.open(connection, token, changed=True, allowed=("active", "revoked"))
        for table in (answers, history, assignments):
            connection.execute(sa.delete(table).where(table.c.annotator == desk.person.id))
        connection.execute(
            sa.update(annotators)
            .where(annotators.c.id == desk.person.id)
            .values(access="withdrawn")
        )
        assignment.recount(connection, desk.study.id, desk.design)


@dataclass
class _Desk:
    connection: sa.Connection
    study: sa.Row
    design: Design
    person: sa.Row
    now: float

    @classmethod
    def open(
        cls,
        connection: sa.Connection,
        token: str,
        changed: bool,
        now: float | None = None,
        allowed: tuple[str, ...] = ("active",),
    ) -> "_Desk":
        holder = sa.select(annotators).where(annotators.c.token == token)
        if person := connection.execute(holder).first():
            study = lock_study(connection, person.study, changed)
            person = connection.execute(holder).first()  # They may have changed while we waited.
        if person is not None and person.access == "withdrawn":
            raise LinkError("You have withdrawn from this study, and your answers were deleted.")
        if person is None or person.access not in allowed:
            raise LinkError(
                "This link does not work, or no longer does. Ask the researcher for a new one."
            )
        return cls(connection, study, Design(**study.design), person, now or time.time())

    def start(self) -> None:
        when = sa.update(annotators).where(annotators.c.id == self.person.id)
        self.person = self.connection.execute(
            when.values(started=self.person.started or self.now).returning(annotators)
        ).one()

    def record(self, event: Event) -> bool:
        """Whether it was saved. Only items that were handed to this annotator take events."""
        own = (assignments.c.annotator == self.person.id) & (assignments.c.item == event.item)
        lookup = sa.select(assignments.c.state, items.c.content).select_from(
            assignment.with_items()
        )
        found = self.connection.execute(lookup.where(own)).first()
        if found is None or self.study.status == "closed":
            return self._has(event)
        state = found.state
        if event.kind == "comment":
            comment = event.comment.encode(errors="replace").decode()
            self.connection.execute(sa.update(assignments).where(own).values(comment=comment))
        elif event.kind == "skip":
            state = "done" if state == "done" else "skipped"
        else:
            asked = self._questions(event.item, Item(**found.content))
            answer = (
                asked[event.question].answer_from(event.chosen)
                if event.question < len(asked)
                else None
            )
            if answer is None:
                return False
            if self._answer(event, asked[event.question].key, answer) == len(asked):
                state = "done"
        if state != found.state:
            self.connection.execute(sa.update(assignments).where(own).values(state=state))
            if (found.state, state) != ("held", "done"):
                assignment.recount(self.connection, self.study.id, self.design, [event.item])
        return True

    def view(self, everything: bool) -> dict[str, Any]:
        own = assignments.c.annotator == self.person.id
        states = (
            sa.select(assignments.c.state, sa.func.count()).where(own).group_by(assignments.c.state)
        )
        count = {"held": 0, "done": 0, "skipped": 0} | dict(
            self.connection.execute(states).tuples().all()
        )
        passed = count["done"] + count["skipped"]
        is_finished = (
            self.study.status != "paused"
            and count["done"]
            and not (count["held"] and self.study.status == "open")
        )
        view = {
            "now": self.now,
            "status": self.study.status,
            "started": self.person.started is not None,
            "items": self._items(everything) if self.study.status == "open" else [],
            "passed": passed,
            "code": self.design.completion_code if is_finished else "",
        }
        if everything or count["held"] < assignment.HELD_AHEAD or passed % 10 == 0:
            view["total"] = (
                passed
                + count["held"]
                + assignment.items_left(self.connection, self.person, self.design)
            )
        if everything:
            shown_first = {"name", "instructions", "consent", "warning"}
            view["study"] = self.design.model_dump(include=shown_first) | {
                "preview": self.person.source == "preview"
            }
        return view

    def _has(self, event: Event) -> bool:
        same = (history.c.annotator == self.person.id) & (history.c.event == event.id)
        return self.connection.scalar(sa.select(history.c.item).where(same)) is not None

    def _answer(self, event: Event, question: str, answer: tuple[str, ...]) -> int:
        """Keep the answer, and count the item's answered questions."""
        own = (answers.c.annotator == self.person.id) & (answers.c.item == event.item)
        earlier = dict(
            self.connection.execute(sa.select(answers.c.question, answers.c.made).where(own))
            .tuples()
            .all()
        )
        if self._has(event):
            return len(earlier)
        made = min(max(event.made, 0), self.now + _CLOCK_SLACK)
        row = {
            "annotator": self.person.id,
            "item": event.item,
            "question": question,
            "answer": answer,
        }
        row |= {"seconds": event.seconds, "made": made}
        self.connection.execute(sa.insert(history), row | {"event": event.id})
        if question not in earlier:
            self.connection.execute(sa.insert(answers), row)
        elif made >= earlier[question]:
            current = sa.update(answers).where(own, answers.c.question == question)
            self.connection.execute(current.values(answer=answer, made=made))
        return len({*earlier, question})

    def _questions(self, number: int, item: Item) -> list[Question]:
        return questions_for(self.design, item, f"{self.study.secret} {self.person.name} {number}")

    def _items(self, everything: bool) -> list[dict[str, Any]]:
        """In their order. A skipped item can be gone back to while it still wants an annotator."""
        state = assignments.c.state
        is_theirs = state == "held"
        if everything:
            is_theirs |= (state == "done") | ((state == "skipped") & (items.c.wanted > 0))
        rows = self.connection.execute(
            sa.select(assignments, items.c.content)
            .select_from(assignment.with_items())
            .where(assignments.c.annotator == self.person.id, is_theirs)
            .order_by(assignments.c.position.desc())
            .limit(_ITEMS_TO_GO_BACK)
        ).all()
        theirs = sa.select(answers).where(
            answers.c.annotator == self.person.id, answers.c.item.in_([r.item for r in rows])
        )
        given = {(a.item, a.question): a.answer for a in self.connection.execute(theirs)}
        listed = []
        for row in reversed(rows):
            item = Item(**row.content)
            asked = [
                shown(q, item, given.get((row.item, q.key)))
                for q in self._questions(row.item, item)
            ]
            listed.append(
                {
                    "id": row.item,
                    "skipped": row.state == "skipped",
                    "comment": row.comment,
                    "questions": asked,
                }
            )
        return listed
