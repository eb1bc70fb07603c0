import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

import msgspec
from django.core.management.base import BaseCommand

from games.rules.basics import Json
from games.rules.errors import RuleError
from games.rules.geometry import square_name
from games.rules.record import MOST_BYTES, Replay, read_record


class Command(BaseCommand):
    help = "Replay a match record and print the final position."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--json", action="store_true", help="print the position as JSON")

    def handle(self, *args: Any, file: Path, json: bool, **options: Any) -> None:
        try:
            with file.open("rb") as source:
                replay = Replay(read_record(source.read(MOST_BYTES + 1)))
            state = replay.final_state()
        except OSError as error:
            sys.exit(f"Cannot read {file}: {error.strerror}.")
        except RuleError as error:
            sys.exit(str(error))
        position = replay.game.view(state)
        if json:
            self.stdout.write(msgspec.json.encode(position).decode())
            return
        standing = state.outcome.text if state.outcome else f"{state.turn.title()} is to act."
        self.stdout.write(f"Round {state.round}. {standing}")
        for piece in replay.game.tally(state).pieces:
            self.stdout.write(f"  {piece.side.title():<4} {piece.name}: {_describe(position['pieces'][piece.piece])}")
        if replay.record.proof:
            self.stdout.write(f"All {len(replay.rolls)} dice match the proof.")


def _describe(piece: Json) -> str:
    place = square_name(piece["at"]) if piece["at"] else "off the board"
    details = [key if value is True else f"{key} {value}" for key, value in piece.items() if key != "at" and value]
    return ", ".join([place, *details])
