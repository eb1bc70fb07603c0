"""The one door for a move. Commands that wait together share a transaction, and nothing is pushed until it commits."""

import logging
from collections.abc import Sequence

from django.db import InterfaceError, OperationalError, connection, transaction

from core.refusals import Refusal, Unavailable
from matches import clocks
from matches.broadcast import Update, publish
from matches.play import store
from matches.play.commands import Command, Undo
from matches.play.finish import finish
from matches.play.judge import Verdict, judge
from matches.queries.payloads import update_after

logger = logging.getLogger(__name__)


class _ClocksFirst(Exception):
    """A match has a clock, so downtime must be forgiven before any match is locked."""


def perform(command: Command) -> None:
    """Apply one command, or raise the `Refusal` that says why not."""
    if refusal := perform_together([command])[0]:
        raise refusal


def perform_together(commands: Sequence[Command]) -> list[Refusal | None]:
    """For each command, None if it was applied and saved, or else why not."""
    try:
        try:
            return _commit(commands, clocks_settled=False)
        except _ClocksFirst:
            clocks.forgive_downtime()
            return _commit(commands, clocks_settled=True)
    except Exception as error:
        # With the database gone, trying each command alone would only repeat the wait.
        if isinstance(error, OperationalError | InterfaceError) and not _connected():
            logger.warning("The database is away, so %d moves were refused: %s", len(commands), error)
            return [Unavailable() for _ in commands]
        if len(commands) > 1:
            return [perform_together([command])[0] for command in commands]
        logger.exception("Match %s could not save a move.", commands[0].match)
        return [Unavailable("The server could not save that, and changed nothing.")]


def _connected() -> bool:
    return connection.connection is not None and connection.is_usable()


@transaction.atomic
def _commit(commands: Sequence[Command], clocks_settled: bool) -> list[Refusal | None]:
    matches = store.lock({command.match for command in commands})
    if not clocks_settled and any(match.deadline_ms is not None for match in matches.values()):
        raise _ClocksFirst
    answers: list[Refusal | None] = []
    verdicts: list[Verdict] = []
    updates: list[Update] = []
    unsaved: list[store.Entry] = []
    now = clocks.now_ms()
    for command in commands:
        if isinstance(command, Undo):
            # An undo replays the moves before it from the log, and some may be in this very batch.
            store.save([], unsaved)
            unsaved = []
        try:
            verdict = judge(matches[command.match], command, now)
        except Refusal as error:
            answers.append(error)
            continue
        matches[command.match] = verdict.progress
        verdicts.append(verdict)
        if verdict.entry:
            unsaved.append(verdict.entry)
        updates.append(update_after(verdict.progress, verdict.state, verdict.events, now))
        answers.append(None)
    changed = {verdict.progress.id: verdict.progress for verdict in verdicts}
    store.save(changed.values(), unsaved)
    finish([verdict for verdict in verdicts if verdict.state.outcome])
    if updates:
        transaction.on_commit(lambda: publish(updates))
    return answers
