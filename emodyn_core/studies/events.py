"""Save what an annotator did. Events may come late, twice or out of order."""

from typing import Literal

import sqlalchemy as sa
from pydantic import Field, FiniteFloat

from emodyn_core.studies import assignment
from emodyn_core.studies.design import Item, Model
from emodyn_core.studies.desk import Desk
from emodyn_core.studies.schema import answers, assignments, history, items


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


def _own(table: sa.Table, column: str = "item") -> sa.ColumnElement:
    return (table.c.annotator == sa.bindparam("who")) & (table.c[column] == sa.bindparam("which"))


_ASSIGNED = (
    sa.select(assignments.c.state, assignments.c.commented, items.c.content, items.c.wanted)
    .select_from(assignment.with_items())
    .where(_own(assignments))
)
_IN_HISTORY = sa.select(history.c.item).where(_own(history, "event"))
_EARLIER = sa.select(answers.c.question, answers.c.made).where(_own(answers))
_REPLACE = sa.update(answers).where(_own(answers), answers.c.question == sa.bindparam("key"))
_ADD_ANSWER, _ADD_HISTORY = sa.insert(answers), sa.insert(history)


def record(desk: Desk, event: Event) -> bool:
    """Whether it is saved. Only items that were handed to this annotator take events."""
    if desk.connection.execute(_IN_HISTORY, {"who": desk.person.id, "which": event.id}).first():
        return True
    found = desk.connection.execute(_ASSIGNED, _keys(desk, event)).first()
    if found is None or desk.study.status == "closed":
        return False
    event = event.model_copy(update={"made": min(max(event.made, 0), desk.now)})
    return {"answer": _answer, "skip": _skip, "comment": _comment}[event.kind](desk, event, found)


def _comment(desk: Desk, event: Event, found: sa.Row) -> bool:
    if event.made >= found.commented:
        values = {"comment": event.comment, "commented": event.made}
        assignment.change(desk.connection, desk.person, event.item, **values)
    return True


def _skip(desk: Desk, event: Event, found: sa.Row) -> bool:
    is_outdated = any(made > event.made for made in _earlier(desk, event).values())
    if found.state != "done" and not is_outdated:
        _move(desk, event.item, found.state, "skipped")
    return True


def _answer(desk: Desk, event: Event, found: sa.Row) -> bool:
    """An answer that outlived its hold is kept. A skip gave the item up, perhaps for good."""
    asked = desk.questions(event.item, Item(**found.content))
    if event.question >= len(asked):
        return False
    question, earlier = asked[event.question], _earlier(desk, event)
    answer = question.answer_from(event.chosen)
    is_gone = found.state == "skipped" and not desk.has_room(found)
    if answer is None or (is_gone and question.key not in earlier):
        return False
    _keep(desk, event, question.key, answer, earlier.get(question.key))
    if len({*earlier, question.key}) == len(asked):
        _move(desk, event.item, found.state, "done")
    elif desk.has_room(found):
        _move(desk, event.item, found.state, "held")
    return True


def _keep(
    desk: Desk, event: Event, question: str, answer: tuple[str, ...], earlier: float | None
) -> None:
    """A changed answer keeps the seconds of the first, which is when the text was read."""
    given = {"answer": answer, "made": event.made}
    row = given | {"annotator": desk.person.id, "item": event.item, "question": question}
    row["seconds"] = event.seconds
    desk.connection.execute(_ADD_HISTORY, row | {"event": event.id})
    if earlier is None:
        desk.connection.execute(_ADD_ANSWER, row)
    elif event.made >= earlier:
        desk.connection.execute(_REPLACE, _keys(desk, event) | {"key": question} | given)


def _move(desk: Desk, number: int, old: str, new: str) -> None:
    if new == old:
        return
    until = desk.now + assignment.HOLD_SECONDS
    assignment.change(desk.connection, desk.person, number, state=new, held_until=until)
    if (old, new) != ("held", "done"):
        assignment.recount(desk.connection, desk.study.id, desk.design, [number])


def _earlier(desk: Desk, event: Event) -> dict[str, float]:
    """When each of the item's questions was last answered."""
    return {row.question: row.made for row in desk.connection.execute(_EARLIER, _keys(desk, event))}


def _keys(desk: Desk, event: Event) -> dict[str, object]:
    return {"who": desk.person.id, "which": event.item}
