"""What the machine has run out of. The database is often the first to fail then, though it is not at fault."""

import errno
import os
import shutil
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from django.db import connection

from core.refusals import Unavailable

# One request may need the database's files, a template and a socket to Redis.
SPARE_FILES = 8
SPARE_BYTES = 1024 * 1024


class Fault(NamedTuple):
    code: str
    detail: str


OUT_OF_FILES = Fault("too_many_open_files", "The server has reached its limit on open files and connections.")
OUT_OF_SPACE = Fault("disk_full", "The server's disk is full.")


def shortage() -> Fault | None:
    if out_of_files():
        return OUT_OF_FILES
    return OUT_OF_SPACE if _out_of_space() else None


def database_refusal() -> Unavailable:
    """What to tell someone whose request the database has just failed."""
    if fault := shortage():
        return Unavailable(f"{fault.detail} Try again in a moment.")
    return Unavailable()


def out_of_files() -> bool:
    with ExitStack() as opened:
        try:
            for _ in range(SPARE_FILES):
                opened.callback(os.close, os.open(os.devnull, os.O_RDONLY))
        except OSError as error:
            return error.errno in (errno.EMFILE, errno.ENFILE)
    return False


def _out_of_space() -> bool:
    """PostgreSQL's disk cannot be seen from here, so that one shows only when a write fails."""
    if connection.vendor != "sqlite":
        return False
    try:
        return shutil.disk_usage(Path(connection.settings_dict["NAME"]).parent).free < SPARE_BYTES
    except OSError:
        return False
