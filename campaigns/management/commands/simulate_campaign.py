from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from campaigns.lab import bout_setups, measure
from games.ladder import ladder_of
from games.rules.basics import LEVELS
from games.rules.gear import GearTables
from games.rules.registry import GAMES, rulebook

ROW = "{:<5}{:<22}{:<8}{:>5}{:>7}{:>7}{:>8}{:>14}"


class Command(BaseCommand):
    help = "Play a computer player of one level against each opponent of a campaign, and report how often it wins."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game", choices=[game for game in GAMES if ladder_of(game)])
        parser.add_argument("--level", choices=LEVELS, default="normal", help="the level that stands in for the player")
        parser.add_argument("--games", type=int, default=40, metavar="N", help="games against each opponent")
        parser.add_argument("--seed", type=int, default=0, help="the same seed plays the same games")
        parser.add_argument("--bout", type=int, action="append", metavar="N", help="only this bout; may be repeated")
        parser.add_argument("--roster", metavar="SLUG", help="the stand-in's roster, if not the first")
        parser.add_argument("--no-shopping", action="store_true", help="keep the first kit, and spend no purse")

    def handle(self, *args: Any, **options: Any) -> None:
        book = rulebook(options["game"])
        bouts = range(1, len(ladder_of(book.slug)) + 1)
        rosters = [roster.slug for roster in GearTables.of(book.printed_tables()).rosters]
        if options["games"] < 1:
            raise CommandError("--games must be at least 1.")
        if set(options["bout"] or ()) - set(bouts):
            raise CommandError(f"--bout must be from 1 to {len(bouts)}.")
        if options["roster"] not in (None, *rosters):
            raise CommandError(f"The rosters of {book.name} are: {', '.join(rosters) or 'none'}.")
        roster = rosters.index(options["roster"]) if options["roster"] else 0
        self.stdout.write(ROW.format("Bout", "Opponent", "Level", "Won", "Drawn", "Share", "Rounds", "At the limit"))
        for number, (opponent, setup) in enumerate(bout_setups(book, not options["no_shopping"], roster), start=1):
            if number in (options["bout"] or bouts):
                found = measure(book, opponent, setup, options["level"], options["games"], options["seed"])
                share, rounds = f"{found.wins / found.games:.0%}", f"{found.median_rounds:g}"
                figures = (found.wins, found.draws, share, rounds, found.at_limit)
                self.stdout.write(ROW.format(number, opponent.name, opponent.level, *figures))
                self.stdout.flush()
