"""The tables, a module for each feature. A change comes with a migration, which a test holds to them."""

from importlib import import_module
from pkgutil import iter_modules

from sqlalchemy import MetaData, Table

metadata = MetaData()


def all_tables() -> list[Table]:
    for module in iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
    return metadata.sorted_tables
