"""Keeps one worker's sockets and computer players up to date for as long as it serves."""

import asyncio
import logging
from collections.abc import Collection
from itertools import count

from core.threads import in_thread
from matches.broadcast import SETUPS, Attendance, Changed, News, Personal, Said, Update, wire
from matches.computer.turns import stalled_computer_matches
from matches.live import audience, feeds, personal
from matches.live.computers import computers
from matches.live.rooms import ATTENDANCE_SECONDS, rooms
from matches.models import Match
from matches.queries.setup_cache import cached_setup

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 2


async def run() -> None:
    try:
        # If one task fails the group stops the others, so that starting again never leaves two of any.
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(wire.run(_deliver))
            tasks.create_task(_keep_sweeping())
            tasks.create_task(audience.keep_checking())
            tasks.create_task(feeds.keep_gathering())
    finally:
        computers.stop()


def _deliver(news: News, worker: str) -> None:
    if isinstance(news, Personal):
        return personal.deliver(news)
    if news == Changed(SETUPS):
        return cached_setup.cache_clear()
    if isinstance(news, Changed):
        return feeds.hear(news.topic)
    if isinstance(news, Update):
        _tell_feeds(news)
    # The worker that saved the move does the thinking, so that the others need not.
    if isinstance(news, Update) and news.computer_to_act and worker == wire.worker:
        computers.wake(news.match)
    if room := rooms.get(news.match):
        match news:
            case Update():
                room.push(news)
            case Said():
                room.hear(news)
            case Attendance():
                room.count(news, worker)


def _tell_feeds(update: Update) -> None:
    """A move within a turn changes no page but the match's own."""
    if not update.body:
        feeds.hear(f"match:{update.match}")
    elif update.new_turn and update.position:
        feeds.hear(f"turn:{update.position.code}.{update.blue_user}.{update.red_user}")


async def _keep_sweeping() -> None:
    """Finds whatever the channel layer lost, and whatever was changed from outside the server."""
    for sweeps in count():
        try:
            for match in await in_thread(stalled_computer_matches):
                computers.wake(match)
            revisions = await in_thread(_revisions, list(rooms))
            # News that is merely on its way should get there first.
            await asyncio.sleep(SWEEP_SECONDS / 4)
            for match, revision in revisions:
                if room := rooms.get(match):
                    room.push(Update(match, revision))
        except Exception as error:
            logger.warning("Matches could not be checked for missed changes: %r", error)
        if sweeps % (ATTENDANCE_SECONDS // SWEEP_SECONDS) == 0:
            for room in rooms.values():
                room.report(even_if_unchanged=True)
        await asyncio.sleep(SWEEP_SECONDS * 3 / 4)


def _revisions(matches: Collection[int]) -> list[tuple[int, int]]:
    return list(Match.objects.filter(pk__in=matches).order_by().values_list("pk", "revision"))
