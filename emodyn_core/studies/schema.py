"""The database's tables. A change here needs a migration. Times are seconds since 1970."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    text,
)

metadata = MetaData()


def _of(table: str, key: bool = False) -> Column:
    kind = Text if table == "studies" else Integer
    name = {"studies": "study", "annotators": "annotator"}[table]
    return Column(
        name, kind, ForeignKey(f"{table}.id", ondelete="CASCADE"), nullable=False, primary_key=key
    )


studies = Table(
    "studies",
    metadata,
    Column("id", Text, primary_key=True),
    Column("design", JSON, nullable=False),
    Column("status", Text, nullable=False),
    Column("open_token", Text, unique=True),
    Column("secret", Text, nullable=False),  # Seeds the order of explanations.
    Column("revision", Integer, nullable=False),
    Column("created", Double, nullable=False),
)

items = Table(
    "items",
    metadata,
    _of("studies", key=True),
    Column("number", Integer, primary_key=True),
    Column("content", JSON, nullable=False),
    Column("is_check", Boolean, nullable=False),
    Column("turn", Integer, nullable=False),
    Column("wanted", Integer, nullable=False),  # How many more annotators it needs.
    Index(
        "items_wanted",
        "study",
        "is_check",
        "turn",
        sqlite_where=text("wanted > 0"),
        postgresql_where=text("wanted > 0"),
    ),
)

annotators = Table(
    "annotators",
    metadata,
    Column("id", Integer, primary_key=True),
    _of("studies"),
    Column("name", Text, nullable=False),
    Column("token", Text, nullable=False, unique=True),
    Column("source", Text, nullable=False),  # invite, open, own or preview
    Column("access", Text, nullable=False),  # active, revoked or withdrawn
    Column("left_out", Boolean, nullable=False),
    Column("joined", Double, nullable=False),
    Column("started", Double),  # When they accepted the instructions and any consent text.
    UniqueConstraint("study", "name"),
    sqlite_autoincrement=True,
)

assignments = Table(
    "assignments",
    metadata,
    _of("annotators", key=True),
    Column("item", Integer, primary_key=True),
    _of("studies"),
    Column("position", Integer, nullable=False),
    Column("state", Text, nullable=False),  # held, done, skipped or lapsed
    Column("held_until", Double, nullable=False),
    Column("comment", JSON, nullable=False),  # PostgreSQL's text cannot hold every character.
    Column("commented", Double, nullable=False),
    Index("assignments_item", "study", "item"),
    Index("assignments_held", "study", "state", "held_until"),
)


def _answer_columns() -> list[Column]:
    return [
        Column("answer", JSON, nullable=False),
        Column("seconds", Double, nullable=False),
        Column("made", Double, nullable=False),
    ]


answers = Table(
    "answers",
    metadata,
    _of("annotators", key=True),
    Column("item", Integer, primary_key=True),
    Column("question", Text, primary_key=True),
    *_answer_columns(),
)

history = Table(
    "history",
    metadata,
    _of("annotators", key=True),
    Column("event", Text, primary_key=True),
    Column("item", Integer, nullable=False),
    Column("question", Text, nullable=False),
    *_answer_columns(),
)
