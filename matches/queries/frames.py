"""The position after each step of a game, as JSON of a bounded size. It imports no Django: see `replay_process`."""

import time
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import msgspec
from msgspec import Raw

from core.refusals import TooLarge
from games.rules.basics import SIDES, Json
from games.rules.dice import Roll, ScriptedDice
from games.rules.protocol import Game, Step
from games.rules.record import Replay, read_record
from games.rules.registry import rulebook
from matches.queries.luck import luck

PAGE_BYTES = 12 * 1024 * 1024
MOST_DICE = 100_000

# Each value is encoded already, so passing it on costs a copy and no more.
Encoded = dict[str, Raw]


class OutOfTime(Exception):
    """The replay has used the processor time that it was allowed."""


class Move(NamedTuple):
    """One step of a stored match. `action` and `rolls` are JSON, as in the log."""

    seq: int
    side: str
    action: str
    rolls: str


class Stretch(NamedTuple):
    """Part of a stored match. Its first move is the start of the game, or else the one that led to `checkpoint`."""

    game: str
    rules_version: int
    setup: Json
    checkpoint: str
    checkpoint_events: str
    moves: list[Move]


class Page:
    """Frames from step `since` until the page is full. `next` is then the step that the following page starts from."""

    def __init__(self, game: Game[Any], since: int, seconds: float) -> None:
        self.next: int | None = None
        self._game, self._since = game, since
        self._deadline = time.thread_time() + seconds
        self._frames: list[bytes] = []
        self._size = 0

    def check_time(self) -> None:
        if time.thread_time() > self._deadline:
            raise OutOfTime

    def add(self, seq: int, side: str | None, step: Step[Any]) -> None:
        self.check_time()
        if seq < self._since or self.next is not None:
            return
        if self._size >= PAGE_BYTES:
            self.next = seq
            return
        frame = {"seq": seq, "side": side, "position": self._game.view(step.state), "events": step.events}
        self._frames.append(msgspec.json.encode(frame))
        self._size += len(self._frames[-1])

    def encoded(self) -> Encoded:
        frames = {"frames": Raw(b"[%b]" % b",".join(self._frames))}
        return frames if self.next is None else frames | encode({"next": self.next})


def replay_record(data: bytes, since: int, seconds: float) -> Encoded:
    """Every action is checked, also those beyond the page."""
    record = read_record(data)
    if len(record.dice) + len(record.opening.dice if record.opening else ()) > MOST_DICE:
        raise TooLarge(f"A record opened here may have {MOST_DICE:,} dice at most.")
    replay = Replay(record)
    page = Page(replay.game, min(since, len(record.actions)), seconds)
    replay.during_opening = page.check_time
    for seq, step in enumerate(replay):
        page.add(seq, record.actions[seq - 1]["side"] if seq else None, step)
    about = {"game": record.game, "teams": record.teams, "proof": record.proof}
    return encode(about | summary(replay.game, step.state, replay.rolls)) | page.encoded()


def replay_stretch(stretch: Stretch, since: int, seconds: float) -> Encoded:
    game = rulebook(stretch.game).open_version(stretch.setup, stretch.rules_version)
    page = Page(game, since, seconds)
    for move, step in zip(stretch.moves, steps_of(game, stretch), strict=True):
        page.add(move.seq, move.side or None, step)
        if page.next is not None:
            break
    return page.encoded()


def summary(game: Game[Any], last: Any, rolls: list[Roll]) -> Json:
    """What is the same on every page of frames."""
    return {
        "scenery": game.scenery(),
        "outcome": last.outcome,
        "tally": game.tally(last).pieces,
        "dice": game.dice,
        "rolls": rolls,
        "luck": {side: luck(game.dice, rolls, side) for side in SIDES},
    }


def encode(values: Json) -> Encoded:
    return {name: Raw(msgspec.json.encode(value)) for name, value in values.items()}


def read_rolls(saved: Iterable[str]) -> list[Roll]:
    return [roll for text in saved for roll in msgspec.json.decode(text, type=list[Roll])]


def steps_of(game: Game[Any], stretch: Stretch) -> Iterator[Step[Any]]:
    first, *rest = stretch.moves
    if stretch.checkpoint:
        step = Step(game.load(stretch.checkpoint), msgspec.json.decode(stretch.checkpoint_events))
    else:
        step = game.start(_dice_of(first))
    yield step
    for move in rest:
        step = game.apply(step.state, game.read_action(msgspec.json.decode(move.action)), _dice_of(move))
        yield step


def _dice_of(move: Move) -> ScriptedDice:
    return ScriptedDice([roll.face for roll in read_rolls([move.rolls])])
