import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from typing import Any

import msgspec
from django.core.management.base import BaseCommand
from rich.console import Console
from rich.progress import track

from core.refusals import Refusal
from games.rules.basics import LEVELS, Json
from games.rules.options import read_options
from games.rules.registry import GAMES, rulebook
from games.rules.rulebook import Rulebook
from games.tables.current import current_tables
from workbench.lab.figures import compare_figures
from workbench.lab.findings import percent, report_on
from workbench.lab.plan import Entry, Plan, Scope, entries_for, play
from workbench.services.trials import USUAL_GAMES, check_size

PARTS = ("figures", "tables", "boards")


def _expanded(book: Rulebook, tables: Json, slug: str) -> Json:
    known = {each.slug: each for each in book.armoury.expansions} if book.armoury else {}
    if slug not in known:
        raise Refusal("no_such_expansion", f"The expansions of {book.name} are: {', '.join(known) or 'none'}.")
    stored = {weapon["slug"] for weapon in tables["weapons"]}
    added = [weapon for weapon in known[slug].weapons if weapon.slug not in stored]
    return tables | {"weapons": [*tables["weapons"], *msgspec.to_builtins(added)]}


class Command(BaseCommand):
    help = "Measure a game's tables and shipped boards, and print the figures as Markdown."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game", choices=GAMES)
        parser.add_argument("--only", choices=PARTS, help="exact figures, contests of kits or units, or boards")
        parser.add_argument("--games", type=int, default=USUAL_GAMES, metavar="N", help="in each contest")
        parser.add_argument("--level", choices=LEVELS, default="normal")
        parser.add_argument("--seed", type=int, default=0, help="the same seed plays the same games")
        parser.add_argument("--options", default="{}", metavar="JSON", help='such as {"round_limit": 20}')
        parser.add_argument("--site", action="store_true", help="use this site's tables, not the printed ones")
        parser.add_argument("--expansion", metavar="SLUG", help="add one of the game's expansions to the tables")

    def handle(self, *args: Any, game: str, only: str | None, site: bool, options: str, **terms: Any) -> None:
        book = rulebook(game)
        tables = current_tables(game) if site else book.printed_tables()
        try:
            if terms["expansion"]:
                tables = _expanded(book, tables, terms["expansion"])
            check_size(terms["games"])
            values = read_options(book.options, msgspec.json.decode(options, type=dict))
            plans = {
                board.name: Plan(
                    game=game,
                    options=values,
                    layout=board.layout,
                    before=tables,
                    **{name: terms[name] for name in ("games", "level", "seed")},
                )
                for board in book.boards
            }
            if only in (None, "figures"):
                self._figures(game, tables)
            if only in (None, "tables"):
                self._contests(dict(list(plans.items())[:1]), "tables")
            if only in (None, "boards"):
                self._contests(plans, "board")
        except msgspec.DecodeError:
            sys.exit("--options must be a JSON object.")
        except Refusal as error:
            sys.exit(str(error))
        except KeyboardInterrupt:
            sys.exit("Stopped.")

    def _figures(self, game: str, tables: Json) -> None:
        for figures in compare_figures(game, tables, tables):
            self._table(
                [figures.title, *(measure.heading for measure in figures.measures)],
                [[line.name, *(cell.after_text for cell in line.cells)] for line in figures.lines],
            )

    def _contests(self, plans: dict[str, Plan], scope: Scope) -> None:
        console = Console(stderr=True)
        entries: list[Entry] = []
        for board, plan in plans.items():
            here = entries_for(plan, scope)
            for _ in track(
                play(plan, here), board, len(here) * plan.games, console=console, disable=not console.is_terminal
            ):
                pass
            for entry in here if scope == "board" else ():
                entry.label += f" on {board}"
            entries += here
        rows = []
        for finding in report_on(entries, finished=True).findings:
            entry, score, share = finding.entry, finding.entry.before, finding.entry.before.share()
            rows.append(
                [
                    entry.label,
                    entry.detail_before or "",
                    f"{percent(share.value)} ({share.low * 100:.0f}–{share.high * 100:.0f})",
                    finding.verdict_text,
                    f"{score.rounds / score.games:.1f}",
                    percent(score.by_objective / score.games),
                ]
            )
        self._table(["Contest", "Played as", "Won (95% interval)", "Verdict", "Mean rounds", "By objective"], rows)

    def _table(self, headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        for row in (headings, ["---"] * len(headings), *rows):
            self.stdout.write(f"| {' | '.join(row)} |")
        self.stdout.write("")
