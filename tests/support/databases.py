"""Migrating a new database takes seconds, so each test process does it once and its servers start from copies."""

import atexit
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

MANAGE = Path(__file__).resolve().parents[2] / "manage.py"
SQLITE_FILE = "paperworlds.sqlite3"


def copy_sqlite(data):
    shutil.copy(_sqlite_template(), data / SQLITE_FILE)


def create_postgresql(migrated):
    """A database beside the one in `DATABASE_URL`. Returns its URL."""
    name = f"site_{secrets.token_hex(6)}"
    _administer(f"CREATE DATABASE {name}" + (f" TEMPLATE {_name(_postgresql_template())}" if migrated else ""))
    return urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()


def drop_postgresql(url):
    _administer(f"DROP DATABASE {_name(url)} WITH (FORCE)")


@cache
def _sqlite_template():
    return _migrate("") / SQLITE_FILE


@cache
def _postgresql_template():
    url = create_postgresql(migrated=False)
    atexit.register(drop_postgresql, url)
    _migrate(url)
    return url


def _migrate(url):
    data = Path(tempfile.mkdtemp(prefix="paperworlds-template-"))
    atexit.register(shutil.rmtree, data, ignore_errors=True)
    own = {"DJANGO_SETTINGS_MODULE": "paperworlds.settings", "PAPERWORLDS_DATA": str(data), "DATABASE_URL": url}
    subprocess.run([sys.executable, MANAGE, "migrate", "--verbosity", "0"], env=os.environ | own, check=True)
    return data


def _name(url):
    return urlsplit(url).path.lstrip("/")


def _administer(statement):
    with psycopg.connect(os.environ["DATABASE_URL"], autocommit=True) as connection:
        connection.execute(statement)
