"""Brings a database up to this release's schema."""

from pathlib import Path

from sqlalchemy import Connection, inspect

from hearthlog.store.database import Database

_FOLDER = Path(__file__).with_name("migrations")
_ADVISORY_LOCK = 0x4845_4152


def is_current(database: Database) -> bool:
    """A newer schema counts too: migrations only add, so old pods go on working in a rolling upgrade."""
    with database.read() as connection:
        return _is_current(connection)


def _is_current(connection: Connection) -> bool:
    if not inspect(connection).has_table("alembic_version"):
        return False
    head = max(path.name[:4] for path in (_FOLDER / "versions").glob("[0-9]*.py"))
    found: str = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar_one()
    return found >= head


def migrate(database: Database) -> None:
    """All or nothing, and safe to run from many processes at once."""
    if is_current(database):
        return
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
    with database.write() as connection:
        if not database.is_sqlite:
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_ADVISORY_LOCK})")
        if not _is_current(connection):
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
