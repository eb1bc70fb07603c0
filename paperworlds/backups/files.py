"""Making and restoring a backup."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.core.management.base import CommandError
from django.db import DEFAULT_DB_ALIAS, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from accounts.models import User
from core.consistent_reads import consistent_read
from matches.clocks import forget_workers, site_is_up
from moderation.services.backups import forget_backups
from paperworlds.backups.copying import clone_sqlite, copy_rows, migrate_file, opened
from paperworlds.services.database import migrate
from paperworlds.settings.environment import KEY_FILE

# Sessions are signed with the key, and a guest has nothing but a session.
KEY_TABLE = "paperworlds_secret_key"


def back_up(target: Path) -> None:
    if target.exists():
        raise CommandError(f"{target} already exists. Choose a new name.")
    if User._meta.db_table not in connection.introspection.table_names():
        raise CommandError(f"There is no site to back up yet. The data folder is {settings.DATA_DIR}.")
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        draft = Path(folder).resolve() / "backup.sqlite3"
        if connection.vendor == "sqlite":
            clone_sqlite(connection.settings_dict["NAME"], draft)
        else:
            _export(draft)
        with closing(sqlite3.connect(draft, isolation_level=None)) as backup:
            backup.execute("PRAGMA journal_mode=DELETE")
            if KEY_FILE.exists():
                backup.execute(f"CREATE TABLE {KEY_TABLE} AS SELECT ? AS key", [KEY_FILE.read_text()])
        draft.chmod(0o600)
        draft.rename(target)


def restore(source: Path, replace: bool) -> None:
    if not source.is_file():
        raise CommandError(f"There is no file at {source}.")
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        draft = Path(folder) / "backup.sqlite3"
        key = _unpack(source, draft)
        migrate()
        if site_is_up():
            raise CommandError("The site is being served. Stop it, wait a few seconds, and restore again.")
        if User.objects.exists() and not replace:
            raise CommandError("This site already has accounts. Add --replace to lose them and all that is theirs.")
        migrate_file(draft)
        with opened(draft) as backup:
            copy_rows(backup, DEFAULT_DB_ALIAS)
        forget_workers()
        forget_backups()
    if key:
        KEY_FILE.touch(0o600)
        KEY_FILE.write_text(key)


def _export(draft: Path) -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise CommandError("The database belongs to an earlier release. Back it up with that release, or with pg_dump.")
    migrate_file(draft)
    with opened(draft) as backup, consistent_read():
        copy_rows(DEFAULT_DB_ALIAS, backup)


def _unpack(source: Path, draft: Path) -> str:
    """Copy and check the backup, and return the secret key that it holds, if any."""
    try:
        clone_sqlite(source, draft)
        with closing(sqlite3.connect(draft)) as backup:
            if (verdict := backup.execute("PRAGMA quick_check").fetchone()[0]) != "ok":
                raise sqlite3.DatabaseError(verdict)
            applied = set(backup.execute("SELECT app, name FROM django_migrations"))
            has_key = backup.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [KEY_TABLE]).fetchone()
            key = backup.execute(f"SELECT key FROM {KEY_TABLE}").fetchone()[0] if has_key else ""
    except sqlite3.DatabaseError as error:
        raise CommandError(f"{source} is not a whole Paperworlds backup: {error}.") from None
    if ("matches", "0001_initial") not in applied:
        raise CommandError(f"{source} is another program's database, not a Paperworlds backup.")
    if applied - MigrationLoader(None).disk_migrations.keys():
        raise CommandError(f"{source} was made by a newer release. Upgrade before you restore it.")
    return key
