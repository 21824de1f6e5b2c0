"""Who labels which item. Every function here runs while its study is locked."""

from collections.abc import Sequence

import sqlalchemy as sa

from emodyn_core.studies.design import Design
from emodyn_core.studies.schema import annotators, assignments, items

HELD_AHEAD = 3  # The item in view and the next two, so that the browser never waits.
HOLD_SECONDS = 30 * 60
_CHECK_EVERY, _FIRST_CHECK, _CHECKS_AT_LEAST = 8, 2, 3
_IS_WANTED = items.c.wanted > sa.literal_column("0")  # Spelt out, so that its index is used.


def recount(
    connection: sa.Connection,
    study: str,
    design: Design,
    numbers: Sequence[int] | sa.Select | None = None,
) -> None:
    """Work out how many more annotators these items want. Those left out don't count."""
    taken = (
        sa.select(sa.func.count())
        .select_from(assignments.join(annotators))
        .where(assignments.c.study == study, assignments.c.item == items.c.number)
        .where(assignments.c.state.in_(["held", "done"]), ~annotators.c.left_out)
    )
    chosen = sa.true() if numbers is None else items.c.number.in_(numbers)
    connection.execute(
        sa.update(items)
        .where(items.c.study == study, ~items.c.is_check, chosen)
        .values(wanted=design.ratings_per_item - taken.scalar_subquery())
    )


def release(connection: sa.Connection, study: str, design: Design, which: sa.ColumnElement) -> None:
    """Take held items back, to be handed out again. Answers given so far stay."""
    lapse = sa.update(assignments).where(
        assignments.c.study == study, assignments.c.state == "held", which
    )
    if freed := connection.scalars(
        lapse.values(state="lapsed").returning(assignments.c.item)
    ).all():
        recount(connection, study, design, sorted(set(freed)))


def top_up(connection: sa.Connection, person: sa.Row, design: Design, now: float) -> None:
    """Renew this annotator's holds, release abandoned ones, and fill their hand."""
    own = assignments.c.annotator == person.id
    renew = sa.update(assignments).where(own, assignments.c.state == "held")
    held = connection.execute(renew.values(held_until=now + HOLD_SECONDS)).rowcount
    if held >= HELD_AHEAD or (person.left_out and person.source != "preview"):
        return
    release(connection, person.study, design, assignments.c.held_until < now)
    position, regular, checks = _had(connection, person)
    for place in range(position, position + HELD_AHEAD - held):
        has_room = regular < (design.items_per_annotator or regular + 1)
        ordinary = _next(connection, person, is_check=False) if has_room else None
        is_due = (
            place % _CHECK_EVERY == _FIRST_CHECK
            if ordinary is not None
            else regular and checks < _CHECKS_AT_LEAST
        )
        check = _next(connection, person, is_check=True) if is_due else None
        if (number := ordinary if check is None else check) is None:
            return
        _hold(connection, person, number, place, now)
        recount(connection, person.study, design, [number])
        regular, checks = regular + (check is None), checks + (check is not None)


def items_left(connection: sa.Connection, person: sa.Row, design: Design) -> int:
    """How many more ordinary items this annotator could get, if nobody else took any."""
    if person.left_out and person.source != "preview":
        return 0
    count = connection.scalar(sa.select(sa.func.count()).where(*_on_offer(person, False))) or 0
    limit = design.items_per_annotator
    return count if limit is None else max(0, min(count, limit - _had(connection, person)[1]))


def with_items() -> sa.Join:
    return assignments.join(
        items, (items.c.study == assignments.c.study) & (items.c.number == assignments.c.item)
    )


def _had(connection: sa.Connection, person: sa.Row) -> tuple[int, int, int]:
    """The next position in this annotator's order, and their ordinary and check items so far."""
    counts = assignments.c.state != "lapsed"
    totals = sa.select(
        sa.func.coalesce(sa.func.max(assignments.c.position) + 1, 0),
        sa.func.count().filter(counts & ~items.c.is_check),
        sa.func.count().filter(counts & items.c.is_check),
    )
    found = connection.execute(
        totals.select_from(with_items()).where(assignments.c.annotator == person.id)
    )
    position, regular, checks = found.one()
    return position, regular, checks


def _on_offer(person: sa.Row, is_check: bool) -> list[sa.ColumnElement]:
    seen = sa.exists().where(
        assignments.c.annotator == person.id,
        assignments.c.item == items.c.number,
        assignments.c.state != "lapsed",
    )
    is_wanted = sa.true() if person.source == "preview" else _IS_WANTED
    return [items.c.study == person.study, items.c.is_check == is_check, is_wanted, ~seen]


def _next(connection: sa.Connection, person: sa.Row, is_check: bool) -> int | None:
    """Items are filled one after the other, so that agreement can be measured early."""
    return connection.scalar(
        sa.select(items.c.number)
        .where(*_on_offer(person, is_check))
        .order_by(items.c.turn)
        .limit(1)
    )


def _hold(
    connection: sa.Connection, person: sa.Row, number: int, position: int, now: float
) -> None:
    hold = {"state": "held", "position": position, "held_until": now + HOLD_SECONDS}
    lapsed = sa.update(assignments).where(
        assignments.c.annotator == person.id, assignments.c.item == number
    )
    if not connection.execute(lapsed.values(hold)).rowcount:
        new = {"annotator": person.id, "item": number, "study": person.study, "comment": ""}
        connection.execute(sa.insert(assignments), new | hold)
