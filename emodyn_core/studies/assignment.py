"""Who labels which item. Every function here runs while its study is locked.

Statements that run for every answer are built once, as building costs more than running them.
"""

from collections.abc import Sequence
from functools import cache

import sqlalchemy as sa

from emodyn_core.studies.design import Design
from emodyn_core.studies.schema import annotators, answers, assignments, items

HELD_AHEAD = 3  # The item in view and the next two, so that the browser never waits.
HOLD_SECONDS = 30 * 60
_CHECK_EVERY, _FIRST_CHECK, _CHECKS_AT_LEAST = 8, 2, 3

_STUDY: sa.BindParameter = sa.bindparam("of")
_OWN = assignments.c.annotator == sa.bindparam("who")
_IS_HELD, _IS_KEPT = assignments.c.state == "held", assignments.c.state != "lapsed"
_IS_WANTED = items.c.wanted > sa.literal_column("0")  # Spelt out, so that its index is used.


def with_items() -> sa.Join:
    return assignments.join(
        items, (items.c.study == assignments.c.study) & (items.c.number == assignments.c.item)
    )


_TAKEN = (
    sa.select(sa.func.count())
    .select_from(assignments.join(annotators))
    .where(assignments.c.study == _STUDY, assignments.c.item == items.c.number)
    .where(_IS_KEPT, assignments.c.state != "skipped", ~annotators.c.left_out)
)
_RECOUNT = (
    sa.update(items)
    .where(items.c.study == _STUDY, ~items.c.is_check)
    .values(wanted=sa.bindparam("ratings", type_=sa.Integer) - _TAKEN.scalar_subquery())
    .returning(items.c.number, items.c.wanted)
)
_RECOUNT_ONE = _RECOUNT.where(items.c.number == sa.bindparam("which"))
_LAPSE = (
    sa.update(assignments)
    .where(assignments.c.study == _STUDY, _IS_HELD)
    .values(state="lapsed")
    .returning(assignments.c.item)
)
_LAPSE_OVERDUE = _LAPSE.where(assignments.c.held_until < sa.bindparam("now"))
_RENEW = sa.update(assignments).where(_OWN, _IS_HELD)
_HAD = (
    sa.select(
        sa.func.coalesce(sa.func.max(assignments.c.position) + 1, 0),
        sa.func.count().filter(_IS_KEPT & ~items.c.is_check),
        sa.func.count().filter(_IS_KEPT & items.c.is_check),
    )
    .select_from(with_items())
    .where(_OWN)
)
_CHANGE = sa.update(assignments).where(_OWN, assignments.c.item == sa.bindparam("which"))
_ADD = sa.insert(assignments)


def recount(
    connection: sa.Connection,
    study: str,
    design: Design,
    numbers: Sequence[int] | sa.Select | None = None,
) -> None:
    """Work out how many more annotators these items want. Those left out don't count."""
    given: dict[str, object] = {"of": study, "ratings": design.ratings_per_item}
    if isinstance(numbers, Sequence) and len(numbers) == 1:
        counted = connection.execute(_RECOUNT_ONE, given | {"which": numbers[0]})
    else:
        chosen = sa.true() if numbers is None else items.c.number.in_(numbers)
        counted = connection.execute(_RECOUNT.where(chosen), given)
    if surplus := {number: -wanted for number, wanted in counted if wanted < 0}:
        _take_back(connection, study, design, surplus)


def release(connection: sa.Connection, study: str, design: Design, which: sa.ColumnElement) -> None:
    """Take held items back, to be handed out again. Answers given so far stay."""
    if freed := connection.scalars(_LAPSE.where(which), {"of": study}).all():
        recount(connection, study, design, sorted(set(freed)))


def top_up(connection: sa.Connection, person: sa.Row, design: Design, now: float) -> None:
    """Renew this annotator's holds, release abandoned ones, and fill their hand."""
    held = connection.execute(_RENEW, {"who": person.id, "held_until": now + HOLD_SECONDS}).rowcount
    if held >= HELD_AHEAD or not _gets_items(person):
        return
    if freed := connection.scalars(_LAPSE_OVERDUE, {"of": person.study, "now": now}).all():
        recount(connection, person.study, design, sorted(set(freed)))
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
    if not _gets_items(person):
        return 0
    offered = _on_offer(False, person.source == "preview")
    if (limit := design.items_per_annotator) is not None:
        offered = offered.limit(max(0, limit - _had(connection, person)[1]))
    counting = sa.select(sa.func.count()).select_from(offered.subquery())
    return connection.scalar(counting, {"who": person.id, "of": person.study}) or 0


def change(connection: sa.Connection, person: sa.Row, number: int, **values: object) -> bool:
    """Change this annotator's assignment to an item. False if they have none."""
    return bool(connection.execute(_CHANGE, {"who": person.id, "which": number} | values).rowcount)


def _gets_items(person: sa.Row) -> bool:
    return not person.left_out or person.source == "preview"


def _take_back(
    connection: sa.Connection, study: str, design: Design, surplus: dict[int, int]
) -> None:
    """Where items have too many annotators, as after a late answer, end holds not yet begun."""
    is_begun = sa.exists().where(
        answers.c.annotator == assignments.c.annotator, answers.c.item == assignments.c.item
    )
    untouched = (
        sa.select(assignments.c.annotator, assignments.c.item)
        .join(annotators)
        .where(assignments.c.study == study, _IS_HELD, ~is_begun, ~annotators.c.left_out)
        .order_by(assignments.c.held_until)
    )
    ended = []
    for annotator, number in connection.execute(untouched).all():
        if surplus.get(number):
            surplus[number] -= 1
            ended.append((annotator, number))
    if ended:
        pair = sa.tuple_(assignments.c.annotator, assignments.c.item)
        release(connection, study, design, pair.in_(ended))


def _had(connection: sa.Connection, person: sa.Row) -> tuple[int, int, int]:
    """The next position in this annotator's order, and their ordinary and check items so far."""
    position, regular, checks = connection.execute(_HAD, {"who": person.id}).one()
    return position, regular, checks


def _on_offer(is_check: bool, is_preview: bool) -> sa.Select:
    seen = sa.exists().where(_OWN, assignments.c.item == items.c.number, _IS_KEPT)
    offered = sa.select(items.c.number).where(
        items.c.study == _STUDY, items.c.is_check == is_check, ~seen
    )
    return offered if is_preview else offered.where(_IS_WANTED)


@cache
def _first_on_offer(is_check: bool, is_preview: bool) -> sa.Select:
    """Items are filled one after the other, so that agreement can be measured early."""
    return _on_offer(is_check, is_preview).order_by(items.c.turn).limit(1)


def _next(connection: sa.Connection, person: sa.Row, is_check: bool) -> int | None:
    first = _first_on_offer(is_check, person.source == "preview")
    return connection.scalar(first, {"who": person.id, "of": person.study})


def _hold(
    connection: sa.Connection, person: sa.Row, number: int, position: int, now: float
) -> None:
    hold = {"state": "held", "position": position, "held_until": now + HOLD_SECONDS}
    if not change(connection, person, number, **hold):
        new = {"annotator": person.id, "item": number, "study": person.study}
        connection.execute(_ADD, new | hold | {"comment": "", "commented": 0})
