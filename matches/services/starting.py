"""The start of a match, when the tables, the board and both loadouts are copied into it for good."""

import msgspec
from django.utils import timezone

from core.refusals import Conflict
from games.queries.boards import find_board
from games.rules.basics import SIDES, Json, to_json
from games.rules.dice import CheckableDice
from games.rules.record import Opening
from games.rules.rulebook import Lineup
from matches.clocks import TimeControl, now_ms
from matches.models import LogEntry, Match, Seat, Setup
from matches.play.notices import tell_awaited
from matches.queries.loans import describe_loan, loan_phrases, loans_now
from matches.queries.teams import loadout_of, locker_for
from matches.services.notices import notify_of_start
from teams.models import tables_for


def start(match: Match, seats: list[Seat], starter: int | None) -> None:
    """`starter` is the user who got ready last. The caller holds the match's lock, and saves it."""
    book, options = match.rulebook, dict(match.options)
    board = find_board(match.game, options.pop(book.board_word))
    tables = tables_for(match.game, match.circuit)
    lineups = {side: _lineup(match, seat, tables) for side, seat in zip(SIDES, seats, strict=True)}
    loans = loans_now(match, seats, tables)
    for side, seat in zip(SIDES, seats, strict=True):
        if seat in loans:
            lineups[side], seat.loan = loans[seat].lineup, {"made": describe_loan(loans[seat])}
    match.summary = [*match.summary, *loan_phrases(loans)]
    begin(match, seats, book.compose(options, board.layout, tables, lineups), book.version)
    for seat in seats:
        seat.awaited = seat.user_id not in (None, starter)
        seat.save(update_fields=["awaited", "loadout", "loan"])
    tell_awaited(seats)
    notify_of_start(match, seats)


def begin(match: Match, seats: list[Seat], setup: Json, version: int, opening: Opening | None = None) -> None:
    """Save the setup and step 0, and make the match live. The caller saves the match."""
    setup = msgspec.json.decode(msgspec.json.encode(setup))
    game = match.rulebook.open_version(setup, version)
    dice = CheckableDice(bytes.fromhex(match.secret), [seat.seed for seat in seats])
    step, now = opening.play(game) if opening else game.start(dice), now_ms()
    if step.state.outcome:
        raise Conflict("game_over", "The game is already over in that position. Choose an earlier one.")

    Setup.objects.create(match=match, rules_version=version, data=setup, opening=msgspec.to_builtins(opening))
    match.status, match.started_at = Match.Status.LIVE, timezone.now()
    match.state, match.turn, match.dice_rolled = game.dump(step.state), step.state.turn, len(dice.rolls)
    match.moved_ms = match.turn_began_ms = now
    # With a checkpoint here, a replay never has to play the opening again.
    checkpoint = match.state if opening else ""
    rolls, events = to_json(dice.rolls), to_json(step.events)
    LogEntry.objects.create(
        match=match, seq=0, action="null", rolls=rolls, events=events, at_ms=now, checkpoint=checkpoint
    )
    clock = TimeControl.of(match.clock)
    if clock.starting_ms:
        match.deadline_ms, match.waiting_ms = clock.deadline(now, clock.starting_ms), clock.starting_ms


def _lineup(match: Match, seat: Seat, tables: Json) -> Lineup:
    if not match.rulebook.armoury:
        return Lineup(nicknames=seat.team.shown_counter_names)
    locker = locker_for(match, seat.team, tables)
    seat.loadout = loadout_of(seat, locker)
    return locker.lineup(seat.loadout)
