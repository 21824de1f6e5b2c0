from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from emodyn_core.errors import EmodynError
from emodyn_core.studies import people, schema, store
from emodyn_core.studies.database import Database, UnavailableError
from tests.studies.samples import annotator, new_study, texts


def count(connection, table):
    return connection.scalar(sa.select(sa.func.count()).select_from(table))


def test_the_migrations_make_the_schema(database):
    with database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []
        for name, table in schema.metadata.tables.items():
            key = sa.inspect(connection).get_pk_constraint(name)["constrained_columns"]
            assert key == [column.name for column in table.primary_key]


def test_opening_again_keeps_the_studies(database, url):
    study = new_study(database, texts(2))
    assert store.list_studies(Database(url)) == [study]


def test_a_newer_revision_is_refused(database, url):
    with database.writing() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = 'future'")
    with pytest.raises(EmodynError, match="newer emodyn"):
        Database(url)


def test_a_snapshot_does_not_see_later_writes(database):
    study = new_study(database, texts(2))
    with database.snapshot() as connection, ThreadPoolExecutor(1) as pool:
        assert count(connection, schema.annotators) == 0
        pool.submit(people.invite, database, study.id, count=2).result()
        assert count(connection, schema.annotators) == 0
    with database.snapshot() as connection:
        assert count(connection, schema.annotators) == 2


def test_a_failed_write_leaves_nothing(database):
    study = new_study(database, texts(2))
    with pytest.raises(EmodynError, match="already taken"):
        people.invite(database, study.id, ["A", "a"])
    assert store.list_studies(database) == [study]


def test_deleting_a_study_empties_every_table(database):
    study = new_study(database, texts(2))
    annotator(database, study, "A").finish()
    store.delete_study(database, study.id)
    with database.reading() as connection:
        assert {count(connection, table) for table in schema.metadata.tables.values()} == {0}


@pytest.mark.parametrize("address", ["nonsense", "mysql://user:secret@localhost/name"])
def test_another_kind_of_address_is_refused(address):
    with pytest.raises(EmodynError, match="must look like postgresql://"):
        Database(address)


def test_a_damaged_file_gets_a_message(tmp_path):
    (tmp_path / "db").write_text("not a database" * 100)
    with pytest.raises(UnavailableError, match="cannot be used"):
        Database(f"sqlite:///{tmp_path / 'db'}")
