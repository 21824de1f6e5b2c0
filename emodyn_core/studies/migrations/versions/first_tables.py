"""Studies, their items and annotators, assignments, answers and their history."""

import sqlalchemy as sa
from alembic import op

revision = "first_tables"
down_revision = None


def _required(**kinds: type[sa.types.TypeEngine]) -> list[sa.Column]:
    return [sa.Column(name, kind, nullable=False) for name, kind in kinds.items()]


def _belongs(column: str, table: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], [f"{table}.id"], ondelete="CASCADE")


def upgrade() -> None:
    text, whole, number, json, flag = sa.Text, sa.Integer, sa.Double, sa.JSON, sa.Boolean
    op.create_table(
        "studies",
        *_required(id=text, design=json, status=text, secret=text, revision=whole, created=number),
        sa.Column("open_token", text, unique=True),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "items",
        *_required(study=text, number=whole, content=json, is_check=flag, turn=whole, wanted=whole),
        sa.PrimaryKeyConstraint("study", "number"),
        _belongs("study", "studies"),
    )
    wanted = sa.text("wanted > 0")
    op.create_index(
        "items_wanted",
        "items",
        ["study", "is_check", "turn"],
        sqlite_where=wanted,
        postgresql_where=wanted,
    )
    op.create_table(
        "annotators",
        sa.Column("id", whole, primary_key=True),
        *_required(study=text, name=text, token=text, source=text, access=text, left_out=flag),
        *_required(joined=number),
        sa.Column("started", number),
        sa.UniqueConstraint("token"),
        sa.UniqueConstraint("study", "name"),
        _belongs("study", "studies"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "assignments",
        *_required(annotator=whole, item=whole, study=text, position=whole, state=text),
        *_required(held_until=number, comment=json, commented=number),
        sa.PrimaryKeyConstraint("annotator", "item"),
        _belongs("annotator", "annotators"),
        _belongs("study", "studies"),
    )
    op.create_index("assignments_item", "assignments", ["study", "item"])
    op.create_index("assignments_held", "assignments", ["study", "state", "held_until"])
    for name, key, more in [
        ("answers", ["annotator", "item", "question"], []),
        ("history", ["annotator", "event"], _required(event=text)),
    ]:
        op.create_table(
            name,
            *_required(annotator=whole, item=whole, question=text, answer=json),
            *_required(seconds=number, made=number),
            *more,
            sa.PrimaryKeyConstraint(*key),
            _belongs("annotator", "annotators"),
        )
