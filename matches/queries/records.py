"""What a match's log adds up to: its record, and the position after each step."""

from collections.abc import Iterable

import msgspec
from django.db.models import QuerySet

from core.refusals import Conflict
from games.rules.basics import SIDES, Json, Side
from games.rules.dice import Roll
from games.rules.record import FORMAT, Opening, Proof, Record
from matches.models import LogEntry, Match
from matches.queries.frames import Encoded, Move, Stretch, encode, read_rolls, replay_record, replay_stretch, summary
from matches.queries.replay_process import run_replay
from matches.queries.setup_cache import cached_setup

# A record of more bytes or a stretch of more steps than this is not worth trying in the server's own process.
LONG_RECORD, LONG_STRETCH = 100_000, 1000
STEPS_PER_PAGE = 10_000


def rolls_of(match: Match) -> list[Roll]:
    return read_rolls(match.log.filter(seq__lte=match.seq).exclude(rolls="[]").values_list("rolls", flat=True))


def record_of(match: Match) -> Record:
    actions = _standing_entries(match).filter(seq__gt=0).values_list("action", flat=True)
    return Record(
        format=FORMAT,
        game=match.game,
        rules=match.setup.rules_version,
        teams=_teams(match),
        setup=match.setup.data,
        opening=match.setup.read_opening(),
        dice=[roll.face for roll in rolls_of(match)],
        actions=[msgspec.json.decode(action) for action in actions],
        proof=_proof(match),
    )


def opening_at(match: Match, seq: int) -> Opening:
    """All that leads from the match's setup to its position after step `seq`, less what was taken back."""
    earlier = match.setup.read_opening() or Opening()
    entries = _standing_entries(match).filter(seq__lte=seq)
    dice = [roll.face for roll in read_rolls(entries.values_list("rolls", flat=True))]
    actions = [msgspec.json.decode(action) for action in entries.filter(seq__gt=0).values_list("action", flat=True)]
    return Opening([*earlier.dice, *dice], [*earlier.actions, *actions])


def frames_of(match: Match, since: int = 0) -> Encoded:
    """The position at step `since`, then after each later step that was not taken back.

    The replay starts from the last checkpoint before that step, so recent frames cost the same however long the match.
    """
    entries = _standing_entries(match)
    earlier = entries.filter(seq__lte=since).order_by("-seq")
    first = earlier.values_list("seq", flat=True)[0]
    base = earlier.exclude(checkpoint="").first() or entries.get(seq=0)
    rows = entries.filter(seq__gte=base.seq).values_list(*Move._fields)
    moves = [Move(*row) for row in rows[: first - base.seq + STEPS_PER_PAGE + 1]]
    beyond = {"next": moves.pop().seq} if len(moves) > first - base.seq + STEPS_PER_PAGE else {}
    stretch = Stretch(match.game, match.setup.rules_version, match.setup.data, base.checkpoint, base.events, moves)
    game = cached_setup(match.code).game
    about = {"game": match.game, "teams": _teams(match), "proof": _proof(match)}
    about |= summary(game, game.load(match.state), rolls_of(match))
    return encode(about | beyond) | run_replay(replay_stretch, stretch, first, long=len(moves) > LONG_STRETCH)


def last_stretch(match: Match, steps: int) -> Stretch:
    """The whole match or, if it has more steps than this, the rounds that hold its last ones."""
    entries = _standing_entries(match)
    base = entries.filter(seq__lte=match.seq - steps).exclude(checkpoint="").last() or entries.get(seq=0)
    moves = [Move(*row) for row in entries.filter(seq__gte=base.seq).values_list(*Move._fields)]
    return Stretch(match.game, match.setup.rules_version, match.setup.data, base.checkpoint, base.events, moves)


def frames_of_record(data: bytes, since: int = 0) -> Encoded:
    return run_replay(replay_record, data, since, long=len(data) > LONG_RECORD)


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


def _standing_entries(match: Match) -> QuerySet[LogEntry]:
    """The steps that are neither an undo nor undone."""
    require_started(match)
    entries = match.log.filter(seq__lte=match.seq)
    return entries.filter(undoes=None).exclude(seq__in=entries.exclude(undoes=None).values("undoes"))


def _teams(match: Match) -> dict[Side, str]:
    return {side: seat.team.name for side, seat in zip(SIDES, match.seats.all(), strict=True)}


def _proof(match: Match) -> Proof | None:
    if match.status != Match.Status.FINISHED:
        return None
    blue, red = match.seats.all()
    return Proof(match.commitment, match.secret, (blue.seed, red.seed))
