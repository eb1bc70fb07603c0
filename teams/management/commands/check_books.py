from typing import Any

from django.core.management.base import BaseCommand, CommandError

from core.consistent_reads import consistent_read
from teams.models import Team
from teams.queries.audit import faults


class Command(BaseCommand):
    help = "Check every team's money and record against its ledger and results."

    def handle(self, *args: Any, **options: Any) -> None:
        with consistent_read():
            found, teams = list(faults()), Team.objects.count()
        if found:
            raise CommandError("\n".join(["The books do not balance.", *found]))
        self.stdout.write(f"The books balance. Teams checked: {teams}.")
