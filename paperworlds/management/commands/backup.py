import sqlite3
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils import timezone

from moderation.services.backups import record_command
from paperworlds.backups.files import back_up
from paperworlds.services.database import explaining_database_errors


class Command(BaseCommand):
    help = "Save the whole site to one file. It is safe while the site is being served."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, nargs="?", default=Path(), help="a new file, or a folder to put one in")
        parser.add_argument("--no-record", action="store_true", help="leave it off the status page")

    def handle(self, *args: Any, file: Path, no_record: bool = False, **options: Any) -> None:
        target = file / f"paperworlds-{timezone.now():%Y-%m-%d-%H%M%S}.sqlite3" if file.is_dir() else file
        try:
            with explaining_database_errors():
                back_up(target)
        except OSError as error:
            raise CommandError(f"Cannot write {target}: {error.strerror}.") from None
        except sqlite3.Error as error:
            raise CommandError(f"Cannot write {target}: {error}.") from None
        if not no_record:
            record_command(target)
        self.stdout.write(f"Saved {target}")
