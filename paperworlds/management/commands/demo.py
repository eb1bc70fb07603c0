from argparse import ArgumentParser
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import transaction
from django.db.models import Q
from django.utils.crypto import get_random_string
from rich.console import Console
from rich.progress import track

from accounts.models import User
from games.rules.registry import GAMES, rulebook
from leagues.models import League
from paperworlds.services import demo
from teams.models import Team

ORGANISER = "organiser"
# No character that could be misread as another.
PASSWORD_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


class Command(BaseCommand):
    help = "Fill an empty site with a league in mid-season for each game, played by the computer."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--game", choices=GAMES, help="make only this game's league")

    def handle(self, *args: Any, game: str | None, **options: Any) -> None:
        call_command("migrate", interactive=False, verbosity=0)
        password = get_random_string(16, PASSWORD_LETTERS)
        # An interrupted demo leaves the site empty, so that it can be run again.
        with transaction.atomic():
            _require_empty_site()
            organiser = User.objects.create_user(ORGANISER, password=password)
            leagues = [demo.found_league(organiser, rulebook(slug)) for slug in ([game] if game else GAMES)]
            matches = (match for league in leagues for match in demo.play_opening_rounds(organiser, league))
            total = demo.MATCHES_PLAYED * len(leagues)
            played = list(track(matches, "Playing matches", total, console=Console(stderr=True), transient=True))

        self.stdout.write(f"The computer has played {len(played)} matches. To look around:\n\n")
        self.stdout.write("  1. Start the site with `paperworlds serve`, or `./run` in a checkout.")
        self.stdout.write(f"  2. Sign in as {ORGANISER} with the password {password}")
        self.stdout.write("     It was made just now, and is not shown again.")
        self.stdout.write(f"  3. Open Leagues. You run {' and '.join(league.name for league in leagues)}.")
        self.stdout.write(f"     Round {demo.ROUNDS_PLAYED + 1} is waiting for your team, {demo.OWN_TEAM}.\n\n")
        self.stdout.write("To edit the games' tables as well, use the one-time admin link that `serve` prints.")


def _require_empty_site() -> None:
    # An admin who has done nothing yet leaves a site as good as empty.
    people = User.objects.filter(Q(is_superuser=False) | Q(username__iexact=ORGANISER))
    if people.exists() or Team.objects.exists() or League.objects.exists():
        raise CommandError(
            "This site already has players, teams or leagues, and the demo fills only an empty one. "
            "To try it beside this site, set PAPERWORLDS_DATA to a new folder and leave DATABASE_URL unset."
        )
