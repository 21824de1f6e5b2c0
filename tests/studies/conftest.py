import os
import secrets

import pytest
import sqlalchemy as sa

from emodyn_core.studies.database import Database


@pytest.fixture(params=["sqlite", "postgresql"])
def url(request, tmp_path):
    """An empty database of each kind. On PostgreSQL it is a schema, dropped afterwards."""
    if request.param == "sqlite":
        yield f"sqlite:///{tmp_path / 'studies.sqlite'}"
        return
    if not (given := os.environ.get("EMODYN_TEST_DATABASE_URL")):
        pytest.skip("Set EMODYN_TEST_DATABASE_URL to a PostgreSQL database to run this test.")
    address = sa.make_url(given).set(drivername="postgresql+psycopg")
    engine = sa.create_engine(address, isolation_level="AUTOCOMMIT", poolclass=sa.NullPool)
    schema = f"test_{secrets.token_hex(6)}"
    with engine.connect() as connection:
        connection.exec_driver_sql(f"CREATE SCHEMA {schema}")
        own = address.update_query_dict({"options": f"-csearch_path={schema}"})
        yield own.render_as_string(hide_password=False)
        connection.exec_driver_sql(f"DROP SCHEMA {schema} CASCADE")


@pytest.fixture
def database(url):
    opened = Database(url)
    yield opened
    opened.engine.dispose()
