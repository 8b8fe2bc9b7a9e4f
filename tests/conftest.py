import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from hearthlog.encoders.local import local_embedders
from tests.servers import missing

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def embedders():
    return local_embedders()


@pytest.fixture(scope="session")
def reference():
    """The folder that holds the labelled homes and the data sets as published."""
    folder = Path(os.environ.get("HEARTHLOG_REFERENCE", Path(__file__).parents[2] / "shared"))
    if not (folder / "homes").is_dir():
        missing("labelled homes (set HEARTHLOG_REFERENCE)")
    return folder
