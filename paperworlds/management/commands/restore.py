from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from paperworlds.backups.files import restore
from paperworlds.services.database import explaining_database_errors


class Command(BaseCommand):
    help = "Load a backup into this site's database, whether that is SQLite or PostgreSQL."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help="discard whatever the site holds now")

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        with explaining_database_errors():
            restore(file, replace)
        self.stdout.write(f"Restored {file}")
