"""What a match's log adds up to: its record, and the position after each step."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from core.refusals import Conflict
from games.rules.basics import SIDES, Json
from games.rules.dice import Roll
from games.rules.record import FORMAT, Proof, Record, Replay
from matches.models import LogEntry, Match
from matches.queries.luck import luck


def rolls_of(match: Match) -> list[Roll]:
    return _rolls(match.log.exclude(rolls="[]").values_list("rolls", flat=True))


def record_of(match: Match) -> Record:
    return _record(match, _standing_entries(match))


def frames_of(match: Match, since: int = 0) -> Json:
    """The position at step `since`, then after each later step that was not taken back."""
    entries = _standing_entries(match)
    first = max((number for number, entry in enumerate(entries) if entry.seq <= since), default=0)
    return _frames(Replay(_record(match, entries)), [entry.seq for entry in entries], first)


def frames_of_record(record: Record) -> Json:
    return _frames(Replay(record), range(len(record.actions) + 1), 0)


def describe_entries(match: Match, entries: Iterable[LogEntry]) -> list[Json]:
    undone = set(match.log.exclude(undoes=None).values_list("undoes", flat=True))
    return [
        {
            "seq": entry.seq,
            "side": entry.side or None,
            "action": msgspec.json.decode(entry.action),
            "events": msgspec.json.decode(entry.events),
            "undone": entry.seq in undone,
        }
        for entry in entries
    ]


def require_started(match: Match) -> None:
    if match.started_at is None:
        raise Conflict("not_started", "This match has not started.")


def _standing_entries(match: Match) -> list[LogEntry]:
    require_started(match)
    entries = list(match.log.filter(seq__lte=match.seq).defer("events"))
    undone = {entry.undoes for entry in entries}
    return [entry for entry in entries if entry.undoes is None and entry.seq not in undone]


def _rolls(saved: Iterable[str]) -> list[Roll]:
    return [roll for text in saved for roll in msgspec.json.decode(text, type=list[Roll])]


def _record(match: Match, entries: list[LogEntry]) -> Record:
    blue, red = match.seats.all()
    finished = match.status == Match.Status.FINISHED
    return Record(
        format=FORMAT,
        game=match.game,
        rules=match.setup.rules_version,
        teams={"blue": blue.team.name, "red": red.team.name},
        setup=match.setup.data,
        dice=[roll.face for roll in _rolls(entry.rolls for entry in entries)],
        actions=[msgspec.json.decode(entry.action) for entry in entries[1:]],
        proof=Proof(match.commitment, match.secret, (blue.seed, red.seed)) if finished else None,
    )


def _frames(replay: Replay, seqs: Iterable[int], first: int) -> Json:
    steps = list(replay)
    record, game, last = replay.record, replay.game, steps[-1].state
    actions: list[Any] = [None, *record.actions]

    def frames() -> Iterator[Json]:
        for seq, action, step in list(zip(seqs, actions, steps, strict=True))[first:]:
            side = action and action["side"]
            yield {"seq": seq, "side": side, "position": game.view(step.state), "events": step.events}

    return {
        "game": record.game,
        "teams": record.teams,
        "scenery": game.scenery(),
        "frames": list(frames()),
        "outcome": last.outcome,
        "tally": game.tally(last).pieces,
        "dice": game.dice,
        "rolls": replay.rolls,
        "luck": {side: luck(game.dice, replay.rolls, side) for side in SIDES},
        "proof": record.proof,
    }
