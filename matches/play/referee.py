"""The one door for a move. Commands that wait together share a transaction, and nothing is pushed until it commits."""

import logging
from collections.abc import Sequence

from django.db import InterfaceError, OperationalError, connection, transaction

from core.refusals import Refusal, Unavailable
from core.shortages import database_refusal, shortage
from matches import clocks
from matches.broadcast import Update, publish
from matches.play import store
from matches.play.commands import Act, Command, FireAll, Undo
from matches.play.finish import finish
from matches.play.judge import Verdict, judge
from matches.play.volleys import shots_after
from matches.queries.payloads import update_after
from matches.queries.progress import Progress
from matches.workers import this_worker

logger = logging.getLogger(__name__)

MOST_ATTEMPTS = 5


class _ClocksFirst(Exception):
    """There is downtime to give back to the clocks, which cannot be done while a match is locked."""


def perform(command: Command) -> None:
    """Apply one command, or raise the `Refusal` that says why not."""
    if refusal := perform_together([command])[0]:
        raise refusal


def perform_together(commands: Sequence[Command]) -> list[Refusal | None]:
    """For each command, None if it was applied and saved, or else why not."""
    link = None
    with this_worker.saving():
        try:
            connection.ensure_connection()
            link = connection.connection
            return _commit_with_clocks_settled(commands)
        except Exception as error:
            database_failed = isinstance(error, OperationalError | InterfaceError)
            # With the connection gone a commit may have happened after all, so nothing is tried again.
            if database_failed and not _still_connected(link):
                detail = database_refusal().detail
                logger.warning("%d moves were refused. %s (%s)", len(commands), detail, error)
                return [Unavailable(detail) for _ in commands]
            if len(commands) > 1:
                return [perform_together([command])[0] for command in commands]
            if database_failed:
                this_worker.save_failed()
            logger.exception("Match %s could not save a move.", commands[0].match)
            cause = f" {fault.detail}" if (fault := shortage()) else ""
            return [Unavailable(f"The server could not save that, and changed nothing.{cause}")]


def _still_connected(link: object) -> bool:
    # Django replaces a broken connection as it leaves the transaction.
    return link is not None and connection.connection is link and connection.is_usable()


def _commit_with_clocks_settled(commands: Sequence[Command]) -> list[Refusal | None]:
    for _ in range(MOST_ATTEMPTS - 1):
        try:
            return _commit(commands)
        except _ClocksFirst:
            clocks.forgive_downtime()
    return _commit(commands)


def _time_for(command: Command, match: Progress, now: int) -> int:
    """Time is not called while a move that was made in time may still be waiting on some worker."""
    deadline = match.deadline_ms
    if deadline is None or now < deadline or isinstance(command, Act | FireAll | Undo):
        return now
    return now if deadline <= clocks.all_caught_up_ms() else deadline - 1


@transaction.atomic
def _commit(commands: Sequence[Command]) -> list[Refusal | None]:
    matches = store.lock({command.match for command in commands})
    # Asked with the locks in hand, because the wait for them may itself have been the downtime.
    if any(match.deadline_ms is not None for match in matches.values()) and not clocks.site_is_up():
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
        match = matches[command.match]
        try:
            judged_at = _time_for(command, match, now)
            first = judge(match, command, judged_at)
            steps = [first, *shots_after(first, command, judged_at)]
        except Refusal as error:
            answers.append(error)
            continue
        for verdict in steps:
            matches[command.match] = verdict.progress
            verdicts.append(verdict)
            if verdict.entry:
                unsaved.append(verdict.entry)
            updates.append(update_after(verdict.progress, verdict.state, verdict.events, now))
        answers.append(None)
    changed = {verdict.progress.id: verdict.progress for verdict in verdicts}
    store.save(changed.values(), unsaved)
    finish([verdict for verdict in verdicts if not verdict.progress.live])
    if updates:
        transaction.on_commit(lambda: publish(updates))
        transaction.on_commit(this_worker.save_worked)
    return answers
