"""Computer players on a running server."""

import asyncio
import logging
import multiprocessing
import os
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

from core.refusals import Conflict
from core.threads import in_thread, spawn
from matches.computer.process import become_thinker, think
from matches.computer.turns import question_for
from matches.live.writer import writer
from matches.play.commands import Act

logger = logging.getLogger(__name__)

# Long enough for a person to see one move follow another.
PAUSE_SECONDS = 0.08


class Computers:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        # The matches being played, and whether each was woken again meanwhile.
        self._playing: dict[int, bool] = {}
        # Games with no person in them take turns, so that they never queue ahead of someone's opponent.
        self._unwatched = asyncio.Lock()

    def wake(self, match: int) -> None:
        if match not in self._playing:
            spawn(self._play(match))
        self._playing[match] = True

    def stop(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None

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
            self.stop()
        except Exception:
            logger.exception("The computer could not move in match %s.", match)
        finally:
            del self._playing[match]

    async def _act(self, match: int) -> bool:
        question = await in_thread(question_for, match)
        if question is None:
            return False
        async with asyncio.Lock() if question.watched else self._unwatched:
            actions = await asyncio.get_running_loop().run_in_executor(self._thinkers(), think, *question.thought)
        for seq, action in enumerate(actions, start=question.seq):
            await writer.submit(Act(match, None, seq, action))
            await asyncio.sleep(PAUSE_SECONDS if question.watched else 0)
        return True

    def _thinkers(self) -> ProcessPoolExecutor:
        if self._pool is None:
            size = min(max(os.cpu_count() or 2, 2), 4)
            self._pool = ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), become_thinker)
        return self._pool


computers = Computers()
