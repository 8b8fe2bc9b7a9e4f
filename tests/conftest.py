import pytest
from hypothesis import HealthCheck, settings

from hearthlog.encoders.local import local_embedders
from hearthlog.store.database import Database
from hearthlog.store.migrate import migrate
from tests.installation import Installation
from tests.servers import REFERENCE, missing, new_database, postgres_server, redis_server

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def embedders():
    return local_embedders()


@pytest.fixture(scope="session")
def reference():
    if not (REFERENCE / "homes").is_dir():
        missing("labelled homes (set HEARTHLOG_REFERENCE)")
    return REFERENCE


@pytest.fixture(scope="session")
def postgres():
    with postgres_server("fsync=off") as url:
        yield url


@pytest.fixture
def postgres_url(postgres):
    """An empty database."""
    return new_database(postgres)


@pytest.fixture
def redis_url():
    with redis_server() as url:
        yield url


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    return (
        f"sqlite:///{tmp_path}/test.db"
        if request.param == "sqlite"
        else request.getfixturevalue("postgres_url")
    )


@pytest.fixture
def database(database_url):
    database = Database(database_url)
    migrate(database)
    yield database
    database.close()


@pytest.fixture
def installation(database, embedders):
    return Installation(database, embedders)
