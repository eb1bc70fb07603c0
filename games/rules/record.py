"""A whole match as one JSON document, and its replay."""

from collections.abc import Iterator
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from games.rules.basics import Json, Side, read
from games.rules.dice import CheckableDice, Face, Roll, ScriptedDice, commitment
from games.rules.errors import Malformed, RuleError
from games.rules.protocol import Game, Step
from games.rules.registry import rulebook

FORMAT = 1
MOST_BYTES = 2 * 1024 * 1024
MOST_ACTIONS = 20_000


class Proof(Struct, frozen=True):
    commitment: str
    secret: str
    seeds: tuple[str, str]


class Record(Struct, frozen=True, kw_only=True, omit_defaults=True):
    format: int
    game: str
    rules: int | None = None
    teams: dict[Side, Annotated[str, Meta(max_length=200)]] | None = None
    setup: Json
    dice: list[Face]
    actions: Annotated[list[Any], Meta(max_length=MOST_ACTIONS)]
    proof: Proof | None = None


def read_record(data: bytes) -> Record:
    if len(data) > MOST_BYTES:
        raise Malformed(f"A record may be {MOST_BYTES // 1024 // 1024} MB at most.")
    try:
        document = msgspec.json.decode(_as_text(data))
    except RecursionError:
        raise Malformed("The record is nested too deeply to be a match record.") from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Malformed(f"This is not a match record. {error}.") from None
    if isinstance(document, dict) and document.get("format", FORMAT) != FORMAT:
        raise Malformed(f"This version reads records of format {FORMAT} only. A newer version may read this one.")
    return read(
        {"dice": [], "actions": []} | document if isinstance(document, dict) else document, Record, "The record"
    )


def _as_text(data: bytes) -> str:
    # Windows editors and shells save JSON with a byte order mark, some of them as UTF-16.
    return data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")


class Replay:
    """Plays a record through the rules. Iterating yields the start, then a step for each action."""

    def __init__(self, record: Record) -> None:
        book = rulebook(record.game)
        if record.rules is not None and record.rules > book.version:
            raise Malformed(f"This record was played under newer rules (version {record.rules}) than these.")
        self.record = record
        self.game: Game[Any] = book.open(record.setup)
        self.rolls: list[Roll] = []

    def __iter__(self) -> Iterator[Step[Any]]:
        dice = ScriptedDice(self.record.dice)
        self.rolls = dice.rolls
        step = self.game.start(dice)
        yield step
        for number, action in enumerate(self.record.actions, start=1):
            try:
                step = self.game.apply(step.state, self.game.read_action(action), dice)
            except RuleError as error:
                raise type(error)(f"action {number}: {error}") from None
            yield step
        if dice.unused:
            raise Malformed(f"The record has dice left over: {dice.unused} of {len(self.record.dice)} never rolled.")
        if self.record.proof:
            self._check(self.record.proof)

    def final_state(self) -> Any:
        *_, last = self
        return last.state

    def _check(self, proof: Proof) -> None:
        try:
            secret = bytes.fromhex(proof.secret)
        except ValueError:
            raise Malformed("The proof's secret is not hexadecimal.") from None
        if commitment(secret) != proof.commitment.lower():
            raise Malformed("The proof fails: its secret does not match the commitment.")
        fair = CheckableDice(secret, proof.seeds)
        dice = {die.name: die for die in self.game.dice}
        for number, roll in enumerate(self.rolls, start=1):
            face = fair.roll(dice[roll.die], roll.side)
            if face != roll.face:
                raise Malformed(f"The proof fails: die {number} shows {roll.face}, but the secret gives {face}.")
