"""Computer players on a running server."""

import asyncio
import logging
import multiprocessing
import os
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

from core.refusals import Conflict
from core.threads import in_thread, spawn
from games.rules.basics import Json
from matches.computer.process import become_thinker, think
from matches.computer.turns import Question, question_for
from matches.live.writer import writer
from matches.play.commands import Act

logger = logging.getLogger(__name__)

# Long enough for a person to see one move follow another.
PAUSE_SECONDS = 0.08


class Thinkers:
    """A pool of processes, started when it is first needed. The higher its `niceness`, the more it gives way."""

    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._pool: ProcessPoolExecutor | None = None
        # Games with no person in them take turns, so that they never queue ahead of someone's opponent.
        self._unwatched = asyncio.Lock()

    async def answer(self, question: Question) -> list[Json]:
        async with asyncio.Lock() if question.watched else self._unwatched:
            try:
                return await asyncio.get_running_loop().run_in_executor(self._started(), think, *question.thought)
            except BrokenExecutor:
                self.stop()
                raise

    def stop(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None

    def _started(self) -> ProcessPoolExecutor:
        if self._pool is None:
            size = min(max(os.cpu_count() or 2, 2), 4)
            spawner = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(size, spawner, become_thinker, (self._niceness,))
        return self._pool


class Computers:
    def __init__(self) -> None:
        self._quick = Thinkers(niceness=2)
        # An expert thinks for seconds. In a pool of its own it keeps no other level waiting, and it gives way to them.
        self._experts = Thinkers(niceness=10)
        # The matches being played, and whether each was woken again meanwhile.
        self._playing: dict[int, bool] = {}

    def wake(self, match: int) -> None:
        if match not in self._playing:
            spawn(self._play(match))
        self._playing[match] = True

    async def answer(self, question: Question) -> list[Json]:
        thinkers = self._experts if question.level == "expert" else self._quick
        return await thinkers.answer(question)

    def stop(self) -> None:
        self._quick.stop()
        self._experts.stop()

    async def _play(self, match: int) -> None:
        try:
            while self._playing[match]:
                self._playing[match] = False
                while await self._act(match):
                    pass
        except Conflict:
            logger.info("Match %s moved on while the computer was thinking.", match)
        except BrokenExecutor:
            logger.warning("A thinking process died. A new one will take over.")
        except Exception:
            logger.exception("The computer could not move in match %s.", match)
        finally:
            del self._playing[match]

    async def _act(self, match: int) -> bool:
        question = await in_thread(question_for, match)
        if question is None:
            return False
        actions = await self.answer(question)
        for seq, action in enumerate(actions, start=question.seq):
            await writer.submit(Act(match, None, seq, action))
            await asyncio.sleep(PAUSE_SECONDS if question.watched else 0)
        return True


computers = Computers()
