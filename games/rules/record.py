"""A whole match as one JSON document, and its replay."""

import json
from collections.abc import Callable, Iterator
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


class Opening(Struct, frozen=True):
    """The play that leads from a setup to the position where a match began. No proof covers its dice.

    A position is given this way, and not as a saved state, so that it is always one that the rules can reach.
    """

    dice: list[Face] = []
    actions: Annotated[list[Any], Meta(max_length=MOST_ACTIONS)] = []

    def play(self, game: Game[Any], after_each: Callable[[], None] = lambda: None) -> Step[Any]:
        """The match's first step. It has no events, because none of this happened in the match."""
        dice = ScriptedDice(self.dice)
        try:
            state = game.start(dice).state
            for action in self.actions:
                state = game.apply(state, game.read_action(action), dice).state
                after_each()
        except RuleError as error:
            raise type(error)(f"the opening: {error}") from None
        if dice.unused:
            raise Malformed(f"The opening has dice left over: {dice.unused} of {len(self.dice)} never rolled.")
        return Step(state, [])


class Record(Struct, frozen=True, kw_only=True, omit_defaults=True):
    format: int
    game: str
    rules: int | None = None
    teams: dict[Side, Annotated[str, Meta(max_length=200)]] | None = None
    setup: Json
    opening: Opening | None = None
    dice: list[Face]
    actions: Annotated[list[Any], Meta(max_length=MOST_ACTIONS)]
    proof: Proof | None = None


def read_record(data: bytes) -> Record:
    if len(data) > MOST_BYTES:
        raise Malformed(f"A record may be {MOST_BYTES // 1024 // 1024} MB at most.")
    document = _parse(data)
    if not isinstance(document, dict):
        raise Malformed("This is not a match record, which is a JSON object.")
    record = read({"dice": [], "actions": []} | document, Record, "The record")
    if record.format != FORMAT:
        raise Malformed(f"This release reads records of format {FORMAT} only, not of format {record.format}.")
    return record


def _parse(data: bytes) -> object:
    if not data.strip():
        raise Malformed("This is not a match record: it is empty.")
    try:
        # The standard reader names the faulty line, and takes the byte order marks and UTF-16 that Windows saves.
        document = json.loads(data)
        # It also lets through half characters, which could never be sent on.
        msgspec.json.encode(document)
    except RecursionError:
        raise Malformed("The record is nested too deeply to be a match record.") from None
    except json.JSONDecodeError as error:
        raise Malformed(f"This is not a match record: it is not valid JSON at line {error.lineno}.") from None
    except ValueError:
        raise Malformed("This is not a match record: it is not readable JSON.") from None
    return document


class Replay:
    """Plays a record through the rules. Iterating yields the start, then a step for each action."""

    def __init__(self, record: Record) -> None:
        book = rulebook(record.game)
        if record.rules is not None and record.rules > book.version:
            raise Malformed(f"This record was played under newer rules (version {record.rules}) than these.")
        self.record = record
        # A record that names no version must not change its meaning when the rules do.
        self.game: Game[Any] = book.open_version(record.setup, record.rules or 1)
        self.rolls: list[Roll] = []
        # Called after each action of an opening, so that a caller can stop one that takes too long.
        self.during_opening: Callable[[], None] = lambda: None

    def __iter__(self) -> Iterator[Step[Any]]:
        dice = ScriptedDice(self.record.dice)
        self.rolls = dice.rolls
        opening = self.record.opening
        step = opening.play(self.game, self.during_opening) if opening else self.game.start(dice)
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
