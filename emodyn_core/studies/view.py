"""What an annotator's browser is told: their own items and progress, and nothing else."""

from collections import Counter
from typing import Any

import sqlalchemy as sa

from emodyn_core.studies import assignment
from emodyn_core.studies.design import Item
from emodyn_core.studies.desk import Desk
from emodyn_core.studies.questions import shown
from emodyn_core.studies.schema import answers, assignments, items

_ITEMS_TO_GO_BACK = 200
_ITEMS_BETWEEN_TOTALS = 10

_OWN = assignments.c.annotator == sa.bindparam("who")
_STATES = sa.select(assignments.c.state, sa.func.count()).where(_OWN).group_by(assignments.c.state)
_LISTED = (
    sa.select(assignments, items.c.content, items.c.wanted)
    .select_from(assignment.with_items())
    .where(_OWN, assignments.c.state != "lapsed")
    .order_by(assignments.c.position.desc())
    .limit(_ITEMS_TO_GO_BACK)
)
_HELD = _LISTED.where(assignments.c.state == "held")
_GIVEN = sa.select(answers.c.item, answers.c.question, answers.c.answer).where(
    answers.c.annotator == sa.bindparam("who"),
    answers.c.item.in_(sa.bindparam("numbers", expanding=True)),
)


def view(desk: Desk, everything: bool) -> dict[str, Any]:
    states = desk.connection.execute(_STATES, {"who": desk.person.id})
    count, status = Counter({row[0]: row[1] for row in states}), desk.study.status
    passed = count["done"] + count["skipped"]
    is_over = status == "closed" or (status == "open" and not count["held"])
    told = {
        "now": desk.now,
        "hold": assignment.HOLD_SECONDS,
        "status": status,
        "started": desk.person.started is not None,
        "items": _items(desk, everything) if status == "open" else [],
        "passed": passed,
        "code": desk.design.completion_code if is_over and count["done"] else "",
    }
    if everything or count["held"] < assignment.HELD_AHEAD or passed % _ITEMS_BETWEEN_TOTALS == 0:
        left = assignment.items_left(desk.connection, desk.person, desk.design)
        told["total"] = passed + count["held"] + left
    if everything:
        texts = desk.design.model_dump(include={"name", "instructions", "consent", "warning"})
        told["study"] = texts | {"preview": desk.person.source == "preview"}
    return told


def _items(desk: Desk, everything: bool) -> list[dict[str, Any]]:
    """In their order. A skipped item can be gone back to while it still wants an annotator."""
    who = {"who": desk.person.id}
    listed = desk.connection.execute(_LISTED if everything else _HELD, who).all()
    rows = [row for row in reversed(listed) if row.state != "skipped" or desk.has_room(row)]
    theirs = desk.connection.execute(_GIVEN, who | {"numbers": [row.item for row in rows]})
    given = {(number, question): answer for number, question, answer in theirs}
    return [_item(desk, row, given) for row in rows]


def _item(desk: Desk, row: sa.Row, given: dict[tuple[int, str], list[str]]) -> dict[str, Any]:
    item = Item(**row.content)
    asked = desk.questions(row.item, item)
    return {
        "id": row.item,
        "position": row.position,
        "skipped": row.state == "skipped",
        "comment": row.comment,
        "questions": [shown(q, item, given.get((row.item, q.key))) for q in asked],
    }
