from typing import Any

from django.core.management.base import BaseCommand, CommandError

from accounts.snapshot import snapshot
from teams.books import faults
from teams.models import Team


class Command(BaseCommand):
    help = "Check every team's money and record against its ledger and results."

    def handle(self, *args: Any, **options: Any) -> None:
        with snapshot():
            found, teams = list(faults()), Team.objects.count()
        if found:
            raise CommandError("\n".join(["The books do not balance.", *found]))
        self.stdout.write(f"The books balance. Teams checked: {teams}.")
